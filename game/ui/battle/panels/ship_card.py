"""The card of the vessel that is acting or pointed at."""

from functools import lru_cache

import numpy as np
import pygame
from pygame import FRect, Surface

from game.model.battle import Battle
from game.model.state import State, Vessel
from game.rules.gunnery import guns_of
from game.story.company import arrival_round
from game.story.tips import condition_tip, last_crew_tip, trait_tip
from game.story.words import Line
from game.ui.art.palette import DANGER, FIRE, IVORY, MIST, MOVE, SLATE
from game.ui.art.ships import portrait
from game.ui.battle.layout import MARGIN
from game.ui.battle.panels.marks import colour_of, draw_pips, draw_token
from game.ui.widgets.ui import Ui

SHORTEST, TALLEST = 150, 280


@lru_cache(maxsize=4)
def _pool(size: tuple[int, int]) -> Surface:
    image = Surface(size, pygame.SRCALPHA)
    image.fill("#1c7fa0")
    away = np.hypot(np.linspace(-1, 1, size[0])[:, None], np.linspace(-1, 1, size[1]))
    pygame.surfarray.pixels_alpha(image)[:] = np.clip(1 - away, 0, 1) * 230
    return image


def draw_ship_card(ui: Ui, panel: FRect, battle: Battle, state: State, vessel: Vessel) -> None:
    ui.panel(panel)
    area, ship = panel.inflate(-2 * MARGIN, 0), battle.ships[vessel.id]
    roomy = panel.h >= 220
    picture = FRect(panel.x, panel.y + 70, panel.w, panel.h - 172)
    if roomy:
        ui.image(_pool(ui.pixels(picture.inflate(0, 24)).size), picture.center)
        if cube := state.turn.marks.get(vessel.unit):
            draw_token(ui, battle, state.turn, cube, (area.right - 16, area.y + 30), 36)
    else:
        picture = FRect(area.right - 92, area.y + 6, 100, 52)
    size = ui.pixels(picture.inflate(-30 * roomy, 0)).size
    chips = _chips_of(battle, state, vessel)
    # The picture gives way to what ails the ship.
    pictured = roomy or sum(ui.measure(tip.title, 16) + 18 for tip, _ in chips) <= area.w - 94
    if pictured:
        ui.image(portrait(ship, colour_of(battle, vessel.fleet), size), picture.center)
    width = area.w - (38 if roomy else 94 * pictured)
    ui.text(
        battle.name_of(vessel.id),
        (area.x, area.y + 24 + 4 * roomy),
        32 if roomy else 26,
        IVORY,
        "title",
        width=width,
    )
    kind = f"{colour_of(battle, vessel.fleet).title()} {ship.name.lower()}"
    if roomy or not chips:
        kind += "" if vessel.fate in ("afloat", "to_come") else f", {vessel.fate}"
        ui.text(kind, (area.x, area.y + 50 + 6 * roomy), 16, MIST, width=width)

    y = area.bottom - 76 - 4 * roomy
    if chips:
        _chips(
            ui,
            FRect(area.x, y - 32 if roomy else area.y + 39, area.w if roomy else width, 22),
            chips,
        )
    ui.text("Hull", (area.x, y + 4), 16, MIST)
    left = ui.text(
        f"{vessel.hull}/{ship.hull}", (area.right, y + 4), 18, IVORY, "bold", anchor="midright"
    ).left
    draw_pips(ui, FRect(area.x + 40, y - 3, left - area.x - 48, 14), vessel.hull, ship.hull, IVORY, SLATE)
    bow = "Dice in its mortar." if "lob" in ship.traits else "Dice in its bow guns."
    bow = bow if ship.bow else "It has no bow guns."
    side = "Dice in each broadside." if ship.broadside else "It has no broadsides."
    speed, full_speed = (0, 0) if ship.anchored else (vessel.speed, ship.speed)
    figures = (
        ("Speed", speed, full_speed, MOVE, "Inches it sails with the wind on its beam."),
        ("Side", guns_of(battle, vessel, "port"), ship.broadside, FIRE, side),
        ("Bow", ship.bow, ship.bow, FIRE, bow),
        ("Crew", vessel.crew, ship.crew, IVORY, "Dice in a boarding fight. With no crew it is lost."),
        ("Cmd", ship.command, ship.command, IVORY, "Command. A fleet uses the highest that it has afloat."),
    )
    for index, (label, value, full, colour, tip) in enumerate(figures):
        cell = FRect(area.x + index * area.w / len(figures), y + 16, area.w / len(figures), 56)
        ui.text(
            f"{value:g}" if full or colour != FIRE else "–",
            (cell.centerx, cell.y + 17),
            28,
            DANGER if value < full else colour,
            "bold",
            anchor="center",
        )
        ui.text(label, (cell.centerx, cell.y + 43), 16, MIST, anchor="center")
        ui.hotspot(
            f"card.{label.lower()}", cell, tip=tip + (f" It began with {full:g}." if value < full else "")
        )


def _chips_of(battle: Battle, state: State, vessel: Vessel) -> list[tuple[Line, str]]:
    """What ails the vessel, then what is special about it, each with its colour."""
    tips = []
    if vessel.fate == "to_come":
        round = arrival_round(state, battle.units[vessel.unit])
        tips.append(
            (Line(f"Due round {round}", f"A reinforcement: it arrives as round {round} starts."), MOVE)
        )
    if last_crew := last_crew_tip(battle, vessel):
        tips.append((last_crew, DANGER))
    for each in dict.fromkeys(vessel.conditions):
        tips.append((condition_tip(battle, each), MOVE if each == "blessed" else DANGER))
    return tips + [(trait_tip(battle, trait), MIST) for trait in battle.ships[vessel.id].traits]


def _chips(ui: Ui, row: FRect, tips: list[tuple[Line, str]]) -> None:
    """As many as there is room for."""
    x = row.x
    for index, (tip, colour) in enumerate(tips):
        chip, words, text = FRect(x, row.y, ui.measure(tip.title, 16) + 14, row.h), tip.title, tip.text
        overflows = chip.right > row.right - 36 * (index < len(tips) - 1)
        if overflows:
            chip.w, words = 34, f"+{len(tips) - index}"
            text = "\n".join(f"{each.title}: {each.text}" for each, _ in tips[index:])
        ui.box(chip, edge=colour, radius=11)
        ui.text(words, chip.center, 16, colour, anchor="center")
        ui.hotspot(f"card.chip.{index}", chip, tip=text)
        x = chip.right + 4
        if overflows:
            return
