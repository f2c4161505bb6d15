//! A person's choices in the saved format. The patterns name every field, so that a new one cannot be left
//! out unnoticed. Each text is saved through `Names`, which takes home folders out.

use super::renaming::Names;
use crate::choices::{
    Choices, Entered, Feedback, GroupEdit, Mark, MarkTarget, Note, Repairs, SetOutcome, Settings,
};
use crate::import::saved::{each, v2};

pub(super) fn save(choices: &Choices, names: &Names) -> v2::Choices {
    let Choices { settings, repairs, groups, feedback, notes } = choices;
    let Settings { formula, level, oracle, relations, slice, problem, show_hidden } = settings;
    // An exported run is what the other repairs led to, so that left-out code stays out.
    let Repairs { outcomes, left_out_tests, links: _, left_out_paths: _, left_out_inputs: _ } = repairs;
    let Feedback { start, rounds, marks } = feedback;
    let entries = |entries: &Vec<Entered>| {
        each(entries, |Entered { name, group, failed }| v2::Entered {
            name: if *group { names.group(name) } else { names.test(name) },
            group: *group,
            failed: *failed,
        })
    };
    v2::Choices {
        formula: formula.clone(),
        level: (*level).into(),
        oracle: oracle.map(Into::into),
        relations: each(relations, |relation| names.text(relation)),
        slice: slice.as_deref().map(|variable| names.text(variable)),
        problem: problem.as_deref().map(|name| names.trial(name)),
        show_hidden: *show_hidden,
        corrected_outcomes: each(outcomes, |SetOutcome { test, outcome }| v2::Correction {
            test: names.test(test),
            outcome: (*outcome).into(),
        }),
        left_out_tests: each(left_out_tests, |test| names.test(test)),
        group_edits: each(groups, |edit| save_group(edit, names)),
        replay_start: start.as_ref().map(entries),
        rounds: each(rounds, entries),
        marks: each(marks, |mark| save_mark(mark, names)),
        notes: each(notes, |Note { element, text }| v2::Note {
            element: names.element(element),
            text: names.text(text),
        }),
        ties: Vec::new(),
        left_out_code: Vec::new(),
        left_out_inputs: Vec::new(),
    }
}

/// For a run that is stored as it was given.
#[cfg(target_arch = "wasm32")]
pub(super) fn save_input_repairs(repairs: &Repairs, saved: &mut v2::Choices) {
    saved.ties =
        each(&repairs.links, |link| v2::Tie { coverage: link.coverage.clone(), test: link.test.clone() });
    saved.left_out_code.clone_from(&repairs.left_out_paths);
    saved.left_out_inputs.clone_from(&repairs.left_out_inputs);
}

fn save_group(edit: &GroupEdit, names: &Names) -> v2::GroupEdit {
    let GroupEdit { name, relation, sources, follow_ups, verdict, removed } = edit;
    v2::GroupEdit {
        name: names.group(name),
        relation: names.text(relation),
        sources: each(sources, |test| names.test(test)),
        follow_ups: each(follow_ups, |test| names.test(test)),
        verdict: (*verdict).into(),
        removed: *removed,
    }
}

fn save_mark(Mark { place, kind }: &Mark, names: &Names) -> v2::Mark {
    let place = match place {
        MarkTarget::Line { element } => v2::Place::Line(names.element(element)),
        MarkTarget::Function { file, name } => {
            v2::Place::Function { file: names.path(file), name: names.text(name) }
        }
        MarkTarget::File { file } => v2::Place::File(names.path(file)),
    };
    v2::Mark { kind: (*kind).into(), place }
}
