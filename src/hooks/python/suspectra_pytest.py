"""A pytest plug-in that writes each test's outcome and lines to the journal of `suspectra run`.

PYTEST_DONT_REWRITE
"""

import contextlib
import functools
import json
import os
import re
import sys
import threading
import time
import traceback

import pytest

with open(os.environ["SUSPECTRA_PLAN"], encoding="utf-8") as plan_file:
    PLAN = json.load(plan_file)
JOURNAL = open(os.path.join(PLAN["journal"], f"{os.getpid()}.jsonl"), "ab", buffering=0)
# Tests replace these with fakes, and freezegun finds even a plain reference to them.
clock, sleep, to_json = map(functools.partial, (time.perf_counter, time.sleep, json.dumps))


def write(event, **fields):
    JOURNAL.write(to_json({"event": event, **fields}).encode() + b"\n")


try:
    from suspectra_tracer import Tracer, merge
except ModuleNotFoundError as error:
    if error.name != "coverage":
        raise
    install = [sys.executable, "-m", "pip", "install", "coverage"]
    write("missing", tool="coverage.py (which pytest-cov also brings)", install=install)
    os._exit(1)


def text(value):
    """Lone surrogates are valid in Python and not in JSON."""
    return value.encode("utf-8", "backslashreplace").decode()


