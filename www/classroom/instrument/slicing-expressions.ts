// The half of the slicing rewrite that handles expressions and patterns. See slicing.ts.
import type * as ast from "acorn";
import { boundNames, HOOK, lineOf } from "./syntax";

/** The variable that holds the slice of the variable `name`. */
export const twin = (name: string) => `${HOOK}_${name}`;

const UNTRACKED: Record<string, string> = {
  LabeledStatement: "a label",
  TaggedTemplateExpression: "a tagged template",
};

type Link = ast.MemberExpression | ast.CallExpression;

export abstract class ExpressionRewriter {
  /** The parts of optional chains that have been evaluated, and the names that hold them. */
  private readonly held = new Map<ast.AnyNode, string>();

  constructor(
    private readonly source: string,
    private readonly variables: Set<string>,
  ) {}

  protected abstract function(node: ast.Function & ast.AnyNode): string;
  protected abstract class(node: ast.Class): string;
  protected abstract method(node: ast.Property | ast.MethodDefinition): string;

  protected beyond(node: ast.AnyNode, feature = UNTRACKED[node.type] ?? "this syntax"): string {
    return `${HOOK}.beyond(${JSON.stringify(`line ${lineOf(node)} uses ${feature}`)})`;
  }

  protected expression(node: ast.AnyNode): string {
    const held = this.held.get(node);
    if (held) return held;
    switch (node.type) {
      case "ChainExpression":
        return this.chain(node.expression);
      case "ClassExpression":
        return `(${this.class(node)})`;
      case "Literal":
      case "ThisExpression":
        return this.text(node);
      case "Identifier":
        if (node.name === "arguments" || node.name === "eval") return this.beyond(node, node.name);
        if (!this.variables.has(node.name)) return node.name;
        return `${HOOK}.read(${node.name},${twin(node.name)})`;
      case "MemberExpression":
        if (node.object.type === "Super")
          return `${HOOK}.first(super[${this.property(node)}],${HOOK}.whole(this))`;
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
        // The key of a private name is no part of the student's program.
        return this.text(node).startsWith(`${HOOK}private(`) ? this.text(node) : this.call(node);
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

  /** Each `?.` evaluates what stands before it, and the rest only if that is something. */
  private chain(end: Link): string {
    const before = (link: Link) => (link.type === "CallExpression" ? link.callee : link.object);
    const links: Link[] = [];
    for (
      let at: ast.AnyNode = end;
      at.type === "MemberExpression" || at.type === "CallExpression";
      at = before(at)
    ) {
      if (at.optional) links.unshift(at);
    }
    const guards = links.map((link) => {
      const isCall = link.type === "CallExpression";
      const [value, name] = [
        isCall ? this.callee(link.callee) : this.expression(before(link)),
        `${HOOK}o${this.held.size}`,
      ];
      this.held.set(before(link), name);
      return `${HOOK}.unlessMissing(${value},${isCall},${name}=>`;
    });
    return guards.join("") + this.expression(end) + ")".repeat(links.length);
  }

  /** The function to call and its receiver, as a pair. */
  private callee(node: ast.AnyNode): string {
    if (node.type !== "MemberExpression") return `[${this.expression(node)}]`;
    if (node.object.type === "Super") return `[super[${this.property(node)}],this]`;
    return `${HOOK}.method(${this.member(node)})`;
  }

  private call(node: ast.CallExpression | ast.NewExpression): string {
    const operand = (code: string) => `${HOOK}.operand(${HOOK}.open(),${code})`;
    const isHeld = node.type === "CallExpression" && node.optional;
    const operands = node.arguments.map((argument) =>
      argument.type === "SpreadElement"
        ? `...${HOOK}.spread(${operand(this.whole(argument.argument))})`
        : operand(this.expression(argument)),
    );
    if (node.callee.type === "Super")
      return `${HOOK}.passed(super(...${HOOK}.pass([${operands.join()}])))`;
    const callee = isHeld ? this.expression(node.callee) : this.callee(node.callee);
    return `${HOOK}.call(${operand(callee)},[${operands.join()}],${node.type === "NewExpression"})`;
  }

  private object(node: ast.ObjectExpression): string {
    const parts = node.properties.map((part) => {
      if (part.type !== "Property") return this.expression(part);
      if (part.method || part.kind !== "init") return this.method(part);
      return `${this.key(part)}:${this.expression(part.value)}`;
    });
    return `({${parts.join()}})`;
  }

  protected key({ computed, key }: { computed: boolean; key: ast.AnyNode }): string {
    return computed ? `[${this.expression(key)}]` : this.text(key);
  }

  /** The two arguments, object and key, that name a property. */
  private member(node: ast.MemberExpression): string {
    return `${this.expression(node.object)},${this.property(node)}`;
  }

  private property({ property, computed }: ast.MemberExpression): string {
    return computed ? this.expression(property) : JSON.stringify(this.text(property));
  }

  private whole(node: ast.AnyNode): string {
    return `${HOOK}.whole(${this.expression(node)})`;
  }

  private text(node: ast.AnyNode): string {
    return this.source.slice(node.start, node.end);
  }
}
