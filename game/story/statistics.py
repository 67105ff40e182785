"""What a battle's events add up to: who won, where it turned, and who was lucky."""

import math
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Literal

from game.model import events as e
from game.model import turn_events as t
from game.model.apply import apply
from game.model.battle import Battle
from game.model.state import State
from game.story.ship_telling import name
from game.story.telling import headline, intervention, reason
from game.story.words import hazard_name, sentence

EPISODE_OPENERS = t.UnitActivated | e.BoardingFought | e.HazardActed | t.PhaseStarted | e.RefereeIntervened
TURNING_POINTS = 5


@dataclass(frozen=True, slots=True)
class Tally:
    """A count against what chance would give on average. `spread` is its standard deviation."""

    got: int = 0
    expected: float = 0.0
    spread: float = 0.0

    def plus(self, got: int, expected: float, variance: float) -> "Tally":
        return Tally(self.got + got, self.expected + expected, math.sqrt(self.spread**2 + variance))

    @property
    def verdict(self) -> str:
        off = (self.got - self.expected) / self.spread if self.spread else 0.0
        if abs(off) < 1:
            return "about as expected"
        return ("very " if abs(off) >= 2 else "") + ("lucky" if off > 0 else "unlucky")


@dataclass(frozen=True, slots=True)
class FleetLuck:
    """Own cubes among those that it drew, and hits among its gunnery and boarding dice."""

    cubes: Tally
    hits: Tally


@dataclass(frozen=True, slots=True)
class Moment:
    """Replay from the event at `index` to see it. `fleet` is the one that it helped, if any."""

    index: int
    round: int
    text: str
    fleet: str


@dataclass(frozen=True, slots=True)
class Mark:
    index: int
    kind: Literal["round", "sinking", "event", "referee"]
    label: str
    fleet: str = ""


@dataclass(frozen=True, slots=True)
class Summary:
    headline: str
    reason: str
    scores: Mapping[str, int]
    turning_points: tuple[Moment, ...]
    luck: Mapping[str, FleetLuck]


def summarise(battle: Battle, opening: State, events: Sequence[e.Event]) -> Summary:
    """`opening` is the state before any event. A battle need not be over."""
    states = [opening]
    for event in events:
        states.append(apply(states[-1], event))
    last = events[-1] if events else None
    ended = last if isinstance(last, e.BattleEnded) else None
    return Summary(
        headline(battle, ended) if ended else "Not yet decided",
        reason(battle, ended) if ended else f"The battle stands in round {states[-1].round}.",
        ended.scores if ended else {},
        _turning_points(battle, states, events),
        luck(battle, opening, events),
    )


def strength(battle: Battle, state: State, fleet: str) -> float:
    """Its vessels' points, each scaled by the hull it has left. Those that sailed away still count."""
    return sum(
        battle.ships[vessel.id].points * vessel.hull / battle.ships[vessel.id].hull
        for vessel in state.vessels.values()
        if vessel.fleet == fleet and vessel.fate not in ("sunk", "taken")
    )


def luck(battle: Battle, opening: State, events: Sequence[e.Event]) -> Mapping[str, FleetLuck]:
    cubes = {fleet.id: Tally() for fleet in battle.fleets}
    hits = dict(cubes)

    def rolled(vessel: str, count: int, needs: int, got: int) -> None:
        fleet, chance = opening.vessels[vessel].fleet, hit_chance(needs)
        hits[fleet] = hits[fleet].plus(got, count * chance, count * chance * (1 - chance))

    for event in events:
        if isinstance(event, t.CubesDrawn) and event.fleet:
            drawn, total = len(event.cubes), sum(event.bag.values())
            share = event.bag[event.fleet] / total
            variance = drawn * share * (1 - share) * (total - drawn) / max(1, total - 1)
            cubes[event.fleet] = cubes[event.fleet].plus(
                event.cubes.count(event.fleet), drawn * share, variance
            )
        elif isinstance(event, e.VolleyFired | e.BoardingFought):
            rolled(event.vessel, len(event.dice), event.needs, event.hits)
            if isinstance(event, e.BoardingFought):
                rolled(event.target, len(event.target_dice), event.needs, event.target_hits)
    return {fleet: FleetLuck(cubes[fleet], hits[fleet]) for fleet in cubes}


