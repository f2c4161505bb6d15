"""What python.worker.ts calls. Each question and each answer is JSON."""

import json
import re
from typing import Any

from classroom_attempts import ProblemError
from classroom_suite import Suite
from classroom_world import parse
from suspectra_changes import Changes

MUTATIONS = ("operator", "constant", "variable", "operand")

suite: Suite | None = None


def open_suite(program: str, tests: str, reference: str | None, limits: dict[str, int]) -> dict[str, Any]:
    global suite
    suite = None
    suite = Suite(program, tests, reference, limits)
    return suite.program.outline()


def of_suite(method: str, *values: Any) -> Any:
    return getattr(suite, re.sub("[A-Z]", lambda capital: f"_{capital[0].lower()}", method))(*values)


def changes_in(program: str) -> list[dict[str, Any]]:
    """Those that keep every line where it is, with their places as JavaScript counts them."""
    parse(program, "program.py")
    changes, source = Changes(program), program.encode()

    def offset(byte: int) -> int:
        return len(source[:byte].decode().encode("utf-16-le")) // 2

    return [
        {"start": offset(it["start"]), "end": offset(it["end"]), "after": it["to"]}
        | {"kind": it["kind"], "statement": it["statement"]}
        for it in changes.at(set(range(len(changes.starts))))
        if it["kind"] in MUTATIONS and b"\n" not in source[it["start"] : it["end"]] + it["to"].encode()
    ]


def answer(question: str) -> str:
    name, *values = json.loads(question)
    try:
        return json.dumps({"value": globals()[name](*values)})
    except ProblemError as error:
        return json.dumps({"problem": error.problem})
