import { useState } from "preact/hooks";
import { useAsync } from "../../app/context";
import type { Inspection } from "../../generated/suspectra.js";
import { inLanguage } from "../language";
import { inspect, linesAtRank, run, type Observed } from "../observe";
import { Editor } from "../parts/editor";
import { SpectrumTable } from "../parts/spectrum-table";
import { nameLines } from "../parts/words";
import { EXAMPLES, repaired } from "../programs/examples";
import { draft } from "./progress";
import { Layout, Loading, Predict, Try, useRevealed } from "./steps";
import { subject } from "./variants";

const SINE = subject(EXAMPLES.sine);
const FEW_SOURCES = SINE.tests.replace(/(count(: |=))\d+/, (_, name: string) => `${name}6`);
// The student's lines keep their numbers in errors.
const { STARTER, withInputs, HALF_PI } = inLanguage({
  javascript: {
    HALF_PI: "Math.PI / 2",
    withInputs: (text: string) =>
      `inputs({ call: sine, generate: (random) => [random.int(-700, 700) / 100] });${text}`,
    STARTER: `// sin(x + 2π) = sin(x)
relation("mine", {
  followUps: ({ input: [x] }) => [[x + 2 * Math.PI]],
  holds: ({ output: a }, { output: b }) =>
    Math.abs(a - b) < 1e-9,
});`,
  },
  python: {
    HALF_PI: "pi / 2",
    withInputs: (text: string) =>
      `${text}\ninputs(sine, lambda random: [random.randint(-700, 700) / 100])`,
    STARTER: `# sin(x + 2π) = sin(x)
def follow_ups(source):
    x = source.input[0]
    return [[x + 2 * pi]]

def holds(source, follow_up):
    a, b = source.output, follow_up.output
    return abs(a - b) < 1e-9

relation("mine", follow_ups, holds)`,
  },
});

const rank = (groups: Observed) => inspect(groups, { formula: "ochiai", groups: true });

const violated = ({ groups }: Observed) => groups.filter(({ verdict }) => verdict === "violated");

export function RelationsLesson() {
  const { data, error } = useAsync(async () => {
    const groups = await run({ ...SINE, tests: FEW_SOURCES });
    groups.groups.sort((a, b) => a.relation.localeCompare(b.relation, "en"));
    return { groups, start: await rank(groups) };
  }, []);
  const [tried, setTried] = useState<Inspection>();
  const revealed = useRevealed();
  const text = draft("relations", STARTER);
  if (!data) return <Loading error={error} />;

  const noticed = [...new Set(violated(data.groups).map(({ relation }) => relation))];

  const check = async () => {
    const tests = withInputs(text.value);
    const onCorrect = await run({ program: repaired(EXAMPLES.sine), tests });
    const [problem] = onCorrect.problems;
    if (problem) throw new Error(problem.message);
    if (violated(onCorrect).length > 0) {
      return {
        right: false,
        text: `A correct sine violates it too, in ${violated(onCorrect).length} of ${onCorrect.groups.length} groups, so it is not a law of the sine.`,
      };
    }
    const onFaulty = await run({ program: SINE.program, tests });
    if (onFaulty.groups.length === 0) throw new Error("That made no group: add a follow-up.");
    const ranking = await rank(onFaulty);
    setTried(ranking);
    const count = `${violated(onFaulty).length} of its ${onFaulty.groups.length} groups`;
    return violated(onFaulty).length === 0
      ? { right: false, text: `It is a true law, but the faulty program violates it in ${count}.` }
      : {
          right: true,
          text: `A correct sine obeys it, and this one violates it in ${count}. The table now shows your groups, which put ${nameLines(linesAtRank(ranking, 1))} first.`,
        };
  };

  return (
    <Layout
      figure={
        revealed ? (
          <SpectrumTable
            inspection={tried ?? data.start}
            program={SINE.program}
            faults={SINE.faults}
          />
        ) : (
          <div class="classroom-framed">
            <Editor label="The program" value={SINE.program} />
          </div>
        )
      }
    >
      <p>
        Is <code>sine(1.41)</code> right to nine places? Whatever could tell you is called an{" "}
        <dfn>oracle</dfn>, and here you have none. But you know laws that link several outputs. Such
        a law is a <dfn>metamorphic relation</dfn>:
      </p>
      <ul>
        <li>
          <b>mirror</b>: sin(−x) = −sin(x)
        </li>
        <li>
          <b>triple</b>: sin(3x) = 3 sin(x) − 4 sin(x)³
        </li>
      </ul>
      <p>
        Run a <dfn>source</dfn> input x and its <dfn>follow-up</dfn>, −x or 3x. Together they are a{" "}
        <dfn>group</dfn>, which satisfies the relation or violates it.
      </p>
      <Predict
        question="This program is slightly off near the peaks of the wave, upper and lower alike. Which relation will notice?"
        options={["Only mirror", "Only triple", "Both"]}
        answer={noticed.length === 1 ? `Only ${noticed.join()}` : "Both"}
      >
        <p>
          The results for x and −x are wrong in the same way, so mirror is satisfied: two failures
          can agree. A violated group holds a failure for certain, but we cannot say in which
          member.
        </p>
        <p>
          So each column is now a group: ✗ means violated, and a dot means that <em>any</em> member
          ran the line. Xie and others call this union a <dfn>mice</dfn>, for metamorphic slice. The
          same formula then puts {nameLines(linesAtRank(data.start, 1))} first, with no oracle at
          all. It has <code>1.57</code> for π/2.
        </p>
      </Predict>
      <Try
        task="Change this into a relation that every correct sine obeys and this one violates. The first function makes the new input from x, and holds compares the two outputs, a and b."
        hint={
          <>
            sin(x)² + cos(x)² = 1, and cos(x) is sin(x + π/2). So add <code>{HALF_PI}</code>, and
            compare <code>a * a + b * b</code> with 1.
          </>
        }
        answer={text.value}
        check={check}
      >
        <div class="classroom-framed">
          <Editor label="Your relation" value={text.value} onChange={(now) => (text.value = now)} />
        </div>
      </Try>
    </Layout>
  );
}
