"""Makes the benchmark's cases from published releases. See docs/benchmark.md."""

import argparse
import os
import shutil
import subprocess
import sys
import venv
from pathlib import Path

from catalog import HERE, SETS


def program(name: str) -> str:
    """A program's path, which must stay valid in other folders."""
    return os.path.abspath(shutil.which(name) or name)


def parse_options() -> argparse.Namespace:
    parser = argparse.ArgumentParser(prog="python3 benches/bugs", description=__doc__)
    add = parser.add_argument
    add("folder", type=lambda name: Path(name).resolve(), help="where releases and cases are kept")
    add("command", choices=["record", "check", "mine"], help="record listed cases, run them, or list more")
    add("sets", nargs="+", choices=[*SETS, "all"], metavar="set", help=f"all, or any of {', '.join(SETS)}")
    add("--project", action="append", help="only this project; may be repeated")
    add("--set-aside", action="store_true", help="record or check the set-aside projects, not the others")
    add("--again", action="store_true", help="record also the cases that are there already")
    add("--with-run", action="store_true", help="record Python or JavaScript with `suspectra run`")
    add("--with-experiments", action="store_true", help="the same, with `--experiments`")
    add("--suspectra", type=program, default="suspectra", help="the command line that records")
    add("--most", type=int, default=8, help="mine at most this many cases of a project (default 8)")
    add("--releases", type=int, default=12, help="mine this many releases of a project (default 12)")
    options = parser.parse_args()
    options.sets = SETS if "all" in options.sets else options.sets
    return options


def enter_environment(folder: Path) -> None:
    """Starts again in a virtual environment with the parsers and with what the Python projects need."""
    if Path(sys.prefix) == folder:
        return
    python, wanted, installed = folder / "bin/python", HERE / "requirements.txt", folder / "requirements.txt"
    if not installed.exists() or installed.read_text() != wanted.read_text():
        venv.create(folder, with_pip=True, symlinks=True)
        subprocess.run([python, "-m", "pip", "install", "--quiet", "-r", wanted], check=True)
        shutil.copyfile(wanted, installed)
    os.execv(python, [python, *sys.argv])


if __name__ == "__main__":
    options = parse_options()
    enter_environment(options.folder / "venv")
    import cli

    sys.exit(cli.main(options))
