//! Evidence beyond hit or not hit: named columns with a value for each element.
//!
//! A column is stored as nested rows, so it merges, renumbers and saves as coverage does.

use std::collections::BTreeMap;
use std::sync::{Arc, LazyLock};

use super::{ElementId, Row, RowBuilder, for_each_line};

/// The names of the columns that inputs bring.
pub(crate) mod column {
    /// Of the program: lines that changed recently.
    pub const CHANGED: &str = "changed";
    /// Of the program: lines that ran while modules were loaded, outside any test.
    pub const LOADED: &str = "loaded";

    /// Of the program, where its source is left out: the number of each line's kind of statement.
    pub const KIND: &str = "kind of statement";
    /// Of a test: how many of [`HIT_LEVELS`] a line's count reaches. It is absent where counts are not known.
    pub const HITS: &str = "hits";
    pub const HIT_LEVELS: [f64; 4] = [2.0, 4.0, 16.0, 256.0];
    /// Of a test: the lines that it left by their first way out, their second, and so on.
    pub const BRANCHES: [&str; 4] = ["branch 1", "branch 2", "branch 3", "branch 4"];
    /// Of a test: the lines that ran while its fixtures were set up.
    pub const SET_UP: &str = "set-up";
    /// Of a test: the lines that ran only while its fixtures were torn down.
    pub const TEAR_DOWN: &str = "tear-down";
    /// Of a failing test: the lines that it ran only after its last assertion that passed.
    pub const UNCHECKED: &str = "unchecked";
    /// Of a test, before a variable's name: its dynamic slice on that variable.
    pub const SLICE: &str = "slice on ";
}

/// A small whole number for each element. Level `k` holds the elements whose number is above `k`, so a set
/// is a column with one level.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Column {
    pub levels: Vec<Arc<Row>>,
}

impl From<Row> for Column {
    fn from(set: Row) -> Self {
        Self { levels: vec![Arc::new(set)] }
    }
}

impl FromIterator<(ElementId, u8)> for Column {
    fn from_iter<I: IntoIterator<Item = (ElementId, u8)>>(values: I) -> Self {
        let mut levels: Vec<RowBuilder> = Vec::new();
        for (id, value) in values {
            levels.resize_with(levels.len().max(value.into()), RowBuilder::default);
            levels[..value.into()].iter_mut().for_each(|level| level.push(id));
        }
        Self { levels: levels.into_iter().map(|level| Arc::new(level.finish())).collect() }
    }
}

impl Column {
    /// The number of each of so many elements.
    pub(crate) fn values(&self, elements: usize) -> Vec<u8> {
        let mut values = vec![0_u8; elements];
        for level in &self.levels {
            for_each_line(level, |id| values[id] = values[id].saturating_add(1));
        }
        values
    }
}

/// Adds the members of `more`, and copies a shared row only if that changes it.
pub(crate) fn unite(row: &mut Arc<Row>, more: &Arc<Row>) {
    if row.is_empty() {
        *row = more.clone();
    } else if !more.is_subset(row) {
        *Arc::make_mut(row) |= &**more;
    }
}

/// Columns by name.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Columns(BTreeMap<Arc<str>, Column>);

impl FromIterator<(Arc<str>, Column)> for Columns {
    fn from_iter<I: IntoIterator<Item = (Arc<str>, Column)>>(columns: I) -> Self {
        Self(columns.into_iter().collect())
    }
}

impl Columns {
    pub(crate) fn get(&self, name: &str) -> Option<&Column> {
        self.0.get(name)
    }

    /// The elements whose number is above zero. A column that is absent has none.
    pub(crate) fn set(&self, name: &str) -> &Row {
        static NONE: LazyLock<Row> = LazyLock::new(Row::new);
        self.get(name).and_then(|column| column.levels.first()).map_or(&NONE, |set| set)
    }

    pub(crate) fn iter(&self) -> impl Iterator<Item = (&Arc<str>, &Column)> {
        self.0.iter()
    }

    /// Each element keeps the larger of its numbers.
    pub(crate) fn add(&mut self, name: impl Into<Arc<str>>, more: impl Into<Column>) {
        let (levels, more) = (&mut self.0.entry(name.into()).or_default().levels, more.into().levels);
        levels.resize_with(levels.len().max(more.len()), Arc::default);
        levels.iter_mut().zip(&more).for_each(|(level, more)| unite(level, more));
    }

    /// The same for a set, which is left out if it is empty.
    pub(crate) fn add_set(&mut self, name: &str, set: Row) {
        if !set.is_empty() {
            self.add(name, set);
        }
    }

    pub(crate) fn merge(&mut self, other: Self) {
        other.0.into_iter().for_each(|(name, column)| self.add(name, column));
    }

    pub(crate) fn remove(&mut self, name: &str) -> Option<Column> {
        self.0.remove(name)
    }

    pub(crate) fn rows_mut(&mut self) -> impl Iterator<Item = &mut Arc<Row>> {
        self.0.values_mut().flat_map(|column| &mut column.levels)
    }

    /// The dynamic slices, by their variables.
    pub(crate) fn slices(&self) -> impl Iterator<Item = (&str, &Row)> {
        self.0.keys().filter_map(|name| Some((name.strip_prefix(column::SLICE)?, self.set(name))))
    }

    pub(crate) fn slice(&self, variable: &str) -> Option<&Row> {
        self.slices().find(|(name, _)| *name == variable).map(|(_, slice)| slice)
    }
}
