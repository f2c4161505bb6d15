"""Which files are measured, and what they are called in the results."""

from __future__ import annotations

import csv
import glob
import json
import os
import re
import sys
from os.path import basename, dirname, isfile, join, realpath, splitext
from pathlib import Path
from types import FrameType
from typing import Iterator

from suspectra_files import load_source, read
from suspectra_settings import Settings
from suspectra_tracer import File
from suspectra_variables import HOOKS

PYTHONS_OWN = (
    dirname(realpath(os.__file__)),
    join(realpath(sys.prefix), "Scripts" if os.name == "nt" else "bin"),
)
INSTALLED = re.compile(r"[\\/](site|dist)-packages[\\/]")
TESTS = re.compile(r"(^|/)(tests?/|(test_[^/]*|[^/]*_tests?|tests?|conftest|run_?tests|manage)\.py$)")
WILDCARDS = {"**/": "(.*/)?", "**": ".*", "*": "[^/]*", "?": "[^/]", "[": "[", "]": "]", "-": "-"}


def is_inside(path: str, folder: str) -> bool:
    return path.startswith(join(folder, ""))


def glob_pattern(text: str) -> re.Pattern[str]:
    """As coverage.py reads it: a star at either end stands for any number of folders."""
    text = re.sub(r"^\*/|^(?=[*?][^/]*$)", "**/", re.sub(r"/\*$", "/**", text.replace("\\", "/")), count=1)
    parts = re.findall(r"\*\*/?|.", text)
    try:
        return re.compile("".join(WILDCARDS.get(part) or re.escape(part) for part in parts))
    except re.error:
        return re.compile(re.escape(text))


def installed_copies(root: str) -> Iterator[tuple[str, str]]:
    """For a project installed from its folder, as by tox: each installed file, and its name in the wheel."""
    origins = (
        f"{Path(root).as_uri()}/",
        f"{Path(realpath(os.environ.get('TOX_PACKAGE') or root)).as_uri()}/",
    )
    for folder in filter(INSTALLED.search, (join(entry, "") for entry in sys.path)):
        for note in glob.glob(join(glob.escape(folder), "*.dist-info", "direct_url.json")):
            origin = json.loads(read(note) or "{}")
            if f"{origin.get('url')}/".startswith(origins) and not origin.get("dir_info", {}).get("editable"):
                for name, *_ in filter(
                    None, csv.reader(read(join(dirname(note), "RECORD")).decode().splitlines())
                ):
                    if name.endswith(".py") and not name.startswith(".."):
                        yield realpath(join(folder, name)), name


class Scope:
    """What the settings name, or else all code but Python's own and other people's packages."""

    def __init__(self, root: str, settings: Settings, started: float) -> None:
        self.root = root
        self.started = started
        self.settings = settings
        self.folders = settings["folders"]
        self.packages = tuple(f"{package}." for package in settings["packages"])
        self.include, self.omit = ([*map(glob_pattern, settings[key])] for key in ("include", "omit"))
        self.copies = dict(installed_copies(root))
        self.by_code_name: dict[str, File | None] = {}
        self.files: dict[str, File] = {}
        # The project's file that each installed copy stands for.
        self.originals: dict[str, str] = {}

    def find(self, frame: FrameType) -> File | None:
        name = frame.f_code.co_filename
        try:
            return self.by_code_name[name]
        except KeyError:
            module = getattr(frame.f_globals.get("__spec__"), "name", None) or frame.f_globals.get("__name__")
            file = self.by_code_name[name] = self.decide(name, module)
            return file

    def decide(self, name: str, module: object) -> File | None:
        if name.startswith("<") or splitext(name)[1] not in (".py", ".pyw", ""):
            return None
        try:
            real = realpath(name)
            path = self.original(real)
            if is_inside(path, HOOKS) or not self.is_wanted(path, module, real in self.copies):
                return None
            # A file that a test wrote is that test's input.
            if os.stat(path).st_mtime > self.started and not is_inside(path, self.root):
                return None
        except (OSError, ValueError):
            return None
        return self.file(path)

    def is_wanted(self, path: str, module: object, is_copy: bool) -> bool:
        written = path.replace(os.sep, "/")
        if any(pattern.fullmatch(written) for pattern in self.omit):
            return False
        if self.folders or self.packages:
            is_in_folder = any(is_inside(path, it) and not self.is_foreign(path, it) for it in self.folders)
            return is_in_folder or f"{module}.".startswith(self.packages)
        if self.include:
            return any(pattern.fullmatch(written) for pattern in self.include)
        return is_copy or not self.is_foreign(path, self.root)

    @staticmethod
    def is_foreign(path: str, home: str) -> bool:
        """Whether a file is Python's or a package's. What holds the whole of `home` does not count."""
        is_at_home = is_inside(path, home)
        if INSTALLED.search(path, len(home) if is_at_home else 0):
            return True
        return any(
            is_inside(path, it) and not (is_at_home and is_inside(join(home, ""), it)) for it in PYTHONS_OWN
        )

    def original(self, path: str) -> str:
        """The project's file, if `path` is an installed copy of it that is up to date."""
        for folder in ("src", "") if path in self.copies else ():
            candidate = realpath(join(self.root, folder, self.copies[path]))
            if isfile(candidate) and read(candidate) == read(path):
                self.originals[path] = candidate
                return candidate
        return path

    def name(self, path: str) -> str:
        return path[len(join(self.root, "")) :].replace(os.sep, "/") if is_inside(path, self.root) else path

    def file(self, path: str) -> File:
        if path not in self.files:
            is_test = TESTS.search(self.name(path) if is_inside(path, self.root) else basename(path))
            self.files[path] = File(path, load_source, bool(is_test))
        return self.files[path]

    def with_original_paths(self, text: str) -> str:
        for copy, original in list(self.originals.items()):
            for written in (copy, os.path.relpath(copy, self.root)):
                text = text.replace(written, self.name(original))
        return text
