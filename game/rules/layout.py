"""Where the hulls lie, kept from one state to the next so that it is not worked out for every question."""

import math
from collections.abc import Mapping
from itertools import compress, count
from operator import is_not
from typing import Any, NamedTuple, TypeVar

import numpy as np

from game.geometry.capsule import Capsule, circle
from game.model.battle import Battle
from game.model.state import Hazard, State, Vessel

T = TypeVar("T")
Solid = tuple[str, Capsule]
_STATES, _ANSWERS = 16, 256


class Layout:
    """The places of the vessels afloat, and the hazards. States that agree on those may share one."""

    def __init__(self, battle: Battle, vessels: list[Vessel], hazards: list[Hazard]) -> None:
        self._battle = battle
        self._monsters = _monsters(hazards)
        self._halves = np.array([battle.ships[vessel.id].length / 2 + 1e-6 for vessel in vessels])
        self._places = np.array([_place(vessel) for vessel in vessels], complex)
        self._hulls = [self._hull(vessel) for vessel in vessels]
        #: Answers that hold as long as nothing moves, and those that hold until a vessel comes or goes.
        self.answers: dict[object, Any] = {}
        self.musters: dict[object, Any] = {}

    def _hull(self, vessel: Vessel) -> tuple[float, float, float, Solid]:
        x, y, _ = vessel.pose
        solid = vessel.id, self._battle.hull(vessel.id, vessel.pose)
        return x, y, self._battle.ships[vessel.id].length / 2, solid

    def after(self, moved: dict[int, Vessel], hazards: list[Hazard], same_fates: bool) -> "Layout":
        """Another, with these vessels in their new places."""
        layout = object.__new__(Layout)
        layout._battle, layout._halves, layout._monsters = self._battle, self._halves, _monsters(hazards)
        layout._places, layout._hulls = self._places.copy(), self._hulls.copy()
        layout.answers, layout.musters = {}, self.musters if same_fates else {}
        for index, vessel in moved.items():
            layout._places[index], layout._hulls[index] = _place(vessel), self._hull(vessel)
        return layout

    def near(self, x: float, y: float, reach: float) -> list[Solid]:
        """The hulls that may come within `reach` of a point, and then every risen monster."""
        found = (abs(self._places - complex(x, y)) - self._halves < reach).nonzero()[0].tolist()
        return [
            solid
            for at_x, at_y, half, solid in map(self._hulls.__getitem__, found)
            if math.hypot(at_x - x, at_y - y) < reach + half
        ] + self._monsters

    def keep(self, question: object, answer: T) -> T:
        if len(self.answers) >= _ANSWERS:
            self.answers.clear()
        self.answers[question] = answer
        return answer


def _place(vessel: Vessel) -> complex:
    return complex(vessel.pose[0], vessel.pose[1]) if vessel.fate == "afloat" else math.inf


def _monsters(hazards: list[Hazard]) -> list[Solid]:
    return [(each.id, circle(each.at, each.radius)) for each in hazards if each.solid] if hazards else []


class _Seen(NamedTuple):
    battle: Battle
    #: Held so that nothing else can come to have its id.
    source: Mapping[str, Vessel]
    vessels: list[Vessel]
    hazards: list[Hazard]
    layout: Layout


# By the id of a state's vessels; the latest is also under 0.
_seen: dict[int, _Seen] = {}


def layout_of(battle: Battle, state: State) -> Layout:
    source = state.vessels
    vessels, hazards = [*source.values()], [*state.hazards.values()]
    seen = _seen.get(id(source))
    # A bot may have written to its copy of the state, so the contents are compared too.
    if seen and seen.battle is battle and seen.vessels == vessels and seen.hazards == hazards:
        return seen.layout
    layout = _following(seen or _seen.get(0), battle, vessels, hazards) or Layout(battle, vessels, hazards)
    if len(_seen) > _STATES:
        _seen.clear()
    _seen[0] = _seen[id(source)] = _Seen(battle, source, vessels, hazards, layout)
    return layout


def _following(
    seen: _Seen | None, battle: Battle, vessels: list[Vessel], hazards: list[Hazard]
) -> Layout | None:
    """From an earlier layout of the same vessels, of which few will have changed."""
    if seen is None or seen.battle is not battle or len(seen.vessels) != len(vessels):
        return None
    moved, same_fates = {}, True
    for index in compress(count(), map(is_not, vessels, seen.vessels)):
        now, was = vessels[index], seen.vessels[index]
        if now.id != was.id:
            return None
        if now.pose is not was.pose or now.fate != was.fate:
            moved[index] = now
            same_fates &= now.fate == was.fate
    return seen.layout.after(moved, hazards, same_fates) if moved or hazards != seen.hazards else seen.layout
