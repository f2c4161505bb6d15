// The core's tables of formulas and refinements, as the page offers them.
import { useAsync } from "../app/context";
import { engine } from "../engine/engine";

/** The table starts with this many formulas that most people mean. */
const BEST_KNOWN = 5;

export function useTechniques() {
  const { data } = useAsync(
    () => Promise.all([engine.core.formulas(), engine.core.refinements()]),
    [],
  );
  return { formulas: data?.[0] ?? [], refinements: data?.[1] ?? [] };
}

/** What to call the technique that a `formula` setting names. */
export function TechniqueTitle({ formula }: { formula: string }) {
  const { data } = useAsync(() => engine.core.techniqueTitle(formula), [formula]);
  return <>{data ?? formula}</>;
}

/** The value of the option that asks for the formula editor. No formula can be written this way. */
const OWN = "?";

interface TechniqueSelectProps {
  label: string;
  /** The current `formula` setting. Without one, the select shows `label` and acts as a menu. */
  value?: string;
  onChoose: (formula: string) => void;
  onWriteOwn: () => void;
}

export function TechniqueSelect({ label, value = "", onChoose, onWriteOwn }: TechniqueSelectProps) {
  const { formulas, refinements } = useTechniques();
  const groups = {
    "Best known": formulas.slice(0, BEST_KNOWN),
    "Refinements of Ochiai": refinements,
    "More formulas": formulas.slice(BEST_KNOWN),
  };
  const isListed =
    value === "auto" || [...formulas, ...refinements].some((it) => it.name === value);
  const onChange = ({ currentTarget: select }: { currentTarget: HTMLSelectElement }) => {
    const chosen = select.value;
    if (chosen === OWN || !value) select.value = value;
    if (chosen === OWN) onWriteOwn();
    else onChoose(chosen);
  };
  return (
    <select class="technique-select" aria-label={label} onChange={onChange}>
      {!isListed && (
        <option key="current" value={value} selected>
          {value ? <TechniqueTitle formula={value} /> : label}
        </option>
      )}
      <option key="auto" value="auto" selected={value === "auto"}>
        auto
      </option>

      {Object.entries(groups).map(([group, rows]) => (
        <optgroup key={group} label={group}>
          {rows.map((row) => (
            <option
              value={row.name}
              selected={row.name === value}
              title={"about" in row ? row.about : row.definition}
            >
              {row.title}
            </option>
          ))}
        </optgroup>
      ))}
      {/* Last, since arrow keys choose each option that they pass. */}
      <option key="own" value={OWN}>
        Your own…
      </option>
    </select>
  );
}
