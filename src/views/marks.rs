//! The marks on code, for display.

use serde::Serialize;

use super::Views;
use crate::choices::{Mark, MarkKind, MarkTarget};
use crate::hash::IndexMap;
use crate::rank::mark_in_effect;
use crate::spectrum::ElementId;

/// A piece of code that can be marked, and its mark.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct Markable {
    /// The code.
    pub place: MarkTarget,
    /// How it is written.
    pub label: String,
    /// Its own mark, if it has one.
    pub kind: Option<MarkKind>,
    /// The marks that other people gave it instead. They do not count.
    pub others: Vec<MarkKind>,
}

impl Markable {
    fn unmarked(place: MarkTarget) -> Self {
        Self { label: place.label(), place, kind: None, others: Vec::new() }
    }

    fn add(&mut self, kind: MarkKind) {
        self.others.extend(self.kind.map(|_| kind));
        self.kind.get_or_insert(kind);
    }
}

impl Views<'_> {
    /// Every marked piece of code, oldest mark first.
    pub fn marks(&self) -> Vec<Markable> {
        let mut places: IndexMap<String, Markable> = IndexMap::default();
        for Mark { place, kind } in &self.choices().feedback.marks {
            let markable = places.entry(place.label()).or_insert_with(|| Markable::unmarked(place.clone()));
            markable.add(*kind);
        }
        places.into_values().collect()
    }

    /// A line, its function and its file, each with its mark.
    pub fn marks_around(&self, id: ElementId) -> Vec<Markable> {
        let (program, marks) = (&self.spectrum().program, &self.choices().feedback.marks);
        if id as usize >= program.elements.len() {
            return Vec::new();
        }
        let markable = |place: MarkTarget| {
            let mut markable = Markable::unmarked(place.clone());
            marks.iter().filter(|mark| mark.place == place).for_each(|mark| markable.add(mark.kind));
            markable
        };
        MarkTarget::around(program, id).into_iter().map(markable).collect()
    }

    /// The kind of mark that decides where a line stands, be it its own or one on the code around it.
    pub fn mark_in_effect(&self, id: ElementId) -> Option<MarkKind> {
        mark_in_effect(self.ranking().ok()?.scores(), id)
    }
}
