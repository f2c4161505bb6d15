import { Trash2 } from "lucide-preact";
import { useId, useState } from "preact/hooks";
import { useStore } from "../app/context";
import type { GroupEdit, GroupsOverview } from "../generated/suspectra.js";
import { Button, Dialog, ErrorNotice, Field, Segmented } from "../ui";
import { MemberPicker } from "./member-picker";
import { showGroup } from "./selection";
import { VERDICTS } from "./verdict";

interface EditorProps {
  /** The group to change. With none, a new one is made. */
  group?: GroupEdit;
  overview: GroupsOverview;
  onClose: () => void;
}

/** Picks a group's members, names its relation and sets its verdict. */
export function GroupEditor({ group, overview, onClose }: EditorProps) {
  const store = useStore();
  const relationsId = useId();
  const [error, setError] = useState<unknown>();
  const [draft, setDraft] = useState<GroupEdit>(
    group ?? {
      name: overview.free_name,
      relation: store.choices.value?.groups.at(-1)?.relation ?? "",
      sources: [],
      follow_ups: [],
      verdict: "failed",
    },
  );
  const change = (part: Partial<GroupEdit>) => setDraft((draft) => ({ ...draft, ...part }));
  const finish = (edit: GroupEdit) =>
    store
      .changeChoices(async (session) => {
        await session.setChoices(await session.choicesWithGroup(edit, !group));
        return session.findGroup(edit.name);
      })
      .then((id) => {
        showGroup(store, id ?? -1);
        onClose();
      }, setError);

  const isComplete =
    draft.name.trim() && draft.relation.trim() && draft.sources.length && draft.follow_ups.length;
  const save = () =>
    finish({ ...draft, name: group?.name ?? draft.name.trim(), relation: draft.relation.trim() });
  const actions = (
    <>
      {group && (
        <Button
          kind="danger"
          icon={Trash2}
          onClick={() => void finish({ ...group, removed: true })}
        >
          Remove
        </Button>
      )}
      <span class="muted small grow">
        {!isComplete && "A group needs a name, a relation, a source and a follow-up."}
      </span>
      <Button onClick={onClose}>Cancel</Button>
      <Button kind="primary" disabled={!isComplete} onClick={() => void save()}>
        Save
      </Button>
    </>
  );
  return (
    <Dialog title={group ? "Edit the group" : "New group"} wide onClose={onClose} actions={actions}>
      <div class="groups-fields">
        <Field label="Name" stacked>
          <input
            value={draft.name}
            disabled={!!group}
            onInput={({ currentTarget }) => change({ name: currentTarget.value })}
          />
        </Field>
        <Field label="Relation" stacked>
          <input
            value={draft.relation}
            list={relationsId}
            placeholder="What must hold, such as “same both ways”"
            onInput={({ currentTarget }) => change({ relation: currentTarget.value })}
          />
        </Field>
        <datalist id={relationsId}>
          {overview.relations.map(({ name }) => (
            <option value={name} />
          ))}
        </datalist>
        <MemberPicker
          label="Sources"
          hint="The runs that you started from."
          chosen={draft.sources}
          taken={draft.follow_ups}
          onChange={(sources) => change({ sources })}
        />
        <MemberPicker
          label="Follow-ups"
          hint="The runs that the relation made from them."
          chosen={draft.follow_ups}
          taken={draft.sources}
          onChange={(follow_ups) => change({ follow_ups })}
        />
      </div>
      <div class="row">
        <span class="field-label">The relation is</span>
        <Segmented
          label="Verdict"
          value={draft.verdict}
          options={VERDICTS}
          onChange={(verdict) => change({ verdict })}
        />
      </div>
      {error ? <ErrorNotice error={error} /> : null}
    </Dialog>
  );
}
