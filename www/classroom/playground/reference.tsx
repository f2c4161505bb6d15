import { CodeBlock, formatCount } from "../../ui";
import { LIMITS, type Code } from "../sandbox/protocol";

/** What a tests file may contain. */
export function Reference({ code }: { code: Pick<Code, "language"> }) {
  return code.language ? <InPython /> : <InJavaScript />;
}

function AboutRelations() {
  return (
    <p>
      A relation says how to make follow-up inputs from a source, and what must hold between the
      calls. Each call has an <code>input</code> and an <code>output</code>. Return no follow-ups to
      skip a source.
    </p>
  );
}

function InPython() {
  return (
    <>
      <p>
        A test is a function whose name starts with <code>test</code>. It can use every name of the
        program, with or without <code>import program</code>, and gets a fresh copy of it.
      </p>
      <CodeBlock text={`def test_in_order():\n    assert middle(1, 2, 3) == 2`} />
      <p>
        Relations, feedback and mutants draw their inputs from a generator. It gets a seeded{" "}
        <code>random.Random</code>, and returns a list of arguments.
      </p>
      <CodeBlock
        text={`inputs(
    call=middle,
    count=12,  # source inputs for the relations
    generate=lambda random: [random.randint(1, 9) for _ in range(3)],
    check=lambda call: call.output in call.input,  # an oracle, if you have one
)`}
      />
      <AboutRelations />
      <CodeBlock
        text={`relation(
    "negate",
    follow_ups=lambda source: [[-x for x in source.input]],  # it may take random too
    holds=lambda source, follow_up: follow_up.output == -source.output,
)`}
      />
      <p class="muted">
        Code runs in CPython with its standard library, in a sandbox with no page, storage or
        network. A test may make {formatCount(LIMITS.steps)} calls and turns of loops, and use{" "}
        {LIMITS.pythonMegabytes} MB. In an editor, Tab indents; Esc and then Tab moves on.
      </p>
    </>
  );
}

function InJavaScript() {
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
      <AboutRelations />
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
