#!/usr/bin/env python3
"""Times `suspectra run` beside the usual way to collect coverage, on generated suites.

    benches/collectors.py SUSPECTRA [pytest|jest|vitest|cargo|go|c]...

It uses the runners that tests/collectors/setup.sh installs; cargo also needs cargo-llvm-cov and
cargo-nextest. A loop over tests is timed on every 50th test and scaled to the whole suite.
"""

import os
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

MODULES, FUNCTIONS, SAMPLE_STEP = 20, 25, 50
CASES = [(m, f) for m in range(MODULES) for f in range(FUNCTIONS)]
TOOLS = Path(os.environ.get("XDG_CACHE_HOME", Path.home() / ".cache")) / "suspectra/collectors"


def expected(m, f):
    """What function f of module m returns for 200. Three tests expect something else."""
    right = sum(i * f if i % 3 == 0 else m for i in range(200))
    return right + (m == 0 and f < 3)


def write_modules(root, path, head, body):
    for m in range(MODULES):
        file = root / path.format(m=m)
        file.parent.mkdir(exist_ok=True)
        parts = [body.format(m=m, f=f, expected=expected(m, f)) for f in range(FUNCTIONS)]
        file.write_text(head.format(m=m) + "".join(parts))


def braces(signature, declare, loop):
    """The one function that every language with braces gets."""
    return (
        f"{signature} {{{{\n  {declare}\n  for {loop} {{{{\n"
        "    if (i % 3 == 0) {{\n      total += i * {f};\n"
        "    }} else {{\n      total += {m};\n    }}\n  }}\n  return total;\n}}\n"
    )


def pytest(root):
    body = (
        "def f{f}(n):\n    total = 0\n    for i in range(n):\n        if i % 3 == 0:\n"
        "            total += i * {f}\n        else:\n            total += {m}\n    return total\n"
    )
    write_modules(root, "src/m{m}.py", "", body)
    test = "def test_{f}():\n    assert m{m}.f{f}(200) == {expected}\n"
    write_modules(root, "tests/test_m{m}.py", "import m{m}\n", test)
    (root / "pytest.ini").write_text("[pytest]\npythonpath = src\n")
    return ["--", "pytest"], [["pytest", "--cov=src"]]


def javascript(root, export, head):
    write_modules(root, "src/m{m}.js", "", braces(export, "let total = 0;", "(let i = 0; i < n; i++)"))
    test = "test('m{m} f{f}', () => expect(m.f{f}(200)).toBe({expected}));\n"
    write_modules(root, "tests/m{m}.test.js", head, test)
    (root / "package.json").write_text("{}")
    (root / "node_modules").symlink_to(TOOLS / "node/node_modules")


def jest(root):
    javascript(root, "exports.f{f} = function (n)", "const m = require('../src/m{m}');\n")
    return ["--", "jest"], [["jest", "--coverage"]]


def vitest(root):
    javascript(root, "export function f{f}(n)", "import * as m from '../src/m{m}.js';\n")
    settings = ["enabled", "provider=v8", "reporter=json", "include=src/**", "reportOnFailure"]
    flags = [f"--coverage.{setting}" for setting in settings]
    return ["--", "vitest", "--globals"], lambda m, f: [
        ["vitest", "run", "--globals", "-t", f"^m{m} f{f}$", *flags]
    ]


def cargo(root):
    body = braces("pub fn f{f}(n: u64) -> u64", "let mut total = 0;", "i in 0..n")
    test = "#[test]\nfn t{f}() {{ assert_eq!(f{f}(200), {expected}); }}\n"
    write_modules(root, "src/m{m}.rs", "", body + test)
    modules = "".join(f"pub mod m{m};\n" for m in range(MODULES))
    (root / "src/lib.rs").write_text("#![allow(warnings)]\n" + modules)
    (root / "Cargo.toml").write_text('[package]\nname = "suite"\nedition = "2021"\n')
    return ["--", "cargo", "test"], lambda m, f: [
        ["cargo", "llvm-cov", "clean", "--profraw-only"],
        ["cargo", "llvm-cov", "nextest", "--no-report", "-E", f"binary_id(=suite) & test(=m{m}::t{f})"],
        ["cargo", "llvm-cov", "report", "--lcov", "--output-path", "one.info"],
    ]


