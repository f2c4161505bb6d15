import type { Mutant } from "../sandbox/mutants";

/** A mutant's line, with the new text marked. */
export function ChangedLine({ program, start, after }: Mutant) {
  const head = program.slice(program.lastIndexOf("\n", start) + 1, start);
  const [tail] = program.slice(start + after.length).split("\n", 1);
  return (
    <code>
      {head.trimStart()}
      <ins class="classroom-changed">{after}</ins>
      {tail}
    </code>
  );
}
