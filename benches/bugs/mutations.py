"""The slips that can be seeded into a source file, in any of the four languages."""

import re
from collections.abc import Iterator

from tree_sitter import Node

import syntax
from catalog import Fault
from edits import Edit
from syntax import line_of, text_of

OPERATORS = [
    "omitted-statement",
    "omitted-condition",
    "wrong-variable",
    "off-by-one",
    "wrong-operator",
    "wrong-constant",
]
BINARY = {"binary_expression", "binary_operator", "boolean_operator", "comparison_operator"}
UPDATES = {"augmented_assignment", "augmented_assignment_expression", "compound_assignment_expr"}
NUMBERS = {"integer", "integer_literal", "number", "number_literal"}
BOUNDS = {"<": "<=", "<=": "<", ">": ">=", ">=": ">"}
OPPOSITES = [("==", "!="), ("===", "!=="), ("+", "-"), ("+=", "-="), ("&&", "||"), ("and", "or"), ("<", ">")]
OPPOSITES += [("<=", ">="), ("*", "/"), ("<<", ">>"), ("&", "|"), ("true", "false"), ("True", "False")]
OPPOSITE = dict(OPPOSITES) | {second: first for first, second in OPPOSITES}
# A variable in one of these is being read, so that another can take its place.
READERS = BINARY | {"argument_list", "arguments", "return_statement", "subscript", "subscript_expression"}
NEARBY_LINES = 6

Change = tuple[str, Node, str]


def mutations(language: str, file: str, text: str) -> Iterator[Fault]:
    for name, function in syntax.function_nodes(syntax.parse(language, text)):
        nodes = list(syntax.walk(function.child_by_field_name("body")))
        variables = [node for node in nodes if is_read_variable(node)]
        for node in nodes:
            for operator, target, replacement in changes(node, variables):
                if "\n" not in replacement:
                    span = f"{target.start_byte}:{target.end_byte}"
                    yield Fault(file, name, operator=operator, span=span, replacement=replacement)


def is_read_variable(node: Node) -> bool:
    is_name = node.type == "identifier" and text_of(node)[:1].islower() and text_of(node) != "self"
    return is_name and node.parent.type in READERS


def changes(node: Node, variables: list[Node]) -> Iterator[Change]:
    text = text_of(node)
    if can_be_omitted(node):
        is_guard = text.startswith("if")
        yield "omitted-condition" if is_guard else "omitted-statement", node, ""
    if node.type in BINARY | UPDATES and node.child_count == 3:
        yield from operator_changes(node)
    if node.type in NUMBERS and re.fullmatch(r"0|[1-9]\d*", text):
        yield "wrong-constant", node, "0" if text == "1" else str(int(text) + 1)
    if node.child_count == 0 and text.lower() in ("true", "false") and text.lower() == node.type:
        yield "wrong-constant", node, OPPOSITE.get(text, "0")
    if is_read_variable(node):
        nearby = {text_of(it) for it in variables if 0 <= line_of(node) - line_of(it) <= NEARBY_LINES}
        yield from (("wrong-variable", node, other) for other in sorted(nearby - {text}))


def operator_changes(node: Node) -> Iterator[Change]:
    left, operator, right = node.children
    symbol = text_of(operator)
    if symbol in OPPOSITE:
        yield "wrong-operator", operator, OPPOSITE[symbol]
    if symbol in BOUNDS:
        yield "off-by-one", operator, BOUNDS[symbol]
    if symbol in ("+", "-") and text_of(right) == "1":
        yield "off-by-one", node, text_of(left)
    if symbol in ("&&", "||", "and", "or"):
        yield from (("omitted-condition", node, text_of(kept)) for kept in (left, right))


def can_be_omitted(node: Node) -> bool:
    """A call, an assignment or a short `if` without `else`, which does not leave its block empty."""
    if node.parent.type not in syntax.BLOCKS or sum(map(syntax.is_statement, node.parent.children)) < 2:
        return False
    if node.type not in ("expression_statement", "if_statement") or node.children[0].type == "string":
        return False
    return node.end_point[0] - node.start_point[0] < 4 and not re.search(r"\b(else|elif)\b", text_of(node))


def edit_for(language: str, text: str, fault: Fault) -> Edit:
    start, end = map(int, fault.span.split(":"))
    before, after = text.encode()[:start].decode(), text.encode()[end:].decode()
    first, last = before.count("\n") + 1, text.count("\n") - after.count("\n") + 1
    line = before.rpartition("\n")[2] + fault.replacement + after.partition("\n")[0]
    # An omitted statement leaves no blank line behind, which would give it away.
    lines = [line] if line.strip() else []
    mutant = syntax.parse(language, before + fault.replacement + after)
    if fault.replacement:
        node = mutant.descendant_for_byte_range(start, start + len(fault.replacement.encode()))
        while not syntax.is_statement(node):
            node = node.parent
        return Edit(range(first, last + 1), lines, list(syntax.statement(node).lines))
    # As for a real fix that adds code, the statements on either side count as faulty.
    gap = len(lines) - 1
    functions = [node for _, node in syntax.function_nodes(mutant) if node.start_byte < start]
    statements = list(filter(syntax.is_statement, syntax.walk(functions[-1].child_by_field_name("body"))))
    above = [syntax.statement(it).lines for it in statements if it.start_byte < start][-1:]
    below = [syntax.statement(it).lines for it in statements if it.start_byte >= start][:1]
    faulty = [number + gap * (number > first) for neighbour in above + below for number in neighbour]
    return Edit(range(first, last + 1), lines, faulty)
