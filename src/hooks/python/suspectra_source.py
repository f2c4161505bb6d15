"""What a source file's syntax says about its lines."""

from __future__ import annotations

import ast
import gc
import importlib.util
import re
import warnings
from typing import Any, Iterable, Iterator, Tuple

# A step from one line to another. A step out of a function leads to minus the function's first line.
Arc = Tuple[int, int]

FUNCTIONS = (ast.FunctionDef, ast.AsyncFunctionDef)
MATCH_CASE = getattr(ast, "match_case", ())
DECISIONS = (ast.If, ast.While, ast.For, ast.AsyncFor, ast.ExceptHandler, MATCH_CASE)
ASSERTION = re.compile("assert|raises", re.IGNORECASE)
WITH = re.compile(r"\s*(async\s+)?with\b")
BLOCKS = ("body", "cases", "handlers", "orelse", "finalbody")


def parse(text: bytes | str) -> ast.Module:
    # A tree has no cycles, and searching it for them would double the time.
    collects = gc.isenabled()
    gc.disable()
    try:
        with warnings.catch_warnings():
            warnings.simplefilter("ignore")
            return ast.parse(text)
    except (SyntaxError, ValueError):
        return ast.parse("")
    finally:
        if collects:
            gc.enable()


def first_line(node: ast.AST) -> int:
    if isinstance(node, MATCH_CASE):
        return node.pattern.lineno
    decorators = getattr(node, "decorator_list", None)
    return (decorators[0] if decorators else node).lineno


def runs(node: ast.AST, in_function: bool) -> bool:
    """Docstrings and declarations have no code."""
    if isinstance(node, ast.Expr):
        return not (isinstance(node.value, ast.Constant) and isinstance(node.value.value, str))
    if isinstance(node, ast.AnnAssign):
        return node.value is not None or not in_function
    return not isinstance(node, (ast.Global, ast.Nonlocal))


def is_main_block(node: ast.AST) -> bool:
    return isinstance(node, ast.If) and "'__main__'" in ast.dump(node.test)


def lines_not_run_by_import(node: ast.AST) -> Iterator[int]:
    if isinstance(node, ast.Lambda):
        yield node.lineno
    elif isinstance(node, FUNCTIONS) or is_main_block(node):
        yield from range(first_line(node.body[0]), node.body[-1].end_lineno + 1)
    else:
        for child in ast.iter_child_nodes(node):
            yield from lines_not_run_by_import(child)


class Outline:
    """A statement goes by its first line. Text that is not Python has no statements."""

    def __init__(self, text: bytes | str) -> None:
        self.statement_at: dict[int, int] = {}
        self.functions: list[dict[str, object]] = []
        self.decisions: set[int] = set()
        # The first statement of a block shows that its decision went that way.
        self.way_into: dict[int, Arc] = {}
        self._add_block(parse(text).body, "", False)

    def _add_block(self, block: list[ast.AST], prefix: str, in_function: bool) -> int | None:
        """Returns the first of its statements."""
        statements = [node for node in block if runs(node, in_function)]
        for node in statements:
            self._add(node, prefix, in_function)
        return self.statement_at[first_line(statements[0])] if statements else None

    def _add(self, node: ast.AST, prefix: str, in_function: bool) -> None:
        if not hasattr(node, "body") and not hasattr(node, "cases"):
            self._add_lines(node.lineno, node.end_lineno)
            return
        for decorator in getattr(node, "decorator_list", ()):
            self._add_lines(decorator.lineno, decorator.end_lineno)
        blocks = [getattr(node, name) for name in BLOCKS if getattr(node, name, None)]
        line = getattr(node, "lineno", None) or first_line(node)
        self._add_lines(line, first_line(blocks[0][0]) - 1)
        if isinstance(node, FUNCTIONS):
            self.functions.append({"name": prefix + node.name, "start": line, "end": node.end_lineno})
        if isinstance(node, (*FUNCTIONS, ast.ClassDef)):
            prefix, in_function = f"{prefix}{node.name}.", isinstance(node, FUNCTIONS)
        starts = [self._add_block(block, prefix, in_function) for block in blocks]
        if isinstance(node, DECISIONS) and not isinstance(getattr(node, "test", None), ast.Constant):
            self.decisions.add(line)
            self.way_into.update({start: (line, start) for start in starts if start and start != line})

    def _add_lines(self, first: int, last: int) -> None:
        statement = self.statement_at.setdefault(first, first)
        for line in range(first + 1, last + 1):
            self.statement_at[line] = statement


class Source:
    """It keeps no syntax tree, which each of the suite's garbage collections would have to search."""

    def __init__(self, text: bytes | str, outline: dict[str, Any] | None = None) -> None:
        """`outline` is that of an earlier `Source` of the same text."""
        self.text = text
        self.outline = outline or vars(Outline(text))
        self.statement_at: dict[int, int] = self.outline["statement_at"]
        self.functions: list[dict[str, object]] = self.outline["functions"]
        self.decisions: set[int] = self.outline["decisions"]
        self.way_into: dict[int, Arc] = self.outline["way_into"]
        self._beyond_import: set[int] | None = None
        self._lines: list[str] | None = None
        self._ways: dict[Arc, Arc | None] = {}

    def decoded(self) -> str:
        return self.text if isinstance(self.text, str) else importlib.util.decode_source(self.text)

    def statements(self, lines: Iterable[int]) -> set[int]:
        found = set(map(self.statement_at.get, lines))
        found.discard(None)
        return found

    def way(self, arc: Arc) -> Arc | None:
        """The way out of a decision that a step takes, as the journal has it."""
        if arc not in self._ways:
            start, end = self.statement_at.get(arc[0]), self.statement_at.get(abs(arc[1]))
            is_way = start in self.decisions and start != end and (end or arc[1] < 0)
            self._ways[arc] = (start, end if arc[1] > 0 else 0) if is_way else None
        return self._ways[arc]

    def branches(self, statements: set[int], arcs: Iterable[Arc]) -> set[Arc]:
        ways = {way for way in map(self.way, arcs) if way and way[0] in statements}
        ways.update(map(self.way_into.get, self.way_into.keys() & statements))
        return ways

    def beyond_import(self) -> set[int]:
        """The lines that importing the file does not run by itself."""
        if self._beyond_import is None:
            self._beyond_import = self.statements(lines_not_run_by_import(parse(self.text)))
        return self._beyond_import

    def asserts(self, statement: int, comes_back: bool) -> bool:
        """A `with` checks its block only when the test comes back to it."""
        if self._lines is None:
            self._lines = self.decoded().split("\n")
        line = "".join(self._lines[statement - 1 : statement])
        return bool(ASSERTION.search(line)) and (comes_back or not WITH.match(line))
