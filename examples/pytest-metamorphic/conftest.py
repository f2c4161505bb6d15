"""The `group` fixture: records each run of a metamorphic test apart, for Suspectra."""

import coverage
import pytest


class Group:
    def __init__(self, test):
        self.test = test
        self.members = {"source": [], "follow-up": []}

    def source(self, program, *args, **kwargs):
        return self._run("source", program, args, kwargs)

    def follow_up(self, program, *args, **kwargs):
        return self._run("follow-up", program, args, kwargs)

    def _run(self, role, program, args, kwargs):
        # A semicolon separates members, so a name cannot hold one.
        name = f"{self.test.nodeid} {role} {len(self.members[role]) + 1}".replace(";", ",")
        self.members[role].append(name)
        recorder = coverage.Coverage.current()
        if recorder is None:
            return program(*args, **kwargs)
        recorder.switch_context(name)
        try:
            return program(*args, **kwargs)
        finally:
            recorder.switch_context("")


@pytest.fixture
def group(request):
    group = Group(request.node)
    yield group
    request.node.user_properties += [
        ("suspectra.relation", request.node.originalname.removeprefix("test_")),
        ("suspectra.sources", ";".join(group.members["source"])),
        ("suspectra.follow_ups", ";".join(group.members["follow-up"])),
    ]
