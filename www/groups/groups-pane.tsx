import { Plus, Undo2 } from "lucide-preact";
import type { ComponentChildren } from "preact";
import { useState } from "preact/hooks";
import { usePaneState, useQuery, useStore } from "../app/context";
import type { GroupEdit, GroupRow, Outcome } from "../generated/suspectra.js";
import { attempt, Button, Empty, ErrorNotice, plural, Select } from "../ui";
import { PagedList } from "../workbench/paged-list";
import { SearchBox } from "../workbench/search-box";
import { LongName } from "../workbench/trial";
import { GroupEditor } from "./editor";
import { GroupView } from "./group-view";
import { Relations } from "./relations";
import { SELECTED } from "./selection";
import { Verdict, VERDICTS } from "./verdict";

/** The relations, their groups, and one group with its members side by side. */
export function GroupsPane() {
  const store = useStore();
  const { data, error } = useQuery((session) => session.groupsOverview());
  const [editing, setEditing] = useState<GroupEdit | "new" | null>(null);
  if (error) return <ErrorNotice error={error} />;
  if (!data) return null;
  const newGroup = (
    <Button icon={Plus} onClick={() => setEditing("new")}>
      New group
    </Button>
  );
  const hasEdits = store.choices.value?.groups.length !== 0;
  return (
    <div class="groups-pane">
      {data.relations.length === 0 ? (
        <Empty title="Find faults without knowing the right answers">
          <p>
            A <abbr title="A metamorphic test group">group</abbr> is a few tests whose outputs must
            agree in some way: the route from A to B takes as long as the route from B to A. If they
            do not, one of them ran a fault.
          </p>
          <p>
            Make groups from the tests here, or add a CSV with the columns{" "}
            <code>group,relation,sources,follow_ups,verdict</code>.
          </p>
          {newGroup}
        </Empty>
      ) : (
        <>
          <Relations relations={data.relations} />
          <Browser onEdit={setEditing}>{newGroup}</Browser>
        </>
      )}
      {hasEdits && <Edits />}
      {editing && (
        <GroupEditor
          group={editing === "new" ? undefined : editing}
          overview={data}
          onClose={() => setEditing(null)}
        />
      )}
    </div>
  );
}

interface BrowserProps {
  onEdit: (group: GroupEdit) => void;
  children: ComponentChildren;
}

function Browser({ onEdit, children }: BrowserProps) {
  const relations = useStore().choices.value?.settings.relations ?? [];
  const [text, setText] = usePaneState("groups.search", "");
  const [verdict, setVerdict] = usePaneState<Outcome | "any">("groups.verdict", "any");
  const [wanted, select] = usePaneState(SELECTED, -1);
  const filter = { relations, text, verdict: verdict === "any" ? undefined : verdict };
  const { data: shown } = useQuery(
    async (session) => {
      if (wanted >= 0 && (await session.groupDetail(wanted, "any", 0, 0))) {
        return { id: wanted, position: await session.groupPosition(filter, wanted) };
      }
      const [first] = (await session.groupList(filter, 0, 1)).rows;
      return first && { id: first.id, position: 0 };
    },
    [text, verdict, wanted],
  );
  return (
    <>
      <div class="pane-bar">
        <SearchBox label="Search groups and members" value={text} onChange={setText} />
        <Select
          label="Verdict"
          value={verdict}
          options={[{ value: "any", label: "Any" }, ...VERDICTS]}
          onChange={setVerdict}
        />
        {children}
      </div>
      <div class="groups-browser">
        <div class="groups-list">
          <PagedList<GroupRow>
            label="Groups"
            rowHeight={30}
            ask={(session, start, count) => session.groupList(filter, start, count)}
            inputs={[text, verdict]}
            selected={shown?.position}
            row={(group) => (
              <>
                <Verdict verdict={group.verdict} />
                <LongName name={group.name} />
              </>
            )}
            onSelect={(group) => select(group.id)}
            empty={<Empty title="No group matches" />}
          />
        </div>
        {shown && <GroupView id={shown.id} onEdit={onEdit} />}
      </div>
    </>
  );
}

/** Counts the changes made here, and takes back the last. */
function Edits() {
  const store = useStore();
  const edits = store.choices.value?.groups ?? [];
  const last = edits.at(-1);
  return (
    <p class="pane-bar groups-edits">
      <span class="muted truncate grow">
        {plural(edits.length, "change")} to groups. Last: {last?.removed ? "removed" : "saved"}{" "}
        {last?.name}
      </span>
      <Button
        kind="quiet"
        icon={Undo2}
        once
        onClick={() => attempt(() => store.updateChoices(({ groups }) => groups.pop()))}
      >
        Undo
      </Button>
    </p>
  );
}
