"""One battle boiled down to figures. Each accumulator watches the events go by, and keeps none."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from game.geometry.pose import Point
from game.lab.decisions import Decisions, decisions_of
from game.lab.shape import Shape, shape_of
from game.model import events as e
from game.model import turn_events as t
from game.model.battle import Battle


@dataclass(frozen=True, slots=True)
class Figures:
    winner: str | None
    reason: str
    rounds: int
    scores: Mapping[str, int]
    #: The best side's score less the next best.
    margin: int

    activations: int
    half_activations: int
    #: The most activations by one fleet with none by another between them, across rounds too.
    longest_run: int
    #: The fleet that made the battle's first activation.
    first_to_act: str
    challenges: int
    challenges_won: int

    #: Units sunk in a round in which they had not yet acted.
    sunk_before_acting: int
    sinkings: tuple[Point, ...]

    #: Hull lost by vessels: in all, to events, to gunnery, and to the guns of each round's first fleet.
    hull_damage: int
    event_damage: int
    gunnery_damage: int
    opener_damage: int

    first_volley_round: int | None
    #: Volleys by kind of shot.
    volleys: Mapping[str, int]
    boardings: int

    winners: tuple[str, ...]
    #: The round in which each unit that was sunk or taken was lost.
    lost_in: Mapping[str, int]
    shape: Shape
    decisions: Decisions


class Accumulator:
    """Its public attributes are fields of `Figures`."""

    def see(self, event: e.Event) -> None:
        raise NotImplementedError

    def figures(self) -> dict[str, Any]:
        return {name: value for name, value in vars(self).items() if not name.startswith("_")}


class Ending(Accumulator):
    def __init__(self, battle: Battle) -> None:
        self._battle = battle

    def see(self, event: e.Event) -> None:
        if isinstance(event, t.RoundStarted):
            self.rounds = event.round
        elif isinstance(event, e.BattleEnded):
            self.winner, self.reason, self.scores = event.winner, event.reason, dict(event.scores)
            best, second, *_ = sorted(self._battle.by_team(event.scores).values(), reverse=True)
            self.winners, self.margin = event.winners, best - second


class Tempo(Accumulator):
    def __init__(self) -> None:
        self.activations = self.half_activations = self.longest_run = self._run = 0
        self.challenges = self.challenges_won = 0
        self.first_to_act = self._last = ""

    def see(self, event: e.Event) -> None:
        if isinstance(event, t.UnitActivated):
            self.activations += 1
            self.half_activations += event.half
            self.first_to_act = self.first_to_act or event.fleet
            self._run = self._run + 1 if event.fleet == self._last else 1
            self._last = event.fleet
            self.longest_run = max(self.longest_run, self._run)
        elif isinstance(event, t.ChallengeRolled):
            self.challenges += 1
            self.challenges_won += event.won


class Losses(Accumulator):
    def __init__(self) -> None:
        self.sunk_before_acting = 0
        self.sinkings: tuple[Point, ...] = ()
        self.lost_in: dict[str, int] = {}
        self._round = 0
        self._acted: set[str] = set()
        self._fates: dict[str, str] = {}

    def see(self, event: e.Event) -> None:
        if isinstance(event, t.RoundStarted):
            self._round = event.round
            self._acted.clear()
        elif isinstance(event, t.UnitActivated):
            self._acted.add(event.unit)
        elif isinstance(event, e.VesselLost):
            self._fates[event.unit] = event.fate
            if event.fate == "sunk":
                self.sinkings += (event.at,)
        elif isinstance(event, e.UnitLost):
            self.sunk_before_acting += self._fates.get(event.unit) == "sunk" and event.unit not in self._acted
            if self._fates.get(event.unit) in ("sunk", "taken"):
                self.lost_in[event.unit] = self._round


class Damage(Accumulator):
    def __init__(self) -> None:
        self.hull_damage = self.event_damage = self.gunnery_damage = self.opener_damage = 0
        self._opener = ""

    def see(self, event: e.Event) -> None:
        if isinstance(event, t.RoundStarted):
            self._opener = ""
        elif isinstance(event, t.UnitActivated):
            self._opener = self._opener or event.fleet
        elif isinstance(event, e.HullDamaged):
            self.hull_damage += event.amount
            if event.cause == "event":
                self.event_damage += event.amount
            elif event.cause == "gunnery":
                self.gunnery_damage += event.amount
                self.opener_damage += event.amount if event.by == self._opener else 0


class Fighting(Accumulator):
    def __init__(self) -> None:
        self.first_volley_round: int | None = None
        self.volleys: Counter[str] = Counter()
        self.boardings = self._round = 0

    def see(self, event: e.Event) -> None:
        if isinstance(event, t.RoundStarted):
            self._round = event.round
        elif isinstance(event, e.VolleyFired):
            self.first_volley_round = self.first_volley_round or self._round
            self.volleys[event.shot] += 1
        elif isinstance(event, e.BoardingFought):
            self.boardings += 1


def measure(battle: Battle, events: Sequence[e.Event]) -> Figures:
    """The figures of a finished battle."""
    accumulators = (Ending(battle), Tempo(), Losses(), Damage(), Fighting())
    for event in events:
        for accumulator in accumulators:
            accumulator.see(event)
    found = {name: value for each in accumulators for name, value in each.figures().items()}
    return Figures(**found, shape=shape_of(battle, events), decisions=decisions_of(events))
