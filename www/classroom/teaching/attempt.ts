import { computed, type ReadonlySignal } from "@preact/signals";
import type { Exercise, ExerciseWork, StudentStep } from "../../generated/suspectra.js";
import { plural } from "../../ui";
import { fileOf } from "../language";
import { kept } from "../memory";
import { failuresIn } from "../observe";
import { Bench } from "../playground/bench";

const MOST_STEPS = 2_000;
/** Changes of one kind that come this close together are one step, such as typing a line. */
const MERGED_SECONDS = 5;

/** One student's go at an exercise: the playground, the answer, and the steps on the way. */
export class Attempt {
  readonly bench: Bench;
  readonly lines;
  readonly explanation;
  readonly #steps;
  readonly #started;
  #lastKind?: string;

  /** The browser keeps the work under `name`. */
  constructor(
    name: string,
    readonly exercise: Exercise,
  ) {
    this.bench = new Bench(name, exercise, exercise.seed);
    this.lines = kept<number[]>(`${name}/lines`, []);
    this.explanation = kept(`${name}/explanation`, "");
    this.#steps = kept<StudentStep[]>(`${name}/steps`, []);
    // The clock goes on from the last step, and does not count the time that the page was closed.
    this.#started = performance.now() - 1000 * (this.#steps.peek().at(-1)?.second ?? 0);
    const { store, result } = this.bench;
    for (const file of ["program", "tests"] as const) {
      this.#watch(
        file,
        computed(() => result.value?.[file]),
        () => `Edited ${fileOf(file, exercise)}: ${plural(this.#failures(), "failure")}`,
      );
    }
    const formula = computed(() => result.value && store.choices.value?.settings.formula);
    this.#watch("formula", formula, (now) => `Ranked by ${now}`);
    const tab = computed(() => store.view.value.tab);
    this.#watch(undefined, tab, (now) => `Opened the ${now} tab`);
    const line = computed(() => result.peek()?.run.lines[store.view.value.element ?? -1] ?? 0);
    this.#watch(undefined, line, (now) => now > 0 && `Looked at line ${now}`);
  }

  get work(): ExerciseWork {
    const { exercise, bench, lines, explanation } = this;
    const answer = { lines: lines.value, explanation: explanation.value };
    const { program, tests } = bench.code.value;
    return { exercise, program, tests, ...answer, steps: this.#steps.value };
  }

  record(text: string, kind?: string): void {
    const second = Math.round((performance.now() - this.#started) / 1000);
    const steps = [...this.#steps.peek()];
    const isRecent = second - (steps.at(-1)?.second ?? 0) <= MERGED_SECONDS;
    if (kind && kind === this.#lastKind && isRecent) steps.pop();
    if (steps.length < MOST_STEPS) this.#steps.value = [...steps, { second, text }];
    this.#lastKind = kind;
  }

  #failures(): number {
    const run = this.bench.result.peek()?.run;
    return run ? failuresIn(run) : 0;
  }

  /** Records each change of `value` after its first. */
  #watch<T>(
    kind: string | undefined,
    value: ReadonlySignal<T | undefined>,
    describe: (now: T) => string | false,
  ): void {
    let before: T | undefined;
    value.subscribe((now) => {
      const text = before !== undefined && now !== undefined && describe(now);
      if (text) this.record(text, kind);
      before = now;
    });
  }
}
