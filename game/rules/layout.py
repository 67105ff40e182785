"""Where the hulls lie, kept from one state to the next so that it is not worked out for every question."""

import math
from collections.abc import Mapping
from itertools import compress, count
from operator import is_not, itemgetter
from typing import Any, TypeVar

from game.geometry.capsule import Capsule, circle
from game.model.battle import Battle
from game.model.state import Hazard, State, Vessel

T = TypeVar("T")
Solid = tuple[str, Capsule]
# Its place in the scenario's order, its centre, half its length, and its hull.
_Entry = tuple[int, float, float, float, Solid]
_SOLID = itemgetter(1)
_STATES, _ANSWERS = 16, 256
# Hulls are filed by squares of this many inches, if there are more than a few.
_SQUARE, _FEW = 24, 32


class Layout:
    """The places of the vessels afloat, and the hazards. States that agree on those may share one."""

    def __init__(self, battle: Battle, vessels: list[Vessel], hazards: list[Hazard]) -> None:
        self._side = _SQUARE if len(vessels) > _FEW else math.inf
        self._longest = max((ship.length for ship in battle.ships.values()), default=0)
        self._squares: dict[tuple[int, int], dict[int, _Entry]] = {}
        self._monsters = _monsters(hazards)
        #: Answers that hold as long as nothing moves, and those that hold until a vessel comes or goes.
        self.answers: dict[object, Any] = {}
        self.musters: dict[object, Any] = {}
        for index, vessel in enumerate(vessels):
            self._file(battle, index, vessel)

    def _square(self, vessel: Vessel) -> dict[int, _Entry]:
        """Its own copy, since other layouts share the rest."""
        key = int(vessel.pose[0] / self._side), int(vessel.pose[1] / self._side)
        square = self._squares[key] = {**self._squares.get(key, {})}
        return square

    def _file(self, battle: Battle, index: int, vessel: Vessel) -> None:
        if vessel.fate == "afloat":
            x, y, _ = vessel.pose
            solid = vessel.id, battle.hull(vessel.id, vessel.pose)
            self._square(vessel)[index] = index, x, y, battle.ships[vessel.id].length / 2, solid

    def after(
        self, battle: Battle, moves: list[tuple[int, Vessel, Vessel]], hazards: list[Hazard]
    ) -> "Layout":
        """Another, from the index of each vessel that has moved, come or gone, as it was and as it is."""
        layout = object.__new__(Layout)
        layout._side, layout._longest, layout._squares = self._side, self._longest, self._squares.copy()
        layout._monsters, layout.answers, layout.musters = _monsters(hazards), {}, self.musters
        for index, was, now in moves:
            if was.fate != now.fate:
                layout.musters = {}
            layout._square(was).pop(index, None)
            layout._file(battle, index, now)
        return layout

    def near(self, x: float, y: float, reach: float) -> list[Solid]:
        """The hulls that may come within `reach` of a point, in order, and then every risen monster."""
        side, far, hypot = self._side, reach + self._longest, math.hypot
        squares = [*self._squares.values()]
        if len(squares) > 1 and 4 * (far / side) ** 2 < len(squares):
            squares = [
                square
                for column in range(int((x - far) / side), int((x + far) / side) + 1)
                for row in range(int((y - far) / side), int((y + far) / side) + 1)
                if (square := self._squares.get((column, row)))
            ]
        found = []
        for square in squares:
            for index, cx, cy, half, solid in square.values():
                if hypot(cx - x, cy - y) < reach + half:
                    found.append((index, solid))
        found.sort()
        return [*map(_SOLID, found), *self._monsters]

    def around(self, area: Capsule) -> list[Solid]:
        """The same for those that may touch an area."""
        return self.near(*area.centre, math.dist(area[:2], area[2:4]) / 2 + area.radius + 0.01)

    def keep(self, question: object, answer: T) -> T:
        if len(self.answers) >= _ANSWERS:
            self.answers.clear()
        self.answers[question] = answer
        return answer


def _monsters(hazards: list[Hazard]) -> list[Solid]:
    return [(each.id, circle(each.at, each.radius)) for each in hazards if each.solid] if hazards else []


# A state's vessels, held so that nothing else can come to have their id; what it held; and its layout.
_Seen = tuple[Mapping[str, Vessel], list[Vessel], list[Hazard], Layout]


def layout_of(battle: Battle, state: State) -> Layout:
    # By the id of a state's vessels. The latest is also under 0.
    recent: dict[int, _Seen] = battle.memo.setdefault(Layout, {})
    source = state.vessels
    vessels, hazards = [*source.values()], [*state.hazards.values()]
    seen = recent.get(id(source))
    # A bot may have written to its copy of the state, so the contents are compared too.
    if seen and seen[1] == vessels and seen[2] == hazards:
        return seen[3]
    seen = seen or recent.get(0)
    layout = (seen and _following(battle, seen, vessels, hazards)) or Layout(battle, vessels, hazards)
    if len(recent) > _STATES:
        recent.clear()
    recent[0] = recent[id(source)] = source, vessels, hazards, layout
    return layout


def _following(battle: Battle, seen: _Seen, vessels: list[Vessel], hazards: list[Hazard]) -> Layout | None:
    """From an earlier layout of the same vessels, of which few will have changed."""
    _, earlier, earlier_hazards, layout = seen
    if len(earlier) != len(vessels):
        return None
    moves = []
    for index in compress(count(), map(is_not, vessels, earlier)):
        was, now = earlier[index], vessels[index]
        if now.id != was.id:
            return None
        if now.pose is not was.pose or now.fate != was.fate:
            moves.append((index, was, now))
    return layout.after(battle, moves, hazards) if moves or hazards != earlier_hazards else layout
