"""The environment variables that join the processes of a run."""

from __future__ import annotations

import os

PLAN = "SUSPECTRA_PLAN"
# Without a plan: the journal that the first process has begun.
JOURNAL = "SUSPECTRA_JOURNAL"
# The name of the environment that tox, nox or Hatch is running.
ENVIRONMENT = "SUSPECTRA_ENVIRONMENT"
# Set for the processes that tests start: what to measure, and where to leave it.
PARENT = "SUSPECTRA_PARENT"
# In an experiment: the file with its order.
EXPERIMENT = "SUSPECTRA_EXPERIMENT"
# Before experiments: the file that says how this runner was started.
LAUNCH = "SUSPECTRA_LAUNCH"

HOOKS = os.path.dirname(os.path.realpath(__file__))
try:
    AT_START = {"folder": os.getcwd(), "environment": dict(os.environ)}
except FileNotFoundError:
    # A test has started this process in a folder that is gone.
    AT_START = {}


def own_journal(folder: str) -> str:
    """The first process to ask replaces the journal of an earlier run."""
    if JOURNAL not in os.environ:
        os.environ[JOURNAL] = os.path.join(folder, "suspectra-journal.jsonl")
        open(os.environ[JOURNAL], "wb").close()
    return os.environ[JOURNAL]


def with_hooks(variables: dict[str, str]) -> dict[str, str]:
    """An environment in which Python loads the hooks."""
    paths = variables.get("PYTHONPATH")
    paths = os.fsdecode(paths).split(os.pathsep) if paths else []
    return {**variables, "PYTHONPATH": os.pathsep.join([HOOKS, *(path for path in paths if path != HOOKS)])}
