// A worker that the browser ends sends no event, but its locks are released. Locks need a secure
// context; elsewhere, such an end goes unnoticed until the user cancels.

/** In a worker: takes a lock for life, and gives its name. */
export function holdLifeline(): Promise<string> {
  const name = `suspectra-worker-${crypto.randomUUID()}`;
  return new Promise((held, refused) => {
    navigator.locks.request(name, () => new Promise(() => held(name))).catch(refused);
  });
}

/** In the page: calls `onEnd` when the worker that holds the lock has ended. */
export async function watchLifeline(name: string, onEnd: () => void): Promise<void> {
  // A browser that keeps the worker's locks apart from the page's would grant this one at once.
  const { held = [] } = await navigator.locks.query();
  if (held.some((lock) => lock.name === name)) await navigator.locks.request(name, onEnd);
}
