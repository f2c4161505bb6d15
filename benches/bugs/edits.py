"""Changes to source files, and which lines then count as faulty."""

import difflib
from dataclasses import dataclass

# A larger change to one function is a rewrite rather than a fix.
MOST_CHANGED_STATEMENTS = 8


@dataclass(frozen=True)
class Statement:
    """A statement without those nested in it: of an `if`, only the condition."""

    text: str
    lines: tuple[int, ...]


@dataclass(frozen=True)
class Function:
    parameters: tuple[str, ...]
    body: range
    """The lines that are swapped when the function is put back."""
    statements: tuple[Statement, ...]


@dataclass(frozen=True)
class Edit:
    replaced: range
    lines: list[str]
    faulty: list[int]
    """Line numbers in the file once this edit, and no other, is made."""

    @property
    def growth(self) -> int:
        return len(self.lines) - len(self.replaced)


def faulty_lines(buggy: Function, fixed: Function) -> list[int]:
    """The lines that the fix changes, or that border what it adds. None if it is no small change."""
    texts = ([statement.text for statement in function.statements] for function in (buggy, fixed))
    changes = difflib.SequenceMatcher(None, *texts, autojunk=False).get_opcodes()
    faulty, size = set(), 0
    for kind, start, end, fixed_start, fixed_end in changes:
        if kind != "equal":
            size += max(end - start, fixed_end - fixed_start)
            blamed = buggy.statements[start:end] or buggy.statements[max(0, start - 1) : start + 1]
            faulty.update(line for statement in blamed for line in statement.lines)
    return sorted(faulty) if size <= MOST_CHANGED_STATEMENTS else []


def put_back(fixed: Function, buggy: Function, buggy_text: str) -> Edit | None:
    faulty = faulty_lines(buggy, fixed)
    if not faulty or fixed.parameters != buggy.parameters:
        return None
    lines = buggy_text.split("\n")[buggy.body.start - 1 : buggy.body.stop - 1]
    return Edit(fixed.body, lines, [line + fixed.body.start - buggy.body.start for line in faulty])


def apply(text: str, edits: list[Edit]) -> tuple[str, list[list[int]]]:
    """The text after edits that do not overlap, and each edit's faulty lines in it."""
    lines = text.split("\n")
    for edit in sorted(edits, key=lambda edit: -edit.replaced.start):
        lines[edit.replaced.start - 1 : edit.replaced.stop - 1] = edit.lines

    def moved(line: int, own: Edit) -> int:
        return line + sum(
            edit.growth for edit in edits if edit is not own and edit.replaced.start < own.replaced.start
        )

    return "\n".join(lines), [[moved(line, edit) for line in edit.faulty] for edit in edits]
