//! Puts GZoltar's files together: a matrix gets its columns and rows named by the files beside it.

use std::borrow::Cow;

use super::pieces::{Fate, Piece, Pieces};
use crate::Diagnostic;
use crate::hash::{HashMap, IndexMap};
use crate::import::part::{Matrix, Part, Record};
use crate::import::test_name::TestName;
use crate::paths;
use crate::spectrum::Renumbering;
use crate::words::count;

/// Positions in the list of pieces.
#[derive(Default)]
struct Folder {
    matrices: Vec<usize>,
    spectra: Vec<usize>,
    tests: Vec<usize>,
}

pub(super) fn assemble(pieces: &mut Pieces) {
    let mut folders: IndexMap<&str, Folder> = IndexMap::default();
    for at in pieces.positions(|_| true) {
        let piece = &pieces.list[at];
        let is_resaved_tests =
            paths::stem(piece.path) == "tests" && piece.is_data() && !piece.part.has_coverage();
        let role: fn(&mut Folder) -> &mut Vec<usize> = match &*piece.part {
            Part { matrix: Some(_), .. } => |folder| &mut folder.matrices,
            Part { column_names: Some(_), .. } => |folder| &mut folder.spectra,
            _ if piece.format.names_matrix_rows() || is_resaved_tests => |folder| &mut folder.tests,
            _ => continue,
        };
        role(folders.entry(paths::parent(piece.path)).or_default()).push(at);
    }
    let all = |role: fn(&Folder) -> &Vec<usize>| folders.values().flat_map(role).copied().collect::<Vec<_>>();
    let everything =
        Folder { matrices: all(|f| &f.matrices), spectra: all(|f| &f.spectra), tests: all(|f| &f.tests) };
    for &at in &everything.spectra {
        pieces.list[at].fate = Fate::Skipped("a list of lines with no matrix beside it");
    }
    let mut done: Vec<(Matrix, usize)> = Vec::new();
    for folder in folders.values() {
        for (nth, &at) in folder.matrices.iter().enumerate() {
            // Files that were given twice pair up in the order of their arrival.
            let beside = |role: fn(&Folder) -> &Vec<usize>| match (&role(folder)[..], &role(&everything)[..])
            {
                (all, _) if all.len() == folder.matrices.len() => vec![all[nth]],
                ([], &[only]) if everything.matrices.len() == 1 => vec![only],
                (all, _) => all.iter().rev().copied().collect(),
            };
            let (spectra, tests) = (beside(|f| &f.spectra), beside(|f| &f.tests));
            if let Err(refusal) = name_matrix(&mut pieces.list, at, &spectra, &tests, &mut done) {
                pieces.list[at].refuse(refusal);
            }
        }
    }
}

fn name_matrix(
    list: &mut [Piece],
    at: usize,
    spectra: &[usize],
    tests: &[usize],
    done: &mut Vec<(Matrix, usize)>,
) -> Result<(), Diagnostic> {
    let Some(matrix) = list[at].part.matrix.clone() else { return Ok(()) };
    let width = |piece: &Piece| piece.part.column_names.as_ref().map_or(0, Vec::len);
    let spectra = fitting(list, spectra, (matrix.width, "column"), width)?.ok_or_else(|| {
        let hint = "Add the spectra or spectra.csv file that GZoltar wrote beside it.";
        Diagnostic::error("missing-spectra", "nothing names the columns of this matrix", hint)
    })?;
    let tests = fitting(list, tests, (matrix.rows.len(), "row"), |piece| piece.part.records.len())?;
    let columns = list[spectra].part.column_names.clone().unwrap_or_default();
    list[spectra].fate = Fate::Used(None);
    let is_repeat = |(other, names): &(Matrix, usize)| {
        *other == matrix && list[*names].part.column_names.as_ref() == Some(&columns)
    };
    if tests.is_none() && done.iter().any(is_repeat) {
        list[at].fate = Fate::Skipped("the same as another matrix");
        return Ok(());
    }

    let mut records = match tests {
        Some(tests) => {
            let records = list[tests].part.records.clone();
            list[tests].fate = Fate::Used(Some(count(records.len(), "test")));
            list[tests].part = Cow::Owned(Part::default());
            distinguish_repeats(records)
        }
        None => {
            let of = if done.is_empty() { String::new() } else { format!(" of matrix {}", done.len() + 1) };
            let record =
                |row| Record { name: TestName::new(&format!("test {row}{of}")), ..Record::default() };
            (1..=matrix.rows.len()).map(record).collect()
        }
    };
    let renumbering = Renumbering::new(columns);
    for (record, (row, outcome)) in records.iter_mut().zip(&matrix.rows) {
        record.covered = Some(renumbering.row(row));
        record.outcome = record.outcome.max(*outcome);
    }
    list[at].part = Cow::Owned(Part { records, ..Part::default() });
    done.push((matrix, spectra));
    Ok(())
}

/// The first candidate with as many names as the matrix needs. Candidates of which none fits are an error.
fn fitting(
    list: &[Piece],
    candidates: &[usize],
    (needed, noun): (usize, &str),
    names: impl Fn(&Piece) -> usize,
) -> Result<Option<usize>, Diagnostic> {
    match (candidates.iter().find(|&&at| names(&list[at]) == needed), candidates.first()) {
        (None, Some(&first)) => Err(Diagnostic::error(
            "matrix-mismatch",
            format!(
                "the matrix has {}, but {} names {}",
                count(needed, noun),
                list[first].path,
                names(&list[first])
            ),
            "One of the two is cut short, or they are from different runs. Copy both again.",
        )),
        (found, _) => Ok(found.copied()),
    }
}

/// Each row of a matrix is a run of its own, even where a parameterized test repeats its name.
fn distinguish_repeats(mut records: Vec<Record>) -> Vec<Record> {
    let mut seen: HashMap<_, u32> = HashMap::default();
    seen.reserve(records.len());
    for record in &mut records {
        let times = seen.entry(record.name.key.clone()).or_default();
        *times += 1;
        if *times > 1 {
            record.name = TestName::new(&format!("{} ({times})", record.name.shown));
        }
    }
    records
}
