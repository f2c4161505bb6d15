"""What is needed to check relations on a project."""

from collections.abc import Callable
from dataclasses import dataclass
from random import Random
from typing import Any, TypeAlias

# Inputs and outputs pass between processes, so they are whatever JSON can hold.
Json: TypeAlias = Any
Check = Callable[[Json], bool]
Relation = Callable[[Json, Json], tuple[Json, Check]]
"""From a source's input and output, gives the follow-up's input and a check of its output."""

WORDS = "alpha beta gamma delta omega red green blue one two three".split()


@dataclass(frozen=True)
class Subject:
    generate: Callable[[Random], Json]
    run: Callable[[Json], Json]
    """Imports the project when called, since only one project is on the path at a time."""
    relations: dict[str, Relation]


def equals(expected: Json) -> Check:
    return lambda output: output == expected


def unchanged_by(change: Callable[[Json], Json]) -> Relation:
    return lambda given, output: (change(given), equals(output))


def idempotence(_given: Json, output: Json) -> tuple[Json, Check]:
    return output, equals(output)


def some(chance: Random, choices: list[Json], most: int = 4) -> list[Json]:
    return chance.choices(choices, k=chance.randint(1, most))


def phrase(chance: Random) -> str:
    return " ".join(some(chance, WORDS, 3))
