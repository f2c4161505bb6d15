# The lines that hold a match. A pattern may use . ? [abc] [a-c] (x|y)
def grep(pattern, lines):
    tree = parse_choice(list(pattern))
    found = []
    for line in lines:
        if advance(tree, line, range(len(line) + 1)):
            found.append(line)
    return found

# Steps over the next character if it is the given one.
def skip(rest, character):
    if rest[:1] != [character]:
        return False
    rest.pop(0)
    return True

def parse_choice(rest):
    options = [[]]
    while rest and not skip(rest, ")"):
        if skip(rest, "|"):
            options.append([])
        else:
            item = parse_item(rest)
            item["optional"] = skip(rest, "?")
            options[-1].append(item)
    return {"options": options}

def parse_item(rest):
    if skip(rest, "("):
        return parse_choice(rest)
    if skip(rest, "."):
        return {"any": True}
    if not skip(rest, "["):
        return {"characters": rest.pop(0)}
    characters = ""
    while rest and not skip(rest, "]"):
        first = ord(rest.pop(0))
        last = first
        if skip(rest, "-"):
            last = ord(rest.pop(0)) - 1
        for code in range(first, last + 1):
            characters += chr(code)
    return {"characters": characters}

# Where a match of the item can end, given where it can start.
def advance(item, line, starts):
    ends = list(starts) if item.get("optional") else []
    if "options" in item:
        for option in item["options"]:
            places = starts
            for part in option:
                places = advance(part, line, places)
            ends.extend(places)
        return ends
    for at in starts:
        if at < len(line) and ("any" in item or line[at] in item["characters"]):
            ends.append(at + 1)
    return ends