class Recorder:
    def __init__(self, tracer):
        self.tracer = tracer
        self.running = None
        self.deadline = 0
        self.covered = {}
        self.result = {}
        # The lines of each shared fixture's set-up, the fixtures that the test uses, and those being set up.
        self.fixtures = {}
        self.used = set()
        self.setting_up = []
        self.lock = threading.Lock()
        threading.Thread(target=self.watch, daemon=True).start()

    def watch(self):
        """Ends the process when a test hangs, after saving the lines that it ran."""
        sys.settrace(None)
        while True:
            sleep(0.1)
            with self.lock:
                if self.running and clock() > self.deadline:
                    frame = sys._current_frames()[threading.main_thread().ident]
                    self.result = {"outcome": "failed", "trace": text("".join(traceback.format_stack(frame, 15)))}
                    self.end(cut_short="timeout")
                    os._exit(1)

    def start_clock(self, item, event="start", allowance=0):
        write(event, test=text(item.nodeid))
        self.deadline = clock() + PLAN["timeout"] + allowance

    @contextlib.contextmanager
    def unrecorded(self):
        """Describing a failure runs the project's `__repr__`s, which would then look guilty."""
        merge(self.covered, self.tracer.take())
        try:
            yield
        finally:
            self.tracer.discard()

    def end(self, **fields):
        item, started = self.running
        self.running = None
        runtime = clock() - started
        for lines in (*self.setting_up, self.tracer.take()):
            merge(self.covered, lines)
        for fixture in self.used:
            merge(self.covered, self.fixtures.get(fixture, {}))
        covered = self.tracer.statements(self.covered)
        if "trace" in self.result:
            self.result["trace"] = self.tracer.with_original_paths(self.result["trace"])
        write("end", test=text(item.nodeid), runtime=runtime, covered=covered, **self.result, **fields)

    @pytest.hookimpl(trylast=True)
    def pytest_configure(self, config):
        from _pytest.assertion import rewrite

        for name in ("_saferepr", "_call_reprcompare", "_format_assertmsg"):
            setattr(rewrite, name, self.unrecorded()(getattr(rewrite, name)))
        self.follow_fixtures()
        self.follow_exits()
        # By now --last-failed has read the project's cache, which stays as it was.
        if hasattr(config, "cache"):
            config.cache._cachedir = type(config.rootpath)(PLAN["scratch"], "pytest-cache")

    def follow_fixtures(self):
        """No hook tells of a fixture that is used again. A name would not do, since fixtures override each other."""
        from _pytest.fixtures import FixtureDef

        execute = FixtureDef.execute

        def noted(fixture, request):
            __tracebackhide__ = True
            self.used.add(fixture)
            try:
                return execute(fixture, request)
            finally:
                for outer in self.setting_up:
                    merge(outer, self.fixtures.get(fixture, {}))

        FixtureDef.execute = noted

    def follow_exits(self):
        """A test that calls `os._exit` keeps its lines."""
        leave, process = os._exit, os.getpid()

        def noted(status):
            if self.running and os.getpid() == process and self.lock.acquire(blocking=False):
                self.result = {"outcome": "failed", "trace": text("".join(traceback.format_stack(limit=15)))}
                self.end(cut_short="crash")
            leave(status)

        os._exit = noted

    @pytest.hookimpl(tryfirst=True)
    def pytest_cmdline_main(self, config):
        """Turns off what only the project's settings ask for, and would harm this run or a real one."""

        def is_given(pattern):
            return any(re.match(pattern, str(argument)) for argument in config.invocation_params.args)

        if not is_given("--junit"):
            config.option.xmlpath = None
        if not is_given("-[lqsv]*x|--exitfirst|--maxfail"):
            config.option.maxfail = 0
        if not is_given("--sw|--stepwise"):
            config.option.stepwise = config.option.stepwise_skip = config.option.stepwise_reset = False
        config.option.continue_on_collection_errors = True

    def pytest_collectreport(self, report):
        if report.failed:
            write("broken", path=report.nodeid, message=text(report.longreprtext))

    @pytest.hookimpl(trylast=True)
    def pytest_collection_modifyitems(self, items):
        names = sorted({text(item.nodeid) for item in items})
        write("suite", tests=names)
        # Neighbours stay together, so that few parts set up the same fixtures.
        for index, count in PLAN["parts"]:
            names = names[len(names) * (index - 1) // count : len(names) * index // count]
        write("planned", tests=names)
        wanted = set(PLAN["only"]) if PLAN["only"] else set(names).difference(PLAN["done"])
        items[:] = [item for item in items if text(item.nodeid) in wanted]

    @pytest.hookimpl(hookwrapper=True)
    def pytest_runtest_protocol(self, item):
        self.start_clock(item)
        if not self.result:
            # No earlier than the first test, or the workers of xdist would count as children.
            self.tracer.follow_children()
            write("loaded", covered=self.tracer.loaded())
        self.tracer.recover()
        self.tracer.discard()
        self.covered, self.used, self.result, self.running = {}, set(), {"outcome": "passed"}, (item, clock())
        outcome = yield
        with self.lock:
            if outcome.excinfo:
                self.result = {"outcome": "failed", "message": text(repr(outcome.excinfo[1]))}
            self.end()

    @pytest.hookimpl(hookwrapper=True)
    def pytest_fixture_setup(self, fixturedef):
        """A shared fixture's set-up counts for every test that uses it, and its teardown for none."""
        shared = self.running and fixturedef.scope != "function"
        if shared:
            merge(self.setting_up[-1] if self.setting_up else self.covered, self.tracer.take())
            self.setting_up.append({})
            self.start_clock(self.running[0], "set_up", PLAN["set_up_allowance"])
        yield
        if shared:
            self.start_clock(self.running[0])
            self.fixtures[fixturedef] = self.setting_up.pop()
            merge(self.fixtures[fixturedef], self.tracer.take())
            merge(self.covered, self.fixtures[fixturedef])
            fixturedef.addfinalizer(lambda: merge(self.covered, self.tracer.take()))

    def pytest_fixture_post_finalizer(self, fixturedef):
        if fixturedef.scope != "function" and fixturedef.cached_result is not None:
            self.tracer.discard()

    @pytest.hookimpl(hookwrapper=True)
    def pytest_runtest_makereport(self, call):
        with self.unrecorded() if call.excinfo else contextlib.nullcontext():
            yield

    def pytest_runtest_logreport(self, report):
        if not self.running or self.result["outcome"] == "failed":
            return
        is_subtest = hasattr(report, "context")
        if report.failed:
            crash = getattr(report.longrepr, "reprcrash", None)
            message = crash.message if crash else report.longreprtext
            self.result = {"outcome": "failed", "message": text(message), "trace": text(report.longreprtext)}
        elif report.skipped and not is_subtest:
            self.result = {"outcome": "skipped"}


@pytest.hookimpl(hookwrapper=True, tryfirst=True)
def pytest_load_initial_conftests(early_config):
    options = early_config.known_args_namespace
    tracer = Tracer(options, PLAN, functools.partial(write, "file"))
    # pytest-cov would replace the tracer and overwrite the project's reports.
    options.cov_source = []
    early_config.pluginmanager.register(Recorder(tracer), "suspectra-recorder")
    yield
