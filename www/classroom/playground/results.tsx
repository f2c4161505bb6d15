import type { ComponentChildren } from "preact";
import { useQuery, useStore } from "../../app/context";
import { Boundary } from "../../app/parts";
import { slot } from "../../app/slots";
import { CodeBlock, Empty, Notice, Tabs } from "../../ui";
import { Answer, Toolbar } from "../../workbench/answer";
import { DetailPane } from "../../workbench/detail/detail-pane";
import { RankingPane } from "../../workbench/ranking-pane";
import { fileOf } from "../language";
import { SpectrumTable, Working } from "../parts/spectrum-table";
import type { Problem } from "../sandbox/protocol";
import type { Bench, Result } from "./bench";
import { Experiments } from "./experiments";
import { Feedback } from "./feedback";
import { Mutants } from "./mutants";
import { Slices } from "./slices";

const MOST_COLUMNS = 60;

interface ResultsProps {
  bench: Bench;
  hidden: string[];
}

const describe = ({ file, line, message }: Problem) =>
  file ? `${file}${line ? `, line ${line}` : ""}: ${message}` : message;

export function Results({ bench, hidden }: ResultsProps) {
  const { store } = bench;
  const [result, fatal] = [bench.result.value, bench.problem.value];
  const problem = fatal ?? result?.run.problems[0];
  const tabs = result
    ? tabsFor(bench, result, hidden).filter(({ id }) => !hidden.includes(id))
    : [];
  const tab = tabs.find(({ id }) => id === store.view.value.tab) ?? tabs[0];
  return (
    <section class="classroom-pane classroom-results" aria-label="Results">
      <div class="stack">
        {problem && (
          <Notice tone={fatal ? "error" : "warning"}>
            {describe(problem)} {fatal && result && "Below is the last run that worked."}
          </Notice>
        )}
        {!result && !fatal && bench.language && <p class="muted">Starting Python…</p>}
        {result && !hidden.includes("ranking") && (
          <>
            {store.summary.value?.answer ? <Answer /> : <NothingToFind result={result} />}
            <Toolbar />
          </>
        )}
      </div>
      {tab && (
        <Tabs
          label="Results"
          tabs={tabs}
          selected={tab.id}
          onSelect={(tab) => store.navigate({ tab })}
        >
          <Boundary key={tab.id}>{tab.content}</Boundary>
        </Tabs>
      )}
    </section>
  );
}

function NothingToFind({ result }: { result: Result }) {
  const [obstacle] = useStore().summary.value?.diagnostics ?? [];
  const isEmpty = result.run.tests.length === 0;
  return (
    <div class="answer" aria-live="polite">
      <h1>{isEmpty ? "There are no tests yet." : obstacle?.message}</h1>
      <div class="answer-detail">
        {isEmpty
          ? `Write one in ${fileOf("tests", result)}.`
          : "Change the program or the tests to make one fail."}
      </div>
    </div>
  );
}

function tabsFor(bench: Bench, result: Result, hidden: string[]) {
  const { groups, printed } = result.run;
  const props = { bench, result };
  const padded = (content: ComponentChildren) => <div class="padded">{content}</div>;
  const beside = (list: ComponentChildren) => (
    <div class="classroom-ranking">
      <div>{list}</div>
      <DetailPane />
    </div>
  );
  const fromWorkbench = (id: string, frame = (view: ComponentChildren) => view) => {
    const tab = slot("tabs").find((other) => other.id === id);
    if (!tab || tab.when?.(bench.store) === false) return false;
    return { id, label: tab.label, content: frame(<tab.component />) };
  };
  const unscored = hidden.includes("ranking");
  return [
    {
      id: "ranking",
      label: "Ranking",
      content: bench.store.overview.value?.ranked ? (
        beside(<RankingPane onlyFlat />)
      ) : (
        <Empty title="Nothing is ranked until something fails" />
      ),
    },
    { id: "table", label: "Table", content: padded(<Table {...props} unscored={unscored} />) },
    !unscored && fromWorkbench("problems"),
    !unscored && fromWorkbench("tests", beside),
    groups.length > 0 && fromWorkbench("groups"),
    !unscored && {
      id: "experiments",
      label: "Experiments",
      content: padded(<Experiments {...props} />),
    },
    !unscored &&
      !bench.language && { id: "slices", label: "Slices", content: padded(<Slices {...props} />) },
    !unscored && { id: "feedback", label: "Feedback", content: padded(<Feedback {...props} />) },
    { id: "mutants", label: "Mutants", content: padded(<Mutants {...props} />) },
    printed.length > 0 && {
      id: "output",
      label: "Output",
      content: padded(<CodeBlock text={printed.join("\n")} />),
    },
  ].filter((tab) => tab !== false);
}

function Table({ bench, result, unscored }: { bench: Bench; result: Result; unscored: boolean }) {
  const { store } = bench;
  const { data } = useQuery((session) => session.inspect());
  if (!data) return null;
  // Failures come first, so that they are in sight on a narrow screen.
  const judged = ["failed", "passed"].flatMap((it) =>
    data.trials.filter(({ outcome }) => outcome === it),
  );
  const selected = data.lines.find(({ element }) => element === store.element.value)?.line;
  const select = (line: number) =>
    store.selectElement(data.lines.find((row) => row.line === line)?.element ?? 0);
  return (
    <div class="stack">
      {selected && !unscored && <Working inspection={data} line={selected} />}
      {judged.length > MOST_COLUMNS && (
        <p class="muted">
          The first {MOST_COLUMNS} of {judged.length} columns are drawn. All of them count.
        </p>
      )}
      <SpectrumTable
        inspection={{ ...data, trials: judged.slice(0, MOST_COLUMNS) }}
        program={result.program}
        unscored={unscored}
        faults={bench.showsFaults.value ? bench.faults.value : []}
        selected={unscored ? undefined : selected}
        onSelect={unscored ? undefined : select}
      />
    </div>
  );
}
