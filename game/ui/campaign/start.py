"""Fitting out for a new voyage, and the list of those already made."""

import secrets
from collections.abc import Callable
from functools import partial
from pathlib import Path

from pygame import FRect

from game.campaign.course import begin
from game.campaign.logbook import ListedVoyage, Logbook, read_voyages
from game.campaign.state import Voyage
from game.files.campaign.schema import Campaign
from game.files.problems import FileError
from game.story.rulebook import sequencer_lines
from game.ui.art.palette import BRASS, INK, IVORY, SEPIA
from game.ui.campaign.figures import ours
from game.ui.campaign.fleet_panel import draw_ship, draw_turn_order, numbers_of
from game.ui.campaign.screen import VoyageScreen
from game.ui.campaign.wording import progress
from game.ui.pages.page import Page
from game.ui.shell.app import App
from game.ui.shell.dialog import Dialog, Picker
from game.ui.widgets.canvas import columns
from game.ui.widgets.ui import Ui

_FLEET_ROW, _SHIP_ROW = 66, 80


def sail(app: App, campaign: Campaign, book: Logbook) -> None:
    """Open a voyage where it was left. The screen's "Voyages" offers a new one of `campaign`."""
    screen = VoyageScreen(app, book, lambda: app.replace(StartScreen(app, campaign)))
    app.push(screen)
    if screen.now.kind == "battle":
        screen.fight()


def resume(app: App, campaign: Campaign, folder: Path, first: Callable[[], object]) -> None:
    """`first` is done only if the voyage opens."""
    try:
        book = Logbook.open(folder)
    except FileError as error:
        app.push(Dialog(app, "This voyage cannot be opened", str(error)))
        return
    first()
    sail(app, campaign, book)


def _label(listed: ListedVoyage) -> str:
    voyage = listed.voyage
    if voyage is None:
        return f"A damaged voyage\n{listed.error}"
    return (
        f"{voyage.name}: {progress(voyage)}\n{voyage.campaign.name}, {voyage.difficulty}, {voyage.gold} gold"
    )


class StartScreen(Page):
    def __init__(self, app: App, campaign: Campaign) -> None:
        super().__init__(app)
        self.campaign, self._listed = campaign, list(read_voyages())
        self._seed = secrets.randbelow(10**9)
        self.choices = {"fleet": next(iter(campaign.fleets)), "sequencer": "bag", "difficulty": "normal"}
        self._voyage = self._begin()
        self.controls.set_focus("begin")

    def _begin(self) -> Voyage:
        fleet, sequencer, difficulty = self.choices.values()
        return begin(self.campaign, fleet, sequencer, difficulty, self._seed)

    def _choose(self, what: str, value: str) -> None:
        self.choices[what] = value
        self._voyage = self._begin()

    def _set_sail(self) -> None:
        self.app.pop()
        sail(self.app, self.campaign, Logbook.start(self._voyage))

    def _pick(self) -> None:
        def open_one(index: str) -> None:
            resume(self.app, self.campaign, self._listed[int(index)].folder, self.app.pop)

        labels = {str(index): _label(listed) for index, listed in enumerate(self._listed)}
        self.app.push(Picker(self.app, "Your voyages", labels, open_one))

    def draw(self, ui: Ui) -> None:
        under_way = any(listed.voyage and not listed.voyage.over for listed in self._listed)
        note = "Your voyage in progress is kept." if under_way else ""
        body = self.frame(ui, self.campaign.name, note, (1280, 620))
        ui.paper(body, framed=True)
        inside = body.inflate(-48, -28)
        top = ui.paragraph(self.campaign.opening, inside.topleft, inside.w, 20, lines=3) + 8
        fleets, ships, terms = columns((inside.x, top, inside.w, inside.bottom - top), 3, 20)
        self._fleets(ui, fleets.move_to(w=fleets.w - 50))
        self._ships(ui, FRect(ships.x - 50, ships.y, ships.w + 110, ships.h))
        self._terms(ui, FRect(terms.x + 60, terms.y, terms.w - 60, terms.h))
        self.action(ui, "begin", "Set sail", self._set_sail, key="Enter", style="primary")
        if self._listed:
            self.action(ui, "voyages", "Your voyages", self._pick, key="V")
        self.back(ui)

    def _fleets(self, ui: Ui, column: FRect) -> None:
        top, fleets = ui.heading("Fleet", column.topleft, column.w), self.campaign.fleets
        view = FRect(column.x - 4, top - 4, column.w + 20, column.bottom - top)
        with ui.scroll("fleets", view, (_FLEET_ROW + 26) * len(fleets)) as area:
            for index, (id, start) in enumerate(fleets.items()):
                row = FRect(area.x, area.y + index * (_FLEET_ROW + 26), area.w, _FLEET_ROW + 22)
                choose = partial(self._choose, "fleet", id)
                dark = ui.row(
                    f"fleet.{id}", row, choose, selected=id == self.choices["fleet"], tip=start.text
                )
                ui.text(
                    start.name,
                    (row.x + 12, row.y + 20),
                    24,
                    BRASS if dark else INK,
                    "title",
                    width=row.w - 24,
                )
                ui.paragraph(
                    start.text, (row.x + 12, row.y + 36), row.w - 24, 16, IVORY if dark else SEPIA, lines=2
                )

    def _ships(self, ui: Ui, column: FRect) -> None:
        voyage = self._voyage
        top = ui.heading("Ships", column.topleft, column.w, f"and {voyage.gold} gold")
        view = FRect(column.x - 4, top - 4, column.w + 20, column.bottom - top)
        with ui.scroll("ships", view, _SHIP_ROW * len(voyage.ships)) as area:
            for index, ship in enumerate(voyage.ships):
                x, y = area.x + 108, area.y + index * _SHIP_ROW
                draw_ship(ui, ship.ship, (area.x + 50, y + 29), (98, 56), ours(voyage), len(ship.hulls))
                name = ui.text(ship.name, (x, y + 18), role="bold", width=area.w - 240)
                ui.text(
                    ship.ship.name, (name.right + 10, y + 19), 16, SEPIA, width=area.right - name.right - 10
                )
                ui.paragraph(numbers_of(ship.ship), (x, y + 31), area.right - x, 16, lines=2)

    def _terms(self, ui: Ui, column: FRect) -> None:
        x, width, lines = column.x, column.w, sequencer_lines()
        y = ui.heading("Turn order", column.topleft, width)
        sequencer, difficulty = self.choices["sequencer"], self.choices["difficulty"]
        titles = {name: lines[name].title for name in ("bag", "command")}
        ui.choice("sequencer", (x, y, width, 42), titles, sequencer, partial(self._choose, "sequencer"))
        ui.paragraph(lines[sequencer].text, (x, y + 48), width, 16, SEPIA, lines=3)
        draw_turn_order(ui, self._voyage, FRect(x, y + 120, width, 80))
        y = ui.heading("Difficulty", (x, y + 206), width)
        levels = {name: name.title() for name in self.campaign.difficulties}
        ui.choice("difficulty", (x, y, width, 42), levels, difficulty, partial(self._choose, "difficulty"))
        chosen = self.campaign.difficulties[difficulty]
        budget = self.campaign.enemy_budget(difficulty, sequencer)
        words = f"The enemy is led by the {chosen.level}, with {budget}% of its usual ships."
        ui.paragraph(words, (x, y + 48), width, 16, SEPIA, lines=3)
