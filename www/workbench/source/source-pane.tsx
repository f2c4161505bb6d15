import { ChevronDown, FileCode } from "lucide-preact";
import { useQuery, useStore } from "../../app/context";
import { pickFolder } from "../../app/intake";
import type { SourceLine } from "../../generated/suspectra.js";
import { Button, ErrorNotice, formatCount, HeatLegend, Meter, OutcomeMark } from "../../ui";
import { PagedList } from "../paged-list";
import { LongName } from "../trial";
import { CodeView } from "./code-view";
import { FileChooser, isChoosingFile } from "./file-chooser";
import "./source.css";

/** The selected line's file, coloured by suspicion. */
export function SourcePane() {
  const store = useStore();
  const element = store.element.value;
  const { test } = store.view.value;
  const { data: file } = useQuery((session) => session.fileOf(element ?? 0), [element]);
  const { data, error } = useQuery(
    (session) => (file === undefined ? undefined : session.sourceView(file, test ?? undefined)),
    [file, test],
  );
  if (error) return <ErrorNotice error={error} />;
  if (!data) return null;
  return (
    <>
      <div class="pane-bar source-bar">
        <Button
          kind="quiet"
          icon={FileCode}
          title="Open another file"
          onClick={() => (isChoosingFile.value = store)}
        >
          <LongName name={data.path || "Elements"} />
          <ChevronDown />
        </Button>
        {test === null ? (
          <HeatLegend />
        ) : data.lines[0]?.passing_ran === undefined ? (
          <span class="muted small">Lines that the open test ran have a dot.</span>
        ) : (
          <span class="source-sides small">
            <span class="source-run-by-both">Both tests</span>
            <span class="source-run-by-failing">✕ Only the failing one</span>
            <span class="source-run-by-passing">✓ Only the passing one</span>
          </span>
        )}
      </div>
      {data.text === undefined ? (
        <BareLines file={file ?? 0} first={data.first} />
      ) : (
        <CodeView source={data} text={data.text} />
      )}
      {isChoosingFile.value === store && <FileChooser />}
    </>
  );
}

/** The measured lines of a file whose text was not given. */
function BareLines({ file, first }: { file: number; first: number }) {
  const store = useStore();
  const test = store.view.value.test ?? undefined;
  const selected = (store.element.value ?? -1) - first;
  return (
    <>
      <p class="source-missing muted small">
        This file's text was not given. To see the code, drop your source here or{" "}
        <button type="button" class="link" onClick={pickFolder}>
          choose its folder
        </button>
        .
      </p>
      <PagedList
        label="Measured lines"
        rowHeight={26}
        ask={(session, start, count) => session.sourceLines(file, test, start, count)}
        inputs={[file, test]}
        selected={selected < 0 ? undefined : selected}
        row={(line) => <BareLine line={line} />}
        onSelect={({ element }, stepping) => store.navigate({ element }, { replace: stepping })}
      />
    </>
  );
}

function BareLine({ line }: { line: SourceLine }) {
  return (
    <>
      <span class="source-number mono muted numeric">{line.line || ""}</span>
      <Meter share={line.heat} />
      <span class="source-count">
        {line.ef > 0 && <OutcomeMark outcome="failed" label={formatCount(line.ef)} />}
      </span>
      <span class="source-count">
        {line.ep > 0 && <OutcomeMark outcome="passed" label={formatCount(line.ep)} />}
      </span>
      <code class="truncate grow">
        {line.passing_ran === undefined
          ? line.ran && "● "
          : `${line.ran ? "✕" : ""}${line.passing_ran ? "✓" : ""} `}
        {line.label}
      </code>
    </>
  );
}
