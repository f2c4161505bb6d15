#!/usr/bin/env python3
"""Times published packages' green suites: plain, with the runner's own coverage, and under `suspectra run`.

The suites are listed in collectors.toml. They use the runners that tests/collectors/setup.sh installs.
"""

import argparse
import os
import resource
import shlex
import shutil
import subprocess
import sys
import time
import tomllib
from dataclasses import dataclass
from pathlib import Path

TOOLS = Path(os.environ.get("XDG_CACHE_HOME", Path.home() / ".cache")) / "suspectra/collectors"
TOOL_FOLDERS = [TOOLS / "python/bin", TOOLS / "node/node_modules/.bin", TOOLS / "bin"]


@dataclass(frozen=True)
class Suite:
    runner: str
    package: str
    prepare: str
    plain: str
    coverage: str
    python: str = ""

    @property
    def name(self) -> str:
        return "-".join(filter(None, [self.runner, self.package.replace(" ", "-"), self.python]))


def read_suites() -> list[Suite]:
    listed = tomllib.loads(Path(__file__).with_suffix(".toml").read_text())
    return [
        Suite(**{**row, "prepare": f"{listed['functions']}\n{row['prepare']}", "python": python})
        for row in listed["suite"]
        for python in row.get("python", [""])
    ]


def cpu_seconds() -> float:
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime


def run(command: str, folder: Path, environment: dict[str, str]) -> tuple[float, float]:
    """Seconds on the clock, and of CPU. A suite that is not green would not be a fair measure."""
    clock, cpu = time.perf_counter(), cpu_seconds()
    done = subprocess.run(
        ["bash", "-ec", command], cwd=folder, env=environment, stdin=subprocess.DEVNULL, capture_output=True
    )
    if done.returncode != 0:
        sys.exit(
            f"{(done.stdout + done.stderr)[-3000:].decode(errors='replace')}\nFailed in {folder}: {command}"
        )
    return time.perf_counter() - clock, cpu_seconds() - cpu


def measure(suite: Suite, home: Path, suspectra: Path, rounds: int) -> list[tuple[float, float]]:
    """The best times of the three commands, which take turns after a round that warms the caches."""
    folders = [home / "venv/bin", home / "package/node_modules/.bin", *TOOL_FOLDERS, os.environ["PATH"]]
    environment = {
        **os.environ,
        "PATH": os.pathsep.join(map(str, folders)),
        "PYTHON": f"python{suite.python}",
    }
    if not (home / "ready").exists():
        shutil.rmtree(home, ignore_errors=True)
        home.mkdir(parents=True)
        run(suite.prepare, home, environment)
        (home / "ready").touch()
    commands = [
        suite.plain,
        suite.coverage,
        f"{shlex.quote(str(suspectra))} run --exit-code -- {suite.plain}",
    ]
    _, *timed = ([run(it, home / "package", environment) for it in commands] for _ in range(rounds + 1))
    return [tuple(map(min, zip(*times, strict=True))) for times in zip(*timed, strict=True)]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("suspectra", type=Path)
    parser.add_argument(
        "names", nargs="*", help="time only the suites whose runner-package-python holds one of these"
    )
    parser.add_argument("--folder", type=Path, default=Path(__file__).parents[1] / "target/bench/collectors")
    parser.add_argument("--rounds", type=int, default=3)
    parser.add_argument("--cpu", action="store_true", help="compare CPU time, for a busy machine")
    options = parser.parse_intermixed_args()
    print("| Runner | Package | Plain | Own coverage | `run` | Over plain | Over coverage |")
    print("| --- | --- | ---: | ---: | ---: | ---: | ---: |")
    for suite in read_suites():
        if any(name in suite.name for name in options.names or [""]):
            times = measure(
                suite, options.folder.resolve() / suite.name, options.suspectra.resolve(), options.rounds
            )
            plain, coverage, ours = (pair[options.cpu] for pair in times)
            runner = f"{suite.runner}, Python {suite.python}" if suite.python else suite.runner
            seconds = " | ".join(f"{it:.2f} s" for it in (plain, coverage, ours))
            print(
                f"| {runner} | {suite.package} | {seconds} | {ours / plain:.2f}x | {ours / coverage:.2f}x |",
                flush=True,
            )


if __name__ == "__main__":
    main()
