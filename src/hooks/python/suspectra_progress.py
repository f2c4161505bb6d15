"""In an experiment, stands in for the tracer: notes how far a test gets, and what it last compared."""

from __future__ import annotations

import contextlib
import sys
from types import FrameType
from typing import Any, Callable

import suspectra_experiment
from suspectra_journal import text
from suspectra_patch import wrap
from suspectra_scope import INSTALLED, TESTS, Scope, is_inside
from suspectra_tracer import Trace

__tracebackhide__ = True
LONGEST_VALUE = 20_000


class Progress:
    def __init__(self, scope: Scope) -> None:
        self.scope = scope
        self.is_test: dict[str, bool] = {}
        self.steps = 0
        self.compared: tuple[object, ...] = ()

    def watch_assertions(self) -> None:
        if "unittest.case" in sys.modules:
            wrap(sys.modules["unittest.case"].TestCase, "assertEqual", self.around_assert_equal)
        if "_pytest.assertion.rewrite" in sys.modules:
            wrap(sys.modules["_pytest.assertion.rewrite"], "_call_reprcompare", self.instead_of_diff)

    def around_assert_equal(
        self, original: Callable[..., None], case: object, *values: Any, **rest: Any
    ) -> None:
        self.compared = values[:2]
        original(case, *values, **rest)
        self.compared = ()

    def instead_of_diff(self, _: object, operators: Any, __: object, texts: list[str], values: Any) -> str:
        self.compared = tuple(values) if list(operators) == ["=="] else ()
        return texts[0]

    def take(self) -> Trace:
        return {}

    def recover(self) -> None:
        """A test begins."""
        suspectra_experiment.turns, self.steps, self.compared = 0, 0, ()
        self.count(True)

    def count(self, is_on: bool) -> None:
        """Counting slows all code, so a runner may turn it off around a test's own."""
        sys.settrace(self.on_call if is_on else None)

    def on_call(self, frame: FrameType, *_: object) -> Any:
        name = frame.f_code.co_filename
        if name not in self.is_test:
            # The scope would ask the disk about each of the runner's files, in every fork.
            is_own = is_inside(name, self.scope.root) and not INSTALLED.search(name, len(self.scope.root))
            self.is_test[name] = bool(is_own and TESTS.search(self.scope.name(name)))
        return self.on_line if self.is_test[name] else None

    def on_line(self, _frame: FrameType, event: str, _: object) -> Any:
        # An exception that leaves a `with` block comes back to its first line.
        self.steps += event == "line" and sys.exc_info()[1] is None
        return self.on_line

    def at_failure(self) -> dict[str, Any]:
        self.count(False)
        fields: dict[str, Any] = {"steps": [self.steps], "turns": suspectra_experiment.turns}
        with contextlib.suppress(Exception):
            first, second = (text(repr(value)[:LONGEST_VALUE]) for value in self.compared)
            fields["compared"] = [first, second]
        return fields
