//! Notices inputs that are not of the same code: source edited since the run, and old coverage beside new.

use super::files::JoinedFile;
use super::pieces::{Fate, Piece, Pieces};
use crate::hash::HashMap;
use crate::import::Origin;
use crate::import::catalog::{Catalog, RawId};
use crate::spectrum::{Renumbering, Row};
use crate::syntax::Language;
use crate::words::some_of;
use crate::{Diagnostic, paths};

/// Languages in which a compiler or a source map puts no code on lines that have none.
const CHECKED: &[&str] = &[
    "py", "js", "jsx", "mjs", "cjs", "ts", "tsx", "rs", "go", "c", "h", "cc", "cpp", "hpp", "java", "cs",
    "php", "rb",
];

/// Leaves out whole runs that are of older code than another, and source that is not what ran.
pub(super) fn check(files: &mut [JoinedFile], catalog: &Catalog, pieces: &mut Pieces) {
    let listed = pieces.listed(|_| true);
    let mut misfits: Vec<(usize, Row)> = files
        .iter()
        .map(|file| misfits(file, catalog, &listed))
        .enumerate()
        .filter(|(_, it)| !it.is_empty())
        .collect();
    let whole_runs = pieces.positions(|part| {
        part.saved.is_none() && part.shards.is_empty() && part.records.iter().any(|it| it.covered.is_some())
    });
    for (index, lines) in &misfits {
        let lists_file =
            |&&at: &&usize| files[*index].members.iter().any(|&raw| pieces.list[at].part.files.contains(raw));
        let (fresh, old): (Vec<usize>, Vec<usize>) = whole_runs
            .iter()
            .filter(lists_file)
            .partition(|&&at| pieces.list[at].part.listed.is_disjoint(lines));
        for at in old {
            if let Some(&newer) =
                fresh.iter().find(|&&other| shares_a_test(&pieces.list[at], &pieces.list[other]))
            {
                leave_out(pieces, at, newer);
            }
        }
    }
    check_reports_of_databases(files, catalog, pieces);

    let listed = pieces.listed(|_| true);
    misfits.retain(|(_, lines)| !lines.is_disjoint(&listed));
    let differing: Vec<&str> = misfits.iter().map(|(index, _)| files[*index].path.as_str()).collect();
    pieces.diagnostics.extend((!differing.is_empty()).then(|| {
        let message = format!(
            "Coverage counts lines of {} that hold no code, so the source changed after some of it was recorded. \
             That source is not used, and line numbers are as they were then.",
            some_of(&differing)
        );
        Diagnostic::warning("source-differs", message, "Delete the old coverage and record the run again, or give the source as it was.")
    }));
    for (index, _) in misfits {
        (files[index].source, files[index].outline) = Default::default();
        files[index]
            .source_piece
            .take()
            .into_iter()
            .for_each(|at| pieces.list[at].fate = Fate::Skipped("source that is not what ran"));
    }
}

/// The listed lines of a file that its source has no code on.
fn misfits(file: &JoinedFile, catalog: &Catalog, listed: &Row) -> Row {
    let is_checked =
        CHECKED.contains(&paths::extension(&file.path).as_str()) && !file.outline.statements.is_empty();
    let Some(source) = file.source.as_deref().filter(|_| is_checked) else { return Row::new() };
    let own = file.members.iter().flat_map(|&raw| catalog.files[raw as usize].all_lines());
    let mut own: Vec<(u32, RawId)> = own.filter(|&(line, id)| line > 0 && listed.contains(id)).collect();
    own.sort_unstable();
    let text: Vec<&str> = source.split('\n').collect();
    let is_python = file.outline.language == Language::Python;
    let is_void = |line: u32| match text.get(line as usize - 1).map(|text| text.trim_start()) {
        Some(text) => {
            (text.is_empty() || is_python && text.starts_with('#')) && file.outline.at(line).is_none()
        }
        None => true,
    };
    let mut misfits = Row::new();
    // Go and LLVM list all the lines of a block, so only at its ends is an empty one a sign.
    for block in own.chunk_by(|a, b| !is_python && b.0 <= a.0 + 1).filter(|block| block[0].0 > 1 || is_python)
    {
        let ends = [block[0].0, block[block.len() - 1].0];
        misfits
            .extend(block.iter().filter(|(line, _)| ends.contains(line) && is_void(*line)).map(|(_, id)| id));
    }
    let past_the_end = own.iter().filter(|(line, _)| *line as usize > text.len()).map(|(_, id)| *id);
    // A source map may slip once in a long file.
    let is_slip = !is_python && misfits.len() == 1 && own.len() > 20;
    if is_slip { Row::new() } else { misfits }.into_iter().chain(past_the_end).collect()
}

fn shares_a_test(one: &Piece, other: &Piece) -> bool {
    let names: crate::hash::HashSet<_> = one.part.records.iter().map(|record| &record.name.key).collect();
    other.part.records.iter().any(|record| names.contains(&record.name.key))
}

fn leave_out(pieces: &mut Pieces, old: usize, newer: usize) {
    if pieces.list[old].is_used() && pieces.list[newer].is_used() {
        let message = format!(
            "{} is of another run than {}, and is left out.",
            pieces.list[old].path, pieces.list[newer].path
        );
        pieces.diagnostics.push(Diagnostic::warning(
            "old-coverage",
            message,
            "Delete it, or write it again.",
        ));
        pieces.list[old].fate = Fate::Skipped("coverage of another run");
    }
}

/// coverage.py's JSON is made from its database. If the two differ, the tests have run again since.
fn check_reports_of_databases(files: &[JoinedFile], catalog: &Catalog, pieces: &mut Pieces) {
    for report in pieces.positions(|part| part.lists_every_statement) {
        let folder = paths::parent(pieces.list[report].path);
        let databases = pieces.positions(|part| part.lists_only_what_ran);
        let beside: Vec<usize> =
            databases.into_iter().filter(|&at| paths::parent(pieces.list[at].path) == folder).collect();
        let [database] = beside[..] else { continue };
        let (json, data) = (&pieces.list[report], &pieces.list[database]);
        let (mut ids, mut comparable) = (vec![Renumbering::DROPPED; catalog.elements.len()], Row::new());
        for file in files {
            let member_of = |piece: &Piece| {
                file.members
                    .iter()
                    .find(|&&raw| piece.part.files.contains(raw))
                    .map(|&raw| &catalog.files[raw as usize].lines)
            };
            let Some((in_json, in_data)) = member_of(json).zip(member_of(data)) else { continue };
            for (line, &id) in in_json.iter().filter(|(_, id)| json.part.listed.contains(**id)) {
                comparable.insert(id);
                in_data.get(line).into_iter().for_each(|&other| ids[other as usize] = id);
            }
        }
        let to_json = Renumbering::new(ids);
        let mut rows: HashMap<_, _> = data
            .part
            .records
            .iter()
            .filter_map(|it| Some((&it.name.key, to_json.set(it.covered.as_ref()?))))
            .collect();
        let mut in_json = json
            .part
            .records
            .iter()
            .filter_map(|it| Some((&it.name.key, &**it.covered.as_ref()? & &comparable)));
        let agree = in_json.all(|(name, row)| rows.remove(name).unwrap_or_default() == row)
            && rows.values().all(Row::is_empty);
        if !agree && shares_a_test(json, data) {
            let is_chosen = (json.origin, data.origin) == (Origin::Named, Origin::Found);
            if is_chosen { leave_out(pieces, database, report) } else { leave_out(pieces, report, database) }
        }
    }
}
