"""Writes one synthetic test run in every format, for the import benchmarks.

Usage: inputs.py FOLDER [TESTS FILES]      (each source file has 200 lines in 10 functions)
"""
import json
import random
import sys
from pathlib import Path

LINES, FUNCTION = 200, 20


class Run:
    """Tests that each enter a few functions and run most of their lines."""

    def __init__(self, tests, files, seed=1):
        rng = random.Random(seed)
        self.files = [f"pkg{n // 20}/module{n}" for n in range(files)]
        self.names = [f"test_case_{n}" for n in range(tests)]
        self.failed = set(rng.sample(range(tests), min(5, tests)))
        functions = [(file, start) for file in range(files) for start in range(1, LINES, FUNCTION)]
        self.rows = []
        for _ in range(tests):
            row = {}
            for file, start in rng.sample(functions, min(len(functions), 25)):
                blocks = [first for first in range(start, start + FUNCTION, 4) if first == start or rng.random() < 0.6]
                row.setdefault(file, set()).update(first + n for first in blocks for n in range(4))
            self.rows.append(row)

    def outcome(self, test):
        return "failed" if test in self.failed else "passed"

    def node_id(self, test):
        return f"tests/test_part_{test // 50}.py::{self.names[test]}"

    def counts(self, test, file):
        ran = self.rows[test].get(file, ())
        return [(line, int(line in ran)) for line in range(1, LINES + 1)]

    def tests_by_line(self, file):
        by_line = {}
        for test, row in enumerate(self.rows):
            for line in row.get(file, ()):
                by_line.setdefault(line, []).append(test)
        return dict(sorted(by_line.items()))

    def indexes(self, test):
        return sorted(file * LINES + line - 1 for file, lines in self.rows[test].items() for line in lines)

    def elements(self):
        return [f"{file}.c:{line}" for file in self.files for line in range(1, LINES + 1)]


def results_csv(run):
    return "test,outcome\n" + "".join(f"{name},{run.outcome(test)}\n" for test, name in enumerate(run.names))


def junit(run):
    def case(test):
        failure = '<failure message="assert 1 == 2">trace</failure>' if test in run.failed else ""
        return f'<testcase classname="tests.test_part_{test // 50}" name="{run.names[test]}" time="0.01">{failure}</testcase>'

    return f"<testsuites><testsuite>{''.join(map(case, range(len(run.names))))}</testsuite></testsuites>"


def coverage_py(run):
    def region(by_line, lines):
        contexts = {str(n): [f"{run.node_id(test)}|run" for test in by_line[n]] for n in lines if n in by_line}
        missing = [n for n in lines if n not in by_line]
        return {"executed_lines": [n for n in lines if n in by_line], "missing_lines": missing, "contexts": contexts}

    def entry(file):
        by_line, whole = run.tests_by_line(file), range(1, LINES + 1)
        functions = {f"f{n}": region(by_line, range(n, n + FUNCTION)) for n in whole[::FUNCTION]}
        return {**region(by_line, whole), "functions": functions, "classes": {"": region(by_line, whole)}}

    files = {f"{path}.py": entry(file) for file, path in enumerate(run.files)}
    yield "coverage.json", json.dumps({"meta": {"format": 3, "show_contexts": True}, "files": files})
    yield "junit.xml", junit(run)


def coverage_database(run, folder):
    from coverage import CoverageData

    data = CoverageData(str(folder / ".coverage"))
    for test, row in enumerate(run.rows):
        data.set_context(f"{run.node_id(test)}|run")
        data.add_lines({f"{run.files[file]}.py": lines for file, lines in row.items()})
    yield "junit.xml", junit(run)


def coverage_json(run):
    tests = [{"name": name, "outcome": run.outcome(n), "covered": run.indexes(n)} for n, name in enumerate(run.names)]
    yield "run.json", json.dumps({"suspectra": 1, "elements": run.elements(), "tests": tests})


