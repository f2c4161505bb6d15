import { OutcomeMark, Table } from "../../ui";
import { ChangedLine } from "../parts/changed-line";
import { bestOfEach, isCure, mended, type Experiment } from "./changing";

/** For each line that was changed, the change that did best. */
export function ExperimentTable({ experiments }: { experiments: Experiment[] }) {
  const failures = (it: Experiment) => `${mended(it)} of ${Object.keys(it.failing).length}`;
  return (
    <Table
      label="The best change to each line"
      rows={bestOfEach(experiments)}
      columns={[
        { title: "Line", numeric: true, cell: ({ mutant }) => mutant.line },
        { title: "Best change", cell: ({ mutant }) => <ChangedLine {...mutant} /> },
        { title: "Was", cell: ({ mutant }) => <code>{mutant.before}</code> },
        {
          title: "Failures mended",
          numeric: true,
          cell: (it) =>
            isCure(it) ? <OutcomeMark outcome="passed" label={failures(it)} /> : failures(it),
        },
        {
          title: "Passes broken",
          numeric: true,
          cell: ({ kept, broken }) => `${broken} of ${kept + broken}`,
        },
      ]}
    />
  );
}
