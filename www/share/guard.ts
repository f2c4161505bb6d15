// Warns before marks, notes and other work would be lost.
import type { Store } from "../app/store";
import { ask } from "../ui";
import { expectReplacement, keep, wouldLoseWork } from "./keeper";
import { saveFile } from "./save";
import { describeWork } from "./work";

/** A note reaches the analysis only after a pause in typing. */
const TYPING_MS = 500;

export function guardTab(store: Store): void {
  let typedAt = -Infinity;
  addEventListener("input", ({ target }) => {
    if (target instanceof HTMLTextAreaElement) typedAt = performance.now();
  });
  addEventListener("beforeunload", (event) => {
    if (wouldLoseWork(store) || performance.now() - typedAt < TYPING_MS) event.preventDefault();
  });
}

export async function mayClose(store: Store): Promise<boolean> {
  await keep(store);
  if (wouldLoseWork(store)) {
    const answer = await ask({
      title: "Save your work first?",
      text: `“${store.title.peek()}” has ${describeWork(store)} that no file holds yet.`,
      answers: [
        { value: "leave", label: "Go on without saving", kind: "danger" },
        { value: "save", label: "Save and go on", kind: "primary" },
      ],
    });
    if (!answer) return false;
    if (answer === "save") await saveFile(store, "html").then(() => keep(store));
  }
  expectReplacement(store);
  return true;
}
