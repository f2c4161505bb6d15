import { CodeBlock, formatCount } from "../../ui";
import { LIMITS } from "../sandbox/protocol";

/** What a tests file may contain. */
export function Reference() {
  return (
    <>
      <p>
        The tests can call every top-level function of the program. Each test gets a fresh copy of
        it. A test fails when it throws or returns <code>false</code>.
      </p>
      <CodeBlock
        text={`test("in order", () => assertEqual(middle(1, 2, 3), 2));
// Also: assert(condition), assertClose(actual, expected, tolerance), same(a, b), console.log`}
      />
      <p>
        Relations, feedback and experiments draw their inputs from a generator. It returns a list of
        arguments, and the seed decides which.
      </p>
      <CodeBlock
        text={`inputs({
  call: middle,
  count: 12, // source inputs for the relations
  generate: (random) => [random.int(1, 9), random.int(1, 9), random.int(1, 9)],
  check: ({ input, output }) => input.includes(output), // an oracle, if you have one
});
// random has int(low, high), float(low, high), bool(chance), pick(list), list(length, make), shuffle(list)`}
      />
      <p>
        A relation says how to make follow-up inputs from a source, and what must hold between the
        calls. Each call has an <code>input</code> and an <code>output</code>. Return no follow-ups
        to skip a source.
      </p>
      <CodeBlock
        text={`relation("negate", {
  followUps: (source, random) => [source.input.map((x) => -x)],
  holds: (source, followUp) => followUp.output === -source.output,
});`}
      />
      <p class="muted">
        Code runs in strict mode in a sandbox, with no page, storage, network, timers or modules. A
        test may take {formatCount(LIMITS.steps)} steps, one second and {LIMITS.memoryMegabytes} MB.
        In an editor, Tab indents; Esc and then Tab moves on.
      </p>
    </>
  );
}
