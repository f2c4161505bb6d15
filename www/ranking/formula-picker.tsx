import { Pencil } from "lucide-preact";
import { useState } from "preact/hooks";
import { useStore } from "../app/context";
import { attempt, Field, IconButton } from "../ui";
import { FormulaDialog } from "./formula-dialog";
import { TechniqueSelect } from "./techniques";

export function FormulaPicker() {
  const store = useStore();
  const [editing, setEditing] = useState(false);
  const formula = store.choices.value?.settings.formula ?? "auto";
  const choose = (chosen: string) =>
    attempt(() => store.updateChoices((choices) => (choices.settings.formula = chosen)));
  const edit = () => setEditing(true);
  return (
    <div class="formula-picker">
      <Field label="Formula">
        <TechniqueSelect label="Formula" value={formula} onChoose={choose} onWriteOwn={edit} />
      </Field>
      {formula !== "auto" && <IconButton icon={Pencil} label="Edit the formula" onClick={edit} />}
      {editing && (
        <FormulaDialog formula={formula} onChoose={choose} onClose={() => setEditing(false)} />
      )}
    </div>
  );
}
