import { Check, Copy, type LucideIcon } from "lucide-preact";
import type { ComponentProps } from "preact";
import { useState } from "preact/hooks";
import { attempt } from "./notice";

export interface ButtonProps extends Omit<ComponentProps<"button">, "class" | "icon"> {
  kind?: "plain" | "primary" | "quiet" | "danger";
  icon?: LucideIcon;
  class?: string;
  /** Ignores the second click of a double click, which would act on whatever has taken its place. */
  once?: boolean;
}

export function Button({
  kind = "plain",
  icon: Icon,
  once,
  onClick,
  children,
  ...rest
}: ButtonProps) {
  const click: typeof onClick = (event) =>
    once && event.detail > 1 ? undefined : onClick?.(event);
  return (
    <button type="button" {...rest} onClick={click} class={`button ${kind} ${rest.class ?? ""}`}>
      {Icon && <Icon />}
      {children}
    </button>
  );
}

/** A button with only an icon; `label` is its tooltip and its accessible name. */
export function IconButton({ label, ...rest }: ButtonProps & { icon: LucideIcon; label: string }) {
  return (
    <Button
      kind="quiet"
      aria-label={label}
      title={label}
      {...rest}
      class={`icon-only ${rest.class ?? ""}`}
    />
  );
}

export function CopyButton({ text, label = "Copy" }: { text: string; label?: string }) {
  const [copied, setCopied] = useState(false);
  const copy = async () => {
    await navigator.clipboard.writeText(text);
    setCopied(true);
    setTimeout(() => setCopied(false), 1500);
  };
  return (
    <IconButton
      icon={copied ? Check : Copy}
      label={copied ? "Copied" : label}
      onClick={() => attempt(copy)}
    />
  );
}
