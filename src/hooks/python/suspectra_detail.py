"""The shapes of the variables that a line reads. None of the project's code is called."""

from __future__ import annotations

import inspect
from types import FrameType, GetSetDescriptorType, MemberDescriptorType

from suspectra_checks import Checks
from suspectra_source import Read
from suspectra_tracer import SHAPES, File, Trace

# A line is left alone, until the next test, once so many visits in a row have shown nothing new.
PATIENCE = 40
MOST_VISITS = 400
SIZED = (str, bytes, bytearray, list, tuple, dict, set, frozenset)
ABSENT = object()
# A metaclass can override the plain attributes.
name_of, bases_of, members_of = (vars(type)[name].__get__ for name in ("__name__", "__mro__", "__dict__"))


def shape(value: object) -> str:
    kind = type(value)
    if value is None:
        return "none"
    if kind is bool:
        return "bool:true" if value else "bool:false"
    for number in (int, float):
        if issubclass(kind, number):
            signs = (("negative", number.__lt__), ("zero", number.__eq__), ("positive", number.__gt__))
            return f"{name_of(kind)}:{next((sign for sign, holds in signs if holds(value, 0)), 'nan')}"
    for sized in SIZED:
        if issubclass(kind, sized):
            return f"{name_of(kind)}:{('empty', 'one', 'many')[min(sized.__len__(value), 2)]}"
    return name_of(kind)


def class_member(kind: type, name: str) -> object:
    return next((members[name] for members in map(members_of, bases_of(kind)) if name in members), None)


def field(owner: object, name: str) -> object:
    """What the object itself holds under a name. Properties and methods are absent."""
    slot, fields = class_member(type(owner), name), class_member(type(owner), "__dict__")
    try:
        if type(slot) is MemberDescriptorType:
            return slot.__get__(owner)
        if type(fields) is GetSetDescriptorType:
            return dict.get(fields.__get__(owner), name, ABSENT)
    except (AttributeError, TypeError):
        pass
    return ABSENT


def value_of(read: Read, variables: dict[str, object]) -> object:
    value = variables.get(read[0], ABSENT)
    return field(value, read[1]) if len(read) > 1 and value is not ABSENT else value


class Visits:
    """What one line has shown so far."""

    def __init__(self) -> None:
        self.shapes: set[tuple[Read, str]] = set()
        self.count = 0
        self.limit = PATIENCE


class Observer:
    def __init__(self) -> None:
        self.checks = Checks()
        self.visits: dict[tuple[File, int], Visits] = {}

    def observe(self, frame: FrameType, file: File, line: int) -> bool:
        """Looks at a line that is about to run, and says whether to be shown it again."""
        return self.checks.observe(frame, file, line) | self.note_shapes(frame, file, line)

    def note_shapes(self, frame: FrameType, file: File, line: int) -> bool:
        if file.is_test or not frame.f_code.co_flags & inspect.CO_OPTIMIZED:
            return False
        visits = self.visits.get((file, line)) or self.visits.setdefault((file, line), Visits())
        if visits.count >= visits.limit:
            return False
        visits.count += 1
        known = len(visits.shapes)
        reads = file.source().reads(line)
        variables = frame.f_locals if reads else {}
        for read in reads:
            value = value_of(read, variables)
            if value is not ABSENT:
                visits.shapes.add((read, shape(value)))
        if len(visits.shapes) > known:
            visits.limit = min(visits.count + PATIENCE, MOST_VISITS)
        return True

    def take(self) -> Trace:
        trace = self.checks.take()
        taken, self.visits = self.visits, {}
        for (file, line), visits in list(taken.items()):
            shapes = ((line, ".".join(read), shape) for read, shape in list(visits.shapes))
            trace.setdefault((SHAPES, file.path), set()).update(shapes)
        return trace
