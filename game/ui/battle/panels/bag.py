"""The bag: the last draw, what is left, and the odds of the next."""

from collections.abc import Callable
from dataclasses import replace
from fractions import Fraction
from math import comb

from pygame import FRect, Vector2

from game.model.battle import Battle
from game.model.state import State
from game.model.turn import HALF, SPECIAL, Turn
from game.story.words import counted, percent
from game.ui.art import icons
from game.ui.art.palette import INK, IVORY, RULE, SEPIA
from game.ui.battle.panels.marks import cube_meaning, cube_name, draw_cube, lettering, naming
from game.ui.battle.playback import Playback
from game.ui.widgets.ui import Ui

_ROW, _COLUMN = 27, 45


def chance_of_any(count: int, total: int, drawn: int) -> Fraction:
    """The chance that a draw from `total` cubes has at least one of some `count` of them."""
    return 1 - Fraction(comb(total - count, drawn), comb(total, drawn))


def hand_places(area: FRect, count: int) -> list[Vector2]:
    """Where the cubes of the last draw lie."""
    pitch = min(48, (area.w - 148) / max(count - 1, 1))
    return [Vector2(area.x + 126 + index * pitch, area.y + 48) for index in range(count)]


def unspent(turn: Turn) -> list[int]:
    """Which cubes of the last draw are still to be used. Of two alike, the first goes first."""
    return [i for i, cube in enumerate(turn.drawn) if turn.drawn[i:].count(cube) <= turn.hand.count(cube)]


def shown_bag(playback: Playback) -> Turn:
    """A bag about to be filled keeps its rows, so that the panel does not jump."""
    turn = playback.state.turn
    if turn.filled:
        return turn
    coming = playback.next_bag
    return replace(turn, filled=coming, bag=dict.fromkeys(coming, 0))


def bag_height(turn: Turn) -> float:
    return 166.5 + _ROW * sum(count > 0 for count in turn.filled.values())


def draw_bag(
    ui: Ui,
    area: FRect,
    battle: Battle,
    state: State,
    turn: Turn,
    nominated: int,
    flying: int,
    show_odds: Callable[[], None],
) -> None:
    """`turn` is from `shown_bag`. `nominated` picks out a column, and the cube `flying` has left the hand."""
    total = sum(turn.bag.values())
    ui.image(icons.bag(ui.px(98)), (area.x + 42, area.y + 48))
    ui.text(str(total), (area.x + 41, area.y + 62), 36, IVORY, "bold", anchor="center")
    _last_draw(ui, area, battle, state, flying)

    y = ui.heading("In the bag", (area.x, area.y + 100), area.w, "chance of any") + 5
    draws = range(1, battle.rules.max_nominations + 1)[max(nominated - 3, 0) :][:3]
    columns = {count: area.right - _COLUMN * (draws[-1] - count + 0.5) for count in draws}
    cubes = [cube for cube, count in turn.filled.items() if count]
    ui.text("If you nominate", (area.x, y), 16, SEPIA)
    for count, x in columns.items():
        if count == nominated:
            ui.box((x - _COLUMN / 2, y - 12, _COLUMN + 1, 24 + len(cubes) * _ROW), INK, radius=5)
        ui.text(str(count), (x, y), 16, IVORY if count == nominated else INK, "bold", anchor="center")
    y += _ROW - 2
    for cube in cubes:
        left = turn.bag[cube]
        _cubes_left(ui, FRect(area.x, y, area.w - _COLUMN * len(draws) - 6, 0), battle, turn, cube)
        for count, x in columns.items():
            odds = percent(chance_of_any(left, total, count)) if count <= total else "–"
            odds = odds.replace("100%", "sure")  # which fits its column
            colour = IVORY if count == nominated else INK if left else SEPIA
            ui.text(odds, (x, y), 16, colour, "bold" if left and odds != ">99%" else "body", anchor="center")
        y += _ROW
    left_over = ", ".join(f"{turn.bag[cube]} {cube_name(battle, cube)}" for cube in cubes)
    tip = (
        f"{counted(total, 'cube')} left: {left_over}. The columns give the chance of at least one such cube "
        "when you nominate that many units. Click (or B) for the exact odds of every hand."
    )
    ui.hotspot("panel.bag", area.move_to(h=bag_height(turn)), show_odds, key="B", tip=tip)


def _last_draw(ui: Ui, area: FRect, battle: Battle, state: State, flying: int) -> None:
    turn, x, width = state.turn, area.x + 104, area.w - 104
    if not turn.drawn:
        ui.text("The bag", (x, area.y + 20), 26, INK, "title")
        ui.paragraph("A cube for each unit, drawn blind", (x, area.y + 38), width, 16, SEPIA)
        return
    ui.text(naming(ui, battle, turn.fleet, " drew", width), (x, area.y + 10), 16, SEPIA, width=width)
    waiting = [index for index in unspent(turn) if index != flying]
    places = hand_places(area, len(turn.drawn))
    in_use = turn.marks[state.activation.unit] if state.activation else ""
    spent = [index for index, cube in enumerate(turn.drawn) if cube == in_use and index not in waiting]
    if spent and len(places) > 1:
        ui.box((places[spent[-1]].x - 20, area.y + 71, 40, 3), INK, radius=1)
    for index, cube in enumerate(turn.drawn):
        lit = index in (*waiting, *spent[-1:]) or len(places) == 1
        draw_cube(ui, battle, cube, places[index], 46 if lit else 36, faded=not lit)
    if len(places) == 1:
        cube = turn.drawn[0]
        colour = lettering(ui, battle, cube)
        ui.text(cube_name(battle, cube), (x + 52, area.y + 47), 34, colour, "title", width=width - 50)
        words = cube_meaning(cube) if turn.hand or in_use or cube == SPECIAL else "Used"
    elif in_use:
        words = cube_meaning(in_use)
    else:
        words = f"{len(waiting)} still to use" if waiting else "All used"
    ui.text(words, (x, area.y + 87), 18, INK, "bold", width=width)


def _cubes_left(ui: Ui, row: FRect, battle: Battle, turn: Turn, cube: str) -> None:
    """Every cube, far enough apart to be counted, or else one and their number."""
    name, left, filled = cube_name(battle, cube), turn.bag[cube], turn.filled[cube]
    neutral = cube in (HALF, SPECIAL)
    # A fleet's cubes speak for themselves, by colour and emblem.
    label = ui.measure(name, 16) + 8 if neutral else 0
    pitch = min(24, (row.w - label - 24) / max(filled - 1, 1))
    if pitch < 17:
        draw_cube(ui, battle, cube, (row.x + 11, row.y), 25, faded=not left)
        end = ui.text(f"×{left}", (row.x + 27, row.y), 16, INK if left else RULE, "bold").right + 8
    else:
        for index in reversed(range(filled)):
            gone = index >= left
            draw_cube(ui, battle, cube, (row.x + 11 + index * pitch, row.y), 19 if gone else 25, faded=gone)
        end = row.x + 31 + (filled - 1) * pitch
    longest = max(ui.measure(cube_name(battle, fleet.id), 16) for fleet in battle.fleets)
    if neutral or pitch < 17 or end + longest <= row.right:
        ui.text(name, (end, row.y), 16, SEPIA, width=row.right - end + 2)
