"""Finding cases, and adding them to the lists."""

import random
from collections.abc import Iterator
from itertools import chain, combinations, cycle, islice, pairwise

import catalog
import syntax
from catalog import Fault, Project
from mutations import OPERATORS
from workspace import Workspace

# A release that touches more functions is a refactoring.
MOST_CHANGED_FUNCTIONS = 16
TRIES_FOR_EACH_MUTANT = 8
TRIES_FOR_EACH_COMBINATION = 8

Found = Iterator[tuple[str, tuple[Fault, ...]]]


def real_changes(workspace: Workspace, project: Project, release_count: int) -> Found:
    versions = chain(
        [project.release], workspace.language(project).earlier_releases(project.name, project.release)
    )
    seen = set()
    for fixed, earlier in islice(pairwise(versions), release_count):
        if workspace.release(project, fixed) and workspace.release(project, earlier):
            changed = list(changed_functions(workspace, project, fixed, earlier))
            for fault in changed if len(changed) <= MOST_CHANGED_FUNCTIONS else []:
                # A fix that was also made in an older line of releases counts once.
                change = differing_statements(workspace, project, fixed, fault)
                if change not in seen and workspace.is_case(project, fixed, (fault,)):
                    seen.add(change)
                    yield fixed, (fault,)


def differing_statements(workspace: Workspace, project: Project, fixed: str, fault: Fault) -> frozenset[str]:
    texts = (workspace.text(project, version, fault.file) for version in (fixed, fault.earlier))
    new, old = (syntax.functions(project.language, text)[fault.function].statements for text in texts)
    return frozenset({it.text for it in new} ^ {it.text for it in old})


def changed_functions(workspace: Workspace, project: Project, fixed: str, earlier: str) -> Iterator[Fault]:
    for file in workspace.language(project).sources(project.name, workspace.release(project, fixed)):
        if not (workspace.release(project, earlier) / file).exists():
            continue
        texts = {workspace.text(project, version, file) for version in (fixed, earlier)}
        if len(texts) == 2:
            names = set.intersection(*(set(syntax.functions(project.language, text)) for text in texts))
            faults = (Fault(file, name, earlier) for name in sorted(names))
            yield from (fault for fault in faults if workspace.edit(project, fixed, fault))


def shuffled_mutations(workspace: Workspace, project: Project) -> list[list[Fault]]:
    """Each operator's mutations, with the project's name as the seed."""
    possible = workspace.mutations(project)
    chance = random.Random(project.name)
    chance.shuffle(possible)
    operators = chance.sample(OPERATORS, len(OPERATORS))
    return [[fault for fault in possible if fault.operator == operator] for operator in operators]


def mutants(workspace: Workspace, project: Project) -> Found:
    """Operators take turns, or those with many places would crowd out the rest."""
    piles = shuffled_mutations(workspace, project)
    used_places = set()
    for pile in islice(cycle(piles), 2 * len(piles)):
        for fault in (pile.pop() for _ in range(min(len(pile), TRIES_FOR_EACH_MUTANT))):
            place = fault.file, workspace.edit(project, project.release, fault).replaced.start
            if place not in used_places and workspace.is_case(project, project.release, (fault,)):
                used_places.add(place)
                yield project.release, (fault,)
                break


def listed(project: Project, set_names: list[str]) -> Found:
    for case in chain.from_iterable(map(catalog.read_cases, set_names)):
        if case.project == project:
            yield case.release, case.faults


def violating_faults(workspace: Workspace, project: Project) -> Found:
    """The listed real faults that the project's relations notice, and then mutants."""
    yield from (found for found in listed(project, ["python"]) if workspace.is_case(project, *found))
    yield from mutants(workspace, project)


def several_faults(workspace: Workspace, project: Project, found: Found, most_uses: int = 1) -> Found:
    """Two or three faults of one release. Real ones come first, and each is in at most `most_uses` cases."""
    singles = [(release, faults[0]) for release, faults in found]
    chance = random.Random(project.name)
    made = []
    while len(singles) > 1:
        size = chance.choice([2, 2, 3])
        choices = [it for count in {2, size} for it in combinations(singles, count) if can_be_combined(it)]
        chance.shuffle(choices)
        choices.sort(key=lambda choice: (not all(fault.earlier for _, fault in choice), -len(choice)))
        tried = [choice for choice in choices if choice not in made][:TRIES_FOR_EACH_COMBINATION]
        chosen = next((choice for choice in tried if each_fault_shows(workspace, project, choice)), None)
        if chosen is None:
            return
        yield chosen[0][0], tuple(fault for _, fault in chosen)
        made.append(chosen)
        singles = [it for it in singles if sum(it in choice for choice in made) < most_uses]


def can_be_combined(choice: tuple[tuple[str, Fault], ...]) -> bool:
    functions = {(fault.file, fault.function) for _, fault in choice}
    return len({release for release, _ in choice}) == 1 and len(functions) == len(choice)


def each_fault_shows(workspace: Workspace, project: Project, choice: tuple[tuple[str, Fault], ...]) -> bool:
    """Whether each fault breaks a test that the others do not, alone and when all are there."""
    release, faults = choice[0][0], tuple(fault for _, fault in choice)
    alone = [set(workspace.failing_tests(project, release, (fault,))) for fault in faults]
    own = [tests.difference(*(other for other in alone if other is not tests)) for tests in alone]
    if not all(own) or not workspace.is_case(project, release, faults):
        return False
    return all(tests.intersection(workspace.failing_tests(project, release, faults)) for tests in own)
