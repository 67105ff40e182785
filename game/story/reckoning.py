"""A battle's score taken apart, and its losses by round, from what was recorded."""

from collections import Counter, defaultdict
from collections.abc import Mapping
from dataclasses import dataclass

from game.model.battle import Battle, Escort
from game.model.events import PointsScored
from game.model.readout import Standing
from game.model.record import Record
from game.model.turn_events import RoundStarted
from game.story.standing import fate, goal_name


@dataclass(frozen=True, slots=True)
class ScorePart:
    """One source of points, and what it gave each fleet."""

    name: str
    points: Mapping[str, int]


@dataclass(frozen=True, slots=True)
class Reckoning:
    parts: tuple[ScorePart, ...]
    totals: Mapping[str, int]
    #: Points sunk or taken, which withdrawal goes by: at the start, then at the end of each round.
    lost: Mapping[str, tuple[int, ...]]
    withdraws_at: Mapping[str, int]
    fates: Mapping[str, str]


def reckon(record: Record) -> Reckoning:
    """An objective that gave nobody a point is left out."""
    battle, fleets = record.battle, [fleet.id for fleet in record.battle.fleets]
    starts = [index for index, event in enumerate(record.events) if isinstance(event, RoundStarted)]
    samples = [_standings(record, events) for events in (*(starts or [0]), len(record.events))]
    last = samples[-1]
    scored: defaultdict[int | None, Counter[str]] = defaultdict(Counter)
    for event in record.events:
        if isinstance(event, PointsScored):
            scored[event.objective][event.fleet] += event.points
    parts = [
        ScorePart("Ships sunk or taken", {fleet: last[fleet].prizes for fleet in fleets}),
        ScorePart("Half for ships at half hull", {fleet: last[fleet].crippled for fleet in fleets}),
    ]
    for index in (*range(len(battle.objectives)), None):
        if scored[index].total():
            parts.append(ScorePart(_source(battle, index), {fleet: scored[index][fleet] for fleet in fleets}))
    return Reckoning(
        tuple(parts),
        {fleet: last[fleet].score for fleet in fleets},
        {fleet: tuple(sample[fleet].lost for sample in samples) for fleet in fleets},
        {fleet: last[fleet].withdraws_at for fleet in fleets},
        {fleet: fate(record.state, fleet, last[fleet]) or "in the fight" for fleet in fleets},
    )


def _standings(record: Record, events: int) -> dict[str, Standing]:
    changes = (readout.fleets for readout in record.readouts if readout.events <= events)
    return {fleet: standing for change in changes for fleet, standing in change.items()}


def _source(battle: Battle, index: int | None) -> str:
    if index is None:
        return "Monsters slain"
    goal, name = battle.objectives[index], goal_name(battle, index)
    if isinstance(goal, Escort):
        return "Ships brought to safety"
    return {"hold": f"{name} held", "sink": f"Bounty on {name}", "slay": f"{name} slain"}[goal.kind]
