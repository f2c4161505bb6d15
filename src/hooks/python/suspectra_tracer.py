"""The lines that run in this process and in the Python processes that it starts, from coverage.py."""

import ast
import filecmp
import functools
import importlib.metadata
import inspect
import json
import os
import sys
import tempfile
import time
from pathlib import Path

import coverage
from coverage.exceptions import CoverageException
from coverage.python import PythonFileReporter

FUNCTIONS = (ast.FunctionDef, ast.AsyncFunctionDef)
# Tests replace this with a fake.
list_folder = functools.partial(os.listdir)


def merge(into, covered):
    for path, lines in covered.items():
        into.setdefault(path, set()).update(lines)


def functions(node, prefix=""):
    for child in ast.iter_child_nodes(node):
        if isinstance(child, (*FUNCTIONS, ast.ClassDef)):
            if isinstance(child, FUNCTIONS):
                yield {"name": prefix + child.name, "start": child.lineno, "end": child.end_lineno}
            yield from functions(child, f"{prefix}{child.name}.")
        elif not isinstance(child, ast.expr):
            yield from functions(child, prefix)


def lines_not_run_by_import(node):
    is_main_block = isinstance(node, ast.If) and "'__main__'" in ast.dump(node.test)
    if isinstance(node, ast.Lambda):
        yield node.lineno
    elif is_main_block or isinstance(node, FUNCTIONS):
        yield from range(node.body[0].lineno, node.body[-1].end_lineno + 1)
    else:
        for child in ast.iter_child_nodes(node):
            yield from lines_not_run_by_import(child)


def imported(paths):
    """Those of the files that are modules of this process. Plain `getattr` would wake a lazy module."""
    names = {os.path.basename(path) for path in paths}
    modules = list(sys.modules.values()) if names else []
    files = (inspect.getattr_static(module, "__file__", None) for module in modules)
    return {os.path.realpath(file) for file in files if isinstance(file, str) and os.path.basename(file) in names}


def is_in_package(path):
    return Path(path).name != "__main__.py" and Path(path).with_name("__init__.py").exists()


def installed_copies(root):
    """For a project installed from its folder, as tox does: each installed file, and its name in the package."""
    for distribution in importlib.metadata.distributions():
        origin = json.loads(distribution.read_text("direct_url.json") or "{}")
        is_editable = origin.get("dir_info", {}).get("editable")
        if f"{origin.get('url')}/".startswith(f"{root.as_uri()}/") and not is_editable:
            for file in distribution.files or ():
                if file.suffix == ".py" and file.parts[0] != "..":
                    yield os.path.realpath(file.locate()), file


class Source:
    """A file's statements."""

    def __init__(self, path, measurement):
        self.reporter = PythonFileReporter(path, measurement)
        self.statements = set(self.reporter.lines())
        tree = getattr(self.reporter.parser, "ast_root", None) or ast.parse(self.reporter.source())
        self.functions = list(functions(tree))
        self.tree = tree

    @functools.cached_property
    def beyond_import(self):
        return set(lines_not_run_by_import(self.tree))

    def first_lines(self, lines):
        """Moves continuation lines to the first line of their statement."""
        return self.statements.intersection(self.reporter.translate_lines(lines))


