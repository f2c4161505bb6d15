import { ArrowLeft } from "lucide-preact";
import { useEffect, useRef, useState } from "preact/hooks";
import { useQuery, useStore } from "../../app/context";
import { Parts } from "../../app/parts";
import { slot } from "../../app/slots";
import {
  CodeBlock,
  ErrorNotice,
  formatCount,
  heatColor,
  IconButton,
  OutcomeMark,
  Section,
} from "../../ui";
import { PagedList } from "../paged-list";
import { placeLabel } from "../place";

export function TestDetail({ test }: { test: number }) {
  const store = useStore();
  const { data, error } = useQuery((session) => session.testView(test), [test]);
  const head = useRef<HTMLDivElement>(null);
  useEffect(() => {
    // The list that opened the test has gone, and the focus with it.
    if (document.activeElement === document.body) head.current?.focus();
  }, []);
  useEffect(() => {
    // On a narrow screen this pane is below the others. Arrow keys step through a list, which stays.
    const isStepping = document.activeElement?.matches("[role=listbox]:focus-visible");
    const isOffScreen = (head.current?.getBoundingClientRect().bottom ?? 0) > innerHeight * 0.8;
    if (data && isOffScreen && !isStepping) head.current?.scrollIntoView({ block: "start" });
  }, [data?.name]);
  return (
    <>
      <div ref={head} class="pane-head detail-test-head" tabIndex={-1}>
        <IconButton
          icon={ArrowLeft}
          label="Back to the line"
          onClick={() => store.navigate({ test: null })}
        />
        <h2>Test</h2>
      </div>
      {error ? <ErrorNotice error={error} /> : null}
      {data && (
        <div class="detail-body">
          <div>
            <h3 class="detail-title">{data.name}</h3>
            <p class="row small">
              <OutcomeMark outcome={data.outcome} label={data.outcome} />
              {data.runtime !== undefined && <span class="muted">{duration(data.runtime)}</span>}
            </p>
          </div>
          {data.message && (
            <Section title="Message">
              <CodeBlock text={data.message} />
            </Section>
          )}
          <Parts of={slot("testPanels")} props={{ test }} />
          <LinesRun test={test} total={data.lines ?? 0} />
          {data.trace && (
            <Section title="Trace">
              <CodeBlock text={data.trace} />
            </Section>
          )}
        </div>
      )}
    </>
  );
}

function duration(seconds: number): string {
  return seconds < 1 ? `${Math.round(seconds * 1000)} ms` : `${seconds.toFixed(1)} s`;
}

function LinesRun({ test, total }: { test: number; total: number }) {
  const store = useStore();
  const [cursor, setCursor] = useState<{ test: number; index: number }>();
  return (
    <Section title="Lines that it ran" aside={<span class="badge">{formatCount(total)}</span>}>
      <PagedList
        label="Lines that it ran, most suspicious first"
        rowHeight={28}
        maxRows={10}
        ask={(session, start, count) => session.testLines(test, start, count)}
        inputs={[test]}
        selected={cursor?.test === test ? cursor.index : undefined}
        row={({ place, code, heat }) => (
          <>
            <i class="detail-swatch" style={{ background: heatColor(heat) }} />
            <span class="truncate" title={place.name}>
              {placeLabel(place)}
            </span>
            <code class="muted small truncate grow">{code}</code>
          </>
        )}
        onSelect={({ place }, stepping, index) => {
          setCursor({ test, index });
          store.navigate({ element: place.element }, { replace: stepping });
        }}
        empty={<p class="muted small">The input has no coverage for this test.</p>}
      />
    </Section>
  );
}
