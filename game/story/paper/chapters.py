"""The rulebook, less what one battle has no use for."""

from dataclasses import replace

from game.model.battle import Battle
from game.story.paper.events import kinds_in
from game.story.rulebook import Chapter, rulebook


def in_force(battle: Battle) -> dict[str, Chapter]:
    """Every chapter, by its id."""
    kinds = kinds_in(battle)
    applies = {
        "C12": len(battle.fleets) > 2,
        "reefs": bool(battle.sea.reefs),
        "formation": any(len(unit.berths) > 1 for unit in battle.units.values()),
        "allies": len(battle.teams) < len(battle.fleets),
        "reinforcements": any(unit.arrives > 1 for unit in battle.units.values()),
        "held": "kraken" in kinds,
        "blessed": "st_elmos_fire" in kinds,
    }
    needed: dict[str, set[str]] = {
        "objectives": {objective.kind for objective in battle.objectives},
        "traits": {trait for ship in battle.ships.values() for trait in ship.traits},
    }
    if "ashore" in needed["traits"]:
        needed["traits"].add("anchored")
    book = {}
    for chapter in rulebook(battle.numbers, battle.rules):
        wanted = needed.get(chapter.id)
        rules = (r for r in chapter.rules if (applies.get(r.id, True) if wanted is None else r.id in wanted))
        book[chapter.id] = replace(chapter, rules=tuple(rules))
    return book
