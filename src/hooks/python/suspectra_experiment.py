"""Carries out the order that `suspectra run --experiments` has for this process. See docs/experiments.md."""

from __future__ import annotations

import builtins
import contextlib
import gc
import json
import os
import signal
from typing import Any

from suspectra_changes import TURN, Changes
from suspectra_edit import Edit, Functions
from suspectra_files import open_bytes, read
from suspectra_variables import EXPERIMENT, PARENT

# The ends of the pipes to `suspectra run`, in a process that forks for each experiment.
channel: tuple[int, int] | None = None
turns = 0


def order() -> dict[str, Any]:
    return json.loads(read(os.environ[EXPERIMENT]))


def note(name: str, text: str = "") -> None:
    with open_bytes(os.path.join(os.path.dirname(os.environ[EXPERIMENT]), name), "w") as file:
        file.write(text.encode())


def is_turn(wanted: int) -> bool:
    global turns
    turns += 1
    return turns == wanted


def edit_of(change: dict[str, Any]) -> Edit:
    return Edit(change["path"], change["text"], lambda: note("applied"))


def list_changes(files: list[dict[str, Any]]) -> None:
    def of(file: dict[str, Any]) -> list[dict[str, Any]]:
        try:
            return list(Changes(file["text"]).at(set(file["lines"])))
        except (SyntaxError, ValueError, RecursionError):
            return []

    note("changes.json", json.dumps([of(file) for file in files]))


def start() -> None:
    global channel
    wanted = order()
    setattr(builtins, TURN, is_turn)
    if wanted["change"]:
        edit_of(wanted["change"]).apply_on_load()
    if wanted["list"] and PARENT not in os.environ:
        list_changes(wanted["list"])
    if wanted["serve"] and PARENT not in os.environ:
        channel = os.dup(0), os.dup(1)
        nowhere = os.open(os.devnull, os.O_RDWR)
        os.dup2(nowhere, 0)
        os.dup2(nowhere, 1)


def serve() -> set[str]:
    """With the tests loaded, forks for each order. Returns only in a fork, with the names of its tests."""
    orders, answers = channel
    functions = Functions()
    # A collection would touch every object, and so copy all memory in each fork.
    gc.freeze()
    while os.write(answers, b"\n") and os.read(orders, 1):
        wanted = order()
        child = os.fork()
        if not child:
            os.close(orders)
            os.close(answers)
            if wanted["change"]:
                apply(wanted["change"], functions)
            return set(wanted["tests"])
        wait(child, wanted["seconds"])
        # What a test has left running becomes a child of this process. It ends with this process.
        with contextlib.suppress(ChildProcessError):
            while os.waitpid(-1, os.WNOHANG)[0]:
                pass
            break
    os._exit(0)


def apply(change: dict[str, Any], functions: Functions) -> None:
    edit = edit_of(change)
    edit.apply_on_load()
    try:
        edit.apply_to(functions, change["line"], *change["function"])
    except (SyntaxError, ValueError):
        os._exit(1)


def wait(child: int, seconds: float) -> None:
    before = signal.signal(signal.SIGALRM, lambda *_: os.kill(child, signal.SIGKILL))
    signal.setitimer(signal.ITIMER_REAL, seconds)
    with contextlib.suppress(ProcessLookupError):
        os.waitpid(child, 0)
        signal.setitimer(signal.ITIMER_REAL, 0)
    signal.signal(signal.SIGALRM, before)
