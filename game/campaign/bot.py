"""The computer's way through a voyage. It sees only what a player is shown."""

from collections.abc import Callable

from game.campaign.battles import PLAYER, match_for
from game.campaign.course import conclude, situation, take
from game.campaign.state import Offer, Ship, Voyage
from game.files.campaign.schema import Effect, Upgrade
from game.match.match import Match
from game.model.inputs import Concede
from game.model.record import Record
from game.rules.victory import scores

# Worths are in gold.
_SHIP, _REFIT, _COMMAND, _ENEMY_POINT = 18, 10, 8, 2
#: It breaks off when it is behind, with less than this share of the enemy's strength.
_HOPELESS = 0.45


def choose(voyage: Voyage, favourite: str = "") -> str:
    """The key of the offer to take. The `favourite` refit is taken whenever it can be."""
    offers = [offer for offer in situation(voyage).offers if not offer.refusal]
    return max(offers, key=lambda offer: _appeal(voyage, offer, favourite)).key


def _appeal(voyage: Voyage, offer: Offer, favourite: str) -> float:
    action, _, subject = offer.key.partition(":")
    ship = next((each for each in voyage.ships if each.id == offer.ship), None)
    upgrades = voyage.campaign.upgrades
    match action:
        case "sail":
            stop = voyage.stops[subject]
            harbour = min(voyage.gold / 2, 15) + _damage(voyage) / 2 if stop.then == "port" else 4
            return _worth(voyage, stop.winnings, favourite) + harbour - _ENEMY_POINT * stop.points
        case "choice":
            choice = voyage.campaign.encounters[voyage.stop.landfall].choices[int(subject)]
            hoped, feared = (_worth(voyage, each, favourite) for each in (choice, choice.otherwise))
            return (hoped * choice.chance + feared * (100 - choice.chance)) / 100 - choice.price
        case "swap" if ship and (prize := voyage.agenda[0].prize):
            return _strength(prize) - _strength(ship) - 3 * (len(ship.refits) + bool(ship.trait))
        case "trade":
            return -1
        case "keep":
            return 1
        case "fit" | "repair" if ship:
            return 100 + ship.ship.points
        case "trait":
            return _power(upgrades[subject])
        case "refit":
            return 1000 if subject == favourite else 10 * _power(upgrades[subject]) / max(1, offer.price)
        case "buy" if offer.picture:
            return 50 + offer.picture.points
        case "shore_leave":
            return 200 if voyage.morale == 1 and len(voyage.path) < voyage.legs - 1 else -1
        case "admiral":
            return 30 if voyage.ships[0].ship.command + voyage.admiral < 3 else -1
    return 0


def _strength(ship: Ship) -> float:
    return ship.ship.points * sum(ship.hulls) / ship.ship.hull


def _damage(voyage: Voyage) -> int:
    return sum(ship.ship.hull * ship.ship.vessels - sum(ship.hulls) for ship in voyage.ships)


def _power(upgrade: Upgrade) -> float:
    guns = 3 * upgrade.broadside + 1.5 * upgrade.bow
    return (
        guns + upgrade.hull + (upgrade.crew + upgrade.speed + upgrade.command) / 2 + 2 * len(upgrade.traits)
    )


def _worth(voyage: Voyage, effect: Effect, favourite: str) -> float:
    large = sum(ship.ship.vessels == 1 for ship in voyage.ships)
    morale = min(effect.morale, voyage.campaign.morale - voyage.morale)
    return (
        effect.gold
        + (-1000 if voyage.morale + morale <= 0 else morale * 30 / voyage.morale)
        + effect.admiral * _COMMAND * (voyage.sequencer == "command")
        + min(effect.hull * large, _damage(voyage))
        + effect.crew * large / 2
        + _SHIP * bool(effect.ship)
        + _REFIT * bool(effect.refit) * (3 if effect.refit == favourite else 1)
    )


def _hopeless(match: Match) -> bool:
    battle, state = match.battle, match.state
    strength = {True: 0.0, False: 0.0}
    for vessel in state.afloat():
        ship = battle.ships[vessel.id]
        strength[battle.hostile(PLAYER, vessel.fleet)] += ship.points * vessel.hull / ship.hull
    if strength[False] >= _HOPELESS * strength[True]:
        return False
    points = battle.by_team(scores(battle, state))
    return points[battle.team_of[PLAYER]] < max(points.values())


def may_break_off(voyage: Voyage) -> bool:
    """Whether the voyage would go on."""
    return voyage.morale > 1 and len(voyage.path) < voyage.legs


def fight(voyage: Voyage, level: str) -> Record:
    match, free = match_for(voyage, level), may_break_off(voyage)
    while ask := match.state.awaiting:
        if free and ask.fleet == PLAYER and match.state.activation is None and _hopeless(match):
            match.submit(Concede(PLAYER))
        else:
            match.submit(match.question().answer())
    return match.record()


def sail(
    voyage: Voyage, level: str, favourite: str = "", fight: Callable[[Voyage, str], Record] = fight
) -> Voyage:
    """Play a voyage to its end."""
    while not voyage.over:
        if voyage.stage == "battle":
            voyage = conclude(voyage, fight(voyage, level))
        else:
            voyage = take(voyage, choose(voyage, favourite))
    return voyage
