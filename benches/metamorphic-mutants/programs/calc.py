def tokenize(text):
    tokens = []
    at = 0
    while at < len(text):
        char = text[at]
        if char == " ":
            at = at + 1
        elif char.isdigit():
            value = 0
            while at < len(text) and text[at].isdigit():
                value = value * 10 + int(text[at])
                at = at + 1
            tokens.append(value)
        else:
            tokens.append(char)
            at = at + 1
    return tokens + ["$"]


def atom(tokens, at):
    if tokens[at] == "(":
        value, at = expression(tokens, at + 1)
        if tokens[at] != ")":
            return 0, at
        return value, at + 1
    if tokens[at] == "-":
        value, at = atom(tokens, at + 1)
        return 0 - value, at
    if tokens[at] == "|":
        value, at = atom(tokens, at + 1)
        if value < 0:
            value = 0 - value
        return value, at
    return tokens[at], at + 1


def term(tokens, at):
    value, at = atom(tokens, at)
    while tokens[at] == "*" or tokens[at] == "%":
        operator = tokens[at]
        right, at = atom(tokens, at + 1)
        if operator == "*":
            value = value * right
        elif right == 0:
            value = 0
        else:
            value = value % right
    return value, at


def expression(tokens, at):
    value, at = term(tokens, at)
    while tokens[at] == "+" or tokens[at] == "-":
        operator = tokens[at]
        right, at = term(tokens, at + 1)
        if operator == "+":
            value = value + right
        else:
            value = value - right
    return value, at


def main(text):
    tokens = tokenize(text)
    value, at = expression(tokens, 0)
    return value
