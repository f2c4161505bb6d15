"""Puts changed source in place of a file's, in memory: as the file is loaded, or in functions that exist."""

from __future__ import annotations
import __future__

import ast
import collections
import gc
import os
import sys
from importlib.machinery import SourceFileLoader
from types import CodeType, FrameType, FunctionType
from typing import Callable, Iterator

from suspectra_files import read
from suspectra_patch import wrap


class Edit:
    def __init__(self, path: str, text: str, on_use: Callable[[], None]) -> None:
        self.name = os.path.basename(path)
        self.original = read(path)
        self.text = text
        self.on_use = on_use

    def is_of(self, path: str) -> bool:
        """The tests may load an installed copy of the file."""
        return os.path.basename(path) == self.name and read(path) == self.original

    def compiled(self, path: str) -> CodeType:
        code = compile(self.text, path, "exec", dont_inherit=True)
        self.on_use()
        return code

    def apply_on_load(self) -> None:
        def get_code(original: Callable[..., CodeType], loader: SourceFileLoader, name: str) -> CodeType:
            return self.compiled(loader.path) if self.is_of(loader.path) else original(loader, name)

        wrap(SourceFileLoader, "get_code", get_code)
        if self.name in map(os.path.basename, sys.argv):
            sys.setprofile(self.replace_script)

    def replace_script(self, frame: FrameType, event: str, _: object) -> None:
        """No loader reads a script, so the changed one runs just as the real one starts."""
        if event == "call" and frame.f_code.co_name == "<module>" and self.is_of(frame.f_code.co_filename):
            sys.setprofile(None)
            if frame.f_globals.get("__name__") == "__main__":
                exec(self.compiled(frame.f_code.co_filename), frame.f_globals)
                sys.exit()

    def apply_to(self, functions: Functions, line: int, first: int, last: int, owner: str) -> None:
        """The outermost function around `line` goes from `first` to `last`, in the class `owner`."""
        for path in filter(self.is_of, functions.by_file):
            live = [it for it in functions.by_file[path] if first <= it.__code__.co_firstlineno <= last]
            tree = self.tree_of(line, first, last)
            keep_closures(tree, live)
            if owner:
                holder = ast.parse(f"class {owner}: pass")
                holder.body[0].body, tree = tree.body, holder
            codes = collections.defaultdict(list)
            flags = __future__.annotations.compiler_flag
            for code in nested(
                compile(ast.fix_missing_locations(tree), path, "exec", flags, dont_inherit=True)
            ):
                codes[code.co_name, code.co_firstlineno].append(code)
            for function in live:
                old = function.__code__
                fitting = [
                    it for it in codes[old.co_name, old.co_firstlineno] if it.co_freevars == old.co_freevars
                ]
                if len(fitting) == 1:
                    function.__code__ = fitting[0]
                    self.on_use()

    def tree_of(self, line: int, first: int, last: int) -> ast.Module:
        """One function compiles many times faster than its file. Its lines keep their numbers."""
        lines = self.text.encode().splitlines(keepends=True)
        lost = len(self.original.splitlines()) - len(lines)
        own = b"".join(lines[first - 1 : last - lost]).decode()
        before = "\n" * (first - 2) + "if 1:\n" if own[0].isspace() else "\n" * (first - 1)
        tree = ast.parse(before + own)
        for node in ast.walk(tree) if lost else ():
            if hasattr(node, "lineno"):
                node.lineno += lost * (node.lineno > line)
                node.end_lineno += lost * (node.end_lineno > line)
        return tree


class Functions:
    """All that exist now, by the names of their files."""

    def __init__(self) -> None:
        self.by_file: dict[str, list[FunctionType]] = collections.defaultdict(list)
        for function in gc.get_objects():
            if type(function) is FunctionType:
                self.by_file[function.__code__.co_filename].append(function)


def keep_closures(tree: ast.Module, live: list[FunctionType]) -> None:
    """New code must name the same outer variables as the old, though the change may drop some."""
    free = {(it.__code__.co_name, it.__code__.co_firstlineno): it.__code__.co_freevars for it in live}
    for node in ast.walk(tree):
        if isinstance(node, (ast.FunctionDef, ast.AsyncFunctionDef)):
            names = free.get((node.name, min(it.lineno for it in (node, *node.decorator_list))))
            node.body += ast.parse(f"if 0: {', '.join(names)}").body if names else []


def nested(code: CodeType) -> Iterator[CodeType]:
    for inner in code.co_consts:
        if isinstance(inner, CodeType):
            yield inner
            yield from nested(inner)
