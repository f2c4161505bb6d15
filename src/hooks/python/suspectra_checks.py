"""Tells what a test ran before its last passing assertion from what it ran only after."""

from __future__ import annotations

import sys
from types import FrameType

from suspectra_tracer import CUTS, STAGES, File, Trace

# After so many steps in one test, later assertions go unnoticed.
MOST_STEPS = 100_000


class Checks:
    """A new stage begins when the project's code runs after an assertion has passed."""

    def __init__(self) -> None:
        self.stage = 0
        self.reset()

    def reset(self) -> None:
        self.first_stage = self.stage
        self.steps = 0
        self.has_passed = False
        self.stages: dict[tuple[str, int], int] = {}
        self.entries: dict[int, int] = {}
        # By the identity of a frame of test code, which must not be kept alive.
        self.last_statement: dict[int, int] = {}
        self.asserting: dict[int, int] = {}

    def observe(self, frame: FrameType, file: File, line: int) -> bool:
        """Says whether to be shown the line again."""
        if file.is_test:
            self.observe_test(frame, file, line)
        else:
            # A failed assertion still runs `__exit__` and `finally` on its way out.
            if self.has_passed and sys.exc_info()[1] is None:
                self.stage, self.has_passed = self.stage + 1, False
            self.stages.setdefault((file.path, line), self.stage)
            # One line is enough to see that a function is called again.
            if self.entries.setdefault(id(frame.f_code), line) != line:
                return False
        self.steps += 1
        return self.steps < MOST_STEPS

    def observe_test(self, frame: FrameType, file: File, line: int) -> None:
        source, key = file.source(), id(frame)
        statement = source.statement_at.get(line, line)
        if self.asserting:
            going_on, caller = {}, frame
            while caller:
                if id(caller) in self.asserting and (caller is not frame or self.asserting[key] == statement):
                    going_on[id(caller)] = self.asserting[id(caller)]
                caller = caller.f_back
            self.has_passed |= len(going_on) < len(self.asserting)
            self.asserting = going_on
        if source.asserts(statement, comes_back=self.last_statement.get(key, 0) > statement):
            self.asserting[key] = statement
        self.last_statement[key] = statement

    def take(self) -> Trace:
        trace: Trace = {(CUTS, ""): {self.stage}} if self.stage > self.first_stage else {}
        for (path, line), stage in list(self.stages.items()):
            trace.setdefault((STAGES, path), set()).add((line, stage))
        self.reset()
        return trace
