// Repeats a study of the core on mutants. Each mutant that shows a failure becomes one case.
import { Engine } from "../../engine/engine";
import type { Report, StudyOptions } from "../../generated/suspectra.js";
import { coverageJson, failuresIn } from "../observe";
import { Sandbox } from "../sandbox/client";
import { ProblemError, type Code } from "../sandbox/protocol";

export const MUTANTS = 40;

/** Generated inputs for each mutant: sources of groups for Xie, and a pool of tests otherwise. */
const POOLS = {
  xie: { unit: "groups", count: 20 },
  lei: { unit: "tests", count: 150 },
  compare: { unit: "tests", count: 40 },
} as const;

export interface Plan extends Code {
  title: string;
  seed: number;
  study: keyof typeof POOLS;
  formulas?: StudyOptions["formulas"];
}

export interface Outcome {
  report: Report;
  judged: number;
  /** Mutants that no generated test or group tells from the program. */
  unnoticed: number;
  /** Mutants that reached a limit of the sandbox. */
  endless: number;
}

/** `plan.program` is taken to be right. Aborting `signal` ends both workers at once. */
export async function experiment(
  plan: Plan,
  signal: AbortSignal,
  onProgress: (share: number) => void,
): Promise<Outcome> {
  const { language, program: reference, tests, seed, formulas = [] } = plan;
  const [sandbox, engine] = [new Sandbox(), new Engine()];
  const end = () => {
    sandbox.stop();
    engine.restart();
  };
  signal.addEventListener("abort", end);
  try {
    const study = await engine.create("Study", { study: plan.study, formulas, seed });
    const mutants = await sandbox.mutants(plan, MUTANTS, seed);
    const request = { kind: "pool", seed, ...POOLS[plan.study] } as const;
    const slices = plan.study === "xie" && !language ? "result" : undefined;
    // Whatever stops the program itself is the student's to fix, and no property of a mutant.
    await sandbox.run({ language, program: reference, tests, reference, request });
    const counts = { judged: 0, unnoticed: 0, endless: 0 };
    for (const [index, { program, statement }] of mutants.entries()) {
      signal.throwIfAborted();
      onProgress(index / mutants.length);
      const run = await sandbox
        .run({ language, program, tests, reference, request, slices })
        .catch((error: unknown) => {
          if (!(error instanceof ProblemError)) throw error;
        });
      // Xie's experiment counts a mutant only if a relation exposes it.
      const exposed = run && failuresIn(plan.study === "xie" ? { ...run, tests: [] } : run) > 0;
      const fate = !run ? "endless" : exposed ? "judged" : "unnoticed";
      counts[fate]++;
      if (!run || fate !== "judged") continue;
      const json = coverageJson(run, { language, program, faults: [statement] });
      await study.addText(`${plan.title}/${plan.title}-${index + 1}.json`, json);
    }
    return { report: await study.report(), ...counts };
  } finally {
    end();
  }
}
