import { useStore } from "../app/context";
import type { Level } from "../generated/suspectra.js";
import { attempt, Segmented, type Option } from "../ui";

export const LEVELS: Option<Level>[] = [
  { value: "line", label: "Lines" },
  { value: "function", label: "Functions" },
  { value: "file", label: "Files" },
];

export function LevelSwitch() {
  const store = useStore();
  const choose = (level: Level) =>
    attempt(() => store.updateChoices((choices) => (choices.settings.level = level)));
  const level = store.choices.value?.settings.level ?? "line";
  return <Segmented label="Level" value={level} options={LEVELS} onChange={choose} />;
}
