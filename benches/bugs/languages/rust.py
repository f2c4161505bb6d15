"""Crates that ship their tests."""

import json
import os
import re
import shutil
import tempfile
import tomllib
from collections.abc import Iterator
from pathlib import Path

from commands import limited, run
from languages.base import Language, Suite

# No debug information and no lints, since most of the time goes into building.
QUICK_BUILD = {"CARGO_PROFILE_DEV_DEBUG": "0", "RUSTFLAGS": "--cap-lints=allow", "RUST_BACKTRACE": "0"}


def cargo_home() -> Path:
    return Path(os.environ.get("CARGO_HOME", Path.home() / ".cargo"))


def resolve(project: str, requirement: str) -> str | None:
    """Has Cargo fetch the newest release that meets a requirement, and gives its version."""
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        (folder / "lib.rs").touch()
        package = '[package]\nname = "probe"\nversion = "0.0.0"\n[lib]\npath = "lib.rs"\n'
        dependency = f'{project} = {{ version = "{requirement}", default-features = false }}'
        (folder / "Cargo.toml").write_text(f"{package}[dependencies]\n{dependency}\n")
        if run(["cargo", "fetch"], folder).returncode != 0:
            return None
        locked = tomllib.loads((folder / "Cargo.lock").read_text())["package"]
        return next(package["version"] for package in locked if package["name"] == project)


class Rust(Language):
    name = "rust"
    suffixes = (".rs",)

    def earlier_releases(self, project: str, version: str) -> Iterator[str]:
        while version := resolve(project, f"<{version}"):
            yield version

    def download(self, project: str, version: str, folder: Path) -> None:
        resolve(project, f"={version}")
        for archive in cargo_home().glob(f"registry/cache/*/{project}-{version}.crate"):
            shutil.copy(archive, folder)

    def prepare(self, project: str, release: Path) -> None:
        """Drops the benchmarks and examples, and the dependencies that only they need."""
        for folder in ("benches", "examples"):
            shutil.rmtree(release / folder, ignore_errors=True)
        (release / "Cargo.lock").unlink(missing_ok=True)
        code = "\n".join(path.read_text(errors="replace") for path in release.rglob("*.rs"))

        def is_needed(table: str) -> bool:
            if dependency := re.match(r"\[.*dev-dependencies\.([\w-]+)\]", table):
                name = dependency[1].replace("-", "_")
                return bool(re.search(rf"\b{name}::|(crate|use) {name}\b", code))
            return not table.startswith(("[[bench]]", "[[example]]"))

        tables = re.split(r"^(?=\[)", (release / "Cargo.toml").read_text(), flags=re.MULTILINE)
        (release / "Cargo.toml").write_text("".join(filter(is_needed, tables)))

    def workplace(self, project: str, case: str) -> Path:
        """One folder for all of a crate's cases, so that they share the builds of its dependencies."""
        return self.root / "projects" / Path(case).parent / project

    def sources(self, project: str, release: Path) -> list[str]:
        return [file for file in super().sources(project, release) if file.startswith("src/")]

    def failing_tests(self, suite: Suite) -> list[str] | None:
        build = ["cargo", "test", "--tests", "--no-run", "--message-format=json", "--jobs=1"]
        built = run([*build, "--target-dir", self.root / "target"], suite.folder, QUICK_BUILD)
        if built.returncode != 0:
            return None
        messages = [json.loads(line) for line in built.stdout.splitlines() if line.startswith("{")]
        failing = []
        for program in [
            it["executable"] for it in messages if it.get("executable") and it["profile"]["test"]
        ]:
            done = run(limited([program, *skips(suite)], 5), suite.folder, QUICK_BUILD, 120)
            if "test result:" not in done.stdout:
                return None
            failing += re.findall(r"^test (\S+) .*FAILED$", done.stdout, re.MULTILINE)
        return failing

    def record(self, suite: Suite, case: Path) -> None:
        command = ["cargo", "test", "--tests", *(["--", *skips(suite)] if suite.excluded else [])]
        self.run_suspectra(["--", *command], suite, case, {"RUST_BACKTRACE": "1"})


def skips(suite: Suite) -> list[str]:
    return [word for name in suite.excluded for word in ("--skip", name)]
