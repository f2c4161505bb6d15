"""The Python processes that tests start. Each leaves what it ran in a file of its parent's when it ends."""

from __future__ import annotations

import atexit
import contextlib
import json
import os
import signal
import tempfile
from types import ModuleType
from typing import Callable, Iterator

import suspectra_tracer
from suspectra_files import open_bytes
from suspectra_journal import to_json
from suspectra_patch import AfterImport, change_environments, wrap
from suspectra_scope import Scope
from suspectra_tracer import CUTS, LINES, STAGES, Trace, Tracer
from suspectra_variables import PARENT, with_hooks


def pass_hooks_on() -> None:
    """A test often gives its child a PYTHONPATH of its own."""
    change_environments(lambda variables: with_hooks(variables) if PARENT in variables else variables)


class Children:
    """The parent's side."""

    def __init__(self, scope: Scope, detail: bool, scratch: str | None) -> None:
        descriptor, self.path = tempfile.mkstemp(prefix="suspectra-children-", dir=scratch)
        self.file = open_bytes(descriptor)
        self.unread = b""
        self.process = os.getpid()
        atexit.register(self.close)
        same_scope = {"root": scope.root, "settings": scope.settings, "started": scope.started}
        os.environ[PARENT] = to_json({"file": self.path, "scope": same_scope, "detail": detail})
        pass_hooks_on()

    def ended(self) -> Iterator[Trace]:
        """The traces of those that have ended since the last call."""
        *entries, self.unread = (self.unread + self.file.read()).split(b"\n")
        for entry in entries:
            # A child can be killed as it writes.
            with contextlib.suppress(ValueError):
                yield {
                    (kind, path): set(facts if kind == LINES else map(tuple, facts))
                    for kind, path, facts in json.loads(entry)
                }

    def close(self) -> None:
        if os.getpid() == self.process:
            self.file.close()
            with contextlib.suppress(OSError):
                os.remove(self.path)


class Child:
    """The child's side."""

    def __init__(self, tracer: Tracer, path: str) -> None:
        self.tracer = tracer
        self.path = path
        atexit.register(self.save)
        wrap(os, "_exit", self.exit)
        # That is how tests end a server. Only the main thread may set a handler.
        with contextlib.suppress(ValueError):
            if signal.getsignal(signal.SIGTERM) == signal.SIG_DFL:
                signal.signal(signal.SIGTERM, self.terminate)
        AfterImport({"multiprocessing.queues": self.follow_pool}).install()
        if hasattr(os, "register_at_fork"):
            os.register_at_fork(after_in_child=tracer.take)

    def follow_pool(self, queues: ModuleType) -> None:
        """A pool's worker saves before each answer, and is then left to die of SIGTERM.

        The signal comes just as the worker starts to wait. Python would never get to run a handler.
        """

        def get(original: Callable[..., object], queue: object) -> object:
            if signal.getsignal(signal.SIGTERM) == self.terminate:
                with contextlib.suppress(ValueError):
                    signal.signal(signal.SIGTERM, signal.SIG_DFL)
            return original(queue)

        def put(original: Callable[..., None], queue: object, answer: object) -> None:
            self.save()
            original(queue, answer)

        wrap(queues.SimpleQueue, "get", get)
        wrap(queues.SimpleQueue, "put", put)

    def save(self) -> None:
        # Its stages are not its parent's.
        taken = self.tracer.take().items()
        entry = [[kind, path, list(facts)] for (kind, path), facts in taken if kind not in (STAGES, CUTS)]
        # If the parent has gone, so has its file.
        with contextlib.suppress(OSError), open_bytes(
            os.open(self.path, os.O_WRONLY | os.O_APPEND), "w"
        ) as file:
            file.write(to_json(entry).encode() + b"\n")

    def exit(self, exit: Callable[[int], None], status: int) -> None:
        try:
            self.save()
        finally:
            exit(status)

    def terminate(self, number: int, _frame: object) -> None:
        self.save()
        signal.signal(number, signal.SIG_DFL)
        os.kill(os.getpid(), number)


def follow() -> None:
    """Measures a new interpreter that a test has started."""
    parent = json.loads(os.environ[PARENT])
    pass_hooks_on()
    Child(suspectra_tracer.start(Scope(**parent["scope"]).find, parent["detail"]), parent["file"])
