"""Recording a case: the project as a user would drop it, its coverage, and its faults."""

import os
import shutil
from pathlib import Path

from catalog import Case
from languages.base import Suite
from workspace import Workspace

LEFT_OUT = {"doc", "docs", "dist", "node_modules", "target"}
MANIFESTS = {"Cargo.toml", "package.json", "pyproject.toml", "setup.cfg"}
ONE_TIME_FOR_ALL_FILES = (1e9, 1e9)


def record(workspace: Workspace, set_name: str, case: Case, target: Path, with_run: bool) -> None:
    language = workspace.language(case.project)
    folder, faults = workspace.lay_out(case, f"{set_name}/{case.name}")
    # Made elsewhere and then moved, so that a case under `cases` is always whole.
    draft = workspace.root / "drafts" / set_name / case.name
    shutil.rmtree(draft, ignore_errors=True)
    copy_source(folder, draft, language.suffixes)
    suite = Suite(case.project.name, folder, workspace.excluded_tests(case.project, case.release))
    (language.record_with_run if with_run else language.record)(suite, draft)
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
