//! What the script-free report and Markdown both say, as plain text that each then escapes its own way.

use crate::Severity;

use crate::rank::{Entry, technique_title};
use crate::spectrum::Oracle;
use crate::stages::Stages;
use crate::views::{Answer, Cache, Failure, Views};
use crate::words::{count, number};

const MOST_FAILURES: usize = 10;
/// Minified files have lines of megabytes.
const MOST_CHARACTERS: usize = 200;

pub(super) struct Digest<'a> {
    pub stages: &'a Stages,
    pub title: &'a str,
    /// The answer, or why there is none.
    pub answer: Result<Answer, String>,
    /// What was ranked, and how.
    pub method: String,
    pub warnings: Vec<String>,
    pub entries: Vec<Entry>,
    /// The titles of [`figures`].
    pub figure_titles: [&'static str; 3],
    pub failures_title: String,
    /// The first failing tests or violated groups, each with its message or relation.
    pub failures: Vec<Failure>,
    /// Marks and notes, each after its place.
    pub annotations: Vec<(String, &'a str)>,
}

impl<'a> Digest<'a> {
    pub(super) fn new(stages: &'a Stages, title: Option<&'a str>, top: usize) -> Self {
        let (evidence, obstacle) = (stages.evidence(), stages.ranking().err());
        let oracle = evidence.trials.oracle;
        let entries = leads(stages, top);
        let score = if entries.iter().any(|entry| entry.probability.is_some()) { "Chance" } else { "Score" };
        let (failing, passing, noun) = match oracle {
            Oracle::Tests => ("Failing", "Passing", "tests"),
            Oracle::Groups => ("Violated", "Satisfied", "groups"),
        };
        let views = Views { stages, cache: &Cache::default() };
        let mut failures = Vec::from_iter(views.failures());
        let shown = match failures.len() {
            all if all > MOST_FAILURES => format!(" ({MOST_FAILURES} of {})", number(all as u64)),
            _ => String::new(),
        };
        failures.truncate(MOST_FAILURES);
        let warnings = stages.diagnostics().into_iter();
        let warnings = warnings.filter(|it| it.severity != Severity::Note && Some(it) != obstacle.as_ref());
        Self {
            stages,
            title: title.unwrap_or("Fault localization"),
            answer: views.answer().map_err(|obstacle| obstacle.message),
            method: method(stages),
            warnings: warnings.map(|warning| warning.message).collect(),
            entries,
            figure_titles: [score, failing, passing],
            failures_title: format!("{failing} {noun}{shown}"),
            failures,
            annotations: annotations(stages),
        }
    }

    /// The lines of an entry's file, by number from 1. There are none if the source is absent.
    pub(super) fn lines_of(&self, entry: &Entry) -> impl Iterator<Item = (u32, &'a str)> + use<'a> {
        let source = self.stages.spectrum().program.file_of(entry.id).source.as_deref();
        (1..).zip(source.unwrap_or_default().lines())
    }

    pub(super) fn code(&self, entry: &Entry) -> String {
        let line = entry.line.and_then(|line| self.lines_of(entry).nth(line as usize - 1));
        line.map(|(_, text)| shortened(text.trim())).unwrap_or_default()
    }
}

/// The top of the ranking, without lines that are there only because it lists every line.
pub(crate) fn leads(stages: &Stages, top: usize) -> Vec<Entry> {
    let mut entries = stages.entries(0, top).unwrap_or_default();
    let last = stages.ranking().map_or(0, |ranking| ranking.len() as u32);
    entries.retain(|entry| {
        entry.ef > 0 || entry.rank == 1 || entry.probability.is_some() && entry.rank + entry.tied <= last
    });
    entries
}

pub(super) fn shortened(text: &str) -> String {
    text.char_indices().nth(MOST_CHARACTERS).map_or(text.into(), |(end, _)| format!("{}…", &text[..end]))
}

pub(super) fn rank_text(entry: &Entry) -> String {
    format!("{}{}", entry.rank, if entry.tied > 1 { "=" } else { "" })
}

/// An entry's score, and the failing and passing trials that run it.
pub(super) fn figures(entry: &Entry) -> [String; 3] {
    let of = |part: u32, rest: u32| format!("{part} of {}", part + rest);
    [entry.score_text(), of(entry.ef, entry.nf), of(entry.ep, entry.np)]
}

fn method(stages: &Stages) -> String {
    let (spectrum, settings) = (stages.spectrum(), &stages.choices().settings);
    let hidden = match spectrum.program.test_code.union_len(&spectrum.program.third_party) as usize {
        lines if lines > 0 && !settings.show_hidden => {
            format!(" Hidden: {} of test or third-party code.", count(lines, "line"))
        }
        _ => String::new(),
    };
    let size = format!(
        "{}, {} in {}.{hidden}",
        count(spectrum.tests.len(), "test"),
        count(spectrum.program.elements.len(), "line"),
        count(spectrum.program.files.len(), "file")
    );
    match (stages.ranking(), technique_title(&settings.formula)) {
        (Ok(_), Ok(technique)) => format!("{size} Ranked by {} with {technique}.", settings.level.noun()),
        _ => size,
    }
}

fn annotations(stages: &Stages) -> Vec<(String, &str)> {
    let marks = stages.choices().feedback.marks.iter().map(|mark| (mark.place.label(), mark.kind.sentence()));
    marks.chain(stages.choices().notes.iter().map(|note| (note.element.clone(), &*note.text))).collect()
}
