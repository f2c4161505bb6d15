import { RotateCcw } from "lucide-preact";
import { Timeline } from "../../feedback/timeline";
import { Button, Empty } from "../../ui";
import { LeiLoop } from "../research/lei-loop";
import { LoopView } from "../research/loop-view";
import type { Bench, Result } from "./bench";

/** A loop belongs to one run of the text, and outlives a change of tab. */
const loops = new WeakMap<Result, LeiLoop>();

export function Feedback({ bench, result }: { bench: Bench; result: Result }) {
  const { generator, oracle } = result.run.offers;
  const byGroups = bench.store.overview.value?.by_groups;
  if (!generator || !(oracle || byGroups)) {
    return (
      <Empty title="Feedback needs new tests that can be judged">
        <span>
          Add <code>inputs</code> to the tests, with a <code>check</code> or with relations.
        </span>
      </Empty>
    );
  }
  const loop =
    loops.get(result) ?? new LeiLoop(bench.store, bench.sandbox, result, () => bench.shows(result));
  loops.set(result, loop);
  return (
    <div class="stack">
      <p>
        The loop of Lei and others: generate three {byGroups ? "groups" : "tests"} that run the most
        suspicious line, rank again, and stop when the top fifth of the ranking repeats. An edit
        starts it afresh.
      </p>
      <LoopView loop={loop}>
        {loop.step.value && (
          <Button kind="quiet" icon={RotateCcw} onClick={() => bench.rerun()}>
            Start again
          </Button>
        )}
      </LoopView>
      {loop.rounds.value.length > 0 && <Timeline />}
    </div>
  );
}
