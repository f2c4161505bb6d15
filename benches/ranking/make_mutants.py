"""Write cases with known faults: mutants of Python's standard modules, under their own unit tests.

Usage: make_mutants.py FOLDER [PER_MODULE]      (needs a Python that ships its `test` package)

Each case is a Coverage JSON with source, functions, test names and stack traces. As with bugs that
reach a repository, a mutant is kept only if few tests notice it.
"""
import ast
import importlib
import json
import multiprocessing
import os
import random
import signal
import sys
import tempfile
import unittest
from pathlib import Path

MODULES = "textwrap fractions optparse configparser ipaddress".split()
MOST_FAILING = 0.1
SECONDS = 8
SWAPS = {
    ast.Lt: ast.LtE, ast.LtE: ast.Lt, ast.Gt: ast.GtE, ast.GtE: ast.Gt, ast.Eq: ast.NotEq, ast.NotEq: ast.Eq,
    ast.Is: ast.IsNot, ast.IsNot: ast.Is, ast.In: ast.NotIn, ast.NotIn: ast.In, ast.Add: ast.Sub,
    ast.Sub: ast.Add, ast.Mult: ast.Add, ast.FloorDiv: ast.Mult,
}  # fmt: skip


def mutate(node):
    """Changes the node in place, and says whether it could."""
    if isinstance(node, ast.Compare):
        node.ops[0] = SWAPS[type(node.ops[0])]()
    elif isinstance(node, (ast.BinOp, ast.AugAssign)) and type(node.op) in SWAPS:
        node.op = SWAPS[type(node.op)]()
    elif isinstance(node, ast.BoolOp):
        node.values[-1] = ast.copy_location(ast.Constant(isinstance(node.op, ast.And)), node)
    elif isinstance(node, ast.Constant) and isinstance(node.value, int):
        node.value = not node.value if isinstance(node.value, bool) else node.value + 1
    elif isinstance(node, ast.Call) and len(node.args) > 1:
        node.args[:2] = node.args[1::-1]
    elif isinstance(node, ast.Expr) and isinstance(node.value, ast.Call):
        node.value = ast.copy_location(ast.Name("len", ast.Load()), node)
    else:
        return False
    return True


def flatten(suite):
    for test in suite:
        yield from flatten(test) if isinstance(test, unittest.TestSuite) else [test]


def run_test(test, path):
    covered, result = set(), unittest.TestResult()

    def on_line(frame, event, _):
        if event == "line":
            covered.add(frame.f_lineno)
        return on_line

    sys.settrace(lambda frame, *_: on_line if frame.f_code.co_filename == path else None)
    test.run(result)
    sys.settrace(None)
    traces = [trace for _, trace in result.failures + result.errors]
    outcome = "failed" if traces else "skipped" if result.skipped else "passed"
    return {"name": test.id(), "outcome": outcome, "covered": covered, "trace": "".join(traces[:1])}


def write_case(name, seed, target, scratch):
    """Runs in a process of its own, because a mutant may hang or break anything."""
    signal.alarm(SECONDS)
    os.chdir(scratch)
    sys.stdout = sys.stderr = open(os.devnull, "w")
    module, path = importlib.import_module(name), f"{name}.py"
    source = Path(module.__file__).read_text()
    tree = ast.parse(source)
    functions = [node for node in ast.walk(tree) if isinstance(node, ast.FunctionDef)]
    nodes = [node for function in functions for statement in function.body for node in ast.walk(statement)]
    random.Random(seed).shuffle(nodes)
    fault = next(node.lineno for node in nodes if mutate(node))
    exec(compile(tree, path, "exec"), module.__dict__)
    suite = unittest.defaultTestLoader.loadTestsFromName(f"test.test_{name}")
    tests = [run_test(test, path) for test in flatten(suite) if "Command" not in test.id()]
    tests = [test for test in tests if test["covered"]]
    failing = [test for test in tests if test["outcome"] == "failed"]
    if not 0 < len(failing) <= MOST_FAILING * len(tests) or any(fault not in t["covered"] for t in failing):
        return
    index = {line: at for at, line in enumerate(sorted(set().union(*(t["covered"] for t in tests))))}
    case = {
        "suspectra": 1,
        "elements": [f"{path}:{line}" for line in index],
        "tests": [test | {"covered": sorted(index[line] for line in test["covered"])} for test in tests],
        "sources": {path: source},
        "functions": [{"name": f.name, "file": path, "start": f.lineno, "end": f.end_lineno} for f in functions],
        "faults": [[index[fault]]],
    }
    target.write_text(json.dumps(case))


if __name__ == "__main__":
    folder, wanted = Path(sys.argv[1]), int(sys.argv[2]) if len(sys.argv) > 2 else 12
    folder.mkdir(parents=True, exist_ok=True)
    for name in MODULES:
        kept = 0
        for seed in range(4 * wanted):
            target = folder / f"{name}-{seed}.json"
            with tempfile.TemporaryDirectory() as scratch:
                process = multiprocessing.Process(target=write_case, args=(name, seed, target.resolve(), scratch))
                process.start()
                process.join()
            kept += target.exists()
            if kept == wanted:
                break
        print(name, kept, flush=True)