def tcm(run):
    tests = "".join(f"{name} {run.outcome(test).upper()}\n" for test, name in enumerate(run.names))
    rows = "".join(" ".join(f"{index} 1" for index in run.indexes(test)) + "\n" for test in range(len(run.names)))
    yield "run.tcm", f"#tests\n{tests}\n#uuts\n" + "\n".join(run.elements()) + f"\n\n#matrix\n{rows}"


def table(run):
    def row(test):
        cells = ["0"] * len(run.files) * LINES
        for index in run.indexes(test):
            cells[index] = "1"
        return f"{run.names[test]},{run.outcome(test)},{','.join(cells)}\n"

    yield "table.csv", f"test,outcome,{','.join(run.elements())}\n" + "".join(map(row, range(len(run.names))))


def phpunit(run):
    for file, path in enumerate(run.files):
        covered = lambda tests: "".join(f'<covered by="T::{run.names[test]}"/>' for test in tests)
        lines = "".join(f'<line nr="{n}">{covered(tests)}</line>' for n, tests in run.tests_by_line(file).items())
        root = '<phpunit xmlns="https://schema.phpunit.de/coverage/1.0">'
        yield f"{path}.xml", f'{root}<file name="{path}.php" path="/"><coverage>{lines}</coverage></file></phpunit>'
    yield "results.csv", results_csv(run)


def lcov_record(path, counts):
    return f"SF:{path}.c\n" + "".join(f"DA:{line},{count}\n" for line, count in counts) + "end_of_record\n"


def lcov(run):
    def records(test):
        return "".join(lcov_record(run.files[file], run.counts(test, file)) for file in run.rows[test])

    yield "all.info", "".join(f"TN:{name}\n{records(test)}" for test, name in enumerate(run.names))
    yield "results.csv", results_csv(run)


def per_test(extension, report):
    """A format with one file a test. `report` gets (path, counts) for each source file that the test ran."""

    def write(run):
        for test, name in enumerate(run.names):
            files = [(run.files[file], run.counts(test, file)) for file in sorted(run.rows[test])]
            yield f"coverage/{name}.{extension}", report(files)
        yield "results.csv", results_csv(run)

    return write


def cobertura(files):
    lines = lambda counts: "".join(f'<line number="{line}" hits="{count}"/>' for line, count in counts)
    classes = "".join(f'<class filename="{path}.c"><lines>{lines(counts)}</lines></class>' for path, counts in files)
    return f'<coverage line-rate="0"><packages><package><classes>{classes}</classes></package></packages></coverage>'


def jacoco(files):
    lines = lambda counts: "".join(f'<line nr="{n}" mi="{1 - c}" ci="{c}" mb="0" cb="0"/>' for n, c in counts)
    sources = "".join(f'<sourcefile name="{path}.java">{lines(counts)}</sourcefile>' for path, counts in files)
    return f'<report name="r"><package name="org">{sources}</package></report>'


def istanbul(files):
    span = lambda line: {"start": {"line": line, "column": 2}, "end": {"line": line, "column": 30}}
    entry = lambda counts: {"statementMap": {n: span(n) for n, _ in counts}, "s": dict(counts), "fnMap": {}}
    return json.dumps({f"/p/{path}.js": entry(counts) for path, counts in files}, separators=",:")


def gcov_json(files):
    line = lambda n, count: {"branches": [], "count": count, "line_number": n, "unexecuted_block": not count}
    entries = [{"file": f"{path}.c", "lines": [line(*pair) for pair in counts]} for path, counts in files]
    return json.dumps({"gcc_version": "12", "files": entries})


def gcov_text(files):
    lines = lambda counts: "".join(f"{count or '#####':>9}:{n:>5}:    total += step({n});\n" for n, count in counts)
    return "".join(f"        -:    0:Source:{path}.c\n{lines(counts)}" for path, counts in files)


def llvm(files):
    pair = lambda n, count: ([n, 5, count, True, True, False], [n, 30, 0, False, False, False])
    entries = [{"filename": f"{path}.rs", "segments": [s for c in counts for s in pair(*c)]} for path, counts in files]
    return json.dumps({"data": [{"files": entries}]}, separators=",:")


