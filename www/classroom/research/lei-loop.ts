import { signal } from "@preact/signals";
import type { Store } from "../../app/store";
import type { Step } from "../../generated/suspectra.js";
import { coverageJson } from "../observe";
import type { Sandbox } from "../sandbox/client";
import type { Result } from "../playground/bench";

const SETTINGS = { batch: 3, share: 0.2, budget: 60 };

export interface Round {
  /** The lines that the core asked to have run. */
  lines: number[];
  found: { name: string; failed: boolean }[];
}

/** Feeds the core's feedback loop with tests or groups from the program's generator. */
export class LeiLoop {
  readonly rounds = signal<Round[]>([]);
  readonly step = signal<Step | undefined>(undefined);
  readonly busy = signal(false);
  readonly #known: Set<string>;

  /** `store` holds the analysis of `result`. The loop ends quietly once `isCurrent` is false. */
  constructor(
    private readonly store: Store,
    private readonly sandbox: Sandbox,
    private readonly result: Result,
    private readonly isCurrent = () => true,
  ) {
    this.#known = new Set([...result.run.tests, ...result.run.groups].map(({ name }) => name));
  }

  async advance(rounds: number): Promise<void> {
    this.busy.value = true;
    try {
      this.step.value ??= await this.store.mutate((session) => session.startLoop(SETTINGS));
      for (let done = 0; done < rounds && this.isCurrent(); done++) {
        const step = this.step.value;
        if (step.kind !== "wants") break;
        await this.#supply(
          step.lines.map(({ line }) => line),
          step.count,
        );
      }
    } finally {
      this.busy.value = false;
    }
  }

  async #supply(lines: number[], count: number): Promise<void> {
    const { language, program, tests, seed } = this.result;
    const number = this.rounds.value.length + 1;
    const unit = this.store.overview.value?.by_groups ? "groups" : "tests";
    const known = [...this.#known];
    const request = { kind: "covering", unit, lines, count, known, seed: seed + number } as const;
    const run = await this.sandbox.run({ language, program, tests, request });
    if (!this.isCurrent()) return;

    // A new group may share a member with an old one.
    const json = coverageJson(
      {
        ...run,
        tests: run.tests.filter(({ name }) => !this.#known.has(name)),
      },
      { language },
    );
    for (const { name } of [...run.tests, ...run.groups]) this.#known.add(name);
    const found =
      unit === "groups"
        ? run.groups.map(({ name, verdict }) => ({ name, failed: verdict === "violated" }))
        : run.tests.map(({ name, outcome }) => ({ name, failed: outcome === "failed" }));
    this.step.value = await this.store.mutate(async (session) => {
      if (found.length > 0) await session.loadText(`round-${number}.json`, json);
      return session.advanceLoop();
    });
    this.rounds.value = [...this.rounds.value, { lines, found }];
  }
}
