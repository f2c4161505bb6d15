"""The plug-in for pytest.

PYTEST_DONT_REWRITE
"""

from __future__ import annotations

import contextlib
import os
import re
from typing import Any, Callable, Generator

import pytest
from _pytest.assertion import rewrite
from _pytest.fixtures import FixtureDef
from _pytest.reports import CollectReport

import suspectra_settings
from suspectra_journal import text
from suspectra_patch import wrap
from suspectra_recorder import Recorder, may_record

__tracebackhide__ = True
Wrapper = Generator[None, Any, None]


class Selection:
    """Leaves out the files and tests that the plan does not want."""

    def __init__(self, recorder: Recorder) -> None:
        self.journal = recorder.journal
        only = self.journal.only
        self.files = None if only is None else {name.partition("::")[0] for name in only}
        self.has_left_out = False

    def is_needless(self, file: pytest.File) -> bool:
        if file.nodeid in self.journal.fatal:
            return True
        if self.files is None or text(file.nodeid) in self.files:
            return False
        # pytest stops if it cannot find a test that its command names.
        return not any("::" in str(argument) for argument in file.config.args)

    @pytest.hookimpl(tryfirst=True)
    def pytest_make_collect_report(self, collector: pytest.Collector) -> CollectReport | None:
        # Before pytest 8, a package is a file too.
        if isinstance(collector, pytest.File) and not isinstance(collector, pytest.Package):
            if self.is_needless(collector):
                self.has_left_out = True
                return CollectReport(collector.nodeid, "passed", None, [])
        return None

    @pytest.hookimpl(trylast=True)
    def pytest_collection_modifyitems(self, items: list[pytest.Item]) -> None:
        names = [self.journal.name(item.nodeid) for item in items]
        wanted = self.journal.select(names)
        self.has_left_out |= not wanted.issuperset(names)
        items[:] = [item for item, name in zip(items, names) if name in wanted]

    def pytest_sessionfinish(self, session: pytest.Session) -> None:
        """tox would not go on to its next command."""
        if self.has_left_out and session.exitstatus == pytest.ExitCode.NO_TESTS_COLLECTED:
            session.exitstatus = pytest.ExitCode.OK


