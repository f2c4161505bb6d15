import { useState } from "preact/hooks";
import { useStore } from "../app/context";
import type { Repairs } from "../generated/suspectra.js";
import { Button, Empty } from "../ui";
import { useRepair } from "./repair";

function describe(repairs: Repairs): Record<keyof Repairs, string[]> {
  return {
    links: repairs.links.map(({ coverage, test }) => `The coverage of ${coverage} is ${test}'s`),
    outcomes: repairs.outcomes.map(({ test, outcome }) => `${test} counts as ${outcome}`),
    left_out_tests: repairs.left_out_tests.map((test) => `The test ${test} is left out`),
    left_out_paths: repairs.left_out_paths.map((path) => `The code in ${path} is left out`),
    left_out_inputs: repairs.left_out_inputs.map((path) => `The file ${path} is left out`),
  };
}

export function RepairsTab() {
  const repair = useRepair();
  const repairs = useStore().choices.value?.repairs;
  const [path, setPath] = useState("");
  const changes = Object.entries(repairs ? describe(repairs) : {}).flatMap(([kind, texts]) =>
    texts.map((text, index) => ({ kind: kind as keyof Repairs, index, text })),
  );
  const leaveOut = (event: Event) => {
    event.preventDefault();
    repair((all) => all.left_out_paths.push(path.trim()));
    setPath("");
  };
  return (
    <>
      <form class="imports-tie card row" onSubmit={leaveOut}>
        <label class="field grow">
          <span class="field-label">Leave out the code in</span>
          <input
            class="grow"
            required
            placeholder="src/generated or *.pb.go"
            value={path}
            onInput={(event) => setPath(event.currentTarget.value)}
          />
        </label>
        <Button type="submit">Leave out</Button>
      </form>
      {changes.length === 0 && (
        <Empty title="No changes yet">What you repair or leave out is listed here, to undo.</Empty>
      )}
      {changes.map(({ kind, index, text }) => (
        <div class="row">
          <span class="imports-name grow">{text}</span>
          <Button
            kind="quiet"
            aria-label={`Undo: ${text}`}
            onClick={() => repair((all) => all[kind].splice(index, 1))}
          >
            Undo
          </Button>
        </div>
      ))}
    </>
  );
}
