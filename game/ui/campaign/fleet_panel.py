"""The fleet, down the side of the chart, and the sheet that tells one ship's story."""

from collections.abc import Callable
from functools import partial

from pygame import FRect
from pygame.typing import Point

from game.campaign.ships import MOST_REFITS
from game.campaign.state import Ship, Voyage
from game.campaign.words import turn_order
from game.model.ships import ShipClass
from game.story.classes import NUMBERS, figure
from game.story.words import counted
from game.ui.art import icons, ships
from game.ui.art.palette import INK, ON_PAPER, RULE, SEPIA
from game.ui.battle.panels.marks import draw_pips
from game.ui.battle.sheets import Sheet
from game.ui.campaign.figures import ours
from game.ui.campaign.wording import FIGHTING_NUMBERS, order_note, upgrades
from game.ui.pages.page import rule_line
from game.ui.shell.app import App
from game.ui.widgets.ui import SCROLL_MARGIN, Ui

_ORDER = 108  # the height of the turn order's box


def draw_ship(ui: Ui, ship: ShipClass, at: Point, size: Point, colour: str, vessels: int = 1) -> None:
    """A unit's picture about `at`; a squadron's vessels sail in echelon."""
    share = 1 if ship.vessels == 1 else 0.62
    picture = ships.portrait(ship, colour, (ui.px(size[0] * share), ui.px(size[1] * share)))
    for index in range(vessels):
        along = (index - (vessels - 1) / 2) * 0.19
        ui.image(picture, (at[0] + along * size[0], at[1] + along * size[1]))


def numbers_of(ship: ShipClass) -> str:
    shown = (key for key in FIGHTING_NUMBERS if getattr(ship, key))
    return ", ".join(f"{NUMBERS[key]} {figure(ship, key)}" for key in shown)


def draw_turn_order(ui: Ui, voyage: Voyage, area: FRect) -> None:
    """A cube for each unit, where cubes are used, over what the list comes to."""
    y = area.y
    if voyage.sequencer == "bag":
        step = min(28, (area.w - 26) / max(1, len(voyage.ships)))
        for index in range(len(voyage.ships)):
            ui.image(icons.cube(ours(voyage), ui.px(26)), (area.x + index * step, y), "topleft")
        y += 30
    ui.text(turn_order(voyage), (area.x, y + 11), 18, role="bold", width=area.w)
    ui.text(order_note(voyage), (area.x, y + 33), 16, ui.faint, width=area.w)


def draw_fleet(ui: Ui, voyage: Voyage, panel: FRect, inspect: Callable[[Ship], object]) -> None:
    ui.paper(panel)
    top = ui.heading(voyage.name, (panel.x + 14, panel.y + 8), panel.w - 28) - 8
    room = panel.w - 18 - SCROLL_MARGIN
    heights = [
        70 + min(45, ui.height(words, room, 16)) * bool(words)
        for words in (_fitted(voyage, ship) for ship in voyage.ships)
    ]
    view = FRect(panel.x + 4, top, panel.w - 6, panel.bottom - _ORDER - top)
    with ui.scroll("fleet", view, sum(heights)) as area:
        y = area.y
        for ship, tall in zip(voyage.ships, heights, strict=True):
            row = FRect(area.x, y, area.w, tall - 2)
            ui.row(f"ship.{ship.id}", row, partial(inspect, ship), tip=_explained(voyage, ship))
            _ship_row(ui, voyage, ship, row)
            y += tall
    ui.panel((panel.x, view.bottom, panel.w, _ORDER))
    ui.text("Turn order", (panel.x + 14, view.bottom + 16), 16, ui.faint)
    points = counted(sum(ship.points for ship in voyage.ships), "point")
    ui.text(points, (panel.right - 14, view.bottom + 16), 16, role="bold", anchor="midright")
    draw_turn_order(ui, voyage, FRect(panel.x + 14, view.bottom + 30, panel.w - 28, _ORDER - 32))


def _fitted(voyage: Voyage, ship: Ship) -> str:
    return ", ".join(name for name, _ in upgrades(voyage, ship))


def _explained(voyage: Voyage, ship: Ship) -> str:
    return "\n".join(f"{name}: {text}" for name, text in upgrades(voyage, ship))


def _ship_row(ui: Ui, voyage: Voyage, ship: Ship, row: FRect) -> None:
    draw_ship(ui, ship.ship, (row.x + 40, row.y + 34), (74, 56), ours(voyage), len(ship.hulls))
    if not ship.hulls:
        ui.text("Lost", (row.x + 40, row.y + 34), 18, ON_PAPER["red"], "bold", anchor="center")
    x, width = row.x + 84, row.w - 88
    ui.text(ship.name, (x, row.y + 13), 18, role="bold", width=width, least=16)
    gauges = (
        ("Hull", ship.hulls, ship.ship.hull, ON_PAPER[ours(voyage)]),
        ("Crew", ship.crews, ship.ship.crew, INK),
    )
    for index, (label, left, each, colour) in enumerate(gauges):
        y, full = row.y + 35 + 19 * index, each * ship.ship.vessels
        ui.text(label, (x, y), 16, SEPIA)
        draw_pips(ui, FRect(x + 44, y - 5, width - 98, 10), sum(left), max(1, full), colour, RULE)
        ui.text(f"{sum(left)}/{full}", (x + width, y), 16, anchor="midright")
    ui.paragraph(_fitted(voyage, ship), (row.x + 8, row.y + 65), row.w - 12, 16, SEPIA, lines=2)
    rule_line(ui, row.x, row.bottom, row.w)


class ShipSheet(Sheet):
    def __init__(self, app: App, voyage: Voyage, ship: Ship) -> None:
        super().__init__(app)
        self._ship, self._colour = ship, ours(voyage)
        fitted = _explained(voyage, ship)
        self._sections = [
            (ship.ship.name, counted(ship.points, "point"), numbers_of(ship.ship)),
            ("Trait and refits", f"{len(ship.refits)} of {MOST_REFITS} refits", fitted or "None yet."),
            (
                "History",
                counted(ship.battles, "battle"),
                "\n".join(ship.history) or "Her story is yet to come.",
            ),
        ]

    def draw(self, ui: Ui) -> None:
        foot = self.sections(ui, self._ship.name, self._sections, 640)
        draw_ship(
            ui, self._ship.ship, (foot.x + 60, foot.centery), (120, 64), self._colour, len(self._ship.hulls)
        )
        self.closer(ui, foot)
