import { ArrowDown, ArrowUp, Check, CircleDashed, Minus, X } from "lucide-preact";
import type { ComponentChildren } from "preact";
import { CopyButton } from "./button";
import { formatCount } from "./format";

interface SectionProps {
  title: ComponentChildren;
  /** A count or small controls, shown at the end of the title's row. */
  aside?: ComponentChildren;
  children?: ComponentChildren;
}

/** A titled part of a pane. */
export function Section({ title, aside, children }: SectionProps) {
  return (
    <section class="section stack">
      <div class="row">
        <h3 class="grow">{title}</h3>
        {aside}
      </div>
      {children}
    </section>
  );
}

/** Fills a pane that has nothing to show, and says what would fill it. */
export function Empty({ title, children }: { title: string; children?: ComponentChildren }) {
  return (
    <div class="empty">
      <strong>{title}</strong>
      {children}
    </div>
  );
}

/** Commands or output, with a button that copies them. */
export function CodeBlock({ text }: { text: string }) {
  return (
    <div class="code-block">
      <pre>{text}</pre>
      <CopyButton text={text} />
    </div>
  );
}

/** A sentence in which every second part is code. */
export function Sentence({ parts }: { parts: string[] }) {
  return <>{parts.map((part, at) => (at % 2 ? <code class="quoted">{part}</code> : part))}</>;
}

/** By how many places an entry rose or, if negative, fell. */
export function Rise({ places }: { places: number }) {
  if (places === 0) return null;
  const Arrow = places > 0 ? ArrowUp : ArrowDown;
  return (
    <span class={places > 0 ? "rise up" : "rise"}>
      <Arrow role="img" aria-label={places > 0 ? "up" : "down"} />
      {formatCount(Math.abs(places))}
    </span>
  );
}

const OUTCOME_ICONS = { failed: X, passed: Check, skipped: Minus, unknown: CircleDashed };

interface OutcomeMarkProps {
  outcome: keyof typeof OUTCOME_ICONS;
  /** Text beside the mark. Without it, the outcome is only the mark's accessible name. */
  label?: string;
}

/** An outcome as a shape and a colour, so that it never depends on colour alone. */
export function OutcomeMark({ outcome, label }: OutcomeMarkProps) {
  const Icon = OUTCOME_ICONS[outcome];
  const name = label ? {} : ({ role: "img", "aria-label": outcome, title: outcome } as const);
  return (
    <span class={`outcome ${outcome}`} {...name}>
      <Icon stroke-width={2.5} />
      {label}
    </span>
  );
}
