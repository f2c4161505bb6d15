"""Lists the small changes that an experiment can make to Python source. It reads no file and runs nothing."""

from __future__ import annotations

import ast
import re
from typing import Any, Iterator, NamedTuple, Tuple

# A kind, the bytes that it replaces, and their replacement.
Edit = Tuple[str, int, int, str]

# Says whether this is the evaluation to reverse. `{turn}` is filled in for each experiment.
TURN = "__suspectra_turn__"
OPERATORS = {
    "<": ["<=", ">"],
    "<=": ["<", ">="],
    ">": [">=", "<"],
    ">=": [">", "<="],
    "==": ["!="],
    "!=": ["=="],
    "is": ["is not"],
    "is not": ["is"],
    "in": ["not in"],
    "not in": ["in"],
    "and": ["or"],
    "or": ["and"],
    "+": ["-"],
    "-": ["+"],
    "*": ["+", "//"],
    "/": ["//", "*"],
    "//": ["/", "%"],
    "%": ["//"],
    "<<": [">>"],
    ">>": ["<<"],
    "&": ["|"],
    "|": ["&"],
    "+=": ["-=", "="],
    "-=": ["+=", "="],
    "*=": ["+=", "="],
    "|=": ["&=", "="],
}
OPERATOR = re.compile(rb"#[^\r\n]*|(is\s+not|not\s+in|[a-z]+|[-+*/%<>=!&|^@]+)")
CONFUSED = [
    names.split()
    for names in (
        "min max",
        "any all",
        "floor ceil",
        "strip lstrip rstrip",
        "startswith endswith",
        "find rfind",
        "split rsplit",
        "partition rpartition",
        "match search fullmatch",
        "lower upper",
        "append extend",
        "keys values",
    )
]
SKIPPED = (ast.Expr, ast.Assign, ast.AnnAssign, ast.AugAssign, ast.Delete, ast.Assert)
LEAVING = (ast.Return, ast.Raise, ast.Break, ast.Continue)
FUNCTIONS = (ast.FunctionDef, ast.AsyncFunctionDef)
ATOMS = (ast.Name, ast.Attribute, ast.Call, ast.Subscript, ast.Constant, ast.List, ast.Dict, ast.JoinedStr)


class Place(NamedTuple):
    """What is around a statement."""

    outermost: ast.AST | None = None
    innermost: ast.AST | None = None
    owner: str = ""


