import { FlaskConical } from "lucide-preact";
import { useState } from "preact/hooks";
import { attempt, Button, Empty, Notice, plural } from "../../ui";
import { sandbox } from "../observe";
import { nameLines } from "../parts/words";
import { bestOfEach, isCure, tryChanges, type Experiment } from "../research/changing";
import { ExperimentTable } from "../research/changing-view";
import { ExperimentProgress } from "../research/experiment-view";
import type { Bench, Result } from "./bench";

/** Lines with these ranks are changed, so a tie is never split. */
const MOST_RANKS = 8;

/** Experiments belong to one run of the text, and outlive a change of tab. */
const made = new WeakMap<Result, Experiment[]>();

async function experimentOn(bench: Bench, result: Result, onProgress: (share: number) => void) {
  const lines = await bench.store.query((session) => session.inspectedLines());
  const suspects = lines.filter(({ ef, rank }) => ef > 0 && rank <= MOST_RANKS);
  const statements = suspects.sort((a, b) => a.rank - b.rank).map(({ line }) => line);
  const subject = { ...result, byGroups: !!bench.store.overview.peek()?.by_groups };
  const experiments = await tryChanges(sandbox, subject, statements, onProgress);
  made.set(result, experiments);
  if (bench.shows(result)) await bench.rankWith(result, experiments);
}

export function Experiments({ bench, result }: { bench: Bench; result: Result }) {
  const [progress, setProgress] = useState<number>();
  if (!bench.store.summary.value?.answer)
    return <Empty title="Experiments need a failure to mend" />;
  const experiments = made.get(result);
  const cured = bestOfEach(experiments ?? [])
    .filter(isCure)
    .map(({ mutant }) => mutant.line);
  const start = () => {
    setProgress(0);
    attempt(() => experimentOn(bench, result, setProgress).finally(() => setProgress(undefined)));
  };
  return (
    <div class="stack">
      <p>
        Lines that always run together tie, whatever tests you add. An experiment makes a small
        change to one suspect line and runs the tests again. If the failures go away, that line
        matters.
      </p>
      <div class="row">
        <Button
          icon={FlaskConical}
          kind="primary"
          disabled={progress !== undefined}
          onClick={start}
        >
          Run experiments
        </Button>
        {progress !== undefined && <ExperimentProgress share={progress} />}
      </div>
      {experiments && (
        <>
          <Notice tone={cured.length > 0 ? "success" : "info"}>
            {plural(experiments.length, "change")} tried.{" "}
            {cured.length > 0
              ? `With one on ${nameLines(cured.sort((a, b) => a - b))}, nothing fails. That is a lead, not a fix.`
              : "None mends every failure without breaking something."}{" "}
            The formula auto counts the results.
          </Notice>
          <ExperimentTable experiments={experiments} />
        </>
      )}
    </div>
  );
}
