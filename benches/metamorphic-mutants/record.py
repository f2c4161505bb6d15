"""Writes metamorphic cases with known faults, as Coverage JSON: mutants of five small programs.

    python3 benches/metamorphic-mutants/record.py FOLDER [--seed N] [--faults N]
"""

import argparse
import ast
import json
import random
import sys
from pathlib import Path

from relations import INPUTS, RELATIONS

CASES_PER_PROGRAM = 24
TRIES_PER_PROGRAM = 400
SUITE_SIZES = [6, 20, 60]
MOST_STEPS = 2000

SWAPS = {
    ast.Lt: [ast.LtE, ast.Gt],
    ast.Gt: [ast.GtE, ast.Lt],
    ast.LtE: [ast.Lt, ast.GtE],
    ast.GtE: [ast.Gt],
    ast.Eq: [ast.NotEq, ast.GtE],
    ast.NotEq: [ast.Eq],
    ast.Add: [ast.Sub],
    ast.Sub: [ast.Add],
    ast.Mult: [ast.Add],
    ast.Div: [ast.Mult],
    ast.And: [ast.Or],
    ast.Or: [ast.And],
}


def mutations(tree):
    """Each as a node's place in the walk, a field of it, and the field's new value."""
    for place, node in enumerate(ast.walk(tree)):
        if isinstance(node, ast.Compare):
            yield from ((place, "ops", [swap()]) for swap in SWAPS.get(type(node.ops[0]), []))
        elif isinstance(node, (ast.BinOp, ast.BoolOp)):
            yield from ((place, "op", swap()) for swap in SWAPS.get(type(node.op), []))
        elif isinstance(node, ast.Constant) and isinstance(node.value, int):
            yield place, "value", not node.value if isinstance(node.value, bool) else node.value + 1


def main_of(tree):
    names = {}
    exec(compile(tree, "program", "exec"), names)
    return names["main"]


def traced(program, inputs):
    """The program's output, and the lines that it ran."""
    steps = []

    def note(frame, _event, _argument):
        steps.append(frame.f_lineno)
        if len(steps) > MOST_STEPS:
            raise TimeoutError
        return note

    sys.settrace(note)
    try:
        return program(*inputs), set(steps)
    finally:
        sys.settrace(None)


def record(name, source, changes, chance):
    """A case, or None if the mutant crashes, loops or violates nothing."""
    tree = ast.parse(source)
    correct = main_of(tree)
    nodes = list(ast.walk(tree))
    for place, field, value in changes:
        setattr(nodes[place], field, value)
    mutant = main_of(tree)
    lines = sorted({node.lineno for node in nodes if isinstance(node, ast.stmt) and node.col_offset})
    tests, groups = [], []

    def run(inputs):
        output, ran = traced(mutant, inputs)
        outcome = "passed" if output == correct(*inputs) else "failed"
        covered = [index for index, line in enumerate(lines) if line in ran]
        tests.append({"name": f"t{len(tests) + 1}", "outcome": outcome, "covered": covered})
        return output, tests[-1]["name"]

    try:
        for _ in range(chance.choice(SUITE_SIZES)):
            inputs = INPUTS[name](chance)
            output, first = run(inputs)
            for relation, derive in RELATIONS[name].items():
                follow_up, holds = derive(output, *inputs)
                other_output, second = run(follow_up)
                verdict = "satisfied" if holds(other_output) else "violated"
                group = {"name": f"g{len(groups) + 1}", "relation": relation, "verdict": verdict}
                groups.append({**group, "sources": [first], "follow_ups": [second]})
    except (ArithmeticError, AttributeError, LookupError, TimeoutError, TypeError, ValueError, RecursionError):
        return None
    faults = sorted({lines.index(nodes[place].lineno) for place, _, _ in changes})
    # With several faults, none may be able to account for every failure alone.
    failing = [test["covered"] for test in tests if test["outcome"] == "failed"]
    is_masked = len(changes) > 1 and any(all(fault in ran for ran in failing) for fault in faults)
    if is_masked or all(group["verdict"] == "satisfied" for group in groups):
        return None
    elements = [f"{name}.py:{line}" for line in lines]
    return {"suspectra": 1, "elements": elements, "tests": tests, "groups": groups, "faults": [[f] for f in faults]}


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--faults", type=int, default=1)
    options = parser.parse_args()
    options.folder.mkdir(parents=True, exist_ok=True)
    chance = random.Random(options.seed)
    for name in RELATIONS:
        source = (Path(__file__).parent / "programs" / f"{name}.py").read_text()
        possible = list(mutations(ast.parse(source)))
        drawn = (sorted(chance.sample(range(len(possible)), options.faults)) for _ in range(TRIES_PER_PROGRAM))
        tries = ([possible[index] for index in picks] for picks in dict.fromkeys(map(tuple, drawn)))
        cases = filter(None, (record(name, source, changes, chance) for changes in tries))
        for number, case in zip(range(1, CASES_PER_PROGRAM + 1), cases):
            (options.folder / f"{name}-m{number}.json").write_text(json.dumps(case))


if __name__ == "__main__":
    main()
