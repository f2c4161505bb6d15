"""The tracer for Python 3.12 and later. A line or a branch reports once, and then runs at full speed."""

from __future__ import annotations

import dis
import sys
from collections import defaultdict
from types import CodeType
from typing import TYPE_CHECKING

from suspectra_source import Arc
from suspectra_tracer import ARCS, LINES, File, Find, Trace

if TYPE_CHECKING:
    from suspectra_checks import Checks

DISABLE, EVENTS = sys.monitoring.DISABLE, sys.monitoring.events
# Before 3.14, turning off one way of a branch turns off the other too.
WAYS_ARE_APART = hasattr(EVENTS, "BRANCH_LEFT")
BRANCH_EVENTS = [EVENTS.BRANCH_LEFT, EVENTS.BRANCH_RIGHT] if WAYS_ARE_APART else [EVENTS.BRANCH]


# So there, a branch is given up for this test once it has gone the same way so many times.
MOST_REPEATS = 50
# Since 3.13, a function that has been optimised does not report code on its own first line.
SKIPS_FIRST_LINE = sys.version_info >= (3, 13)


def is_one_line_function(code: CodeType) -> bool:
    return code.co_name[0] != "<" and all(line in (code.co_firstlineno, None) for *_, line in code.co_lines())


def operations(*prefixes: str) -> set[int]:
    return {number for name, number in dis.opmap.items() if name.startswith(prefixes)}


BRANCHES = operations("POP_JUMP_IF", "FOR_ITER")
JUMPS = operations("JUMP_FORWARD", "JUMP_BACKWARD")
BACKWARD = operations("JUMP_BACKWARD")
EXITS = operations("RETURN_VALUE", "RETURN_CONST", "RAISE_VARARGS", "RERAISE")
CACHE = dis.opmap["CACHE"]


def free_tool() -> int | None:
    """Debuggers, coverage tools and profilers expect to get the numbers 0 to 2."""
    return next((tool for tool in (4, 3) if sys.monitoring.get_tool(tool) is None), None)


