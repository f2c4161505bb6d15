import { parse, type AnyNode, type Pattern, type Program, type Token } from "acorn";
import { full, fullAncestor } from "acorn-walk";
import { LIMITS, ProblemError, type FileName, type Outline } from "../sandbox/protocol";

/** Instrumented code reaches the harness through this name, and keeps its own names under it. */
export const HOOK = "$$";

export const lineOf = (node: AnyNode): number => node.loc?.start.line ?? 0;

/** For text that is known to parse. */
export const reparse = (source: string, onToken?: Token[]): Program =>
  parse(source, { ecmaVersion: 2025, locations: true, allowHashBang: false, onToken });

/** Parses a strict script, or throws a `ProblemError` that names the line. */
export function parseScript(source: string, file: FileName, onToken?: Token[]): Program {
  const refuse = (message: string, line?: number) =>
    new ProblemError({ kind: "syntax", message, file, line });
  if (source.length > LIMITS.characters) {
    throw refuse(`The file is longer than ${LIMITS.characters.toLocaleString("en")} characters.`);
  }
  let tree: Program;
  try {
    tree = reparse(source, onToken);
  } catch (error) {
    const { message, loc } = error as Error & { loc?: { line: number } };
    throw refuse(`Syntax error: ${message.replace(/ \(\d+:\d+\)$/, "")}`, loc?.line);
  }
  full(tree, (node) => {
    if (node.type === "Identifier" && node.name.startsWith(HOOK)) {
      throw refuse(`Names that start with ${HOOK} are reserved. Rename it.`, lineOf(node));
    }
  });
  return tree;
}

const SILENT = new Set([
  "BlockStatement",
  "EmptyStatement",
  "FunctionDeclaration",
  "ClassDeclaration",
]);

/** `const f = () => {…}` does no more than `function f() {…}`. */
const onlyDefines = (node: AnyNode) =>
  node.type === "VariableDeclaration" &&
  node.declarations.every(
    ({ init }) => init && (isFunction(init) || init.type === "ClassExpression"),
  );

/** Whether running `node` counts as running the line on which it starts. */
export function isStep(node: AnyNode, parent: AnyNode | undefined): boolean {
  switch (parent?.type) {
    case "ArrowFunctionExpression":
      return parent.expression && node === parent.body;
    case "PropertyDefinition":
      return node === parent.value && !isFunction(node);
    case "SwitchCase":
    case "DoWhileStatement":
      if (node === parent.test) return true;
      break;
    case "ForStatement":
    case "ForInStatement":
    case "ForOfStatement":
      if (node !== parent.body) return false;
      break;
    case "LabeledStatement":
      return false;
  }
  return /(Statement|Declaration)$/.test(node.type) && !SILENT.has(node.type) && !onlyDefines(node);
}

export const isLoop = (node: AnyNode) =>
  node.type === "ForStatement" ||
  node.type === "ForInStatement" ||
  node.type === "ForOfStatement" ||
  node.type === "WhileStatement" ||
  node.type === "DoWhileStatement";

export const isFunction = (node: AnyNode) =>
  node.type === "FunctionDeclaration" ||
  node.type === "FunctionExpression" ||
  node.type === "ArrowFunctionExpression";

/** The variables that a declaration or an assignment to `pattern` sets. */
export function boundNames(pattern: Pattern | null): string[] {
  switch (pattern?.type) {
    case "Identifier":
      return [pattern.name];
    case "ArrayPattern":
      return pattern.elements.flatMap(boundNames);
    case "ObjectPattern":
      return pattern.properties.flatMap((part) =>
        boundNames(part.type === "Property" ? part.value : part),
      );
    case "AssignmentPattern":
      return boundNames(pattern.left);
    case "RestElement":
      return boundNames(pattern.argument);
    default:
      return [];
  }
}

/** A statement that hands the program's top-level names to the tests. */
export function exportsOf(tree: Program): string {
  const names = tree.body.flatMap((node) => {
    if (node.type === "VariableDeclaration") {
      return node.declarations.flatMap(({ id }) => boundNames(id));
    }
    const named = node.type === "FunctionDeclaration" || node.type === "ClassDeclaration";
    return named ? [node.id.name] : [];
  });
  const access = (name: string) =>
    `get ${name}(){return ${name}},set ${name}(${HOOK}v){${name}=${HOOK}v}`;
  return `return {__proto__:null,${names.map(access).join()}};`;
}

/** The lines whose steps all run as the program loads. */
export function topLevelLines(tree: Program): number[] {
  const [outside, inside] = [new Set<number>(), new Set<number>()];
  const defers = (node: AnyNode) =>
    isFunction(node) || (node.type === "PropertyDefinition" && !node.static);
  fullAncestor(tree, (node, _, ancestors) => {
    if (isStep(node, ancestors.at(-2)))
      (ancestors.slice(0, -1).some(defers) ? inside : outside).add(lineOf(node));
  });
  return [...outside].filter((line) => !inside.has(line));
}

export function outline(tree: Program): Outline {
  const lines = new Set<number>();
  const functions: Outline["functions"] = [];
  fullAncestor(tree, (node, _, ancestors) => {
    const parent = ancestors.at(-2);
    if (isStep(node, parent)) lines.add(lineOf(node));
    if (!isFunction(node)) return;
    const name = node.id?.name ?? nameGivenBy(parent);
    if (name) functions.push({ name, start: lineOf(node), end: node.loc?.end.line ?? 0 });
  });
  return { lines: [...lines].sort((a, b) => a - b), functions };
}

function nameGivenBy(parent: AnyNode | undefined): string | undefined {
  if (parent?.type === "VariableDeclarator") return boundNames(parent.id)[0];
  const isMethod =
    parent?.type === "Property" ||
    parent?.type === "MethodDefinition" ||
    parent?.type === "PropertyDefinition";
  return isMethod && "name" in parent.key ? parent.key.name : undefined;
}
