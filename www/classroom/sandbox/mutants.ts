import type { Change } from "./protocol";
import { seeded } from "./random";

/** The program with one small change. */
export interface Mutant extends Change {
  program: string;
  /** The line that differs. A statement of several lines starts above it. */
  line: number;
  before: string;
}

export function mutate(source: string, change: Change): Mutant {
  const { start, end, after } = change;
  const head = source.slice(0, start);
  const [program, before] = [head + after + source.slice(end), source.slice(start, end)];
  return { ...change, program, before, line: head.split("\n").length };
}

/** The text of a mutant's line before the change. */
export const headOf = ({ program, start }: Mutant): string =>
  program.slice(program.lastIndexOf("\n", start) + 1, start);

/** Up to `count` mutants, drawn by `seed` and listed in source order. */
export function drawMutants(
  source: string,
  changes: Change[],
  count: number,
  seed: number,
): Mutant[] {
  const drawn = seeded(seed).shuffle(changes).slice(0, count);
  return drawn.sort((a, b) => a.start - b.start).map((change) => mutate(source, change));
}
