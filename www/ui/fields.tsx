import type { ComponentChildren } from "preact";
import { useId } from "preact/hooks";

export interface Option<T> {
  value: T;
  label: string;
  title?: string;
}

interface ChoiceProps<T> {
  label: string;
  value: T;
  options: readonly Option<T>[];
  onChange: (value: T) => void;
}

interface FieldProps {
  label: string;
  /** Puts the label above the control instead of before it. */
  stacked?: boolean;
  children: ComponentChildren;
}

/** Labels one native input, select or text area. */
export function Field({ label, stacked, children }: FieldProps) {
  return (
    <label class={stacked ? "field stacked" : "field"}>
      <span class="field-label">{label}</span>
      {children}
    </label>
  );
}

export function Select<T>(props: ChoiceProps<T> & { stacked?: boolean }) {
  const { label, value, options, onChange, stacked } = props;
  return (
    <Field label={label} stacked={stacked}>
      <select
        aria-label={label}
        onChange={(event) => {
          const option = options[event.currentTarget.selectedIndex];
          if (option) onChange(option.value);
        }}
      >
        {options.map((option) => (
          <option value={String(option.value)} selected={option.value === value}>
            {option.label}
          </option>
        ))}
      </select>
    </Field>
  );
}

/** Two to four choices side by side. `label` is only the group's accessible name. */
export function Segmented<T>({ label, value, options, onChange }: ChoiceProps<T>) {
  const name = useId();
  return (
    <div class="segmented" role="radiogroup" aria-label={label}>
      {options.map((option) => (
        <label title={option.title}>
          <input
            type="radio"
            name={name}
            checked={option.value === value}
            onChange={() => onChange(option.value)}
          />
          {option.label}
        </label>
      ))}
    </div>
  );
}

interface CheckboxProps {
  checked: boolean;
  disabled?: boolean;
  onChange: (checked: boolean) => void;
  children: ComponentChildren;
}

export function Checkbox({ onChange, children, ...state }: CheckboxProps) {
  return (
    <label class="checkbox">
      <input
        type="checkbox"
        {...state}
        onChange={(event) => onChange(event.currentTarget.checked)}
      />
      <span>{children}</span>
    </label>
  );
}
