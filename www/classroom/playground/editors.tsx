import { CircleHelp } from "lucide-preact";
import type { ComponentChildren } from "preact";
import { useMemo, useState } from "preact/hooks";
import { useQuery } from "../../app/context";
import { Button, Checkbox, Dialog, OutcomeMark, plural } from "../../ui";
import { fileOf } from "../language";
import { Editor } from "../parts/editor";
import { nameLines } from "../parts/words";
import type { FileName } from "../sandbox/protocol";
import type { Bench } from "./bench";
import { Reference } from "./reference";

function useProblems(bench: Bench, file: FileName) {
  const [fatal, result] = [bench.problem.value, bench.result.value];
  return useMemo(
    () => (fatal ? [fatal] : (result?.run.problems ?? [])).filter((one) => one.file === file),
    [fatal, result],
  );
}

function Pane(props: { file: FileName; aside: ComponentChildren; children: ComponentChildren }) {
  return (
    <section class="classroom-pane" aria-label={props.file}>
      <div class="row classroom-pane-head">
        <h2 class="mono">{props.file}</h2>
        {props.aside}
      </div>
      {props.children}
    </section>
  );
}

interface EditorsProps {
  bench: Bench;
  hidden: string[];
}

export function ProgramEditor({ bench, hidden }: EditorsProps) {
  const { store } = bench;
  const { data } = useQuery((session) => session.inspectedLines());
  const faults = hidden.includes("fault") ? [] : bench.faults.value;
  const pick = (line: number) => {
    const row = data?.find((other) => other.line === line);
    if (row) store.selectElement(row.element);
  };
  return (
    <Pane
      file={fileOf("program", bench)}
      aside={
        <>
          <span class="grow" />
          {faults.length > 0 && (
            <Checkbox
              checked={bench.showsFaults.value}
              onChange={(shows) => (bench.showsFaults.value = shows)}
            >
              {bench.showsFaults.value ? `Faulty: ${nameLines(faults)}` : "Show the fault"}
            </Checkbox>
          )}
          {hidden.includes("edit-program") && <span class="badge">read only</span>}
        </>
      }
    >
      <Editor
        label="Program"
        code={bench}
        value={bench.code.value.program}
        onChange={
          hidden.includes("edit-program") ? undefined : (program) => bench.edit({ program })
        }
        onPickLine={pick}
        heat={hidden.includes("ranking") ? undefined : data}
        selected={
          hidden.includes("ranking")
            ? undefined
            : data?.find(({ element }) => element === store.element.value)?.line
        }
        problems={useProblems(bench, fileOf("program", bench))}
      />
    </Pane>
  );
}

export function TestsEditor({ bench, hidden }: EditorsProps) {
  const [showsHelp, setShowsHelp] = useState(false);
  const { tests = [], groups = [] } = bench.result.value?.run ?? {};
  const judged = tests.filter(({ outcome }) => outcome);
  const failing = judged.filter(({ outcome }) => outcome === "failed").length;
  const violated = groups.filter(({ verdict }) => verdict === "violated").length;
  const tally = (bad: number, label: string) => (
    <OutcomeMark outcome={bad > 0 ? "failed" : "passed"} label={label} />
  );
  return (
    <Pane
      file={fileOf("tests", bench)}
      aside={
        <>
          <span class="row grow small classroom-tally">
            {judged.length > 0 &&
              tally(
                failing,
                `${failing} of ${plural(judged.length, "test")} ${failing === 1 ? "fails" : "fail"}`,
              )}
            {groups.length > 0 &&
              tally(violated, `${violated} of ${plural(groups.length, "group")} violated`)}
          </span>
          {hidden.includes("edit-tests") && <span class="badge">read only</span>}
          <Button
            kind="quiet"
            icon={CircleHelp}
            title="How to write tests"
            onClick={() => setShowsHelp(true)}
          >
            Help
          </Button>
        </>
      }
    >
      <Editor
        label="Tests"
        code={bench}
        value={bench.code.value.tests}
        onChange={hidden.includes("edit-tests") ? undefined : (tests) => bench.edit({ tests })}
        problems={useProblems(bench, fileOf("tests", bench))}
      />
      {showsHelp && (
        <Dialog title="Tests, inputs and relations" wide onClose={() => setShowsHelp(false)}>
          <Reference code={bench} />
        </Dialog>
      )}
    </Pane>
  );
}
