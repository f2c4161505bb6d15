"""Packages from npm that ship their tests, written for tape or node:test."""

import csv
import json
import re
import shutil
import tempfile
from pathlib import Path

from catalog import HERE
from commands import limited, run
from languages.base import Language, Suite

# These failures mean that the code does not fit the release, not that it has a bug.
MISFIT = re.compile(r"is not defined|Cannot find module|before initialization")
# These patch the runtime, or start programs and servers, which would affect the other files.
UNSHARED = re.compile(r"""require\(['"](node:)?(child_process|core-js|es6-shim|webpack)|\.listen\(""")


def test_files(project: Path) -> list[str]:
    paths = [*project.glob("test.js"), *project.glob("test/**/*.js")]
    texts = {path.relative_to(project).as_posix(): path.read_text(errors="replace") for path in paths}
    is_test = re.compile(r"""require\(['"](tape|node:test)['"]\)""").search
    return sorted(file for file, text in texts.items() if is_test(text) and not UNSHARED.search(text))


class JavaScript(Language):
    name = "javascript"
    suffixes = (".js",)

    def earlier_releases(self, project: str, version: str) -> list[str]:
        listing = run(["npm", "view", "--silent", "--json", project, "versions"], self.root).stdout
        versions = [it for it in reversed(json.loads(listing)) if "-" not in it]
        return versions[versions.index(version) + 1 :]

    def download(self, project: str, version: str, folder: Path) -> None:
        run(["npm", "pack", "--ignore-scripts", f"{project}@{version}"], folder)

    def install_dependencies(self) -> None:
        """Once for all projects, in a folder above them all."""
        wanted, installed = HERE / "node-packages.txt", self.root / "node_modules/node-packages.txt"
        if not installed.exists() or installed.read_text() != wanted.read_text():
            options = ["--ignore-scripts", "--no-audit", "--no-save", "--prefix", self.root]
            run(["npm", "install", *options, *wanted.read_text().split()], self.root).check_returncode()
            shutil.copyfile(wanted, installed)

    def run_suite(self, suite: Suite, sources: list[str], output: Path) -> list[dict[str, str]]:
        self.install_dependencies()
        files = test_files(suite.folder)
        settings = {"files": files, "sources": sources, "excluded": suite.excluded, "output": str(output)}
        command = ["node", HERE / "languages/per_test.cjs", json.dumps(settings)]
        run(limited(command, 120 if sources else 6), suite.folder, seconds=600)
        results = json.loads((output / "results.json").read_text())
        (output / "results.json").unlink()
        return results

    def failing_tests(self, suite: Suite) -> list[str] | None:
        with tempfile.TemporaryDirectory() as output:
            try:
                results = self.run_suite(suite, [], Path(output))
            except FileNotFoundError:
                return None
        failures = [result for result in results if result["outcome"] != "passed"]
        is_misfit = any(it["outcome"] == "unloadable" or MISFIT.search(it["message"]) for it in failures)
        if len(results) - len(failures) < 10 or (is_misfit and not suite.is_correct_release):
            return None
        return [failure["test"] for failure in failures]

    def record(self, suite: Suite, case: Path) -> None:
        output = case / "per-test"
        output.mkdir()
        results = self.run_suite(suite, self.sources(suite.project, suite.folder), output)
        with (output / "tests.csv").open("w", errors="replace") as file:
            writer = csv.DictWriter(file, ["test", "outcome", "coverage", "message", "trace"])
            writer.writeheader()
            writer.writerows(results)

    def record_with_run(self, suite: Suite, case: Path, options: list[str]) -> None:
        self.install_dependencies()
        files = test_files(suite.folder)
        texts = {file: (suite.folder / file).read_text() for file in files}
        uses_tape = all("node:test" not in text for text in texts.values())
        adapter = ["--require", HERE / "languages/tape_on_node_test.cjs"] if uses_tape else []
        # The names of node:test's own tests lack their files here.
        names = [f"{file}::{name}" for name in suite.excluded for file in files if name in texts[file]]
        left_out = [f"--exclude-test={name}" for name in names or suite.excluded]
        self.run_suspectra([*options, *left_out, "--", "node", *adapter, "--test", *files], suite, case, {})
