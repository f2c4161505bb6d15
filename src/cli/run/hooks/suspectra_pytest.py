"""A pytest plug-in that writes each test's outcome and lines to the journal of `suspectra run`.

PYTEST_DONT_REWRITE
"""

import ast
import contextlib
import functools
import json
import os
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


def text(value):
    """Lone surrogates are valid in Python and not in JSON."""
    return value.encode("utf-8", "backslashreplace").decode()


def merge(into, covered):
    for path, lines in covered.items():
        into.setdefault(path, set()).update(lines)


def functions(node, prefix=""):
    for child in ast.iter_child_nodes(node):
        if isinstance(child, (ast.FunctionDef, ast.AsyncFunctionDef, ast.ClassDef)):
            if not isinstance(child, ast.ClassDef):
                yield {"name": prefix + child.name, "start": child.lineno, "end": child.end_lineno}
            yield from functions(child, f"{prefix}{child.name}.")
        elif not isinstance(child, ast.expr):
            yield from functions(child, prefix)


class Tracer:
    """coverage.py with the project's own settings, read from memory so that it writes no file."""

    def __init__(self, options):
        import coverage

        # The default core of Python 3.14 reports a line only the first time that it runs.
        os.environ["COVERAGE_CORE"] = "ctrace"
        sources = getattr(options, "cov_source", None) or []
        config = getattr(options, "cov_config", ".coveragerc")
        self.coverage = coverage.Coverage(
            data_file=None,
            branch=False,
            source=sources if sources and True not in sources else None,
            config_file=config,
        )
        self.coverage.set_option("run:dynamic_context", None)
        self.coverage.set_option("run:parallel", False)
        # These make child processes write coverage files into the project.
        self.coverage.config.patch = []
        concurrency = self.coverage.get_option("run:concurrency") or []
        self.coverage.set_option("run:concurrency", [c for c in concurrency if c != "multiprocessing"])
        self.coverage.set_option("run:omit", [*(self.coverage.get_option("run:omit") or []), __file__])
        # A line left out of coverage reports can still hold the fault.
        self.coverage.clear_exclude()
        self.coverage.start()
        self.reporters = {}

    def take(self):
        """The lines run since the last call. Contexts would cost a database write for each test."""
        covered = {}
        for path, lines in list(self.coverage._collector.data.items()):
            if lines:
                covered[path] = set(lines)
                lines.clear()
        return covered

    def statements(self, covered):
        """Moves continuation lines to the first line of their statement."""
        found = {}
        for path, lines in covered.items():
            if path not in self.reporters:
                self.reporters[path] = self.describe(path)
            if self.reporters[path]:
                reporter, statements = self.reporters[path]
                found[path] = list(statements.intersection(reporter.translate_lines(lines)))
        return found

    def describe(self, path):
        from coverage.exceptions import CoverageException
        from coverage.python import PythonFileReporter

        reporter = PythonFileReporter(path, self.coverage)
        try:
            statements = set(reporter.lines())
            spans = list(functions(getattr(reporter.parser, "ast_root", None) or ast.parse(reporter.source())))
        except (CoverageException, SyntaxError):
            return None  # A template, or generated code whose file is gone.
        write("file", path=path, lines=list(statements), functions=spans)
        return reporter, statements


class Recorder:
    def __init__(self, tracer):
        self.tracer = tracer
        self.running = None
        self.covered = {}
        self.result = {}
        self.fixtures = {}
        self.lock = threading.Lock()
        threading.Thread(target=self.watch, daemon=True).start()

    def watch(self):
        """Ends the process when a test hangs, after saving the lines that it ran."""
        sys.settrace(None)
        while True:
            sleep(0.1)
            with self.lock:
                if self.running and clock() - self.running[1] > PLAN["timeout"]:
                    frame = sys._current_frames()[threading.main_thread().ident]
                    self.result = {"outcome": "failed", "trace": text("".join(traceback.format_stack(frame, 15)))}
                    self.end(cut_short="timeout")
                    os._exit(1)

    @contextlib.contextmanager
    def unrecorded(self):
        """Describing a failure runs the project's `__repr__`s, which would then look guilty."""
        merge(self.covered, self.tracer.take())
        try:
            yield
        finally:
            self.tracer.take()

    def end(self, **fields):
        item, started = self.running
        self.running = None
        runtime = clock() - started
        merge(self.covered, self.tracer.take())
        for name in getattr(item, "fixturenames", ()):
            merge(self.covered, self.fixtures.get(name, {}))
        covered = self.tracer.statements(self.covered)
        write("end", test=text(item.nodeid), runtime=runtime, covered=covered, **self.result, **fields)

    @pytest.hookimpl(trylast=True)
    def pytest_configure(self, config):
        from _pytest.assertion import rewrite

        for name in ("_saferepr", "_call_reprcompare", "_format_assertmsg"):
            setattr(rewrite, name, self.unrecorded()(getattr(rewrite, name)))
        # By now --last-failed has read the project's cache, which stays as it was.
        if hasattr(config, "cache"):
            config.cache._cachedir = type(config.rootpath)(PLAN["scratch"], "pytest-cache")

    @pytest.hookimpl(tryfirst=True)
    def pytest_cmdline_main(self, config):
        # A report that only the project's settings ask for would overwrite that of a real run.
        if not any(str(argument).startswith("--junit") for argument in config.invocation_params.args):
            config.option.xmlpath = None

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
        wanted = set(names).difference(PLAN["done"])
        items[:] = [item for item in items if text(item.nodeid) in wanted]

    @pytest.hookimpl(hookwrapper=True)
    def pytest_runtest_protocol(self, item):
        write("start", test=text(item.nodeid))
        self.tracer.take()
        self.covered, self.result, self.running = {}, {"outcome": "passed"}, (item, clock())
        outcome = yield
        with self.lock:
            if outcome.excinfo:
                self.result = {"outcome": "failed", "message": text(repr(outcome.excinfo[1]))}
            self.end()

    @pytest.hookimpl(hookwrapper=True)
    def pytest_fixture_setup(self, fixturedef):
        """A shared fixture's set-up counts for every test that uses it, and its teardown for none."""
        shared = fixturedef.scope != "function"
        if shared:
            merge(self.covered, self.tracer.take())
        yield
        if shared:
            self.fixtures[fixturedef.argname] = self.tracer.take()
            merge(self.covered, self.fixtures[fixturedef.argname])
            fixturedef.addfinalizer(lambda: merge(self.covered, self.tracer.take()))

    def pytest_fixture_post_finalizer(self, fixturedef):
        if fixturedef.scope != "function" and fixturedef.cached_result is not None:
            self.tracer.take()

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
    try:
        tracer = Tracer(options)
    except ModuleNotFoundError as error:
        if error.name != "coverage":
            raise
        install = [sys.executable, "-m", "pip", "install", "coverage"]
        write("missing", tool="coverage.py (which pytest-cov also brings)", install=install)
        os._exit(1)
    # pytest-cov would replace the tracer and overwrite the project's reports.
    options.cov_source = []
    early_config.pluginmanager.register(Recorder(tracer), "suspectra-recorder")
    yield
