"""Consequences in words, made from the numbers so that the two cannot differ."""

from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import asdict

from game.campaign.ships import BOUNDS, flag_command
from game.campaign.state import Ship, Voyage
from game.files.campaign.schema import ANY, BattleKind, Campaign, Effect, Upgrade
from game.model.numbers import HouseRules
from game.model.ships import ShipClass
from game.sequencers.house_rules import in_force
from game.story.words import compass, counted, listed, sentence

NOTHING = "nothing"
_NUMBERS = {"turn_radius": "turning circle", "command": "Command"}
_TRAITS = {
    "oared": "ignores the wind",
    "ram": "rams",
    "lob": "bow guns fire over land",
    "fireship": "may blow herself up",
    "flame": "bow hits start fires",
    "armoured": "no raking or criticals",
    "regrowth": "mends 1 hull a round",
    "mistborn": "sees through fog",
    "shallow": "crosses reefs",
}
_RULES = {
    "special_cubes": "event cubes: {}, not one",
    "max_nominations": "nominate up to {}, not three",
    "units_per_half_cube": "units per half cube: {}",
    "enemy_acts_first": "other fleets' cubes are played first",
    "redraw_specials": "special cubes are redrawn",
    "remove_lost_cubes": "lost units' cubes come out",
    "must_activate_two": "a turn must activate two units",
    "failed_challenge_penalty": "a failed challenge costs {} Command",
    "round_bonus": "the holder's bonus starts at {}",
    "late_round_bonus": "the holder's late bonus is {}",
    "late_round": "the late bonus starts in round {}",
    "least_allowance": "the least allowance is {}",
}
_WEATHER = {
    "wind_shift": "shifting winds",
    "calm": "calms",
    "gale": "gales",
    "squall": "squalls",
    "ghost_ship": "a ghost ship",
    "st_elmos_fire": "St Elmo's fire",
    "fog": "fog",
}


def _signed(amount: float, what: str) -> list[str]:
    return [f"{amount:+g} {what}".replace("-", "\N{MINUS SIGN}")] if amount else []


def effect_words(campaign: Campaign, classes: Mapping[str, ShipClass], effect: Effect) -> str:
    parts = _signed(effect.gold, "gold") + _signed(effect.morale, "morale")
    if effect.morale > 0:
        parts[-1] += f" (if full, {effect.morale * campaign.prices.spare_morale} gold)"
    parts += _signed(effect.admiral, "Command")
    if every := _signed(effect.hull, "hull") + _signed(effect.crew, "crew"):
        parts.append(f"{listed(every)} on every large ship")
    if effect.ship:
        parts.append("a ship" if effect.ship == ANY else f"a ship: {class_words(classes[effect.ship])}")
    if effect.refit == ANY:
        parts.append("a refit")
    elif effect.refit:
        refit = campaign.upgrades[effect.refit]
        parts.append(f"{refit.name} ({gains(refit)})")
    return ", ".join(parts) or NOTHING


def gains(upgrade: Upgrade) -> str:
    parts = [part for key in BOUNDS for part in _signed(getattr(upgrade, key), _NUMBERS.get(key, key))]
    return ", ".join(parts + [_TRAITS[trait] for trait in upgrade.traits]) or NOTHING


def upgrade_words(upgrade: Upgrade) -> str:
    return sentence(gains(upgrade)) + "."


def change_words(was: ShipClass, now: ShipClass) -> str:
    numbers = ((_NUMBERS.get(key, key), getattr(was, key), getattr(now, key)) for key in BOUNDS)
    parts = [f"{name} {old:g} to {new:g}" for name, old, new in numbers if old != new]
    return sentence(", ".join(parts + [_TRAITS[each] for each in now.traits if each not in was.traits])) + "."


def class_words(ship: ShipClass) -> str:
    return f"{ship.name.lower()}{' squadron' * (ship.vessels > 1)}"


def ship_words(ship: Ship) -> str:
    kind = ship.ship
    hull = f"{sum(ship.hulls)} of {kind.hull * kind.vessels} hull"
    return f"{sentence(class_words(kind))}: {hull}, broadside {kind.broadside}, bow {kind.bow}."


def force_words(units: Iterable[ShipClass]) -> str:
    counts = Counter(ship.name.lower() for ship in units for _ in range(ship.vessels))
    return ", ".join(name if count == 1 else f"{name} ×{count}" for name, count in counts.items())


def weather_words(kind: BattleKind) -> str:
    coming = dict.fromkeys(("fog",) * bool(kind.sea.fog) + kind.sea.events)
    words = listed(_WEATHER.get(name) or f"a {name}" for name in coming)
    return f"Wind {compass(kind.sea.wind_from)}" + (f"; {words}" if words else "")


def rules_words(rules: HouseRules, sequencer: str) -> str:
    usual = asdict(HouseRules())
    parts = [
        _RULES[key].format(value)
        for key, value in asdict(rules).items()
        if value != usual[key] and in_force(key, sequencer)
    ]
    return sentence("; ".join(parts))


def jettisoned(voyage: Voyage) -> int:
    """The gold that breaking off would cost."""
    return voyage.gold * voyage.campaign.prices.breaking_off // 100


def break_off_price(voyage: Voyage) -> str:
    if len(voyage.path) == voyage.legs or voyage.morale == 1:
        why = "This is the last battle" if voyage.morale > 1 else "Your crews will not bear another defeat"
        return f"{why}: to break off is to lose the voyage."
    gold = f"{jettisoned(voyage)} gold, " * bool(jettisoned(voyage))
    return f"Every ship afloat gets away. You lose 1 morale, {gold}and all prizes and pay."


def turn_order(voyage: Voyage) -> str:
    if voyage.sequencer == "bag" or not voyage.ships:
        return f"{counted(len(voyage.ships), 'cube')} in the bag"
    return f"Command {max(flag_command(voyage), *(ship.ship.command for ship in voyage.ships))}"
