//! What a new run takes over from the one that it replaces, because it did not bring its own.

use std::sync::Arc;

use serde::Serialize;

use super::Pair;
use crate::Diagnostic;
use crate::choices::Choices;
use crate::hash::HashSet;
use crate::import::Holdings;
use crate::import::saved::v2;
use crate::spectrum::{File, Outcome, Program, Spectrum, Test};
use crate::words::some_of;

/// A file to add to the new run.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct Leftover {
    /// Its name.
    pub path: String,
    /// Its content.
    pub text: String,
}

/// The files, and what to say of them.
pub(super) fn leftovers(pair: &Pair, new: Holdings) -> Result<(Vec<Leftover>, Vec<String>), Diagnostic> {
    let (mut files, mut remarks) = if new.coverage { sources(pair) } else { Default::default() };
    if new.coverage && (new.outcomes || new.groups) {
        return Ok((files, remarks));
    }
    let rest = rest_of_run(pair, new);
    let is_covered = rest.tests.iter().any(|test| test.coverage.is_some());
    if is_covered {
        remarks.push("The coverage is still that of the earlier run.".into());
    } else if rest.tests.iter().any(|test| test.outcome.is_decided()) || !rest.groups.is_empty() {
        remarks.push("The outcomes are still those of the earlier run. Add the new results.".into());
    } else {
        return Ok((files, remarks));
    }
    let choices = v2::Choices { formula: Choices::default().settings.formula, ..Default::default() };
    let text = v2::State { choices, ..Default::default() }.text() + &v2::Run::of(&rest, &[])?.text();
    files.push(Leftover { path: "The earlier run".into(), text });
    Ok((files, remarks))
}

/// The old run without what the new files say again.
fn rest_of_run(pair: &Pair, new: Holdings) -> Spectrum {
    let mut rest = pair.old.as_given();
    let told = pair.tests().filter(|(test, _)| test.outcome != Outcome::Unknown);
    let told: HashSet<&str> = told.filter_map(|(_, old)| Some(&*old?.name)).collect();
    for test in &mut rest.tests {
        let Test { name, coverage, columns, .. } = test.clone();
        if told.contains(&*name) {
            *test = Test { name, coverage, columns, ..Test::default() };
        }
        if new.coverage {
            (test.coverage, test.columns) = Default::default();
        }
    }
    if new.coverage {
        (rest.program, rest.faults, rest.shards) = Default::default();
    } else if new.outcomes {
        // They were tried on the old failures.
        Arc::make_mut(&mut rest.program).experiments.clear();
    }
    if new.groups {
        rest.groups.clear();
    }
    rest
}

/// The old source of the files that came without any, unless their lines have moved.
fn sources(pair: &Pair) -> (Vec<Leftover>, Vec<String>) {
    let (before, now) = (&pair.old.imported().program, &pair.new.imported().program);
    let numbers = |program: &Program, file: &File| -> HashSet<u32> {
        file.elements.clone().map(|id| program.elements[id as usize].line).collect()
    };
    let (mut kept, mut changed) = (Vec::new(), Vec::new());
    for (file, found) in before.files.iter().zip(&pair.counterparts.files) {
        // A file that is given by name may be exported.
        let Some(text) = file.source.as_deref().filter(|_| !file.is_private) else { continue };
        match found.map(|index| &now.files[index as usize]) {
            Some(same) if same.source.is_some() => {}
            Some(same) if !numbers(now, same).is_subset(&numbers(before, file)) => changed.push(&file.path),
            None if !now.files.is_empty() => {}
            _ => kept.push(Leftover { path: file.path.clone(), text: text.into() }),
        }
    }
    let remarks = [
        (!changed.is_empty())
            .then(|| format!("The lines of {} have moved. Add the source again.", some_of(&changed))),
        (!kept.is_empty())
            .then(|| "The source shown is from the earlier run. Add it again if you edited it.".into()),
    ];
    (kept, remarks.into_iter().flatten().collect())
}
