import { defaultKeymap, history, historyKeymap, indentWithTab } from "@codemirror/commands";
import { javascriptLanguage } from "@codemirror/lang-javascript";
import { bracketMatching, indentOnInput, indentUnit, StreamLanguage } from "@codemirror/language";
import { python } from "@codemirror/legacy-modes/mode/python";
import { EditorState } from "@codemirror/state";
import { EditorView, keymap, lineNumbers } from "@codemirror/view";
import { useLayoutEffect, useRef } from "preact/hooks";
import { codeTheme } from "../../ui/code";
import { inLanguage } from "../language";
import type { Code } from "../sandbox/protocol";
import { annotations, setAnnotations, type Annotations } from "./editor-annotations";

const SYNTAX = {
  javascript: [javascriptLanguage],
  python: [StreamLanguage.define(python), indentUnit.of("    ")],
};

interface EditorProps extends Annotations {
  /** Its language, if that may not be the page's. */
  code?: Pick<Code, "language">;
  label: string;
  value: string;
  /** Without it, the text cannot be changed. */
  onChange?: (text: string) => void;
  onPickLine?: (line: number) => void;
}

/** A code editor. A new `value` from outside is an edit like any other, so it can be undone. */
export function Editor(props: EditorProps) {
  const { label, value, heat, problems, selected } = props;
  const host = useRef<HTMLDivElement>(null);
  const view = useRef<EditorView>(undefined);
  const latest = useRef(props);
  latest.current = props;

  useLayoutEffect(() => {
    const listener = EditorView.updateListener.of((update) => {
      const { doc, selection } = update.state;
      const text = update.docChanged ? doc.toString() : latest.current.value;
      if (text !== latest.current.value) latest.current.onChange?.(text);
      if (update.transactions.some((change) => change.isUserEvent("select"))) {
        latest.current.onPickLine?.(doc.lineAt(selection.main.head).number);
      }
    });
    view.current = new EditorView({
      parent: host.current ?? undefined,
      doc: value,
      extensions: [
        lineNumbers(),
        annotations,
        history(),
        indentOnInput(),
        bracketMatching(),
        inLanguage(SYNTAX, props.code),
        codeTheme,
        EditorView.lineWrapping,
        keymap.of([...defaultKeymap, ...historyKeymap, indentWithTab]),
        EditorState.readOnly.of(!props.onChange),
        EditorView.contentAttributes.of({ "aria-label": label, tabindex: "0" }),
        listener,
      ],
    });
    return () => view.current?.destroy();
  }, []);

  useLayoutEffect(() => {
    const doc = view.current?.state.doc;
    if (doc && doc.toString() !== value) {
      view.current?.dispatch({ changes: { from: 0, to: doc.length, insert: value } });
    }
  }, [value]);

  useLayoutEffect(() => {
    view.current?.dispatch({ effects: setAnnotations.of({ heat, problems, selected }) });
  }, [heat, problems, selected]);

  useLayoutEffect(() => {
    const editor = view.current;
    if (!editor || !selected || selected > editor.state.doc.lines) return;
    // Only the editor scrolls, and never under the hands of somebody who is typing.
    if (editor.hasFocus) return;
    const { top, bottom } = editor.lineBlockAt(editor.state.doc.line(selected).from);
    const { scrollTop, clientHeight } = editor.scrollDOM;
    if (top < scrollTop || bottom > scrollTop + clientHeight) {
      editor.scrollDOM.scrollTop = top - clientHeight / 2;
    }
  }, [selected]);

  return <div class="classroom-editor" ref={host} />;
}