class Changes:
    def __init__(self, text: str) -> None:
        self.source = text.encode()
        self.starts = [0, 0, *(match.end() for match in re.finditer(rb"\r\n?|\n", self.source))]
        self.tree = ast.parse(text)

    def at(self, lines: set[int]) -> Iterator[dict[str, Any]]:
        """Those of the statements that start on these lines."""
        for statement, place in statements(self.tree, Place()):
            heads = [node for node in own_nodes(statement) if hasattr(node, "lineno")]
            if lines.isdisjoint(node.lineno for node in heads):
                continue
            function = place.outermost and [
                first_line(place.outermost),
                place.outermost.end_lineno,
                place.owner,
            ]
            for kind, start, end, to in self.of_statement(statement, place):
                change = {"kind": kind, "start": start, "end": end, "to": to}
                yield {**change, "statement": statement.lineno, "function": function}

    def span(self, node: ast.AST) -> tuple[int, int]:
        return self.starts[node.lineno] + node.col_offset, self.starts[node.end_lineno] + node.end_col_offset

    def text(self, node: ast.AST) -> str:
        """It can stand wherever an operand can."""
        text = self.source[slice(*self.span(node))].decode()
        return text if isinstance(node, ATOMS) and "\n" not in text else f"({text})"

    def replace(self, kind: str, node: ast.AST, to: str) -> Edit:
        return (kind, *self.span(node), to)

    def of_statement(self, statement: ast.AST, place: Place) -> Iterator[Edit]:
        if isinstance(statement, ast.Expr) and isinstance(statement.value, ast.Constant):
            return
        if (
            isinstance(statement, LEAVING)
            or isinstance(statement, SKIPPED)
            and not is_needed(statement, place)
        ):
            yield self.replace("skip", statement, "pass")
        if isinstance(statement, (ast.Break, ast.Continue)):
            yield self.replace(
                "operator", statement, "continue" if isinstance(statement, ast.Break) else "break"
            )
        elif isinstance(statement, ast.AugAssign):
            yield from self.operators(statement.target, statement.value)
        elif isinstance(statement, ast.For):
            yield self.replace("operand", statement.iter, "()")
        elif isinstance(statement, ast.ExceptHandler) and statement.type:
            yield self.replace("operand", statement.type, "Exception")
        elif isinstance(statement, ast.Return) and statement.value:
            yield self.replace("constant", statement.value, "None")
        for node in own_nodes(statement):
            yield from self.of_conditions(node)
            yield from self.of_expression(node)
        if place.innermost:
            yield from self.other_variables(statement, place.innermost)

    def of_conditions(self, node: ast.AST) -> Iterator[Edit]:
        is_branch = isinstance(node, (ast.If, ast.While, ast.IfExp))
        for condition in [node.test] if is_branch else getattr(node, "ifs", []):
            if isinstance(condition, ast.Constant):
                continue
            yield self.replace("force", condition, "False")
            if not isinstance(node, ast.While):
                yield self.replace("force", condition, "True")
            yield self.replace("flip", condition, f"((not {self.text(condition)}) == {TURN}({{turn}}))")
            if isinstance(condition, (ast.Name, ast.Attribute)):
                yield self.replace("operator", condition, f"{self.text(condition)} is not None")

    def of_expression(self, node: ast.AST) -> Iterator[Edit]:
        if isinstance(node, ast.Compare):
            for left, right in zip([node.left, *node.comparators], node.comparators):
                yield from self.operators(left, right)
            if isinstance(node.ops[0], (ast.Is, ast.IsNot)) and self.text(node.comparators[0]) == "None":
                is_none = isinstance(node.ops[0], ast.Is)
                yield self.replace(
                    "operator", node, ("not {}" if is_none else "bool({})").format(self.text(node.left))
                )
        elif isinstance(node, ast.BoolOp):
            yield from self.operators(*node.values[:2])
            word = " and " if isinstance(node.op, ast.And) else " or "
            for dropped in node.values:
                yield self.replace(
                    "drop", node, word.join(self.text(it) for it in node.values if it is not dropped)
                )
        elif isinstance(node, ast.BinOp) and not (isinstance(node.op, ast.Mod) and is_text(node.left)):
            if not is_text(node.left) and not is_text(node.right):
                yield from self.operators(node.left, node.right)
            yield from (self.replace("drop", node, self.text(kept)) for kept in (node.left, node.right))
        elif isinstance(node, ast.UnaryOp):
            yield self.replace("operator", node, self.text(node.operand))
            if isinstance(node.op, ast.Not) and isinstance(node.operand, (ast.Name, ast.Attribute)):
                yield self.replace("operator", node, f"{self.text(node.operand)} is None")
        elif isinstance(node, ast.Constant):
            yield from (self.replace("constant", node, repr(other)) for other in neighbours(node.value))
        elif isinstance(node, ast.Call):
            yield from self.of_call(node)
        elif isinstance(node, ast.Subscript) and isinstance(node.slice, ast.Slice):
            yield self.replace("drop", node, self.text(node.value))
            for bound in filter(None, (node.slice.lower, node.slice.upper)):
                yield from self.off_by_one(bound)

    def of_call(self, call: ast.Call) -> Iterator[Edit]:
        arguments = [it for it in call.args if not isinstance(it, ast.Starred)]
        name = getattr(call.func, "attr", None) or getattr(call.func, "id", "")
        end = self.span(call.func)[1]
        for other in (it for names in CONFUSED if name in names for it in names if it != name):
            yield "operator", end - len(name), end, other
        if isinstance(call.func, ast.Attribute) and self.text(call.func.value) not in (
            "self",
            "cls",
            "super()",
        ):
            yield self.replace("drop", call, self.text(call.func.value))
        if name == "range":
            yield from (edit for bound in arguments[:2] for edit in self.off_by_one(bound))
        elif arguments and not isinstance(arguments[0], ast.Constant):
            yield self.replace("drop", call, self.text(arguments[0]))
        if len(call.args) == len(arguments) == 2 and all(isinstance(it, ast.Name) for it in arguments):
            first, second = arguments
            yield "operand", self.span(first)[0], self.span(second)[1], f"{second.id}, {first.id}"

    def off_by_one(self, node: ast.AST) -> Iterator[Edit]:
        if not isinstance(node, ast.Constant):
            yield from (self.replace("constant", node, f"{self.text(node)} {sign} 1") for sign in "+-")

    def operators(self, left: ast.AST, right: ast.AST) -> Iterator[Edit]:
        """The tree has no place for an operator, only for what stands on either side."""
        between = OPERATOR.finditer(self.source, self.span(left)[1], self.span(right)[0])
        for match in (match for match in between if match[1]):
            for other in OPERATORS.get(" ".join(match[1].decode().split()), []):
                yield ("operator", *match.span(), other)

    def other_variables(self, statement: ast.AST, function: ast.AST) -> Iterator[Edit]:
        """In place of a variable, the two others that were set last before it."""
        names = [
            name
            for name, line in sorted(bindings(function), key=lambda it: -it[1])
            if line < statement.lineno
        ]
        recent = [name for name in dict.fromkeys(names) if name not in ("self", "cls", "_")]
        read = [
            it for it in own_nodes(statement) if isinstance(it, ast.Name) and isinstance(it.ctx, ast.Load)
        ]
        for node in [it for it in read if it.id in recent][:3]:
            yield from (
                self.replace("variable", node, it) for it in [it for it in recent if it != node.id][:2]
            )


