import type { AnyNode, Token } from "acorn";
import { fullAncestor } from "acorn-walk";
import { seeded } from "../sandbox/guest/random";
import { isFunction, isStep, lineOf, parseScript } from "./syntax";

/** The program with one small change. */
export interface Mutant {
  program: string;
  /** The line of the statement that holds the change. */
  line: number;
  /** Where `after` stands in place of `before`. */
  start: number;
  before: string;
  after: string;
}

interface Change {
  start: number;
  end: number;
  after: string;
}

/** An operator is replaced by another of its family. */
const FAMILIES = [
  ["+", "-", "*", "/", "%"],
  ["+=", "-=", "*="],
  ["<", "<=", ">", ">=", "===", "!=="],
  ["==", "!="],
  ["&&", "||"],
  ["++", "--"],
  ["break", "continue"],
  ["true", "false"],
];

/** Up to `count` mutants, drawn by `seed` and listed in source order. */
export function mutantsOf(source: string, count: number, seed: number): Mutant[] {
  const tokens: Token[] = [];
  const tree = parseScript(source, "program.js", tokens);
  const changes: (Change & { line: number })[] = [];
  fullAncestor(tree, (node, _, ancestors) => {
    const step = ancestors.findLast((inner, depth) => isStep(inner, ancestors[depth - 1]));
    if (!step) return;
    for (const change of changesTo(node, ancestors, source, tokens)) {
      changes.push({ ...change, line: lineOf(step) });
    }
  });

  const mutants: Mutant[] = [];
  for (const { start, end, after, line } of seeded(seed).shuffle(changes)) {
    if (mutants.length === count) break;
    const program = source.slice(0, start) + after + source.slice(end);
    if (parses(program)) {
      mutants.push({ program, line, before: source.slice(start, end), after, start });
    }
  }
  return mutants.sort((a, b) => a.start - b.start);
}

function changesTo(node: AnyNode, ancestors: AnyNode[], source: string, tokens: Token[]): Change[] {
  const replace = ({ start, end }: AnyNode | Token, options: string[]) =>
    options.map((after) => ({ start, end, after }));
  const swap = (word: string, from: number) => {
    const family = FAMILIES.find((members) => members.includes(word)) ?? [];
    const token = tokens.find(
      ({ start, end }) => start >= from && source.slice(start, end) === word,
    );
    return token ? replace(token, family).filter(({ after }) => after !== word) : [];
  };
  switch (node.type) {
    case "BinaryExpression":
    case "LogicalExpression":
    case "AssignmentExpression":
      return swap(node.operator, node.left.end);
    case "UpdateExpression":
      return swap(node.operator, node.prefix ? node.start : node.argument.end);
    case "BreakStatement":
      return swap("break", node.start);
    case "ContinueStatement":
      return swap("continue", node.start);
    case "Literal":
      if (typeof node.value === "number") return replace(node, [String(node.value + 1)]);
      return typeof node.value === "boolean" ? swap(String(node.value), node.start) : [];
    case "Identifier": {
      // One parameter is taken for the next.
      const parameters = ancestors.findLast(isFunction)?.params ?? [];
      if (parameters.includes(node)) return [];
      const names = parameters.flatMap((p) => (p.type === "Identifier" ? [p.name] : []));
      const index = names.indexOf(node.name);
      const next = names[(index + 1) % names.length];
      return index >= 0 && next && next !== node.name ? replace(node, [next]) : [];
    }
    default:
      return [];
  }
}

/** A `continue` in place of a switch's `break`, for one, is no program. */
function parses(source: string): boolean {
  try {
    parseScript(source, "program.js");
    return true;
  } catch {
    return false;
  }
}
