"""Small battles set up by hand, and ways to drive them with chosen dice."""

from dataclasses import replace
from itertools import accumulate

from game.engine.step import ask_afresh, opening, step
from game.files.scenario.catalogue import naval_numbers, ship_classes
from game.geometry.pose import Pose
from game.model.apply import apply
from game.model.battle import Battle, Sea, Zone
from game.model.inputs import Rolled
from game.model.numbers import HouseRules
from game.model.requests import Roll
from game.model.ships import Fleet, Unit
from game.model.state import Activation, Chore, State
from game.model.turn import Turn
from game.rules.deployment import deploy

# The tests' figures come from these numbers, whatever tuning does to the shipped classes.
_NUMBERS = ("length", "beam", "speed", "turn_radius", "hull", "crew", "broadside", "bow", "points")
_PINNED = {
    "galleon": (6, 1.8, 7, 5, 15, 8, 6, 2, 12),
    "frigate": (4.5, 1.3, 9, 4, 10, 5, 4, 1, 7),
    "sloop": (2.5, 0.8, 10, 2.5, 2, 2, 2, 0, 2),
}


def ship(kind, x, y, heading=0, **changes):
    numbers = dict(zip(_NUMBERS, _PINNED[kind], strict=True)) | changes
    return replace(ship_classes()[kind], **numbers), Pose(x, y, heading)


def table(*, rounds=8, objectives=(), sea=None, **fleets):
    """`table(red={"a": ship("frigate", 10, 10)}, black=...)`: 60 by 36, wind from the north."""
    made = tuple(
        Fleet(
            fleet,
            fleet.title(),
            fleet,
            fleet,
            tuple(Unit(u, u.title(), fleet, s) for u, (s, _) in units.items()),
        )
        for fleet, units in fleets.items()
    )
    zones = tuple(Zone(fleet, (0, 0, 60, 36), 0, initiative=i == 0) for i, fleet in enumerate(fleets))
    water = Sea(**{"width": 60, "height": 36, "wind_from": 0, **(sea or {})})
    rules = HouseRules(special_cubes=0)
    battle = Battle(
        "test", "Test", "", "", rounds, "command", rules, naval_numbers(), water, zones, made, objectives
    )
    return deploy(battle, {unit: pose for units in fleets.values() for unit, (_, pose) in units.items()})


def as_in_format_1(battle):
    """With no way, sea room, weather gauge or last crew."""
    return replace(battle, numbers=replace(battle.numbers, way=0, sea_room=0, gauge_angle=0, last_crew=0))


def square(left, top, right, bottom):
    return (left, top), (right, top), (right, bottom), (left, bottom)


def states_of(record):
    """The state before each of a record's events, and after the last."""
    return list(accumulate(record.events, apply, initial=record.opening))


class Bench:
    """A battle put straight into the middle of a round."""

    def __init__(self, battle, round=1):
        self.battle = battle
        order = tuple(fleet.id for fleet in battle.fleets)
        turn = Turn("command", order=order, holder=order[0], stage="turns", last_activator=order[0])
        self.state: State = replace(opening(battle), round=round, phase="activations", turn=turn)
        self.events = []

    def set(self, vessel, **changes):
        changed = replace(self.state.vessels[vessel], **changes)
        self.state = replace(self.state, vessels={**self.state.vessels, vessel: changed})
        return self

    def run(self, *chores, dice=()):
        """Play chores, and then go on with the round."""
        self.state, self.events = ask_afresh(self.battle, replace(self.state, agenda=chores))
        return self._roll(dice)

    def acted(self, *units):
        marks = {**self.state.turn.marks, **dict.fromkeys(units, "cube")}
        self.state = replace(self.state, turn=replace(self.state.turn, marks=marks))
        return self

    def activate(self, unit, half=False):
        self.state = replace(self.acted(unit).state, activation=Activation(unit, half))
        return self.run(Chore("orders"), Chore("sequence"))

    def end_phase(self, dice=()):
        return self.run(Chore("end"), dice=dice)

    def give(self, decision, dice=()):
        self.state, self.events = step(self.battle, self.state, decision)
        return self._roll(dice)

    def _roll(self, dice):
        left = list(dice)
        while left:
            assert isinstance(self.state.awaiting, Roll), f"{left} were not rolled"
            count = self.state.awaiting.count
            self.state, events = step(self.battle, self.state, Rolled(tuple(left[:count])))
            self.events += events
            del left[:count]
        return self

    def __getitem__(self, vessel):
        return self.state.vessels[vessel]

    def seen(self, kind):
        return [event for event in self.events if event.type == kind]
