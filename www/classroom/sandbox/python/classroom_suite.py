"""A Python program with its tests, as the batch builder sees it. suite.ts says what each method does."""

import inspect
import io
import random
import sys
from collections.abc import Callable
from types import FrameType
from typing import Any

import suspectra_tracer
from classroom_attempts import ProblemError, attempt, budget
from classroom_declarations import Call, Relation
from classroom_values import Kept, show
from classroom_world import Program, compile_tests, load

Attempt = dict[str, Any]
# The numbers of a call's input and output among the suite's values.
Numbers = dict[str, int]

LONGEST_OUTPUT = 30_000
# The tracer records no branches in a test's file, and the playground uses none.
MEASURED = suspectra_tracer.File("program.py", lambda _: None, is_test=True)


def find(frame: FrameType) -> suspectra_tracer.File | None:
    return MEASURED if frame.f_code.co_filename == MEASURED.path else None


tracer = suspectra_tracer.start(find)


class Output(io.StringIO):
    def write(self, text: str) -> int:
        super().write(text[: max(0, LONGEST_OUTPUT - self.tell())])
        return len(text)


def verdict(value: object) -> bool | None:
    return value if isinstance(value, bool) else None


class Suite:
    def __init__(self, program: str, tests: str, reference: str | None, limits: dict[str, int]) -> None:
        self.limits = limits
        budget.most = limits["steps"]
        for text, file in ((program, "program.py"), (tests, "tests.py")):
            if len(text) > limits["characters"]:
                raise ProblemError(
                    "syntax", f"The file is longer than {limits['characters']:,} characters.", file
                )
        self.program, self.tests = Program(program), compile_tests(tests)
        self.reference = reference is not None and Program(reference)
        self.values: list[Any] = []
        self.output = Output()
        self.loaded: Program | None = None
        failure = attempt(lambda: self.load(self.program, self.output)).get("failure")
        if failure:
            problem = {"kind": "exception", "file": "tests.py"} | failure.get("problem", {})
            raise ProblemError(**problem | {"message": failure["message"]})

    def load(self, program: Program, output: Output | None = None) -> None:
        """Only the first time does loading print."""
        sys.stdin, self.loaded = io.StringIO(), None
        sys.stdout = sys.stderr = output or Output()
        self.declared = load(program, self.tests, self.limits["tests"])
        self.loaded = program
        if program is self.program:
            sys.stdout = sys.stderr = self.output

    def keep(self, value: object) -> int:
        self.values.append(value)
        return len(self.values) - 1

    def keep_input(self, arguments: object) -> int | None:
        return self.keep(Kept(list(arguments))) if isinstance(arguments, (list, tuple)) else None

    def view(self, call: Numbers) -> Call:
        return Call(*(self.values[call[part]].copy() if part in call else None for part in Call._fields))

    def lines_run(self) -> set[int]:
        lines = tracer.take().get((suspectra_tracer.LINES, MEASURED.path), ())
        return self.program.source.statements(lines) & self.program.lines

    def execute(self, prepare: Callable[[], Callable[[], Any]], finish: Callable[[Any], Any]) -> Attempt:
        """Loading is no part of a test, but the program's top-level statements count for every one."""
        covered: set[int] = set()

        def body() -> Any:
            tracer.take()
            self.load(self.program)
            run = prepare()
            covered.update(self.lines_run() & self.program.top_level)
            budget.refill()
            try:
                value = run()
            finally:
                covered.update(self.lines_run())
            return finish(value)

        return attempt(body) | {"covered": sorted(covered)}

    def ask(self, body: Callable[[], Any]) -> Attempt:
        """Runs a part of the tests file, which may call the program too."""

        def in_program() -> Any:
            if self.loaded is not self.program:
                self.load(self.program)
            return body()

        return attempt(in_program)

    def relation(self, index: int) -> Relation:
        return list(self.declared.relations.values())[index]

    def prepare_call(self, number: int) -> Callable[[], Any]:
        arguments = self.values[number].copy()
        return lambda: self.declared.inputs.call(*arguments)

    def declarations(self) -> dict[str, Any]:
        inputs = self.declared.inputs
        names = {"tests": [name for name, _ in self.declared.tests], "relations": [*self.declared.relations]}
        offered = {"inputs": {"count": inputs.count, "hasOracle": bool(inputs.check)}} if inputs else {}
        return {"file": "tests.py", **names, **offered}

    def chance(self, seed: int) -> int:
        return self.keep(random.Random(seed))

    def adopt(self, arguments: list[Any]) -> int | None:
        return self.keep_input(arguments)

    def describe(self, number: int) -> str:
        name = getattr(self.declared.inputs.call, "__name__", "call").replace("<lambda>", "call")
        return f"{name}({self.values[number].text[1:-1]})"

    def show(self, number: int) -> str:
        return self.values[number].text

    def run_test(self, index: int) -> Attempt:
        def judge(value: object) -> None:
            if inspect.iscoroutine(value) or inspect.isgenerator(value):
                value.close()
                raise TypeError("The playground does not run a test that is async or yields.")
            if value is False:
                raise AssertionError("the test returned False")

        return self.execute(lambda: self.declared.tests[index][1], judge)

    def generate(self, chance: int) -> Attempt:
        return self.ask(lambda: self.keep_input(self.declared.inputs.generate(self.values[chance])))

    def call(self, number: int) -> Attempt:
        return self.execute(lambda: self.prepare_call(number), lambda value: self.keep(Kept(value)))

    def agrees_with_reference(self, call: Numbers) -> Attempt:
        def body() -> bool:
            self.load(self.reference)
            expected = self.prepare_call(call["input"])()
            if "output" not in call:
                return False
            return show(expected) == self.show(call["output"]) or bool(expected == self.view(call).output)

        return attempt(body)

    def check(self, call: Numbers) -> Attempt:
        return self.ask(lambda: verdict(self.declared.inputs.check(self.view(call))))

    def follow_ups(self, index: int, source: Numbers, chance: int) -> Attempt:
        def body() -> list[int] | None:
            make = self.relation(index).follow_ups
            wants_chance = len(inspect.signature(make).parameters) > 1
            made = make(self.view(source), *[self.values[chance]] * wants_chance) or []
            numbers = [self.keep_input(it) for it in made] if isinstance(made, (list, tuple)) else [None]
            return None if None in numbers else numbers

        return self.ask(body)

    def holds(self, index: int, calls: list[Numbers]) -> Attempt:
        return self.ask(lambda: verdict(self.relation(index).holds(*map(self.view, calls))))

    def printed(self) -> list[str]:
        return self.output.getvalue().splitlines()[: self.limits["printedLines"]]
