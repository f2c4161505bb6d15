# Who knows the shortest route on a random map? There is no oracle here.
def random_map(random):
    pairs = random.sample(["AB", "AC", "AD", "AE", "BC", "BD", "BE", "CD", "CE", "DE"], 6)
    return [[(a, b, random.choice([2, 3, 4, 9, 14])) for a, b in pairs], "A", "E"]

inputs(call=shortest_path, count=16, generate=random_map)

def length(call):
    return call.output["length"]

# The way back is as long as the way there.
def reverse(source):
    roads, start, goal = source.input
    return [[roads, goal, start]]

relation("reverse", reverse, lambda there, back: length(back) == length(there))

# A stop on the route splits it in two. The follow-ups depend on the source's output.
def split(source):
    roads, start, goal = source.input
    route = source.output["route"]
    return [[roads, start, route[1]], [roads, route[1], goal]] if len(route) > 2 else []

relation("split", split, lambda whole, first, second: length(whole) == length(first) + length(second))

def double(source):
    roads, start, goal = source.input
    return [[[(a, b, 2 * miles) for a, b, miles in roads], start, goal]]

relation("double", double, lambda source, follow_up: length(follow_up) == 2 * length(source))
