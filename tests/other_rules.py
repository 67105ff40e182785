"""The game as a later release might make it."""

import sys
from dataclasses import replace
from types import MappingProxyType

import game.match.saving  # noqa: F401 (so that every user of a rule is there to be patched)
from game.files.scenario import catalogue
from game.geometry.capsule import circle
from game.model.numbers import HouseRules
from game.rules import damage, gunnery, units, victory
from game.rules.sea_events import SEA_EVENTS
from game.sequencers import bag, specials


def change_the_rules(monkeypatch):
    """The sequencers' constants, the scoring, the marked areas and the naval numbers."""

    def everywhere(module, name, new):
        old = getattr(module, name)
        for key, each in list(sys.modules.items()):
            if key.startswith("game.") and vars(each).get(name) is old:
                monkeypatch.setattr(each, name, new)

    scores, fill_bag, numbers = victory.scores, bag.fill_bag, catalogue.naval_numbers()
    numbers = replace(numbers, range_bands=((8, 3), (20, 5)), boarding_range=2, withdraw_share=(1, 2))
    classes = {
        key: replace(each, hull=each.hull + 2, points=2 * each.points)
        for key, each in catalogue.ship_classes().items()
    }
    monkeypatch.setattr(HouseRules, "holder_bonus", lambda _, round: 3 + round % 2)
    monkeypatch.setattr(HouseRules, "allowance", lambda _, command: max(4, command))
    everywhere(specials, "TRIGGER_NEEDS", 5)
    everywhere(bag, "fill_bag", lambda *given: fill_bag(*given) | {"half": 4})
    everywhere(victory, "scores", lambda *given: {key: 2 * n + 1 for key, n in scores(*given).items()})
    everywhere(victory, "withdraws_at", lambda battle, fleet: battle.fleet(fleet).points // 2 + 1)
    everywhere(units, "crippled", lambda ship, hull: 3 * hull <= ship.hull)
    everywhere(damage, "MAST_SPEED", 1)
    everywhere(damage, "MAGAZINE_HULL", 4)
    everywhere(gunnery, "SIXES_FOR_CRITICAL", 1)
    everywhere(catalogue, "naval_numbers", lambda: numbers)
    everywhere(catalogue, "ship_classes", lambda: MappingProxyType(classes))
    for event in SEA_EVENTS.values():
        monkeypatch.setattr(type(event), "area", lambda _, battle, state, hazard: circle(hazard.at, 1.25))
