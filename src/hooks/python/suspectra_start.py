"""Waits for a runner to be imported, and hooks it. Any other program pays next to nothing."""

from __future__ import annotations

import importlib.util
import os
import re
import sys
from types import ModuleType

import suspectra_launchers
from suspectra_patch import AfterImport
from suspectra_variables import EXPERIMENT, HOOKS, PARENT, PLAN

LAUNCHERS = ("tox", "nox", "pipenv", "pdm", "hatch", "poetry.console")
OLDEST_PYTEST = (6, 1)


def hook_pytest(package: ModuleType) -> None:
    version = getattr(package, "__version__", "")
    if (0, 0) <= tuple(map(int, re.findall(r"\d+", version)[:2])) < OLDEST_PYTEST:
        from suspectra_too_old import refuse

        refuse("pytest", version, ".".join(map(str, OLDEST_PYTEST)))
    plug_ins = os.environ.get("PYTEST_PLUGINS")
    os.environ["PYTEST_PLUGINS"] = f"{plug_ins},suspectra_pytest" if plug_ins else "suspectra_pytest"


def start_recording(_: ModuleType) -> None:
    """Before the project is imported. pytest waits until it has read its options."""
    from suspectra_recorder import Recorder

    if "_pytest" not in sys.modules:
        Recorder.shared()


def hook_unittest(package: ModuleType) -> None:
    import suspectra_unittest

    suspectra_unittest.install()
    start_recording(package)


def hook_django(runner: ModuleType) -> None:
    import suspectra_django

    suspectra_django.install(runner)


def compile_hooks() -> None:
    """`run` keeps Python from writing bytecode, for the project's sake. Its own folder may have some."""
    if PLAN in os.environ and not os.path.exists(importlib.util.cache_from_source(__file__)):
        import compileall

        compileall.compile_dir(HOOKS, quiet=2)


def start() -> None:
    compile_hooks()
    if EXPERIMENT in os.environ:
        import suspectra_experiment

        suspectra_experiment.start()
        if PARENT in os.environ or PLAN not in os.environ:
            return
    if PARENT in os.environ:
        from suspectra_children import follow

        follow()
        return
    actions = {
        "_pytest": hook_pytest,
        "unittest": hook_unittest,
        "django": start_recording,
        "django.test.runner": hook_django,
        "coverage.cmdline": suspectra_launchers.stand_in_for_coverage,
    }
    AfterImport({**actions, **dict.fromkeys(LAUNCHERS, suspectra_launchers.keep_hooks)}).install()
