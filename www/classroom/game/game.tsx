import { Dices, Lightbulb } from "lucide-preact";
import { useLayoutEffect, useState } from "preact/hooks";
import { useAsync } from "../../app/context";
import { go } from "../../app/router";
import { attempt, Button, ErrorNotice, Field, Notice, plural, Select } from "../../ui";
import { kept } from "../memory";
import { inspect, OCHIAI } from "../observe";
import { SpectrumTable } from "../parts/spectrum-table";
import { brief } from "../parts/words";
import { EXAMPLES, exampleId, exampleOptions, type ExampleId } from "../programs/examples";
import { advice, asSeen, benchmarks, deal, LINE_PRICE, TEST_PRICE, type Deal } from "./deal";

/** The last game that was opened, with its moves, so that leaving the room or the page loses nothing. */
const inPlay = kept("game", {
  id: "postage",
  seed: 1,
  bought: [] as string[],
  read: [] as number[],
});

/** The address names the program and the game's number, so a whole class can play the same one. */
export function Game({ path: [name, number] }: { path: string[] }) {
  const last = inPlay.peek();
  const id = exampleId(name ?? last.id) ?? "postage";
  const seed = name ? Math.max(1, Number(number) | 0) : last.seed;
  const open = (program: ExampleId, game: number) => go(`classroom/game/${program}/${game}`);
  return (
    <div class="page stack">
      <div class="row">
        <h1 class="grow">Find the fault: game {seed}</h1>
        <Select
          label="Program"
          value={id}
          options={exampleOptions}
          onChange={(to) => open(to, 1)}
        />
        <Field label="Game number">
          <input
            class="classroom-seed"
            type="number"
            min={1}
            defaultValue={String(seed)}
            onChange={(event) => open(id, Math.max(1, event.currentTarget.valueAsNumber | 0))}
          />
        </Field>
        <Button icon={Dices} onClick={() => open(id, seed + 1)}>
          Next game
        </Button>
      </div>
      <p class="classroom-prose">
        One line of this program was changed, and test 1 fails. You can see which lines each test
        runs. <b>Buying a test</b> shows whether it passes, and costs {TEST_PRICE}.{" "}
        <b>Reading a line</b> shows whether it is the fault, and costs {LINE_PRICE}. Find the fault
        for as little as you can.
      </p>
      <Dealt key={`${id}/${seed}`} id={id} seed={seed} />
    </div>
  );
}

function Dealt({ id, seed }: { id: ExampleId; seed: number }) {
  const { data, error } = useAsync(() => deal(EXAMPLES[id], seed), []);
  useLayoutEffect(() => {
    const last = inPlay.peek();
    if (last.id !== id || last.seed !== seed) inPlay.value = { id, seed, bought: [], read: [] };
  }, []);
  if (error) return <ErrorNotice error={error} />;
  return data ? <Board game={data} /> : <p class="muted">Hiding a fault…</p>;
}

function Board({ game }: { game: Deal }) {
  const { bought, read } = inPlay.value;
  const [tip, setTip] = useState<string>();
  const won = read.includes(game.fault);
  const cost = bought.length * TEST_PRICE + read.length * LINE_PRICE;
  const { data: inspection } = useAsync(() => inspect(asSeen(game, bought), OCHIAI), [bought]);
  const { data: others } = useAsync(() => (won ? benchmarks(game) : undefined), [won]);

  const askAdvice = async () => {
    const next = await advice(game, bought);
    setTip(next ? `Buy ${next.test}. ${next.reason}` : "No test on sale would help. Read a line.");
  };
  const buy = (name: string) => {
    setTip(undefined);
    inPlay.value = { ...inPlay.value, bought: [...new Set([...inPlay.value.bought, name])] };
  };

  return (
    <>
      <div class="row classroom-score">
        <strong role="status">Spent: {cost}</strong>
        <span class="muted grow">
          {plural(bought.length, "test")} bought, {plural(read.length, "line")} read
        </span>
        {cost > 0 && (
          <Button
            kind="quiet"
            onClick={() => (inPlay.value = { ...inPlay.value, bought: [], read: [] })}
          >
            Play it again
          </Button>
        )}
        <Button icon={Lightbulb} disabled={won} onClick={() => attempt(askAdvice)}>
          Which test would Suspectra buy?
        </Button>
      </div>
      {tip && !won && <Notice>{tip}</Notice>}
      {won && (
        <Notice tone="success" title={`Found it, for ${cost}.`}>
          Line {game.fault} should be{" "}
          <code>{game.correct.split("\n")[game.fault - 1]?.trim()}</code>{" "}
          {others &&
            `Reading down the ranking without buying costs ${brief(others.withoutTests)} on average here. With the ${plural(others.advisedTests, "test")} that Suspectra suggests, it costs ${brief(others.advised)}.`}
        </Notice>
      )}
      {inspection && (
        <SpectrumTable
          inspection={inspection}
          program={game.program}
          faults={won ? [game.fault] : []}
          outcome={({ name, outcome }) =>
            outcome === "unknown" && !won ? (
              <Button class="classroom-buy" aria-label={`Buy ${name}`} onClick={() => buy(name)}>
                Buy
              </Button>
            ) : undefined
          }
          code={(line, text) => {
            if (won || !game.lines.includes(line)) return undefined;
            if (read.includes(line)) {
              return (
                <>
                  <code>{text}</code>
                  <span class="badge">correct</span>
                </>
              );
            }
            // The indentation shows the program's shape; the length would give a mutant away.
            return (
              <>
                <code>{/^\s*/.exec(text)?.[0]}</code>
                <button
                  type="button"
                  class="classroom-covered"
                  onClick={() => (inPlay.value = { ...inPlay.value, read: [...read, line] })}
                >
                  Read line {line}
                </button>
              </>
            );
          }}
        />
      )}
    </>
  );
}
