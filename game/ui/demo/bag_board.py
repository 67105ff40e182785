"""The demo's bag: cut away to show its cubes, with the hand beside it and a legend below."""

import math
from collections import Counter
from collections.abc import Callable
from functools import lru_cache
from random import Random

from pygame import FRect, Vector2

from game.model import turn_events as t
from game.model.battle import Battle
from game.model.state import State
from game.model.turn import HALF, SPECIAL, Turn
from game.ui.art import icons
from game.ui.battle.panels.bag import shown_bag, unspent
from game.ui.battle.panels.marks import colour_of, cube_name, draw_cube
from game.ui.battle.playback import Beat, Playback
from game.ui.battle.presenter.pacing import NEXT_CUBE, SHAKE, TUMBLE
from game.ui.demo import furniture
from game.ui.demo.furniture import HEADING, ICON, LegendRow
from game.ui.widgets.canvas import Canvas

#: Seconds to fill the bag, and for one cube's flight into it.
FILLING, _FLIGHT = 3.2, 1.0
_BAG, _HAND, _ON_SHIP = 330, 92, 40
_LINING = FRect(-104, -22, 208, 146)


@lru_cache(maxsize=4)
def _heap(filled: tuple[tuple[str, int], ...], round: int) -> tuple[float, dict[tuple[str, int], Vector2]]:
    """The size of a cube, and where each lies from the bag's middle, by its kind and number."""
    cubes = [(kind, index) for kind, count in filled for index in range(count)]
    dice = Random(round)
    dice.shuffle(cubes)
    across = max(3, math.ceil(math.sqrt(len(cubes) * 1.4)))
    rows = max(1, math.ceil(len(cubes) / across))
    pitch = min(_LINING.w / across, _LINING.h / rows, 58)
    places = {}
    for at, cube in enumerate(cubes):
        row, column = divmod(at, across)
        in_row = min(across, len(cubes) - row * across)
        place = Vector2(column - (in_row - 1) / 2, (rows - 1) / 2 - row)
        place += Vector2(dice.uniform(-1, 1), dice.uniform(-1, 1)) * 0.06
        places[cube] = _LINING.center + place * pitch
    return pitch * 1.06, places


