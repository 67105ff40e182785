"""Applying a reward or a choice, and telling the log."""

from dataclasses import replace
from random import Random

from game.ai.naming import name_units
from game.campaign.ships import mended, names_in_use, new_ship
from game.campaign.state import Task, Voyage
from game.files.campaign.schema import ANY, Effect
from game.model.ships import ShipClass


def for_sale(voyage: Voyage) -> list[ShipClass]:
    """The warships that are no flagships."""
    ships = voyage.classes.values()
    return [s for s in ships if s.role != "flagship" and (s.broadside + s.bow) * s.vessels > 2]


def drawn(voyage: Voyage, effect: Effect, rng: Random) -> Effect:
    """With a real ship and a real refit in place of "any"."""
    ship = rng.choice(for_sale(voyage)).id if effect.ship == ANY else effect.ship
    refit = rng.choice(voyage.campaign.refits) if effect.refit == ANY else effect.refit
    return effect.model_copy(update={"ship": ship, "refit": refit})


def affected(voyage: Voyage, effect: Effect) -> Voyage:
    """After an effect that has been `drawn`. A ship or a refit becomes the next thing to settle."""
    tasks = []
    if effect.ship:
        ship = voyage.classes[effect.ship]
        (name,) = name_units([ship], voyage.rng(f"gift/{len(voyage.log)}"), names_in_use(voyage))
        tasks.append(Task("prize", prize=new_ship(name, ship)))
    if effect.refit:
        tasks.append(Task("refit", effect.refit))
    morale = max(0, min(voyage.campaign.morale, voyage.morale + effect.morale))
    spare = max(0, voyage.morale + effect.morale - morale)
    return replace(
        voyage,
        gold=max(0, voyage.gold + effect.gold + spare * voyage.campaign.prices.spare_morale),
        morale=morale,
        admiral=max(0, voyage.admiral + effect.admiral),
        ships=tuple(s if s.ship.vessels > 1 else mended(s, effect.hull, effect.crew) for s in voyage.ships),
        agenda=(*tasks, *voyage.agenda),
        result=voyage.result if morale else "lost",
    )


def done(voyage: Voyage) -> Voyage:
    """With its first task settled."""
    return replace(voyage, agenda=voyage.agenda[1:])


def told(voyage: Voyage, *lines: str) -> Voyage:
    """With news, which is also added to the log's last entry."""
    entry = replace(voyage.log[-1], lines=(*voyage.log[-1].lines, *lines))
    return replace(voyage, news=lines, log=(*voyage.log[:-1], entry))
