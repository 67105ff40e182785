"""Battles that stay as they are, whatever becomes of the shipped maps and classes."""

from dataclasses import replace
from pathlib import Path

from game.files.scenario.loading import load_battle
from tests.support import ship, table

KEPT = Path(__file__).parent / "maps"


def kept(name, **changes):
    return load_battle(KEPT / f"{name}.toml", **changes)


def arranged(battle, *, teams=(), **arrivals):
    """With these teams, and these units arriving in later rounds."""
    team_of = {fleet: "+".join(team) for team in teams for fleet in team}
    fleets = (
        replace(
            fleet,
            team=team_of.get(fleet.id, ""),
            units=tuple(replace(unit, arrives=arrivals.get(unit.id, 1)) for unit in fleet.units),
        )
        for fleet in battle.fleets
    )
    return replace(battle, fleets=tuple(fleets))


def two_against_two(rounds=3, **arrivals):
    """Black and White against Red and Green. Widow has an ally to port and an enemy to starboard."""
    battle = table(
        rounds=rounds,
        black={"widow": ship("frigate", 14, 16, 90)},
        red={"cinder": ship("frigate", 14, 22, 90)},
        white={"swan": ship("frigate", 14, 10, 90)},
        green={"adder": ship("frigate", 14, 28, 90)},
    )
    return arranged(battle, teams=[("black", "white"), ("red", "green")], **arrivals)
