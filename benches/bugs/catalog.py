"""The committed lists: which projects there are, and which cases each set has."""

import csv
from dataclasses import asdict, dataclass
from itertools import groupby
from pathlib import Path

HERE = Path(__file__).parent
REAL_SETS = ["python", "javascript", "rust"]
MUTANT_SETS = ["python-mutants", "javascript-mutants", "rust-mutants", "c-mutants"]
GROUP_SETS = ["groups", "groups-several-faults"]
SETS = [*REAL_SETS, *MUTANT_SETS, "several-faults", *GROUP_SETS]


@dataclass(frozen=True)
class Project:
    language: str
    name: str
    release: str
    """The release that mutants are made from, and the newest in which real changes are sought."""
    is_set_aside: bool


@dataclass(frozen=True)
class Fault:
    """A function put back as the release `earlier` had it, or else a mutation."""

    file: str
    function: str
    earlier: str = ""
    operator: str = ""
    span: str = ""
    """The bytes of the file that a mutation replaces, as `start:end`."""
    replacement: str = ""


@dataclass(frozen=True)
class Case:
    project: Project
    label: str
    release: str
    faults: tuple[Fault, ...]

    @property
    def name(self) -> str:
        return f"{self.project.name}-{self.label}"


def read_rows(path: Path) -> list[dict[str, str]]:
    return list(csv.DictReader(path.read_text().splitlines())) if path.exists() else []


def read_projects() -> dict[str, Project]:
    return {
        row["project"]: Project(row["language"], row["project"], row["release"], row["part"] == "set-aside")
        for row in read_rows(HERE / "projects.csv")
    }


def read_cases(set_name: str) -> list[Case]:
    """A list has a row for each fault, and the rows of one case are adjacent."""
    projects = read_projects()
    rows = read_rows(HERE / "lists" / f"{set_name}.csv")
    by_case = groupby(rows, lambda row: (row.pop("project"), row.pop("case"), row.pop("release")))
    return [
        Case(projects[project], label, release, tuple(Fault(**row) for row in faults))
        for (project, label, release), faults in by_case
    ]


def add_case(set_name: str, project: Project, release: str, faults: tuple[Fault, ...]) -> None:
    cases = read_cases(set_name)
    # A plain number, since a case's name must say nothing about its fault.
    number = 1 + max((int(case.label) for case in cases if case.project == project), default=0)
    cases.append(Case(project, str(number), release, faults))
    rows = [
        {"project": case.project.name, "case": case.label, "release": case.release, **asdict(fault)}
        for case in sorted(cases, key=lambda case: case.project.name)
        for fault in case.faults
    ]
    columns = [column for column in rows[0] if any(row[column] for row in rows)]
    with (HERE / "lists" / f"{set_name}.csv").open("w") as file:
        writer = csv.DictWriter(file, columns, extrasaction="ignore", lineterminator="\n")
        writer.writeheader()
        writer.writerows(rows)
    print(f"{set_name}: listed {project.name}-{number}", flush=True)
