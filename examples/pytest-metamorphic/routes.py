"""Quickest routes through a road map. One line holds a fault."""

import heapq

FERRY_WAIT = 15


def cost_of(road):
    minutes = road["minutes"]
    if road["kind"] == "ferry":
        minutes += FERRY_WAIT
    return minutes


def exits_by_town(roads):
    """For each town, the minutes to each neighbour by the quickest road between the two."""
    exits = {}
    for road in roads:
        if road["kind"] == "closed":
            continue
        here, there = road["ends"]
        cost = cost_of(road)
        known = exits.setdefault(here, {})
        if there in known:
            cost = known[there]
        known[there] = cost
        exits.setdefault(there, {})[here] = cost
    return exits


def walk_back(came_from, town):
    towns = [town]
    while town in came_from:
        town = came_from[town]
        towns.append(town)
    return towns[::-1]


def quickest_route(roads, start, goal):
    """Returns the minutes and the towns of the quickest route, or None if there is none."""
    exits = exits_by_town(roads)
    if start not in exits or goal not in exits:
        return None
    best = {start: 0}
    came_from = {}
    queue = [(0, start)]
    while queue:
        minutes, town = heapq.heappop(queue)
        if town == goal:
            return minutes, walk_back(came_from, goal)
        if minutes > best[town]:
            continue
        for neighbour, cost in exits[town].items():
            arrival = minutes + cost
            if neighbour in best and best[neighbour] <= arrival:
                continue
            best[neighbour] = arrival
            came_from[neighbour] = town
            heapq.heappush(queue, (arrival, neighbour))
    return None
