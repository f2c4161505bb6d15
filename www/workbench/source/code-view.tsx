import { Compartment, EditorState } from "@codemirror/state";
import { EditorView, lineNumbers } from "@codemirror/view";
import { useLayoutEffect, useMemo, useRef } from "preact/hooks";
import { useStore } from "../../app/context";
import type { SourceLine, SourceView } from "../../generated/suspectra.js";
import { attempt, heatColor, Notice } from "../../ui";
import { codeTheme } from "../../ui/code";
import { heatMarks, selectionMark } from "./heat-marks";
import { languageOf } from "./languages";
import { stepThroughFile } from "./stepping";

const heat = new Compartment();
const selection = new Compartment();

export function CodeView({ source, text }: { source: SourceView; text: string }) {
  const store = useStore();
  const host = useRef<HTMLDivElement>(null);
  const editor = useRef<EditorView>(undefined);
  const clickedLine = useRef<number>(undefined);
  const { path, lines } = source;
  const selected = lines.find(({ element }) => element === store.element.value)?.line;
  const lineCount = useMemo(() => text.split("\n").length, [text]);

  useLayoutEffect(() => {
    const view = new EditorView({ parent: host.current ?? undefined });
    editor.current = view;
    return () => view.destroy();
  }, []);

  useLayoutEffect(() => {
    const state = EditorState.create({
      doc: text,
      extensions: [
        codeTheme,
        languageOf(path),
        lineNumbers(),
        heat.of([]),
        selection.of([]),
        EditorView.editable.of(false),
        EditorView.contentAttributes.of({
          "aria-label": `Source of ${path}`,
          "aria-readonly": "true",
          tabindex: "0",
        }),
      ],
    });
    editor.current?.setState(state);
  }, [path, text]);

  useLayoutEffect(() => {
    const view = editor.current;
    view?.dispatch({ effects: heat.reconfigure(heatMarks(lines, view.state.doc)) });
  }, [path, text, lines]);

  useLayoutEffect(() => {
    const view = editor.current;
    if (!view) return;
    view.dispatch({ effects: selection.reconfigure(selectionMark(selected, view.state.doc)) });
    // A line that was clicked must not jump from under the pointer.
    if (selected && selected <= view.state.doc.lines && selected !== clickedLine.current)
      reveal(view, selected);
    clickedLine.current = undefined;
  }, [path, text, selected]);

  const select = (line?: SourceLine) => line && store.navigate({ element: line.element });
  const onClick = (event: MouseEvent) => {
    const view = editor.current;
    const onText =
      event.target instanceof Element && event.target.closest(".cm-content, .cm-gutters");
    if (!view || !onText || getSelection()?.isCollapsed === false) return;
    const block = view.lineBlockAtHeight(event.clientY - view.documentTop);
    const { number } = view.state.doc.lineAt(block.from);
    const clicked = lines.find(({ line }) => line === number);
    clickedLine.current = clicked?.line;
    if (clicked) store.selectElement(clicked.element);
  };
  const onKeyDown = (event: KeyboardEvent) => {
    if (event.key !== "ArrowDown" && event.key !== "ArrowUp") return;
    event.preventDefault();
    attempt(() => stepThroughFile(store, event.key === "ArrowDown" ? 1 : -1, false));
  };

  return (
    <>
      {lines.some(({ line }) => line > lineCount) && (
        <Notice tone="warning">
          This file is shorter than its coverage says. It may have changed since the tests ran.
        </Notice>
      )}
      <div class="source-code">
        <div ref={host} class="source-editor" onClick={onClick} onKeyDown={onKeyDown} />
        <ScrollMarks lines={lines} lineCount={lineCount} onSelect={select} />
      </div>
    </>
  );
}

const CONTEXT_PIXELS = 72;

/** Centres a line unless it is in sight, with some lines around it. Only the editor scrolls, never the page around it. */
function reveal(view: EditorView, line: number) {
  view.requestMeasure({
    // By the next frame, a shorter file may have taken this one's place.
    read: ({ state: { doc } }) => view.lineBlockAt(doc.line(Math.min(line, doc.lines)).from),
    write({ top, bottom }) {
      const scroller = view.scrollDOM;
      const margin = Math.min(CONTEXT_PIXELS, scroller.clientHeight / 4);
      const inSight =
        top - margin >= scroller.scrollTop &&
        bottom + margin <= scroller.scrollTop + scroller.clientHeight;
      if (!inSight) scroller.scrollTop = top - scroller.clientHeight / 3;
    },
  });
}

const SCROLL_MARKS = 200;

interface ScrollMarksProps {
  lines: SourceLine[];
  lineCount: number;
  onSelect: (line: SourceLine) => void;
}

/** The whole file's heat along the scrollbar. The keys n and p visit the same lines. */
function ScrollMarks({ lines, lineCount, onSelect }: ScrollMarksProps) {
  const marks = useMemo(() => {
    const hottest = new Map<number, SourceLine>();
    for (const line of lines) {
      const band = Math.floor((line.line / lineCount) * SCROLL_MARKS);
      if (line.heat > (hottest.get(band)?.heat ?? 0)) hottest.set(band, line);
    }
    return [...hottest.values()];
  }, [lines, lineCount]);
  return (
    <div class="source-scroll-marks" aria-hidden="true">
      {marks.map((mark) => (
        <i
          title={`Line ${mark.line}`}
          style={{
            top: `${((mark.line - 1) / lineCount) * 100}%`,
            background: heatColor(mark.heat),
          }}
          onClick={() => onSelect(mark)}
        />
      ))}
    </div>
  );
}
