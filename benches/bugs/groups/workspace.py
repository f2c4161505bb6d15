"""Tries and records faults with relations in the place of a project's tests."""

import functools
import json
import tempfile
from pathlib import Path

from coverage.parser import PythonParser

from catalog import HERE, Case, Fault, Project
from commands import limited, run
from groups.subject import Json
from languages.python import environment
from workspace import Workspace

# A fault that violates more than this share of the groups would not survive a first try of the program.
MOST_VIOLATED = 0.5


def ask_campaign(project: Project, folder: Path, request: Json) -> Json | None:
    """None if the project hangs or cannot be loaded."""
    variables = environment(folder)
    variables["PYTHONPATH"] += f":{HERE}"
    with tempfile.TemporaryDirectory() as name:
        asked, answered = Path(name, "request.json"), Path(name, "answer.json")
        asked.write_text(json.dumps(request))
        command = ["python", "-m", "groups.campaign", project.name, asked, answered]
        run(limited(command, 120 if request.get("is_traced") else 6), folder, variables)
        return json.loads(answered.read_text()) if answered.exists() else None


@functools.cache
def correct_campaign(project: Project, release: Path) -> Json:
    """The run of the correct release, with only the groups that it satisfies."""
    campaign = ask_campaign(project, release, {"is_traced": True})
    return campaign | {"groups": {name: group for name, group in campaign["groups"].items() if group[2]}}


class GroupWorkspace(Workspace):
    def correct(self, project: Project, version: str) -> Json:
        return correct_campaign(project, self.release(project, version))

    def is_reached(self, project: Project, version: str, fault: Fault) -> bool:
        lines = self.lines_run(project, version).get(fault.file, set())
        return bool(lines) and not lines.isdisjoint(self.edit(project, version, fault).replaced)

    def lines_run(self, project: Project, version: str) -> dict[str, set[int]]:
        lines: dict[str, set[int]] = {}
        for member in self.correct(project, version)["members"].values():
            for file, line in member["lines"]:
                lines.setdefault(file, set()).add(line)
        return lines

    def mutations(self, project: Project) -> list[Fault]:
        lines = self.lines_run(project, project.release)
        files = [file for file in self.sources(project) if file in lines]
        texts = {file: self.text(project, project.release, file).encode() for file in files}
        return [
            fault
            for fault in self.mutations_of(project, files)
            if 1 + texts[fault.file].count(b"\n", 0, int(fault.span.split(":")[0])) in lines[fault.file]
        ]

    def failing_tests(self, project: Project, version: str, faults: tuple[Fault, ...]) -> list[str]:
        """The violated groups. Empty if a member crashes, since a crash needs no relation to be noticed."""

        def find() -> list[str] | None:
            if not all(self.is_reached(project, version, fault) for fault in faults):
                return None
            folder, _ = self.lay_out(Case(project, "", version, faults), f"group-trials/{project.name}")
            campaign = ask_campaign(project, folder, {"is_traced": False})
            names = self.correct(project, version)["groups"]
            if campaign is None or not names.keys() <= campaign["groups"].keys():
                return None
            violated = [name for name in names if not campaign["groups"][name][2]]
            return violated if len(violated) <= MOST_VIOLATED * len(names) else None

        return self.remembered(f"groups-{self.trial_name(project, version, faults)}", find) or []

    def is_case(self, project: Project, version: str, faults: tuple[Fault, ...]) -> bool:
        return bool(self.failing_tests(project, version, faults))

    def record(self, set_name: str, case: Case, target: Path) -> None:
        folder, faults = self.lay_out(case, f"{set_name}/{case.name}")
        campaign = ask_campaign(case.project, folder, {"is_traced": True})
        groups = {
            name: campaign["groups"][name] for name in self.correct(case.project, case.release)["groups"]
        }
        used = groups.keys() | {source for source, _, _ in groups.values()}
        members = {name: member for name, member in campaign["members"].items() if name in used}
        request = {"inputs": [member["input"] for member in members.values()]}
        expected = ask_campaign(case.project, self.release(case.project, case.release), request)
        for member, output in zip(members.values(), expected, strict=True):
            member["outcome"] = "passed" if member["output"] == output else "failed"
        target.write_text(json.dumps(coverage_json(folder, members, groups, faults)))


def coverage_json(folder: Path, members: Json, groups: Json, faults: list[list[str]]) -> Json:
    files = sorted({file for member in members.values() for file, _ in member["lines"]})
    sources = {file: (folder / file).read_text() for file in files}
    parsers = {file: PythonParser(text=text) for file, text in sources.items()}
    for parser in parsers.values():
        parser.parse_source()
    elements = [f"{file}:{line}" for file in files for line in sorted(parsers[file].statements)]
    positions = {element: position for position, element in enumerate(elements)}

    def indexes(places: list[str]) -> list[int]:
        return sorted({positions[place] for place in places if place in positions})

    def covered(member: Json) -> list[int]:
        return indexes([f"{file}:{parsers[file].first_line(line)}" for file, line in member["lines"]])

    return {
        "suspectra": 1,
        "elements": elements,
        "sources": sources,
        "tests": [
            {"name": name, "outcome": it["outcome"], "covered": covered(it)} for name, it in members.items()
        ],
        "groups": [
            {
                "name": name,
                "relation": relation,
                "sources": [source],
                "follow_ups": [name],
                "verdict": "satisfied" if holds else "violated",
            }
            for name, (source, relation, holds) in groups.items()
        ],
        "faults": [indexes(places) for places in faults],
    }
