def parse(pattern):
    found = []
    at = 0
    while at < len(pattern):
        if pattern[at] == "[":
            allowed = set()
            at = at + 1
            negated = False
            if pattern[at] == "^":
                negated = True
                at = at + 1
            while pattern[at] != "]":
                if pattern[at + 1] == "-":
                    for code in range(ord(pattern[at]), ord(pattern[at + 2]) + 1):
                        allowed.add(chr(code))
                    at = at + 3
                else:
                    allowed.add(pattern[at])
                    at = at + 1
            if negated:
                allowed = set("abcde") - allowed
        elif pattern[at] == ".":
            allowed = set("abcde")
        else:
            allowed = {pattern[at]}
        at = at + 1
        star = False
        if at < len(pattern) and pattern[at] == "*":
            star = True
            at = at + 1
        found.append((allowed, star))
    return found


def matches_here(atoms, atom, line, column):
    if atom == len(atoms):
        return True
    allowed, star = atoms[atom]
    if star:
        while not matches_here(atoms, atom + 1, line, column):
            if column >= len(line) or line[column] not in allowed:
                return False
            column = column + 1
        return True
    if column < len(line) and line[column] in allowed:
        return matches_here(atoms, atom + 1, line, column + 1)
    return False


def main(pattern, lines):
    atoms = parse("".join(pattern))
    found = []
    for line in lines:
        for column in range(len(line) + 1):
            if matches_here(atoms, 0, line, column):
                found.append(line)
                break
    return found
