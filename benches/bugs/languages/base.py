"""What each language must provide."""

import re
import shutil
import tarfile
from abc import ABC, abstractmethod
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path

from commands import run

NOT_SOURCE = re.compile(
    r"(^|/)(tests?|testing|docs?|examples?|bench\w*|scripts?|tools|misc|dist|fuzz)/"
    r"|(^|/)(setup|conftest|build|tests?|test[_-][\w-]+|bench\w*|example|[\w.]+\.config)\.\w+$"
)


@dataclass(frozen=True)
class Suite:
    """A project that is ready to run."""

    project: str
    folder: Path
    excluded: list[str]
    """Tests that fail here even in the correct release."""
    is_correct_release: bool = False
    is_mutant: bool = False


class Language(ABC):
    name: str
    suffixes: tuple[str, ...]

    def __init__(self, root: Path, suspectra: str) -> None:
        self.root = root
        self.suspectra = suspectra

    def earlier_releases(self, project: str, version: str) -> Iterable[str]:
        """The releases before one, newest first."""
        return []

    @abstractmethod
    def download(self, project: str, version: str, folder: Path) -> None:
        """Leaves a release in an empty folder, as a tar archive or as one folder."""

    @abstractmethod
    def failing_tests(self, suite: Suite) -> list[str] | None:
        """None if the suite cannot run, or fails for a reason that is no bug."""

    @abstractmethod
    def record(self, suite: Suite, case: Path) -> None:
        """Writes each test's coverage and outcome into a case's folder."""

    def record_with_run(self, suite: Suite, case: Path, options: list[str]) -> None:
        self.record(suite, case)

    def run_suspectra(self, words: list[str], suite: Suite, case: Path, environment: dict[str, str]) -> None:
        done = run([self.suspectra, "run", "-o", case / "case.json", *words], suite.folder, environment)
        # Its output is a ranking, which is never shown: the project may be set aside.
        if not (case / "case.json").exists():
            raise ChildProcessError(done.stdout[-2000:])

    def prepare(self, project: str, release: Path) -> None:  # noqa: B027
        """Makes a release that was just unpacked ready to run."""

    def workplace(self, project: str, case: str) -> Path:
        """Where a case is laid out to run."""
        return self.root / "projects" / case

    def sources(self, project: str, release: Path) -> list[str]:
        """The files that a fault may be in."""
        files = (path.relative_to(release) for path in release.rglob(f"*{self.suffixes[0]}"))
        return sorted(file.as_posix() for file in files if not NOT_SOURCE.search(file.as_posix()))

    def release(self, project: str, version: str) -> Path | None:
        release = self.root / "releases" / f"{project}-{version}"
        if not release.exists():
            folder = self.root / "downloads" / release.name
            shutil.rmtree(folder, ignore_errors=True)
            folder.mkdir(parents=True)
            self.download(project, version, folder)
            if not any(path.is_dir() for path in folder.iterdir()):
                for archive in filter(tarfile.is_tarfile, list(folder.iterdir())):
                    with tarfile.open(archive) as files:
                        files.extractall(folder, filter="data")
            tree = next((path for path in folder.iterdir() if path.is_dir()), None)
            if tree is None:
                return None
            self.prepare(project, tree)
            release.parent.mkdir(exist_ok=True)
            tree.rename(release)
        return release
