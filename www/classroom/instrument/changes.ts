import type { AnyNode, Token } from "acorn";
import { fullAncestor } from "acorn-walk";
import type { Change } from "../sandbox/protocol";
import { isFunction, isLoop, isStep, lineOf, parseScript } from "./syntax";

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

const KINDS: Record<string, Change["kind"]> = { Literal: "constant", Identifier: "variable" };

/** Every small change to a program, in no order. */
export function changesIn(source: string): Change[] {
  const tokens: Token[] = [];
  const changes: Change[] = [];
  fullAncestor(parseScript(source, "program.js", tokens), (node, _, ancestors) => {
    const step = ancestors.findLast((inner, depth) => isStep(inner, ancestors[depth - 1]));
    if (!step) return;
    for (const change of changesTo(node, ancestors, source, tokens)) {
      // A `continue` in place of a switch's `break` may be no program.
      if (change.after === "continue" && !ancestors.some(isLoop)) continue;
      changes.push({ ...change, kind: KINDS[node.type] ?? "operator", statement: lineOf(step) });
    }
  });
  return changes;
}

function changesTo(node: AnyNode, ancestors: AnyNode[], source: string, tokens: Token[]) {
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
