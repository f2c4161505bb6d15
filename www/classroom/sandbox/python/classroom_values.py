"""Showing and copying the values that students' code makes."""

import copy
import enum
import pickle
from typing import Any


def state_of(value: object) -> dict[str, Any] | None:
    """The fields of an instance of a student's class."""
    if type(value).__module__ not in ("program", "tests") or isinstance(value, enum.Enum):
        return None
    state = object.__getstate__(value) or {}
    return (state[0] or {}) | state[1] if isinstance(state, tuple) else state


def show(value: object, outer: tuple[int, ...] = ()) -> str:
    """Unlike `repr`, it is the same for equal state in any copy of the program."""
    if id(value) in outer:
        return "..."

    def inner(part: object) -> str:
        return show(part, (*outer, id(value)))

    state = state_of(value)
    if state:
        return f"{type(value).__name__}({', '.join(f'{name}={inner(it)}' for name, it in state.items())})"
    match value:
        case list():
            return f"[{', '.join(map(inner, value))}]"
        case tuple():
            return f"({', '.join(map(inner, value))}{',' * (len(value) == 1)})"
        case dict():
            return "{" + ", ".join(sorted(f"{inner(key)}: {inner(it)}" for key, it in value.items())) + "}"
        case set() | frozenset() if value:
            return "{" + ", ".join(sorted(map(inner, value))) + "}"
    return repr(value) if state is None else f"{type(value).__name__}()"


class Kept:
    """A value as it was. Each use gets a copy, whose classes are those of the program as last loaded."""

    def __init__(self, value: object) -> None:
        self.value = value
        self.text = show(value)
        try:
            self.pickled = pickle.dumps(value)
        except pickle.PicklingError, AttributeError, TypeError:
            # Such as a lambda, or an instance of a class that a function defines.
            self.pickled = None

    def copy(self) -> Any:
        return pickle.loads(self.pickled) if self.pickled else copy.deepcopy(self.value)
