// The study on the screen. It runs in a worker of its own, and outlasts a visit to another screen.
import { signal } from "@preact/signals";
import type { InputFile } from "../app/files";
import { Engine } from "../engine/engine";
import { Cancelled } from "../engine/errors";
import type { Report, StudyOptions } from "../generated/suspectra.js";

export type Progress =
  | { kind: "idle" }
  | { kind: "running"; done: number; total: number; path?: string }
  | { kind: "done"; report: Report }
  | { kind: "failed"; error: unknown };

export const files = signal<InputFile[]>([]);
export const options = signal<StudyOptions>({});
export const progress = signal<Progress>({ kind: "idle" });

const engine = new Engine();

export function setCases(given: InputFile[]): void {
  files.value = given;
  start();
}

export function changeOptions(change: StudyOptions): void {
  options.value = { ...options.peek(), ...change };
  start();
}

export function stop(): void {
  engine.restart();
  progress.value = { kind: "idle" };
}

/** Runs the study from the beginning, in place of any that is under way. */
export function start(): void {
  stop();
  if (files.peek().length === 0) return;
  judge(files.peek()).then(
    (report) => {
      // Ending the worker gives back the memory that the largest case took.
      engine.restart();
      progress.value = { kind: "done", report };
    },
    (error: unknown) => {
      if (!(error instanceof Cancelled)) progress.value = { kind: "failed", error };
    },
  );
}

async function judge(inputs: InputFile[]): Promise<Report> {
  progress.value = { kind: "running", done: 0, total: 0 };
  const [cases, study, session] = await Promise.all([
    engine.core.findCases(inputs.map(({ path }) => path)),
    engine.create("Study", options.peek()),
    engine.create("Session"),
  ]);
  for (const [done, { path, files: positions }] of cases.entries()) {
    progress.value = { kind: "running", done, total: cases.length, path };
    const own = positions.flatMap((position) => inputs[position] ?? []);
    await session.load(
      own.map((input) => input.file),
      own.map((input) => input.path),
      () => {},
    );
    await study.take(path, session);
  }
  progress.value = { kind: "running", done: cases.length, total: cases.length };
  return study.report();
}
