// Heat, problems and the selected line in the editor. They move with the text until the next run.
import { RangeSet, StateEffect, StateField, type Text } from "@codemirror/state";
import { Decoration, EditorView, gutter, GutterMarker } from "@codemirror/view";
import type { InspectedLine } from "../../generated/suspectra.js";
import { heatColor } from "../../ui";
import type { Problem } from "../sandbox/protocol";

export interface Annotations {
  heat?: InspectedLine[];
  problems?: Problem[];
  selected?: number;
}

export const setAnnotations = StateEffect.define<Annotations>();

function element(tag: string, className: string, text: string): HTMLElement {
  return Object.assign(document.createElement(tag), { className, textContent: text });
}

class CountsMarker extends GutterMarker {
  constructor(private readonly row: InspectedLine) {
    super();
  }

  override toDOM() {
    const { ef, ep, heat } = this.row;
    const marker = element("span", "classroom-counts", "");
    marker.title = `Run by ${ef} failing and ${ep} passing`;
    marker.style.borderColor = heatColor(heat);
    marker.append(
      element("span", "failed", ef > 0 ? `✕${ef}` : ""),
      element("span", "passed", ep > 0 ? `✓${ep}` : ""),
    );
    return marker;
  }
}

function build({ heat = [], problems = [], selected }: Annotations, doc: Text) {
  const lineAt = (line: number) => doc.line(Math.max(1, Math.min(line, doc.lines)));
  const mark = (line: number, attributes: Record<string, string>) =>
    Decoration.line({ attributes }).range(lineAt(line).from);
  // The style sheet draws the message: as an element, a browser could copy it into the text.
  const marks = problems.flatMap(({ line, message }) =>
    line === undefined ? [] : mark(line, { "data-problem": message }),
  );
  if (selected) marks.push(mark(selected, { class: "classroom-selected-line" }));
  const counts = heat
    .filter(({ line }) => line <= doc.lines)
    .map((row) => new CountsMarker(row).range(lineAt(row.line).from));
  return { marks: Decoration.set(marks, true), counts: RangeSet.of(counts, true) };
}

export const annotations = StateField.define<ReturnType<typeof build>>({
  create: ({ doc }) => build({}, doc),
  update({ marks, counts }, { effects, changes, newDoc }) {
    const fresh = effects.findLast((effect) => effect.is(setAnnotations));
    if (fresh) return build(fresh.value, newDoc);
    return { marks: marks.map(changes), counts: counts.map(changes) };
  },
  provide: (field) => [
    EditorView.decorations.from(field, ({ marks }) => marks),
    gutter({ markers: (view) => view.state.field(field).counts }),
  ],
});
