"""Relations for projects that read code, dates and prose."""

from random import Random

from groups.subject import WORDS, Json, Subject, equals, phrase, some, unchanged_by


def python_code(chance: Random) -> str:
    statements = ["x=1", "y = [1 ,2]", "f( a, b = 2)", "import os, sys", "if x == None : pass", "z = x+ y"]
    statements += ["a = 1 # note", "b = {'k':1}", "g = lambda: 0", "c = d [1:2]", "e = 1;", "#note", "l = 2 "]
    statements += ["if x:\n   y = 1", "h(1,\n   2)", "k = (1 +\n     2)", "while not x in y:\n    pass"]
    return "".join(f"{statement}\n" for statement in some(chance, statements))


def with_pycodestyle(code: str) -> list[Json]:
    import pycodestyle

    class Report(pycodestyle.BaseReport):
        def error(self, line: int, _column: int, text: str, _check: object) -> None:
            problems.append([line, text[:4]])

    problems = []
    options = pycodestyle.StyleGuide(select=["E", "W"]).options
    pycodestyle.Checker(lines=code.splitlines(True), options=options, report=Report(options)).check_all()
    return sorted(problem for problem in problems if problem[1] != "E402")


def moved_down(problems: list[Json], distance: int) -> list[Json]:
    return [[line + distance, code] for line, code in problems]


def indented(code: str) -> str:
    return "".join(f"    {line}" for line in code.splitlines(True))


LINTING = {
    "after a comment": lambda text, problems: (f"# top\n{text}", equals(moved_down(problems, 1))),
    "doubled": lambda text, problems: (text * 2, equals(problems + moved_down(problems, text.count("\n")))),
}
PYTHON_LINTING = LINTING | {
    "in a block": lambda code, problems: (f"if ok:\n{indented(code)}", equals(moved_down(problems, 1)))
}


def yaml_text(chance: Random) -> str:
    items = ["- a: 1", "-   b", "- c:   2", "- [1,2 , 3]", "- { d: 1}", "- yes", "- e: 1 # note", "- 'q' "]
    items += ["- f:\n    g: 1\n    g: 2", "- h:\n  - 1\n  - 2", "- i:\n     j: 1", "- |\n  text", "- k : []"]
    return "".join(f"{item}\n" for item in some(chance, items, 3))


def with_yamllint(text: str) -> list[Json]:
    from yamllint import config, linter

    rules = "{document-start: disable, indentation: {spaces: 2}}"
    settings = config.YamlLintConfig(f"{{extends: default, rules: {rules}}}")
    return sorted([problem.line, problem.rule] for problem in linter.run(text, settings))


YAML_LINTING = LINTING | {
    "under a key": lambda text, problems: (
        "top:\n" + "".join(f"  {line}" for line in text.splitlines(True)),
        equals(moved_down(problems, 1)),
    )
}


def docstring(chance: Random) -> Json:
    lines = [f"{phrase(chance)}.", "", *some(chance, [phrase(chance), phrase(chance)], 2), ""]
    for name in chance.sample(WORDS, chance.randint(1, 3)):
        form = chance.choice([":param {}: {}", ":param int {}: {}", ":param str? {}: {}\n    and more"])
        lines.append(form.format(name, phrase(chance)))
    lines += chance.sample([":returns int: the sum", ":raises KeyError: if absent"], chance.randint(0, 2))
    return {"text": "\n".join(lines), "styles": ["REST"]}


def with_docstring_parser(given: Json) -> Json:
    """What a docstring says, after it is rewritten in each of the styles in turn."""
    from docstring_parser import DocstringStyle, compose, parse

    first, *others = (DocstringStyle[style] for style in given["styles"])
    parsed = parse(given["text"], first)
    for style in others:
        parsed = parse(compose(parsed, style), style)
    parameters = [[it.arg_name, it.type_name, it.description] for it in parsed.params]
    errors = [[it.type_name, it.description] for it in parsed.raises]
    result = parsed.returns and parsed.returns.description
    return [parsed.short_description, parsed.long_description, parameters, errors, result]


ROUND_TRIPS = {
    f"through {style.lower()}": unchanged_by(lambda given, style=style: given | {"styles": ["REST", style]})
    for style in ("REST", "GOOGLE", "NUMPYDOC", "EPYDOC")
}


def with_num2words(given: Json) -> str:
    from num2words import num2words

    return num2words(given["number"], lang=given["language"], to=given["form"])


def number(chance: Random) -> Json:
    return {
        "number": chance.randint(1, 10 ** chance.randint(1, 5)),
        "language": chance.choice(["en", "fr", "de", "es", "nl", "pl", "ru", "it"]),
        "form": "cardinal",
    }


NUMBERS = {
    "negated": lambda given, words: (given | {"number": -given["number"]}, lambda it: it.endswith(words)),
    "a million more": lambda given, words: (
        given | {"number": given["number"] + 2_000_000},
        lambda other: other.endswith(words),
    ),
    "with a fraction": lambda given, words: (
        given | {"number": given["number"] + 0.5},
        lambda other: other.startswith(words),
    ),
    "one more": lambda given, words: (given | {"number": given["number"] + 1}, lambda it: it != words),
}


def moment(chance: Random) -> Json:
    unit = chance.choice(["days", "weeks", "hours", "minutes", "years"])
    zone = chance.choice(["UTC", "+05:30", "-08:00"])
    return {"time": chance.randrange(10**9), "zone": zone, "shifts": [[unit, chance.randint(-9, 9)]]}


def with_arrow(given: Json) -> str:
    import arrow

    time = arrow.get(given["time"]).to(given["zone"])
    for unit, amount in given["shifts"]:
        time = time.shift(**{unit: amount})
    if form := given.get("form"):
        time = arrow.get(time.format(form), form)
    return time.isoformat()


DATES = {
    "read back": lambda given, text: (given | {"time": text, "shifts": []}, equals(text)),
    "there and back": unchanged_by(lambda it: it | {"shifts": [["weeks", 2], ["days", -14], *it["shifts"]]}),
    "through words": unchanged_by(lambda given: given | {"form": "ddd, Do MMMM YYYY h:mm:ss a ZZ"}),
    "through digits": unchanged_by(lambda given: given | {"form": "YYYY-DDDD HH:mm:ss.SSS Z"}),
}

SUBJECTS = {
    "arrow": Subject(moment, with_arrow, DATES),
    "docstring-parser": Subject(docstring, with_docstring_parser, ROUND_TRIPS),
    "num2words": Subject(number, with_num2words, NUMBERS),
    "pycodestyle": Subject(python_code, with_pycodestyle, PYTHON_LINTING),
    "yamllint": Subject(yaml_text, with_yamllint, YAML_LINTING),
}
