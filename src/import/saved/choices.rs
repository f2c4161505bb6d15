//! A person's choices, read from the saved format. The patterns name every field, so that a new one cannot be
//! left out unnoticed.

use super::v2;
use crate::choices::{
    Choices, Entered, Feedback, GroupEdit, Link, Mark, MarkTarget, Note, Repairs, SetOutcome, Settings,
};

pub(crate) fn each<From, To>(
    items: impl IntoIterator<Item = From>,
    convert: impl FnMut(From) -> To,
) -> Vec<To> {
    items.into_iter().map(convert).collect()
}

impl From<v2::Choices> for Choices {
    fn from(saved: v2::Choices) -> Self {
        let v2::Choices {
            formula,
            level,
            oracle,
            relations,
            slice,
            problem,
            show_hidden,
            corrected_outcomes,
            left_out_tests,
            group_edits,
            replay_start,
            rounds,
            marks,
            notes,
            ties,
            left_out_code,
            left_out_inputs,
        } = saved;
        let (level, oracle) = (level.into(), oracle.map(Into::into));
        let outcomes = each(corrected_outcomes, |v2::Correction { test, outcome }| SetOutcome {
            test,
            outcome: outcome.into(),
        });
        let entries = |entries: Vec<v2::Entered>| {
            each(entries, |v2::Entered { name, group, failed }| Entered { name, group, failed })
        };
        Self {
            settings: Settings { formula, level, oracle, relations, slice, problem, show_hidden },
            repairs: Repairs {
                links: each(ties, |v2::Tie { coverage, test }| Link { coverage, test }),
                outcomes,
                left_out_tests,
                left_out_paths: left_out_code,
                left_out_inputs,
            },
            groups: each(group_edits, open_group),
            feedback: Feedback {
                start: replay_start.map(entries),
                rounds: each(rounds, entries),
                marks: each(marks, open_mark),
            },
            notes: each(notes, |v2::Note { element, text }| Note { element, text }),
        }
    }
}

fn open_group(edit: v2::GroupEdit) -> GroupEdit {
    let v2::GroupEdit { name, relation, sources, follow_ups, verdict, removed } = edit;
    GroupEdit { name, relation, sources, follow_ups, verdict: verdict.into(), removed }
}

fn open_mark(v2::Mark { kind, place }: v2::Mark) -> Mark {
    let place = match place {
        v2::Place::Line(element) => MarkTarget::Line { element },
        v2::Place::Function { file, name } => MarkTarget::Function { file, name },
        v2::Place::File(file) => MarkTarget::File { file },
    };
    Mark { place, kind: kind.into() }
}
