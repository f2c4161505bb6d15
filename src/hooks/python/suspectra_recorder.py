"""Shares out what runs among tests and their set-up, and sees each test to its end, for any runner."""

from __future__ import annotations

import _thread
import contextlib
import functools
import os
import sys
import time
import traceback
from types import FrameType, SimpleNamespace
from typing import Any, Callable, Hashable, Iterator

import suspectra_settings
import suspectra_tracer
from suspectra_children import Child, Children
from suspectra_events import Translator, is_in_package
from suspectra_journal import Journal, text
from suspectra_patch import wrap
from suspectra_scope import Scope, is_inside
from suspectra_settings import Settings
from suspectra_tracer import CUTS, LINES, Trace, merge
from suspectra_variables import HOOKS, PARENT

__tracebackhide__ = True
STACK_FRAMES = 15
# Tests replace these with fakes, and freezegun finds even a plain reference to them.
clock, sleep = map(functools.partial, (time.perf_counter, time.sleep))


def paths_in(trace: Trace) -> set[str]:
    return {path for kind, path in trace if kind == LINES}


def stack(frame: FrameType) -> str:
    frames = [it for it in traceback.extract_stack(frame) if not is_inside(it.filename, HOOKS)]
    return "".join(traceback.format_list(frames[-STACK_FRAMES:]))


class Test:
    """The test that is running."""

    def __init__(self, name: str) -> None:
        self.name = name
        self.started = clock()
        self.trace: Trace = {}
        self.uses: set[Hashable] = set()
        self.outcome = "passed"
        self.failure: dict[str, str] = {}
        self.cut = 0
        self.progress: dict[str, Any] = {}


