"""Times `suspectra rank` beside the fastest alternatives, and on every format.

Usage: native.py [matrix] [auto] [rivals] [formats] [scale]      (default: all; needs numpy, coverage and lcov)
Inputs are kept in target/bench, where page.mjs finds them.
"""
import subprocess
import sys
from pathlib import Path

import inputs

HERE = Path(__file__).resolve().parent
sys.path.append(str(HERE.parent))
from timing import DATA, SUSPECTRA, side_by_side


def rank(folder):
    return [SUSPECTRA, "rank", folder]


def compare(title, ours, theirs, rounds=9):
    (time, memory), (their_time, their_memory) = side_by_side(ours, theirs, rounds=rounds)
    print(f"| {title} | {time:.3f} s, {memory:.0f} MB | {their_time:.3f} s, {their_memory:.0f} MB | {their_time / time:.1f}x |")


def matrix_folder(tests, lines):
    folder = DATA / f"matrix-{tests}x{lines}"
    if not (folder / "spectra.csv").exists():
        subprocess.run([sys.executable, HERE / "make_matrix.py", str(tests), str(lines), folder], check=True)
    return folder


def matrix():
    for tests, lines in [(4000, 40000), (40000, 4000), (400, 400000)]:
        folder = matrix_folder(tests, lines)
        compare(f"GZoltar, {tests:,} tests by {lines:,} lines", rank(folder), [sys.executable, HERE / "numpy_ochiai.py", folder])


def auto():
    folder = matrix_folder(4000, 40000)
    (time, _), (plain, _) = side_by_side(rank(folder), [*rank(folder), "--formula", "ochiai"], rounds=21)
    print(f"| auto, {time:.3f} s | Ochiai, {plain:.3f} s | {time / plain:.2f}x |")


def rivals():
    folder = inputs.ensure(DATA / "rival-json", inputs.coverage_py, 4000, 200)
    load = [sys.executable, "-c", "import json, sys; json.load(open(sys.argv[1]))", folder / "coverage.json"]
    compare(f"coverage.py JSON, {megabytes(folder):.0f} MB", rank(folder), load, rounds=5)
    folder = inputs.ensure(DATA / "rival-lcov", inputs.lcov, 1000, 200)
    compare(f"lcov, {megabytes(folder):.0f} MB", rank(folder), ["lcov", "--summary", folder / "all.info"], rounds=1)


def megabytes(folder):
    return sum(path.stat().st_size for path in folder.rglob("*") if path.is_file()) / 1e6


def formats():
    folders = [inputs.ensure(DATA / "formats" / title, make, 1000, 100) for title, make in inputs.FORMATS.items()]
    for folder in [*folders, inputs.ensure(DATA / "formats" / "10,000 small lcov files", inputs.small_files, 10000, 100)]:
        [(seconds, memory)] = side_by_side(rank(folder), rounds=3)
        print(f"| {folder.name} | {megabytes(folder):.0f} MB | {seconds:.3f} s | {megabytes(folder) / seconds:.0f} MB/s | {memory:.0f} MB |")


def scale():
    made = lambda make, tests, files: inputs.ensure(DATA / f"scale-{make.__name__}-{tests}x{files}", make, tests, files)
    for title, small, large in [
        ("tests", matrix_folder(4000, 4000), matrix_folder(40000, 4000)),
        ("lines", matrix_folder(400, 40000), matrix_folder(400, 400000)),
        ("source files", made(inputs.coverage_json, 2000, 300), made(inputs.coverage_json, 2000, 3000)),
        ("coverage files", made(inputs.small_files, 2000, 100), made(inputs.small_files, 20000, 100)),
    ]:
        (time, memory), (large_time, large_memory) = side_by_side(rank(small), rank(large), rounds=5)
        print(f"| 10x the {title} | {large_time / time:.1f}x the time | {large_memory / memory:.1f}x the memory |")


for part in [matrix, auto, rivals, formats, scale]:
    if part.__name__ in (sys.argv[1:] or [part.__name__]):
        part()
