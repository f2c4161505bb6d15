"""Programs that start a runner: tox and its like, and `coverage run`."""

from __future__ import annotations

import os
from types import ModuleType
from typing import Any, Callable

from suspectra_patch import change_environments, wrap
from suspectra_variables import ENVIRONMENT, JOURNAL, PLAN, own_journal, with_hooks

PASSED_ON = (PLAN, JOURNAL, "PYTHONDONTWRITEBYTECODE", "COVERAGE_FILE")
ENVIRONMENT_NAMES = ("HATCH_ENV_ACTIVE", "NOX_CURRENT_SESSION", "TOX_ENV_NAME")
COVERAGE_REPORTS = {"annotate", "combine", "erase", "html", "json", "lcov", "report", "xml"}


def restore(variables: dict[str, str]) -> dict[str, str]:
    own = {name: os.environ[name] for name in PASSED_ON if name in os.environ}
    for name in ENVIRONMENT_NAMES:
        if variables.get(name, "default") != "default":
            own[ENVIRONMENT] = variables[name]
    return with_hooks({**variables, **own})


def keep_hooks(_launcher: ModuleType) -> None:
    """A launcher filters the environment, or sets PYTHONPATH from the project's settings."""
    if PLAN not in os.environ:
        own_journal(os.getcwd())
    change_environments(restore)
    wrap(os, "execve", lambda execve, path, words, variables: execve(path, words, restore(dict(variables))))


def measure_instead(run: Callable[..., int], script: Any, options: Any, words: list[str]) -> int:
    import suspectra_settings
    from suspectra_recorder import Recorder

    given = {key: getattr(options, key) for key in ("source", "include", "omit")}
    settings = suspectra_settings.read(options.rcfile if isinstance(options.rcfile, str) else None, **given)
    script.coverage.start = lambda: Recorder.shared(settings)
    script.coverage.stop = script.coverage.save = lambda: None
    return run(script, options, words)


def skip_reports(run: Callable[..., int], script: Any, words: list[str]) -> int:
    """They would find no data and fail, or replace the project's reports."""
    return 0 if words and words[0] in COVERAGE_REPORTS else run(script, words)


def stand_in_for_coverage(command_line: ModuleType) -> None:
    from suspectra_recorder import may_record

    if may_record():
        for name, replacement in (("do_run", measure_instead), ("command_line", skip_reports)):
            wrap(command_line.CoverageScript, name, replacement)
