import { HighlightStyle, syntaxHighlighting } from "@codemirror/language";
import type { Extension } from "@codemirror/state";
import { EditorView } from "@codemirror/view";
import { tags } from "@lezer/highlight";

const colors = HighlightStyle.define([
  { tag: [tags.keyword, tags.meta], color: "var(--code-keyword)" },
  { tag: [tags.string, tags.regexp], color: "var(--code-string)" },
  { tag: [tags.number, tags.bool, tags.null, tags.atom], color: "var(--code-literal)" },
  { tag: [tags.typeName, tags.definition(tags.variableName)], color: "var(--code-name)" },
  { tag: tags.comment, color: "var(--code-comment)", fontStyle: "italic" },
]);

const surfaces = EditorView.theme({
  "&": { height: "100%", fontSize: "var(--size-dense)", backgroundColor: "var(--surface)" },
  "&.cm-focused": { outline: "none" },
  ".cm-scroller": {
    fontFamily: "var(--font-code)",
    fontVariantLigatures: "none",
    lineHeight: "1.7",
  },
  ".cm-content": { caretColor: "var(--text)" },
  ".cm-gutters": { border: "none", backgroundColor: "var(--surface)", color: "var(--text-muted)" },
  ".cm-lineNumbers .cm-gutterElement": { padding: "0 0.625rem 0 1rem" },
  ".cm-tooltip": { border: "1px solid var(--line)", backgroundColor: "var(--surface-raised)" },
});

/** The page's look for any CodeMirror view. */
export const codeTheme: Extension = [surfaces, syntaxHighlighting(colors)];
