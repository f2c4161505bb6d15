"""Prints each test's outcome and the lines that it runs, by CPython's own trace: cpython.py FOLDER"""

import contextlib
import io
import json
import sys
from pathlib import Path

program, tests = (Path(sys.argv[1], f"{name}.py").read_text() for name in ("program", "tests"))


def load():
    names = {"__name__": "program"}
    sys.modules["program"] = type(sys)("program")
    exec(compile(program, "program.py", "exec"), names)
    own = set(names)
    exec(compile(tests, "tests.py", "exec"), names)
    return {name: test for name, test in names.items() if name.startswith("test") and name not in own}


def run(name):
    test, lines = load()[name], set()

    def trace(frame, event, _):
        if event == "line" and frame.f_code.co_filename == "program.py":
            lines.add(frame.f_lineno)
        return trace

    sys.settrace(trace)
    try:
        test()
        return {"failed": False, "lines": sorted(lines)}
    except Exception:
        return {"failed": True, "lines": sorted(lines)}
    finally:
        sys.settrace(None)


with contextlib.redirect_stdout(io.StringIO()):
    results = [run(name) for name in load()]
print(json.dumps(results))
