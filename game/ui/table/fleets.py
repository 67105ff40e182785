"""The fleets on the big display: who is ready, who has acted, who is lost."""

from collections.abc import Callable, Collection
from functools import partial

from pygame import FRect

from game.model.inputs import Activate
from game.model.requests import AskActivate, AskNominate
from game.model.table import MarkLoss, Pause, Roster, TableFleet, TableInput, TableState, TableUnit
from game.sequencers.protocol import Side
from game.ui.art import icons
from game.ui.art.palette import BRASS, INK, IVORY, SEPIA, SLATE
from game.ui.table.cubes import ON_PAINT, PAINT, army_emblem, cube_picture
from game.ui.table.names import draw_name
from game.ui.table.terms import terms
from game.ui.widgets.canvas import columns
from game.ui.widgets.ui import Ui

_HEAD = 72
_LOWEST_ROW = 40
_SPENT = "#7a6b4e"


def arrange(rect: FRect, fleets: int, most_units: int) -> list[FRect]:
    """A place for each fleet: side by side, or four in a square if that needs no scrolling."""
    half = (rect.h - 16) / 2
    if fleets < 4 or half < _HEAD + 18 + _LOWEST_ROW * most_units:
        return columns(rect, fleets, 16)
    return [
        place for top in (rect.y, rect.bottom - half) for place in columns((rect.x, top, rect.w, half), 2, 16)
    ]


class FleetColumns:
    """One frame's drawing of the fleets. `choose` gets a unit that is clicked; `give` any other input."""

    def __init__(
        self,
        ui: Ui,
        roster: Roster,
        at: TableState,
        nominees: Collection[str],
        choose: Callable[[str], object],
        give: Callable[[TableInput], object],
    ) -> None:
        self.ui, self.at, self.nominees, self.choose, self.give = ui, at, nominees, choose, give
        self.roster, self.name_of = roster, roster.name_of

    def draw(self, rect: FRect, fleet: TableFleet, side: Side, most_units: int) -> None:
        ui, ink, turn = self.ui, ON_PAINT[fleet.colour], self.at.turn
        ui.paper(rect, framed=True)
        ui.box((rect.x, rect.y, rect.w, _HEAD), PAINT[fleet.colour])
        ui.image(army_emblem(fleet.colour, ui.px(30)), (rect.x + 26, rect.y + 25))
        room = FRect(rect.x + 48, rect.y + 3, rect.w - 56, 44)
        draw_name(ui, self.name_of(fleet.id), room, 34 if rect.w > 300 else 28, ink, "title")
        notes = [f"{sum(unit not in turn.marks for unit in side.units)} ready", f"Command {side.command}"]
        if fleet.id in turn.order and turn.sequencer != "draw" and rect.w > 340:
            notes.append(f"goes {('first', 'second', 'third', 'fourth')[turn.order.index(fleet.id)]}")
        ui.text(
            " · ".join(notes), (rect.x + 12, rect.y + 56), 18 if rect.w > 240 else 16, ink, width=rect.w - 16
        )
        view = FRect(rect.x + 4, rect.y + _HEAD + 4, rect.w - 4, rect.h - _HEAD - 8)
        tall = min(84, max(_LOWEST_ROW, (view.h - 10) / most_units))
        with ui.scroll(f"units.{fleet.id}", view, tall * len(fleet.units)) as area:
            for index, unit in enumerate(fleet.units):
                self._unit(FRect(area.x, area.y + index * tall, area.w + 4, tall - 6), fleet, unit)

    def _unit(self, row: FRect, fleet: TableFleet, unit: TableUnit) -> None:
        ui, at, ask = self.ui, self.at, self.at.awaiting
        name = self.name_of(unit.id)
        lost, cube = unit.id in at.lost, at.turn.marks.get(unit.id)
        options = (
            [each for each in ask.options if each.unit == unit.id] if isinstance(ask, AskActivate) else []
        )
        offered = bool(options) or (isinstance(ask, AskNominate) and unit.id in ask.ready)
        acting = isinstance(ask, Pause) and ask.acting is not None and ask.acting.unit == unit.id
        chosen = acting or (unit.id in self.nominees and not lost)
        half = min(row.h, row.w / 6) if len(options) > 1 else 0
        face = FRect(row.x, row.y, row.w - 32 - (half + 4 if half else 0), row.h)
        choose = partial(self.choose, unit.id)
        tip = f"{name}, Command {unit.command}" if face.w < 240 else ""
        hot = ui.hotspot(f"unit.{unit.id}", face, choose, label=name, focusable=offered, tip=tip)
        if chosen:
            ui.box(
                face, SLATE if hot and offered else INK, BRASS, radius=6, line=4 if acting or options else 1
            )
        elif offered:
            ui.box(face, "#ffffff" if hot else IVORY, INK if hot else SEPIA, radius=6, line=2)
        colour = IVORY if chosen else _SPENT if lost or cube else INK
        icon = 0 if half and face.w < 200 else min(face.h - 8, face.w / 5)
        if icon and not lost:
            marked = cube and cube_picture(self.roster, cube, ui.px(icon))
            ui.image(marked or icons.empty_slot(ui.px(icon), colour), (face.x + 6 + icon / 2, face.centery))
        size, left = max(16, min(36, face.h * 0.6, row.w / 11.5)), face.x + icon + 14
        written = ui.text(
            name,
            (left, face.centery),
            size,
            colour,
            "body" if lost or cube else "bold",
            width=face.right - left - 4,
            least=16,
        )
        status = (
            "lost" if lost else "acting" if acting else "nominated" if chosen else "" if cube else "ready"
        )
        if face.w > 320 and ui.measure(status) + 28 < face.right - written.right:
            ui.text(
                status, (face.right - 12, face.centery), 18, BRASS if chosen else SEPIA, anchor="midright"
            )
        if lost:
            ui.box((written.x - 4, written.centery, written.w + 8, 2), SEPIA)
        if half:
            spot = FRect(face.right + 4, row.y, half, row.h)
            tip = f"Give {name} the half cube: {terms(self.roster).half_cube.lower()}."
            ui.button(f"half.{unit.id}", spot, "", partial(self.give, Activate(unit.id, True)), tip=tip)
            ui.image(cube_picture(self.roster, "half", ui.px(half - 6)), spot.center)
        tip = f"Bring {name} back" if lost else f"Mark {name} as lost"
        mark = partial(self.give, MarkLoss(unit.id, not lost))
        ui.button(
            f"loss.{unit.id}",
            (row.right - 28, row.y, 28, row.h),
            "+" if lost else "×",
            mark,
            tip=tip,
            style="quiet",
            size=22,
        )
