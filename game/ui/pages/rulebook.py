"""The rules, chapter by chapter."""

from functools import partial

from pygame import FRect

from game.files.scenario.catalogue import naval_numbers, ship_classes
from game.model.battle import Battle
from game.model.own_code import is_own
from game.story.classes import class_entries
from game.story.rulebook import Chapter, Rule, own_chapter, rulebook
from game.ui.art.palette import INK, IVORY, SEPIA
from game.ui.pages.class_pages import ClassPages
from game.ui.pages.diagram import draw_diagram
from game.ui.pages.page import Page, rule_line
from game.ui.pages.rule_diagrams import rule_diagrams
from game.ui.shell.app import App
from game.ui.widgets.ui import SCROLL_MARGIN, Ui

_SIDE = 310
_KIND_COLOURS = {"source": "#17526f", "ruling": "#80600a", "ours": "#126a4a"}


class RulebookScreen(Page):
    """With a `battle`, it shows that battle's numbers and house rules. `rule` is a rule or chapter id."""

    def __init__(self, app: App, battle: Battle | None = None, rule: str = "") -> None:
        super().__init__(app)
        numbers = battle.numbers if battle else naval_numbers()
        first, *others = rulebook(numbers, battle.rules) if battle else rulebook(numbers)
        self.classes = ClassPages(class_entries(ship_classes(), battle), numbers)
        own = [own_chapter(battle.sequencer)] if battle and is_own(battle.sequencer) else []
        self.chapters = first, *own, self.classes.chapter, *others
        self.diagrams = rule_diagrams(numbers, ship_classes()["frigate"], battle)
        self.note = f"With the numbers and house rules of {battle.name}" if battle else ""
        self.marked = rule
        self.search = ""
        holding = (each for each in self.chapters if rule in (each.id, *(r.id for r in each.rules)))
        self.chapter = next(holding, self.chapters[0])
        self.controls.set_focus(f"chapter.{self.chapter.id}")
        self.controls.reveal(f"rule.{rule}")

    def shown(self) -> Chapter:
        """The open chapter, or the rules that the search finds."""
        words = self.search.casefold().split()
        if not words:
            return self.chapter
        rules = (rule for chapter in self.chapters for rule in chapter.rules)
        found = tuple(r for r in rules if all(word in f"{r.heading} {r.text}".casefold() for word in words))
        return Chapter(
            "search", f"“{self.search.strip()}”", "" if found else "No rule has these words.", found
        )

    def _open(self, chapter: Chapter) -> None:
        self.chapter, self.search, self.marked = chapter, "", ""

    def draw(self, ui: Ui) -> None:
        body = self.frame(ui, "Rulebook", self.note, (1260, 2000))
        ui.paper(body, framed=True)
        shown = self.shown()
        side = FRect(body.x, body.y, _SIDE, body.h)
        ui.panel(side)
        ui.field(
            "search", (side.x + 16, side.y + 14, side.w - 32, 40), self.search, self._find, hint="Search"
        )
        view = (side.x + 12, side.y + 64, side.w - 14, side.h - 72)
        with ui.scroll("chapters", view, 42 * len(self.chapters)) as area:
            for index, chapter in enumerate(self.chapters):
                row = FRect(area.x, area.y + 42 * index, area.w, 40)
                choose = partial(self._open, chapter)
                dark = ui.row(f"chapter.{chapter.id}", row, choose, selected=chapter is shown)
                colour = IVORY if dark else INK
                ui.text(
                    chapter.title, (row.x + 12, row.centery), 24, colour, "title", width=row.w - 20, least=16
                )
        ui.dark = False
        page = FRect(side.right + 20, body.y + 12, body.w - _SIDE - 32, body.h - 24)
        if shown is self.classes.chapter:
            self.classes.draw(ui, page)
        else:
            self._chapter(ui, shown, page)
        self.back(ui)

    def _find(self, words: str) -> None:
        self.search = words

    def _chapter(self, ui: Ui, chapter: Chapter, view: FRect) -> None:
        width = view.w - SCROLL_MARGIN - 28
        heights = [ui.height(rule.text, width) + 62 + self._diagram_room(rule) for rule in chapter.rules]
        head = 76 + ui.height(chapter.intro, width, 20)
        with ui.scroll(f"text.{chapter.id}", view, head + sum(heights)) as area:
            ui.text(chapter.title, (area.x + 14, area.y + 30), 44, role="title", width=width)
            ui.paragraph(chapter.intro, (area.x + 14, area.y + 62), width, 20, SEPIA)
            y = area.y + head
            for rule, height in zip(chapter.rules, heights, strict=True):
                self._rule(ui, rule, FRect(area.x, y, area.w, height))
                y += height

    def _diagram_room(self, rule: Rule) -> float:
        return self.diagrams[rule.id].height + 12 if rule.id in self.diagrams else 0

    def _rule(self, ui: Ui, rule: Rule, rect: FRect) -> None:
        ui.hotspot(f"rule.{rule.id}", rect)
        inside = rect.inflate(-28, 0)
        if rule.id == self.marked:
            ui.box(rect, IVORY, SEPIA, radius=6)
        else:
            rule_line(ui, inside.x, rect.y, inside.w)
        badge = FRect(0, rect.y + 13, ui.measure(rule.label, 16) + 20, 26)
        badge.right = inside.right
        if rule.label:
            colour = _KIND_COLOURS.get(rule.kind, "#6230ac")
            ui.box(badge, edge=colour, radius=13)
            ui.text(rule.label, badge.center, 16, colour, anchor="center")
        ui.text(rule.heading, (inside.x, badge.centery), 20, role="bold", width=inside.w - badge.w - 12)
        y = ui.paragraph(rule.text, (inside.x, rect.y + 47), inside.w)
        if diagram := self.diagrams.get(rule.id):
            draw_diagram(ui, diagram, FRect(inside.x, y + 8, inside.w, diagram.height))
