"""Relations for projects that read or write markup."""

from random import Random

from groups.subject import WORDS, Json, Subject, equals, phrase, some, unchanged_by


def html_inline(chance: Random) -> str:
    forms = ["{}", "{}", "<b>{}</b>", "<em> {} </em>", "<code>{}</code>", '<a href="/p" title="t">{}</a>']
    forms += ['<img src="i.png" alt="{}">', "{}_x*", "<del>{}</del>", "{}<br>end", "{} &amp; co"]
    return " ".join(form.format(phrase(chance)) for form in some(chance, forms, 2))


def html_block(chance: Random, depth: int = 1) -> str:
    tag = chance.choice(["p", "p", "h1", "h3", "ul", "ol", "blockquote", "pre", "table"])
    if tag in ("ul", "ol"):
        items = [html_inline(chance) for _ in range(chance.randint(1, 3))]
        items[-1] += html_block(chance, 0) if depth and chance.random() < 0.4 else ""
        content = "".join(f"<li>{item}</li>" for item in items)
    elif tag == "table":
        cells = [chance.choice(["th", "td"]), "td"]
        content = "".join(f"<tr><{it}>{phrase(chance)}</{it}><{it}>x</{it}></tr>" for it in cells)
    else:
        content = html_inline(chance)
    return f"<{tag}>{content}</{tag}>"


def html_blocks(chance: Random) -> list[str]:
    return [html_block(chance) for _ in range(chance.randint(1, 3))]


def filled_lines(text: str) -> list[str]:
    return [line for line in text.split("\n") if line.strip()]


def with_markdownify(blocks: list[str]) -> list[str]:
    from markdownify import markdownify

    return filled_lines(markdownify("".join(blocks)))


def with_html2text(blocks: list[str]) -> list[str]:
    from html2text import html2text

    return filled_lines(html2text("".join(blocks)))


CONVERSION = {
    "doubled": lambda blocks, lines: (blocks * 2, equals(lines * 2)),
    "reversed": lambda blocks, lines: (blocks[::-1], lambda other: sorted(other) == sorted(lines)),
    "items on lines": unchanged_by(lambda blocks: [it.replace("</li>", "</li>\n") for it in blocks]),
    "quoted": lambda blocks, lines: (
        ["<blockquote>", *blocks, "</blockquote>"],
        lambda other: " ".join(other).replace(">", "").split() == " ".join(lines).replace(">", "").split(),
    ),
}


def tree(chance: Random, depth: int = 3) -> str:
    tag = chance.choice(["div", "p", "span", "a"])
    attributes = f'class="{chance.choice(WORDS[:3])}" title="{phrase(chance)}"'
    children = "".join(tree(chance, depth - 1) for _ in range(chance.randint(1, 3) if depth else 0))
    return f"<{tag} {attributes}>{chance.choice(['', 'red'])}{children}</{tag}>"


def document_and_selectors(chance: Random) -> list[str]:
    parts = [".alpha", ".beta", "[title^=one]", "[title~=red]", "[title$=a]", ":first-child", ":last-child"]
    parts += [":nth-child(2n+1)", ":nth-last-child(2)", ":nth-of-type(2)", ":empty", ":only-child", ""]
    parts += [
        ":has(> a)",
        ":has(+ p)",
        ":not(.gamma)",
        ":-soup-contains(red)",
        " > p",
        " span",
        " ~ a",
        " + *",
    ]
    selectors = [chance.choice(["div", "p", "a", "*"]) + "".join(some(chance, parts, 2)) for _ in range(2)]
    return [tree(chance), *selectors]


def with_soupsieve(given: list[str]) -> list[int]:
    import soupsieve
    from bs4 import BeautifulSoup

    soupsieve.purge()
    document = BeautifulSoup(given[0], "html.parser")
    return [tag.sourcepos for tag in soupsieve.select(", ".join(given[1:]), document)]


SELECTION = {
    "swapped": unchanged_by(lambda given: [given[0], given[2], given[1]]),
    "negated twice": unchanged_by(lambda given: [given[0], f":not(:not({given[1]}))", given[2]]),
    "narrowed": lambda given, found: (given[:2], lambda other: set(other) <= set(found)),
    "spelled out": unchanged_by(
        lambda given: [
            part.replace(":first-child", ":nth-child(-n+1)")
            .replace(":only-child", ":first-child:last-child")
            .replace(".alpha", "[class~=alpha]")
            .replace("2n+1", "odd")
            for part in given
        ]
    ),
}


