import { History, Repeat } from "lucide-preact";
import { useState } from "preact/hooks";
import { useStore } from "../app/context";
import type { Store } from "../app/store";
import { vocabulary } from "../app/words";
import type { LoopSettings } from "../generated/suspectra.js";
import { attempt, Button, Field, Notice, Section, toast } from "../ui";

export function isReplaying(store: Store): boolean {
  return store.choices.value?.feedback.start !== undefined;
}

/** Says on every tab that outcomes are held back, since the ranking is then not the best known. */
export function ReplayNotice() {
  const store = useStore();
  const end = () => store.changeChoices((session) => session.endReplay());
  return (
    <Notice actions={<Button onClick={() => attempt(end)}>End the replay</Button>}>
      This is a replay: each {vocabulary(store.overview.value).result} is held back until you reveal
      it.
    </Notice>
  );
}

/** Offers a replay of a run whose outcomes are known, unless that would drop what a person entered. */
export function StartReplay() {
  const store = useStore();
  const summary = store.summary.value;
  const totals = summary?.[summary.oracle];
  const hasRounds = store.choices.value?.feedback.rounds.length !== 0;
  if (!summary?.answer || !totals || totals.failed + totals.passed < 2 || hasRounds) return null;
  const { trial, result } = vocabulary(store.overview.value);
  const start = () => store.changeChoices((session) => session.startReplay([]));
  return (
    <Section title="Replay">
      <p class="muted">
        See how few {trial}s this ranking needs: hold back every {result} but the first failure,
        then reveal one suggestion at a time.
      </p>
      <div>
        <Button icon={History} onClick={() => attempt(start)}>
          Replay from one failure
        </Button>
      </div>
    </Section>
  );
}

interface LoopControlsProps {
  settings: LoopSettings;
  onChange: (settings: LoopSettings) => void;
}

/** Runs Lei's loop on the outcomes that a replay holds back. */
export function LoopControls({ settings, onChange }: LoopControlsProps) {
  const store = useStore();
  const { trial } = vocabulary(store.overview.value);
  const [running, setRunning] = useState(false);
  const run = async () => {
    setRunning(true);
    try {
      const last = await store.withTask("Running the feedback loop", () =>
        store.changeChoices((session) => session.runLoop(settings)),
      );
      if (last.kind === "done") toast(last.message, last.reason === "settled" ? "success" : "info");
    } finally {
      setRunning(false);
    }
  };
  const field = (label: string, key: keyof LoopSettings, max: number, scale = 1) => (
    <Field label={label} stacked>
      <input
        type="number"
        required
        min={1}
        max={max}
        defaultValue={Math.round((settings[key] ?? 0) * scale)}
        onChange={({ currentTarget: input }) => {
          if (input.validity.valid) onChange({ ...settings, [key]: input.valueAsNumber / scale });
        }}
      />
    </Field>
  );
  return (
    <Section title={<abbr title="Lei and others, 2012">The feedback loop</abbr>}>
      <p class="muted">
        Reveals {trial}s that run the most suspicious line, a batch at a time, until the top of the
        ranking repeats.
      </p>
      <form
        class="row feedback-loop"
        onSubmit={(event) => {
          event.preventDefault();
          attempt(run);
        }}
      >
        {field("Batch", "batch", 1e6)}
        {field("Top (%)", "share", 100, 100)}
        {field("Budget", "budget", 1e6)}
        <Button type="submit" icon={Repeat} disabled={running}>
          Run the loop
        </Button>
      </form>
    </Section>
  );
}
