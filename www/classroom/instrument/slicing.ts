// Rewrites a program so that it reports its data and control dependences to sandbox/guest/tracker.
// Each variable `x` gets a twin, declared beside it, that holds the slice of its value, so closures
// and recursion need no bookkeeping. This file rewrites statements and functions.
import type * as ast from "acorn";
import { full, recursive } from "acorn-walk";
import { ExpressionRewriter, twin } from "./slicing-expressions";
import { boundNames, exportsOf, HOOK, isFunction, isLoop, lineOf } from "./syntax";

type Jump = "return" | "throw" | "break" | "continue";

/** A function body that runs the program. Syntax that is not tracked becomes a call of `beyond`. */
export function withTracking(source: string, tree: ast.Program): string {
  const variables = new Set<string>();
  full(tree, (node) => {
    const patterns =
      node.type === "VariableDeclarator"
        ? [node.id]
        : isFunction(node)
          ? node.params
          : node.type === "CatchClause"
            ? [node.param ?? null]
            : [];
    for (const name of patterns.flatMap(boundNames)) variables.add(name);
    if (isFunction(node) && node.id) variables.add(node.id.name);
  });
  const body = new Rewriter(source, variables).block(tree.body as ast.Statement[]);
  // A function's name has no twin of its own; these outer ones stand in.
  const outerTwins = [...variables].map((name) => `var ${twin(name)};`).join("");
  return `${outerTwins}return(()=>{${body}${exportsOf(tree)}})();`;
}

/** The jumps that can leave `statement`. What follows it then depends on its conditions. */
function jumpsOut(statement: ast.AnyNode): Set<Jump> {
  const jumps = new Set<Jump>();
  const loop = (node: { body: ast.Statement }, caught: Jump[], visit: Visit) =>
    visit(node.body, [...caught, "break", "continue"]);
  const jump = (kind: Jump) => (_: unknown, caught: Jump[]) => {
    if (!caught.includes(kind)) jumps.add(kind);
  };
  type Visit = (node: ast.AnyNode, caught: Jump[]) => void;
  recursive<Jump[]>(statement, [], {
    Function() {},
    ReturnStatement: jump("return"),
    ThrowStatement: jump("throw"),
    TryStatement({ block, handler, finalizer }, caught, visit) {
      visit(block, handler ? [...caught, "throw"] : caught);
      for (const part of [handler?.body, finalizer]) if (part) visit(part, caught);
    },
    BreakStatement: jump("break"),
    ContinueStatement: jump("continue"),
    ForStatement: loop,
    ForInStatement: loop,
    ForOfStatement: loop,
    WhileStatement: loop,
    DoWhileStatement: loop,
    SwitchStatement(node, caught, visit) {
      for (const inner of node.cases.flatMap((c) => c.consequent)) {
        visit(inner, [...caught, "break"]);
      }
    },
  });
  return jumps;
}

class Rewriter extends ExpressionRewriter {
  block(statements: ast.Statement[]): string {
    return statements.map((node) => this.statement(node)).join("");
  }

  protected function(node: ast.Function & ast.AnyNode): string {
    if (node.async || node.generator) return this.pausing(node);
    const [header, body] = this.tracked(node);
    if (node.type === "ArrowFunctionExpression") return `${header}=>${body}`;
    return `function ${node.id?.name ?? ""}${header}${body}`;
  }

  protected method(node: ast.Property | ast.MethodDefinition): string {
    const value = node.value as ast.FunctionExpression;
    const words = [
      "static" in node && node.static && "static",
      /^[gs]et$/.test(node.kind) && node.kind,
    ];
    const name = [...words.filter(Boolean), this.key(node)].join(" ");
    if (value.async || value.generator) return `${name}(){${this.pausing(value)}}`;
    return (
      name + this.tracked(value, node.kind === "constructor" ? "constructor" : "method").join("")
    );
  }

