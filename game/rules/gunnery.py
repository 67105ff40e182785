"""Gunnery: the dice of a volley, and what its hits do."""

import math
from operator import itemgetter
from typing import NamedTuple

from game.geometry.capsule import circle, gap
from game.geometry.pose import Point, bearing, turn_between
from game.model import events as e
from game.model.battle import Battle
from game.model.inputs import Fire, IllegalInput
from game.model.numbers import BATTERIES, SHOTS, Battery, NavalRules, Shot
from game.model.state import State, Vessel
from game.rules import damage
from game.rules.layout import layout_of
from game.rules.play import Play, count_hits, half
from game.rules.sight import OUT_OF_ARC, OUT_OF_REACH, Sighting, Sightlines, sightlines
from game.rules.units import command_ship, crippled, vessels_of
from game.rules.waters import LAND

SIXES_FOR_CRITICAL = 2
_CHANGE = itemgetter(1)


class Volley(NamedTuple):
    """A legal order to fire, with the dice that it will roll."""

    fire: Fire
    range: float
    at: Point
    dice: int
    needs: int
    base_dice: int
    base_needs: int
    dice_modifiers: tuple[e.Modifier, ...]
    needs_modifiers: tuple[e.Modifier, ...]


def is_mortar(battle: Battle, vessel: str, battery: Battery) -> bool:
    return battery == "bow" and "lob" in battle.ships[vessel].traits


def reach_of(battle: Battle, vessel: str, battery: Battery, shot: Shot = "round") -> float:
    numbers = battle.numbers
    return numbers.lob_range[1] if is_mortar(battle, vessel, battery) else numbers.shot_reach[shot]


def guns_of(battle: Battle, vessel: Vessel, battery: Battery) -> int:
    """A battery's dice, less any knocked out."""
    ship = battle.ships[vessel.id]
    return ship.bow if battery == "bow" else max(0, ship.broadside - ("guns" in vessel.conditions))


def sightlines_of(battle: Battle, state: State, vessel: Vessel) -> Sightlines:
    layout, question = layout_of(battle, state), (vessel.id, vessel.pose)
    view: Sightlines | None = layout.answers.get(question)
    if view:
        return view
    reach = max(reach_of(battle, vessel.id, "bow"), *battle.numbers.shot_reach.values())
    return layout.keep(question, sightlines(battle, state, layout, vessel, reach))


def aim(battle: Battle, state: State, fire: Fire) -> Volley:
    """The volley that an order gives, or why it cannot be fired. Whose turn it is does not matter here."""
    vessel, name = state.vessels[fire.vessel], battle.name_of(fire.target)
    if fire.battery not in BATTERIES or fire.shot not in SHOTS:
        raise IllegalInput("Fire a port, starboard or bow battery, with round, chain or grape shot.")
    target, monster = state.vessels.get(fire.target), state.hazards.get(fire.target)
    if not (target.afloat if target else monster and monster.solid):
        raise _refusal(f"{name} is not there to be shot at.")
    if target and not battle.hostile(vessel.fleet, target.fleet):
        raise _refusal(f"{name} is on your own side.")
    if not guns_of(battle, vessel, fire.battery):
        raise _refusal(f"{battle.name_of(vessel.id)} has no {fire.battery} guns.")
    mortar = is_mortar(battle, vessel.id, fire.battery)
    if fire.shot != "round" and (mortar or monster):
        raise _refusal("A mortar fires only round shot." if mortar else f"Only round shot can harm {name}.")
    reach = reach_of(battle, vessel.id, fire.battery, fire.shot)
    seen = sightlines_of(battle, state, vessel).sight(fire.target, fire.battery, reach, mortar)
    if isinstance(seen, str):
        raise _refusal(f"{name} is {_unseen(battle, fire, reach, seen)}.")
    if mortar and seen.range < battle.numbers.lob_range[0]:
        raise _refusal(f'{name} is too close for the mortar, which needs {battle.numbers.lob_range[0]:g}".')
    return volley_of(battle, state, fire, seen)


def _refusal(reason: str) -> IllegalInput:
    return IllegalInput("T" + reason[1:] if reason.startswith("the ") else reason)


