//! The names that files, lines, tests and groups have in a saved analysis.

use std::borrow::Cow;
use std::sync::Arc;

use super::homes::Homes;
use super::secrets::Secrets;
use crate::hash::{HashMap, HashSet};
use crate::spectrum::{Oracle, Spectrum};
use crate::stages::Stages;

/// What is taken out of all text.
pub(super) struct Private {
    pub homes: Homes,
    pub secrets: Secrets,
}

impl Private {
    fn text<'a>(&self, text: &'a str) -> Cow<'a, str> {
        self.secrets.text(self.homes.text(text))
    }

    fn source<'a>(&self, text: &'a str) -> Cow<'a, str> {
        self.secrets.text(self.homes.source(text))
    }

    fn output<'a>(&self, text: &'a str) -> Cow<'a, str> {
        self.secrets.output(&self.homes.text(text)).into()
    }
}

/// New names for those that change. Names that differed still differ.
#[derive(Default)]
struct Renamed(HashMap<String, String>);

impl Renamed {
    fn new<'a>(
        names: impl Iterator<Item = &'a str> + Clone,
        clean: impl Fn(&'a str) -> Cow<'a, str>,
        numbered: fn(&str, u32) -> String,
    ) -> Self {
        let changed = names.clone().map(|old| (old, clean(old))).filter(|(old, new)| old != new);
        let changed: Vec<_> = changed.collect();
        if changed.is_empty() {
            return Self::default();
        }
        let mut taken: HashSet<String> = names.map(String::from).collect();
        let mut repeats: HashMap<Cow<str>, u32> = HashMap::default();
        let mut distinct = |new: Cow<'a, str>| {
            let (mut name, times) = (new.to_string(), repeats.entry(new.clone()).or_insert(1));
            while !taken.insert(name.clone()) {
                *times += 1;
                name = numbered(&new, *times);
            }
            name
        };
        Self(changed.into_iter().map(|(old, new)| (old.to_owned(), distinct(new))).collect())
    }

    fn get(&self, name: &str) -> Option<String> {
        self.0.get(name).cloned()
    }

    fn apply<Name: AsRef<str> + From<String>>(&self, name: &mut Name) {
        if let Some(new) = self.get(name.as_ref()) {
            *name = new.into();
        }
    }
}

/// Gives each name in an analysis the form that it is saved in.
pub(super) struct Names<'a> {
    stages: &'a Stages,
    /// With none, text stays as it is.
    private: Option<&'a Private>,
    paths: Renamed,
    elements: Renamed,
    tests: Renamed,
    groups: Renamed,
}

impl<'a> Names<'a> {
    #[cfg(target_arch = "wasm32")]
    pub(super) fn unchanged(stages: &'a Stages) -> Self {
        let (paths, elements, tests, groups) = Default::default();
        Self { stages, private: None, paths, elements, tests, groups }
    }

    pub(super) fn without(private: &'a Private, stages: &'a Stages) -> Self {
        let homes = &private.homes;
        let Spectrum { program, tests, groups, .. } = stages.imported();
        let in_brackets = |name: &str, times| format!("{name} ({times})");
        let paths = program.files.iter().map(|file| file.path.as_str());
        let elements = program.elements.iter().filter_map(|element| element.name.as_deref());
        Self {
            stages,
            private: Some(private),
            paths: Renamed::new(paths, |path| homes.path(path), |path, times| format!("~{times}/{path}")),
            elements: Renamed::new(elements, |name| homes.path(name), in_brackets),
            tests: Renamed::new(tests.iter().map(|test| &*test.name), |name| private.text(name), in_brackets),
            groups: Renamed::new(groups.iter().map(|it| &*it.name), |name| private.text(name), in_brackets),
        }
    }

    pub(super) fn text(&self, text: &str) -> String {
        self.private.map_or(text.into(), |private| private.text(text).into())
    }

    pub(super) fn path(&self, path: &str) -> String {
        self.paths.get(path).unwrap_or_else(|| {
            self.private.map_or(path.into(), |private| private.text(&private.homes.path(path)).into())
        })
    }

