// The half of the slicing rewrite that handles expressions and patterns. See slicing.ts.
import type * as ast from "acorn";
import { boundNames, HOOK, lineOf } from "./syntax";

/** The variable that holds the slice of the variable `name`. */
export const twin = (name: string) => `${HOOK}_${name}`;

const UNTRACKED: Record<string, string> = {
  ChainExpression: "optional chaining",
  ClassDeclaration: "a class",
  ClassExpression: "a class",
  LabeledStatement: "a label",
  TaggedTemplateExpression: "a tagged template",
  ThrowStatement: "throw",
  TryStatement: "try",
};

export abstract class ExpressionRewriter {
  constructor(
    private readonly source: string,
    private readonly variables: Set<string>,
  ) {}

  protected abstract function(node: ast.Function & ast.AnyNode): string;

  protected beyond(node: ast.AnyNode, feature = UNTRACKED[node.type] ?? "this syntax"): string {
    return `${HOOK}.beyond(${JSON.stringify(`line ${lineOf(node)} uses ${feature}`)})`;
  }

  protected expression(node: ast.AnyNode): string {
    switch (node.type) {
      case "Literal":
      case "ThisExpression":
        return this.text(node);
      case "Identifier":
        if (node.name === "arguments" || node.name === "eval") return this.beyond(node, node.name);
        if (!this.variables.has(node.name)) return node.name;
        return `${HOOK}.read(${node.name},${twin(node.name)})`;
      case "MemberExpression":
        return `${HOOK}.get(${this.member(node)})`;
      case "TemplateLiteral": {
        const holes = node.expressions.map((inner) => `\${${this.whole(inner)}}`);
        return `\`${node.quasis.map((part, i) => part.value.raw + (holes[i] ?? "")).join("")}\``;
      }
      case "ArrayExpression":
        return `[${node.elements.map((item) => `${item ? this.expression(item) : ""},`).join("")}]`;
      case "SpreadElement":
        return `...${this.whole(node.argument)}`;
      case "ObjectExpression":
        return this.object(node);
      case "FunctionExpression":
      case "ArrowFunctionExpression":
        return `(${this.function(node)})`;
      case "SequenceExpression":
        return `(${node.expressions.map((inner) => this.expression(inner)).join()})`;
      case "UnaryExpression":
        if (node.operator === "delete" && node.argument.type === "MemberExpression") {
          return `${HOOK}.remove(${this.member(node.argument)})`;
        }
        return `(${node.operator} ${this.expression(node.argument)})`;
      case "BinaryExpression": {
        // These two can look inside an object.
        const side = (inner: ast.AnyNode) =>
          node.operator === "+" || node.operator === "in"
            ? this.whole(inner)
            : this.expression(inner);
        return `(${side(node.left)} ${node.operator} ${side(node.right)})`;
      }
      case "LogicalExpression":
        return this.guarded(node.left, `${node.operator}${this.expression(node.right)}`);
      case "ConditionalExpression":
        return this.guarded(
          node.test,
          `?${this.expression(node.consequent)}:${this.expression(node.alternate)}`,
        );
      case "AssignmentExpression":
        return this.assign(node.left, node.operator, this.expression(node.right));
      case "UpdateExpression": {
        const target = node.argument as ast.Pattern;
        const place = this.pattern(target);
        const change = node.prefix ? node.operator + place : place + node.operator;
        return this.written(target, change, true);
      }
      case "CallExpression":
      case "NewExpression":
        return this.call(node);
      default:
        return this.beyond(node);
    }
  }

  /** The target of a declaration or an assignment. */
  protected pattern(node: ast.Pattern): string {
    switch (node.type) {
      case "Identifier":
        return node.name;
      case "MemberExpression":
        return `${HOOK}.place(${this.member(node)}).value`;
      case "ArrayPattern":
        return `[${node.elements.map((item) => (item ? this.pattern(item) : "")).join()}]`;
      case "ObjectPattern": {
        const parts = node.properties.map((part) =>
          part.type === "Property"
            ? `${this.key(part)}:${this.pattern(part.value)}`
            : this.pattern(part),
        );
        return `{${parts.join()}}`;
      }
      case "AssignmentPattern":
        return `${this.pattern(node.left)}=${this.expression(node.right)}`;
      case "RestElement":
        return `...${this.pattern(node.argument)}`;
    }
  }

  protected assign(target: ast.Pattern, operator: string, value: string): string {
    const unpacks = target.type === "ArrayPattern" || target.type === "ObjectPattern";
    const source = unpacks ? `${HOOK}.whole(${value})` : value;
    return this.written(target, `${this.pattern(target)}${operator}${source}`, operator !== "=");
  }

  protected twinWrites(pattern: ast.Pattern): string[] {
    return boundNames(pattern)
      .filter((name) => this.variables.has(name))
      .map((name) => `${twin(name)}=${HOOK}.write("${name}",${name})`);
  }

  /** The value of `change`, which sets `target`, with the twins brought up to date. */
  private written(target: ast.Pattern, change: string, readsFirst: boolean): string {
    const read = readsFirst && target.type === "Identifier" ? `${this.expression(target)},` : "";
    return `${HOOK}.first(${[`(${read}${change})`, ...this.twinWrites(target)].join()})`;
  }

  private guarded(test: ast.AnyNode, rest: string): string {
    return `${HOOK}.rejoin(${HOOK}.control(),${HOOK}.branch(${this.expression(test)})${rest})`;
  }

  private call(node: ast.CallExpression | ast.NewExpression): string {
    const operand = (code: string) => `${HOOK}.operand(${HOOK}.open(),${code})`;
    const callee =
      node.callee.type === "MemberExpression"
        ? `${HOOK}.method(${this.member(node.callee)})`
        : `[${this.expression(node.callee)}]`;
    const operands = node.arguments.map((argument) =>
      argument.type === "SpreadElement"
        ? `...${HOOK}.spread(${operand(this.whole(argument.argument))})`
        : operand(this.expression(argument)),
    );
    return `${HOOK}.call(${operand(callee)},[${operands.join()}],${node.type === "NewExpression"})`;
  }

  private object(node: ast.ObjectExpression): string {
    if (node.properties.some((part) => part.type === "Property" && part.kind !== "init")) {
      return this.beyond(node, "a getter or setter");
    }
    const parts = node.properties.map((part) =>
      part.type === "Property"
        ? `${this.key(part)}:${this.expression(part.value)}`
        : this.expression(part),
    );
    return `({${parts.join()}})`;
  }

  private key({ computed, key }: ast.Property | ast.AssignmentProperty): string {
    return computed ? `[${this.expression(key)}]` : this.text(key);
  }

  /** The two arguments, object and key, that name a property. */
  private member({ object, property, computed }: ast.MemberExpression): string {
    const key = computed ? this.expression(property) : JSON.stringify(this.text(property));
    return `${this.expression(object)},${key}`;
  }

  private whole(node: ast.AnyNode): string {
    return `${HOOK}.whole(${this.expression(node)})`;
  }

  private text(node: ast.AnyNode): string {
    return this.source.slice(node.start, node.end);
  }
}
