"""Times experiments beside FauxPy's mutation family, and counts the lines that each has you read.

Usage: beside_fauxpy.py FOLDER SUSPECTRA CASE...

Run it with FOLDER/venv/bin/python, on names of Python cases. FauxPy gets its own environment, and is
stopped after ten minutes. Lines that a tool does not rank count as tied behind the rest.
"""

import csv
import json
import shutil
import subprocess
import sys
import time
import venv
from pathlib import Path

import catalog
from commands import run
from languages.base import Suite
from languages.python import environment, pytest
from workspace import Workspace

MOST_SECONDS = 600


def install(folder: Path) -> Path:
    if not folder.exists():
        venv.create(folder, with_pip=True, symlinks=True)
        for wanted in (["-r", catalog.HERE / "requirements.txt"], ["fauxpy==0.7.0"]):
            subprocess.run([folder / "bin/pip", "install", "--quiet", *wanted], check=True)
    return folder


def lines_read(scores: dict[str, float], lines: list[str], faults: set[str]) -> float:
    every = [(scores.get(line, float("-inf")), line in faults) for line in lines]
    best = max(score for score, is_faulty in every if is_faulty)
    tie = [is_faulty for score, is_faulty in every if score == best]
    return sum(score > best for score, _ in every) + (len(tie) + 1) / (sum(tie) + 1)


def timed(words: list[str | Path], folder: Path, variables: dict[str, str]) -> float:
    started = time.perf_counter()
    run(words, folder, variables, MOST_SECONDS)
    return time.perf_counter() - started


def compare(workspace: Workspace, suspectra: str, case: catalog.Case, fauxpy: Path) -> list[float]:
    shutil.rmtree(workspace.root / "projects/beside-fauxpy", ignore_errors=True)
    folder, [faults] = workspace.lay_out(case, f"beside-fauxpy/{case.name}")
    command = pytest(Suite(case.project.name, folder, workspace.excluded_tests(case.project, case.release)))
    variables, saved = environment(folder), folder.parent / "run.json"
    ours = timed([suspectra, "run", "--experiments", "-o", saved, "--", *command], folder, variables)
    ranking = json.loads(
        subprocess.check_output([suspectra, "rank", saved, "--top", "1000000", "--format", "json"])
    )
    chances = {it["element"]: it["score"] for it in ranking["ranking"] if it["ef"]}

    package = Path(case.faults[0].file).parts[0]
    tests = [str(it.relative_to(folder)) for it in (folder / package).glob("**/tests")]
    options = ["--src", package, "--exclude", f"[{','.join(tests)}]", "--family", "mbfl"]
    variables["PATH"] = f"{fauxpy / 'bin'}:{variables['PATH']}"
    theirs = timed([fauxpy / "bin/python", *command[1:], *options], folder, variables)
    reads = []
    for technique in ("Metallaxis", "Muse"):
        reports = folder.parent.glob(f"FauxPyReport*/Scores_{technique}.csv")
        rows = [row for report in reports for row in list(csv.reader(report.read_text().splitlines()))[1:]]
        scores = {place.removeprefix(f"{folder}/").replace("::", ":"): float(it) for place, it in rows}
        reads.append(lines_read(scores, list(chances), set(faults)) if rows else float("nan"))
    return [ours, theirs, lines_read(chances, list(chances), set(faults)), *reads]


def main() -> None:
    root, suspectra, *names = sys.argv[1:]
    workspace = Workspace(Path(root).resolve(), suspectra)
    fauxpy = install(workspace.root / "fauxpy")
    print("case,seconds,FauxPy's seconds,lines read,by Metallaxis,by MUSE")
    for case in (case for case in catalog.read_cases("python") if case.name in names):
        figures = compare(workspace, str(Path(suspectra).resolve()), case, fauxpy)
        print(case.name, *(f"{it:.1f}" for it in figures), sep=",", flush=True)


if __name__ == "__main__":
    main()