def statements(parent: ast.AST, place: Place) -> Iterator[tuple[ast.AST, Place]]:
    for node in filter(is_block_part, ast.iter_child_nodes(parent)):
        if isinstance(node, FUNCTIONS):
            yield from statements(node, place._replace(outermost=place.outermost or node, innermost=node))
        elif isinstance(node, ast.ClassDef):
            owner = place.owner if place.outermost else node.name
            yield from statements(node, place._replace(innermost=None, owner=owner))
        else:
            if hasattr(node, "lineno"):
                yield node, place
            yield from statements(node, place)


def is_block_part(node: ast.AST) -> bool:
    return isinstance(node, (ast.stmt, ast.ExceptHandler)) or type(node).__name__ == "match_case"


def own_nodes(node: ast.AST) -> Iterator[ast.AST]:
    """A statement and its expressions, without the statements inside it."""
    yield node
    # Before Python 3.12, places inside an f-string are wrong.
    if not isinstance(node, ast.JoinedStr):
        for child in ast.iter_child_nodes(node):
            if not is_block_part(child) and child is not getattr(node, "annotation", None):
                yield from own_nodes(child)


def first_line(function: ast.AST) -> int:
    return min(node.lineno for node in (function, *function.decorator_list))


def bindings(function: ast.AST) -> Iterator[tuple[str, int]]:
    for node in ast.walk(function):
        if isinstance(node, ast.arg):
            yield node.arg, node.lineno
        elif isinstance(node, ast.Name) and isinstance(node.ctx, ast.Store):
            yield node.id, node.lineno


def is_needed(statement: ast.AST, place: Place) -> bool:
    """Without the only statement that sets a variable, the code would just crash."""
    targets = getattr(statement, "targets", None) or [getattr(statement, "target", None)]
    if not isinstance(statement, (ast.Assign, ast.AnnAssign)) or not isinstance(targets[0], ast.Name):
        return False
    return not place.innermost or sum(name == targets[0].id for name, _ in bindings(place.innermost)) == 1


def is_text(node: ast.AST) -> bool:
    return isinstance(node, ast.JoinedStr) or isinstance(getattr(node, "value", None), (str, bytes))


def neighbours(value: object) -> list[object]:
    if isinstance(value, bool):
        return [not value]
    if isinstance(value, (int, float)):
        return [value + 1, value - 1]
    if isinstance(value, (str, bytes)):
        return [value[:0]] if value else [" " if isinstance(value, str) else b" "]
    return []
