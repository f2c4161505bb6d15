"""What Django's runner needs beyond the hook for unittest, mostly for `--parallel`."""

from __future__ import annotations

import multiprocessing
import signal
import threading
import unittest
from types import ModuleType
from typing import Any

from suspectra_patch import wrap
from suspectra_recorder import Recorder, may_record
from suspectra_unittest import Original, select


def partition(original: Original, suite: unittest.TestSuite) -> Any:
    if may_record():
        select(suite)
    return original(suite)


# Each is noted as it starts, since one may die before it is first looked at.
workers: list[multiprocessing.process.BaseProcess] = []


def start_worker(start: Original, worker: multiprocessing.process.BaseProcess) -> None:
    start(worker)
    workers.append(worker)


def watch_workers(result: unittest.TestResult, finished: threading.Event) -> None:
    """The pool would wait for ever for the tests of a worker that has died."""
    while not finished.wait(0.05):
        if any(worker.exitcode not in (None, 0, -signal.SIGTERM) for worker in workers):
            result.stop()


def run_in_parallel(run: Original, suite: unittest.TestSuite, result: unittest.TestResult) -> Any:
    if not may_record():
        return run(suite, result)
    wrap(multiprocessing.process.BaseProcess, "start", start_worker)
    finished = threading.Event()
    threading.Thread(target=watch_workers, args=[result, finished], daemon=True).start()
    try:
        return run(suite, result)
    finally:
        finished.set()


def as_text(error: Any, test: unittest.TestCase) -> Any:
    """A worker that cannot pickle a failure, as none can without tblib, stops the whole run."""
    return AssertionError, AssertionError(unittest.TestResult()._exc_info_to_string(error, test)), None


def add_failure(add: Original, result: unittest.TestResult, test: unittest.TestCase, error: Any) -> None:
    add(result, test, as_text(error, test))


def add_subtest(add: Original, result: Any, test: unittest.TestCase, subtest: object, error: Any) -> None:
    if error is None:
        add(result, test, subtest, error)
    else:
        type(result).addFailure(result, test, error)


def set_up_databases(set_up: Original, runner: Any, *arguments: Any, **keywords: Any) -> Any:
    """A test database that is there when the runner starts again is this run's own, left by a crash."""
    if may_record():
        journal = Recorder.shared().journal
        runner.interactive = runner.interactive and not journal.done and journal.only is None
    return set_up(runner, *arguments, **keywords)


def build_suite(build: Original, runner: Any, *arguments: Any, **keywords: Any) -> Any:
    if may_record() and Recorder.shared().journal.is_experiment:
        runner.parallel = 0
    return build(runner, *arguments, **keywords)


def install(runner: ModuleType) -> None:
    wrap(runner.DiscoverRunner, "build_suite", build_suite)
    wrap(runner, "partition_suite_by_case", partition)
    wrap(runner.ParallelTestSuite, "run", run_in_parallel)
    wrap(runner.RemoteTestResult, "addError", add_failure)
    wrap(runner.RemoteTestResult, "addFailure", add_failure)
    wrap(runner.RemoteTestResult, "addSubTest", add_subtest)
    wrap(runner.DiscoverRunner, "setup_databases", set_up_databases)
