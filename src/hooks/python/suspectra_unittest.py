"""The hook for unittest. It works inside `TestSuite.run`, which every runner built on unittest calls."""

from __future__ import annotations

import collections
import faulthandler
import fnmatch
import functools
import os
import sys
import traceback
import unittest
from typing import Any, Callable, Iterator

from suspectra_patch import wrap
from suspectra_recorder import Recorder, may_record

# Set on each test that has been selected. It goes with the test to a worker.
NAME = "_suspectra_name"
Original = Callable[..., Any]


def cases(suite: unittest.BaseTestSuite) -> Iterator[unittest.TestCase]:
    for test in suite:
        if isinstance(test, unittest.BaseTestSuite):
            yield from cases(test)
        elif hasattr(test, "id"):
            yield test


def remove(suite: unittest.BaseTestSuite, unwanted: set[int]) -> None:
    suite._tests = [test for test in suite._tests if id(test) not in unwanted]
    for test in suite._tests:
        if isinstance(test, unittest.BaseTestSuite):
            remove(test, unwanted)


def file_of(module: str) -> str:
    stems = (os.path.join(folder, *module.split(".")) for folder in sys.path)
    paths = (stem + ending for stem in stems for ending in (".py", os.sep + "__init__.py"))
    return next(map(os.path.realpath, filter(os.path.isfile, paths)), module)


def select(suite: unittest.BaseTestSuite) -> None:
    """Names the tests, and removes those that the plan does not want."""
    if any(hasattr(test, NAME) for test in cases(suite)):
        return
    recorder = Recorder.shared()
    tests, times_seen = [], collections.Counter()
    for test in cases(suite):
        if isinstance(test, unittest.loader._FailedTest):
            setattr(test, NAME, None)
            recorder.report_broken(file_of(test._testMethodName), str(test._exception))
        elif not hasattr(test, NAME):
            # A class that two modules hold is run twice.
            times_seen[test.id()] += 1
            repeat = f" ({times_seen[test.id()]})" if times_seen[test.id()] > 1 else ""
            setattr(test, NAME, recorder.journal.name(test.id() + repeat))
            tests.append(test)
    wanted = recorder.journal.select(getattr(test, NAME) for test in tests)
    remove(suite, {id(test) for test in tests if getattr(test, NAME) not in wanted})


def describe(error: Any, test: unittest.TestCase) -> tuple[str, str]:
    message = "".join(traceback.format_exception_only(*error[:2])).strip()
    return message, unittest.TestResult()._exc_info_to_string(error, test)


class Run:
    """One run of a suite, which reports to one result."""

    current: Run | None = None

    def __init__(self, result: unittest.TestResult) -> None:
        self.recorder = Recorder.shared()
        self.result = result
        self.last_class: type | None = None
        # How each class's or module's set-up went wrong. unittest says so once, and passes over its tests.
        self.mishaps: dict[object, Callable[[], None]] = {}
        self.setting_up: object = None
        self.is_tearing_down = False
        for name, note in (
            ("addError", self.note_failure),
            ("addFailure", self.note_failure),
            ("addSubTest", self.note_subtest),
            ("addSkip", self.note_skip),
            ("addExpectedFailure", self.note_skip),
            ("addUnexpectedSuccess", self.note_unexpected_success),
        ):
            if hasattr(result, name):
                wrap(result, name, functools.partial(self.report, note))

    def report(self, note: Callable[..., None], original: Original, *arguments: Any, **keywords: Any) -> Any:
        is_passing_subtest = note == self.note_subtest and arguments[-1] is None
        if is_passing_subtest or Run.current is not self:
            return original(*arguments, **keywords)
        with self.recorder.unrecorded():
            note(*arguments, *keywords.values())
            return original(*arguments, **keywords)

    def note(self, mishap: Callable[[], None]) -> None:
        if self.setting_up is not None:
            self.mishaps.setdefault(self.setting_up, mishap)
        mishap()

    def note_failure(self, test: unittest.TestCase, error: Any, *_: object) -> None:
        message, trace = describe(error, test)
        if self.is_tearing_down:
            self.recorder.report_broken(file_of(self.last_class.__module__), trace)
        else:
            self.note(functools.partial(self.recorder.fail, message, trace))

    def note_subtest(self, test: unittest.TestCase, subtest: unittest.TestCase, error: Any) -> None:
        message, trace = describe(error, test)
        self.recorder.fail(f"{message} {subtest._subDescription()}", trace)
        # Before 3.11 a failure is told after the later subtests, so their assertions seem to precede it.
        if sys.version_info < (3, 11) and self.recorder.test:
            self.recorder.test.cut = 0

    def note_skip(self, test: unittest.TestCase, *_: object) -> None:
        if not self.is_tearing_down and not isinstance(test, unittest.case._SubTest):
            self.note(self.recorder.skip)

    def note_unexpected_success(self, *_: object) -> None:
        self.recorder.fail("It was expected to fail, and passed.")

    def tear_down(self, original: Callable[[], None]) -> None:
        """Shared teardown counts for no test."""
        self.is_tearing_down = True
        with self.recorder.unrecorded():
            original()
        self.is_tearing_down = False

    def set_up(self, key: object, is_new: bool, original: Callable[[], None]) -> None:
        if is_new and self.recorder.test:
            self.mishaps.pop(key, None)
            self.setting_up = key
            with self.recorder.set_up(key):
                original()
            self.setting_up = None
        else:
            original()
        self.recorder.use(key)
        if key in self.mishaps:
            self.mishaps[key]()

    # `TestSuite.run` calls the next three in turn before each test, and the first and the last at its end.

    def tear_down_class(
        self, original: Callable[[], None], test: unittest.TestCase | None, _: object
    ) -> None:
        self.recorder.end()
        if type(test) is not self.last_class:
            self.tear_down(original)

    def set_up_module(self, original: Callable[[], None], test: unittest.TestCase, _: object) -> None:
        if getattr(test, NAME, None):
            self.recorder.begin(getattr(test, NAME))
        module = type(test).__module__
        self.set_up(module, self.last_class is None or module != self.last_class.__module__, original)

    def set_up_class(self, original: Callable[[], None], test: unittest.TestCase, _: object) -> None:
        is_new, self.last_class = type(test) is not self.last_class, type(test)
        self.set_up(type(test), is_new, original)

    def tear_down_module(self, original: Callable[[], None], _: object) -> None:
        self.tear_down(original)


