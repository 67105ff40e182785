"""Laying the active unit's guns: which volleys there are, and why a target cannot be hit."""

import math
from collections import Counter
from functools import cached_property

from game.engine.odds import volley_worth
from game.engine.targets import volleys
from game.geometry.pose import bearing, turn_between
from game.model.battle import Battle
from game.model.inputs import Fire, IllegalInput
from game.model.numbers import Battery, Shot
from game.model.state import State, Vessel
from game.rules.gunnery import Volley, aim
from game.rules.units import vessels_of

#: Volleys at one target, in the order of firing.
Salvo = tuple[Volley, ...]


class Guns:
    """The volleys of one kind of shot from one position. With a `firer`, only that vessel's."""

    def __init__(self, battle: Battle, state: State, shot: Shot, firer: str = "") -> None:
        self.battle, self.state, self.shot, self.firer = battle, state, shot, firer

    @cached_property
    def volleys(self) -> list[Volley]:
        """Best first. Of two as good, the battery with less else to shoot at comes first."""
        found = [
            each
            for each in volleys(self.battle, self.state, (self.shot,))
            if self.firer in ("", each.fire.vessel)
        ]
        choices = Counter((each.fire.vessel, each.fire.battery) for each in found)

        def rank(volley: Volley) -> tuple[float, int]:
            return -volley_worth(self.battle, self.state, volley), choices[
                volley.fire.vessel, volley.fire.battery
            ]

        return sorted(found, key=rank)

    def at(self, target: str) -> Salvo:
        """Every battery that bears on it."""
        return tuple(volley for volley in self.volleys if volley.fire.target == target)

    @cached_property
    def salvos(self) -> list[Salvo]:
        """All that bears on each target, the best first; and then single batteries out of those."""
        whole = [self.at(target) for target in dict.fromkeys(each.fire.target for each in self.volleys)]
        whole.sort(key=lambda salvo: -sum(volley_worth(self.battle, self.state, each) for each in salvo))
        return whole + [(volley,) for salvo in whole if len(salvo) > 1 for volley in salvo]

    @cached_property
    def spread(self) -> list[Salvo]:
        """Every battery at its best target."""
        best = {(each.fire.vessel, each.fire.battery): each for each in reversed(self.volleys)}.values()
        chosen = [each for each in self.volleys if each in best]
        targets = dict.fromkeys(each.fire.target for each in chosen)
        return [tuple(each for each in chosen if each.fire.target == target) for target in targets]

    def why_not(self, target: str) -> str:
        """The trouble with the battery that comes nearest to firing at a target."""
        battle, state = self.battle, self.state
        assert state.activation is not None
        place = state.hazards[target].at if target in state.hazards else state.vessels[target].pose.point
        ours = [v for v in vessels_of(battle, state, state.activation.unit) if self.firer in ("", v.id)]

        def facing(vessel: Vessel) -> Battery:
            off = turn_between(vessel.pose.heading, bearing(vessel.pose.point, place))
            return "bow" if abs(off) < 45 else "port" if off < 0 else "starboard"

        spent = state.activation.fired
        vessel = min(ours, key=lambda v: ((v.id, facing(v)) in spent, math.dist(v.pose.point, place)))
        battery = facing(vessel)
        try:
            aim(battle, state, Fire(vessel.id, battery, target, self.shot))
        except IllegalInput as refusal:
            return str(refusal)
        return f"The {battery} battery of {battle.name_of(vessel.id)} has already fired."
