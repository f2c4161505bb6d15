"""The plan of `suspectra run`, and the journal that is written for it or for the page."""

from __future__ import annotations

import functools
import json
import math
import os
import sys
from typing import Any, Iterable

from suspectra_files import open_bytes, read
from suspectra_variables import AT_START, ENVIRONMENT, EXPERIMENT, JOURNAL, LAUNCH, PLAN, own_journal

# Tests replace this with a fake.
to_json = functools.partial(json.JSONEncoder(separators=(",", ":"), check_circular=False).encode)


def text(value: str) -> str:
    """Lone surrogates are valid in Python and not in JSON."""
    return value.encode("utf-8", "backslashreplace").decode()


def command_line() -> list[str]:
    """With Python's own options, which `sys.argv` lacks. Before 3.10, only its C interface has them."""
    if hasattr(sys, "orig_argv"):
        return sys.orig_argv
    try:
        import ctypes

        count, words = ctypes.c_int(), ctypes.POINTER(ctypes.c_wchar_p)()
        ctypes.pythonapi.Py_GetArgcArgv(ctypes.byref(count), ctypes.byref(words))
        return words[: count.value]
    except (ImportError, AttributeError):
        return ["", *sys.argv]


class Journal:
    def __init__(self) -> None:
        self.is_for_page = PLAN not in os.environ
        plan = {} if self.is_for_page else json.loads(read(os.environ[PLAN]))
        self.plan = plan
        self.root: str = plan.get("root") or os.path.realpath(os.path.dirname(os.environ.get(JOURNAL, "")))
        self.scratch: str | None = plan.get("scratch")
        self.timeout: float = plan.get("timeout", math.inf)
        self.set_up_allowance: float = plan.get("set_up_allowance", 0)
        self.detail: bool = plan.get("detail", False)
        self.done = set(plan.get("done", ()))
        self.fatal = set(plan.get("fatal", ()))
        self.only: set[str] | None = None if plan.get("only") is None else set(plan["only"])
        # tox runs the same tests in each of its environments, and they may end differently.
        self.suffix = f" [{os.environ[ENVIRONMENT]}]" if os.environ.get(ENVIRONMENT) else ""
        self.file = None
        self.is_experiment = EXPERIMENT in os.environ
        # In a fork for one experiment, the tests that it has yet to run.
        self.awaited: set[str] | None = None
        if plan.get("launches") and LAUNCH not in os.environ:
            self.keep_launch(plan["launches"])

    def keep_launch(self, folder: str) -> None:
        """Experiments start the runner itself, since tox and its like are slow and write files."""
        words = [sys.executable, *command_line()[1:]]
        os.environ[LAUNCH] = os.path.join(folder, f"{os.getpid()}.json")
        with open_bytes(os.environ[LAUNCH], "w") as file:
            file.write(
                text(
                    json.dumps(
                        {"words": words, "can_fork": hasattr(os, "fork"), **AT_START}, ensure_ascii=False
                    )
                ).encode()
            )

    def name(self, test: str) -> str:
        return text(test) + self.suffix

    def select(self, tests: Iterable[str]) -> set[str]:
        """Announces the tests that the runner has found, and returns those that it is to run."""
        if self.is_experiment:
            import suspectra_experiment

            if suspectra_experiment.channel:
                # A script may run several suites, and the first forks for all.
                self.awaited = self.awaited or suspectra_experiment.serve()
                return set(self.awaited)
        names = sorted(set(tests))
        self.write("suite", tests=names)
        if self.only is not None:
            names = sorted(self.only.intersection(names))
        else:
            # Neighbours stay together, so that few parts share the same set-up.
            for index, count in self.plan.get("parts", ()):
                names = names[len(names) * (index - 1) // count : len(names) * index // count]
        self.write("planned", tests=names)
        return set(names) - self.done

    def path(self) -> str:
        if self.is_for_page:
            return own_journal(self.root)
        return os.path.join(self.plan["journal"], f"{os.getpid()}.jsonl")

    def open(self) -> None:
        self.file = open_bytes(self.path(), "a")
        self.write("journal", suspectra=1, root=self.root, launch=os.environ.get(LAUNCH))

    def write(self, event: str, **fields: Any) -> None:
        if self.file is None:
            self.open()
        self.file.write(to_json({"event": event, **fields}).encode() + b"\n")
