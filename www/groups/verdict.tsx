import type { Outcome } from "../generated/suspectra.js";
import { OutcomeMark } from "../ui";

export const VERDICTS: readonly { value: Outcome; label: string }[] = [
  { value: "failed", label: "Violated" },
  { value: "passed", label: "Satisfied" },
  { value: "unknown", label: "Not checked" },
];

/** A group's verdict as a mark, with its word if `worded`. */
export function Verdict({ verdict, worded }: { verdict: Outcome; worded?: boolean }) {
  const word = VERDICTS.find(({ value }) => value === verdict)?.label;
  if (worded) return <OutcomeMark outcome={verdict} label={word} />;
  return (
    <span class="groups-mark" role="img" aria-label={word} title={word}>
      <OutcomeMark outcome={verdict} label=" " />
    </span>
  );
}
