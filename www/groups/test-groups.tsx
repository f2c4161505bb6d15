import { useQuery, useStore } from "../app/context";
import type { GroupRow } from "../generated/suspectra.js";
import { Section } from "../ui";
import { PagedList } from "../workbench/paged-list";
import { LongName } from "../workbench/trial";
import { Wrong } from "./group-view";
import { showGroup } from "./selection";
import { Verdict } from "./verdict";

/** The groups that a test belongs to, and what their verdicts say about it. */
export function TestGroups({ test }: { test: number }) {
  const store = useStore();
  const { data } = useQuery(
    async (session) => ({
      total: (await session.groupList({ test }, 0, 0)).total,
      wrong: await session.chanceOfWrongOutput(test),
    }),
    [test],
  );
  if (!data?.total) return null;
  return (
    <Section title="Its groups" aside={data.wrong !== undefined && <Wrong chance={data.wrong} />}>
      <PagedList<GroupRow>
        label="Its groups"
        rowHeight={28}
        maxRows={6}
        ask={(session, start, count) => session.groupList({ test }, start, count)}
        inputs={[test]}
        row={({ verdict, name }) => (
          <>
            <Verdict verdict={verdict} />
            <LongName name={name} />
          </>
        )}
        onSelect={({ id }) => showGroup(store, id)}
      />
    </Section>
  );
}
