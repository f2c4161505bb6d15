"""No test here knows the right answer for any map. Each compares several runs."""

import random

import pytest

from routes import quickest_route

TOWNS = "ABCDEFGH"
KINDS = ["road"] * 3 + ["ferry", "closed"]

pytestmark = pytest.mark.parametrize("seed", range(15))


def random_roads(seed):
    """A ring through every town, so that a route always exists, and one more road."""
    chance = random.Random(seed)
    ring = [(TOWNS[i - 1] + town, "road") for i, town in enumerate(TOWNS)]
    shortcut = chance.sample(TOWNS, 2), chance.choice(KINDS)
    return [
        {"ends": ends, "kind": kind, "minutes": chance.randint(5, 60)}
        for ends, kind in [*ring, shortcut]
    ]


def test_same_time_both_ways(group, seed):
    roads = random_roads(seed)
    there, _ = group.source(quickest_route, roads, "A", "E")
    back, _ = group.follow_up(quickest_route, roads, "E", "A")
    assert there == back


def test_legs_add_up(group, seed):
    roads = random_roads(100 + seed)
    whole, towns = group.source(quickest_route, roads, "A", "E")
    stop = towns[len(towns) // 2]
    first, _ = group.follow_up(quickest_route, roads, "A", stop)
    second, _ = group.follow_up(quickest_route, roads, stop, "E")
    assert whole == first + second


def test_order_of_roads_is_irrelevant(group, seed):
    roads = random_roads(200 + seed)
    listed, _ = group.source(quickest_route, roads, "A", "E")
    backwards, _ = group.follow_up(quickest_route, roads[::-1], "A", "E")
    assert listed == backwards


def test_a_new_road_never_slows(group, seed):
    roads = random_roads(300 + seed)
    before, _ = group.source(quickest_route, roads, "A", "E")
    ends = random.Random(seed).sample("ABCDE", 2)
    lane = {"ends": ends, "kind": "road", "minutes": 70}
    after, _ = group.follow_up(quickest_route, [lane, *roads], "A", "E")
    assert after <= before
