import { useQuery, useStore } from "../app/context";
import type { Store } from "../app/store";
import type { Entry, Problem } from "../generated/suspectra.js";
import {
  attempt,
  baseName,
  Button,
  ErrorNotice,
  formatCount,
  formatStanding,
  OutcomeMark,
  Table,
  type Column,
} from "../ui";

export const PROBLEMS_TAB = "problems";

const ENTRIES_SHOWN = 5;
const FAILURES_SHOWN = 4;

export function hasProblems(store: Store): boolean {
  return !!store.summary.value?.answer?.problems;
}

export function ProblemsLink() {
  const store = useStore();
  return (
    <button type="button" class="link" onClick={() => store.navigate({ tab: PROBLEMS_TAB })}>
      Show the problems
    </button>
  );
}

/** Each cluster of failures, with the top of its own ranking. */
export function Problems() {
  const { data: problems, error } = useQuery((session) => session.problems(ENTRIES_SHOWN));
  if (error) return <ErrorNotice error={error} />;
  if (!problems) return null;
  if (problems.length === 0) return <p class="padded muted">The failures look like one problem.</p>;
  return (
    <div class="padded stack problems">
      <h2>These look like {problems.length} separate problems</h2>
      <p class="muted">Each is ranked from its own failures and everything that passed.</p>
      {problems.map((problem, index) => (
        <ProblemCard problem={problem} title={`Problem ${index + 1}`} />
      ))}
    </div>
  );
}

function ProblemCard({ problem, title }: { problem: Problem; title: string }) {
  const store = useStore();
  const { failures, selected, ranking } = problem;
  const toggle = () =>
    store.updateChoices((choices) => {
      choices.settings.problem = selected ? undefined : failures[0];
    });
  // The line pane counts the chosen problem's failures, so a line of another problem chooses that one.
  const show = async (element: number) => {
    if (!selected && store.choices.peek()?.settings.problem !== undefined) await toggle();
    store.selectElement(element);
  };
  const columns: Column<Entry>[] = [
    { title: "Rank", cell: (entry) => entry.rank },
    {
      title: "Where",
      cell: ({ id, level, file, line, element }) => (
        <button type="button" class="link" title={element} onClick={() => attempt(() => show(id))}>
          {level === "line" && file ? `${baseName(file)}:${line}` : baseName(element)}
        </button>
      ),
    },
    { title: "Failing", numeric: true, cell: ({ ef, nf }) => share(ef, nf) },
    { title: "Passing", numeric: true, cell: ({ ep, np }) => share(ep, np) },
    {
      title: ranking[0]?.probability === undefined ? "Score" : "Chance",
      numeric: true,
      cell: formatStanding,
    },
  ];
  const more = failures.length - FAILURES_SHOWN;
  return (
    <section class={`card stack problem ${selected ? "selected" : ""}`} aria-label={title}>
      <div class="row">
        <h3 class="grow">{title}</h3>
        <Button onClick={() => attempt(toggle)}>
          {selected ? "Count all failures again" : "Rank only this"}
        </Button>
      </div>
      <ul>
        {failures.slice(0, FAILURES_SHOWN).map((name) => (
          <li class="row">
            <OutcomeMark outcome="failed" />
            <span class="truncate" title={name}>
              {name}
            </span>
          </li>
        ))}
        {more > 0 && <li class="muted">and {formatCount(more)} more</li>}
      </ul>
      <Table label={`Ranking of ${title.toLowerCase()}`} columns={columns} rows={ranking} />
    </section>
  );
}

function share(run: number, others: number): string {
  return `${formatCount(run)} of ${formatCount(run + others)}`;
}
