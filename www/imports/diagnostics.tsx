import type { ComponentChildren } from "preact";
import { useState } from "preact/hooks";
import type { Diagnostic } from "../generated/suspectra.js";
import { CodeBlock, Dialog, Notice } from "../ui";
import { Recipes } from "./recipes";

const TONES = { error: "error", warning: "warning", note: "info" } as const;

const RECIPES_TITLE = "How do I get these files?";

function RecipesLink() {
  const [isOpen, setOpen] = useState(false);
  return (
    <>
      <button type="button" class="link" onClick={() => setOpen(true)}>
        {RECIPES_TITLE}
      </button>
      {isOpen && (
        <Dialog title={RECIPES_TITLE} wide onClose={() => setOpen(false)}>
          <Recipes />
        </Dialog>
      )}
    </>
  );
}

const withLink = (text: string) =>
  text.split(RECIPES_TITLE).map((part, index) => (index > 0 ? [<RecipesLink />, part] : part));

const withCode = (text: string) =>
  text
    .split(/`([^`\n]+)`/)
    .map((part, index) => (index % 2 ? <code>{part}</code> : withLink(part)));

/** Splits a hint into prose and runs of commands, which are the lines that start with two spaces. */
function Hint({ text }: { text: string }) {
  const pieces = text.split(/((?:^ {2}.*\n?)+)/m).filter((piece) => piece.trim());
  return (
    <div class="imports-hint stack">
      {pieces.map((piece) =>
        piece.startsWith("  ") ? (
          <CodeBlock text={piece.replace(/^ {2}/gm, "").trimEnd()} />
        ) : (
          <div>{withCode(piece.trim())}</div>
        ),
      )}
    </div>
  );
}

interface DiagnosticNoticeProps {
  diagnostic: Diagnostic;
  actions?: ComponentChildren;
  onDismiss?: () => void;
}

export function DiagnosticNotice({ diagnostic, ...rest }: DiagnosticNoticeProps) {
  return (
    <Notice tone={TONES[diagnostic.severity]} title={diagnostic.message} {...rest}>
      {diagnostic.recipe ? (
        <div class="imports-hint stack">
          <p>Record coverage per test:</p>
          <Recipes first={diagnostic.recipe} />
        </div>
      ) : (
        <Hint text={diagnostic.hint} />
      )}
    </Notice>
  );
}

export function Diagnostics({ diagnostics }: { diagnostics: readonly Diagnostic[] }) {
  return (
    <div class="stack">
      {diagnostics.map((diagnostic) => (
        <DiagnosticNotice key={diagnostic.message} diagnostic={diagnostic} />
      ))}
    </div>
  );
}
