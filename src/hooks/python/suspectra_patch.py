"""For the places where a runner has no hook."""

from __future__ import annotations

import functools
import importlib.util
import sys
from importlib.machinery import ModuleSpec
from types import ModuleType
from typing import Any, Callable

# pytest leaves these frames out of its traces.
__tracebackhide__ = True


def wrap(owner: object, name: str, replacement: Callable[..., Any]) -> None:
    """Replaces a function or a method. The replacement gets the original before its other arguments."""
    original = getattr(owner, name)

    @functools.wraps(original)
    def wrapper(*arguments: Any, **keywords: Any) -> Any:
        return replacement(original, *arguments, **keywords)

    setattr(owner, name, wrapper)


class AfterImport:
    """A finder for `sys.meta_path` that acts on some modules as soon as they have been imported."""

    def __init__(self, actions: dict[str, Callable[[ModuleType], None]]) -> None:
        self.actions = actions
        self.seeking: set[str] = set()

    def find_spec(self, name: str, *_: object) -> ModuleSpec | None:
        if name not in self.actions or name in self.seeking:
            return None
        self.seeking.add(name)
        try:
            spec = importlib.util.find_spec(name)
        finally:
            self.seeking.remove(name)
        if spec and hasattr(spec.loader, "exec_module"):
            wrap(spec.loader, "exec_module", self.execute)
        return spec

    def execute(self, execute: Callable[[ModuleType], None], module: ModuleType) -> None:
        execute(module)
        if module.__name__ in self.actions:
            self.actions.pop(module.__name__)(module)

    def install(self) -> None:
        for name in [name for name in self.actions if name in sys.modules]:
            self.actions.pop(name)(sys.modules[name])
        sys.meta_path.insert(0, self)


def change_environments(change: Callable[[dict[str, str]], dict[str, str]]) -> None:
    """Has a say in the environment of each program that `subprocess` starts."""
    import os
    import subprocess

    def start(original: Callable[..., None], *arguments: Any, **keywords: Any) -> None:
        # The eleventh argument after `self` is the environment, though nobody counts that far.
        if len(arguments) <= 11:
            given = dict(os.environ if keywords.get("env") is None else keywords["env"])
            changed = change(given)
            if changed != given:
                keywords["env"] = changed
        original(*arguments, **keywords)

    wrap(subprocess.Popen, "__init__", start)
