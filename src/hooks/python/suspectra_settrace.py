"""The tracers for Python 3.11 and earlier, which are called for every line that runs."""

from __future__ import annotations

import dis
import inspect
import sys
import threading
from types import FrameType
from typing import TYPE_CHECKING, Any, Callable, Iterable, Iterator

from suspectra_source import Arc, Source
from suspectra_tracer import ARCS, LINES, File, Find, Trace

if TYPE_CHECKING:
    from suspectra_checks import Checks

TraceFunction = Callable[[FrameType, str, Any], Any]
SUSPENDS = inspect.CO_GENERATOR | inspect.CO_COROUTINE | inspect.CO_ASYNC_GENERATOR


def drain(by_path: dict[str, set]) -> Iterator[tuple[str, set]]:
    """Running frames hold on to the sets, so those are emptied and not replaced."""
    for path, facts in list(by_path.items()):
        if facts:
            taken = facts.copy()
            facts -= taken
            yield path, taken


def add_arcs(trace: Trace, path: str, arcs: Iterable[Arc]) -> None:
    trace[ARCS, path] = set(arcs)
    trace[LINES, path] = {end for _, end in trace[ARCS, path] if end > 0}


def has_returned(frame: FrameType) -> bool:
    operation = frame.f_code.co_code[frame.f_lasti]
    return not frame.f_code.co_flags & SUSPENDS or dis.opname[operation].startswith("RETURN_")


class PlainTracer:
    def __init__(self, find: Find, observer: Checks | None) -> None:
        self.find = find
        self.observer = observer
        self.arcs: dict[str, set[Arc]] = {}
        threading.settrace(self.on_call)
        self.recover()

    def on_call(self, frame: FrameType, _event: str, _argument: object) -> TraceFunction | None:
        file = self.find(frame)
        if not file:
            return None
        add, observer = self.arcs.setdefault(file.path, set()).add, self.observer
        # A generator goes on from the line where it stopped.
        previous = frame.f_lineno if frame.f_trace else 0

        def on_step(frame: FrameType, event: str, _argument: object) -> None:
            nonlocal previous
            if event == "line":
                line = frame.f_lineno or previous
                add((previous, line))
                previous = line
                if observer:
                    observer.observe(frame, file, line)
            elif event == "return" and has_returned(frame):
                add((previous, -frame.f_code.co_firstlineno))

        return on_step

    def take(self) -> Trace:
        trace: Trace = self.observer.take() if self.observer else {}
        for path, arcs in drain(self.arcs):
            add_arcs(trace, path, arcs)
        return trace

    def recover(self) -> None:
        sys.settrace(self.on_call)


class PackedArcs(dict):
    """coverage.py packs two lines of so many bits each, and then their signs, into one number."""

    def __init__(self, bits: int) -> None:
        self.bits = bits

    def __missing__(self, packed: int) -> Arc:
        signs, lines = divmod(packed, 1 << 2 * self.bits)
        end, start = divmod(lines, 1 << self.bits)
        arc = self[packed] = (-start if signs & 1 else start, -end if signs & 2 else end)
        return arc


class NativeTracer:
    """The C tracer of coverage.py, without the rest of that package."""

    def __init__(self, native: Any, find: Find) -> None:
        self.native = native
        self.find = find
        self.packed: dict[str, set[int]] = {}
        self.decisions: dict[str, object] = {}
        self.arcs = PackedArcs(0)
        self.function: object = None

    @classmethod
    def if_installed(cls, find: Find) -> NativeTracer | None:
        """Its interface is private, so it is used only if it gets a trial right."""
        try:
            from coverage import tracer as native

            arcs = cls(native, lambda frame: File(frame.f_code.co_filename, Source, False)).try_out()
        except Exception:
            sys.settrace(None)
            return None
        tracer = cls(native, find)
        tracer.arcs = arcs
        threading.settrace(tracer.on_new_thread)
        tracer.recover()
        return tracer

    def try_out(self) -> PackedArcs:
        trial = compile("\npass", "trial", "exec")
        self.recover()
        exec(trial, {})
        sys.settrace(None)
        seen = self.packed["trial"]
        return next(arcs for arcs in map(PackedArcs, (28, 20)) if any(arcs[it][1] == 2 for it in seen))

    def decide(self, _name: str, frame: FrameType) -> object:
        file, decision = self.find(frame), self.native.CFileDisposition()
        decision.trace, decision.source_filename = bool(file), file and file.path
        decision.file_tracer, decision.has_dynamic_filename = None, False
        return decision

    def start(self) -> TraceFunction:
        tracer = self.native.CTracer()
        tracer.data, tracer.trace_arcs, tracer.file_tracers = self.packed, True, {}
        tracer.should_trace, tracer.should_trace_cache = self.decide, self.decisions
        if hasattr(tracer, "lock_data"):
            tracer.lock_data = tracer.unlock_data = bool
        # Each greenlet has a stack of its own.
        tracer.concur_id_func = current_greenlet()
        return tracer.start()

    def on_new_thread(self, frame: FrameType, event: str, argument: object) -> TraceFunction:
        return self.start()(frame, event, argument)

    def take(self) -> Trace:
        trace: Trace = {}
        for path, packed in drain(self.packed):
            add_arcs(trace, path, map(self.arcs.__getitem__, packed))
        return trace

    def recover(self) -> None:
        if self.function is None or sys.gettrace() is not self.function:
            self.function = self.start()


def current_greenlet() -> Callable[[], object] | None:
    try:
        from greenlet import getcurrent
    except ImportError:
        return None
    return getcurrent
