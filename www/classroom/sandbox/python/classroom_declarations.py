"""What a tests file declares: its tests, `inputs` and each `relation`."""

import sys
from collections.abc import Callable, Iterator
from functools import partial
from types import FunctionType
from typing import Any, NamedTuple


class Call(NamedTuple):
    """One call of the program, as a relation or an oracle sees it."""

    input: list[Any]
    output: Any


class Inputs(NamedTuple):
    call: Callable[..., Any]
    generate: Callable[..., Any]
    count: int | None
    check: Callable[[Call], Any] | None


class Relation(NamedTuple):
    follow_ups: Callable[..., Any]
    holds: Callable[..., Any]


def run_method(owner: type, name: str) -> Any:
    unittest = sys.modules.get("unittest")
    if unittest and issubclass(owner, unittest.TestCase):
        return owner(name).debug()
    case = owner()
    getattr(case, "setup_method", lambda: None)()
    return getattr(case, name)()


def tests_in(names: dict[str, Any]) -> Iterator[tuple[str, Callable[[], Any]]]:
    for name, value in names.items():
        if getattr(value, "__module__", None) != "tests":
            continue
        if isinstance(value, FunctionType) and name.startswith("test"):
            yield name, value
        elif isinstance(value, type):
            methods = [it for it in dir(value) if it.startswith("test") and callable(getattr(value, it))]
            yield from ((f"{name}.{it}", partial(run_method, value, it)) for it in methods)


class Declared:
    def __init__(self, most: int) -> None:
        self.most = most
        self.tests: list[tuple[str, Callable[[], Any]]] = []
        self.inputs: Inputs | None = None
        self.relations: dict[str, Relation] = {}

    def vocabulary(self) -> dict[str, Callable[..., None]]:
        def inputs(call: Any, generate: Any, count: int | None = None, check: Any = None) -> None:
            if not (callable(call) and callable(generate) and (check is None or callable(check))):
                raise TypeError("Write it as inputs(call=your_function, generate=lambda random: [argument])")
            if count is not None and count not in range(1, self.most + 1):
                raise ValueError(f"count must be a whole number from 1 to {self.most}.")
            if self.inputs:
                raise TypeError("A file may call inputs() only once.")
            self.inputs = Inputs(call, generate, count, check)

        def relation(name: str, follow_ups: Any, holds: Any) -> None:
            if not (isinstance(name, str) and callable(follow_ups) and callable(holds)):
                raise TypeError('Write it as relation("name", follow_ups=a_function, holds=a_function)')
            if name in self.relations:
                raise TypeError(f"Two relations are named {name!r}.")
            self.relations[name] = Relation(follow_ups, holds)

        return {"inputs": inputs, "relation": relation}

    def collect(self, names: dict[str, Any]) -> None:
        self.tests = list(tests_in(names))
        if len(self.tests) > self.most:
            raise ValueError(f"A file may have at most {self.most} tests.")
