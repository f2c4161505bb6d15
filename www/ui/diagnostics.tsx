import type { Diagnostic } from "../generated/suspectra.js";
import { CodeBlock } from "./content";
import { Notice } from "./notice";

const COMMAND_LINES = /((?:^ {2}.*\n?)+)/m;

/** What to do. Lines of a hint that start with two spaces are commands, to be copied. */
function Hint({ hint }: { hint: string }) {
  return (
    <div class="stack hint">
      {hint.split(COMMAND_LINES).map((part, index) => {
        if (index % 2 === 1) return <CodeBlock text={part.replace(/^ {2}/gm, "").trimEnd()} />;
        return part.trim() && <p>{part.trim()}</p>;
      })}
    </div>
  );
}

export function DiagnosticNotice(props: { diagnostic: Diagnostic; onDismiss?: () => void }) {
  const { severity, message, hint } = props.diagnostic;
  return (
    <Notice
      tone={severity === "note" ? "info" : severity}
      title={message}
      onDismiss={props.onDismiss}
    >
      {hint && <Hint hint={hint} />}
    </Notice>
  );
}

export function Diagnostics({ diagnostics }: { diagnostics: readonly Diagnostic[] }) {
  return (
    <>
      {diagnostics.map((diagnostic) => (
        <DiagnosticNotice diagnostic={diagnostic} />
      ))}
    </>
  );
}
