"""Who is winning, in words: the lead, each objective's state, and how near a fleet is to withdrawing."""

import math
from typing import NamedTuple

from game.model.battle import Battle, Escort, Hold, Sink, Slay
from game.model.events import FleetWithdrew
from game.model.readout import Holding, Readout, Standing
from game.model.state import State
from game.story.words import capitalised, counted, hazard_name, listed, sentence

_QUARTERS = ("North", "NE", "East", "SE", "South", "SW", "West", "NW")


class Progress(NamedTuple):
    """An objective's state: in `wordings` ever shorter, and in a sentence.

    `fleet` is the one that holds the ring, or whose ships are to be escorted or sunk.
    """

    wordings: tuple[str, ...]
    told: str
    fleet: str = ""


def leaders(battle: Battle, state: State, readout: Readout) -> tuple[str, ...]:
    """The team with most points of those that can still win, unless that is shared."""
    if state.result:
        return state.result.winners
    totals = battle.by_team({fleet: standing.score for fleet, standing in readout.fleets.items()})
    running = {
        team: total
        for team, total in totals.items()
        if any(fleet in state.in_play or _sailed_clear(state, fleet, readout.fleets[fleet]) for fleet in team)
    }
    best = [team for team, total in running.items() if total == max(running.values())]
    return best[0] if len(best) == 1 else ()


def _sailed_clear(state: State, fleet: str, standing: Standing) -> bool:
    escaped = any(vessel.fleet == fleet and vessel.fate == "escaped" for vessel in state.vessels.values())
    return escaped and fleet not in state.conceded and standing.lost < standing.withdraws_at


def fate(state: State, fleet: str, standing: Standing) -> str:
    """What has become of a fleet; nothing while it is in play."""
    if fleet in state.in_play:
        return ""
    if fleet in state.conceded:
        return "conceded"
    return "sailed off" if _sailed_clear(state, fleet, standing) else "withdrew"


def why_withdrawn(event: FleetWithdrew, standing: Standing) -> str:
    lost = f"{event.lost} of {event.points} points lost"
    if event.conceded:
        return "The fight is given up" + f", with {lost}" * bool(event.lost)
    return f"With {lost}" if event.lost >= standing.withdraws_at else "With no ship on the sea"


def fleet_standing(battle: Battle, state: State, fleet: str, standing: Standing) -> str:
    gone, limit = fate(state, fleet, standing), standing.withdraws_at
    leaves = f"must withdraw at {limit}, when that round ends"
    rest = standing.score - standing.prizes - standing.crippled
    parts = {
        "ships sunk or taken": standing.prizes,
        "ships at half hull": standing.crippled,
        "objectives and monsters": rest,
    }
    made_of = listed(f"{points} for {what}" for what, points in parts.items() if points)
    scored = counted(standing.score, "point") + f": {made_of}" * bool(made_of)
    return capitalised(
        f"{battle.name_of(fleet)} scored {scored}. The fleet has lost {standing.lost} "
        f"of its own {battle.fleet(fleet).points}, sunk or taken, and {gone or leaves}."
    )


def goal_name(battle: Battle, index: int) -> str:
    """An objective in a word or two. A ring goes by where it lies."""
    match goal := battle.objectives[index]:
        case Hold():
            rings = {n: _quarter(battle, g) for n, g in enumerate(battle.objectives) if isinstance(g, Hold)}
            alike = [n for n, quarter in rings.items() if quarter == rings[index]]
            number = f" {alike.index(index) + 1}" * (len(alike) > 1)
            return f"{rings[index]} ring{number}" if len(rings) > 1 else "The ring"
        case Escort():
            return "Escort"
        case Sink():
            return battle.name_of(goal.unit)
        case Slay():
            return sentence(hazard_name(goal.monster).removeprefix("the "))


def _quarter(battle: Battle, hold: Hold) -> str:
    east, north = hold.at[0] / battle.sea.width - 0.5, 0.5 - hold.at[1] / battle.sea.height
    if math.hypot(east, north) < 0.1:
        return "Middle"
    return _QUARTERS[round(math.atan2(east, north) / math.tau * 8) % 8]


def ring_words(battle: Battle, hold: Hold, holding: Holding | None) -> tuple[str, str]:
    """Who would score a ring now; and, if it is disputed, each side's points inside, most first."""
    worth = f"{hold.points} a round"
    if holding is None or not holding.fleets:
        return f"Hold: {worth}", ""
    sides = sorted(filter(None, battle.by_team(holding.fleets).values()), reverse=True)
    inside = " v ".join(map(str, sides)) if len(sides) > 1 else ""
    if not holding.holder:
        return "Contested", inside
    return f"{battle.fleet(holding.holder).colour.title()} holds: {worth}", inside


def progress(battle: Battle, state: State, readout: Readout, index: int) -> Progress:
    match goal := battle.objectives[index]:
        case Hold():
            return _held(battle, goal, readout.holds.get(index))
        case Escort():
            fates = [vessel.fate for vessel in state.vessels.values() if vessel.unit in goal.units]
            safe, lost = fates.count("escaped"), fates.count("sunk") + fates.count("taken")
            words, brief = f"{safe} of {len(fates)} safe", f"{safe}/{len(fates)}"
            return Progress((words, f"{brief} safe", brief), f"{words}, {lost or 'none'} lost.", goal.fleet)
        case Sink():
            return _hunted(battle, state, goal, scored=index in state.achieved)
        case Slay():
            name = sentence(hazard_name(goal.monster))
            if monster := state.hazards.get(goal.monster):
                hull = max(monster.hull, 0)
                words = f"{hull} of {monster.full_hull} hull"
                return Progress((words, f"{hull} hull", str(hull)), f"{name} has {words} left.")
            gone = "slain" if goal.monster in state.wounds else "gone"
            return Progress((gone,), f"{name} is {gone}.")


def _hunted(battle: Battle, state: State, goal: Sink, *, scored: bool) -> Progress:
    fates = [vessel.fate for vessel in state.vessels.values() if vessel.unit == goal.unit]
    name, fleet = battle.name_of(goal.unit), battle.name_of(goal.fleet)
    owner = battle.units[goal.unit].fleet
    if all(each in ("sunk", "taken") for each in fates):
        when = "scored" if scored else "will score at the end of the round"
        how = "sunk" if "sunk" in fates else "taken"
        return Progress((how,), f"With {name} {how}, {fleet} {when}.", owner)
    if any(each in ("escaped", "withdrawn") for each in fates):
        return Progress(("got away", "gone"), capitalised(f"{name} got away."), owner)
    return Progress((f"bounty {goal.points}", "hunt"), f"Not yet sunk or taken: {name}.", owner)


def _held(battle: Battle, hold: Hold, holding: Holding | None) -> Progress:
    if holding is None or not holding.fleets:
        return Progress(("empty", "free"), "Nobody is inside.")
    inside = listed(f"{battle.name_of(fleet)} {points}" for fleet, points in holding.fleets.items())
    if not holding.holder:
        return Progress(("contested", "tied"), f"Nobody would score it now. Points inside: {inside}.")
    colour = battle.fleet(holding.holder).colour.title()
    told = f"{battle.name_of(holding.holder)} would score it now. Points inside: {inside}."
    return Progress((f"{colour} +{hold.points}", f"+{hold.points}"), capitalised(told), holding.holder)
