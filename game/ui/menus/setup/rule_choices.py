"""The sequencer and the house rules that the players have chosen, and which follow them between scenarios."""

from dataclasses import asdict
from typing import Any

from game.files.problems import FileError
from game.files.scenario.loading import with_rules
from game.match.plan import Plan
from game.model.battle import Battle
from game.model.numbers import HouseRules

_USUAL = {"sequencer": "bag", **asdict(HouseRules())}


def rules_of(battle: Battle) -> dict[str, Any]:
    return {"sequencer": battle.sequencer, **asdict(battle.rules)}


def changed_rules(before: Battle, now: Battle) -> dict[str, Any]:
    was = rules_of(before)
    return {key: value for key, value in rules_of(now).items() if value != was[key]}


def following(chosen: dict[str, Any], scenario: Battle) -> dict[str, Any]:
    """A rule that a scenario sets for itself is part of its design, and stands."""
    own = rules_of(scenario)
    return {key: value for key, value in chosen.items() if key in own and own[key] == _USUAL[key]}


def apply_rules(plan: Plan, chosen: dict[str, Any]) -> None:
    """They may come from a file, so each is checked, and passed over if it will not do."""
    for key, value in chosen.items():
        if key not in _USUAL or type(value) is not type(_USUAL[key]):
            continue
        try:
            battle = with_rules(plan.battle, {key: value})
        except FileError:
            continue
        plan.change("sequencer", battle.sequencer)
        plan.change("rules", battle.rules)
