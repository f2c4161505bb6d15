"""Times commands, and finds their peak memory."""
import os
import shutil
import statistics
import subprocess
import time
from pathlib import Path

TARGET = Path(__file__).resolve().parents[1] / "target"
DATA = TARGET / "bench"
SUSPECTRA = os.environ.get("SUSPECTRA", TARGET / "release/suspectra")


def once(command):
    start = time.perf_counter()
    subprocess.run(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL, check=True)
    return time.perf_counter() - start


def peak_megabytes(command):
    # A child of this process would start with this process's peak, so GNU time is its parent.
    result = subprocess.run([shutil.which("time"), "-f", "%M", *command], capture_output=True, text=True, check=True)
    return int(result.stderr.split()[-1]) / 1024


def side_by_side(*commands, rounds=9):
    """The median seconds and peak MB of each command, taking turns after one warm-up."""
    peaks = [peak_megabytes(command) for command in commands]
    times = zip(*([once(command) for command in commands] for _ in range(rounds)))
    return [(statistics.median(each), peak) for each, peak in zip(times, peaks)]
