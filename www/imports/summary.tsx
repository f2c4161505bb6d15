// The import summary: what was read, what was skipped, and the means to repair it.
import { FileSearch } from "lucide-preact";
import { useState } from "preact/hooks";
import { changesIn } from "../app/changes";
import { useQuery, useStore } from "../app/context";
import { ChangeList } from "../changes/change-list";
import { Button, Dialog, Empty, formatCount, plural, Tabs } from "../ui";
import { Diagnostics } from "./diagnostics";
import { FilesTab } from "./files-tab";

import { TestsTab } from "./tests-tab";

export type SummaryTab = "files" | "tests" | "changes" | "messages";

export function SummaryButton() {
  const [open, setOpen] = useState(false);
  return (
    <>
      <Button kind="quiet" icon={FileSearch} title="Import summary" onClick={() => setOpen(true)}>
        Import summary
      </Button>
      {open && <SummaryDialog first="files" onClose={() => setOpen(false)} />}
    </>
  );
}

export function SummaryDialog({ first, onClose }: { first: SummaryTab; onClose: () => void }) {
  const store = useStore();
  const [tab, setTab] = useState<string>(first);
  const imported = useQuery((session) => session.importSummary()).data;
  const summary = store.summary.value;
  if (!summary || !imported) return null;
  const { passed, failed, skipped, unknown } = summary.tests;
  const changes = changesIn(store.choices.value).length;
  const counted = (label: string, count: number) => (count ? `${label} (${count})` : label);
  const tabs = [
    { id: "files", label: "Files" },
    { id: "tests", label: "Tests" },
    { id: "changes", label: counted("Your changes", changes) },
    { id: "messages", label: counted("Messages", summary.diagnostics.length) },
  ];
  return (
    <Dialog title="Import summary" wide onClose={onClose}>
      <p>
        {plural(passed + failed + skipped + unknown, "test")}: {formatCount(failed)} failed,{" "}
        {formatCount(passed)} passed
        {skipped > 0 && `, ${formatCount(skipped)} skipped`}
        {unknown > 0 && `, ${formatCount(unknown)} with no outcome`}.{" "}
        {plural(summary.lines, "line")} in {plural(summary.files, "file")},{" "}
        {formatCount(summary.files_with_source)} with source.
      </p>
      <div class="imports-tabs">
        <Tabs label="Import summary" tabs={tabs} selected={tab} onSelect={setTab}>
          <div class="imports-tab stack">
            {tab === "files" && <FilesTab inputs={imported.inputs} />}
            {tab === "tests" && <TestsTab imported={imported} />}
            {tab === "changes" && <ChangeList />}
            {tab === "messages" &&
              (summary.diagnostics.length > 0 ? (
                <Diagnostics diagnostics={summary.diagnostics} />
              ) : (
                <Empty title="Nothing to report" />
              ))}
          </div>
        </Tabs>
      </div>
    </Dialog>
  );
}