    pub(super) fn element(&self, name: &str) -> String {
        let by_file =
            || name.rsplit_once(':').and_then(|(path, line)| Some(self.paths.get(path)? + ":" + line));
        self.elements.get(name).or_else(by_file).unwrap_or_else(|| self.path(name))
    }

    /// Only a test's main name is saved, so any other that an input has for it gives way to that.
    pub(super) fn test(&self, name: &str) -> String {
        let known = self.stages.find_test(name).and_then(|id| self.stages.imported().tests.get(id as usize));
        let name = known.map_or(name, |test| &test.name);
        self.tests.get(name).unwrap_or_else(|| self.text(name))
    }

    pub(super) fn group(&self, name: &str) -> String {
        self.groups.get(name).unwrap_or_else(|| self.text(name))
    }

    /// A test or a group, by the oracle.
    pub(super) fn trial(&self, name: &str) -> String {
        match self.stages.evidence().trials.oracle {
            Oracle::Tests => self.test(name),
            Oracle::Groups => self.group(name),
        }
    }

    /// Cleans every text in the page's view, which may be a name of any kind.
    pub(super) fn view(&self, view: &mut serde_json::Value) {
        match view {
            serde_json::Value::String(text) => {
                *text = self.tests.get(text).unwrap_or_else(|| self.element(text))
            }
            serde_json::Value::Array(items) => items.iter_mut().for_each(|item| self.view(item)),
            serde_json::Value::Object(members) => {
                let clean = |(key, mut value): (String, _)| {
                    self.view(&mut value);
                    (self.element(&key), value)
                };
                *members = std::mem::take(members).into_iter().map(clean).collect();
            }
            _ => {}
        }
    }

    /// Cleans every text in a copy of the imported spectrum.
    pub(super) fn spectrum(&self, spectrum: &mut Spectrum) {
        let Some(private) = self.private else { return };
        let clean = |text: &mut Arc<str>, how: for<'t> fn(&Private, &'t str) -> Cow<'t, str>| {
            if let Cow::Owned(cleaned) = how(private, text) {
                *text = cleaned.into();
            }
        };
        let program = Arc::make_mut(&mut spectrum.program);
        for file in &mut program.files {
            self.paths.apply(&mut file.path);
            file.repository_path = file.repository_path.as_deref().map(|path| self.text(path));
            file.source.iter_mut().for_each(|source| clean(source, Private::source));
        }
        for experiment in &mut program.experiments {
            let file = program.elements[experiment.element as usize].file as usize;
            let [before, after] = [&self.stages.imported().program.files[file], &program.files[file]];
            // A piece of a line does not show that it is a secret, so it goes if anything in the line was masked.
            experiment.edit.take_if(|edit| {
                let [before, after] =
                    [before, after].map(|it| it.source.as_deref().and_then(|it| edit.lines_in(it)));
                before != after || [&edit.from, &edit.to].iter().any(|text| private.source(text) != **text)
            });
            let failing = std::mem::take(&mut experiment.failing).into_iter();
            let renamed = |name: &str| self.tests.get(name).unwrap_or_else(|| self.group(name));
            experiment.failing = failing.map(|(name, effect)| (renamed(&name).into(), effect)).collect();
        }
        program.change_title = program.change_title.as_deref().map(|title| self.text(title));
        program.functions.iter_mut().for_each(|function| clean(&mut function.name, Private::text));
        let names = program.elements.iter_mut().filter_map(|element| element.name.as_mut());
        names.for_each(|name| self.elements.apply(name));
        for test in &mut spectrum.tests {
            self.tests.apply(&mut test.name);
            test.message.iter_mut().chain(&mut test.trace).for_each(|text| clean(text, Private::output));
            test.columns =
                test.columns.iter().map(|(name, column)| (self.text(name).into(), column.clone())).collect();
        }
        for group in &mut spectrum.groups {
            self.groups.apply(&mut group.name);
            group.relation = self.text(&group.relation);
        }
        spectrum.shards.iter_mut().for_each(|shard| shard.suite = self.text(&shard.suite));
    }
}
