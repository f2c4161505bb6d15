import { ChevronLeft, ChevronRight, GitCompareArrows } from "lucide-preact";
import { usePaneState, useQuery, useStore } from "../app/context";
import type { Store } from "../app/store";
import type { Expectation, Failure } from "../generated/suspectra.js";
import { attempt, Button, formatCount, IconButton, OutcomeMark } from "../ui";
import "./failure.css";
import { selectTrial, LongName } from "./trial";

/** Opens a failing test in the source, where it first parts from the passing test that is most like it. */
async function showContrast(store: Store, test: number): Promise<void> {
  const contrast = await store.query((session) => session.contrast(test));
  const element = contrast?.partings[0]?.line.place.element ?? store.element.peek();
  store.navigate({ tab: "source", test, element });
}

/** Where a message is only an error's name, the check that the trace quotes says more. */
function failedCheck({ message, trace = "" }: Failure): string {
  if (/\s/.test(message.trim())) return "";
  return (
    trace
      .match(/^>? +(?:assert|self\.assert|expect).*/gm)
      ?.at(-1)
      ?.replace(/^>/, "") ?? ""
  );
}

function Values({ expectation: { expected, actual } }: { expectation: Expectation }) {
  return (
    <dl class="failure-values">
      <dt>Expected</dt>
      <dd class="mono truncate" title={expected}>
        {expected}
      </dd>
      <dt>Actual</dt>
      <dd class="mono truncate" title={actual}>
        {actual}
      </dd>
    </dl>
  );
}

/** What failed and what it said, one failure at a time. */
export function FailureCard() {
  const store = useStore();
  const [wanted, setWanted] = usePaneState("failure", 0);
  const { data } = useQuery((session) => session.failureView(wanted), [wanted]);
  if (!data) return null;
  const { id, failure, expectation, total } = data;
  const nth = Math.min(wanted, total - 1);
  const byGroups = store.overview.value?.by_groups;
  const message = [failure.message, failedCheck(failure)]
    .join("\n")
    .trim()
    .replace(/\s*\n\s*/g, "  ");
  const show = (other: number) => setWanted((other + total) % total);
  return (
    <section class="failure" aria-label="Failure">
      <div class="failure-text">
        <div class="failure-name">
          <OutcomeMark outcome="failed" />
          <button type="button" class="link" onClick={() => selectTrial(store, id)}>
            <LongName name={failure.test} />
          </button>
        </div>
        {message ? (
          <p class="failure-message mono" title={failure.message}>
            {byGroups && "Violates: "}
            {message}
          </p>
        ) : (
          <p class="muted small">The input does not say why it failed.</p>
        )}
      </div>
      {expectation && <Values expectation={expectation} />}
      <div class="row">
        {!byGroups && (store.summary.value?.tests.passed ?? 0) > 0 && (
          <Button icon={GitCompareArrows} onClick={() => attempt(() => showContrast(store, id))}>
            Beside a passing test
          </Button>
        )}
        {total > 1 && (
          <span class="failure-pager muted small numeric">
            <IconButton icon={ChevronLeft} label="Previous failure" onClick={() => show(nth - 1)} />
            {formatCount(nth + 1)} of {formatCount(total)}
            <IconButton icon={ChevronRight} label="Next failure" onClick={() => show(nth + 1)} />
          </span>
        )}
      </div>
    </section>
  );
}
