"""A turning point, and a round, told to someone who was not there."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence

from game.model import events as e
from game.model import turn_events as t
from game.model.battle import Battle
from game.model.readout import Readout
from game.story.statistics import hit_chance
from game.story.telling import team_name
from game.story.words import listed, sentence, spelt, spelt_out
from game.ui.battle.playback import Entry

_CAUSES = t.UnitActivated | e.BoardingFought | e.HazardActed | e.FireshipIgnited | e.RefereeIntervened
_NEWS = e.UnitArrived | e.RefereeIntervened
_FATES = {"sunk": "sank", "taken": "was taken", "escaped": "got away"}


def turning_point_prose(battle: Battle, entries: Sequence[Entry], before: Readout) -> str:
    """How it came about, how the dice fell, what it cost, and what that did to the score."""
    causes = [entry.line for entry in entries if isinstance(entry.event, _CAUSES)]
    was, now = scores_in_words(battle, before), scores_in_words(battle, entries[-1].readout)
    score = [f"That made the score {now}."] if now != was else []
    return " ".join([*causes, *_gunnery(entries), *_costs(battle, entries), *score])


def _gunnery(entries: Sequence[Entry]) -> Iterator[str]:
    volleys = [entry.event for entry in entries if isinstance(entry.event, e.VolleyFired)]
    if not volleys:
        return
    raking = sum("raking" in dict(volley.dice_modifiers) for volley in volleys)
    if raking == len(volleys):
        fired = spelt_out(raking, "raking volley")
    else:
        fired = spelt_out(len(volleys), "volley") + f", {spelt(raking)} of them raking," * bool(raking)
    hits = spelt_out(sum(volley.hits for volley in volleys), "hit")
    expected = sum(len(volley.dice) * hit_chance(volley.needs) for volley in volleys)
    yield f"{sentence(fired)} scored {hits}, against {expected:.1f} expected."


def _costs(battle: Battle, entries: Sequence[Entry]) -> Iterator[str]:
    losses: defaultdict[str, Counter[str]] = defaultdict(Counter)
    ends: dict[str, str] = {}
    for entry in entries:
        match event := entry.event:
            case e.HullDamaged():
                losses[event.vessel]["hull"] += event.amount
            case e.CrewLost():
                losses[event.vessel]["crew"] += event.amount
            case e.ConditionGained(condition="fire"):
                ends[event.vessel] = "caught fire"
            case e.VesselLost() if event.fate in _FATES:
                ends[event.vessel] = _FATES[event.fate]
    for vessel in dict.fromkeys([*losses, *ends]):
        cost = listed(f"{amount} {part}" for part, amount in losses[vessel].items() if amount)
        if deeds := [each for each in (cost and f"lost {cost}", ends.get(vessel)) if each]:
            yield f"{battle.name_of(vessel)} {', and '.join(deeds)}."


def round_prose(battle: Battle, entries: Sequence[Entry]) -> str:
    """The comings and goings, and each fleet's losses."""
    news = [entry.line for entry in entries if isinstance(entry.event, _NEWS)]
    gone = [entry.event for entry in entries if isinstance(entry.event, e.VesselLost)]
    for fleet in battle.fleets:
        own = [each for each in gone if each.fleet == fleet.id and each.fate in ("sunk", "taken")]
        if own:
            names = (battle.name_of(each.vessel) + " (taken)" * (each.fate == "taken") for each in own)
            news.append(f"{battle.name_of(fleet.id)} lost {listed(names)}.")
    if escaped := [battle.name_of(each.vessel) for each in gone if each.fate == "escaped"]:
        news.append(f"{listed(escaped)} got away.")
    return " ".join([*news, *(entry.line for entry in entries if isinstance(entry.event, e.FleetWithdrew))])


def scores_in_words(battle: Battle, readout: Readout) -> str:
    totals = battle.by_team({fleet: standing.score for fleet, standing in readout.fleets.items()})
    between = "; " if len(battle.teams) < len(battle.fleets) else ", "
    return between.join(f"{team_name(battle, team)} {points}" for team, points in totals.items())
