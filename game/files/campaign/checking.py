"""Checks a campaign's tables against each other."""

import math
import re
from collections.abc import Iterator

from game.files import limits
from game.files.campaign.schema import ANY, DIFFICULTIES, PLAYER, BattleKind, Campaign, Effect, sides_of
from game.files.campaign.staging import Comer, stage
from game.files.problems import FileError, Place, Problem, shown, suggest
from game.files.scenario.catalogue import fleet_limits, ship_classes
from game.rules.fleet_lists import MOST_UNITS

_POINTS_A_UNIT = 7


def mistakes(campaign: Campaign) -> Iterator[Problem]:
    points = sum(
        len(shape.outline)
        for kind in campaign.battles.values()
        for shape in kind.sea.islands + kind.sea.reefs
    )
    if points > limits.OUTLINE_POINTS:
        yield Problem(f"there are {points:,} outline points: the limit is {limits.OUTLINE_POINTS:,}")
        return
    classes = list(fleet_limits().most)
    yield from _unknown(("finale",), campaign.finale, list(campaign.battles), "battle")
    others = [kind for key, kind in campaign.battles.items() if key != campaign.finale]
    if len(campaign.budgets) > 1 and not any(kind.from_leg == 1 for kind in others):
        yield Problem("no battle can be fought on the first leg", ("battles",), "The finale does not count.")
    if sorted(campaign.difficulties) != sorted(DIFFICULTIES):
        yield Problem("there must be three: easy, normal and hard", ("difficulties",))
    for key, start in campaign.fleets.items():
        for index, unit in enumerate(start.units):
            yield from _unknown(("fleets", key, "units", index, "class"), unit.ship_class, classes, "class")
        if len(start.units) > campaign.most_units:
            cause = f"it has {len(start.units)} units, and most_units is {campaign.most_units}"
            yield Problem(cause, ("fleets", key, "units"))
    for place, effect in _effects(campaign):
        yield from _unknown((*place, "ship"), effect.ship, [ANY, *classes], "class")
        if effect.refit and not campaign.refits:
            yield Problem("there are no refits", (*place, "refit"), "Add one under [upgrades].")
        else:
            yield from _unknown((*place, "refit"), effect.refit, [ANY, *campaign.refits], "refit")
    for key, encounter in campaign.encounters.items():
        if all(choice.price for choice in encounter.choices):
            yield Problem(
                "every choice has a price", ("encounters", key), "A fleet with no gold needs one too."
            )
    for key, upgrade in campaign.upgrades.items():
        if {"anchored", "ashore"} & set(upgrade.traits):
            yield Problem("a ship that cannot move cannot make a voyage", ("upgrades", key, "traits"))
    for key, kind in campaign.battles.items():
        for index, side in enumerate(kind.fleets):
            for name in side.classes:
                yield from _unknown(("battles", key, "fleets", index, "classes"), name, classes, "class")
        yield from _staged(("battles", key), kind, campaign)


def doubts(campaign: Campaign) -> Iterator[Problem]:
    """What is legal, but cannot work as it was meant to."""
    for key, kind in campaign.battles.items():
        if key != campaign.finale and kind.from_leg >= len(campaign.budgets):
            yield Problem("this battle is never offered: the voyage ends first", ("battles", key, "from_leg"))
        if kind.beast.model_fields_set and not kind.sea.monsters:
            yield Problem("no monster starts on the table to have these numbers", ("battles", key, "beast"))
        if kind.rules.sequencer != "bag":
            yield Problem("this is not used: the player chooses one", ("battles", key, "rules", "sequencer"))
    for key, upgrade in campaign.upgrades.items():
        if not any(upgrade.model_dump(exclude={"name", "text", "price", "deed"}).values()):
            yield Problem("this upgrade changes nothing, so no ship takes it", ("upgrades", key))
        if upgrade.deed and upgrade.price:
            yield Problem("a trait that is earned by a deed is never sold", ("upgrades", key, "price"))
    for key, encounter in campaign.encounters.items():
        for index, choice in enumerate(encounter.choices):
            if choice.chance == 100 and choice.otherwise.model_fields_set:
                place: Place = ("encounters", key, "choices", index, "otherwise")
                yield Problem("this never happens", place, "Give a chance below 100.")
    if not campaign.ports and campaign.refits and not any(each.refit for _, each in _effects(campaign)):
        yield Problem("no refit can be had: there are no ports, and nothing gives one", ("upgrades",))


def _unknown(place: Place, word: str | None, known: list[str], what: str) -> Iterator[Problem]:
    if word is not None and word not in known:
        yield Problem(f"unknown {what} {shown(word)}", place, suggest(word, known))


def _effects(campaign: Campaign) -> Iterator[tuple[Place, Effect]]:
    for index, reward in enumerate(campaign.rewards):
        yield ("rewards", index), reward
    for key, encounter in campaign.encounters.items():
        for index, choice in enumerate(encounter.choices):
            yield ("encounters", key, "choices", index), choice
            yield ("encounters", key, "choices", index, "otherwise"), choice.otherwise


def _staged(place: Place, kind: BattleKind, campaign: Campaign) -> Iterator[Problem]:
    """Set the battle up with as many large ships as each side could ever bring."""
    ship, sides = ship_classes()["galleon"], sides_of(kind)
    threat = max((reward.threat for reward in campaign.rewards), default=100)
    hardest = max(
        (campaign.enemy_budget(d, s) for d in campaign.difficulties for s in ("bag", "command")), default=100
    )
    budget = max(campaign.budgets) * threat * hardest / 100**2
    comers = {}
    for side in sides:
        count = min(MOST_UNITS, max(not side.units, math.ceil(budget * side.share / 100 / _POINTS_A_UNIT)))
        comers[side.id] = [
            Comer(f"{side.id}-{n}", "a unit of a full fleet", ship, side.late if n else 1)
            for n in range(campaign.most_units if side.id == PLAYER else count)
        ]
    for given in (each for side in sides for each in (side.id, *(unit.id or "" for unit in side.units))):
        if given == "ship" or re.fullmatch(r".*-\d+", given):
            hint = 'The voyage uses "ship", and ids that end with a number.'
            yield Problem(f"the id {shown(given)} is reserved", (*place, "fleets"), hint)
            return
    try:
        stage(kind, comers)
    except FileError as error:
        for problem in error.problems:
            within = problem.place
            if within[:1] == ("fleets",) and len(within) > 1 and isinstance(within[1], int):
                side = sides[within[1]]
                within = ("fleets", kind.fleets.index(side), *within[2:]) if side in kind.fleets else ()
            yield Problem(problem.cause, (*place, *within), problem.suggestion)
