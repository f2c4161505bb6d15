import { useState } from "preact/hooks";
import { useStore } from "../../app/context";
import { formatCount, OutcomeMark, Section } from "../../ui";
import { PagedList } from "../paged-list";
import { selectTrial, LongName } from "../trial";

/** The tests, or the groups, that run a line. */
export function RunnersPanel({ element }: { element: number }) {
  const store = useStore();
  const [total, setTotal] = useState(0);
  const [cursor, setCursor] = useState<{ element: number; index: number }>();
  const title = store.overview.value?.by_groups ? "Groups that run it" : "Tests that run it";
  return (
    <Section title={title} aside={<span class="badge">{formatCount(total)}</span>}>
      <PagedList
        label={title}
        rowHeight={28}
        maxRows={8}
        ask={(session, start, count) => session.runners(element, start, count)}
        inputs={[element]}
        selected={cursor?.element === element ? cursor.index : undefined}
        row={(trial) => (
          <>
            <OutcomeMark outcome={trial.outcome} />
            <LongName name={trial.name} />
          </>
        )}
        // Opening a test replaces this list, so arrow keys only move in it, and Enter opens.
        onSelect={(trial, stepping, index) =>
          stepping ? setCursor({ element, index }) : selectTrial(store, trial.id)
        }
        onTotal={setTotal}
        empty={<p class="muted small">None.</p>}
      />
    </Section>
  );
}
