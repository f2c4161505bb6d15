"""Reads files, whatever fakes the tests have put in place of `open`."""

from __future__ import annotations

import contextlib
import functools
import importlib.util
import io
import marshal
import os

from suspectra_source import Source
from suspectra_variables import HOOKS, PLAN

open_bytes = functools.partial(io.FileIO)
# Under `run`, the hooks lie in its cache.
OUTLINES = os.path.join(HOOKS, "__pycache__", "") if PLAN in os.environ else None


def read(path: str) -> bytes:
    try:
        with open_bytes(path) as file:
            return file.read()
    except OSError:
        return b""


def load_source(path: str) -> Source:
    """Parsing can cost a tenth of a quick suite's time, so its result is kept, as Python keeps bytecode."""
    text = read(path)
    if not OUTLINES:
        return Source(text)
    kept = f"{OUTLINES}{importlib.util.source_hash(text).hex()}.outline"
    with contextlib.suppress(EOFError, ValueError, TypeError):
        return Source(text, marshal.loads(read(kept)))
    source = Source(text)
    with contextlib.suppress(OSError), open_bytes(kept, "w") as file:
        file.write(marshal.dumps(source.outline))
    return source
