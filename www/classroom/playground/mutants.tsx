import { FlaskConical } from "lucide-preact";
import { useState } from "preact/hooks";
import { useAsync } from "../../app/context";
import { Button, Dialog, Empty, ErrorNotice, Table } from "../../ui";

import { failuresIn } from "../observe";
import { ChangedLine } from "../parts/changed-line";
import { MUTANTS, type Plan } from "../research/experiment";
import { ExperimentProgress, ExperimentResult, useExperiment } from "../research/experiment-view";
import type { Bench, Result } from "./bench";

const PAPERS = { xie: "Xie and others: mice against an oracle", lei: "Lei and others: feedback" };

/** The program to mutate, which the papers' experiments also use as the oracle. */
function correctProgram(bench: Bench, { program, run }: Result): string | undefined {
  const origin = bench.origin.value;
  if (program === origin.program && origin.correct) return origin.correct;
  return failuresIn(run) > 0 ? undefined : program;
}

export function Mutants({ bench, result }: { bench: Bench; result: Result }) {
  const { language, tests, seed, run } = result;
  const correct = correctProgram(bench, result);
  const [plan, setPlan] = useState<Plan & { study: keyof typeof PAPERS }>();
  const { data: mutants, error } = useAsync(
    () =>
      correct === undefined
        ? undefined
        : bench.sandbox.mutants({ language, program: correct, tests }, MUTANTS, seed),
    [correct, seed],
  );
  if (correct === undefined) {
    return (
      <Empty title="Repair the program first">
        A mutant is a correct program with one small change, so nothing may fail yet.
      </Empty>
    );
  }
  const start = (study: keyof typeof PAPERS) =>
    setPlan({ study, language, program: correct, tests, seed, title: "mutants" });

  return (
    <div class="stack">
      <p>
        A mutant is {correct === result.program ? "this program" : "the repaired program"} with one
        small change. Its fault is known, so it can measure a technique. Each experiment runs every
        mutant below on generated inputs.
      </p>
      <div class="row">
        <Button
          icon={FlaskConical}
          disabled={run.offers.relations.length === 0}
          onClick={() => start("xie")}
        >
          Repeat Xie's experiment
        </Button>
        <Button icon={FlaskConical} disabled={!run.offers.generator} onClick={() => start("lei")}>
          Repeat Lei's experiment
        </Button>
      </div>
      {run.offers.relations.length === 0 && (
        <p class="muted">
          Both need <code>inputs</code> in the tests, and Xie's needs a <code>relation</code>.
        </p>
      )}
      {error !== undefined && <ErrorNotice error={error} />}
      <Table
        label="Mutants"
        rows={mutants ?? []}
        columns={[
          { title: "Line", numeric: true, cell: ({ line }) => line },
          { title: "Mutant", cell: (mutant) => <ChangedLine {...mutant} /> },
          { title: "Was", cell: ({ before }) => <code>{before}</code> },
          {
            title: <span class="visually-hidden">Action</span>,
            cell: ({ program, line }) => (
              <button
                type="button"
                class="link"
                title="Put this mutant in the editor"
                disabled={program === result.program}
                onClick={() => bench.load({ program, faults: [line], correct })}
              >
                {program === result.program ? "Loaded" : "Load"}
              </button>
            ),
          },
        ]}
      />
      {plan && (
        <Dialog title={PAPERS[plan.study]} wide onClose={() => setPlan(undefined)}>
          <Running plan={plan} onCancel={() => setPlan(undefined)} />
        </Dialog>
      )}
    </div>
  );
}

function Running({ plan, onCancel }: { plan: Plan; onCancel: () => void }) {
  const { progress = 0, outcome, error } = useExperiment(plan);
  if (error) return <ErrorNotice error={error} />;
  if (outcome) return <ExperimentResult outcome={outcome} />;
  return (
    <div class="row">
      <span>Running the mutants…</span>
      <ExperimentProgress share={progress} />
      <Button onClick={onCancel}>Cancel</Button>
    </div>
  );
}
