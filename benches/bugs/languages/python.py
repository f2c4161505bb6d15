"""Source distributions from PyPI, tested with pytest."""

import os
import re
import shutil
import sys
from pathlib import Path

from commands import limited, run
from languages.base import Language, Suite

# These failures mean that the code does not fit the release, not that it has a bug.
MISFIT = re.compile(r"NameError|ImportError|unexpected keyword|positional argument|has no attribute '_")
# Parts of the names of tests that each take far longer under coverage than the rest of their suite.
SLOW_TESTS = {
    "emoji": ["test_emojize_name_only", "test_text"],
    "soupsieve": ["test_escape_round_trip", "test_unescaped_non_ascii_identifiers"],
}
RECORDED = ["coverage.json", ".coverage", "junit.xml"]


def environment(folder: Path) -> dict[str, str]:
    return {
        "PYTHONPATH": f"{folder / 'src'}:{folder}",
        "PYTHONDONTWRITEBYTECODE": "1",
        "PYTHONHASHSEED": "0",
        "COVERAGE_CORE": "ctrace",
        "PATH": f"{Path(sys.executable).parent}:{os.environ['PATH']}",
    }


def pytest(suite: Suite) -> list[str]:
    options = ["-q", "-p", "no:cacheprovider", "-o", "addopts=", "-o", "filterwarnings="]
    # Generated examples are slow under coverage, and fail or not by chance.
    options += ["-m", "not hypothesis"]
    options += ["-k", " and ".join(f"not {name}" for name in SLOW_TESTS.get(suite.project, []))]
    left_out = [f"--deselect={name}" if "::" in name else f"--ignore={name}" for name in suite.excluded]
    return ["python", "-m", "pytest", *options, *left_out]


class Python(Language):
    name = "python"
    suffixes = (".py",)

    def earlier_releases(self, project: str, version: str) -> list[str]:
        listing = run([sys.executable, "-m", "pip", "index", "versions", project], self.root).stdout
        versions = re.search(r"Available versions: (.*)", listing)[1].split(", ")
        return versions[versions.index(version) + 1 :]

    def download(self, project: str, version: str, folder: Path) -> None:
        options = ["--no-deps", "--no-build-isolation", "--no-binary", project]
        run([sys.executable, "-m", "pip", "download", *options, f"{project}=={version}"], folder)

    def failing_tests(self, suite: Suite) -> list[str] | None:
        options = ["--tb=line", "-rfE", "--continue-on-collection-errors", "--maxfail=65"]
        # Mutants often loop, so they are made only of projects with quick suites, and given up early.
        cpu_seconds = 12 if suite.is_mutant else 180
        done = run(
            limited(pytest(suite) + options, cpu_seconds), suite.folder, environment(suite.folder), 600
        )
        if done.returncode not in (0, 1) or not re.search(r"\d\d+ passed", done.stdout):
            return None
        failing = re.findall(r"^(?:FAILED|ERROR) ([^\s\[]+)", done.stdout, re.MULTILINE)
        is_misfit = MISFIT.search(done.stdout) or not all("::" in name for name in failing)
        return None if is_misfit and not suite.is_correct_release else failing

    def record(self, suite: Suite, case: Path) -> None:
        """The quick start's two commands, with branches."""
        options = ["--cov=.", "--cov-context=test", "--cov-branch", "--cov-report=", "--junitxml=junit.xml"]
        run(pytest(suite) + options, suite.folder, environment(suite.folder))
        run(
            ["coverage", "json", "--show-contexts", "--ignore-errors"],
            suite.folder,
            environment(suite.folder),
        )
        for name in RECORDED:
            shutil.move(suite.folder / name, case / name)

    def record_with_run(self, suite: Suite, case: Path, options: list[str]) -> None:
        self.run_suspectra([*options, "--", *pytest(suite)], suite, case, environment(suite.folder))
