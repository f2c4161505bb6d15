const TEXT_ENTRY =
  "input:not([type=checkbox], [type=radio], [type=range]), textarea, select, [contenteditable=true]";

/** Whether a key or a paste belongs to a field or a dialog, and so not to the page. */
export function isTyping({ target }: Event): boolean {
  const isInField = target instanceof Element && target.closest(TEXT_ENTRY) !== null;
  return isInField || document.querySelector("dialog:modal") !== null;
}
