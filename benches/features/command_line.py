"""Times each command on the runs of make_runs.py. Usage: command_line.py [WORD]      (WORD picks rows)"""
import sys
import tempfile
from pathlib import Path

sys.path.append(str(Path(__file__).resolve().parents[1]))
from timing import DATA, SUSPECTRA, side_by_side

GROWN = ["tests", "lines", "files", "groups", "failures"]
BY_TESTS = ["--oracle", "tests"]


def commands(scratch):
    yield "rank", ["rank", *BY_TESTS]
    yield "rank --formula ochiai", ["rank", *BY_TESTS, "--formula", "ochiai"]
    yield "rank --formula flitsr-star", ["rank", *BY_TESTS, "--formula", "flitsr-star"]
    yield "rank --all --format json", ["rank", *BY_TESTS, "--all", "--format", "json"]
    yield "rank --fine FILE", ["rank", *BY_TESTS, "--fine", "module1.py"]
    yield "rank --replay --loop", ["rank", *BY_TESTS, "--replay", "--loop"]
    yield "rank, by groups", ["rank"]
    yield "next", ["next", *BY_TESTS]
    yield "next, by groups", ["next"]
    for ending in ["html", "json", "csv", "md", "sarif"]:
        yield f"report -o .{ending}", ["report", *BY_TESTS, "-o", f"{scratch}/report.{ending}"]
    yield "evaluate", ["evaluate", *BY_TESTS]


runs = [DATA / f"features/{name}.json" for name in ["small", "base", "large", *(f"10x-{name}" for name in GROWN)]]
print("| Command | Small | Base | Large | Its memory | Most growth in time | Most growth in memory |")
with tempfile.TemporaryDirectory() as scratch:
    for title, arguments in commands(scratch):
        if "".join(sys.argv[1:]) in title:
            small, base, large, *grown = side_by_side(*([SUSPECTRA, *arguments, run] for run in runs), rounds=3)
            growths = [max((figures[nth] / base[nth], name) for figures, name in zip(grown, GROWN)) for nth in (0, 1)]
            times = [f"{1e3 * seconds:,.0f} ms" for seconds, _ in (small, base, large)]
            print("|", " | ".join([title, *times, f"{large[1]:.0f} MB", *(f"{x:.1f}x, {name}" for x, name in growths)]), "|")
