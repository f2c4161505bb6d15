"""For each program, a maker of inputs and three relations.

A relation takes a source's output and inputs. It gives the follow-up's inputs, and a check of the
follow-up's output.
"""

from math import pi


def equals(expected):
    return lambda output: output == expected


def near(expected):
    return lambda output: abs(output - expected) < 1e-7


def expression(chance, depth=2):
    roll = chance.random()
    if depth == 0 or roll < 0.25:
        return str(chance.randint(0, 14))
    if roll < 0.35:
        return f"{chance.choice('-|')}({expression(chance, depth - 1)})"
    return expression(chance, depth - 1) + chance.choice("+-*%") + expression(chance, depth - 1)


def date_and_days(chance):
    year = chance.choice([1900, 1999, 2000, 2004, 2023, 2024])
    return (year, chance.randint(1, 12), chance.randint(1, 28)), chance.randint(-70, 70)


def pattern_and_lines(chance):
    atoms = chance.choices("a b c d . [a-c] [bd] [^a] [c-e]".split(), k=chance.randint(1, 3))
    lines = ["".join(chance.choices("abcde", k=chance.randint(1, 4))) for _ in range(4)]
    return [atom + "*" * (chance.random() < 0.2) for atom in atoms], lines


def roads_and_ends(chance):
    def road():
        toll = chance.choice([0] * 12 + [1, 3])
        return chance.randrange(7), chance.randrange(7), chance.randint(1, 9), toll

    return [road() for _ in range(chance.randint(3, 14))], chance.randrange(7), chance.randrange(7)


def later(date):
    return date[0] + 400, *date[1:]


def expanded(atoms):
    return [atom.replace("a-c", "abc").replace("c-e", "cde") for atom in atoms]


def bracketed(atoms):
    return [f"[{atom[0]}]{atom[1:]}" if atom[0].isalpha() else atom for atom in atoms]


def mirrored(lines):
    return [line[::-1] for line in lines]


def tripled(roads):
    return [(here, there, 3 * cost, 3 * toll) for here, there, cost, toll in roads]


INPUTS = {
    "calc": lambda chance: (expression(chance),),
    "dates": date_and_days,
    "grep": pattern_and_lines,
    "path": roads_and_ends,
    "sine": lambda chance: (chance.uniform(-3, 8),),
}

RELATIONS = {
    "calc": {
        "respace": lambda out, text: ((f"( {text.replace('+', ' + ')})",), equals(out)),
        "double": lambda out, text: ((f"({text})*2",), equals(2 * out)),
        "subtract": lambda out, text: ((f"7-({text})",), equals(7 - out)),
    },
    "dates": {
        "go-back": lambda out, date, days: ((out, -days), equals(date)),
        "400-years": lambda out, date, days: ((later(date), days), equals(later(out))),
        "from-the-first": lambda out, date, days: (((*date[:2], 1), days + date[2] - 1), equals(out)),
    },
    "grep": {
        "expand": lambda out, atoms, lines: ((expanded(atoms), lines), equals(out)),
        "bracket": lambda out, atoms, lines: ((bracketed(atoms), lines), equals(out)),
        "mirror": lambda out, atoms, lines: ((atoms[::-1], mirrored(lines)), equals(mirrored(out))),
    },
    "path": {
        "swap": lambda out, roads, start, goal: ((roads, goal, start), equals(out)),
        "reorder": lambda out, roads, *ends: ((roads[::-1], *ends), equals(out)),
        "triple": lambda out, roads, *ends: ((tripled(roads), *ends), equals(max(3 * out, -1))),
    },
    "sine": {
        "reflect": lambda out, x: ((pi - x,), near(out)),
        "turn": lambda out, x: ((x + 2 * pi,), near(out)),
        "pythagoras": lambda out, x: ((x + pi / 2,), lambda cosine: near(1)(out**2 + cosine**2)),
    },
}
