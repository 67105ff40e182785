"""The bag: the last draw, what is left, and the odds of the next."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from fractions import Fraction
from math import comb

from pygame import FRect, Vector2

from game.model.battle import Battle
from game.model.state import State
from game.model.turn import HALF, SPECIAL, Turn
from game.rules.units import ready_units
from game.story.words import counted, percent
from game.ui.art import icons
from game.ui.art.palette import INK, IVORY, SEPIA
from game.ui.battle.panels.marks import cube_meaning, cube_name, draw_cube, lettering, naming
from game.ui.battle.playback import Playback
from game.ui.widgets.ui import Ui

BAG_HEIGHT, _ROW = 236, 21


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


def draw_bag(
    ui: Ui,
    area: FRect,
    battle: Battle,
    state: State,
    turn: Turn,
    drawing: tuple[str, int] | None,
    flying: int,
    show_odds: Callable[[], None],
) -> None:
    """`turn` is from `shown_bag`, and the cube `flying` has left the hand.

    `drawing` is the fleet that is nominating, and how many cubes its present choice would draw.
    """
    total = sum(turn.bag.values())
    ui.image(icons.bag(ui.px(98)), (area.x + 42, area.y + 48))
    ui.text(str(total), (area.x + 41, area.y + 62), 36, IVORY, "bold", anchor="center")
    _last_draw(ui, area, battle, state, flying)

    y = ui.heading("In the bag", (area.x, area.y + 100), area.w, "all the odds ›") + 8
    _cubes_left(ui, FRect(area.x, y, area.w, 0), battle, turn)
    y += 29
    for outcome, chance in prospects_of(battle, state, *drawing) if drawing else ():
        words = f"{likelihood(chance)}, {percent(chance)}" if 0 < chance < 1 else likelihood(chance)
        end = ui.text(
            words,
            (area.right, y),
            16,
            INK if chance else SEPIA,
            "bold" if chance else "body",
            anchor="midright",
        ).left
        ui.text(outcome, (area.x, y), 16, SEPIA, width=end - area.x - 6)
        y += _ROW
    for cube in () if drawing else (cube for cube in (HALF, SPECIAL) if turn.filled.get(cube)):
        draw_cube(ui, battle, cube, (area.x + 10, y + 2), 19)
        ui.text(f"{cube_name(battle, cube)}: {cube_meaning(cube).lower()}", (area.x + 26, y + 2), 16, SEPIA)
        y += _ROW + 2
    if turn.sequencer == "draw":
        _next_cube(ui, FRect(area.x, y, area.w, 0), battle, turn)
    left_over = ", ".join(
        f"{turn.bag[cube]} {cube_name(battle, cube)}" for cube, n in turn.filled.items() if n
    )
    tip = f"{counted(total, 'cube')} left: {left_over}. Click (or B) for the exact odds of every hand."
    ui.hotspot("panel.bag", area.move_to(h=BAG_HEIGHT), show_odds, key="B", tip=tip)


def _next_cube(ui: Ui, row: FRect, battle: Battle, turn: Turn) -> None:
    """Each fleet's chance of the next cube."""
    total = sum(turn.bag.values())
    fleets = [cube for cube in turn.filled if cube not in (HALF, SPECIAL)]
    if not (total and fleets):
        return
    x = row.x
    if len(fleets) < 3:
        x = ui.text("Next cube:", (x, row.y + 2), 16, SEPIA).right + 4
    pitch = (row.right - x) / max(len(fleets), 2)
    for index, cube in enumerate(fleets):
        left, chance = x + index * pitch, percent(Fraction(turn.bag[cube], total))
        draw_cube(ui, battle, cube, (left + 10, row.y + 2), 19)
        ui.text(chance, (left + 21, row.y + 2), 16, INK, "bold", width=pitch - 20, least=12)


def prospects_of(battle: Battle, state: State, fleet: str, draws: int) -> list[tuple[str, Fraction]]:
    """The chances that a nominee acts, that one is halved, and that an enemy acts out of turn."""
    bag = state.turn.bag
    total = sum(bag.values()) - bag.get(SPECIAL, 0) * battle.rules.redraw_specials
    enemies = [
        each for each in state.in_play if battle.hostile(fleet, each) and ready_units(battle, state, each)
    ]
    enemy = cube_name(battle, enemies[0]) if len(enemies) == 1 else "An enemy"
    cubes = {
        "Your pick acts" if draws == 1 else "One or more act": (fleet, HALF),
        "It is halved" if draws == 1 else "One is halved": (HALF,),
        f"{enemy} gets in": enemies,
    }
    return [
        (words, chance_of_any(sum(bag.get(c, 0) for c in kinds), total, draws))
        for words, kinds in cubes.items()
    ]


def likelihood(chance: Fraction) -> str:
    """
    >>> [likelihood(Fraction(n, 10)) for n in (0, 2, 5, 8, 10)]
    ['no', 'unlikely', 'evens', 'likely', 'certain']
    """
    if chance in (0, 1):
        return "certain" if chance else "no"
    return "unlikely" if 5 * chance < 2 else "evens" if 5 * chance <= 3 else "likely"


def _anchored(battle: Battle, state: State, cube: str) -> list[bool]:
    """Of the unit that has taken a drawn cube, or else of each that might."""
    if state.activation:
        takers: Sequence[str] = (state.activation.unit,)
    elif cube in (HALF, SPECIAL, state.turn.fleet):
        takers = state.turn.nominees
    else:
        takers = ready_units(battle, state, cube)
    return [battle.units[unit].ship.anchored for unit in takers]


def _last_draw(ui: Ui, area: FRect, battle: Battle, state: State, flying: int) -> None:
    turn, x, width = state.turn, area.x + 104, area.w - 104
    if not turn.drawn:
        ui.text("The bag", (x, area.y + 20), 26, INK, "title")
        ui.paragraph("A cube for each unit, drawn blind", (x, area.y + 38), width, 16, SEPIA)
        return
    drew = naming(ui, battle, turn.fleet, " drew", width) if turn.fleet else "The last cube"
    ui.text(drew, (x, area.y + 10), 16, SEPIA, width=width)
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
        words = (
            cube_meaning(cube, _anchored(battle, state, cube))
            if turn.hand or in_use or cube == SPECIAL
            else "Used"
        )
    elif in_use:
        words = cube_meaning(in_use, _anchored(battle, state, in_use))
    else:
        words = f"{len(waiting)} still to use" if waiting else "All used"
    ui.text(words, (x, area.y + 87), 18, INK, "bold", width=width)


def _cubes_left(ui: Ui, row: FRect, battle: Battle, turn: Turn) -> None:
    """Every cube, far enough apart to be counted, or else one of each kind and their number."""
    kinds = [cube for cube, count in turn.filled.items() if count]
    pitch = min(24, (row.w - 22) / max(sum(turn.filled.values()) - 1, 1))
    if pitch >= 17:
        cubes = [(cube, index >= turn.bag[cube]) for cube in kinds for index in range(turn.filled[cube])]
        for index, (cube, gone) in sorted(enumerate(cubes), key=lambda each: (not each[1][1], -each[0])):
            draw_cube(ui, battle, cube, (row.x + 11 + index * pitch, row.y), 17 if gone else 24, faded=gone)
        return
    for index, cube in enumerate(kinds):
        x, left = row.x + index * min(64, row.w / len(kinds)), turn.bag[cube]
        draw_cube(ui, battle, cube, (x + 11, row.y), 24, faded=not left)
        ui.text(str(left), (x + 24, row.y), 16, INK if left else SEPIA, "bold")
