# Three ways to rewrite a pattern that must not change what it finds (Xie and others, 2011).
import re

BRACKETS = re.compile(r"\[(.*?)\]")

def random_search(random):
    start = random.choice(["a", "a", "ab?", "a.", "c|a"])
    pattern = start + random.choice(["[1-3]", "[1-4]", "[abcd]", "[b13]", "3", "(2|4)", ""])
    lines = [random.choice(["a", "a", "ab", "c"]) + random.choice("bd23344") for _ in range(4)]
    return [pattern, lines]

inputs(call=grep, count=16, generate=random_search)

# Puts rewrite(inside) in place of the brackets. With none, there is no follow-up.
def rewritten(source, rewrite):
    pattern, lines = source.input
    if not BRACKETS.search(pattern):
        return []
    return [[BRACKETS.sub(lambda found: f"({rewrite(found[1])})", pattern), lines]]

def members(inside):
    return "1234"[int(inside[0]) - 1 : int(inside[2])] if inside[1] == "-" else inside

def same_lines(source, follow_up):
    return source.output == follow_up.output

# [1-3] becomes (1|2|3)
relation("decompose", lambda source: rewritten(source, lambda it: "|".join(members(it))), same_lines)

# [1-4] becomes ([1-2]|[3-4]), and [abcd] becomes ([ab]|[cd])
def halved(inside):
    halves = members(inside)[:2], members(inside)[2:]
    return "|".join(f"[{it[0]}-{it[-1]}]" if inside[1] == "-" else f"[{it}]" for it in halves)

relation("split", lambda source: rewritten(source, halved), same_lines)

# a becomes [a]
def bracketed(source):
    pattern, lines = source.input
    return [[f"[{pattern[0]}]{pattern[1:]}", lines]]

relation("bracket", bracketed, same_lines)
