//! The parts that take part in one join, and what becomes of each.

use std::borrow::Cow;
use std::cell::LazyCell;

use crate::hash::HashSet;
use crate::import::formats::NOT_PER_TEST;
use crate::import::inputs::{Input, State};
use crate::import::part::{Part, Record};
use crate::import::{Format, InputReport, InputStatus, Inputs, Origin, Repairs};
use crate::paths;
use crate::spectrum::Row;
use crate::words::count;
use crate::{Diagnostic, Severity};

pub(super) struct Piece<'a> {
    pub path: &'a str,
    /// How many pieces of the same path came before it, as when shards name their files alike.
    copy: usize,
    pub origin: Origin,
    pub format: &'static Format,
    pub part: Cow<'a, Part>,
    pub fate: Fate,
}

pub(super) enum Fate {
    /// In use, with any more to say about it.
    Used(Option<String>),
    Skipped(&'static str),
    Refused(Diagnostic),
}

pub(super) struct Pieces<'a> {
    /// In order of their paths, and then of their arrival.
    pub list: Vec<Piece<'a>>,
    pub diagnostics: Vec<Diagnostic>,
    /// Inputs that gave no part.
    unread: Vec<&'a Input>,
    left_out: Vec<(&'a Input, usize)>,
}

const LEFT_OUT: &str = "left out by you";

/// What the import summary calls an input, and so how it is left out.
fn label(path: &str, copy: usize) -> Cow<'_, str> {
    if copy == 0 { path.into() } else { format!("{path} ({})", copy + 1).into() }
}

impl Piece<'_> {
    pub(super) fn is_used(&self) -> bool {
        matches!(self.fate, Fate::Used(_))
    }

    pub(super) fn refuse(&mut self, refusal: Diagnostic) {
        self.fate = Fate::Refused(refusal.in_file(self.path));
    }

    /// Whether a test tool wrote it, unlike source and diffs.
    pub(super) fn is_data(&self) -> bool {
        self.part.has_coverage() || !self.part.records.is_empty()
    }
}

impl<'a> Pieces<'a> {
    pub(super) fn select(inputs: &'a Inputs, repairs: &Repairs) -> Self {
        let mut all: Vec<&Input> = inputs.files.iter().collect();
        all.sort_by(|a, b| paths::natural_order(&a.path, &b.path));
        let unwanted: Vec<String> =
            repairs.left_out_inputs.iter().map(|path| paths::normalize(path)).collect();
        let is_unwanted = |path: &str| {
            paths::ancestors(path).any(|above| unwanted.iter().any(|u| paths::ends_with(above, u)))
        };
        let mut pieces =
            Self { list: Vec::new(), diagnostics: Vec::new(), unread: Vec::new(), left_out: Vec::new() };
        for same_path in all.chunk_by(|a, b| a.path == b.path) {
            // Named tests add up, but a source file, one test's coverage or a refusal gives way to a newer copy.
            let adds_up = |input: &Input| matches!(&input.state, State::Read(part) if part.source.is_none() && part.anonymous.is_none());
            let current =
                same_path.iter().enumerate().filter(|(at, it)| at + 1 == same_path.len() || adds_up(it));
            for (copy, (_, &input)) in current.enumerate() {
                match (&input.state, input.format) {
                    _ if is_unwanted(&label(&input.path, copy)) => pieces.left_out.push((input, copy)),
                    (State::Read(part), Some(format)) => {
                        let (path, origin, part) =
                            (input.path.as_str(), input.origin, Cow::Borrowed(&**part));
                        pieces.list.push(Piece { path, copy, origin, format, part, fate: Fate::Used(None) });
                    }
                    _ => pieces.unread.push(input),
                }
            }
        }
        pieces.skip_strays();
        pieces
    }

    /// A project's folder holds old reports and patches, which are not about this run.
    fn skip_strays(&mut self) {
        let has_fresh_coverage = self.used().any(|piece| piece.part.has_fresh_coverage());
        let data = self.list.iter().filter(|piece| piece.is_data());
        let near_data: HashSet<&str> =
            data.flat_map(|piece| paths::ancestors(paths::parent(piece.path))).collect();
        for piece in self.list.iter_mut().filter(|piece| piece.origin == Origin::Found) {
            let folder = paths::parent(piece.path);
            if piece.part.saved.is_some() && has_fresh_coverage {
                piece.fate = Fate::Skipped("an earlier analysis; give it by itself to open it");
            } else if !piece.part.changes.is_empty() && !folder.is_empty() && !near_data.contains(folder) {
                piece.fate =
                    Fate::Skipped("a patch that is not beside the coverage; give it by itself to use it");
            }
        }
    }

