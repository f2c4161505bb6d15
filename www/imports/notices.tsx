// The diagnostics that belong in plain sight: why there is no ranking, and what may be missing.
import { useState } from "preact/hooks";
import { useStore } from "../app/context";
import { isGreen } from "../app/overview";
import { Button, plural } from "../ui";
import { DiagnosticNotice } from "./diagnostics";
import { SummaryDialog, type SummaryTab } from "./summary";

const MOST_SHOWN = 2;
const ABOUT_TESTS = /test|outcome|ambiguous/;

export function ImportNotices() {
  const summary = useStore().summary.value;
  const [dismissed, setDismissed] = useState<string[]>([]);
  const [tab, setTab] = useState<SummaryTab | null>(null);
  const obstacle = summary?.obstacle;
  const others = (summary?.diagnostics ?? []).filter(
    ({ severity, message }) =>
      severity !== "note" && message !== obstacle?.message && !dismissed.includes(message),
  );
  const review = ({ code, file }: { code: string; file?: string }) => (
    <Button onClick={() => setTab(!file && ABOUT_TESTS.test(code) ? "tests" : "files")}>
      Review
    </Button>
  );
  return (
    <>
      {obstacle && !isGreen(obstacle) && (
        <DiagnosticNotice diagnostic={obstacle} actions={review(obstacle)} />
      )}
      {others.slice(0, MOST_SHOWN).map((diagnostic) => (
        <DiagnosticNotice
          key={diagnostic.message}
          diagnostic={diagnostic}
          actions={review(diagnostic)}
          onDismiss={() => setDismissed([...dismissed, diagnostic.message])}
        />
      ))}
      {others.length > MOST_SHOWN && (
        <div>
          <Button kind="quiet" onClick={() => setTab("messages")}>
            {plural(others.length - MOST_SHOWN, "more message")}
          </Button>
        </div>
      )}
      {tab && <SummaryDialog first={tab} onClose={() => setTab(null)} />}
    </>
  );
}
