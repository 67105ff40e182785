"""The rulebook's pages of ship classes: a list, and the chosen class beside it."""

from collections.abc import Sequence
from functools import partial
from itertools import groupby

from pygame import FRect

from game.geometry.pose import Pose
from game.model.numbers import NavalRules
from game.story.classes import NUMBERS, ClassEntry, figure, how_to_beat, how_to_use
from game.story.rulebook import Chapter, Rule, rule
from game.story.words import inches, listed, sentence, spelt
from game.ui.art.palette import INK, IVORY, MIST, ON_PAPER, SEPIA
from game.ui.pages.diagram import Diagram, DiagramShape, DiagramShip, Label, draw_diagram
from game.ui.pages.page import rule_line
from game.ui.widgets.canvas import columns
from game.ui.widgets.ui import SCROLL_MARGIN, Ui

_LIST, _ROW, _HEAD, _PORTRAIT, _NUMBERS, _LEAD = 196, 30, 56, 148, 120, 140


class ClassPages:
    def __init__(self, entries: Sequence[ClassEntry], numbers: NavalRules) -> None:
        self.entries, self.chosen = entries, entries[0]
        self._notes = {entry.id: _notes(entry, numbers) for entry in entries}
        # Every portrait is at one scale, at which the longest unit fits.
        longest = max(entry.ship.length * entry.ship.vessels for entry in entries)
        widest = max(entry.ship.beam for entry in entries)
        self._portraits = {entry.id: _portrait(entry, longest, widest) for entry in entries}
        #: For the list of chapters, and for the search.
        self.chapter = Chapter("classes", "Ship classes", "", tuple(map(self._as_rule, entries)))

    def _as_rule(self, entry: ClassEntry) -> Rule:
        numbers = ", ".join(f"{label} {figure(entry.ship, field)}" for field, label in NUMBERS.items())
        notes = " ".join(f"{lead}: {words}" for lead, words in self._notes[entry.id])
        return Rule(f"class.{entry.id}", entry.ship.name, "ours", f"{numbers}. {notes}")

    def draw(self, ui: Ui, view: FRect) -> None:
        self._list(ui, FRect(view.x - 8, view.y, _LIST, view.h))
        page = FRect(view.x + _LIST, view.y, view.w - _LIST, view.h)
        width, notes = page.w - SCROLL_MARGIN, self._notes[self.chosen.id]
        heights = [ui.height(words, width - _LEAD, 16) + 6 for _, words in notes]
        tall = _HEAD + _PORTRAIT + _NUMBERS + sum(heights)
        with ui.scroll(f"page.{self.chosen.id}", page, tall) as area:
            self._head(ui, area)
            y = area.y + _HEAD
            draw_diagram(ui, self._portraits[self.chosen.id], FRect(area.x, y, width, _PORTRAIT))
            self._numbers(ui, FRect(area.x, y + _PORTRAIT, width, _NUMBERS))
            y += _PORTRAIT + _NUMBERS
            for (lead, words), height in zip(notes, heights, strict=True):
                ui.text(lead, (area.x, y), 16, role="bold", anchor="topleft")
                ui.paragraph(words, (area.x + _LEAD, y), width - _LEAD, 16)
                y += height

    def _list(self, ui: Ui, view: FRect) -> None:
        groups = [(own, list(each)) for own, each in groupby(self.entries, lambda entry: bool(entry.units))]
        headed = groups[0][0]
        with ui.scroll("classes", view, _ROW * (len(self.entries) + headed * len(groups))) as area:
            row = FRect(area.x, area.y, area.w, _ROW - 1)
            for own, entries in groups:
                if headed:
                    ui.text(
                        "In this battle" if own else "Others", (row.x + 4, row.centery), 16, SEPIA, "bold"
                    )
                    row.y += _ROW
                for entry in entries:
                    choose = partial(setattr, self, "chosen", entry)
                    dark = ui.row(f"class.{entry.id}", row, choose, selected=entry is self.chosen)
                    at, colour = (row.x + 12, row.centery), IVORY if dark else INK
                    ui.text(self._listed_as(entry), at, 17, colour, width=row.w - 16, least=14)
                    row.y += _ROW

    def _listed_as(self, entry: ClassEntry) -> str:
        """Where a battle has two of one class with different numbers, by a unit's name."""
        alike = sum(bool(other.units) and other.ship.name == entry.ship.name for other in self.entries)
        return (
            entry.units[0] if entry.units and alike > 1 and entry.ship != entry.standard else entry.ship.name
        )

    def _head(self, ui: Ui, area: FRect) -> None:
        ship = self.chosen.ship
        role = sentence(ship.role)
        if ship.vessels > 1:
            points = ship.points * ship.vessels
            role += f" of {spelt(ship.vessels)}, {points} points in all. Numbers are for each."
        name = ui.text(ship.name, (area.x, area.y + 28), 44, role="title", width=area.w / 2, least=28)
        room = area.right - name.right - 16
        ui.text(role, (area.right, area.y + 34), 16, SEPIA, anchor="midright", width=room, least=13)

    def _numbers(self, ui: Ui, area: FRect) -> None:
        ship, standard = self.chosen.ship, self.chosen.standard or self.chosen.ship
        cells = [cell.move(0, 52 * row) for row in (0, 1) for cell in columns(area, len(NUMBERS) // 2)]
        for (field, label), cell in zip(NUMBERS.items(), cells, strict=True):
            value, usual = figure(ship, field), figure(standard, field)
            colour = INK if value == usual else ON_PAPER["red"]
            written = ui.text(value, (cell.x, cell.y + 22), 24, colour, "bold")
            if value != usual:
                ui.text(f"usually {usual}", (written.right + 6, cell.y + 24), 14, colour)
            ui.text(label, (cell.x, cell.y + 44), 16, SEPIA)
        rule_line(ui, area.x, area.bottom - 8, area.w)


def _notes(entry: ClassEntry, numbers: NavalRules) -> list[tuple[str, str]]:
    ship = entry.ship
    traits = (rule(trait, numbers) for trait in ship.traits)
    return [
        *([("In this battle", listed(entry.units))] if entry.units else []),
        *((trait.title, trait.text) for trait in traits),
        ("How to use", how_to_use(ship, numbers)),
        ("How to beat", how_to_beat(ship, numbers)),
    ]


def _portrait(entry: ClassEntry, longest: float, widest: float) -> Diagram:
    """The unit, over a ruler marked in inches that is as long as one hull."""
    ship = entry.ship
    places = [(index - (ship.vessels - 1) / 2) * ship.length * 1.3 for index in range(ship.vessels)]
    ships = tuple(DiagramShip(ship, Pose(x, 0, 90), entry.colour) for x in places)
    y, start = widest / 2 + 0.3, -ship.length / 2
    marks = [start + inch for inch in range(int(ship.length) + 1)] + [-start]
    ruler = (
        DiagramShape(((start, y), (-start, y)), MIST),
        *(DiagramShape(((x, y), (x, y - 0.15)), MIST) for x in marks),
    )
    label = Label(inches(ship.length), (0.2 - start, y - 0.1), "midleft")
    return Diagram(_PORTRAIT, (-0.7 * longest, -widest / 2), (0.7 * longest, y - 0.4), ruler, ships, (label,))
