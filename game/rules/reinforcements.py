"""Units that come on after round 1."""

from collections.abc import Iterator

from game.geometry.capsule import Capsule
from game.geometry.pose import Pose, offset
from game.model.events import UnitArrived
from game.model.ships import Unit
from game.rules.play import Play
from game.rules.units import to_come
from game.rules.waters import LAND, waters_around

_SEARCH = 24


def bring_reinforcements(play: Play) -> None:
    """Before a round starts. A unit that finds no room anywhere near its place waits for the next."""
    for unit in play.battle.units.values():
        due = unit.arrives <= play.state.round + 1
        if due and to_come(play.state, unit) and (poses := _place(play, unit)):
            play.emit(UnitArrived(unit.fleet, unit.id, tuple(berth.id for berth in unit.berths), poses))


def _place(play: Play, unit: Unit) -> tuple[Pose, ...]:
    """Its berths or, if something lies there, the nearest open water on the same side of any land."""
    battle, state = play.battle, play.state
    waters = [waters_around(battle, state, state.vessels[berth.id], _SEARCH) for berth in unit.berths]
    lead = unit.berths[0].pose.point
    for way, distance in _shifts():
        poses = tuple(
            Pose(*offset(each.pose.point, way, distance), each.pose.heading) for each in unit.berths
        )
        obstacles = {water.obstacle_at(pose) for water, pose in zip(waters, poses, strict=True)}
        if not distance and obstacles <= {"", LAND}:
            return poses  # deployment has passed any land there, which is a fort's own
        if obstacles == {""} and not battle.land.touches(Capsule(*lead, *poses[0].point, 0.0)):
            return poses
    return ()


def _shifts() -> Iterator[tuple[float, float]]:
    yield 0, 0
    for distance in range(1, _SEARCH):
        yield from ((way, distance) for way in range(0, 360, 30))
