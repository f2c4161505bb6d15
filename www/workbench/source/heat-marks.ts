// CodeMirror extensions that draw suspicion: line tints, the gutter's counts and the selection.
import { RangeSet, type Extension, type Text } from "@codemirror/state";
import { Decoration, EditorView, gutter, GutterMarker } from "@codemirror/view";
import type { SourceLine } from "../../generated/suspectra.js";
import { heatColor, heatStep } from "../../ui";

const short = new Intl.NumberFormat("en", { notation: "compact" });

function span(className: string, text = ""): HTMLElement {
  return Object.assign(document.createElement("span"), { className, textContent: text });
}

const SIDES = {
  both: "Both tests run it",
  failing: "Only the failing test runs it",
  passing: "Only the passing test runs it",
  neither: "Neither test runs it",
};

/** Which of a failing test and its most similar passing one run a line. */
function sideOf({ ran, passing_ran }: SourceLine): keyof typeof SIDES {
  if (ran) return passing_ran ? "both" : "failing";
  return passing_ran ? "passing" : "neither";
}

function tintOf(line: SourceLine): string | undefined {
  if (line.passing_ran !== undefined) return `source-run-by-${sideOf(line)}`;
  return line.heat > 0 ? `source-heat-${heatStep(line.heat)}` : undefined;
}

class CountsMarker extends GutterMarker {
  constructor(readonly line: SourceLine) {
    super();
  }

  override toDOM(): Node {
    const { ef, ep, heat, ran, passing_ran, has_note } = this.line;
    const bar = span("source-heat");
    bar.style.background = heatColor(heat);
    const marker = span("source-marker");
    marker.title = `Run by ${ef} failing and ${ep} passing${has_note ? ". Has a note" : ""}`;
    if (passing_ran !== undefined) {
      marker.title = SIDES[sideOf(this.line)];
      marker.append(
        span("source-failed", ran ? "✕" : ""),
        span("source-passed", passing_ran ? "✓" : ""),
        span(""),
        bar,
      );
      return marker;
    }
    marker.append(
      span("source-failed", ef > 0 ? `✕${short.format(ef)}` : ""),
      span("source-passed", ep > 0 ? `✓${short.format(ep)}` : ""),
      span("source-flag", ran ? "●" : has_note ? "✎" : ""),
      bar,
    );
    return marker;
  }
}

/** Source that has changed since the run may be shorter than the coverage says. */
function inDocument(lines: SourceLine[], doc: Text): SourceLine[] {
  return lines.filter(({ line }) => line >= 1 && line <= doc.lines);
}

export function heatMarks(allLines: SourceLine[], doc: Text): Extension {
  const lines = inDocument(allLines, doc);
  const start = ({ line }: SourceLine) => doc.line(line).from;
  const tints = lines
    .filter(tintOf)
    .map((line) => Decoration.line({ class: tintOf(line) }).range(start(line)));
  const markers = RangeSet.of(
    lines.map((line) => new CountsMarker(line).range(start(line))),
    true,
  );
  const widest = (count: "ef" | "ep") =>
    lines.reduce((most, line) => Math.max(most, Math.min(4, String(line[count]).length)), 1);
  const style = `--failed-digits: ${widest("ef")}; --passed-digits: ${widest("ep")}`;
  return [
    EditorView.decorations.of(Decoration.set(tints, true)),
    EditorView.editorAttributes.of({ style }),
    gutter({ markers: () => markers }),
  ];
}

export function selectionMark(line: number | undefined, doc: Text): Extension {
  if (!line || line > doc.lines) return [];
  const mark = Decoration.line({ class: "source-selected" }).range(doc.line(line).from);
  return EditorView.decorations.of(Decoration.set([mark]));
}
