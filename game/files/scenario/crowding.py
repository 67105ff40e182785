"""What is to blame when a fleet cannot be drawn up in its zone: found by taking each suspect away."""

from collections.abc import Mapping
from dataclasses import replace

from game.geometry.pose import Pose
from game.model.battle import Battle
from game.rules.deployment import DeploymentError, deploy, zone_of


def why_no_room(battle: Battle, placed: Mapping[str, Pose], fleet: str, too_small: str) -> tuple[str, str]:
    """The cause and a hint. `too_small` is the cause if the fleet would not fit even in empty water."""
    zone = f"zone '{zone_of(battle, fleet).id}'"
    alone = replace(battle, fleets=(battle.fleet(fleet),))
    calm = replace(alone, sea=replace(alone.sea, presences=()))
    if not _fits(replace(calm, sea=replace(calm.sea, islands=())), placed):
        return too_small, "Enlarge the zone, or give some units an `at`."
    if not _fits(calm, placed):
        return f"land covers too much of {zone}", "Move the land or the zone, or enlarge the zone."
    if not _fits(alone, placed):
        return f"a monster takes up too much of {zone}", "Move the monster or the zone, or enlarge the zone."
    return f"another fleet's ships take up too much of {zone}", "Move them or the zone, or enlarge the zone."


def _fits(battle: Battle, placed: Mapping[str, Pose]) -> bool:
    try:
        deploy(battle, placed)
    except DeploymentError as error:
        return not any(fleet and not unit for fleet, unit, _ in error.problems)
    return True
