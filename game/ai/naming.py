"""The four peoples, and the names that each gives its ships."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import count
from random import Random

from game.model.ships import Look, ShipClass


@dataclass(frozen=True)
class People:
    name: str
    looks: tuple[Look, ...]
    #: Each of these is a list of names, parted by commas.
    fleets: str
    flagships: str
    ships: str
    squadrons: str


#: By the keys of the ready-made fleets.
PEOPLES = {
    "crown": People(
        "Crown Navy",
        ("galleon", "frigate", "sloop", "ketch", "merchantman", "fort"),
        "Home Squadron, Channel Guard, Western Patrol, Queen's Own, Flying Squadron, Winter Station",
        "Sovereign, Regent, Royal Oak, Dominion, Old Majesty, Coronation, High Sceptre, Paramount",
        "Vigilant, Steadfast, Thunderer, Resolute, Diligence, Halberd, Fair Warning, Constant, Lionheart, "
        "Kestrel, Audacity, Good Intent, Rampart, Sentinel, Plain Duty, Merlin, Tenacious, Bellwether, "
        "Forthright, Gallant, Prudence, Long Patience, Herald, Stalwart",
        "Terriers, Beagles, Whippets, Lurchers, Harriers, Swifts, Pipits, Ferrets, Linnets, Foxhounds",
    ),
    "corsairs": People(
        "Corsairs",
        ("galleass", "galley", "felucca", "fireship"),
        "Free Oars, Salt Brethren, Toll Takers, Night Market, Unpardoned, Equal Shares",
        "Gilded Lash, King's Ransom, Brass Sultana, Lion's Share, Grand Larceny, Stolen Crown, Tribute",
        "Scimitar, Sirocco, Barracuda, Last Laugh, Cutpurse, Bad Penny, Khamsin, Widow's Debt, Scorpion, "
        "Sly Fortune, Loaded Die, Hot Temper, Adder, No Quarter, Mirage, Gold Tooth, Simoom, Ill Gotten, "
        "Sweet Revenge, Moray, Short Shrift, Saffron, False Friend, Caracal",
        "Jackals, Hyenas, Magpies, Locusts, Hornets, Kites, Vipers, Gadflies, Shrikes, Urchins",
    ),
    "dragon": People(
        "Dragon Court",
        ("turtle", "junk", "sampan"),
        "Eastern Banner, Pearl Guard, Autumn Fleet, Lantern Host, Ninth Ministry, Jade Seal",
        "Iron Tortoise, Patient Mountain, Heaven's Gate, Bronze Elder, Long Reign, Still Thunder, Mandate",
        "Jade Breath, Ninth Ember, Paper Tiger, Plum Rain, Cinnabar, Morning Gong, Silk Thunder, "
        "Third Lantern, Quiet Brush, Peony, Late Frost, Amber Claw, Rising Smoke, Just Rebuke, Kiln, "
        "Winter Pine, Bright Edict, Moon Bridge, Lacquer Fan, Comet, Tea Smoke, Sudden Spring",
        "Cranes, Carp, Crickets, Herons, Fireflies, Swallows, Egrets, Cicadas, Orioles, Minnows",
    ),
    "tideborn": People(
        "Tideborn",
        ("ark", "wraith", "nautilus"),
        "Long Ebb, Drowned Choir, Spring Tide, Given Back, Cold Current, Deep Parish",
        "Mother Reef, Old Fathom, Sunken Chapel, First Shoal, Pearl Dowager, Slow Garden, Atoll",
        "Pale Bride, Undertow, Sea Fret, Lost Bell, Slack Water, Cold Lantern, Driftwood, Overdue, "
        "Salt Widow, Neap, Last Seen, Spindrift, Hollow Hymn, Wrack, Empty Hammock, Dim Shore, Eddy, "
        "Unreturned, Brine Sister, Low Moon, Sounding, All Hands",
        "Whelks, Cowries, Limpets, Winkles, Cockles, Conches, Elvers, Medusae, Barnacles, Razors",
    ),
}


def people_of(ship: ShipClass) -> str:
    return next(key for key, people in PEOPLES.items() if ship.look in people.looks)


def classes_of(people: str, classes: Iterable[ShipClass]) -> list[ShipClass]:
    return [ship for ship in classes if people_of(ship) == people]


def name_units(units: Sequence[ShipClass], rng: Random, taken: Iterable[str] = ()) -> list[str]:
    """A name for each unit, after its people and its role. None is repeated, and none is `taken`."""
    names, used = [], {name.casefold() for name in taken}
    for ship in units:
        people = PEOPLES[people_of(ship)]
        stock = {"flagship": people.flagships, "squadron": people.squadrons}.get(ship.role, people.ships)
        names.append(_unused(stock, used, rng))
        used.add(names[-1].casefold())
    return names


def name_fleet(people: str, rng: Random, taken: Iterable[str] = ()) -> str:
    return _unused(PEOPLES[people].fleets, {name.casefold() for name in taken}, rng)


def _unused(stock: str, used: set[str], rng: Random) -> str:
    """When the stock runs out, its names are given again with a number."""
    issues = ([name if n == 1 else f"{name} {n}" for name in stock.split(", ")] for n in count(1))
    free = ([name for name in issue if name.casefold() not in used] for issue in issues)
    return rng.choice(next(filter(None, free)))
