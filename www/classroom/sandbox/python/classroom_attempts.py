"""Runs students' code within a budget of steps, and turns whatever it raises into a problem at a line."""

import sys
import traceback
from collections import Counter
from collections.abc import Callable
from types import CodeType
from typing import Any

FILES = ("program.py", "tests.py")
EVENTS = sys.monitoring.events
TOOL = sys.monitoring.PROFILER_ID
LONGEST_MESSAGE = 300


class ProblemError(Exception):
    """Ends a whole job."""

    def __init__(self, kind: str, message: str, file: str, line: int | None = None) -> None:
        self.problem = {"kind": kind, "message": message, "file": file} | ({"line": line} if line else {})


class TooLong(BaseException):
    """`except Exception` does not catch it, and the next step raises it again."""


class Budget:
    """A step is a call or a jump, since no code can go on for ever without one."""

    def __init__(self) -> None:
        self.most = self.left = 0
        self.late_turns: Counter[tuple[CodeType, int]] = Counter()
        sys.monitoring.use_tool_id(TOOL, "classroom")
        sys.monitoring.register_callback(TOOL, EVENTS.PY_START, self.on_step)
        sys.monitoring.register_callback(TOOL, EVENTS.JUMP, self.on_step)

    def watch(self, code: CodeType) -> None:
        sys.monitoring.set_local_events(TOOL, code, EVENTS.PY_START | EVENTS.JUMP)
        for inner in code.co_consts:
            if isinstance(inner, CodeType):
                self.watch(inner)

    def refill(self) -> None:
        self.left = self.most
        self.late_turns.clear()

    def on_step(self, code: CodeType, offset: int, target: int | None = None) -> None:
        self.left -= 1
        if self.left < 0:
            raise TooLong
        if self.left < self.most // 2 and target is not None and target <= offset:
            self.late_turns[code, target] += 1

    def stuck_loop(self) -> tuple[str, int] | None:
        """Of the loops still turning, the outermost turns least, and it is the one that is stuck."""
        for (code, target), _ in self.late_turns.most_common()[-1:]:
            return code.co_filename, next(line for _, end, line in code.co_lines() if end > target and line)
        return None


budget = Budget()


def problem_from(error: BaseException, place: tuple[str, int] | None) -> dict[str, Any]:
    kind, message = "limit", "Too many calls within calls. Does this recursion end?"
    if budget.left < 0:
        loop = budget.stuck_loop()
        message = f"Stopped after {budget.most:,} steps. Does this {'loop' if loop else 'code'} end?"
        place = loop or place
    elif isinstance(error, MemoryError):
        message = "Out of memory."
    elif not isinstance(error, RecursionError):
        kind, message = "exception", traceback.format_exception_only(error)[-1].strip()
    where = {"file": place[0], "line": place[1]} if place else {}
    return {"kind": kind, "message": message[:LONGEST_MESSAGE], **where}


def failure_from(error: BaseException) -> dict[str, Any]:
    steps = traceback.walk_tb(error.__traceback__)
    frames = [
        (it.f_code.co_filename, line, it.f_code.co_name)
        for it, line in steps
        if it.f_code.co_filename in FILES
    ]
    problem = problem_from(error, frames[-1][:2] if frames else None)
    is_verdict = isinstance(error, AssertionError) and problem["kind"] != "limit"
    message = (
        (str(error)[:LONGEST_MESSAGE] or "the assertion does not hold") if is_verdict else problem["message"]
    )
    lines = [f'  File "{file}", line {line}, in {name}' for file, line, name in frames[-10:]]
    trace = "\n".join(["Traceback (most recent call last):", *lines, message])
    return {"message": message, "trace": trace} | ({} if is_verdict else {"problem": problem})


def attempt(body: Callable[[], Any]) -> dict[str, Any]:
    """An `Attempt`, as in suite.ts. It has no value if `body` returns None."""
    budget.refill()
    try:
        value = body()
        if budget.left < 0:
            raise TooLong
    except BaseException as error:
        return {"failure": failure_from(error)}
    return {} if value is None else {"value": value}
