// A student's work stays in the browser until it is cleared.
import { computed } from "@preact/signals";
import { Trash2 } from "lucide-preact";
import { ask, attempt, Button, forgetRemembered, remembered, toast, unstored } from "../ui";

import { pageLanguage } from "./language";

const AREA = "classroom/";

/** Both pages may share one storage, and each has work of its own. */
export const kept = <T,>(key: string, initial: T) =>
  remembered(AREA + (pageLanguage ? "python/" : "") + key, initial);

/** Says so, and asks before a reload, while the browser refuses to store some of the work. */
export function guardWork(): void {
  const isAtRisk = computed(() => unstored.value.some((key) => key.startsWith(AREA)));
  isAtRisk.subscribe((is) => {
    if (is)
      toast("This browser cannot keep your work. Save it before you close the page.", "warning");
  });
  addEventListener("beforeunload", (event) => isAtRisk.value && event.preventDefault());
}

async function clear(): Promise<void> {
  const agrees = await ask({
    title: "Clear your work?",
    text: "This deletes your answers to the lessons and exercises, and the code that you wrote, from this browser. Do it before you leave a shared computer.",
    answers: [{ value: true, label: "Clear", kind: "danger" }],
  });
  if (!agrees) return;
  forgetRemembered(AREA);
  location.reload();
}

export function ClearWork() {
  return (
    <Button kind="quiet" icon={Trash2} onClick={() => attempt(clear)}>
      Clear my work
    </Button>
  );
}
