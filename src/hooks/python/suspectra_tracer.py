"""Notes what runs in this process. A tracer knows nothing of tests, and reads and writes no file."""

from __future__ import annotations

import sys
from types import FrameType
from typing import Callable, Dict, Optional, Protocol, Tuple

from suspectra_source import Source

LINES, ARCS = "lines", "arcs"
# The stage of its test in which each line first ran, and the stages that follow a passing assertion.
STAGES, CUTS = "stages", "cuts"
# A set of facts for each of those kinds and each file's path.
Trace = Dict[Tuple[str, str], set]


class File:
    """A measured file. It is read only when its syntax is needed."""

    def __init__(self, path: str, load: Callable[[str], Source], is_test: bool) -> None:
        self.path = path
        self.is_test = is_test
        self._load = load
        self._source: Source | None = None

    def source(self) -> Source:
        if self._source is None:
            self._source = self._load(self.path)
        return self._source


# The file of the code that a frame runs, if it is to be measured.
Find = Callable[[FrameType], Optional[File]]


class Tracer(Protocol):
    def take(self) -> Trace:
        """What has run since the last call, in any thread."""

    def recover(self) -> None:
        """Goes on after a debugger or a profiler has taken the tracer's place."""


def merge(into: Trace, trace: Trace) -> None:
    for key, facts in trace.items():
        if key in into:
            into[key] |= facts
        else:
            into[key] = set(facts)


def start(find: Find, detail: bool = False) -> Tracer:
    """Starts the fastest tracer that this Python has. With `detail`, it also notes stages."""
    observer = None
    if detail:
        from suspectra_checks import Checks

        observer = Checks()
    if hasattr(sys, "monitoring"):
        from suspectra_monitoring import Monitor, free_tool

        tool = free_tool()
        if tool is not None:
            return Monitor(tool, find, observer)
    from suspectra_settrace import NativeTracer, PlainTracer

    return (None if detail else NativeTracer.if_installed(find)) or PlainTracer(find, observer)