def _unseen(battle: Battle, fire: Fire, reach: float, why: str) -> str:
    if why == OUT_OF_REACH:
        return f'beyond the {reach:g}" reach of {fire.shot} shot'
    if why == OUT_OF_ARC:
        return f"outside the {fire.battery} arc"
    if why == LAND:
        return "behind the island"
    return "hidden by fog" if why.startswith("fog:") else f"behind {battle.name_of(why)}"


def rakes(battle: Battle, origin: Point, target: Vessel) -> bool:
    off_bow = abs(turn_between(target.pose.heading, bearing(target.pose[:2], origin)))
    exposed = "armoured" not in battle.ships[target.id].traits
    return exposed and min(off_bow, 180 - off_bow) <= battle.numbers.rake_angle


def has_gauge(battle: Battle, state: State, heading: float, distance: float) -> bool:
    """Whether a shot on that heading, at that range, has the weather gauge."""
    numbers = battle.numbers
    return distance <= numbers.gauge_range and (
        0 < numbers.gauge_angle >= abs(turn_between(state.wind_from + 180, heading)) - 1e-6
    )


def firer_modifiers(battle: Battle, state: State, vessel: Vessel) -> list[e.Modifier]:
    """Changes to the number needed that hold whatever the target."""
    modifiers = []
    if "blessed" in vessel.conditions:
        modifiers.append(("blessed", -1))
    if "shaken" in vessel.conditions:
        modifiers.append(("shaken", 1))
    if state.weather == "gale":
        modifiers.append(("gale", 1))
    leader = command_ship(battle, state, vessel.unit)
    if leader and math.dist(leader.pose[:2], vessel.pose[:2]) > battle.numbers.command_range:
        modifiers.append(("straggler", 1))
    return modifiers


def target_modifiers(battle: Battle, state: State, target: Vessel) -> list[e.Modifier]:
    """Changes to the number needed that hold whoever fires."""
    modifiers = []
    if target.speed < battle.ships[target.id].speed:
        modifiers.append(("rigging", -1))
    if target.unit not in state.turn.marks:
        modifiers.append(("first_strike", -1))
    return modifiers


def dice_of(battle: Battle, vessel: Vessel, battery: Battery, raking: bool) -> tuple[int, list[e.Modifier]]:
    """The dice that a battery rolls, and how they came to differ from its class's."""
    ship = battle.ships[vessel.id]
    dice = guns_of(battle, vessel, battery)
    modifiers = [("guns", dice - (ship.bow if battery == "bow" else ship.broadside))]
    if raking:
        modifiers.append(("raking", half(dice)))
        dice += half(dice)
    if crippled(ship, vessel.hull):
        modifiers.append(("crippled", half(dice) - dice))
        dice = half(dice)
    return dice, modifiers


def bounded(needs: int) -> int:
    """A 1 always misses and a 6 always hits."""
    return 2 if needs < 2 else 6 if needs > 6 else needs


def _banded(numbers: NavalRules, distance: float) -> int:
    for limit, needs in numbers.range_bands:
        if distance <= limit:
            return needs
    return 6


def volley_of(battle: Battle, state: State, fire: Fire, seen: Sighting) -> Volley:
    """The dice for a target that has been sighted."""
    vessel, target = state.vessels[fire.vessel], state.vessels.get(fire.target)
    ship, numbers, origin = battle.ships[vessel.id], battle.numbers, vessel.pose[:2]
    mortar = is_mortar(battle, vessel.id, fire.battery)

    base_dice = ship.bow if fire.battery == "bow" else ship.broadside
    raking = target is not None and not mortar and rakes(battle, origin, target)
    dice, among_dice = dice_of(battle, vessel, fire.battery, raking)

    base_needs = numbers.lob_needs if mortar else _banded(numbers, seen.range)
    on_needs = firer_modifiers(battle, state, vessel)
    if target:
        on_needs += target_modifiers(battle, state, target)
    centre = target.pose[:2] if target else state.hazards[fire.target].at
    if has_gauge(battle, state, bearing(origin, centre), seen.range):
        on_needs.append(("weather_gauge", -1))
    needs = bounded(base_needs + sum(map(_CHANGE, on_needs)))
    changed = tuple(filter(_CHANGE, among_dice))
    return Volley(fire, seen.range, seen.at, dice, needs, base_dice, base_needs, changed, tuple(on_needs))


