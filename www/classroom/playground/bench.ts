import { batch, computed, effect, signal } from "@preact/signals";
import { Store } from "../../app/store";
import { describeError } from "../../engine/errors";
import type { Choices } from "../../generated/suspectra.js";
import { inLanguage } from "../language";
import { kept } from "../memory";
import { coverageJson, RUN_FILE, type Context } from "../observe";
import type { Experiment } from "../research/changing";
import { Sandbox } from "../sandbox/client";
import { ProblemError, type Code, type Problem, type Run } from "../sandbox/protocol";

/** Long enough to skip the keys of a fast typist, short enough to leave time for the run. */
const PAUSE_MILLISECONDS = 80;
/** A run that is out of date gets this long to finish; a new worker costs about as much. */
const PATIENCE_MILLISECONDS = { javascript: 150, python: 2000 };

/** Only one bench is in use at a time, and Python takes seconds to start. */
const sandbox = new Sandbox();

/** A program whose faults are known. */
export interface Origin {
  program: string;
  faults: number[];
  /** The program without them. */
  correct?: string;
}

export interface Result extends Code {
  run: Run;
  seed: number;
}

/** Drops the choices that name what an earlier run had. Written tests come before groups. */
function fitTo({ groups, offers }: Run, choices: Choices): Choices {
  const { settings, feedback } = choices;
  const hasBoth = groups.length > 0 && offers.tests;
  settings.oracle = hasBoth ? (settings.oracle ?? "tests") : undefined;
  settings.relations = settings.relations.filter((name) => offers.relations.includes(name));
  settings.problem = undefined;
  Object.assign(feedback, { start: undefined, rounds: [] });
  return choices;
}

/** The playground's state: the text, its latest run, and the analysis of that run. */
export class Bench {
  readonly store = new Store();
  readonly sandbox = sandbox;
  readonly language;
  readonly code;
  readonly seed;
  readonly origin;
  /** What the student had written before Reset or a mutant took its place. */
  readonly replaced;
  readonly showsFaults = signal(false);
  /** The last run that got as far as its tests. */
  readonly result = signal<Result | undefined>(undefined);
  /** Why the current text has no run. */
  readonly problem = signal<Problem | undefined>(undefined);
  /** Lines move when the text changes, so faults are known only while it is the origin's. */
  readonly faults = computed(() =>
    this.code.value.program === this.origin.value.program ? this.origin.value.faults : [],
  );

  #edits = 0;
  #shown = 0;
  #running = Promise.resolve();

  /** The browser keeps the text under `name`. */
  constructor(
    name: string,
    readonly start: Code & Origin,
    seed = 1,
  ) {
    this.language = start.language;
    this.replaced = kept<Code | null>(`${name}/replaced`, null);
    this.code = kept<Code>(`${name}/code`, { program: start.program, tests: start.tests });
    this.origin = kept<Origin>(`${name}/origin`, start);
    this.seed = kept(`${name}/seed`, seed);
    effect(() => {
      void [this.code.value, this.seed.value];
      this.#edits++;
      const timer = setTimeout(() => void this.rerun(), PAUSE_MILLISECONDS);
      return () => clearTimeout(timer);
    });
  }

  get isEdited(): boolean {
    const { program, tests } = this.code.value;
    return program !== this.start.program || tests !== this.start.tests;
  }

  /** Whether `result` is still of the text and seed as they stand. */
  shows(result: Result): boolean {
    return result === this.result.value && this.#shown === this.#edits;
  }

  edit(change: Partial<Code>): void {
    this.code.value = { ...this.code.value, ...change };
  }

  /** Replaces the program by one whose faults are known. */
  load(origin: Origin, tests = this.code.value.tests): void {
    const written = this.code.value;
    const isOwn = !this.#isLoaded(written.program) || written.tests !== tests;
    if (isOwn) this.replaced.value = written;
    this.origin.value = origin;
    this.edit({ program: origin.program, tests });
  }

  /** Swaps the text for the one that was last replaced. */
  bringBack(): void {
    const [earlier, { program }] = [this.replaced.value, this.code.value];
    if (!earlier) return;
    this.replaced.value = this.#isLoaded(program) ? null : this.code.value;
    this.edit(earlier);
  }

  /** Ranks by auto, the one formula that counts experiments. */
  async rankWith(result: Result, experiments: Experiment[]): Promise<void> {
    await this.#analyse(result.run, { ...result, experiments });
    await this.store.updateChoices(({ settings }) => (settings.formula = "auto"));
  }

  /** Runs the current text, in place of any run that is under way. */
  rerun(): Promise<void> {
    const edit = ++this.#edits;
    const impatience = setTimeout(() => sandbox.abandon(), inLanguage(PATIENCE_MILLISECONDS, this));
    this.#running = this.#running.then(() => {
      clearTimeout(impatience);
      return edit === this.#edits ? this.#run(edit) : undefined;
    });
    return this.#running;
  }

  /** Whether a text is a built-in program or a mutant, which can be had again. */
  #isLoaded(program: string): boolean {
    return program === this.origin.value.program && this.origin.value.correct !== undefined;
  }

  async #run(edit: number): Promise<void> {
    const [code, seed] = [{ ...this.code.value, language: this.language }, this.seed.value];
    try {
      const run = await this.sandbox.run({ ...code, request: { kind: "suite", seed } });
      if (edit !== this.#edits) return;
      await this.#analyse(run, code);
      this.#shown = edit;
      batch(() => {
        this.result.value = { ...code, run, seed };
        this.problem.value = undefined;
      });
    } catch (error) {
      if (edit !== this.#edits) return;
      this.problem.value =
        error instanceof ProblemError
          ? error.problem
          : { kind: "exception", message: describeError(error) };
    }
  }

  async #analyse(run: Run, context: Context): Promise<void> {
    const json = coverageJson(run, context);
    const before = this.store.choices.peek();
    const fitting = before && fitTo(run, structuredClone(before));
    if (!before || JSON.stringify(fitting) !== JSON.stringify(before)) {
      await this.store.updateChoices((choices) => {
        fitTo(run, choices);
        // The lessons use Ochiai, and its arithmetic can be shown.
        if (!before) choices.settings.formula = "ochiai";
      });
    }
    await this.store.replace((session) => session.loadText(RUN_FILE, json), { keep: true });
  }
}