class Recorder:
    """A process has one, which `shared` returns."""

    instance: Recorder | None = None

    @classmethod
    def shared(cls, settings: Settings | None = None) -> Recorder:
        cls.instance = cls.instance or cls(settings or suspectra_settings.read())
        return cls.instance

    def __init__(self, settings: Settings) -> None:
        self.journal = Journal()
        self.scope = Scope(self.journal.root, settings, time.time())
        self.translator = Translator(self.scope, self.journal)
        self.children: Children | None = None
        self.test: Test | None = None
        self.deadline = 0.0
        self.is_child = False
        self.seen: set[str] = set()
        # What each shared set-up ran, and those that are running now, the innermost last.
        self.set_ups: dict[Hashable, Trace] = {}
        self.setting_up: list[Trace] = []
        self.lock = _thread.allocate_lock()
        self.progress = None
        if self.journal.is_experiment:
            from suspectra_progress import Progress

            self.progress = Progress(self.scope)
        self.tracer = self.progress or suspectra_tracer.start(self.scope.find, self.journal.detail)
        if hasattr(os, "register_at_fork"):
            os.register_at_fork(after_in_child=self.after_fork)

    @property
    def is_busy(self) -> bool:
        """Whether a suite that starts now is part of a test."""
        return self.test is not None or self.is_child

    def after_fork(self) -> None:
        if self.test:
            self.test, self.is_child = None, True
            self.tracer.take()
            Child(self.tracer, self.children.path)
        elif not self.is_child:
            # It may be a worker that runs tests of its own.
            self.journal.file = self.children = None
            self.lock = _thread.allocate_lock()

    def prepare(self) -> None:
        """No earlier than the first test, or the runner's own workers would count as its children."""
        self.children = Children(self.scope, self.journal.detail, self.journal.scratch)
        loaded = self.tracer.take()
        self.seen |= paths_in(loaded)
        self.journal.write("loaded", covered=self.translator.fields(loaded)["covered"])
        wrap(os, "_exit", self.exit)
        # Any runner's tests may use the assertions of unittest.
        case = sys.modules.get("unittest.case")
        if case:
            case.pprint = SimpleNamespace(**vars(case.pprint))
            self.leave_unrecorded(case.pprint, "pformat")
            self.leave_unrecorded(case, "safe_repr", "_common_shorten_repr")
        if self.progress:
            self.progress.watch_assertions()
        elif not self.journal.is_for_page:
            # A thread of `threading` would be traced, and be seen by tests that count threads.
            _thread.start_new_thread(self.watch, (_thread.get_ident(),))

    def watch(self, thread: int) -> None:
        """Ends the process when a test hangs, after saving what it ran."""
        while True:
            sleep(0.1)
            with self.lock:
                if self.test and clock() > self.deadline:
                    self.cut_short("timeout", sys._current_frames()[thread])
                    os._exit(1)

    def exit(self, exit: Callable[[int], None], status: int) -> None:
        """A test that calls `os._exit` keeps its lines."""
        if self.test and self.lock.acquire(blocking=False):
            self.cut_short("crash", sys._getframe())
            status = status or 1
        exit(status)

    def cut_short(self, reason: str, frame: FrameType) -> None:
        self.keep()
        self.test.outcome, self.test.failure = "failed", {"trace": stack(frame)}
        self.write_end(cut_short=reason)

    def start_clock(self, event: str = "start", allowance: float = 0) -> None:
        self.deadline = clock() + self.journal.timeout + allowance
        self.journal.write(event, test=self.test.name)

    def begin(self, name: str) -> None:
        if not self.children:
            self.prepare()
        self.tracer.recover()
        self.discard()
        with self.lock:
            self.test = Test(name)
            self.start_clock()

    def fail(self, message: str, trace: str = "") -> None:
        """A test's first failure is the one that is kept."""
        if self.test and self.test.outcome != "failed":
            self.test.outcome, self.test.failure = "failed", {"message": message, "trace": trace or message}
            # Now, as more assertions may pass in a later subtest or in its teardown.
            self.test.cut = max(self.test.trace.get((CUTS, ""), [0]))
            self.test.progress = self.progress.at_failure() if self.progress else {}

    def skip(self) -> None:
        if self.test and self.test.outcome == "passed":
            self.test.outcome = "skipped"

    def report_broken(self, path: str, trace: str) -> None:
        """A test file has failed outside its tests."""
        self.journal.write(
            "broken", path=self.scope.name(path), message=text(self.scope.with_original_paths(trace))
        )

    def end(self) -> None:
        if self.test:
            with self.lock:
                self.keep()
                self.write_end()

    def write_end(self, **fields: str) -> None:
        test, self.test = self.test, None
        runtime = round(clock() - test.started, 6)
        for trace in (*self.setting_up, *(self.set_ups.get(key, {}) for key in test.uses)):
            merge(test.trace, trace)
        fields.update({key: text(self.scope.with_original_paths(it)) for key, it in test.failure.items()})
        ran = test.progress if self.progress else self.translator.fields(test.trace, test.cut)
        self.journal.write("end", test=test.name, outcome=test.outcome, runtime=runtime, **fields, **ran)
        if self.journal.awaited:
            self.journal.awaited.discard(test.name)
            if not self.journal.awaited:
                os._exit(0)

    def keep(self) -> None:
        """Gives what has run to the test, or to the set-up that it is waiting for."""
        if not self.test:
            return
        into = self.setting_up[-1] if self.setting_up else self.test.trace
        trace = self.tracer.take()
        # One test imports a module for all that follow, and would be the only one to run its definitions.
        new = paths_in(trace) - self.seen
        if new:
            self.seen |= new
            self.translator.leave_out_import(trace, self.translator.imported(new))
        if into:
            merge(into, trace)
        else:
            into.update(trace)
        for trace in self.children.ended():
            paths = paths_in(trace)
            self.translator.leave_out_import(
                trace, self.translator.imported(paths) | {*filter(is_in_package, paths)}
            )
            merge(into, trace)

    def discard(self) -> None:
        """Gives what has run to no test."""
        if self.children and not self.is_child:
            self.seen |= paths_in(self.tracer.take())
            for _ in self.children.ended():
                pass

    @contextlib.contextmanager
    def unrecorded(self) -> Iterator[None]:
        """Describing a failure runs the project's `__repr__`s, which would then look guilty."""
        self.keep()
        try:
            yield
        finally:
            self.discard()

    def leave_unrecorded(self, owner: object, *names: str) -> None:
        def call(original: Callable[..., Any], *arguments: Any, **keywords: Any) -> Any:
            with self.unrecorded():
                return original(*arguments, **keywords)

        for name in names:
            if hasattr(owner, name):
                wrap(owner, name, call)

    @contextlib.contextmanager
    def set_up(self, key: Hashable) -> Iterator[None]:
        """What runs inside counts for each test that calls `use` with the key."""
        self.keep()
        self.setting_up.append({})
        self.start_clock("set_up", self.journal.set_up_allowance)
        try:
            yield
        finally:
            self.keep()
            self.set_ups[key] = self.setting_up.pop()
            if self.test:
                self.start_clock()
                merge(self.test.trace, self.set_ups[key])

    def use(self, key: Hashable) -> None:
        if self.test and key in self.set_ups:
            self.test.uses.add(key)
            for outer in self.setting_up:
                merge(outer, self.set_ups[key])


def may_record() -> bool:
    """A suite that a test starts, in this process or in another, is part of that test."""
    return not Recorder.instance.is_busy if Recorder.instance else PARENT not in os.environ
