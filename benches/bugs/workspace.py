"""The folder in which releases are kept, and cases are laid out and tried."""

import hashlib
import json
import shutil
from collections.abc import Callable
from pathlib import Path

import edits
import mutations
import syntax
from catalog import Case, Fault, Project
from languages import LANGUAGES
from languages.base import Language, Suite

# A release with more failures than this does not work in this environment.
MOST_EXCLUDED_TESTS = 25
MOST_FAILURES_OF_A_FAULT = 20


class Workspace:
    def __init__(self, root: Path, suspectra: str) -> None:
        self.root = root
        self.languages = {language.name: language(root, suspectra) for language in LANGUAGES}

    def language(self, project: Project) -> Language:
        return self.languages[project.language]

    def release(self, project: Project, version: str) -> Path | None:
        return self.language(project).release(project.name, version)

    def text(self, project: Project, version: str, file: str) -> str:
        return (self.release(project, version) / file).read_text(errors="replace")

    def remembered(self, name: str, find: Callable[[], list[str] | None]) -> list[str] | None:
        """Keeps the outcome of a run, so that an interrupted command goes on where it stopped."""
        note = self.root / "outcomes" / f"{name}.json"
        if not note.exists():
            note.parent.mkdir(exist_ok=True)
            note.write_text(json.dumps(find()))
        return json.loads(note.read_text())

    def excluded_tests(self, project: Project, version: str) -> list[str] | None:
        """What fails even without a fault, or None if the release cannot be used."""
        suite = Suite(project.name, self.release(project, version), [], is_correct_release=True)
        failing = self.remembered(suite.folder.name, lambda: self.language(project).failing_tests(suite))
        return None if failing is None or len(set(failing)) > MOST_EXCLUDED_TESTS else sorted(set(failing))

    def sources(self, project: Project) -> list[str]:
        return self.language(project).sources(project.name, self.release(project, project.release))

    def mutations_of(self, project: Project, files: list[str]) -> list[Fault]:
        texts = {file: self.text(project, project.release, file) for file in files}
        return [
            it for file, text in texts.items() for it in mutations.mutations(project.language, file, text)
        ]

    def mutations(self, project: Project) -> list[Fault]:
        """The mutations that are worth trying."""
        return self.mutations_of(project, self.sources(project))

    def edit(self, project: Project, version: str, fault: Fault) -> edits.Edit | None:
        text = self.text(project, version, fault.file)
        if not fault.earlier:
            return mutations.edit_for(project.language, text, fault)
        earlier = self.text(project, fault.earlier, fault.file)
        fixed, buggy = (syntax.functions(project.language, it)[fault.function] for it in (text, earlier))
        return edits.put_back(fixed, buggy, earlier)

    def lay_out(self, case: Case, name: str) -> tuple[Path, list[list[str]]]:
        """A copy of the release with the case's faults in it, and each fault's lines as `path:line`."""
        folder = self.language(case.project).workplace(case.project.name, name)
        shutil.rmtree(folder, ignore_errors=True)
        # New file times make build tools see every file as changed.
        shutil.copytree(
            self.release(case.project, case.release), folder, symlinks=True, copy_function=shutil.copy
        )
        places = {}
        for file in {fault.file for fault in case.faults}:
            faults = [fault for fault in case.faults if fault.file == file]
            changes = [self.edit(case.project, case.release, fault) for fault in faults]
            text, faulty = edits.apply(self.text(case.project, case.release, file), changes)
            (folder / file).write_text(text)
            for fault, lines in zip(faults, faulty, strict=True):
                places[fault] = [f"{file}:{line}" for line in lines]
        return folder, [places[fault] for fault in case.faults]

    def failing_tests(self, project: Project, version: str, faults: tuple[Fault, ...]) -> list[str]:
        """The tests that these faults break. Empty if the faulty project cannot run."""

        def find() -> list[str] | None:
            folder, _ = self.lay_out(Case(project, "", version, faults), f"trials/{project.name}")
            is_mutant = any(fault.operator for fault in faults)
            return self.language(project).failing_tests(
                Suite(project.name, folder, excluded, is_mutant=is_mutant)
            )

        excluded = self.excluded_tests(project, version)
        if excluded is None:
            return []
        return self.remembered(self.trial_name(project, version, faults), find) or []

    def trial_name(self, project: Project, version: str, faults: tuple[Fault, ...]) -> str:
        return f"{project.name}-{version}-{hashlib.sha256(repr(faults).encode()).hexdigest()[:16]}"

    def is_case(self, project: Project, version: str, faults: tuple[Fault, ...]) -> bool:
        return 0 < len(self.failing_tests(project, version, faults)) <= MOST_FAILURES_OF_A_FAULT * len(faults)
