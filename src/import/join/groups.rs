//! Puts metamorphic groups together from their rows, and finds their members.

use super::names::Names;
use super::pieces::Pieces;
use crate::hash::IndexMap;
use crate::import::NamedGroup;
use crate::spectrum::{Group, Outcome, Test};
use crate::words::quote;

/// Rows with one name and one relation are one group; a row may leave the relation or the verdict out.
pub(super) fn merge(pieces: &mut Pieces, names: &Names, tests: &[Test]) -> Vec<Group> {
    let mut by_name: IndexMap<&str, Vec<&NamedGroup>> = IndexMap::default();
    for row in pieces.used().flat_map(|piece| &piece.part.groups) {
        by_name.entry(&row.name).or_default().push(row);
    }
    let (mut groups, mut diagnostics) = (Vec::new(), Vec::new());
    for (name, mut rows) in by_name {
        rows.sort_by_key(|row| &row.relation);
        let named = rows.iter().find(|row| !row.relation.is_empty()).map(|row| &row.relation);
        // Numbering often starts again for each relation.
        let several = named.is_some() && named != rows.last().map(|row| &row.relation);
        for rows in rows.chunk_by(|a, b| !several || a.relation == b.relation) {
            let relation =
                rows.last().map(|row| row.relation.as_str()).filter(|r| !r.is_empty()).unwrap_or("unnamed");
            let whole = NamedGroup {
                name: if several { format!("{name} ({relation})") } else { name.to_owned() },
                relation: relation.to_owned(),
                sources: rows.iter().flat_map(|row| row.sources.clone()).collect(),
                follow_ups: rows.iter().flat_map(|row| row.follow_ups.clone()).collect(),
                verdict: rows.iter().map(|row| row.verdict).max().unwrap_or_default(),
            };
            let resolved = whole.resolve(&|name| names.find(name)).and_then(|group| {
                let uncovered =
                    group.members().map(|test| &tests[test as usize]).find(|test| test.coverage.is_none());
                if group.verdict == Outcome::Failed && rows.iter().any(|row| row.verdict == Outcome::Passed) {
                    Err(whole.left_out(
                        "group-two-verdicts",
                        "is both violated and satisfied",
                        "Give it one verdict.",
                    ))
                } else if let Some(test) = uncovered {
                    let problem = format!("has a member with no coverage, {}", quote(&test.name));
                    Err(whole.left_out(
                        "group-member-without-coverage",
                        &problem,
                        "Add that test's coverage.",
                    ))
                } else {
                    Ok(group)
                }
            });
            match resolved {
                Ok(group) => groups.push(group),
                Err(diagnostic) => diagnostics.push(diagnostic),
            }
        }
    }
    pieces.diagnostics.append(&mut diagnostics);
    groups
}
