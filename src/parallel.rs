//! Spreading work over the cores, where there are threads.

use std::thread;

/// Starting a thread repays itself from about this many simple steps.
const LEAST_STEPS: usize = 50_000;
/// Each thread has tables as long as the program, so more would cost memory for little gain.
const MOST_THREADS: usize = 4;

pub(crate) fn threads() -> usize {
    thread::available_parallelism().map_or(1, |cores| cores.get().min(MOST_THREADS))
}

/// How many threads to give to work of about this many steps.
pub(crate) fn threads_for(steps: usize) -> usize {
    if steps < LEAST_STEPS { 1 } else { threads() }
}

/// Both results. A pool is avoided: its idle threads could take up work that waits for their own.
pub(crate) fn join<A, B: Send>(
    threads: usize,
    a: impl FnOnce() -> A,
    b: impl FnOnce() -> B + Send,
) -> (A, B) {
    if threads < 2 {
        return (a(), b());
    }
    thread::scope(|scope| {
        let other = scope.spawn(b);
        (a(), other.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic)))
    })
}

/// The result for each item, in order.
pub(crate) fn map<T: Sync, R: Send>(threads: usize, items: &[T], work: &(impl Fn(&T) -> R + Sync)) -> Vec<R> {
    if threads < 2 || items.len() < 2 {
        return items.iter().map(work).collect();
    }
    let (first, second) = items.split_at(items.len() / 2);
    let (mut results, mut more) =
        join(threads, || map(threads / 2, first, work), || map(threads - threads / 2, second, work));
    results.append(&mut more);
    results
}
