// Sets up a game, and plays it as Suspectra would for comparison.
import { engine } from "../../engine/engine";
import { coverageJson, inspect, OCHIAI, RUN_FILE, sandbox, type Observed } from "../observe";
import { repaired, type Example } from "../programs/examples";
import { seeded } from "../sandbox/random";
import { ProblemError, type Execution } from "../sandbox/protocol";

export const LINE_PRICE = 3;
export const TEST_PRICE = 1;

const TESTS_ON_SALE = 11;
const POOL = 40;
const MUTANTS_TRIED = 300;
const TESTS_SUSPECTRA_BUYS = 4;

/** A program with one hidden fault. The first test fails, and is free. */
export interface Deal extends Observed {
  program: string;
  correct: string;
  fault: number;
}

/** One test for each path first, so that the shop offers a real choice. */
function varied(tests: Execution[]): Execution[] {
  const paths = [...Map.groupBy(tests, ({ covered }) => covered.join()).values()];
  return [...paths.flatMap((same) => same.slice(0, 1)), ...paths.flatMap((same) => same.slice(1))];
}

export async function deal(example: Example, seed: number): Promise<Deal> {
  const correct = repaired(example);
  const mutants = seeded(seed).shuffle(
    await sandbox.mutants({ ...example, program: correct }, MUTANTS_TRIED, seed),
  );
  const request = { kind: "pool", seed, unit: "tests", count: POOL } as const;
  const job = { language: example.language, tests: example.tests, reference: correct, request };
  const paths = (await sandbox.run({ ...job, program: correct })).tests;
  for (const { program, statement: line } of mutants) {
    // A fault on a line that every test runs leaves nothing to reason about.
    if (paths.every(({ covered }) => covered.includes(line))) continue;
    const pool = await sandbox.run({ ...job, program }).catch((error: unknown) => {
      if (!(error instanceof ProblemError)) throw error;
    });
    if (!pool || pool.problems.length > 0) continue;
    const failing = pool.tests.filter(({ outcome }) => outcome === "failed");
    const [free] = failing;
    if (!free || failing.length < POOL / 10) continue;
    const onSale = varied(pool.tests.filter((test) => test !== free)).slice(0, TESTS_ON_SALE);
    const tests = [free, ...onSale].map(({ covered, outcome }, index) => ({
      name: `test ${index + 1}`,
      covered,
      outcome,
    }));
    return { ...pool, tests, program, correct, fault: line };
  }
  throw new Error("This number gives no fault that makes a fair game. Try another.");
}

/** The deal as a player sees it: only the first test and those bought have outcomes. */
export function asSeen(game: Deal, bought: string[]): Observed {
  const tests = game.tests.map(({ outcome, ...test }, index) =>
    index === 0 || bought.includes(test.name) ? { ...test, outcome } : test,
  );
  return { ...game, tests };
}

/** The test that the core would run next. */
export async function advice(game: Deal, bought: string[]) {
  const session = await engine.create("Session");
  try {
    await session.loadText(RUN_FILE, coverageJson(asSeen(game, bought)));
    return (await session.suggest({ count: 1 })).suggestions[0];
  } finally {
    await session.free();
  }
}

/** The expected cost of buying `bought` and then reading down the ranking. */
async function costAfter(game: Deal, bought: string[]): Promise<number> {
  const { effort } = await inspect(asSeen(game, bought), OCHIAI, { faults: [game.fault] });
  return bought.length * TEST_PRICE + (effort?.lines_read ?? 0) * LINE_PRICE;
}

export async function benchmarks(game: Deal) {
  const bought: string[] = [];
  while (bought.length < TESTS_SUSPECTRA_BUYS) {
    const next = await advice(game, bought);
    if (!next) break;
    bought.push(next.test);
  }
  return {
    withoutTests: await costAfter(game, []),
    advised: await costAfter(game, bought),
    advisedTests: bought.length,
  };
}