def go(files):
    return "mode: set\n" + "".join(f"x/{path}.go:{n}.2,{n}.30 1 {c}\n" for path, counts in files for n, c in counts)


def v8_report(files):
    def script(path, counts):
        gaps = [{"startOffset": (n - 1) * 8, "endOffset": n * 8, "count": 0} for n, count in counts if not count]
        whole = {"startOffset": 0, "endOffset": LINES * 8, "count": 1}
        return {"scriptId": "1", "url": f"file:///p/{path}.js", "functions": [{"ranges": [whole, *gaps]}]}

    return json.dumps({"result": [script(*file) for file in files]}, separators=",:")


def v8(run):
    yield from per_test("d/coverage-1.json", v8_report)(run)
    yield from ((f"{path}.js", "step();\n" * LINES) for path in run.files)


def in_folders(write):
    """gcov and V8 write several files a run, so each test has a folder."""
    return lambda run: ((path.replace(".d/", "/"), text) for path, text in write(run))


def results_only(name, text):
    """Results of 50 times as many tests, with the coverage of one."""

    def write(run):
        yield name, text(Run(len(run.names) * 50, 0))
        yield "run.json", json.dumps({"suspectra": 1, "elements": ["a.c:1"], "tests": [{"name": "x", "outcome": "failed", "covered": [0]}]})

    return write


def tap(run):
    return "TAP version 13\n" + "".join(f"{'not ' * (n in run.failed)}ok {n + 1} - {name}\n" for n, name in enumerate(run.names))


def jest(run):
    cases = [{"fullName": name, "title": name, "status": run.outcome(n), "duration": 3} for n, name in enumerate(run.names)]
    files = [{"name": f"/p/{n}.test.js", "assertionResults": cases[n : n + 50]} for n in range(0, len(cases), 50)]
    return json.dumps({"numTotalTests": len(cases), "testResults": files})


def go_test(run):
    event = lambda n, action: json.dumps({"Action": action, "Package": "x", "Test": run.names[n]}, separators=",:") + "\n"
    return "".join(event(n, "run") + event(n, run.outcome(n)[:4]) for n in range(len(run.names)))


FORMATS = {
    "Coverage JSON": coverage_json,
    "coverage.py JSON": coverage_py,
    "coverage.py database": coverage_database,
    "lcov": lcov,
    "gcov text": in_folders(per_test("d/a.gcov", gcov_text)),
    "gcov JSON": in_folders(per_test("d/a.json", gcov_json)),
    "Cobertura XML": per_test("xml", cobertura),
    "JaCoCo XML": per_test("xml", jacoco),
    "Istanbul JSON": per_test("json", istanbul),
    "V8 JSON": in_folders(v8),
    "LLVM JSON": per_test("json", llvm),
    "Go profile": per_test("out", go),
    "PHPUnit XML": phpunit,
    "TCM": tcm,
    "Coverage table": table,
    "JUnit XML": results_only("junit.xml", junit),
    "TAP": results_only("results.tap", tap),
    "Jest or Vitest JSON": results_only("results.json", jest),
    "go test -json": results_only("results.jsonl", go_test),
    "Results CSV": results_only("results.csv", results_csv),
}


def write(folder, files):
    for name, text in files:
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(text)


def ensure(folder, make, tests, files):
    """Writes a run into `folder` unless it is there already."""
    if not folder.exists():
        draft = folder.with_name(folder.name + ".draft")
        draft.mkdir(parents=True, exist_ok=True)
        run = Run(tests, files)
        write(draft, make(run, draft) if make is coverage_database else make(run))
        draft.rename(folder)
    return folder


small_files = per_test("info", lambda files: "".join(lcov_record(*file) for file in files[:2]))

if __name__ == "__main__":
    size = [int(number) for number in sys.argv[2:4]] or [400, 100]
    for title, make in FORMATS.items():
        ensure(Path(sys.argv[1]) / title, make, *size)
