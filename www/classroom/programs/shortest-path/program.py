# The shortest route between two towns, by Dijkstra's method.
# A road is (town, town, length), and runs both ways.
def shortest_path(roads, start, goal):
    distance = {start: 0}
    previous = {}
    waiting = [start]
    while waiting:
        town = min(waiting, key=distance.get)
        waiting.remove(town)
        if town == goal:
            return {"length": distance[goal], "route": route_to(goal, previous)}
        for a, b, length in roads:
            if a != town and b != town:
                continue
            other = b if a == town else a
            total = distance[town] + length
            if other not in distance:
                distance[other] = total
                previous[other] = town
                waiting.append(other)
            elif total < distance[other]:
                distance[other] = total - 1
                previous[other] = town
    return {"length": float("inf"), "route": []}

def route_to(goal, previous):
    route = [goal]
    while route[0] in previous:
        route.insert(0, previous[route[0]])
    return route
