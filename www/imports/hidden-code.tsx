import { useStore } from "../app/context";
import { attempt, Checkbox, plural } from "../ui";

export function HiddenCode() {
  const store = useStore();
  const show = (shown: boolean) =>
    attempt(() => store.updateChoices((choices) => void (choices.settings.show_hidden = shown)));
  return (
    <div class="imports-hidden small muted">
      <Checkbox checked={store.choices.value?.settings.show_hidden ?? false} onChange={show}>
        Rank {plural(store.summary.value?.hidden_lines ?? 0, "line")} of test and third-party code
        too
      </Checkbox>
    </div>
  );
}
