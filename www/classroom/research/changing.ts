// Experiments in the playground: change a suspect line, and run the tests again.
import type { Sandbox } from "../sandbox/client";
import { headOf, mutate, type Mutant } from "../sandbox/mutants";
import { ProblemError, type Code, type Run } from "../sandbox/protocol";

const MOST_CHANGES = 120;

export interface Experiment {
  mutant: Mutant;
  /** How each failing test or violated group ended with the change. */
  failing: Record<string, "passes" | "same" | "worse">;
  /** How many of the others still pass, and how many no longer do. */
  kept: number;
  broken: number;
}

export interface Subject extends Code {
  run: Run;
  seed: number;
  byGroups: boolean;
}

export const mended = ({ failing }: Experiment): number =>
  Object.values(failing).filter((effect) => effect === "passes").length;

export const isCure = (experiment: Experiment): boolean =>
  experiment.broken === 0 && mended(experiment) === Object.keys(experiment.failing).length;

/** The change as the core takes it, with its column in bytes. */
export function editOf(mutant: Mutant) {
  const { line, before, after } = mutant;
  return { line, column: new TextEncoder().encode(headOf(mutant)).length, from: before, to: after };
}

/** Whether each test or group passes, by its name. */
function verdicts({ tests, groups }: Run, byGroups: boolean): Map<string, boolean> {
  if (byGroups) return new Map(groups.map(({ name, verdict }) => [name, verdict === "satisfied"]));
  return new Map(tests.filter((it) => it.outcome).map((it) => [it.name, it.outcome === "passed"]));
}

function compare(
  mutant: Mutant,
  before: Map<string, boolean>,
  after: Map<string, boolean>,
): Experiment {
  const experiment: Experiment = { mutant, failing: {}, kept: 0, broken: 0 };
  for (const [name, passed] of before) {
    const passes = after.get(name);
    if (passed) experiment[passes ? "kept" : "broken"]++;
    else experiment.failing[name] = passes ? "passes" : passes === false ? "same" : "worse";
  }
  return experiment;
}

/** Tries every small change to these statements, the first ones first. */
export async function tryChanges(
  sandbox: Sandbox,
  { language, program, tests, run, seed, byGroups }: Subject,
  statements: number[],
  onProgress: (share: number) => void = () => {},
): Promise<Experiment[]> {
  const all = await sandbox.changes({ language, program, tests });
  const chosen = statements
    .flatMap((line) => all.filter((it) => it.statement === line))
    .slice(0, MOST_CHANGES);
  const [before, experiments] = [verdicts(run, byGroups), [] as Experiment[]];
  for (const change of chosen) {
    onProgress(experiments.length / chosen.length);
    const mutant = mutate(program, change);
    const job = {
      language,
      program: mutant.program,
      tests,
      request: { kind: "suite", seed },
    } as const;
    const after = await sandbox.run(job).catch((error: unknown) => {
      if (!(error instanceof ProblemError)) throw error;
    });
    experiments.push(
      compare(mutant, before, after ? verdicts(after, byGroups) : new Map<string, boolean>()),
    );
  }
  return experiments;
}

/** The best experiment on each statement, the most telling first. */
export function bestOfEach(experiments: Experiment[]): Experiment[] {
  const worth = (it: Experiment) => mended(it) / (1 + it.broken) - it.broken / 1e6;
  const sorted = experiments.toSorted((a, b) => worth(b) - worth(a));
  return [...Map.groupBy(sorted, ({ mutant }) => mutant.statement).values()].flatMap((it) =>
    it.slice(0, 1),
  );
}
