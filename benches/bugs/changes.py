"""Makes cases with a diff from recorded cases that have their source.

Usage: changes.py SUSPECTRA OUTPUT_FOLDER CASE_FOLDER...

A hunk is one to four executable lines, which the diff claims to be new. Half of the harmless hunks lie in
one file, as the edits of one change tend to: the fault's file if the change is guilty, and else any. The
failing tests are new in two of three innocent changes, and in one of three guilty ones.
"""

import json
import os
import random
import shutil
import subprocess
import sys
from pathlib import Path
from typing import Any

Line = tuple[str, int]

# For each set: whether the fault is one of the hunks, and how many hunks there may be.
SETS = {
    "changes-one-of-ten": (True, [10]),
    "changes-guilty": (True, [1, 3, 30]),
    "changes-innocent": (False, [1, 3, 10, 30]),
}


def ranking(suspectra: str, case: Path) -> list[dict[str, Any]]:
    command = [suspectra, "rank", ".", "--all", "--format", "json", "--formula", "ochiai"]
    output = subprocess.run(command, cwd=case, capture_output=True, check=True).stdout
    entries = [it for it in json.loads(output)["ranking"] if it["line"] and (case / it["file"]).is_file()]
    return sorted(entries, key=lambda it: (it["file"], it["line"]))


def harmless_hunks(
    lines: list[Line], faults: set[Line], home: str, count: int, draw: random.Random
) -> set[Line]:
    changed: set[Line] = set()
    for _ in range(count):
        pool = [line for line in lines if line[0] == home] if draw.random() < 0.5 else lines
        start = lines.index(draw.choice(pool or lines))
        hunk = lines[start : start + draw.randint(1, 4)]
        changed.update(line for line in hunk if line[0] == hunk[0][0])
    return changed - faults


def diff(case: Path, changed: set[Line]) -> str:
    text = ""
    for file in sorted({file for file, _ in changed}):
        source = (case / file).read_text(errors="replace").split("\n")
        text += f"--- a/{file}\n+++ b/{file}\n"
        for line in sorted(line for own, line in changed if own == file):
            text += f"@@ -{line} +{line} @@\n-\n+{source[line - 1]}\n"
    return text


def make(suspectra: str, output: Path, case: Path) -> None:
    entries = ranking(suspectra, case)
    lines = [(it["file"], it["line"]) for it in entries if "hidden" not in it and "function" in it]
    named = set((case / "faults.txt").read_text().replace(",", " ").split())
    faults = {(it["file"], it["line"]) for it in entries if it["element"] in named}
    failing_tests = {
        (it["file"], it["line"]) for it in entries if "hidden" in it and it["ef"] and not it["ep"]
    }
    for name, (is_guilty, sizes) in SETS.items() if faults and lines else ():
        draw = random.Random(f"{name}/{case.name}")
        home = min(faults)[0] if is_guilty else draw.choice(lines)[0]
        changed = harmless_hunks(lines, faults, home, draw.choice(sizes) - is_guilty, draw)
        changed |= faults if is_guilty else set()
        changed |= failing_tests if draw.random() < (1 if is_guilty else 2) / 3 else set()
        copy = shutil.copytree(case, output / name / case.name, copy_function=os.link)
        (copy / "change.diff").write_text(diff(case, changed))


def main() -> None:
    suspectra, output, *cases = sys.argv[1:]
    for case in cases:
        make(suspectra, Path(output), Path(case))


if __name__ == "__main__":
    main()
