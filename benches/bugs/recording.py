"""Recording a case: the project as a user would drop it, its coverage, and its faults."""

import os
import shutil
import time
from pathlib import Path

from catalog import Case
from languages.base import Suite
from workspace import Workspace

LEFT_OUT = {"doc", "docs", "dist", "node_modules", "target"}
MANIFESTS = {"Cargo.toml", "package.json", "pyproject.toml", "setup.cfg"}
ONE_TIME_FOR_ALL_FILES = (1e9, 1e9)


def record(workspace: Workspace, case: Case, target: Path, way: str | None) -> None:
    language = workspace.language(case.project)
    folder, faults = workspace.lay_out(case, f"{target.parent.name}/{case.name}")
    # Made elsewhere and then moved, so that a case under `cases` is always whole.
    draft = workspace.root / "drafts" / target.parent.name / case.name
    shutil.rmtree(draft, ignore_errors=True)
    copy_source(folder, draft, language.suffixes)
    suite = Suite(case.project.name, folder, workspace.excluded_tests(case.project, case.release))
    started = time.perf_counter()
    if way:
        language.record_with_run(suite, draft, ["--experiments"] if way == "experiments" else [])
    else:
        language.record(suite, draft)
    with (workspace.root / "seconds.csv").open("a") as file:
        print(target.parent.name, case.name, f"{time.perf_counter() - started:.2f}", sep=",", file=file)
    (draft / "faults.txt").write_text(fault_list(faults))
    # Otherwise the newest file would give the fault away.
    for path in draft.rglob("*"):
        os.utime(path, ONE_TIME_FOR_ALL_FILES)
    shutil.rmtree(target, ignore_errors=True)
    draft.rename(target)


def copy_source(project: Path, case: Path, suffixes: tuple[str, ...]) -> None:
    for path in project.rglob("*"):
        file = path.relative_to(project)
        is_wanted = path.suffix in suffixes or file.as_posix() in MANIFESTS
        if is_wanted and path.is_file() and LEFT_OUT.isdisjoint(file.parts):
            (case / file).parent.mkdir(parents=True, exist_ok=True)
            shutil.copyfile(path, case / file)


def fault_list(faults: list[list[str]]) -> str:
    if len(faults) == 1:
        return "".join(f"{place}\n" for place in faults[0])
    return "".join(f"{place}\t{number}\n" for number, places in enumerate(faults, 1) for place in places)