  protected class({ id, superClass, body }: ast.Class): string {
    const members = body.body.map((member) => {
      if (member.type === "StaticBlock") return `static{${this.block(member.body)}}`;
      if (member.type === "MethodDefinition") return this.method(member);
      const [key, { value }] = [this.key(member), member];
      const name = member.computed
        ? key.slice(1, -1)
        : JSON.stringify(key.replace(/^["']|["']$/g, ""));
      const start = value ? `=${HOOK}.field(this,${name},()=>${this.step(value, value)})` : "";
      return `${member.static ? "static " : ""}${key}${start};`;
    });
    const parent = superClass ? ` extends (${this.expression(superClass)})` : "";
    return `class ${id?.name ?? ""}${parent}{${members.join("")}}`;
  }

  private pausing(node: ast.Function & ast.AnyNode): string {
    return this.beyond(node, node.async ? "an async function" : "a generator");
  }

  /** A function's parameters and its body. What a method changes in its object is part of its result. */
  private tracked(node: ast.Function, role?: "method" | "constructor"): [string, string] {
    const names = node.params.map((_, index) => `${HOOK}p${index}`);
    const rest = node.params.at(-1)?.type === "RestElement";
    const header = names.map((name, i) => (rest && i === names.length - 1 ? `...${name}` : name));
    const parameters = node.params.map((pattern, index) => {
      const isRest = pattern.type === "RestElement";
      const value = `(${HOOK}.parameter(${HOOK}f,${index},${isRest}),${names[index]})`;
      if (pattern.type === "AssignmentPattern") {
        return `var ${this.declare({ ...pattern, type: "ArrayPattern", elements: [pattern] }, `[${value}]`)};`;
      }
      return `var ${this.declare(isRest ? pattern.argument : pattern, value)};`;
    });
    const body =
      node.body.type === "BlockStatement"
        ? `${this.block(node.body.body)}${HOOK}.fallOff(${role === "constructor" ? "this" : ""});`
        : `return ${HOOK}.returns(${this.step(node.body, node.body)});`;
    const given = role === "method" ? [...names, "this"] : names;
    const tracked =
      `{const ${HOOK}f=${HOOK}.enter([${given.join()}]);` +
      `try{${parameters.join("")}${body}}finally{${HOOK}.leave(${HOOK}f)}}`;
    return [`(${header.join()})`, tracked];
  }

  /** `expression`, evaluated as a step on the line of `at`. */
  private step(at: ast.AnyNode, expression?: ast.Expression | null, otherwise = "void 0"): string {
    return `(${HOOK}.at(${lineOf(at)}),${expression ? this.expression(expression) : otherwise})`;
  }

  private condition(at: ast.AnyNode, test?: ast.Expression | null): string {
    return `${HOOK}.branch(${this.step(at, test, "true")})`;
  }

  /** Declarators that bind `pattern` to `value`, and its twins to the current slice. */
  private declare(pattern: ast.Pattern, value: string): string {
    const source = pattern.type === "Identifier" ? value : `${HOOK}.whole(${value})`;
    return [`${this.pattern(pattern)}=${source}`, ...this.twinWrites(pattern)].join();
  }

  private declaration(node: ast.VariableDeclaration, at: ast.AnyNode): string {
    const parts = node.declarations.map(({ id, init }) =>
      // A bare `var x` keeps the value that x has.
      init || node.kind !== "var"
        ? this.declare(id, this.step(at, init))
        : boundNames(id).flatMap((name) => [name, twin(name)]),
    );
    return `${node.kind} ${parts.join()}`;
  }

  private statement(node: ast.Statement): string {
    if (
      node.type === "IfStatement" ||
      node.type === "SwitchStatement" ||
      node.type === "TryStatement" ||
      isLoop(node)
    ) {
      const code = isLoop(node)
        ? this.loop(node)
        : node.type === "TryStatement"
          ? this.attempt(node)
          : this.choice(node);
      if (jumpsOut(node).size > 0) return code;
      return `{const ${HOOK}c=${HOOK}.control();${code}${HOOK}.rejoin(${HOOK}c);}`;
    }
    switch (node.type) {
      case "EmptyStatement":
        return ";";
      case "BlockStatement":
        return `{${this.block(node.body)}}`;
      case "ExpressionStatement":
        return `${this.step(node, node.expression)};`;
      case "VariableDeclaration":
        return `${this.declaration(node, node)};`;
      case "FunctionDeclaration":
        return `${this.function(node)};`;
      case "ClassDeclaration":
        return `${this.class(node)};`;
      case "ThrowStatement":
        return `throw ${this.condition(node, node.argument)};`;
      case "ReturnStatement":
        return `return ${HOOK}.returns(${this.step(node, node.argument)});`;
      case "BreakStatement":
      case "ContinueStatement":
        return `${this.condition(node)};${node.type === "BreakStatement" ? "break" : "continue"};`;
      default:
        return `${this.beyond(node)};`;
    }
  }

  private attempt({ block, handler, finalizer }: ast.TryStatement): string {
    const bind = handler?.param ? `let ${this.declare(handler.param, `${HOOK}e`)};` : "";
    const caught = handler
      ? `catch(${HOOK}e){${HOOK}.caught();${bind}${this.statement(handler.body)}}`
      : "";
    const last = finalizer
      ? `finally{const ${HOOK}s=${HOOK}.pause();${this.statement(finalizer)}${HOOK}.resume(${HOOK}s)}`
      : "";
    return `try${this.statement(block)}${caught}${last}`;
  }

  private choice(node: ast.IfStatement | ast.SwitchStatement): string {
    if (node.type === "IfStatement") {
      const otherwise = node.alternate ? `else{${this.statement(node.alternate)}}` : "";
      return `if(${this.condition(node, node.test)}){${this.statement(node.consequent)}}${otherwise}`;
    }
    const cases = node.cases.map(
      ({ test, consequent }) =>
        `${test ? `case ${this.condition(test, test)}` : "default"}:${this.block(consequent)}`,
    );
    return `switch(${this.condition(node, node.discriminant)}){${cases.join("")}}`;
  }

  private loop(node: Extract<ast.Statement, { body: ast.Statement }> & ast.AnyNode): string {
    let body = this.statement(node.body);
    const jumps = jumpsOut(node.body);
    if (jumps.size === 1 && jumps.has("continue")) {
      // A `continue` decides only the rest of this turn.
      body = `const ${HOOK}t=${HOOK}.control();try{${body}}finally{${HOOK}.rejoin(${HOOK}t)}`;
    }
    switch (node.type) {
      case "WhileStatement":
        return `while(${this.condition(node, node.test)}){${body}}`;
      case "DoWhileStatement":
        return `do{${body}}while(${this.condition(node.test, node.test)});`;
      case "ForStatement": {
        const { init, test, update } = node;
        const first =
          init?.type === "VariableDeclaration"
            ? this.declaration(init, node)
            : this.step(node, init);
        return `for(${first};${this.condition(node, test)};${this.step(node, update)}){${body}}`;
      }
      case "ForInStatement":
      case "ForOfStatement": {
        const { left } = node;
        const item = `${HOOK}i`;
        const bind =
          left.type === "VariableDeclaration"
            ? `${left.kind} ${left.declarations.map(({ id }) => this.declare(id, item)).join()}`
            : this.assign(left, "=", item);
        const walk = node.type === "ForInStatement" ? "keys" : "items";
        return `for(const ${item} of ${HOOK}.${walk}(${this.step(node, node.right)})){${bind};{${body}}}`;
      }
      default:
        return `${this.beyond(node)};`;
    }
  }
}
