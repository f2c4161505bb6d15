import type { AnyNode, Program } from "acorn";
import { fullAncestor } from "acorn-walk";
import MagicString from "magic-string";
import { HOOK, isLoop, isStep, lineOf } from "./syntax";

const HOLDS_STATEMENTS = new Set(["Program", "BlockStatement", "SwitchCase", "StaticBlock"]);

/**
 * Adds a call of the hook before every step, and at every turn of a loop. No line moves, so the
 * engine's stack traces fit the text that the student sees.
 */
export function withProbes(source: string, tree: Program): string {
  const code = new MagicString(source);
  const wrap = (node: AnyNode, before: string, after: string) =>
    code.prependRight(node.start, before).appendLeft(node.end, after);

  // Children are visited first, so each wrapper lands outside those within it.
  fullAncestor(tree, (node, _, ancestors) => {
    if (isLoop(node)) wrap(node.body, `{${HOOK}(${lineOf(node)},true);`, "}");
    const parent = ancestors.at(-2);
    if (!parent || !isStep(node, parent)) return;
    const probe = `${HOOK}(${lineOf(node)})`;
    if (!/(Statement|Declaration)$/.test(node.type)) wrap(node, `(${probe},`, ")");
    // The first semicolon ends a statement that relied on the line break.
    else if (HOLDS_STATEMENTS.has(parent.type)) wrap(node, `;${probe};`, "");
    else wrap(node, `{${probe};`, "}");
  });
  return code.toString();
}
