import { signal } from "@preact/signals";
import { CircleAlert, CircleCheck, Info, TriangleAlert, X } from "lucide-preact";
import type { ComponentChildren } from "preact";
import { useEffect, useRef } from "preact/hooks";
import { Cancelled, describeError } from "../engine/errors";
import { IconButton } from "./button";

const ICONS = { info: Info, success: CircleCheck, warning: TriangleAlert, error: CircleAlert };

export type Tone = keyof typeof ICONS;

interface NoticeProps {
  tone?: Tone;
  title?: ComponentChildren;
  /** Buttons at the end of the notice. */
  actions?: ComponentChildren;
  onDismiss?: () => void;
  children?: ComponentChildren;
}

export function Notice({ tone = "info", title, actions, onDismiss, children }: NoticeProps) {
  const Icon = ICONS[tone];
  return (
    <div class={`notice ${tone}`} role={tone === "error" ? "alert" : "status"}>
      <Icon />
      <div class="stack grow">
        {title && <strong>{title}</strong>}
        {children && <div>{children}</div>}
      </div>
      {actions}
      {onDismiss && <IconButton icon={X} label="Dismiss" onClick={onDismiss} />}
    </div>
  );
}

/** Shows whatever a failed call threw. */
export function ErrorNotice({ error }: { error: unknown }) {
  return <Notice tone="error">{describeError(error)}</Notice>;
}

interface Toast {
  message: string;
  tone: Tone;
}

const toasts = signal<Toast[]>([]);

function dismiss(gone: Toast) {
  toasts.value = toasts.value.filter((other) => other !== gone);
}

/** Shows a message in a corner. Warnings and errors stay until they are dismissed. */
export function toast(message: string, tone: Tone = "info"): void {
  const added = { message, tone };
  toasts.value = [...toasts.peek().filter((other) => other.message !== message), added].slice(-3);
  if (tone === "info" || tone === "success") setTimeout(() => dismiss(added), 5000);
}

/** Shows a failure as a toast. Work that the user cancelled is no failure. */
export function showError(error: unknown): void {
  if (!(error instanceof Cancelled)) toast(describeError(error), "error");
}

/** Runs an event handler's work and shows its failure, if any. */
export function attempt(work: () => Promise<unknown>): void {
  work().catch(showError);
}

export function Toasts() {
  const layer = useRef<HTMLDivElement>(null);
  const shown = toasts.value;
  useEffect(() => {
    // Reopening lifts the toasts above any dialog that opened since.
    layer.current?.togglePopover(false);
    layer.current?.togglePopover(shown.length > 0);
  }, [shown]);
  return (
    <div ref={layer} class="toasts" popover="manual">
      <div class="stack">
        {shown.map((item) => (
          <Notice key={item.message} tone={item.tone} onDismiss={() => dismiss(item)}>
            {item.message}
          </Notice>
        ))}
      </div>
    </div>
  );
}
