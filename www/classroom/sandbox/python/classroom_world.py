"""Compiles a program and its tests, and loads a fresh copy of both."""

import ast
import random
import sys
import warnings
from types import CodeType, ModuleType
from typing import Any

from classroom_attempts import ProblemError, budget
from classroom_declarations import Declared
from classroom_values import show
from suspectra_source import FUNCTIONS, Source, first_line

# Chromium's own stack is no limit, since Python's calls do not use it.
MOST_CALLS = 1000
DEFINITIONS = (*FUNCTIONS, ast.ClassDef, ast.Import, ast.ImportFrom)
EXPLAINED = "(__left := 0) == (__right := 0), __difference__(__left, __right)"


def parse(text: str, file: str) -> ast.Module:
    try:
        with warnings.catch_warnings(action="ignore"):
            compile(text, file, "exec")
            return ast.parse(text, file)
    except SyntaxError as error:
        raise ProblemError("syntax", f"{type(error).__name__}: {error.msg}", file, error.lineno) from None


def compiled(tree: ast.Module, file: str) -> CodeType:
    with warnings.catch_warnings(action="ignore"):
        code = compile(tree, file, "exec")
    budget.watch(code)
    return code


def explain(check: ast.Assert) -> None:
    """Makes `assert a == b` say both values, and any other `assert` quote itself."""
    match check.test:
        case ast.Compare(left, [ast.Eq()], [right]):
            check.test, check.msg = ast.parse(EXPLAINED, mode="eval").body.elts
            for node in (*ast.walk(check.test), *ast.walk(check.msg)):
                ast.copy_location(node, check)
            check.test.left.value, check.test.comparators[0].value = left, right
        case _:
            check.msg = ast.copy_location(ast.Constant(f"not true: {ast.unparse(check.test)}"), check)


def compile_tests(text: str) -> CodeType:
    tree = parse(text, "tests.py")
    for node in [it for it in ast.walk(tree) if isinstance(it, ast.Assert) and not it.msg]:
        explain(node)
    return compiled(tree, "tests.py")


class Program:
    def __init__(self, text: str) -> None:
        tree = parse(text, "program.py")
        self.code = compiled(tree, "program.py")
        self.source = Source(text)
        definitions = [node for node in ast.walk(tree) if isinstance(node, DEFINITIONS)]
        heads = {line for it in definitions for line in range(first_line(it), it.lineno + 1)}
        # As in JavaScript, a line that only defines something is no step.
        self.lines = set(self.source.statement_at.values()) - (heads - self.in_functions(tree))
        self.top_level = self.lines - self.source.beyond_import()

    @staticmethod
    def in_functions(tree: ast.Module) -> set[int]:
        """The lines that are a whole function's body and its head at once."""
        functions = [node for node in ast.walk(tree) if isinstance(node, FUNCTIONS)]
        return {it.lineno for it in functions if it.body[0].lineno == it.lineno}

    def outline(self) -> dict[str, Any]:
        return {"lines": sorted(self.lines), "functions": self.source.functions}


def load(program: Program, tests: CodeType, most_tests: int) -> Declared:
    """Every test gets new globals and the same chance, so none depends on an earlier one."""
    random.seed(0)
    sys.setrecursionlimit(MOST_CALLS)
    own, theirs = ModuleType("program"), ModuleType("tests")
    sys.modules.update(program=own, tests=theirs)
    exec(program.code, vars(own))
    declared = Declared(most_tests)
    names = vars(theirs)
    names.update({name: value for name, value in vars(own).items() if not name.startswith("__")})
    names.update(declared.vocabulary())
    names["__difference__"] = lambda actual, expected: f"expected {show(expected)}, got {show(actual)}"
    exec(tests, names)
    declared.collect(names)
    return declared
