"""Drives a sequencer with a bare list of units, as a table would."""

from dataclasses import replace

from game.model.chance import ChanceNeeded, Outcomes, check_outcome
from game.model.inputs import Activate, Drawn, Nominate, Rolled
from game.model.numbers import HouseRules
from game.model.turn import Turn
from game.model.turn_events import RoundStarted, turn_after
from game.sequencers import proceed
from game.sequencers.protocol import Cue, Side, TurnDraft


class Club:
    """`Club("bag", a=5, b=5)` has units a1 to a5 and b1 to b5. It stops wherever a caller must."""

    def __init__(self, sequencer, command=None, holder="a", rules=None, **units):
        self.rules = HouseRules(**{"special_cubes": 0, **(rules or {})})
        self.sides = [
            Side(
                fleet,
                (command or {}).get(fleet, 3),
                tuple(f"{fleet}{i + 1}" for i in range(n)),
                fleet == holder,
            )
            for fleet, n in units.items()
        ]
        self.turn, self.round = Turn(sequencer), 0
        self.events, self.cues, self.pending, self.outcomes = [], [], None, ()
        self.next_round()

    def next_round(self, round=None):
        self.round = round or self.round + 1
        self.turn = turn_after(self.turn, RoundStarted(self.round, {}, self.turn.sequencer))
        self.events = []
        return self.go()

    def go(self):
        while True:
            draft = TurnDraft(self.sides, self.rules, self.round, self.turn, Outcomes(self.outcomes))
            try:
                self.now = proceed(draft, self.pending)
            except ChanceNeeded as need:
                self.now = need.request
                return self
            finally:
                self.pending = None
            self.turn, self.outcomes = draft.turn, ()
            self.events += draft.events
            if self.now not in (Cue.CONTINUE, Cue.OPEN):
                return self

    def decide(self, decision):
        self.pending = decision
        return self.go()

    def chance(self, outcome):
        check_outcome(self.now, outcome)
        self.outcomes += (outcome,)
        return self.go()

    def roll(self, *faces):
        while faces:
            count = self.now.count
            self.chance(Rolled(faces[:count]))
            faces = faces[count:]
        return self

    def draw(self, units, cubes):
        return self.decide(Nominate(tuple(units.split()))).chance(Drawn(tuple(cubes.split())))

    def act(self, unit, half=False):
        """Choose a unit, and play its activation."""
        assert self.decide(Activate(unit, half)).now is Cue.ACT
        return self.go()

    def sink(self, *units):
        self.sides = [
            replace(side, units=tuple(u for u in side.units if u not in units)) for side in self.sides
        ]
        return self

    def ready(self, fleet):
        return [u for side in self.sides if side.id == fleet for u in side.units if u not in self.turn.marks]

    def seen(self, kind):
        return [event for event in self.events if event.type == kind]

    def acted(self):
        return [(event.unit, event.half) for event in self.seen("unit_activated")]
