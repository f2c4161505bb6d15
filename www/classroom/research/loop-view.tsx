import { FastForward, StepForward } from "lucide-preact";
import type { ComponentChildren } from "preact";
import { attempt, Button, Notice, OutcomeMark } from "../../ui";
import { nameLines } from "../parts/words";
import type { LeiLoop } from "./lei-loop";

/** Steps through Lei's loop. It must sit under the provider of the loop's store. */
export function LoopView({ loop, children }: { loop: LeiLoop; children?: ComponentChildren }) {
  const [step, rounds] = [loop.step.value, loop.rounds.value];
  const disabled = loop.busy.value || step?.kind === "done";
  return (
    <>
      <div class="row">
        <Button
          icon={StepForward}
          disabled={disabled}
          onClick={() => attempt(() => loop.advance(1))}
        >
          Run one round
        </Button>
        <Button
          icon={FastForward}
          disabled={disabled}
          onClick={() => attempt(() => loop.advance(Infinity))}
        >
          Run until it settles
        </Button>
        {children}
      </div>
      {rounds.length > 0 && (
        <ol class="classroom-rounds" aria-label="Rounds">
          {rounds.map(({ lines, found }) => (
            <li>
              Wanted: runs of {nameLines(lines)}.{" "}
              {found.length === 0 && "The generator found none."}
              {found.map(({ name, failed }) => (
                <span class="truncate" title={name}>
                  <OutcomeMark outcome={failed ? "failed" : "passed"} /> <code>{name}</code>
                </span>
              ))}
            </li>
          ))}
        </ol>
      )}
      {step?.kind === "done" && <Notice>{step.message}</Notice>}
    </>
  );
}