def fire_volley(play: Play, volley: Volley) -> None:
    fire = volley.fire
    vessel = play.state.vessels[fire.vessel]
    dice = play.chance.roll(volley.dice, "volley", vessel.fleet)
    hits = count_hits(dice, volley.needs)
    play.emit(
        e.VolleyFired(
            vessel.unit, vessel.id, fire.target, volley.needs, dice, hits, fire.battery, fire.shot,
            volley.range, volley.at, volley.base_dice, volley.base_needs,
            volley.dice_modifiers, volley.needs_modifiers,
        )
    )  # fmt: skip
    damage.end(play, vessel.id, "blessed")
    if hits and fire.target in play.state.hazards:
        _wound_monster(play, fire.target, hits, vessel.fleet)
    elif hits:
        _hit_vessel(play, fire, dice, hits, vessel.fleet)


def _hit_vessel(play: Play, fire: Fire, dice: tuple[int, ...], hits: int, by: str) -> None:
    battle, target = play.battle, fire.target
    if fire.shot == "chain":
        damage.tear_rigging(play, target, hits, "gunnery", by)
    elif fire.shot == "grape":
        damage.thin_crew(play, target, hits, "gunnery", by)
    else:
        damage.damage_hull(play, target, hits, "gunnery", by)
        exposed = play.state.vessels[target].afloat and "armoured" not in battle.ships[target].traits
        if exposed and dice.count(6) >= SIXES_FOR_CRITICAL:
            damage.roll_critical(play, target, by)
        if fire.battery == "bow" and "flame" in battle.ships[fire.vessel].traits:
            damage.gain(play, target, "fire")
    unit = play.state.vessels[target].unit
    if unit not in play.state.turn.marks:
        for vessel in vessels_of(battle, play.state, unit):
            damage.gain(play, vessel.id, "shaken")


def _wound_monster(play: Play, monster_id: str, hits: int, by: str) -> None:
    monster = play.state.hazards[monster_id]
    play.emit(e.MonsterWounded(monster_id, min(hits, monster.hull), by))
    if hits >= monster.hull:
        play.emit(e.HazardLeft(monster_id, "slain", by))
        if monster.points:
            play.emit(e.PointsScored(by, monster.points, "monster"))


def in_blast(battle: Battle, state: State, fireship: Vessel) -> list[Vessel]:
    """Every other vessel, friend or foe, that a fireship's blast would reach."""
    blast = circle(fireship.pose.point, battle.numbers.blast_range)
    return [v for v in state.afloat() if v.id != fireship.id and gap(blast, battle.hull(v.id, v.pose)) <= 0]


def check_ignite(battle: Battle, state: State, vessel: Vessel) -> None:
    if "fireship" not in battle.ships[vessel.id].traits:
        raise IllegalInput(f"{battle.name_of(vessel.id)} is not a fireship.")
    if not any(battle.hostile(vessel.fleet, other.fleet) for other in in_blast(battle, state, vessel)):
        raise IllegalInput(f"No enemy is within the blast's {battle.numbers.blast_range:g}\".")


def ignite(play: Play, vessel: Vessel) -> None:
    numbers = play.battle.numbers
    play.emit(e.FireshipIgnited(vessel.unit, vessel.id, numbers.blast_range))
    for other in in_blast(play.battle, play.state, vessel):
        dice, needs = numbers.blast_dice, numbers.blast_needs
        if hits := damage.strike(play, other.id, dice, needs, "blast", vessel.id, vessel.fleet):
            # Harm to an ally earns no credit for its loss.
            by = vessel.fleet if play.battle.hostile(vessel.fleet, other.fleet) else other.fleet
            damage.damage_hull(play, other.id, hits, "blast", by)
            damage.gain(play, other.id, "fire")
    damage.lose_vessel(play, vessel.id, "sunk")
