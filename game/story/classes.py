"""What the rulebook says of each ship class. The advice is worked out from the numbers, so it holds for a
scenario's own classes too."""

import math
from collections.abc import Iterator, Mapping
from dataclasses import dataclass

from game.model.battle import Battle
from game.model.numbers import NavalRules
from game.model.ships import Colour, ShipClass, Unit
from game.rules.play import half
from game.rules.units import crippled
from game.story.words import counted, dice, inches, needing, number, spelt

#: A class's numbers, by their fields.
NUMBERS = {
    "hull": "Hull",
    "crew": "Crew",
    "broadside": "Broadside",
    "bow": "Bow guns",
    "command": "Command",
    "speed": "Speed",
    "turn_radius": "Turn radius",
    "length": "Length",
    "beam": "Beam",
    "points": "Points",
}
_DISTANCES = ("speed", "turn_radius", "length", "beam")
_FAST, _LIGHT_BROADSIDE = 9, 2


@dataclass(frozen=True, slots=True)
class ClassEntry:
    id: str
    ship: ShipClass
    #: The standard class of the same key, if there is one.
    standard: ShipClass | None
    #: The battle's units that have exactly these numbers.
    units: tuple[str, ...] = ()
    colour: Colour = "red"


def class_entries(standard: Mapping[str, ShipClass], battle: Battle | None = None) -> list[ClassEntry]:
    """The battle's classes first, once for each set of numbers, and then the other standard ones."""
    sailing: dict[ShipClass, list[Unit]] = {}
    entries = []
    if battle:
        for unit in battle.units.values():
            sailing.setdefault(unit.ship, []).append(unit)
        for ship, units in sailing.items():
            names, colour = tuple(unit.name for unit in units), battle.fleet(units[0].fleet).colour
            entries.append(ClassEntry(f"unit.{units[0].id}", ship, standard.get(ship.id), names, colour))
    return entries + [ClassEntry(key, ship, ship) for key, ship in standard.items() if ship not in sailing]


def figure(ship: ShipClass, field: str) -> str:
    return (inches if field in _DISTANCES else number)(getattr(ship, field))


def how_to_use(ship: ShipClass, numbers: NavalRules) -> str:
    return next(_uses(ship, numbers))


def how_to_beat(ship: ShipClass, numbers: NavalRules) -> str:
    return next(_weaknesses(ship, numbers))


def _uses(ship: ShipClass, n: NavalRules) -> Iterator[str]:
    """Most telling first."""
    traits, guns, speed = ship.traits, max(ship.broadside, ship.bow), inches(ship.speed)
    near, needs = n.bands_to(n.shot_reach["round"])[0]
    if "lob" in traits and ship.bow:
        least, most = map(inches, n.lob_range)
        yield (
            f"Keep {least} to {most} from the enemy, behind land if you can: "
            f"her mortar lobs {dice(ship.bow)} over it."
        )
    if ship.anchored and guns:
        yield (
            f"Draw the enemy to within {inches(near)}, "
            f"where a battery of {dice(guns)} hits on {needing(needs)}."
        )
    if ship.anchored:
        yield "She can neither move nor fire, so guard her with ships that can."
    if "fireship" in traits:
        yield (
            f"Get within {inches(n.blast_range)} of several enemies and no friend, then blow up: "
            f"{dice(n.blast_dice)} against each."
        )
    if "ram" in traits and ship.speed >= n.ram_run:
        yield (
            f"Ram from {inches(n.ram_run)} to {speed} away for {dice(n.ram_dice)}, "
            f"then board with her {ship.crew} crew."
        )
    if not guns:
        yield "She has no guns, so keep her behind ships that have."
    if "flame" in traits and ship.bow:
        yield f"Attack bow on with round shot: one hit from {dice(ship.bow)} starts a fire."
    if "armoured" in traits:
        yield (
            "Lead the attack with her: she cannot be raked, "
            f"and no critical hit gets at her {ship.hull} hull."
        )
    if "regrowth" in traits:
        yield f"Trade volleys of {dice(guns)}, and draw off when hurt: she mends 1 hull every round."
    if "mistborn" in traits:
        yield (
            f"Keep fog between her and an enemy over {inches(n.fog_sight)} away: "
            f"her {dice(guns)} can fire through it."
        )
    if ship.vessels > 1:
        battery = "bows" if ship.bow > ship.broadside else "broadsides"
        together = f"all {spelt(ship.vessels)} {battery} on one target, for {dice(ship.vessels * guns)}"
        yield f"Cut across reefs to bring {together}." if "shallow" in traits else f"Bring {together}."
    if ship.bow > ship.broadside:
        yield f"Attack bow on: she has {dice(ship.bow)} ahead, and only {ship.broadside} to a side."
    if guns <= _LIGHT_BROADSIDE:
        yield f"With only {dice(guns)} to a side she is no fighter, so keep her behind ships that are."
    if ship.speed >= _FAST:
        yield (
            f"Use her {speed} move to cross a bow or stern: "
            f"raking turns {dice(guns)} into {guns + half(guns)}."
        )
    yield (
        f"Sail between two enemies: each broadside rolls {dice(guns)}, "
        f"hitting on {needing(needs)} within {inches(near)}."
    )


def _weaknesses(ship: ShipClass, n: NavalRules) -> Iterator[str]:
    """Most telling first."""
    traits = ship.traits
    hits = next(lost for lost in range(1, ship.hull + 1) if crippled(ship, ship.hull - lost))
    sinks = f"{counted(ship.hull, 'hit')} will sink"
    halves = f"{counted(hits, 'hit')} will halve her dice"
    if hits == ship.hull or max(ship.broadside, ship.bow) < 2:
        halves = f"{sinks} her"
    if "lob" in traits and ship.bow:
        yield f"Get closer than {inches(n.lob_range[0])}, where her mortar cannot fire; {halves}."
    if ship.anchored:
        yield f"Come from behind, where no gun bears and she cannot turn; {halves}."
    if "fireship" in traits:
        yield (
            "Shoot early, "
            f"since a move and the blast together reach {inches(ship.speed + n.blast_range)}; {sinks} her."
        )
    if "ram" in traits:
        reach = inches(math.ceil(ship.speed + ship.length / 2))
        yield f"Shoot from over {reach} off her middle, where her ram cannot reach; {halves}."
    if "armoured" in traits:
        yield f"Raking is wasted on her, so thin her {ship.crew} crew with grape, and board."
    if "regrowth" in traits:
        yield f"Mass your fire in one round, before she can mend; {halves}."
    if ship.vessels > 1:
        yield f"Fire before they act: one hit shakes them all, and {sinks} a vessel."
    if "flame" in traits and ship.bow:
        yield f"Keep out of her bow arc, since only those guns start fires; {halves}."
    if "mistborn" in traits:
        yield f"Fight her in clear air, where you see as well as she does; {halves}."
    if not ship.bow:
        yield f"Rake her from either end, since no gun bears ahead or astern; {halves}."
    yield f"Rake her from astern, where no gun bears; {halves}."
