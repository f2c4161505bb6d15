"""Makes cases with metamorphic groups from cases with outcomes, by pairing their tests at random.

Usage: paired_groups.py OUTPUT_FOLDER CASE.tar.gz...

Each case is in GZoltar's format. No real relation is checked, so verdicts are drawn: a pair with one wrong
member is mostly violated, and one with two is violated half the time, since their errors may agree.
"""

import csv
import random
import sys
import tarfile
from pathlib import Path

GROUPS = 750
CHANCE_OF_VIOLATION = (0.0, 0.8, 0.5)


def add_groups(case: Path) -> None:
    with (case / "tests.csv").open(newline="") as file:
        tests = list(csv.DictReader(file))
    draw = random.Random(case.name)
    with (case / "groups.csv").open("w", newline="") as file:
        rows = csv.writer(file)
        rows.writerow(["group", "relation", "sources", "follow_ups", "verdict"])
        for number in range(GROUPS):
            pair = draw.sample(tests, 2)
            wrong = sum(test["outcome"] == "FAIL" for test in pair)
            verdict = "violated" if draw.random() < CHANCE_OF_VIOLATION[wrong] else "satisfied"
            rows.writerow([f"g{number}", "pair", *(test["name"] for test in pair), verdict])


def main() -> None:
    output, *archives = map(Path, sys.argv[1:])
    for path in archives:
        with tarfile.open(path) as archive:
            archive.extractall(output, filter="data")
        add_groups(output / path.name.removesuffix(".tar.gz"))


if __name__ == "__main__":
    main()