def run_suite(
    run: Original, suite: unittest.TestSuite, result: unittest.TestResult, *rest: Any, **keywords: Any
) -> Any:
    if Run.current or not may_record():
        return run(suite, result, *rest, **keywords)
    select(suite)
    if not faulthandler.is_enabled():
        faulthandler.enable(2)
    Run.current = Run(result)
    try:
        return run(suite, result, *rest, **keywords)
    except BaseException as error:
        Run.current.recorder.fail(repr(error), traceback.format_exc())
        raise
    finally:
        Run.current.recorder.end()
        Run.current = None


def take_step(
    step: Callable[..., None], original: Original, suite: unittest.TestSuite, *arguments: Any
) -> None:
    """A suite that a test runs has a result of its own."""
    if Run.current and arguments[-1] is Run.current.result:
        step(Run.current, lambda: original(suite, *arguments), *arguments)
    else:
        original(suite, *arguments)


def is_needless(path: str, pattern: str) -> bool:
    """A test's name gives its file, unless its class comes from a module that discovery would not load."""
    only = Recorder.shared().journal.only
    if only is None:
        return False
    names = (name.partition(" [")[0] for name in only)
    files = {
        os.path.basename(name) if name.endswith(".py") else f"{['', '', *name.split('.')][-3]}.py"
        for name in names
    }
    is_plain = all(fnmatch.fnmatch(file, pattern) for file in files) and not any(
        " (" in name for name in only
    )
    return is_plain and os.path.basename(path) not in files


def discover_file(
    load: Original, loader: unittest.TestLoader, path: str, pattern: str, *rest: Any, **keywords: Any
) -> Any:
    if not (may_record() and path.endswith(".py") and fnmatch.fnmatch(os.path.basename(path), pattern or "")):
        return load(loader, path, pattern, *rest, **keywords)
    journal = Recorder.shared().journal
    if path in journal.fatal or is_needless(path, pattern):
        return None, False
    journal.write("enter", path=path)
    try:
        return load(loader, path, pattern, *rest, **keywords)
    finally:
        journal.write("leave", path=path)


def install() -> None:
    wrap(unittest.TestSuite, "run", run_suite)
    wrap(unittest.TestLoader, "_find_test_path", discover_file)
    for name, step in (
        ("_tearDownPreviousClass", Run.tear_down_class),
        ("_handleModuleFixture", Run.set_up_module),
        ("_handleClassSetUp", Run.set_up_class),
        ("_handleModuleTearDown", Run.tear_down_module),
    ):
        wrap(unittest.TestSuite, name, functools.partial(take_step, step))
