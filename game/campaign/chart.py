"""Drawing the whole chart from a voyage's seed."""

import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from random import Random
from typing import Literal

from game.ai.drafting import draft_fleet
from game.ai.naming import PEOPLES, classes_of, name_fleet, name_units, people_of
from game.campaign import words
from game.campaign.effects import drawn
from game.campaign.state import Force, Stop, Voyage
from game.files.campaign.schema import BattleFleet, BattleKind, Effect, Reward, sides_of
from game.files.scenario.catalogue import fleet_limits, ship_classes
from game.files.values import pick
from game.model.numbers import HouseRules
from game.rules.fleet_lists import FLAGSHIP_FROM, cost
from game.story.words import sentence

_ROWS = 3
#: One stop in so many has house rules.
_ODD_WATERS = 3


class _Deck:
    """Deals each of its cards once before any comes again, as far as it can."""

    def __init__(self, cards: Sequence[str], rng: Random) -> None:
        self._cards = rng.sample(cards, len(cards))

    def deal(self, allowed: Callable[[str], bool] = lambda _: True) -> str:
        card = next(filter(allowed, self._cards), "")
        if card:
            self._cards.remove(card)
            self._cards.append(card)
        return card


def draw_chart(voyage: Voyage) -> dict[str, Stop]:
    return {stop.id: stop for stop in _stops(voyage, voyage.rng("chart"))}


def _stops(voyage: Voyage, rng: Random) -> Iterator[Stop]:
    campaign, legs = voyage.campaign, voyage.legs
    kinds = _Deck([key for key in campaign.battles if key != campaign.finale], rng)
    places = _Deck(campaign.places, rng)
    landfalls = {"port": _Deck(campaign.ports, rng), "encounter": _Deck(list(campaign.encounters), rng)}
    for leg in range(1, legs + 1):
        last = leg == legs
        pool = [Reward()] if last else list(campaign.rewards) or [Reward()]
        rewards = rng.sample(pool, len(pool)) * _ROWS
        for row, then in enumerate(_landfalls(voyage, leg, rng)):
            key = campaign.finale if last else kinds.deal(lambda each: campaign.battles[each].from_leg <= leg)  # noqa: B023
            kind, reward = campaign.battles[key], rewards[row]
            budget = (
                campaign.budgets[leg - 1] * campaign.enemy_budget(voyage.difficulty, voyage.sequencer) / 100
            )
            sides = sides_of(kind)
            forces: list[Force] = []
            for side in sides[1:]:
                # Allies are no stronger for the enemy's being so.
                scale = budget * reward.threat / 100 if _hostile(side, sides) else campaign.budgets[leg - 1]
                forces.append(_drafted(voyage, side, round(scale * side.share / 100), forces, rng))
            winnings = drawn(voyage, Effect(**reward.model_dump(exclude={"threat"})), rng)
            rules = _house_rules(voyage, kind, rng, odd=not last and rng.randrange(_ODD_WATERS) == 0)
            enemy, points = _enemy(kind, forces)
            yield Stop(
                id=f"{leg}-{row}",
                leg=leg,
                x=round(0.03 + 0.92 * leg / legs + (0 if last else rng.uniform(-0.15, 0.15) / legs), 3),
                y=0.5 if last else round(0.17 + 0.33 * row + rng.uniform(-0.06, 0.06), 3),
                links=_links(leg, row, legs, rng),
                name=kind.name if last else places.deal() or kind.name,
                kind=key,
                title=kind.name,
                icon=kind.icon,
                forces=tuple(forces),
                points=points,
                house_rules=rules,
                winnings=winnings,
                then=then,
                landfall=landfalls[then].deal() if then else "",
                enemy=enemy,
                weather=words.weather_words(kind),
                objective=kind.objective,
                reward="The voyage"
                if last
                else sentence(words.effect_words(campaign, voyage.classes, winnings)),
                rules=words.rules_words(rules, voyage.sequencer),
            )


