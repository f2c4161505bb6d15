"""Debian source packages, built with gcc and measured with gcov."""

import shutil
import tempfile
from pathlib import Path

from catalog import HERE
from commands import limited, run
from languages.base import Language, Suite
from languages.c_suites import PLANS, Plan

SCRIPTS = "tests/each"
# More than any case may have. It cuts short a mutant that loops in every test.
MOST_FAILURES_COUNTED = 60


def matching(project: Path, patterns: list[str]) -> list[str]:
    return sorted(path.relative_to(project).as_posix() for it in patterns for path in project.glob(it))


def build_script(project: Path, plan: Plan) -> str:
    """Builds into the folder `$1`, with the further flags `$2`."""
    compiler = f"gcc -w -Werror=implicit-function-declaration -include tests/per_test.h {plan.flags}"
    library = [file for file in matching(project, plan.library) if file not in plan.programs]
    objects = {file: f'"$1/{Path(file).stem}.o"' for file in library}
    lines = ["set -e"]
    for file, output in objects.items():
        lines.append(f"{compiler} {'' if file in plan.generated else '$2'} -c {file} -o {output}")
    for file in plan.programs:
        lines.append(f'{compiler} $2 {file} {" ".join(objects.values())} -lm -o "$1/{Path(file).stem}"')
    return "\n".join(lines) + "\n"


class C(Language):
    name = "c"
    suffixes = (".c", ".h")

    def download(self, project: str, version: str, folder: Path) -> None:
        run(["apt-get", "source", f"{project}={version}"], folder)

    def prepare(self, project: str, release: Path) -> None:
        shutil.rmtree(release / ".pc", ignore_errors=True)
        plan = PLANS[project](release)
        (release / SCRIPTS).mkdir(parents=True)
        shutil.copy(HERE / "languages/per_test.h", release / "tests")
        (release / "tests/build.sh").write_text(build_script(release, plan))
        (release / "tests/sources.txt").write_text("\n".join(matching(release, plan.sources)))
        for name, command in plan.tests.items():
            (release / SCRIPTS / name).write_text(f"{command}\n")

    def sources(self, project: str, release: Path) -> list[str]:
        return (release / "tests/sources.txt").read_text().split()

    def failing_tests(self, suite: Suite) -> list[str] | None:
        with tempfile.TemporaryDirectory() as build:
            if run(["sh", "tests/build.sh", build], suite.folder).returncode != 0:
                return None
            failing = []
            for test in sorted((suite.folder / SCRIPTS).iterdir()):
                if test.name not in suite.excluded:
                    status = run(limited(["sh", test, build], 1), suite.folder, seconds=60).returncode
                    failing += [test.name] if status else []
                if len(failing) > MOST_FAILURES_COUNTED:
                    break
            return failing

    def record(self, suite: Suite, case: Path) -> None:
        for name in suite.excluded:
            (suite.folder / SCRIPTS / name).unlink()
        build = "sh tests/build.sh {build} '--coverage -DMEASURED'"
        options = ["--timeout", "10", "--build", build, "--list", f"ls {SCRIPTS}"]
        self.run_suspectra([*options, "--", "sh", f"{SCRIPTS}/{{test}}", "{build}"], suite, case, {})
