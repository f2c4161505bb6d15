import { useEffect, useState } from "preact/hooks";
import { ReportView } from "../../study/report-view";
import { plural } from "../../ui";
import { experiment, type Outcome, type Plan } from "./experiment";

interface State {
  progress?: number;
  outcome?: Outcome;
  error?: unknown;
}

/** Runs `plan` until it ends, the plan changes, or the component goes away. */
export function useExperiment(plan: Plan): State {
  const [state, setState] = useState<State>({});
  useEffect(() => {
    setState({ progress: 0 });
    const running = new AbortController();
    const update = (next: State) => running.signal.aborted || setState(next);
    experiment(plan, running.signal, (progress) => update({ progress })).then(
      (outcome) => update({ outcome }),
      (error: unknown) => update({ error }),
    );
    return () => running.abort();
  }, [plan]);
  return state;
}

export function ExperimentProgress({ share }: { share: number }) {
  return <progress class="grow" aria-label="Mutants run" value={share} />;
}

export function ExperimentResult({ outcome }: { outcome: Outcome }) {
  const { report, judged, unnoticed, endless } = outcome;
  return (
    <>
      <p class="muted">
        Of {plural(judged + unnoticed + endless, "mutant")}, {judged} showed a failure. Left out:{" "}
        {unnoticed} that went unnoticed, and {endless} that could not finish.
      </p>
      {judged > 0 && <ReportView report={report} />}
    </>
  );
}
