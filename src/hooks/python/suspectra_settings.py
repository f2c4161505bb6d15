"""Which files the project's settings for coverage.py name. Its plug-ins are never loaded."""

from __future__ import annotations

import configparser
import os
import re
from typing import Any, Dict, List

# Lists under the keys `folders`, `packages`, `include` and `omit`. They hold in any current folder.
Settings = Dict[str, List[str]]

FILES = (".coveragerc", ".coveragerc.toml", "setup.cfg", "tox.ini", "pyproject.toml")
SOURCE_KEYS = ("source", "source_pkgs", "source_dirs")
VARIABLE = re.compile(r"\$(?:(\w+)|\{(\w+)(?:\?|-([^}]*))?\})")


def toml_sections(text: str, is_own: bool) -> dict[str, Any]:
    try:
        import tomllib
    except ImportError:
        import tomli as tomllib
    tables = tomllib.loads(text)
    return tables.get("tool", {}).get("coverage") or (tables if is_own else {})


def ini_sections(text: str, is_own: bool) -> dict[str, Any]:
    parser = configparser.ConfigParser(interpolation=None)
    parser.read_string(text)
    names = (name for name in parser.sections() if is_own or name.startswith("coverage:"))
    return {name.rpartition("coverage:")[2]: parser[name] for name in names}


def sections(path: str, is_own: bool) -> dict[str, Any]:
    """Settings that cannot be read limit nothing."""
    try:
        with open(path, encoding="utf-8") as file:
            text = file.read()
        if not is_own and "coverage" not in text:
            return {}
        return (toml_sections if path.endswith(".toml") else ini_sections)(text, is_own)
    except (OSError, ValueError, ImportError, configparser.Error):
        return {}


def items(value: str | list[str]) -> list[str]:
    texts = re.split("[,\n]", value) if isinstance(value, str) else value
    filled = (VARIABLE.sub(lambda it: os.environ.get(it[1] or it[2], it[3] or ""), text) for text in texts)
    return [text.strip() for text in filled if text.strip()]


def anchored(pattern: str) -> str:
    if pattern.startswith(("*", "?")):
        return pattern
    return os.path.realpath(pattern) if re.search(r"[\\/]", pattern) else f"*/{pattern}"


def read(file: str | None = None, **given: str | list[str] | None) -> Settings:
    """From the file that is named, or else the first that has any. What a command has given comes first."""
    named = file if file and file != FILES[0] else os.environ.get("COVERAGE_RCFILE")
    found = [sections(named, True)] if named else (sections(it, it.startswith(FILES[0])) for it in FILES)
    run = {**next(filter(None, found), {}).get("run", {}), **{key: it for key, it in given.items() if it}}
    sources = [source for key in SOURCE_KEYS for source in items(run.get(key, []))]
    return {
        "folders": [os.path.realpath(source) for source in sources if os.path.isdir(source)],
        # A folder's name also stands for the package that was installed from it.
        "packages": sources,
        **{key: [*map(anchored, items(run.get(key, [])))] for key in ("include", "omit")},
    }
