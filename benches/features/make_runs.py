"""Writes Coverage JSON runs that use every feature, into target/bench/features.

Beside a small and a large run there are five that each have ten times as much of one thing as the base run.
Files differ in length and popularity, branches nest, and one test in ten has no outcome yet.
"""
import json
from pathlib import Path

import numpy as np

FOLDER = Path(__file__).resolve().parents[2] / "target/bench/features"
BASE = {"tests": 2000, "lines": 30_000, "files": 300, "groups": 2000, "failures": 20}
RUNS = {
    "small": {"tests": 40, "lines": 400, "files": 5, "groups": 20, "failures": 3},
    "base": BASE,
    **{f"10x-{name}": {**BASE, name: 10 * amount} for name, amount in BASE.items()},
    "large": {"tests": 10_000, "lines": 200_000, "files": 2000, "groups": 20_000, "failures": 100},
}
STATEMENTS = ["    total += step({})", "    if total > {}:", "        log.info({})", "    return total - {}"]


def cut(rng, total, parts):
    """For each of `total` items in a row, which of `parts` uneven stretches holds it."""
    starts = np.zeros(total, int)
    starts[rng.choice(np.arange(1, total), parts - 1, replace=False)] = 1
    return starts.cumsum()


class Program:
    def __init__(self, rng, lines, files):
        self.block_of = cut(rng, lines, lines // 3)
        self.function_of_block = cut(rng, lines // 3, max(files, lines // 9 // 2))
        self.file_of_function = cut(rng, self.function_of_block[-1] + 1, files)
        is_entry = np.diff(self.function_of_block, prepend=-1) > 0
        self.block_chance = np.where(is_entry, 1, rng.beta(1.2, 0.8, len(is_entry)))
        self.function_chance = np.minimum(0.95, 0.004 * rng.pareto(1.1, len(self.file_of_function)))
        self.elements, self.sources, self.places = [], {}, []
        function_of = self.function_of_block[self.block_of]
        for line, (function, gap) in enumerate(zip(function_of.tolist(), (rng.random(lines) < 0.2).tolist())):
            file = self.file_of_function[function]
            path = f"/home/ada/shop/src/part{file % 17}/unit{file % 5}/module{file}.py"
            source = self.sources.setdefault(path, [])
            source += [f"def price_{function}(total):"] * int(line == 0 or function != function_of[line - 1]) + [""] * gap
            source.append(STATEMENTS[line % 4].format(line))
            self.elements.append(f"{path}:{len(source)}")
            self.places.append(f'  File "{path}", line {len(source)}, in price_{function}\n')

    def run(self, rng):
        """The blocks that one test runs: popular functions, and half of those near a random one."""
        count = len(self.function_chance)
        chance = self.function_chance + 0.5 * (abs(np.arange(count) - rng.integers(count)) < max(3, count // 100))
        entered = rng.random(count) < chance
        return entered[self.function_of_block] & (rng.random(len(self.block_chance)) < self.block_chance)


def write(path, tests, lines, files, groups, failures):
    rng = np.random.default_rng(7)
    program = Program(rng, lines, files)
    faults = rng.choice(len(program.block_chance), 2, replace=False)
    failing = set(rng.choice(tests, failures, replace=False).tolist())
    names = [f"tests/test_unit{test // 30}.py::TestPrices::test_price[{test}]" for test in range(tests)]

    def test(number):
        blocks, result = program.run(rng), {"outcome": "passed"} if number % 10 else {}
        blocks[faults[number % 2]] |= number in failing
        covered = np.flatnonzero(blocks[program.block_of])
        if number in failing:
            frames = "".join(program.places[line] for line in rng.choice(covered, 12))
            result = {"outcome": "failed", "message": "assert 3 == 4", "trace": f"Traceback:\n{frames}AssertionError"}
        return {"name": names[number], **result, "covered": covered.tolist()}

    def group(number):
        members = rng.choice(tests, 2, replace=False).tolist()
        members[0] = list(failing)[number] if number < failures else members[0]
        verdict = {"verdict": "violated" if failing & {*members} else "satisfied"} if number % 10 != 9 else {}
        roles = {"sources": [names[members[0]]], "follow_ups": [names[members[1]]]}
        return {"name": f"g{number}", "relation": f"r{number % 4}", **roles, **verdict}

    start = {
        "suspectra": 1,
        "elements": program.elements,
        "sources": {path: "\n".join(source) for path, source in program.sources.items()},
        "faults": [np.flatnonzero(program.block_of == block).tolist() for block in faults],
        "groups": [group(number) for number in range(groups)],
    }
    with open(path, "w") as file:
        file.write(json.dumps(start)[:-1] + ', "tests": [\n')
        file.writelines("," * (number > 0) + json.dumps(test(number), separators=",:") + "\n" for number in range(tests))
        file.write("]}")


if __name__ == "__main__":
    FOLDER.mkdir(parents=True, exist_ok=True)
    for name, sizes in RUNS.items():
        write(FOLDER / f"{name}.json", **sizes)
