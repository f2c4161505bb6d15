import { PickButtons } from "../app/intake";
import { Button, ErrorNotice, formatCount, plural } from "../ui";
import { ReportView } from "./report-view";
import { files, progress, start, stop } from "./run";
import { StudyOptionsForm } from "./study-options";

export function StudyScreen() {
  return (
    <div class="page stack study">
      <div>
        <h1>Studies</h1>
        <p class="muted">How much code must be read to reach a fault that is already known?</p>
      </div>
      <div class="card stack">
        <Cases />
      </div>
      <div class="card stack">
        <StudyOptionsForm />
      </div>
      <Result />
    </div>
  );
}

function Cases() {
  const given = files.value.length;
  return (
    <>
      <div class="row study-cases">
        <h2>{given > 0 ? plural(given, "file") : "Drop cases here"}</h2>
        <PickButtons primary={given > 0 ? undefined : "folder"} />
      </div>
      {given === 0 && (
        <p class="muted">
          A case is an archive or a folder with coverage, outcomes and a <code>faults.txt</code>{" "}
          that lists the faulty lines, or a Coverage JSON with <code>"faults"</code>. Each folder of
          cases is reported on its own. With no cases at hand, make mutants in the{" "}
          <a class="link" href="#classroom">
            classroom
          </a>
          .
        </p>
      )}
    </>
  );
}

function Result() {
  const now = progress.value;
  if (now.kind === "done") return <ReportView report={now.report} />;
  if (now.kind === "running") {
    const { done, total, path } = now;
    return (
      <div class="card stack">
        <div class="row">
          <span class="grow truncate">
            {path ? `Case ${formatCount(done + 1)} of ${formatCount(total)}: ${path}` : "Working…"}
          </span>
          <Button onClick={stop}>Cancel</Button>
        </div>
        <progress aria-label="Cases judged" value={done} max={Math.max(1, total)} />
      </div>
    );
  }
  if (files.value.length === 0) return null;
  return (
    <>
      {now.kind === "failed" && <ErrorNotice error={now.error} />}
      <div>
        <Button kind="primary" onClick={start}>
          Run the study
        </Button>
      </div>
    </>
  );
}
