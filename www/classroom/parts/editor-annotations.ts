// Heat, problems and the selected line in the editor. They move with the text until the next run.
import { RangeSet, StateEffect, StateField, type Text } from "@codemirror/state";
import { Decoration, EditorView, gutter, GutterMarker, WidgetType } from "@codemirror/view";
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
      element("span", ef > 0 ? "failed" : "", `${ef}✗`),
      element("span", ep > 0 ? "passed" : "", `${ep}✓`),
    );
    return marker;
  }
}

class ProblemWidget extends WidgetType {
  constructor(private readonly message: string) {
    super();
  }

  override eq(other: ProblemWidget) {
    return other.message === this.message;
  }

  toDOM() {
    return element("span", "classroom-problem", this.message);
  }
}

function build({ heat = [], problems = [], selected }: Annotations, doc: Text) {
  const lineAt = (line: number) => doc.line(Math.max(1, Math.min(line, doc.lines)));
  const tint = (line: number, name: string) =>
    Decoration.line({ class: name }).range(lineAt(line).from);
  const marks = problems.flatMap(({ line, message }) => {
    if (line === undefined) return [];
    const widget = Decoration.widget({ widget: new ProblemWidget(message), side: 1 });
    return [tint(line, "classroom-problem-line"), widget.range(lineAt(line).to)];
  });
  if (selected) marks.push(tint(selected, "classroom-selected-line"));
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
