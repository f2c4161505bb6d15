import type { Store } from "../app/store";
import type { RemoteSession } from "../engine/durable-session";

/** Runs a call that edits the session's choices, and redraws. Choices need no journal: the store keeps them. */
export async function changeFeedback<T>(
  store: Store,
  change: (session: RemoteSession) => Promise<T>,
): Promise<T> {
  const result = await store.query(change);
  await store.updateChoices(() => {});
  return result;
}
