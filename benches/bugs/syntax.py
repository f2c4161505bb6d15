"""Functions and statements in each language, by tree-sitter."""

import functools
import importlib
from collections.abc import Iterator

from tree_sitter import Language, Node, Parser

import python_syntax
from edits import Function, Statement

FUNCTIONS = {
    "arrow_function",
    "function_declaration",
    "function_definition",
    "function_expression",
    "function_item",
    "generator_function_declaration",
    "method_definition",
}
BLOCKS = {"block", "compound_statement", "statement_block"}
OWNERS = {"class_declaration", "class_definition", "impl_item", "mod_item", "trait_item"}
CLAUSES = {"declaration", "elif_clause", "lexical_declaration", "match_arm", "variable_declaration"}
PUNCTUATION = {"{", "}", "(", ")", ";", ",", "else", "'", '"'}


def parse(language: str, text: str) -> Node:
    grammar = importlib.import_module(f"tree_sitter_{language}")
    return Parser(Language(grammar.language())).parse(text.encode()).root_node


def walk(node: Node) -> Iterator[Node]:
    yield node
    for child in node.children:
        yield from walk(child)


def text_of(node: Node | None) -> str:
    return node.text.decode() if node else ""


def line_of(node: Node) -> int:
    return node.start_point[0] + 1


def is_statement(node: Node) -> bool:
    if not node.is_named or node.type in BLOCKS or "comment" in node.type:
        return False
    is_else_if = node.type == "if_expression" and node.parent.type == "else_clause"
    return (
        node.parent.type in BLOCKS or node.type.endswith("_statement") or node.type in CLAUSES or is_else_if
    )


def own_tokens(node: Node) -> Iterator[Node]:
    for child in node.children:
        if child.child_count == 0 and "comment" not in child.type:
            yield child
        elif not is_statement(child) and "comment" not in child.type:
            yield from own_tokens(child)


def statement(node: Node) -> Statement:
    tokens = [node] if node.child_count == 0 else [it for it in own_tokens(node) if not is_statement(it)]
    # Restyling, such as other quotes or added braces, is no change.
    tokens = [token for token in tokens if token.type not in PUNCTUATION]
    words = ("var" if token.type in ("let", "const") else text_of(token) for token in tokens)
    return Statement(" ".join(words), tuple(sorted({line_of(node), *map(line_of, tokens)})))


def name_of(node: Node) -> str:
    field = node.child_by_field_name
    if node.type == "impl_item":
        return " for ".join(text_of(part) for part in (field("trait"), field("type")) if part)
    if declarator := field("declarator"):
        return next((text_of(it) for it in walk(declarator) if it.type == "identifier"), "")
    holder = node.parent.child_by_field_name
    return text_of(field("name") or holder("name") or holder("left") or holder("key"))


def is_test_code(node: Node) -> bool:
    """Whether a Rust item is marked as a test, or as compiled only for tests."""
    before = node.prev_named_sibling
    while before and (before.type == "attribute_item" or "comment" in before.type):
        if before.type == "attribute_item" and "test" in text_of(before):
            return True
        before = before.prev_named_sibling
    return False


def function_nodes(node: Node, prefix: str = "") -> Iterator[tuple[str, Node]]:
    """The outermost functions that have a name and a block."""
    for child in node.named_children:
        body = child.child_by_field_name("body")
        if child.type in ("mod_item", "function_item", "impl_item") and is_test_code(child):
            continue
        if child.type in FUNCTIONS and body and body.type in BLOCKS and name_of(child):
            yield prefix + name_of(child), child
        else:
            yield from function_nodes(child, f"{prefix}{name_of(child)}." if child.type in OWNERS else prefix)


@functools.lru_cache(maxsize=64)
def functions(language: str, text: str) -> dict[str, Function]:
    if language == "python":
        return python_syntax.functions(text)
    found = {}
    for name, node in function_nodes(parse(language, text)):
        body = node.child_by_field_name("body")
        inner = body.named_children
        # Whole lines are swapped, so the braces must not share theirs with the body.
        if inner and line_of(body) < line_of(inner[0]) and inner[-1].end_point[0] <= body.end_point[0]:
            listed = node.child_by_field_name("parameters")
            names = tuple(text_of(it) for it in walk(listed) if it.type == "identifier") if listed else ()
            statements = tuple(statement(it) for it in walk(body) if is_statement(it))
            found[name] = Function(names, range(line_of(body) + 1, body.end_point[0] + 1), statements)
    return found