def hit_chance(needs: int) -> float:
    """A 1 always misses and a 6 always hits."""
    return (7 - min(6, max(2, needs))) / 6


def _episodes(events: Sequence[e.Event]) -> Iterator[range]:
    """The events cut into activations, boarding fights, hazards' acts and the phases between."""
    starts = [index for index, event in enumerate(events) if isinstance(event, EPISODE_OPENERS)]
    return (range(*span) for span in zip(starts, [*starts[1:], len(events)], strict=False))


def _turning_points(battle: Battle, states: Sequence[State], events: Sequence[e.Event]) -> tuple[Moment, ...]:
    """The episodes that cost the most, in order. A vessel lost also counts for the guns it takes away."""
    weighed = []
    for span in _episodes(events):
        before, after = states[span.start], states[span.stop]
        costs = {f.id: strength(battle, before, f.id) - strength(battle, after, f.id) for f in battle.fleets}
        inside = events[span.start : span.stop]
        lost = [each for each in inside if isinstance(each, e.VesselLost) and each.fate in ("sunk", "taken")]
        weight = sum(costs.values()) + sum(battle.ships[each.vessel].points for each in lost) / 2
        blows = [each for each in inside if isinstance(each, e.HullDamaged)]
        if weight > 0 and (lost or blows):
            text, fleet = _episode(battle, before, inside[0], lost, blows)
            weighed.append((weight, Moment(span.start, before.round, text, fleet)))
    chosen = sorted(weighed, key=lambda pair: -pair[0])[:TURNING_POINTS]
    return tuple(sorted((moment for _, moment in chosen), key=lambda moment: moment.index))


def _episode(
    battle: Battle, state: State, opener: e.Event, lost: list[e.VesselLost], blows: list[e.HullDamaged]
) -> tuple[str, str]:
    """A line for an episode, and the fleet that it helped."""
    if isinstance(opener, t.UnitActivated):
        actor, own = battle.name_of(opener.unit), opener.fleet
    elif isinstance(opener, e.BoardingFought):
        actor, own = battle.name_of(opener.vessel), state.vessels[opener.vessel].fleet
    else:
        actor, own = name(battle, opener.hazard.id) if isinstance(opener, e.HazardActed) else "", ""
    team = battle.team_of.get(own, ())
    if lost:
        worst = max(lost, key=lambda each: (each.fleet not in team, battle.ships[each.vessel].points))
        victim, taken = battle.name_of(worst.vessel), worst.fate == "taken"
        more = f", and {len(lost) - 1} more went with her" if len(lost) > 1 else ""
        if actor and worst.fleet not in team:
            return f"{sentence(actor)} {'captured' if taken else 'sank'} {victim}{more}.", worst.by
        return f"{victim} {'was taken' if taken else 'went down'}{more}.", worst.by
    heaviest = max(blows, key=lambda each: each.amount)
    victim = battle.name_of(heaviest.vessel)
    amount = sum(each.amount for each in blows if each.vessel == heaviest.vessel)
    if actor and state.vessels[heaviest.vessel].fleet not in team:
        return f"{sentence(actor)} tore {amount} hull from {victim}.", own
    return f"{victim} lost {amount} hull.", ""


def timeline(battle: Battle, events: Sequence[e.Event]) -> tuple[Mark, ...]:
    """What a replay's timeline shows."""
    marks = []
    for index, event in enumerate(events):
        match event:
            case t.RoundStarted():
                marks.append(Mark(index, "round", f"Round {event.round}"))
            case e.VesselLost(fate="sunk" | "taken"):
                marks.append(
                    Mark(index, "sinking", f"{battle.name_of(event.vessel)} {event.fate}", event.fleet)
                )
            case e.SpecialTriggered():
                marks.append(Mark(index, "event", sentence(hazard_name(event.name).removeprefix("the "))))
            case e.RefereeIntervened():
                marks.append(Mark(index, "referee", f"The referee {intervention(battle, event)}"))
    return tuple(marks)