class Bytecode:
    """Finds the statement that a branch leads to. The way there often starts in the branching line."""

    def __init__(self, code: CodeType, file: File) -> None:
        self.bytes = code.co_code
        self.exit = -code.co_firstlineno
        self.source = file.source()
        self.statements = [self.source.statement_at.get(position[0]) for position in code.co_positions()]

    def after(self, offset: int) -> int:
        offset += 2
        while offset < len(self.bytes) and self.bytes[offset] == CACHE:
            offset += 2
        return offset

    def target(self, offset: int) -> int:
        distance, shift, at = self.bytes[offset + 1], 8, offset - 2
        while at >= 0 and self.bytes[at] == dis.EXTENDED_ARG:
            distance, shift, at = distance | self.bytes[at + 1] << shift, shift + 8, at - 2
        return self.after(offset) + 2 * (-distance if self.bytes[offset] in BACKWARD else distance)

    def arc(self, branch: int, offset: int) -> Arc | None:
        """None if the statement has more to decide, or if the line that it leads to tells as much."""
        start = self.statements[branch // 2]
        if start not in self.source.decisions:
            return None
        for _ in self.bytes:
            end, operation = self.statements[offset // 2], self.bytes[offset]
            if end and end != start:
                return None if self.source.way_into.get(end) == (start, end) else (start, end)
            if operation in EXITS:
                return start, self.exit
            if operation in BRANCHES:
                break
            offset = self.target(offset) if operation in JUMPS else self.after(offset)
        return None

    def arcs(self, branch: int, destination: int) -> tuple[Arc | None, Arc | None]:
        """The arc that a branch has taken, and the one for which it must still be watched."""
        taken = self.arc(branch, destination)
        if WAYS_ARE_APART or self.bytes[branch] not in BRANCHES:
            return taken, None
        onward, away = self.arc(branch, self.after(branch)), self.arc(branch, self.target(branch))
        return taken, away if taken == onward else onward


class Watched:
    """A code object of a measured file. It goes by its identity, as two files can hold equal ones."""

    def __init__(self, code: CodeType, file: File) -> None:
        self.code = code
        self.file = file
        self.events = EVENTS.LINE
        if SKIPS_FIRST_LINE and (code.co_name == "<lambda>" or is_one_line_function(code)):
            self.events |= EVENTS.INSTRUCTION
        elif not file.is_test and code.co_name not in ("<lambda>", "<genexpr>"):
            self.events |= sum(BRANCH_EVENTS)
        self.bytecode: Bytecode | None = None
        self.branches: dict[tuple[int, int], tuple[Arc | None, Arc | None]] = {}

    def learn(self, branch: int, destination: int) -> tuple[Arc | None, Arc | None]:
        self.bytecode = self.bytecode or Bytecode(self.code, self.file)
        arcs = self.branches[branch, destination] = self.bytecode.arcs(branch, destination)
        return arcs


class Monitor:
    def __init__(self, tool: int, find: Find, observer: Checks | None) -> None:
        self.tool = tool
        self.find = find
        self.observer = observer
        self.watched: dict[int, Watched] = {}
        self.lines: dict[int, set[int]] = defaultdict(set)
        self.arcs: dict[int, set[Arc | None]] = defaultdict(set)
        self.waited: dict[tuple[int, int], int] = defaultdict(int)
        sys.monitoring.use_tool_id(tool, "suspectra")
        sys.monitoring.register_callback(tool, EVENTS.PY_START, self.on_start)
        sys.monitoring.register_callback(tool, EVENTS.LINE, self.observe_line if observer else self.on_line)
        sys.monitoring.register_callback(tool, EVENTS.INSTRUCTION, self.on_instruction)
        for event in BRANCH_EVENTS:
            sys.monitoring.register_callback(tool, event, self.on_branch)
        sys.monitoring.set_events(tool, EVENTS.PY_START)

    def on_start(self, code: CodeType, _offset: int) -> object:
        file = id(code) not in self.watched and self.find(sys._getframe(1))
        if file:
            watched = self.watched[id(code)] = Watched(code, file)
            sys.monitoring.set_local_events(self.tool, code, watched.events)
        return DISABLE

    def on_line(self, code: CodeType, line: int) -> object:
        self.lines[id(code)].add(line)
        return DISABLE

    def on_instruction(self, code: CodeType, _offset: int) -> object:
        line = code.co_firstlineno
        return self.observe_line(code, line, 2) if self.observer else self.on_line(code, line)

    def observe_line(self, code: CodeType, line: int, calls_deep: int = 1) -> object:
        self.lines[id(code)].add(line)
        return (
            None
            if self.observer.observe(sys._getframe(calls_deep), self.watched[id(code)].file, line)
            else DISABLE
        )

    def on_branch(self, code: CodeType, branch: int, destination: int) -> object:
        key = id(code)
        watched, arcs = self.watched[key], self.arcs[key]
        taken, other = watched.branches.get((branch, destination)) or watched.learn(branch, destination)
        arcs.add(taken)
        if other is None or other in arcs:
            return DISABLE
        self.waited[key, branch] += 1
        return DISABLE if self.waited[key, branch] > MOST_REPEATS else None

    def take(self) -> Trace:
        trace: Trace = self.observer.take() if self.observer else {}
        self.waited.clear()
        for key in {*self.lines, *self.arcs}:
            watched = self.watched[key]
            lines, arcs = self.lines.pop(key, None), self.arcs.pop(key, None)
            # `restart_events` would wake all of the runner's code too, and other tools.
            sys.monitoring.set_local_events(self.tool, watched.code, 0)
            sys.monitoring.set_local_events(self.tool, watched.code, watched.events)
            if lines:
                trace.setdefault((LINES, watched.file.path), set()).update(lines)
            if arcs:
                arcs.discard(None)
                trace.setdefault((ARCS, watched.file.path), set()).update(arcs)
        return trace

    def recover(self) -> None:
        """Nothing can take its place."""
