import { headOf, type Mutant } from "../sandbox/mutants";

/** A mutant's line, with the new text marked. */
export function ChangedLine(mutant: Mutant) {
  const { program, start, after } = mutant;
  const [tail] = program.slice(start + after.length).split("\n", 1);
  return (
    <code>
      {headOf(mutant).trimStart()}
      <ins class="classroom-changed">{after}</ins>
      {tail}
    </code>
  );
}
