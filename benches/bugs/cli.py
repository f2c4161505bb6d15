"""The three commands: mine, check and record."""

import argparse
from itertools import islice

import catalog
import mining
import recording
from catalog import Case, Project
from groups.campaign import SUBJECTS
from groups.workspace import GroupWorkspace
from workspace import Workspace

SINGLE_FAULT_SETS = catalog.REAL_SETS + catalog.MUTANT_SETS


def mine(workspace: Workspace, set_name: str, options: argparse.Namespace) -> bool:
    listed = {(case.project, case.release, case.faults) for case in catalog.read_cases(set_name)}
    for project in catalog.read_projects().values():
        if not options.project or project.name in options.project:
            for release, faults in islice(candidates(workspace, set_name, project, options), options.most):
                if (project, release, faults) not in listed:
                    catalog.add_case(set_name, project, release, faults)
    return True


def candidates(
    workspace: Workspace, set_name: str, project: Project, options: argparse.Namespace
) -> mining.Found:
    if set_name == project.language:
        yield from mining.real_changes(workspace, project, options.releases)
    elif set_name == f"{project.language}-mutants":
        yield from mining.mutants(workspace, project)
    elif set_name == "several-faults":
        yield from mining.several_faults(workspace, project, mining.listed(project, SINGLE_FAULT_SETS))
    elif set_name == "groups" and project.name in SUBJECTS:
        yield from mining.violating_faults(workspace, project)
    elif set_name == "groups-several-faults" and project.name in SUBJECTS:
        # Few faults violate a relation, so each may be used twice.
        found = islice(mining.violating_faults(workspace, project), 2 * options.most)
        yield from mining.several_faults(workspace, project, found, most_uses=2)


def chosen_cases(set_name: str, options: argparse.Namespace) -> list[Case]:
    cases = [case for case in catalog.read_cases(set_name) if case.project.is_set_aside == options.set_aside]
    return [case for case in cases if not options.project or case.project.name in options.project]


def check(workspace: Workspace, set_name: str, options: argparse.Namespace) -> bool:
    cases = chosen_cases(set_name, options)
    broken = [case for case in cases if not workspace.is_case(case.project, case.release, case.faults)]
    print(f"{set_name}: {len(cases) - len(broken)} of {len(cases)} cases fail as they should")
    for case in broken:
        print(f"{set_name}: {case.name} does not")
    return not broken


def record(workspace: Workspace, set_name: str, options: argparse.Namespace) -> bool:
    # Set-aside cases go elsewhere, so that no evaluation of `cases` can take them in by accident.
    way = "experiments" if options.with_experiments else "run" if options.with_run else None
    folder = workspace.root / ("set-aside" if options.set_aside else "cases")
    folder /= f"{set_name}-with-{way}" if way else set_name
    folder.mkdir(parents=True, exist_ok=True)
    is_complete = True
    for case in chosen_cases(set_name, options):
        target = folder / (f"{case.name}.json" if set_name in catalog.GROUP_SETS else case.name)
        if options.again or not target.exists():
            try:
                if isinstance(workspace, GroupWorkspace):
                    workspace.record(set_name, case, target)
                else:
                    recording.record(workspace, case, target, way)
                print(f"{set_name}: recorded {case.name}", flush=True)
            except OSError as error:
                print(f"{set_name}: could not record {case.name}: {error}", flush=True)
                is_complete = False
    return is_complete


def main(options: argparse.Namespace) -> int:
    command = {"mine": mine, "check": check, "record": record}[options.command]
    succeeded = []
    for set_name in options.sets:
        kind = GroupWorkspace if set_name in catalog.GROUP_SETS else Workspace
        succeeded.append(command(kind(options.folder, options.suspectra), set_name, options))
    return 0 if all(succeeded) else 1
