"""What waits at a stop: cards side by side for the next ones, and a sheet for any."""

from collections.abc import Callable, Sequence
from functools import partial

from pygame import FRect

from game.campaign.state import Stop, Voyage
from game.story.words import counted
from game.ui.art import text
from game.ui.art.palette import BRASS, IVORY, SEPIA
from game.ui.battle.sheets import Section, Sheet
from game.ui.campaign import figures
from game.ui.campaign.fleet_panel import draw_ship
from game.ui.campaign.wording import OUTCOMES, THEN, facts
from game.ui.shell.app import App
from game.ui.widgets.canvas import columns
from game.ui.widgets.ui import Ui

_HEAD, _PICTURES, _LINE, _LABELS, _WIDEST = 54, 42, 20, 74, 520


def draw_cards(
    ui: Ui, voyage: Voyage, stops: Sequence[Stop], deck: FRect, verb: str, go: Callable[[Stop], object]
) -> None:
    """Each fact is on the same line of every card."""
    deck = deck.inflate(min(0, _WIDEST * len(stops) - deck.w), 0)
    cards = columns(deck, len(stops), 18)
    room = cards[0].w - 20 - _LABELS
    rows = _wrapped(ui, voyage, stops, room, int((deck.h - _HEAD - _PICTURES - 4) // _LINE))
    spare = deck.h - _HEAD - _PICTURES - 6 - _LINE * sum(rows.values())
    pictures, gap = _PICTURES + min(26, spare / 3), min(12, spare * 2 / 3 / max(1, len(rows)))
    for index, (stop, card) in enumerate(zip(stops, cards, strict=True)):
        ui.paper(card, framed=True)
        y = card.y + _HEAD + pictures + _LINE / 2
        for label, lines in rows.items():
            words = facts(voyage, stop)[label]
            wrapped = text.wrap(words or "Usual", ui.px(16), ui.px(room))
            ui.text(label, (card.x + 10, y), 16, SEPIA)
            for number, line in enumerate((*wrapped[: lines - 1], " ".join(wrapped[lines - 1 :]))):
                ui.text(line, (card.x + 10 + _LABELS, y + number * _LINE), 16, width=room)
            if len(wrapped) > lines:
                ui.hotspot(f"fact.{stop.id}.{label}", (card.x, y - 10, card.w, lines * _LINE), tip=words)
            y += lines * _LINE + gap
        _forces(ui, voyage, stop, FRect(card.x + 10, card.y + _HEAD + 2, card.w - 20, pictures - 4))
        ui.panel((card.x, card.y, card.w, _HEAD))
        key = str(index + 1)
        width = ui.button_width(verb, key)
        button = FRect(card.right - width - 7, card.y + 7, width, _HEAD - 14)
        ui.button(f"sail.{stop.id}", button, verb, partial(go, stop), key=key, style="primary")
        names = button.x - card.x - 16
        ui.text(stop.title, (card.x + 10, card.y + 17), 24, BRASS, "title", width=names, least=18)
        ui.text(stop.name, (card.x + 10, card.y + 40), 16, IVORY, width=names)


def _wrapped(ui: Ui, voyage: Voyage, stops: Sequence[Stop], room: float, most: int) -> dict[str, int]:
    """The lines given to each fact: what the wordiest card needs, with the longest cut first."""
    lines: dict[str, int] = {}
    for label in facts(voyage, stops[0]):
        if said := [words for stop in stops if (words := facts(voyage, stop)[label])]:
            lines[label] = min(most, max(len(text.wrap(words, ui.px(16), ui.px(room))) for words in said))
    while sum(lines.values()) > most:
        lines[max(lines, key=lambda label: (lines[label] - (label == "Reward"), label == "Weather"))] -= 1
    return lines


def _forces(ui: Ui, voyage: Voyage, stop: Stop, strip: FRect) -> None:
    strength = ui.text(
        counted(stop.points, "point"), (strip.right, strip.centery - 9), 16, role="bold", anchor="midright"
    )
    if stop.then:
        then = ui.text(stop.then.title(), (strip.right, strip.centery + 10), 16, SEPIA, anchor="midright")
        then.union_ip(ui.image(figures.token(stop.then, ui.px(20)), then.midleft, "midright"))
        ui.hotspot(f"then.{stop.id}", then, tip=THEN[stop.then])
        strength.union_ip(then)
    strip = strip.move_to(w=strip.w - strength.w - 6)
    units = [unit for force in stop.forces for unit in force.units][:8]
    beast = figures.monster_at(voyage, stop)
    step = min(strip.h * 1.7, strip.w / max(1, len(units) + bool(beast)))
    if beast:
        with ui.clipped(strip.inflate(0, 4)):
            ui.image(
                figures.monster(beast, ui.px(strip.h * 1.8), stirring=False),
                (strip.x + step * (len(units) + 0.5), strip.centery),
            )
    for index, unit in enumerate(units):
        at = strip.x + step * (index + 0.5), strip.centery
        draw_ship(ui, unit, at, (step - 4, strip.h), figures.theirs(voyage), unit.vessels)


class StopSheet(Sheet):
    """All that is known of a stop, or what happened there."""

    def __init__(self, app: App, voyage: Voyage, stop: Stop, sail: Callable[[Stop], object] | None) -> None:
        super().__init__(app)
        self._stop, self._sail = stop, sail
        self._sections: list[Section] = [
            (entry.title, OUTCOMES.get(entry.outcome, ""), "\n".join(entry.lines))
            for entry in voyage.log
            if entry.stop == stop.id
        ]
        if not self._sections:
            known = "\n".join(f"{label}: {words}" for label, words in facts(voyage, stop).items() if words)
            story = voyage.campaign.battles[stop.kind].text
            self._sections = [
                (f"Battle {stop.leg} of {voyage.legs}", stop.title * (stop.title != stop.name), story),
                ("", "", f"{known}\n{THEN.get(stop.then, '')}".strip()),
            ]

    def draw(self, ui: Ui) -> None:
        foot = self.sections(ui, self._stop.name, self._sections, 680)
        if self._sail:
            ui.button("sheet.sail", (foot.x, foot.y, 160, 44), "Sail here", partial(self._go, self._sail))
        self.closer(ui, foot)

    def _go(self, sail: Callable[[Stop], object]) -> None:
        self.app.pop()
        sail(self._stop)
