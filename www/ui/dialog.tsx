import { X } from "lucide-preact";
import type { ComponentChildren } from "preact";
import { useId, useLayoutEffect, useRef, useState } from "preact/hooks";
import { Button, IconButton, type ButtonProps } from "./button";

interface DialogProps {
  title: string;
  onClose: () => void;
  wide?: boolean;
  /** Buttons at the foot, the main one last. */
  actions?: ComponentChildren;
  children: ComponentChildren;
}

/** A modal dialog, open for as long as it is rendered. */
export function Dialog({ title, onClose, wide, actions, children }: DialogProps) {
  const dialog = useRef<HTMLDialogElement>(null);
  const titleId = useId();
  useLayoutEffect(() => {
    const element = dialog.current;
    element?.showModal();
    // Closing before removal returns the focus to where it was.
    return () => element?.close();
  }, []);
  return (
    <dialog
      ref={dialog}
      class={wide ? "dialog wide" : "dialog"}
      aria-labelledby={titleId}
      onClose={onClose}
      onMouseDown={(event) => event.target === dialog.current && onClose()}
    >
      <div class="dialog-head">
        <h2 id={titleId} class="grow">
          {title}
        </h2>
        <IconButton icon={X} label="Close" onClick={onClose} />
      </div>
      <div class="dialog-body stack" tabIndex={0}>
        {children}
      </div>
      {actions && <div class="dialog-foot">{actions}</div>}
    </dialog>
  );
}

interface PopoverProps extends Pick<ButtonProps, "kind" | "icon" | "title"> {
  label: ComponentChildren;
  children: ComponentChildren;
}

const MARGIN = 8;

/** A button that opens a small panel below itself. */
export function Popover({ label, children, ...button }: PopoverProps) {
  const id = useId();
  const panel = useRef<HTMLDivElement>(null);
  const [open, setOpen] = useState(false);
  useLayoutEffect(() => {
    const anchor = panel.current?.previousElementSibling?.getBoundingClientRect();
    if (!open || !panel.current || !anchor) return;
    const rightmost = innerWidth - panel.current.offsetWidth - MARGIN;
    Object.assign(panel.current.style, {
      top: `${anchor.bottom + MARGIN}px`,
      left: `${Math.max(MARGIN, Math.min(anchor.left, rightmost))}px`,
      maxHeight: `${innerHeight - anchor.bottom - 2 * MARGIN}px`,
    });
  }, [open]);
  return (
    <>
      <Button {...button} popovertarget={id}>
        {label}
      </Button>
      <div
        ref={panel}
        id={id}
        popover="auto"
        class="popover"
        style={{ visibility: open ? "visible" : "hidden" }}
        onToggle={(event) => setOpen(event.newState === "open")}
      >
        {open && <div class="stack">{children}</div>}
      </div>
    </>
  );
}