def jinja_template(chance: Random) -> str:
    values = ["n + 2 * 3", "n // 2 - 1", "word|upper", "items|join('-')", "items|sort|first", "items[1:]"]
    values += ["n if n > 3 else word", "word ~ n", "items|length", "word|replace('a', 'o')", "n in items"]
    values += ["(7 - 2) * 2", "not n or word", "{'k': n}.k", "items|map('string')|list", "n is odd"]
    forms = ["{{ @ }}", "{% set v = @ %}{{ v }}", "{% if @ %}yes{% else %}no{% endif %}", "text {# note #}"]
    forms += ["{% for i in items if i > 1 %}{{ loop.index }}{{ @ }}{% endfor %}", " {{- @ -}} ."]
    forms += ["{% macro m(a, b=2) %}{{ a }}{{ b }}{% endmacro %}{{ m(@) }}"]
    return "".join(f"[{form.replace('@', chance.choice(values))}]" for form in some(chance, forms, 2))


def with_jinja2(template: str) -> str:
    from jinja2 import Environment

    return Environment().from_string(template).render(n=5, word="banana", items=[3, 1, 2])


JINJA = {
    "looped": lambda text, output: ("{% for _ in 'ab' %}" + text + "{% endfor %}", equals(output * 2)),
    "in a macro": unchanged_by(lambda text: "{% macro all() %}" + text + "{% endmacro %}{{ all() }}"),
    "inlined": unchanged_by(lambda text: text.replace("word", "'banana'").replace("items", "[3, 1, 2]")),
}


def mako_template(chance: Random) -> str:
    values = ["n + 2", "word.upper()", "[i * n for i in items]", "len(items)", "(lambda x: x + n)(1)"]
    forms = ["${@}\n", "${@ | h}\n", "<% v = @ %>${v}\n", "% if @:\nyes\n% else:\nno\n% endif\n", "## note\n"]
    forms += ["% for i in items:\n${loop.index}${@}\n% endfor\n", "<%text>${raw}</%text>\n", "a\\\nb\n"]
    return "".join(form.replace("@", chance.choice(values)) for form in some(chance, forms, 3))


def with_mako(template: str) -> str:
    from mako.template import Template

    return Template(template).render(n=5, word="<b>", items=[3, 1, 2])


MAKO = {
    "looped": lambda text, output: (f"% for _ in 'ab':\n{text}% endfor\n", equals(output * 2)),
    "in a def": lambda text, output: (f'<%def name="f()">\n{text}</%def>${{f()}}', equals(f"\n{output}")),
    "inlined": unchanged_by(lambda text: text.replace("items", "[3, 1, 2]")),
}


def table(chance: Random) -> Json:
    kinds = some(
        chance, [WORDS, [1, 20, -300, 4000], [1.5, 22.25, 0.125, 3], ["7", "x", None], [True, False]]
    )
    rows = [[chance.choice(kind) for kind in kinds] for _ in range(chance.randint(2, 4))]
    style = chance.choice(["simple", "grid", "pipe", "rst", "html", "latex", "psql"])
    return {"rows": rows, "headers": chance.sample(WORDS, len(kinds)), "style": style}


def with_tabulate(given: Json) -> list[str]:
    from tabulate import tabulate

    return tabulate(given["rows"], given["headers"], given["style"]).split("\n")


def as_records(given: Json) -> Json:
    rows = [dict(zip(given["headers"], row, strict=True)) for row in given["rows"]]
    return given | {"rows": rows, "headers": "keys"}


TABLES = {
    "rows reversed": lambda given, lines: (
        given | {"rows": given["rows"][::-1]},
        lambda other: sorted(other) == sorted(lines),
    ),
    "as records": unchanged_by(as_records),
    "header as a row": unchanged_by(
        lambda given: given | {"rows": [given["headers"], *given["rows"]], "headers": "firstrow"}
    ),
    "columns reversed": lambda given, lines: (
        given | {"rows": [row[::-1] for row in given["rows"]], "headers": given["headers"][::-1]},
        lambda other: sorted("".join(other).replace(" ", "")) == sorted("".join(lines).replace(" ", "")),
    ),
}

SUBJECTS = {
    "html2text": Subject(html_blocks, with_html2text, CONVERSION),
    "jinja2": Subject(jinja_template, with_jinja2, JINJA),
    "mako": Subject(mako_template, with_mako, MAKO),
    "markdownify": Subject(html_blocks, with_markdownify, CONVERSION),
    "soupsieve": Subject(document_and_selectors, with_soupsieve, SELECTION),
    "tabulate": Subject(table, with_tabulate, TABLES),
}
