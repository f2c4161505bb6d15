//! Sets of elements.

use std::ops::Range;

use crate::parallel;

/// A compressed set of element ids, such as the lines that one test ran.
pub type Row = roaring::RoaringBitmap;

/// Each stretch of consecutive members, in order.
pub(crate) fn runs(row: &Row) -> impl Iterator<Item = Range<u32>> {
    let mut members = row.iter();
    std::iter::from_fn(move || members.next_range()).map(|run| *run.start()..*run.end() + 1)
}

fn is_stored_as_runs(row: &Row) -> bool {
    let layout = row.statistics();
    layout.n_run_containers == layout.n_containers
}

/// Visits the members in order, several times faster than the row's iterator does.
pub(crate) fn for_each_line(row: &Row, mut visit: impl FnMut(usize)) {
    if is_stored_as_runs(row) {
        return runs(row).for_each(|run| (run.start as usize..run.end as usize).for_each(&mut visit));
    }
    let (mut lines, mut buffer) = (row.iter(), [0; 256]);
    while let batch @ [_, ..] = lines.next_many(&mut buffer) {
        batch.iter().for_each(|&id| visit(id as usize));
    }
}

/// For each of `elements` ids, how many of the rows hold it.
pub(crate) fn count_members(rows: &[&Row], elements: usize) -> Vec<u32> {
    // Each share of the rows needs counters of its own, which only many rows repay.
    let threads =
        parallel::threads_for(if rows.len() < 256 { 0 } else { rows.len().saturating_mul(elements) / 100 });
    let shares = Vec::from_iter(rows.chunks(rows.len().div_ceil(threads).max(1)));
    let add = |sum: Vec<u32>, more: Vec<u32>| sum.into_iter().zip(more).map(|(a, b)| a + b).collect();
    let counts = parallel::map(threads, &shares, &|rows| count_in_turn(rows, elements));
    counts.into_iter().reduce(add).unwrap_or_else(|| vec![0; elements])
}

fn count_in_turn(rows: &[&Row], elements: usize) -> Vec<u32> {
    // A run adds one to `steps` where it starts, and takes it off after its end.
    let (mut counts, mut steps) = (vec![0_u32; elements], vec![0_i32; elements + 1]);
    for row in rows {
        if !is_stored_as_runs(row) {
            for_each_line(row, |element| counts[element] += 1);
            continue;
        }
        for run in runs(row) {
            steps[run.start as usize] += 1;
            steps[run.end as usize] -= 1;
        }
    }
    let mut open_runs = 0;
    for (count, step) in counts.iter_mut().zip(steps) {
        open_runs += step;
        *count += open_runs as u32;
    }
    counts
}
