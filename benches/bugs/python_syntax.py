"""The functions of a Python file, by Python's own parser."""

import ast
from collections.abc import Iterator

from edits import Function, Statement


def functions(text: str) -> dict[str, Function]:
    try:
        return dict(functions_in(ast.parse(text).body, ""))
    except SyntaxError:
        return {}


def functions_in(body: list[ast.stmt], prefix: str) -> Iterator[tuple[str, Function]]:
    for node in body:
        if isinstance(node, ast.ClassDef):
            yield from functions_in(node.body, f"{prefix}{node.name}.")
        elif isinstance(node, ast.FunctionDef):
            # The docstring stays the new one, as does the signature.
            code = node.body[1:] if ast.get_docstring(node) else node.body
            if code and code[0].lineno > node.lineno:
                parameters = tuple(it.arg for it in ast.walk(node.args) if isinstance(it, ast.arg))
                lines = range(code[0].lineno, node.end_lineno + 1)
                yield prefix + node.name, Function(parameters, lines, statements(code))


def statements(code: list[ast.stmt]) -> tuple[Statement, ...]:
    found = []
    for node in (node for top in code for node in ast.walk(top)):
        if isinstance(node, ast.stmt | ast.ExceptHandler):
            body = getattr(node, "body", None)
            last = max(node.lineno, body[0].lineno - 1) if body else node.end_lineno
            found.append(Statement(ast.unparse(node).split("\n")[0], tuple(range(node.lineno, last + 1))))
    return tuple(sorted(found, key=lambda statement: statement.lines[0]))