class BagBoard:
    """`ship_at` gives a unit's place on screen, in design units."""

    def __init__(
        self, ui: Canvas, area: FRect, playback: Playback, ship_at: Callable[[str], Vector2]
    ) -> None:
        self._ui, self._area, self._ship_at = ui, area, ship_at
        self._battle, self._state, self._turn = playback.battle, playback.state, shown_bag(playback)
        self._rows = _legend(ui, self._battle, self._state, self._turn)
        self._legend = dict(zip(self._rows, furniture.legend_places(area, len(self._rows)), strict=True))
        self._middle = Vector2(area.x + 166, (area.y + HEADING + min(r.y for r in self._legend.values())) / 2)
        self._mouth = self._middle - Vector2(0, _BAG * 0.62)
        self._size, heap = _heap(tuple(self._turn.filled.items()), self._state.round)
        self._heap = {cube: self._middle + place for cube, place in heap.items()}

    def draw(self, beat: Beat | None) -> None:
        """`beat` is one whose result is not yet out, and is to be animated."""
        ui, turn, event = self._ui, self._turn, beat.entry.event if beat else None
        picking = "Pick" if self._battle.rules.max_nominations == 1 else "Pick units"
        drawing = isinstance(event, t.CubesDrawn) or bool(turn.hand and turn.hand == turn.drawn and not beat)
        step = (
            1 if drawing and not self._state.activation else 2 if turn.drawn else 0 if turn.nominees else -1
        )
        step = step if self._state.phase == "activations" else -1
        steps = (picking, "Draw", "Act")
        if turn.sequencer == "draw":
            furniture.draw_heading(ui, self._area, turn.sequencer, steps[1:], step - 1)
        else:
            furniture.draw_heading(ui, self._area, turn.sequencer, steps, step)
        furniture.draw_legend(ui, self._area, list(self._rows.values()))
        time = beat.time if beat else 0
        shake = math.sin(math.pi * min(time / SHAKE, 1)) * isinstance(event, t.CubesDrawn)
        jolt = Vector2(math.sin(time * 45) * 9, -abs(math.sin(time * 24)) * 8) * shake
        ui.image(icons.open_bag(ui.px(_BAG)), self._middle + jolt)
        match event:
            case t.BagFilled():
                self._fill(time)
            case t.CubesDrawn():
                self._draw_out(event, time, jolt)
            case _:
                self._contents(Counter(turn.bag), jolt)
                self._hand(beat)

    def _cube(self, cube: str, at: Vector2, size: float, *, faded: bool = False) -> None:
        draw_cube(self._ui, self._battle, cube, at, size, faded=faded)

    def _fly(self, cube: str, way: list[Vector2], share: float, sizes: tuple[float, float]) -> None:
        picture = icons.cube(colour_of(self._battle, cube), self._ui.px(_HAND))
        furniture.fly(self._ui, picture, way, share, sizes)

    def _contents(self, counts: Counter[str], jolt: Vector2) -> None:
        for (kind, index), place in self._heap.items():
            if index < counts[kind]:
                self._cube(kind, place + jolt * (1.5 - index % 3 / 2), self._size)

    def _fill(self, time: float) -> None:
        """A cube leaves each unit, and the others leave their rows of the legend."""
        units = {fleet: list(dict.fromkeys(each.unit for each in self._state.afloat() if each.fleet == fleet))
                 for fleet in self._turn.filled}  # fmt: skip
        cubes = [(kind, index) for kind, count in self._turn.filled.items() for index in range(count)]
        for order, (kind, index) in enumerate(cubes):
            share = (time - 0.5 - order / len(cubes) * (FILLING - _FLIGHT - 0.5)) / _FLIGHT
            own = units[kind][index:]
            start = self._ship_at(own[0]) if own else furniture.icon_place(self._legend.get(kind, self._area))
            if share >= 1:
                self._cube(kind, self._heap[kind, index], self._size)
            elif share > 0:
                way = [start, self._mouth - Vector2(60, 60), self._mouth, self._heap[kind, index]]
                self._fly(kind, way, share, (ICON, self._size))
            elif own:
                self._cube(kind, start, ICON)

    def _slots(self, count: int) -> tuple[list[Vector2], float]:
        pitch = min(104, 312 / max(count, 1))
        x, y = self._area.right - 62, self._middle.y
        return [Vector2(x, y + (i - (count - 1) / 2) * pitch) for i in range(count)], min(_HAND, pitch)

    def _empty(self, slots: list[Vector2], size: float) -> None:
        for slot in slots:
            self._ui.image(icons.empty_slot(self._ui.px(size * 0.92), "#7d909c"), slot)

    def _draw_out(self, event: t.CubesDrawn, time: float, jolt: Vector2) -> None:
        shares = [(time - SHAKE - NEXT_CUBE * i) / TUMBLE for i in range(len(event.cubes))]
        gone = Counter(cube for cube, share in zip(event.cubes, shares, strict=True) if share > 0)
        self._contents(Counter(event.bag) - gone, jolt)
        slots, size = self._slots(len(shares))
        self._empty([slot for slot, share in zip(slots, shares, strict=True) if share < 1], size)
        for order, (cube, slot, share) in enumerate(zip(event.cubes, slots, shares, strict=True)):
            start = self._heap.get((cube, event.bag[cube] - 1 - event.cubes[:order].count(cube)), self._mouth)
            if share > 0:
                self._fly(cube, [start, self._mouth, self._mouth, slot], min(share, 1), (self._size, size))

    def _hand(self, beat: Beat | None) -> None:
        turn, event = self._turn, beat.entry.event if beat else None
        slots, size = self._slots(len(turn.drawn or turn.nominees))
        if not turn.drawn:
            self._empty(slots, size)
        waiting = unspent(turn)
        taken = (HALF if event.half else event.fleet) if isinstance(event, t.UnitActivated) else ""
        leaving = next((index for index in waiting if turn.drawn[index] == taken), None)
        for index, cube in enumerate(turn.drawn if self._state.phase == "activations" else ()):
            self._cube(cube, slots[index], size, faded=index == leaving or index not in waiting)
        if beat and leaving is not None and isinstance(event, t.UnitActivated):
            way = furniture.arc(slots[leaving], self._ship_at(event.unit))
            self._fly(taken, way, beat.time / beat.reveal, (size, _ON_SHIP))


def _legend(ui: Canvas, battle: Battle, state: State, turn: Turn) -> dict[str, LegendRow]:
    """From the side of the fleet that is drawing. The row of the cube in use is lit."""
    own = turn.fleet or next(iter(turn.order or state.in_play), battle.fleets[0].id)
    others = [fleet.id for fleet in battle.fleets if fleet.id != own]
    in_use = turn.marks.get(state.activation.unit, "") if state.activation else ""
    rival = cube_name(battle, others[0]) if len(others) == 1 else "That fleet"
    rows = {
        own: ([own], "Your own colour", "A picked unit moves and fires"),
        "": (
            others,
            "An enemy’s colour" if len(others) == 1 else "Another colour",
            f"{rival} acts in your turn",
        ),
        HALF: ([HALF], "Half cube", "It moves or fires, not both"),
        SPECIAL: ([SPECIAL], "Event cube", "Weather, or a sea monster"),
    }
    if turn.sequencer == "draw":
        fleets = [fleet.id for fleet in battle.fleets]
        rows = {"": (fleets, "A fleet’s colour", "Any one of its units acts"), SPECIAL: rows[SPECIAL]}
    size = ui.px(ICON)
    return {
        kind: LegendRow(
            [icons.cube(colour_of(battle, cube), size) for cube in cubes], title, words, in_use in cubes
        )
        for kind, (cubes, title, words) in rows.items()
        if kind not in (HALF, SPECIAL) or turn.filled.get(kind)
    }
