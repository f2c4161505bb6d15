import { Pencil } from "lucide-preact";
import { useContext, useState } from "preact/hooks";
import { usePaneState, useQuery, useStore } from "../app/context";
import { HiddenParts } from "../app/parts";
import type { GroupDetail, GroupEdit, GroupLine, RanBy, Member } from "../generated/suspectra.js";
import {
  Button,
  Empty,
  ErrorNotice,
  formatCount,
  formatPercent,
  heatColor,
  plural,
  Segmented,
} from "../ui";
import { PagedList } from "../workbench/paged-list";
import { placeLabel } from "../workbench/place";
import { LongName } from "../workbench/trial";
import { Verdict } from "./verdict";

/** One group with its members side by side. */
export function GroupView({ id, onEdit }: { id: number; onEdit: (group: GroupEdit) => void }) {
  const store = useStore();
  const [filter, setFilter] = usePaneState<RanBy>("groups.lines", "any");
  const { data, error } = useQuery((session) => session.groupDetail(id, "any", 0, 0), [id]);
  if (error) return <ErrorNotice error={error} />;
  if (!data) return null;
  const { group, members, shared, differing } = data;
  const tags = members.map((member, index) => tag(member, members.slice(0, index)));
  const everyone = members.length === 2 ? "Both" : "All";
  return (
    <section class="groups-view" aria-label="Selected group">
      <div class="groups-view-head">
        <div class="row">
          <div class="grow">
            <h3 class="truncate" title={group.name}>
              {group.name}
            </h3>
            <p class="row small">
              <Verdict verdict={group.verdict} worded />
              <span class="muted truncate">{group.relation}</span>
            </p>
          </div>
          <Button icon={Pencil} onClick={() => onEdit(asEdit(data))}>
            Edit
          </Button>
        </div>
        <ul class="groups-members" aria-label="Members">
          {members.map((member, index) => (
            <li>
              <abbr
                class="groups-tag"
                title={`${member.is_source ? "Source" : "Follow-up"} ${tags[index]?.slice(1)}`}
              >
                {tags[index]}
              </abbr>
              <button type="button" class="link" onClick={() => store.selectTest(member.test)}>
                <LongName name={member.name} />
              </button>
              {member.own_lines > 0 && (
                <span
                  class="muted small"
                  title={`No other member ran ${formatCount(member.own_lines)} of its ${plural(member.lines, "line")}`}
                >
                  +{plural(member.own_lines, "line")}
                </span>
              )}
              {member.wrong !== undefined && <Wrong chance={member.wrong} />}
            </li>
          ))}
        </ul>
        <Segmented
          label="Lines to show"
          value={filter}
          options={[
            {
              value: "any",
              label: `Any ran ${formatCount(shared + differing)}`,
              title: "The group’s mice",
            },
            { value: "all", label: `${everyone} ran ${formatCount(shared)}` },
            { value: "some", label: `Differences ${formatCount(differing)}` },
          ]}
          onChange={setFilter}
        />
      </div>
      <Lines id={id} filter={filter} tags={tags} />
    </section>
  );
}

/** The inferred chance that a test's output is wrong. */
export function Wrong({ chance }: { chance: number }) {
  return (
    <span
      class={chance >= 0.5 ? "badge groups-wrong" : "badge"}
      title="The chance that its output is wrong, inferred from the verdicts together with the fault"
    >
      {formatPercent(chance)} likely wrong
    </span>
  );
}

function Lines({ id, filter, tags }: { id: number; filter: RanBy; tags: string[] }) {
  const store = useStore();
  const [cursor, setCursor] = useState<{ list: string; index: number }>();
  const isRanked = !useContext(HiddenParts).includes("ranking");
  const current = isRanked ? store.element.value : null;
  const list = `${id} ${filter}`;
  return (
    <PagedList<GroupLine>
      key={list}
      label="Lines that the members ran"
      rowHeight={24}
      ask={async (session, start, count) =>
        (await session.groupDetail(id, filter, start, count))?.lines ?? {
          total: 0,
          start,
          rows: [],
        }
      }
      inputs={[]}
      selected={cursor?.list === list ? cursor.index : undefined}
      row={({ line: { place, heat, code }, ran }) => (
        <>
          <span class={place.element === current ? "groups-ran current" : "groups-ran"}>
            {ran.map((did, index) => (
              <span class={`groups-tag ${did ? (ran.includes(false) ? "some" : "") : "none"}`}>
                {did && tags[index]}
              </span>
            ))}
          </span>
          {isRanked && <i class="groups-heat" style={{ background: heatColor(heat) }} />}
          <span class="muted small truncate groups-place" title={place.name}>
            {placeLabel(place)}
          </span>
          <code class="truncate grow">{code}</code>
        </>
      )}
      onSelect={({ line: { place } }, stepping, index) => {
        setCursor({ list, index });
        store.selectElement(place.element, { replace: stepping });
      }}
      empty={
        <Empty title={filter === "some" ? "The members ran the same lines" : "No such line"} />
      }
    />
  );
}

/** "S1" for the first source, "F2" for the second follow-up. */
function tag({ is_source }: Member, before: Member[]): string {
  const number = before.filter((other) => other.is_source === is_source).length + 1;
  return `${is_source ? "S" : "F"}${number}`;
}

function asEdit({ group: { name, relation, verdict }, members }: GroupDetail): GroupEdit {
  const names = (sources: boolean) =>
    members.filter(({ is_source }) => is_source === sources).map((member) => member.name);
  return { name, relation, verdict, sources: names(true), follow_ups: names(false) };
}
