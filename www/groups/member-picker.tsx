import { useState } from "preact/hooks";
import { useQuery } from "../app/context";
import { Checkbox } from "../ui";
import { SearchBox } from "../workbench/search-box";

const MOST_SHOWN = 100;

interface PickerProps {
  label: string;
  hint: string;
  chosen: string[];
  /** Tests that have the other role. */
  taken: string[];
  onChange: (chosen: string[]) => void;
}

/** Picks the tests for one role in a group. */
export function MemberPicker({ label, hint, chosen, taken, onChange }: PickerProps) {
  const [text, setText] = useState("");
  const [first] = useState(chosen);
  const { data: found } = useQuery((session) => session.possibleMembers(text, MOST_SHOWN), [text]);
  // Members stay in sight whatever is searched for, and a click never moves a row.
  const unlisted = chosen.filter((name) => !found?.includes(name));
  const names = [...new Set([...first, ...unlisted, ...(found ?? [])])];
  return (
    <fieldset class="groups-picker stack">
      <legend>
        <strong>{label}</strong> <span class="muted small">{hint}</span>
      </legend>
      <SearchBox label={`Search for ${label.toLowerCase()}`} value={text} onChange={setText} />
      <div class="groups-picker-list">
        {names.map((name) => (
          <Checkbox
            key={name}
            checked={chosen.includes(name)}
            disabled={taken.includes(name) && !chosen.includes(name)}
            onChange={(on) =>
              onChange(on ? [...chosen, name] : chosen.filter((other) => other !== name))
            }
          >
            {name}
          </Checkbox>
        ))}
        {found?.length === 0 && <p class="muted small">No test with coverage matches.</p>}
        {found?.length === MOST_SHOWN && <p class="muted small">Search to see other tests.</p>}
      </div>
    </fieldset>
  );
}
