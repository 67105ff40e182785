"""How the campaign's screens put a voyage into words."""

from collections.abc import Iterator

from game.campaign.state import Ship, Stop, Voyage
from game.campaign.words import effect_words, upgrade_words
from game.model.numbers import HouseRules
from game.story.classes import NUMBERS, figure
from game.story.words import counted, sentence

OUTCOMES = {"won": "Won", "drawn": "Drawn", "lost": "Lost", "broke_off": "Broke off"}
THEN = {"port": "Then a port", "encounter": "Then an encounter"}
FIGHTING_NUMBERS = ("hull", "crew", "broadside", "bow", "speed")


def facts(voyage: Voyage, stop: Stop) -> dict[str, str]:
    """By their labels, in the order in which every card has them."""
    # A stored voyage's own words may name a refit, and not say what it does.
    refit = stop.winnings.refit and sentence(effect_words(voyage.campaign, voyage.classes, stop.winnings))
    return {
        "Enemy": stop.enemy,
        "Aim": stop.objective,
        "Weather": stop.weather,
        "Reward": refit or stop.reward,
        "Rules": stop.rules,
    }


def progress(voyage: Voyage) -> str:
    if voyage.over:
        return f"{voyage.result.title()} after {counted(len(voyage.path), 'battle')}"
    return f"{sum(entry.kind == 'battle' for entry in voyage.log)} of {voyage.legs} battles fought"


def morale_note(voyage: Voyage) -> str:
    if voyage.over:
        return ""
    return f"{voyage.morale} defeats end the voyage" if voyage.morale > 1 else "A defeat ends the voyage"


def totals(voyage: Voyage) -> str:
    outcomes = [entry.outcome for entry in voyage.log if entry.kind == "battle"]
    home = f"{counted(len(voyage.ships), 'ship')} and {voyage.gold} gold"
    return f"{outcomes.count('won')} of {counted(len(outcomes), 'battle')} won. {home} left."


def order_note(voyage: Voyage) -> str:
    """What else the size of the fleet does to the turn order."""
    if voyage.sequencer != "bag":
        return f"{counted(len(voyage.ships), 'unit')} to activate"
    return f"A half cube per {HouseRules().units_per_half_cube} units in battle"


def upgrades(voyage: Voyage, ship: Ship) -> list[tuple[str, str]]:
    """The name and effect of a ship's trait, and of each of its refits."""
    known = voyage.campaign.upgrades
    held = (known[id] for id in (ship.trait, *ship.refits) if id)
    return [(each.name, f"{upgrade_words(each)} {each.text}".strip()) for each in held]


def _figures(ship: Ship) -> dict[str, str]:
    whole = {NUMBERS[key]: figure(ship.ship, key) for key in (*FIGHTING_NUMBERS, "turn_radius", "command")}
    return whole | {
        "Hull": str(sum(ship.hulls)),
        "Crew": str(sum(ship.crews)),
        "Vessels": str(len(ship.hulls)),
    }


def _changes(old: Ship, new: Ship) -> Iterator[str]:
    before = _figures(old)
    for label, value in _figures(new).items():
        if value != before[label]:
            yield f"{label} {before[label]} → {value}"


def change_in(old: Ship, new: Ship) -> str:
    """Such as "Hull 4 → 6, Crew 2 → 5"."""
    return ", ".join(_changes(old, new))


def change_of(before: Voyage, after: Voyage, ship: str) -> str:
    old, new = ([each for each in voyage.ships if each.id == ship] for voyage in (before, after))
    return change_in(old[0], new[0]) if old and new else ""
