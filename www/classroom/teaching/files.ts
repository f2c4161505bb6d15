// Exercises and handed-in work as files and links. The core reads and writes their format.
import { signal } from "@preact/signals";
import type { InputFile } from "../../app/files";
import { go, route, setTabState, tabState } from "../../app/router";
import { engine } from "../../engine/engine";
import { describeError } from "../../engine/errors";
import type { ClassroomFile, Exercise, Submission } from "../../generated/suspectra.js";
import { embedded } from "../../share/page";
import { download } from "../../ui";

const MARK = '"suspectra_classroom"';
const FILES_LOOKED_AT = 20;
const LARGEST_BYTES = 2_000_000;

/** The exercise of this tab, which a reload finds again. */
export const openedExercise = signal(tabState.exercise as Exercise | undefined);
openedExercise.subscribe((exercise) => exercise && setTabState({ exercise }));

export const submissions = signal<Submission[]>([]);

export const read = (text: string) => engine.core.readClassroomFile(text);
export const write = (content: ClassroomFile) => engine.core.writeClassroomFile(content);

export const fileName = (title: string, ending: string): string =>
  `${title.replace(/[^\p{L}\p{N}]+/gu, "-").replace(/^-|-$/g, "") || "classroom"}.${ending}`;

export async function save(title: string, content: ClassroomFile): Promise<void> {
  download(fileName(title, "json"), await write(content), "application/json");
}

export function show(content: ClassroomFile): void {
  if ("exercise" in content) {
    openedExercise.value = content.exercise;
    go("classroom/exercise");
  } else {
    const added = JSON.stringify(content.submission);
    const others = submissions.value.filter((other) => JSON.stringify(other) !== added);
    submissions.value = [...others, content.submission];
    go("classroom/teach");
  }
}

/** Opens the exercise that this copy of the page carries. A reload stays in the room that it was in. */
export async function openEmbedded(): Promise<void> {
  const text = embedded("classroom");
  if (!text) return;
  const content = await read(text);
  if (route.peek().screen === "") show(content);
  else if ("exercise" in content) openedExercise.value ??= content.exercise;
}

/** Opens every file that it can, and then reports those that it could not. */
export async function openAll(files: File[]): Promise<void> {
  const failures: string[] = [];
  for (const file of files) {
    try {
      if (file.size > LARGEST_BYTES) throw new Error("It is too large for a classroom file.");
      const text = await file.text();
      if (text.includes(MARK)) show(await read(text));
      else failures.push(`${file.name} is no exercise or hand-in, and was left out.`);
    } catch (error) {
      failures.push(`${file.name}: ${describeError(error)}`);
    }
  }
  if (failures.length > 0) throw new Error(failures.join("\n"));
}

/** Takes files that were dropped on the page, if any is the classroom's. A project has far more files than a class. */
export async function openDropped(files: InputFile[]): Promise<boolean> {
  const candidates = route.peek().screen === "classroom" ? files : files.slice(0, FILES_LOOKED_AT);
  const starts = candidates.map(({ file }) =>
    file
      .slice(0, 100)
      .text()
      .catch(() => ""),
  );
  if (!(await Promise.all(starts)).some((start) => start.includes(MARK))) return false;
  await openAll(files.map(({ file }) => file));
  return true;
}