class Tracer:
    """coverage.py with the project's own settings, read from memory so that it writes no file there."""

    def __init__(self, options, plan, announce):
        self.root = Path(plan["root"])
        self.announce = announce
        self.started = time.time()
        self.copies = dict(installed_copies(self.root))
        self.children = tempfile.mkdtemp(dir=plan["scratch"])
        self.children_read = set()
        self.seen = set()
        self.sources = {}
        self.names = {}
        # The default core of Python 3.14 reports a line only the first time that it runs.
        os.environ["COVERAGE_CORE"] = "ctrace"
        wanted = getattr(options, "cov_source", None) or []
        self.coverage = coverage.Coverage(
            data_file=None,
            source=wanted if wanted and True not in wanted else None,
            config_file=getattr(options, "cov_config", ".coveragerc"),
        )
        self.configure(self.coverage.config)
        self.coverage.start()
        # A test that switches contexts or saves the data would move its lines out of our reach.
        self.coverage._collector.flush_data = lambda: False
        self.trace_function = sys.gettrace()

    def configure(self, config):
        # A line left out of coverage reports can still hold the fault. This call also runs the
        # plug-ins that change settings, so ours come after it.
        self.coverage.clear_exclude()
        config.branch = config.parallel = config.relative_files = False
        config.dynamic_context = None
        config.concurrency = [name for name in config.concurrency or [] if name != "multiprocessing"]
        config.run_omit = [*(config.run_omit or []), os.path.join(os.path.dirname(__file__), "*")]
        self.can_follow = coverage.version_info >= (7, 13)
        config.patch = ["fork"] if self.can_follow and hasattr(os, "fork") else []
        if self.copies and not config.run_include:
            packages = {Path(name.parts[0]).stem for name in self.copies.values()}
            is_limited = config.source or config.source_pkgs or getattr(config, "source_dirs", None)
            if not is_limited:
                config.source, config.source_pkgs = [str(self.root)], sorted(packages)

    def follow_children(self):
        """From now on, a Python child process leaves its lines in a file when it ends."""
        config = self.coverage.config
        if self.can_follow:
            config.patch = [*config.patch, "_exit"]
            config.parallel = config.sigterm = True
            config.plugins = []
            config.data_file = os.environ["COVERAGE_FILE"] = os.path.join(self.children, "lines")
            os.environ["COVERAGE_PROCESS_CONFIG"] = config.serialize()

    def recover(self):
        """An earlier test may have replaced the trace function, as debuggers and profilers do."""
        if sys.gettrace() != self.trace_function:
            self.coverage._collector.start()
            self.trace_function = sys.gettrace()

    def discard(self):
        self.seen.update(self.own_lines())
        self.new_children()

    def loaded(self):
        """The statements that have run before the first test."""
        covered = self.own_lines()
        self.seen.update(covered)
        return self.statements(covered)

    def take(self):
        """The lines run since the last call, less those that only imported a module.

        One test imports a module for all that follow, and would be the only one to run its definitions.
        """
        covered = self.own_lines()
        new = covered.keys() - self.seen
        self.seen |= new
        self.leave_out_import(covered, imported(new) & new)
        elsewhere = {}
        for file in self.new_children():
            merge(elsewhere, self.read_child(file))
        modules = imported(elsewhere)
        self.leave_out_import(elsewhere, [path for path in elsewhere if path in modules or is_in_package(path)])
        merge(covered, elsewhere)
        return covered

    def own_lines(self):
        """Contexts would cost a database write for each test."""
        covered = {}
        for path, lines in list(self.coverage._collector.data.items()):
            if lines:
                covered[path] = set(lines)
                lines.clear()
        return covered

    def new_children(self):
        files = set(list_folder(self.children)) - self.children_read
        self.children_read |= files
        return [os.path.join(self.children, file) for file in files if not file.endswith("-journal")]

    @staticmethod
    def read_child(file):
        data = coverage.CoverageData(file)
        try:
            data.read()
            return {path: data.lines(path) for path in data.measured_files() if data.lines(path)}
        except CoverageException:
            return {}  # The child was killed as it wrote.

    def leave_out_import(self, covered, paths):
        for path in paths:
            if source := self.source(path):
                covered[path] = source.first_lines(covered[path]) & source.beyond_import

    def statements(self, covered):
        """The statements that ran, by the name of their file in the results."""
        found = {}
        for path, lines in covered.items():
            if lines and (source := self.source(path)):
                merge(found, {self.names[path]: source.first_lines(lines)})
        return {name: list(lines) for name, lines in found.items()}

    def source(self, path):
        if path not in self.sources:
            # Parsing takes twice as long while it is traced.
            trace_function = sys.gettrace()
            sys.settrace(None)
            try:
                self.sources[path] = self.describe(path)
            finally:
                sys.settrace(trace_function)
        return self.sources[path]

    def describe(self, path):
        try:
            if self.root not in Path(path).parents and os.path.getmtime(path) > self.started:
                return None  # A test wrote it, so it is that test's input.
            source = Source(path, self.coverage)
        except (CoverageException, SyntaxError, OSError):
            return None  # A template, or generated code whose file is gone.
        self.names[path] = self.original(path)
        self.announce(path=self.names[path], lines=list(source.statements), functions=source.functions)
        return source

    def with_original_paths(self, trace):
        for path in self.copies.keys() & self.names.keys():
            for written in (os.path.relpath(path, self.root), path):
                trace = trace.replace(written, os.path.relpath(self.names[path], self.root))
        return trace

    def original(self, path):
        """The project's file, if `path` is an installed copy of it that is up to date."""
        for folder in ("src", "") if path in self.copies else ():
            candidate = self.root / folder / self.copies[path]
            if candidate.is_file() and filecmp.cmp(candidate, path, shallow=False):
                return str(candidate)
        return path
