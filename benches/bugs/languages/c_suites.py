"""How each C project is built, and how its own tests are run one at a time."""

import re
from collections.abc import Callable
from dataclasses import dataclass, field
from pathlib import Path


@dataclass(frozen=True)
class Plan:
    sources: list[str]
    """Patterns for the files that a fault may be in."""
    library: list[str]
    """Patterns for the files that every program is linked with."""
    programs: list[str]
    tests: dict[str, str]
    """A shell command for each test. `$1` is the folder of the built programs."""
    flags: str = ""
    generated: list[str] = field(default_factory=list)
    """Files of the library that nobody wrote by hand. They are neither mutated nor measured."""


def split_calls(project: Path, programs: list[str], call: str) -> dict[str, str]:
    """Makes each line that calls a test a test of its own. The pattern's first group names it."""
    tests = {}
    for program in programs:
        lines, stem = (project / program).read_text().split("\n"), Path(program).stem
        for index, line in enumerate(lines):
            if found := re.match(rf"\s+{call}", line):
                lines[index] = f"    if (IS_CHOSEN_TEST({index + 1})) {line.strip()}"
                name = f"{stem}.{found[1]}"
                name += f".{index + 1}" if name in tests else ""
                tests[name] = f'cd {Path(program).parent} && TEST_LINE={index + 1} exec "$1/{stem}"'
        (project / program).write_text("\n".join(lines))
    return tests


def configure(template: Path, header: str) -> None:
    """Fills in a header as the project's build would where every feature is present."""
    text = template.read_text().replace("#cmakedefine", "#define").replace("@json_inline@", "inline")
    template.with_name(header).write_text(re.sub(r"@\w+@|\$\{\w+\}", "1", text))


def cjson(project: Path) -> Plan:
    names = ["cjson_add", "compare_tests", "minify_tests", "misc_tests", "parse_examples", "print_value"]
    programs = [f"tests/{name}.c" for name in names]
    tests = split_calls(project, programs, r"RUN_TEST\((\w+)")
    flags = "-DUNITY_INCLUDE_DOUBLE"
    return Plan(["cJSON.c"], ["tests/unity/src/unity.c"], programs, tests, flags)


def cmark(project: Path) -> Plan:
    configure(project / "src/config.h.in", "config.h")
    configure(project / "src/cmark_version.h.in", "cmark_version.h")
    (project / "src/cmark_export.h").write_text("#define CMARK_EXPORT\n")
    specification = (project / "test/spec.txt").read_text().replace("→", "\t")
    examples = re.findall(r"^`{32} example\n(.*?)^\.\n(.*?)^`{32}", specification, re.MULTILINE | re.DOTALL)
    (project / "test/examples").mkdir()
    tests = {}
    # Every fourth, since a process for each of them all would take most of the benchmark's time.
    for number, (markdown, html) in list(enumerate(examples, 1))[::4]:
        stem = f"test/examples/{number}"
        (project / f"{stem}.md").write_text(markdown)
        (project / f"{stem}.html").write_text(html)
        tests[f"example-{number}"] = f'"$1/main" --unsafe {stem}.md | diff {stem}.html -'
    sources = ["src/blocks.c", "src/inlines.c", "src/html.c", "src/references.c", "src/houdini_*.c"]
    return Plan(sources, ["src/*.c"], ["src/main.c"], tests, "-Isrc", ["src/scanners.c"])


def jansson(project: Path) -> Plan:
    configure(project / "src/jansson_config.h.in", "jansson_config.h")
    (project / "src/jansson_private_config.h").touch()
    programs = [f"test/suites/api/test_{name}.c" for name in ("array", "copy", "dump", "equal", "object")]
    tests = split_calls(project, programs, r"(\w+)\(\);")
    for file in sorted(project.glob("test/suites/*/*/input")):
        folder = file.parent.relative_to(project)
        tests[f"{folder.parent.name}.{folder.name}"] = f'exec "$1/json_process" {folder}'
    flags = "-Isrc -D_GNU_SOURCE -DHAVE_STDINT_H -DHAVE_UNISTD_H"
    return Plan(["src/*.c"], ["src/*.c"], [*programs, "test/bin/json_process.c"], tests, flags)


def jsmn(project: Path) -> Plan:
    return Plan(["jsmn.h"], [], ["test/tests.c"], split_calls(project, ["test/tests.c"], r"test\((\w+),"))


def libcsv(project: Path) -> Plan:
    call = r"(?:DO_TEST\w*|test_writer2?)\(\"?(\w+)"
    return Plan(["libcsv.c"], ["libcsv.c"], ["test_csv.c"], split_calls(project, ["test_csv.c"], call), "-I.")


def yajl(project: Path) -> Plan:
    configure(project / "src/api/yajl_version.h.cmake", "yajl_version.h")
    (project / "include").mkdir()
    (project / "include/yajl").symlink_to("../src/api")
    options = {"ac_": "-c", "ag_": "-g", "am_": "-m", "ap_": "-p"}
    tests = {}
    for path in sorted(project.glob("test/parsing/cases/*.json")):
        file, option = path.relative_to(project), options.get(path.name[:3], "")
        tests[path.stem] = f'"$1/yajl_test" {option} -b 7 < {file} 2>&1 | diff {file}.gold -'
    sources = ["src/yajl.c", "src/yajl_buf.c", "src/yajl_encode.c", "src/yajl_lex.c", "src/yajl_parser.c"]
    return Plan(sources, ["src/*.c"], ["test/parsing/yajl_test.c"], tests, "-Iinclude")


PLANS: dict[str, Callable[[Path], Plan]] = {
    plan.__name__: plan for plan in (cjson, cmark, jansson, jsmn, libcsv, yajl)
}