def go(root):
    body = braces("func M{m}F{f}(n int) int", "total := 0", "i := 0; i < n; i++")
    write_modules(root, "m{m}.go", "package suite\n", body)
    test = "func TestM{m}F{f}(t *testing.T) {{ if M{m}F{f}(200) != {expected} {{ t.Fail() }} }}\n"
    write_modules(root, "m{m}_test.go", 'package suite\nimport "testing"\n', test)
    (root / "go.mod").write_text("module example.com/suite\ngo 1.22\n")
    return ["--", "go", "test", "./..."], lambda m, f: [
        ["go", "test", "-json", "-run", f"^TestM{m}F{f}$", "-coverprofile=one.out", "./..."]
    ]


def c(root):
    body = braces("int m{m}f{f}(int n)", "int total = 0;", "(int i = 0; i < n; i++)")
    write_modules(root, "m{m}.c", "", body)
    test = 'if (argc == 1) puts("{0}"); else if (!strcmp(argv[1], "{0}")) return {0}(200) != {1};\n'
    (root / "main.c").write_text(
        "#include <stdio.h>\n#include <string.h>\n"
        + "".join(f"int m{m}f{f}(int);\n" for m, f in CASES)
        + "int main(int argc, char **argv) {\n"
        + "".join(test.format(f"m{m}f{f}", expected(m, f)) for m, f in CASES)
        + "}\n"
    )
    named = lambda extension: [f"m{m}.{extension}" for m in range(MODULES)]
    subprocess.run(["gcc", "--coverage", "-O0", "-c", *named("c")], cwd=root, check=True)
    subprocess.run(["gcc", "-o", "tests", "main.c", *named("o"), "-lgcov"], cwd=root, check=True)
    return ["--list", "./tests", "--", "./tests"], lambda m, f: [
        ["rm", "-f", *named("gcda")],
        ["./tests", f"m{m}f{f}"],
        ["gcov", "--json-format", *named("c")],
    ]


def seconds(root, commands, check=False):
    started = time.perf_counter()
    for command in commands:
        subprocess.run(command, cwd=root, capture_output=True, check=check)
    return time.perf_counter() - started


def compare(suspectra, make):
    with tempfile.TemporaryDirectory() as folder:
        root = Path(folder)
        arguments, usual = make(root)
        ours = [[suspectra, "run", *arguments]]
        is_loop = callable(usual)
        sample = [step for case in CASES[::SAMPLE_STEP] for step in usual(*case)] if is_loop else usual
        # Both sides get a warm build and warm caches.
        seconds(root, usual(0, 0) if is_loop else usual)
        seconds(root, ours, check=True)
        rounds = range(1 if is_loop else 5)
        pairs = [(seconds(root, ours, check=True), seconds(root, sample)) for _ in rounds]
    run, other = map(statistics.median, zip(*pairs))
    if is_loop:
        other *= SAMPLE_STEP
        comparison = f"loop over tests {other:7.2f} s   {other / run:.1f}x as fast"
    else:
        comparison = f"coverage run    {other:7.2f} s   {run / other:.2f}x the time"
    print(f"{make.__name__:7} run {run:6.2f} s   {comparison}", flush=True)


if __name__ == "__main__":
    folders = [TOOLS / "python/bin", TOOLS / "node/node_modules/.bin", TOOLS / "bin"]
    os.environ["PATH"] = os.pathsep.join([*map(str, folders), os.environ["PATH"]])
    for suite in (pytest, jest, vitest, cargo, go, c):
        if suite.__name__ in sys.argv[2:] or not sys.argv[2:]:
            compare(str(Path(sys.argv[1]).resolve()), suite)
