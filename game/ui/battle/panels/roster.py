"""Each fleet's units: who has acted, and what is left of them."""

from collections.abc import Callable
from functools import partial

from pygame import FRect

from game.model.battle import Battle
from game.model.ships import Fleet, Unit
from game.model.state import State
from game.rules.units import ready_units, to_come, units_afloat
from game.story.company import allies_of, arrival_round
from game.story.telling import team_name
from game.ui.art import icons
from game.ui.art.palette import INK, IVORY, ON_PAPER, RULE, SEPIA, SLATE
from game.ui.battle.panels.choice import ShipChoice, Stakes
from game.ui.battle.panels.marks import draw_badge, draw_pips, draw_team, draw_token, lettering, team_width
from game.ui.sea.highlights import Highlights
from game.ui.widgets.controls import Scroll
from game.ui.widgets.ui import SCROLL_MARGIN, Ui

_HEADING, _STRENGTH = 38, 84
_COLUMNS, _STAKE_INKS = (46.0, 0.0), (INK, ON_PAPER["red"])
_STAKES = "In hull: each ready ship’s best attack now, and what the enemy could do to it if it waits. "
_STAKES += "“!” means that it would probably be lost."
_ROOMY, _TIGHT = 26, 22.5


class RosterPanel:
    """`choose` is told of a click on a unit."""

    def __init__(self, battle: Battle, choose: Callable[[str], None]) -> None:
        self.folded: frozenset[str] = frozenset()
        self._battle = battle
        self._fleets = [battle.fleet(fleet) for team in battle.teams for fleet in team]
        self._choose = choose
        self._height = 0.0
        self._pitch: float = _ROOMY
        self._followed = ""
        self._scroll_to: float | None = None

    def fit(self, room: float) -> float:
        """Close up the rows, if that saves scrolling. Returns the height to give the roster."""
        fleets = self._battle.fleets
        rows, headings = (
            sum(len(f.units) for f in fleets if f.id not in self.folded),
            8 + _HEADING * len(fleets),
        )
        pitch = (room - headings - 1) / max(rows, 1)
        self._pitch = pitch if _TIGHT <= pitch < _ROOMY else _ROOMY
        self._height = headings + rows * self._pitch
        return min(self._height, room)

    def follow(self, unit: str, *, whole_fleet: bool) -> None:
        """Scroll to the unit that is acting, or to the fleet that is choosing, when that changes."""
        subject = self._battle.units[unit].fleet if unit and whole_fleet else unit
        if subject and subject != self._followed:
            y = 0.0
            for fleet in self._fleets:
                rows = [] if fleet.id in self.folded else [each.id for each in fleet.units]
                if fleet.id == self._battle.units[unit].fleet:
                    self._scroll_to = y + (
                        self._pitch * max(0, rows.index(subject) - 3) if subject in rows else 0
                    )
                y += _HEADING + self._pitch * len(rows)
        self._followed = subject

    def _fold(self, fleet: str) -> None:
        self.folded ^= {fleet}

    def draw(self, ui: Ui, view: FRect, state: State, lit: Highlights, choice: ShipChoice | None) -> None:
        """`view` is as wide as the rows; the scroll bar stands in the panel's margin."""
        wider = FRect(view.x - 12, view.y, view.w + SCROLL_MARGIN + 5, view.h)
        if self._scroll_to is not None:
            scroll = ui.controls.scrolls.setdefault("roster.list", Scroll(ui.pixels(wider)))
            scroll.offset, self._scroll_to = ui.px(self._scroll_to), None
        with ui.scroll("roster.list", wider, self._height - 8) as area:
            y, stakes = area.y, choice.stakes if choice else {}
            for fleet in self._fleets:
                staked = any(unit.id in stakes for unit in fleet.units) and fleet.id not in self.folded
                self._heading(ui, FRect(view.x, y, view.w, _HEADING - 4), state, fleet, staked)
                y += _HEADING
                for unit in () if fleet.id in self.folded else fleet.units:
                    self._row(
                        ui, FRect(view.x, y - 2, view.w, self._pitch), state, unit, lit, stakes.get(unit.id)
                    )
                    y += self._pitch
        if area.y < view.y - 1:  # rows pass under a line, and so do not run into what is above
            ui.box((view.x - 6, view.y, view.w + 12, 2), SEPIA)

    def _heading(self, ui: Ui, row: FRect, state: State, fleet: Fleet, staked: bool) -> None:
        ready = len(ready_units(self._battle, state, fleet.id))
        note = f"{ready} to act" if ready else "all acted"
        if fleet.id not in state.in_play:
            note = "withdrawn"
        elif not units_afloat(state, fleet.id) and any(to_come(state, unit) for unit in fleet.units):
            note = "to come"
        elif not ready and state.activation and self._battle.units[state.activation.unit].fleet == fleet.id:
            note = "last to act"
        allies = allies_of(self._battle, fleet.id)
        tip = f"Allied with {team_name(self._battle, allies)}." * bool(allies)
        name, tip = self._battle.name_of(fleet.id), _STAKES if staked else tip
        hot = ui.hotspot(f"fleet.{fleet.id}", row, partial(self._fold, fleet.id), label=name, tip=tip)
        if staked:
            for label, x, ink in reversed(list(zip(("deals", "risks"), _COLUMNS, _STAKE_INKS, strict=True))):
                left = ui.text(label, (row.right - x, row.y + 19), 16, ink, anchor="midright").left
        else:
            ui.arrow(
                (row.right - 6, row.y + 19),
                "right" if fleet.id in self.folded else "down",
                INK if hot else SEPIA,
                5,
            )
            left = ui.text(note, (row.right - 18, row.y + 19), 16, SEPIA, anchor="midright").left
        x = row.x
        if allies:
            draw_team(ui, self._battle, allies, (x + 15, row.y + 24), 6)
            draw_badge(ui, fleet.colour, (x + 10, row.y + 16), 10)
            x += 19 + team_width(allies, 6)
        ui.text(name, (x, row.y + 16), 26, INK, "title", width=left - x - 8, least=20 - 2 * bool(allies))
        ui.box((row.x, row.bottom - 1, row.w, 1), SEPIA)

    def _row(
        self, ui: Ui, row: FRect, state: State, unit: Unit, lit: Highlights, stakes: Stakes | None
    ) -> None:
        ground = row.inflate(9, 0).move(-1.5, 0)
        hot = ui.hotspot(
            f"roster.{unit.id}", ground, partial(self._choose, unit.id), label=self._battle.name_of(unit.id)
        )
        if not ui.pixels(row).colliderect(ui.surface.get_clip()):
            return
        vessels = [state.vessels[berth.id] for berth in unit.berths]
        afloat = any(vessel.afloat for vessel in vessels)
        ui.dark = unit.id == lit.selected
        if unit.id in lit.nominated:
            ui.box(ground.inflate(0, -1), "#f6d98a", SEPIA, radius=4)
        elif ui.dark or hot or unit.id == lit.hovered:
            ui.box(ground.inflate(0, -1), INK if ui.dark else IVORY, radius=4)
        slot = row.x + 11, row.centery
        if unit.id in state.turn.marks:
            draw_token(ui, self._battle, state.turn, state.turn.marks[unit.id], slot, 22, faded=not afloat)
        elif afloat:
            size, bagged = ui.px(21), state.turn.bagged
            ui.image(
                icons.empty_slot(size, IVORY if ui.dark else SEPIA) if bagged else icons.pennant("", size),
                slot,
            )
        colour = ui.strong if afloat else SEPIA if to_come(state, unit) else "#8f7f5c"
        name = ui.text(
            self._battle.name_of(unit.id),
            (row.x + 28, row.centery),
            18,
            colour,
            width=row.w - _STRENGTH - 32,
            least=16,
        )
        full, empty = (IVORY, SLATE) if ui.dark else (lettering(ui, self._battle, unit.fleet), RULE)
        left = row.right - _STRENGTH
        if to_come(state, unit):
            ui.text(f"round {arrival_round(state, unit)}", (left, row.centery), 16, SEPIA, width=_STRENGTH)
        elif not afloat:
            ui.box((name.x, name.centery + 1, name.w, 1), colour)
            ui.text(vessels[-1].fate, (left, row.centery), 16, colour, width=_STRENGTH)
        elif stakes is not None:
            for figure, x, ink in zip(stakes[:2], _COLUMNS, _STAKE_INKS, strict=True):
                words = f"{figure:.1f}" if figure else "–"
                if stakes.grave and not x:
                    ui.box((row.right - 38, row.centery - 10, 42, 20), ink, radius=4)
                    words, ink = f"{words}!", IVORY
                ui.text(
                    words,
                    (row.right - x, row.centery),
                    16,
                    ink if figure else SEPIA,
                    "bold",
                    anchor="midright",
                )
        elif len(vessels) == 1:
            draw_pips(
                ui, FRect(left, row.centery - 6, _STRENGTH, 12), vessels[0].hull, unit.ship.hull, full, empty
            )
        else:
            for index, vessel in enumerate(vessels):
                x = left + index * 28
                ui.image(icons.boat(ui.px(18), full if vessel.afloat else empty), (x + 10, row.centery - 3))
                hull = vessel.hull if vessel.afloat else 0
                ui.box((x + 1, row.centery + 7, 19, 3), empty)
                if hull:
                    ui.box((x + 1, row.centery + 7, 19 * hull / unit.ship.hull, 3), full)
        ui.dark = False
