"""What a sequencer of one's own works on. docs/sequencers.md describes it."""

import pickle
from collections.abc import Iterable, Mapping
from typing import Any

from game.model import turn_events as t
from game.model.chance import Outcomes
from game.model.inputs import Activate, Nominate, Pass, TurnDecision
from game.model.requests import AskActivate, AskNominate, TurnAsk
from game.model.turn import HALF, SPECIAL
from game.sequencers.conduct import (
    MOST_CUBES,
    check_ask,
    check_event,
    check_fleet,
    insist,
    plain_cubes,
    whole,
)
from game.sequencers.initiative import roll_order
from game.sequencers.protocol import Cue, TurnDraft
from game.sequencers.specials import next_trigger, roll_specials

_MOST_THROWS = _MOST_DICE = 100


class CountedOutcomes(Outcomes):
    """A step is run again for each throw, so one that throws for ever would never be seen to loop."""

    def __init__(self, inner: Outcomes) -> None:
        self._inner, self.throws = inner, 0

    def _count(self) -> None:
        self.throws += 1
        insist(self.throws <= _MOST_THROWS, f"rolled or drew over {_MOST_THROWS} times in one step")

    def roll(self, count: int, purpose: str, fleet: str = "", sides: int = 6) -> tuple[int, ...]:
        self._count()
        return self._inner.roll(whole(count, 0, _MOST_DICE, "a number of dice"), purpose, fleet, sides)

    def draw(self, count: int, fleet: str, bag: Mapping[str, int]) -> tuple[str, ...]:
        self._count()
        left = sum(bag.values())
        insist(left > 0, "drew from an empty bag")
        return self._inner.draw(whole(count, 1, min(left, MOST_CUBES), "a number of cubes"), fleet, bag)


class OwnDraft(TurnDraft):
    """A copy, so writing to it changes nothing. Each method checks at once, so an error has its line."""

    chance: CountedOutcomes

    def __init__(self, real: TurnDraft) -> None:
        sides, rules, turn = pickle.loads(pickle.dumps(([*real.sides.values()], real.rules, real.turn)))
        super().__init__(sides, rules, real.round, turn, CountedOutcomes(real.chance))

    @property
    def notes(self) -> Any:
        return self.turn.counted

    def emit(self, event: t.TurnEvent) -> None:
        check_event(self, event)
        super().emit(event)

    def ready(self, fleet: str) -> tuple[str, ...]:
        return super().ready(fleet) if fleet else ()

    def roll(self, count: int = 1) -> tuple[int, ...]:
        return self.chance.roll(count, "sequencer")

    def roll_order(self) -> tuple[str, ...]:
        return roll_order(self, self.in_play())

    def sea_events(self) -> Cue | None:
        notes = self.notes
        if SPECIAL not in notes:
            roll_specials(self)
        cue = next_trigger(self)
        self.note(counted=notes | {SPECIAL: self.notes[SPECIAL]})
        return cue

    def open(self, order: Iterable[str]) -> Cue:
        self.emit(t.InitiativeSet(tuple(order)))
        return Cue.OPEN

    def start_turn(self, fleet: str, units: int = 1) -> Cue:
        check_fleet(self, fleet)
        ready = len(self.ready(fleet))
        insist(ready > 0, f"started a turn for {fleet}, which has no ready unit")
        self.emit(t.FleetTurnStarted(fleet, min(ready, whole(units, 1, 10**6, "a number of units"))))
        return Cue.CONTINUE

    def ask(
        self, fleet: str, units: Iterable[str] | None = None, *, half: bool = False, may_stop: bool = False
    ) -> AskActivate:
        check_fleet(self, fleet)
        turn, offered = self.turn, tuple(dict.fromkeys(self.ready(fleet) if units is None else units))
        options = tuple(Activate(unit, bool(half)) for unit in offered)
        ask = AskActivate(fleet, options, "turn", bool(may_stop))
        if fleet != turn.fleet and not half:
            ask = AskActivate(fleet, options, "enemy_draw", ask.may_stop)
        elif turn.hand and set(offered) <= set(turn.nominees):
            ask = AskActivate(fleet, options, "hand", ask.may_stop)
        check_ask(self, ask)
        return ask

    def fill_bag(self, cubes: Mapping[str, int]) -> Cue:
        counts = {cube: whole(count, 0, 1000, "a number of cubes") for cube, count in cubes.items()}
        self.emit(t.BagFilled(dict.fromkeys((*self.in_play(), HALF, SPECIAL), 0) | counts))
        return Cue.CONTINUE

    def ask_nominees(self, fleet: str, most: int) -> AskNominate:
        check_fleet(self, fleet)
        ready, most = self.ready(fleet), whole(most, 1, MOST_CUBES, "a number of nominees")
        ask = AskNominate(fleet, ready, min(most, len(ready), plain_cubes(self.turn)))
        check_ask(self, ask)
        return ask

    def draw(self, fleet: str, count: int = 1) -> Cue:
        check_fleet(self, fleet)
        self.emit(t.CubesDrawn(fleet, self.chance.draw(count, fleet, self.turn.bag), self.turn.bag))
        return Cue.CONTINUE

    def set_aside(self, cube: str) -> Cue:
        self.emit(t.CubeSetAside(cube))
        return Cue.TRIGGER if cube == SPECIAL else Cue.CONTINUE

    def end_draw(self) -> Cue:
        ready = self.ready(self.turn.fleet)
        self.emit(t.HandResolved(self.turn.fleet, tuple(u for u in self.turn.nominees if u in ready)))
        return Cue.CONTINUE

    def carry_out(self, ask: TurnAsk, decision: TurnDecision) -> Cue:
        """What a sequencer with no `decide` does."""
        turn = self.turn
        if isinstance(decision, Activate):
            drawn = (HALF if decision.half else ask.fleet) in turn.hand
            self.emit(t.UnitActivated(ask.fleet, decision.unit, decision.half, turn.fleet if drawn else ""))
            return Cue.ACT
        if isinstance(decision, Nominate):
            self.emit(t.UnitsNominated(ask.fleet, decision.units))
        elif isinstance(decision, Pass):
            self.emit(t.PlayerTurnStopped(ask.fleet, turn.used))
        return Cue.CONTINUE
