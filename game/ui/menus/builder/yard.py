"""The builder's left sheet: the classes of one people, each a row that adds a unit."""

from collections.abc import Callable
from functools import lru_cache, partial

from pygame import FRect

from game.ai.naming import PEOPLES, classes_of
from game.files.scenario.catalogue import naval_numbers, ship_classes
from game.match.fleet_draft import FleetDraft
from game.model.ships import ShipClass
from game.rules.fleet_lists import cost, most_of, refusal
from game.story.classes import NUMBERS, figure, how_to_use
from game.story.rulebook import rule
from game.ui.art.palette import BRASS, DEEP, INK, SEPIA
from game.ui.art.ships import portrait
from game.ui.pages.page import rule_line
from game.ui.widgets.canvas import LEADING
from game.ui.widgets.ui import Ui

_SHOWN = ("hull", "crew", "broadside", "bow", "speed", "command")


class Yard:
    def __init__(self, colour: str, add: Callable[[ShipClass], object]) -> None:
        self.people, self._colour, self._add = next(iter(PEOPLES)), colour, add

    def draw(self, ui: Ui, sheet: FRect, draft: FleetDraft) -> None:
        peoples = {key: people.name for key, people in PEOPLES.items()}
        ui.choice(
            "people", (sheet.topleft, (sheet.w, 38)), peoples, self.people, partial(setattr, self, "people")
        )
        offered = [
            ship for ship in classes_of(self.people, ship_classes().values()) if most_of(draft.limits, ship)
        ]
        tall = (sheet.h - 44) / len(offered)
        for index, ship in enumerate(sorted(offered, key=lambda each: (each.vessels, -each.points))):
            row = FRect(sheet.x, sheet.y + 46 + index * tall, sheet.w, tall - 3)
            if index:
                rule_line(ui, row.x, row.y - 2, row.w)
            self._row(ui, row, ship, draft)

    def _row(self, ui: Ui, row: FRect, ship: ShipClass, draft: FleetDraft) -> None:
        limits, ships = draft.limits, draft.fleet.ships
        traits, advice = _notes(ship)
        ui.row(f"add.{ship.id}", row, partial(self._add, ship), tip=traits and f"{traits}\n{advice}")
        water = FRect(row.x + 4, row.y + 4, min(row.h * 1.5, row.w * 0.22), row.h - 8)
        draw_afloat(ui, water, ship, self._colour)
        x, right = water.right + 12, row.right - 6
        top = row.y + max(0, row.h - 136) / 2
        step = min(28, row.h / 4 - 1)
        name = ui.text(ship.name, (x, top + 16), 28 if row.h > 110 else 24, role="title")
        role = {"flagship": "flagship", "squadron": "squadron of three"}.get(ship.role, "")
        ui.text(role, (name.right + 10, top + 18), 16, SEPIA)
        price, barred = FRect(right - 92, top + 4, 92, 28), refusal(limits, ships, ship)
        ui.box(price, None if barred else BRASS, SEPIA, radius=5)
        label = f"{cost([ship])} points" if barred else f"Add · {cost([ship])}"
        ui.text(
            label, price.center, 16, SEPIA if barred else INK, "body" if barred else "bold", anchor="center"
        )
        owned = f"{sum(each.id == ship.id for each in ships)} of {most_of(limits, ship)}"
        ui.text(owned, (price.x - 10, price.centery), 16, SEPIA, anchor="midright")
        self._numbers(ui, FRect(x, top + 20 + step, right - x, 0), ship)
        y = top + 30 + step + max(0, step - 24)
        room = row.bottom - y + 2
        tellings = (f"{traits}\n{advice}".strip(), traits)
        words = next(
            (each for each in tellings if each and ui.height(each, right - x, 15) <= room), _brief(ship)
        )
        ui.paragraph(words, (x, y), right - x, 15, SEPIA, lines=max(1, int(room / (15 * LEADING))))

    def _numbers(self, ui: Ui, line: FRect, ship: ShipClass) -> None:
        labels = [NUMBERS[field].removesuffix(" guns") for field in _SHOWN]
        values = [figure(ship, field) for field in _SHOWN]
        written = sum(
            ui.measure(a, 15) + ui.measure(b, 16, "bold") for a, b in zip(labels, values, strict=True)
        )
        gap, x = min(32, (line.w - written - 4 * len(labels)) / (len(labels) - 1)), line.x
        for label, value in zip(labels, values, strict=True):
            x = ui.text(label, (x, line.y), 15).right + 4
            x = ui.text(value, (x, line.y), 16, role="bold").right + gap


def draw_afloat(ui: Ui, water: FRect, ship: ShipClass, colour: str) -> None:
    """A unit's picture on a patch of sea."""
    if not ui.pixels(water).colliderect(ui.surface.get_clip()):
        return
    ui.box(water, DEEP, INK if not ui.dark else None, radius=5)
    alone = ship.vessels == 1
    share = min(1, 0.4 + ship.length / 10) if alone else 0.46
    picture = portrait(ship, colour, (ui.px((water.w - 8) * share), ui.px((water.h - 6) * share)))
    for across, down in [(0.0, 0.0)] if alone else [(-0.22, -0.22), (-0.22, 0.22), (0.22, 0)]:
        ui.image(picture, (water.centerx + across * water.w, water.centery + down * water.h))


@lru_cache(maxsize=32)
def _notes(ship: ShipClass) -> tuple[str, str]:
    """Its traits in full, and how to use it."""
    rules = (rule(trait, naval_numbers()) for trait in ship.traits)
    return "\n".join(f"{each.title}: {each.text}" for each in rules), how_to_use(ship, naval_numbers())


@lru_cache(maxsize=32)
def _brief(ship: ShipClass) -> str:
    titles = ", ".join(rule(trait, naval_numbers()).title.lower() for trait in ship.traits)
    return f"Traits: {titles}. " * bool(titles) + _notes(ship)[1]
