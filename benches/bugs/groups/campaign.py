"""Checks the relations of the project in the current folder, in a process of its own.

python -m groups.campaign PROJECT REQUEST.json ANSWER.json
"""

import json
import os
import sys
from pathlib import Path
from random import Random
from types import FrameType

from groups import markup, text, web
from groups.subject import Json, Subject

SUBJECTS = markup.SUBJECTS | text.SUBJECTS | web.SUBJECTS
SOURCE_COUNTS = [15, 30, 50]


def run_member(subject: Subject, given: Json, is_traced: bool) -> Json:
    """A member's input, output and lines. It has no output if the project raised an error."""
    member, lines, project = {"input": given}, set(), os.getcwd() + os.sep

    def note_line(frame: FrameType, event: str, _argument: object) -> object:
        if event == "line":
            lines.add((frame.f_code.co_filename.removeprefix(project), frame.f_lineno))
        return note_line if frame.f_code.co_filename.startswith(project) else None

    sys.settrace(note_line if is_traced else None)
    try:
        member["output"] = json.loads(json.dumps(subject.run(given)))
    except Exception:
        pass
    finally:
        sys.settrace(None)
    return member | {"lines": sorted(lines)}


def check_relations(project: str, is_traced: bool) -> Json:
    subject, chance = SUBJECTS[project], Random(project)
    inputs = [subject.generate(chance) for _ in range(chance.choice(SOURCE_COUNTS))]
    # What runs on import belongs to no member.
    run_member(subject, inputs[0], False)
    members, groups = {}, {}
    for number, given in enumerate(inputs, 1):
        name = f"input {number}"
        source = members[name] = run_member(subject, given, is_traced)
        for relation, derive in subject.relations.items() if "output" in source else []:
            derived, holds = derive(given, source["output"])
            follow_up = members[f"{name}, {relation}"] = run_member(subject, derived, is_traced)
            if "output" in follow_up:
                groups[f"{name}, {relation}"] = [name, relation, holds(follow_up["output"])]
    return {"members": members, "groups": groups}


def main() -> None:
    project, request_file, answer_file = sys.argv[1:]
    request = json.loads(Path(request_file).read_text())
    if "inputs" in request:
        answer = [run_member(SUBJECTS[project], given, False).get("output") for given in request["inputs"]]
    else:
        answer = check_relations(project, request["is_traced"])
    Path(answer_file).write_text(json.dumps(answer))


if __name__ == "__main__":
    main()
