"""Where on the table an event happens."""

import math
from itertools import combinations

from game.geometry.capsule import circle, edge_gap, gap
from game.geometry.pose import Point, offset
from game.model.battle import Battle
from game.model.state import State
from game.rules.play import Play
from game.rules.waters import solids_near

_SEARCH = 12
# From the centre of anything to the shore: a kraken's arms reach further than its body.
_OFFING = 4


def on_table(battle: Battle, point: Point, margin: float = 0.0) -> Point:
    sea = battle.sea
    return max(margin, min(sea.width - margin, point[0])), max(margin, min(sea.height - margin, point[1]))


def near_fighting(play: Play) -> Point:
    """Midway between the two closest enemies, scattered by a die of direction and a die of inches."""
    battle = play.battle
    # Rolled first, so that the search is not made and then dropped to wait for the dice.
    way, inches = play.chance.roll(2, "scatter")
    places = [(vessel.pose.point, battle.team_of[vessel.fleet]) for vessel in play.state.afloat()]
    pairs = [(a, b) for (a, ours), (b, theirs) in combinations(places, 2) if ours != theirs]
    middle = battle.sea.width / 2, battle.sea.height / 2
    if pairs:
        a, b = min(pairs, key=lambda pair: math.dist(*pair))
        middle = (a[0] + b[0]) / 2, (a[1] + b[1]) / 2
    return on_table(battle, offset(middle, way * 60, inches))


def open_water(
    battle: Battle, point: Point, radius: float, state: State | None = None, me: str = ""
) -> Point | None:
    """The nearest room for a round body: well off the land and, given a state, clear of hulls and monsters.

    In narrow waters it makes do with less, but never touches the shore.
    """
    sea = battle.sea
    point = on_table(battle, point, radius)
    near = solids_near(battle, state, *point, _SEARCH + radius, lambda _: False) if state else []
    solids = [solid for name, solid in near if name != me]
    for offing in (max(radius, _OFFING), radius):
        for ring in range(_SEARCH * 2):
            steps = max(1, min(24, ring * 6))
            for step in range(steps):
                body = circle(offset(point, 360 * step / steps, ring / 2), radius)
                if edge_gap(body, sea.width, sea.height) < 0:
                    continue
                # What was in the way of the last place is the likeliest to be in the way of this one.
                if blocker := next((solid for solid in solids if gap(body, solid) <= 0.05), None):
                    solids.remove(blocker)
                    solids.insert(0, blocker)
                elif not battle.land.touches(circle(body.centre, offing)):
                    return body.centre
    return None


def at_sea(battle: Battle, point: Point, radius: float) -> Point:
    """Where something that hulls do not hinder appears: the open water that best fits it, however far."""
    sea = battle.sea
    spot = open_water(battle, point, radius) or open_water(battle, point, 0.5)
    grid = ((sea.width * i / 40, sea.height * j / 40) for i in range(1, 40) for j in range(1, 40))
    waters = (each for each in grid if not battle.land.touches(circle(each, 0.5)))
    return spot or min(waters, key=lambda each: math.dist(each, point), default=point)


def run_of_water(battle: Battle, start: Point, heading: float, most: float, radius: float) -> float:
    """How far a round body can go in a straight line before land or the table's edge."""
    sea = battle.sea
    length = 0.0
    while length < most:
        body = circle(offset(start, heading, min(most, length + 0.5)), radius)
        if edge_gap(body, sea.width, sea.height) < -1e-6 or battle.land.touches(body):
            break
        length = min(most, length + 0.5)
    return length
