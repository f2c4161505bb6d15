import type { AnyNode, PrivateIdentifier, Program } from "acorn";
import { full, fullAncestor } from "acorn-walk";
import MagicString from "magic-string";
import { HOOK } from "./syntax";

/**
 * Turns each `#name` into a symbol, so that the harness can compare, copy and track an object's whole
 * state. No line moves. The parser has already refused any use from outside the class.
 */
export function withoutPrivateNames(
  source: string,
  tree: Program,
  file: "program" | "tests",
): string {
  const code = new MagicString(source);
  const classes: AnyNode[] = [];
  full(tree, (node) => node.type === "ClassBody" && classes.push(node));

  fullAncestor(tree, (node, _, ancestors) => {
    const keyOf = ({ name }: PrivateIdentifier) => {
      const declares = (body: AnyNode) =>
        body.type === "ClassBody" &&
        body.body.some(
          (it) => "key" in it && it.key.type === "PrivateIdentifier" && it.key.name === name,
        );
      const owner = classes.findIndex((body) => body === ancestors.findLast(declares));
      return `${HOOK}private("#${name}","${file}${owner}")`;
    };
    if (node.type === "MemberExpression" && node.property.type === "PrivateIdentifier") {
      const { start, end } = node.property;
      if (!node.optional)
        code.remove(source.lastIndexOf(".", start), source.lastIndexOf(".", start) + 1);
      code.update(start, end, `[${keyOf(node.property)}]`);
    } else if (node.type === "BinaryExpression" && node.left.type === "PrivateIdentifier") {
      code.update(node.left.start, node.left.end, keyOf(node.left));
    } else if ("key" in node && node.key.type === "PrivateIdentifier") {
      // A bracket would continue the line above.
      const end = node.start === node.key.start ? ";" : "";
      code.update(node.key.start, node.key.end, `${end}[${keyOf(node.key)}]`);
    }
  });
  return code.toString();
}
