import { Checkbox } from "../../ui";

interface LinePickerProps {
  label: string;
  program: string;
  picked: number[];
  onChange: (lines: number[]) => void;
}

export function LinePicker({ label, program, picked, onChange }: LinePickerProps) {
  const set = (line: number, on: boolean) =>
    onChange(on ? [...picked, line].sort((a, b) => a - b) : picked.filter((one) => one !== line));
  return (
    <fieldset class="classroom-lines">
      <legend class="field-label">{label}</legend>
      <div class="classroom-framed">
        {program.split("\n").map(
          (text, index) =>
            /\w/.test(text.replace(/^\s*(\/\/|#\s).*/, "")) && (
              <Checkbox checked={picked.includes(index + 1)} onChange={(on) => set(index + 1, on)}>
                <span class="muted number">{index + 1}</span> <code>{text}</code>
              </Checkbox>
            ),
        )}
      </div>
    </fieldset>
  );
}