class Recording:
    def __init__(self, recorder: Recorder) -> None:
        self.recorder = recorder
        self.journal = recorder.journal

    @pytest.hookimpl(tryfirst=True)
    def pytest_cmdline_main(self, config: pytest.Config) -> None:
        """Turns off what only the project's settings ask for, and would harm this run or a real one."""

        def is_given(pattern: str) -> bool:
            return any(re.match(pattern, str(argument)) for argument in config.invocation_params.args)

        if not is_given("--junit"):
            config.option.xmlpath = None
        if not is_given("-[lqsv]*x|--exitfirst|--maxfail"):
            config.option.maxfail = 0
        if not is_given("--sw|--stepwise"):
            config.option.stepwise = config.option.stepwise_skip = config.option.stepwise_reset = False
        config.option.continue_on_collection_errors = True
        if self.journal.is_experiment:
            # Workers could not share a fork's change, and a long trace costs more than most tests.
            vars(config.option).update(numprocesses=0, dist="no", tx=[], tbstyle="no", maxfail=0, reruns=0)

    @pytest.hookimpl(trylast=True)
    def pytest_configure(self, config: pytest.Config) -> None:
        self.recorder.leave_unrecorded(rewrite, "_saferepr", "_call_reprcompare", "_format_assertmsg")
        wrap(FixtureDef, "execute", self.execute_fixture)
        # By now --last-failed has read the project's cache, which stays as it was.
        if hasattr(config, "cache") and self.journal.scratch:
            config.cache._cachedir = type(config.rootpath)(self.journal.scratch, "pytest-cache")

    def execute_fixture(self, execute: Callable[..., object], fixture: FixtureDef, request: object) -> object:
        """No hook tells of a fixture that is used again. Fixtures of one name may override each other."""
        try:
            return execute(fixture, request)
        finally:
            self.recorder.use(fixture)

    @pytest.hookimpl(hookwrapper=True)
    def pytest_make_collect_report(self, collector: pytest.Collector) -> Wrapper:
        is_file = isinstance(collector, pytest.File)
        if is_file:
            self.journal.write("enter", path=collector.nodeid)
        yield
        if is_file:
            self.journal.write("leave", path=collector.nodeid)

    def pytest_collectreport(self, report: CollectReport) -> None:
        if report.failed:
            self.recorder.report_broken(report.nodeid, report.longreprtext)

    @pytest.hookimpl(hookwrapper=True)
    def pytest_runtest_protocol(self, item: pytest.Item) -> Wrapper:
        self.recorder.begin(self.journal.name(item.nodeid))
        outcome = yield
        if outcome.excinfo:
            self.recorder.fail(repr(outcome.excinfo[1]))
        self.recorder.end()

    @pytest.hookimpl(hookwrapper=True)
    def pytest_fixture_setup(self, fixturedef: FixtureDef) -> Wrapper:
        """A shared fixture's set-up counts for every test that uses it, and its teardown for none."""
        if self.recorder.test and fixturedef.scope != "function":
            with self.recorder.set_up(fixturedef):
                yield
            fixturedef.addfinalizer(self.recorder.keep)
        else:
            yield

    def pytest_fixture_post_finalizer(self, fixturedef: FixtureDef) -> None:
        if fixturedef.scope != "function" and fixturedef.cached_result is not None:
            self.recorder.discard()

    @pytest.hookimpl(hookwrapper=True)
    def pytest_runtest_makereport(self, call: pytest.CallInfo) -> Wrapper:
        with self.recorder.unrecorded() if call.excinfo else contextlib.nullcontext():
            yield

    def pytest_runtest_logreport(self, report: pytest.TestReport) -> None:
        is_subtest = hasattr(report, "context")
        if report.failed:
            crash = getattr(report.longrepr, "reprcrash", None)
            self.recorder.fail(crash.message if crash else report.longreprtext, report.longreprtext)
        elif report.skipped and not is_subtest:
            self.recorder.skip()


class Counting:
    """In an experiment, steps are counted only in a test's own body."""

    def __init__(self, recorder: Recorder) -> None:
        self.progress = recorder.progress

    @pytest.hookimpl(tryfirst=True)
    def pytest_runtest_logstart(self) -> None:
        self.progress.count(False)

    @pytest.hookimpl(hookwrapper=True, trylast=True)
    def pytest_runtest_call(self) -> Wrapper:
        self.progress.count(True)
        yield
        self.progress.count(False)


@pytest.hookimpl(hookwrapper=True, tryfirst=True)
def pytest_load_initial_conftests(early_config: pytest.Config) -> Wrapper:
    # A pytest that a test starts may not be able to import this plug-in.
    others = [name for name in os.environ.pop("PYTEST_PLUGINS", "").split(",") if name and name != __name__]
    if others:
        os.environ["PYTEST_PLUGINS"] = ",".join(others)
    if may_record():
        options = early_config.known_args_namespace
        source, file = getattr(options, "cov_source", None), getattr(options, "cov_config", None)
        settings = source and suspectra_settings.read(file, source=None if True in source else source)
        recorder = Recorder.shared(settings)
        # Before the workers of xdist start, or each would replace the others' journal.
        recorder.journal.path()
        # pytest-cov would replace the tracer and overwrite the project's reports.
        options.cov_source = []
        early_config.pluginmanager.register(Recording(recorder), "suspectra-recording")
        early_config.pluginmanager.register(Selection(recorder), "suspectra-selection")
        if recorder.progress:
            early_config.pluginmanager.register(Counting(recorder), "suspectra-counting")
    yield