    pub(super) fn used(&self) -> impl Iterator<Item = &Piece<'a>> {
        self.list.iter().filter(|piece| piece.is_used())
    }

    /// Positions in the list of the used pieces that `wanted` accepts.
    pub(super) fn positions(&self, wanted: impl Fn(&Part) -> bool) -> Vec<usize> {
        (0..self.list.len()).filter(|&at| self.list[at].is_used() && wanted(&self.list[at].part)).collect()
    }

    /// The lines that the used pieces list, of those that `wanted` accepts.
    pub(super) fn listed(&self, wanted: impl Fn(&Part) -> bool) -> Row {
        self.used()
            .filter(|piece| wanted(&piece.part))
            .fold(Row::new(), |all, piece| all | &piece.part.listed)
    }

    /// The folders of the coverage, and those above them.
    fn near_coverage(&self) -> HashSet<&'a str> {
        let coverage = self.list.iter().filter(|piece| piece.part.has_coverage());
        coverage.flat_map(|piece| paths::ancestors(paths::parent(piece.path)).chain([""])).collect()
    }

    /// The results CSVs that were found in a folder and are the project's own data, since they name none of the
    /// tests that `has_coverage`.
    pub(super) fn foreign_tables(&self, has_coverage: impl Fn(&Record) -> bool) -> Vec<usize> {
        let near = LazyCell::new(|| self.near_coverage());
        let is_foreign = |&at: &usize| {
            let Piece { path, origin, format, part, .. } = &self.list[at];
            let tied = || part.records.iter().filter(|record| has_coverage(record)).count();
            let is_found = *origin == Origin::Found && format.is_results_csv();
            let is_far = || !near.is_empty() && !near.contains(paths::parent(path));
            let others_tie = || {
                self.used()
                    .any(|it| it.part.records.iter().any(|it| it.outcome.is_decided() && has_coverage(it)))
            };
            is_found
                && if part.may_be_other_data {
                    2 * tied() < part.records.len()
                } else {
                    tied() == 0 && is_far() && others_tie()
                }
        };
        self.positions(|part| !part.records.is_empty()).into_iter().filter(is_foreign).collect()
    }

    pub(super) fn refusals(&self) -> impl Iterator<Item = &Diagnostic> {
        let on_reading = self.unread.iter().filter_map(|input| match &input.state {
            State::Refused(refusal) => Some(refusal),
            _ => None,
        });
        on_reading.chain(self.list.iter().filter_map(|piece| match &piece.fate {
            Fate::Refused(refusal) => Some(refusal),
            _ => None,
        }))
    }

    /// The report on every input, and all diagnostics.
    pub(super) fn finish(mut self, has_coverage: bool) -> (Vec<InputReport>, Vec<Diagnostic>) {
        // Whole-suite reports beside good coverage are normal. Without any, the obstacle speaks for them all.
        let refusals = self.refusals().filter(|refusal| refusal.code != NOT_PER_TEST).cloned();
        let mut diagnostics: Vec<Diagnostic> = refusals.collect();
        diagnostics.append(&mut self.diagnostics);
        diagnostics.extend(self.used().flat_map(|piece| piece.part.notes.iter().cloned()));

        let report = |path: &str,
                      format: Option<&Format>,
                      fate: Result<String, Result<&str, &Diagnostic>>| {
            let (status, detail) = match fate {
                Ok(detail) => (InputStatus::Read, detail),
                Err(Ok(reason)) => (InputStatus::Skipped, reason.to_owned()),
                Err(Err(refusal)) => {
                    let harmless = has_coverage && refusal.code == NOT_PER_TEST;
                    let cause = refusal.message.strip_prefix(path).unwrap_or(&refusal.message);
                    let status = if harmless { InputStatus::Skipped } else { InputStatus::Refused };
                    (status, cause.trim_start_matches([':', ',', ' ']).to_owned())
                }
            };
            InputReport { path: path.to_owned(), status, format: format.map(|format| format.name), detail }
        };
        let mut reports = Vec::new();
        for piece in &self.list {
            let fate = match &piece.fate {
                Fate::Used(detail) => Ok(detail.clone().unwrap_or_else(|| describe(&piece.part, 0))),
                Fate::Skipped(reason) => Err(Ok(*reason)),
                Fate::Refused(refusal) => Err(Err(refusal)),
            };
            reports.push(report(&label(piece.path, piece.copy), Some(piece.format), fate));
        }
        for input in &self.unread {
            let fate = match &input.state {
                State::Refused(refusal) => Err(refusal),
                State::Skipped(reason) => Ok(*reason),
                State::Read(_) => continue,
            };
            reports.push(report(&input.path, input.format, Err(fate)));
        }
        reports.extend(
            self.left_out
                .iter()
                .map(|(input, copy)| report(&label(&input.path, *copy), input.format, Err(Ok(LEFT_OUT)))),
        );
        reports.sort_by(|a, b| paths::natural_order(&a.path, &b.path));
        (reports, fold_repeats(diagnostics))
    }
}

/// What a part gave, given how many tests its records name.
pub(super) fn describe(part: &Part, tests: usize) -> String {
    let groups: HashSet<&str> = part.groups.iter().map(|group| group.name.as_str()).collect();
    let changed = part.changes.iter().flat_map(|(_, hunks)| hunks).map(|hunk| hunk.changed.len()).sum();
    let amounts = [
        (tests, "test"),
        (groups.len(), "group"),
        (part.listed.len() as usize, "line"),
        (changed, "changed line"),
        (part.faults.len(), "known fault"),
    ];
    let present: Vec<String> =
        amounts.iter().filter(|(n, _)| *n > 0).map(|&(n, noun)| count(n, noun)).collect();
    present.join(", ")
}

/// Keeps the first few diagnostics of each kind, so that a thousand bad files or groups stay readable.
fn fold_repeats(mut diagnostics: Vec<Diagnostic>) -> Vec<Diagnostic> {
    diagnostics.sort_by_key(|diagnostic| (diagnostic.severity, diagnostic.code));
    let mut folded = Vec::new();
    for kind in diagnostics.chunk_by(|a, b| (a.severity, a.code) == (b.severity, b.code)) {
        let shown = kind.len().min(if kind[0].severity == Severity::Note { 1 } else { 5 });
        folded.extend_from_slice(&kind[..shown]);
        if let Some(last) = folded.last_mut().filter(|_| shown < kind.len()) {
            last.message += &format!(" (and {} of this kind)", count(kind.len() - shown, "other"));
        }
    }
    folded
}