def _landfalls(voyage: Voyage, leg: int, rng: Random) -> list[Literal["port", "encounter", ""]]:
    """Each leg has both, where the campaign has, but there is always a port before the last battle."""
    if leg == voyage.legs:
        return [""]
    choices: list[Literal["port", "encounter", ""]] = ["port"] if voyage.campaign.ports else []
    if voyage.campaign.encounters and not (choices and leg == voyage.legs - 1):
        choices.append("encounter")
    choices = rng.sample(choices, len(choices)) or [""]
    return rng.sample((choices * _ROWS)[:_ROWS], _ROWS)


def _links(leg: int, row: int, legs: int, rng: Random) -> tuple[str, ...]:
    if leg >= legs - 1:
        return (f"{legs}-0",) if leg < legs else ()
    rows = rng.choice(((0, 1), (1, 2), (0, 1, 2))) if row == 1 else sorted((row, 1))
    return tuple(f"{leg + 1}-{each}" for each in rows)


def _hostile(side: BattleFleet, sides: Sequence[BattleFleet]) -> bool:
    return not side.team or side.team.casefold() != (sides[0].team or "").casefold()


def _drafted(voyage: Voyage, side: BattleFleet, budget: int, others: list[Force], rng: Random) -> Force:
    classes = [voyage.classes[key] for key in side.classes]
    people = people_of(classes[0]) if classes else rng.choice(list(PEOPLES))
    if not classes:
        classes = classes_of(people, voyage.classes.values())
        classes = [ship for ship in classes if ship.role != "flagship" or budget >= FLAGSHIP_FROM]
    units = draft_fleet(classes, budget, fleet_limits(), rng)
    if not units and not side.units:
        units = [min(classes, key=lambda ship: cost([ship]))]
    taken = [ship.name for ship in voyage.ships] + [name for force in others for name in force.names]
    rivals = [force.name for force in others]
    name = side.name or _unlike(voyage.name, name_fleet(people, rng, rivals), people, rivals)
    return Force(side.id, name, tuple(units), tuple(name_units(units, rng, taken)))


def _unlike(ours: str, drawn: str, people: str, taken: Sequence[str]) -> str:
    """A name that echoes the player's gives way to another. That takes no roll, so the chart is the same."""
    names = (drawn, *PEOPLES[people].fleets.split(", "))
    return next((name for name in names if name not in taken and not _alike(name, ours)), drawn)


def _alike(one: str, other: str) -> bool:
    """
    >>> _alike("Queen's Own", "Queen's Errand"), _alike("Unpardoned", "Pardoned Oars")
    (True, True)
    """
    first, second = (re.findall(r"\w{4,}", name.casefold()) for name in (one, other))
    return any(a in b or b in a for a in first for b in second)


def _house_rules(voyage: Voyage, kind: BattleKind, rng: Random, *, odd: bool) -> HouseRules:
    """The kind's own and, in odd waters, one more set that leaves those alone and matters here."""
    own = HouseRules(**kind.rules.model_dump(exclude={"sequencer"}))
    sets = [
        replace(own, **each.model_dump(exclude={"sequencer"}, exclude_defaults=True))
        for each in voyage.campaign.waters
        if not each.model_dump(exclude_defaults=True).keys()
        & kind.rules.model_dump(exclude_defaults=True).keys()
    ]
    plain = words.rules_words(own, voyage.sequencer)
    sets = [each for each in sets if words.rules_words(each, voyage.sequencer) != plain]
    return rng.choice(sets) if odd and sets else own


def _enemy(kind: BattleKind, forces: Sequence[Force]) -> tuple[str, int]:
    """All that is hostile, in words and in points."""
    sides, classes = sides_of(kind), ship_classes()
    parts, points = [], 0
    for side, force in zip(sides[1:], forces, strict=True):
        if _hostile(side, sides):
            own = [replace(classes[pick(u.ship_class, classes, "class")], **u.given()) for u in side.units]
            parts.append(f"{force.name}: {words.force_words([*own, *force.units])}")
            points += cost([*own, *force.units])
    return "; ".join(parts + [f"a {monster.kind}" for monster in kind.sea.monsters]), points
