"""What stopped a vessel short."""

from game.geometry.capsule import gap
from game.geometry.pose import Pose
from game.model.battle import Battle
from game.model.state import State


def for_sea_room(battle: Battle, state: State, vessel: str, end: Pose, stopped_by: str) -> bool:
    """Whether it stood off from a friend. One that never had the room runs on until it touches."""
    other, room = state.vessels.get(stopped_by), battle.numbers.sea_room
    if not room or other is None or battle.hostile(state.vessels[vessel].fleet, other.fleet):
        return False
    return gap(battle.hull(vessel, end), battle.hull(other.id, other.pose)) > room / 2
