// A person's changes as one list, read from the choices. Settings are not among them.
import type { Choices, Entered, MarkKind, MarkTarget } from "../generated/suspectra.js";
import { formatCount } from "../ui";
import { GROUPS, TESTS } from "./words";

export interface Change {
  text: string;
  /** Takes it out of the choices. */
  remove: (choices: Choices) => void;
}

export const MARK_WORDS: Record<MarkKind, string> = {
  fine: "fine",
  near: "near the fault",
  fault: "the fault",
};

function placeName(place: MarkTarget): string {
  if (place.level === "line") return place.element;
  return place.level === "file" ? place.file : `${place.file}:${place.name}`;
}

function describeRound(round: Entered[]): string {
  const [{ name, group, failed } = { name: "", group: false, failed: undefined }] = round;
  const words = group ? GROUPS : TESTS;
  const what =
    failed === undefined ? "revealed" : `entered as ${words[failed ? "failed" : "passed"]}`;
  const others = round.length > 1 ? `, with ${formatCount(round.length - 1)} more` : "";
  return `${name} is ${what.toLowerCase()}${others}`;
}

export function changesIn(choices: Choices | null): Change[] {
  if (!choices) return [];
  const kind = <Item>(list: (choices: Choices) => Item[], describe: (item: Item) => string) =>
    list(choices).map((item) => ({
      text: describe(item),
      remove(present: Choices) {
        const at = list(present).findLastIndex((it) => JSON.stringify(it) === JSON.stringify(item));
        if (at >= 0) list(present).splice(at, 1);
      },
    }));
  return [
    kind(
      (it) => it.repairs.left_out_inputs,
      (path) => `The file ${path} is left out`,
    ),
    kind(
      (it) => it.repairs.left_out_paths,
      (path) => `The code in ${path} is left out`,
    ),
    kind(
      (it) => it.repairs.left_out_tests,
      (test) => `The test ${test} is left out`,
    ),
    kind(
      (it) => it.repairs.links,
      (it) => `The coverage of ${it.coverage} is ${it.test}'s`,
    ),
    kind(
      (it) => it.repairs.outcomes,
      (it) => `${it.test} counts as ${it.outcome}`,
    ),
    kind(
      (it) => it.groups,
      (it) => `The group ${it.name} is ${it.removed ? "removed" : "edited"}`,
    ),
    kind((it) => it.feedback.rounds, describeRound),
    kind(
      (it) => it.feedback.marks,
      (it) => `${placeName(it.place)} is marked as ${MARK_WORDS[it.kind]}`,
    ),
    kind(
      (it) => it.notes,
      (it) => `A note on ${it.element}: ${it.text}`,
    ),
  ].flat();
}

const LONGEST_LABEL = 120;

/** What to call the step from one set of choices to another. None is needed if only settings differ. */
export function describeStep(before: Choices, after: Choices): string | undefined {
  const work = (choices: Choices) => JSON.stringify({ ...choices, settings: null });
  if (work(before) === work(after)) return undefined;
  const [was, is] = [before, after].map((it) => it.feedback.start !== undefined);
  if (was !== is) return is ? "The replay started" : "The replay ended";
  const texts = (choices: Choices) => new Set(changesIn(choices).map(({ text }) => text));
  const [added] = texts(after).difference(texts(before));
  const [removed] = texts(before).difference(texts(after));
  const label = added ?? (removed ? `No longer: ${removed}` : "The last change");
  return label.length > LONGEST_LABEL ? `${label.slice(0, LONGEST_LABEL)}…` : label;
}
