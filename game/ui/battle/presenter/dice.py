"""Dice: contests for the initiative, with their sums, and the rolls of guns and boarders."""

import math
from dataclasses import dataclass

import pygame
from pygame import FRect
from pygame.typing import Point

from game.model import events as e
from game.model import turn_events as t
from game.model.battle import Battle
from game.story.words import capitalised, counted
from game.ui.art import icons
from game.ui.art.palette import CUBE, FIRE, INK, IVORY, ON_CUBE, ON_PAPER, RULE, SEPIA
from game.ui.battle.panels.marks import colour_of, cube_name
from game.ui.battle.presenter.pacing import ROLL
from game.ui.widgets.canvas import Canvas

ContestEvent = t.InitiativeRolled | t.ChallengeRolled

#: Sizes are for a strip this tall, and grow with it, though by no more than `_LARGEST`.
_TALL, _LARGEST = 50, 1.25
_HIT = "#a34a00"


@dataclass(frozen=True, slots=True)
class Bid:
    """One fleet's side of a contest. Its die stops at `settles`."""

    fleet: str
    role: str
    die: int
    added: tuple[tuple[int, str], ...]
    settles: float

    @property
    def total(self) -> int:
        return self.die + sum(amount for amount, _ in self.added)


@dataclass(frozen=True, slots=True)
class Contest:
    title: str
    bids: tuple[Bid, ...]
    winner: str
    verdict: str

    def settled(self, time: float) -> bool:
        return all(time >= bid.settles for bid in self.bids)


@dataclass(frozen=True, slots=True)
class Throw:
    """A handful of dice that each succeed on `needs` or more."""

    title: str
    dice: tuple[int, ...]
    needs: int
    result: str


def draw_die(ui: Canvas, at: Point, size: float, face: int, left: float, colours: tuple[str, str]) -> None:
    """A die with `left` seconds still to roll."""
    if left <= 0:
        ui.image(icons.die(face, ui.px(size), *colours), at)
        return
    # Nothing of the true face shows until it stops.
    whirl = icons.die(int(left * 17 + at[0] * 0.41) * 5 % 6 + 1, ui.px(size), *colours)
    hop = abs(math.sin(left * 11)) * min(left, 0.4) * size * 0.3
    ui.image(pygame.transform.rotozoom(whirl, left * left * 1400, 1), (at[0], at[1] - hop))


def contest(battle: Battle, event: ContestEvent) -> Contest:
    name = battle.name_of
    if isinstance(event, t.InitiativeRolled):
        bids = tuple(Bid(fleet, "", die, ((add, "Command"),), ROLL) for fleet, die, add in event.rolls)
        best = [bid.fleet for bid in bids if bid.total == max(other.total for other in bids)]
        title = "Tied fleets roll again" if event.again else "Who goes first?"
        if len(best) > 1:
            return Contest(title, bids, "", "A tie: roll again")
        return Contest(title, bids, best[0], capitalised(f"{name(best[0])} rolled highest"))
    held = (event.holder_command, "Command"), (event.bonus, "bonus")
    holder = Bid(event.holder, "holding", event.holder_die, held, ROLL)
    added = ((event.challenger_command, "Command"),)
    challenger = Bid(event.challenger, "challenging", event.challenger_die, added, 2 * ROLL)
    if event.won:
        winner, verdict = event.challenger, f"{name(event.challenger)} seized the initiative"
    elif challenger.total > holder.total:
        winner, verdict = "", "Another challenger does better"
    else:
        tie = "A tie goes to the holder: " if challenger.total == holder.total else ""
        winner, verdict = event.holder, f"{tie}{name(event.holder)} beat off the challenge"
    return Contest("A challenge for the initiative", (holder, challenger), winner, capitalised(verdict))


def draw_bids(ui: Canvas, room: FRect, battle: Battle, shown: Contest, time: float, still: bool) -> float:
    """Side by side from the left of `room`, `time` seconds after the throw. Returns the x after them."""
    sums = [ui.measure(_working(bid, "die"), 16) + 104 for bid in shown.bids]
    zoom, x = min(room.h / _TALL, _LARGEST, room.w / sum(sums)), room.x
    for bid, width in zip(shown.bids, sums, strict=True):
        cell = FRect(x, room.y + 3, width * zoom - 6, room.h - 6)
        if shown.settled(time) and bid.fleet == shown.winner:
            ui.box(cell, IVORY, INK, radius=6, line=2)
        _draw_bid(ui, cell, battle, bid, bid.settles - time, zoom, still)
        x += width * zoom
    return x


def _working(bid: Bid, die: str) -> str:
    return " ".join([die, *(f"+ {amount} {why}" for amount, why in bid.added)])


def _draw_bid(
    ui: Canvas, cell: FRect, battle: Battle, bid: Bid, left: float, zoom: float, still: bool
) -> None:
    colour, y = colour_of(battle, bid.fleet), cell.centery
    if left <= 0 or not still:
        draw_die(ui, (cell.x + 24 * zoom, y), 36 * zoom, bid.die, left, (CUBE[colour], ON_CUBE[colour]))
    x, room, size = cell.x + 48 * zoom, cell.w - 86 * zoom, 16 * zoom
    name = f"{battle.name_of(bid.fleet)} {bid.role}".strip()
    if ui.measure(name, size, "bold") > room:
        name = f"{cube_name(battle, bid.fleet)} {bid.role}".strip()
    ui.text(name, (x, y - 10 * zoom), size, ON_PAPER[colour], "bold")
    ui.text(_working(bid, "die" if left > 0 else str(bid.die)), (x, y + 10 * zoom), size, SEPIA)
    total = "?" if left > 0 else str(bid.total)
    ui.text(total, (cell.right - 24 * zoom, y), 28 * zoom, INK, "bold", anchor="center")


def throws(battle: Battle, event: e.Event) -> tuple[Throw, ...]:
    """The dice of an event, if it has any to show."""
    name = battle.name_of

    def hits(count: int) -> str:
        return counted(count, "hit") if count else "No hits"

    match event:
        case e.VolleyFired():
            title = f"{name(event.vessel)}, {event.shot} shot"
            return (Throw(title, event.dice, event.needs, hits(event.hits)),)
        case e.VesselStruck():
            return (Throw(f"Against {name(event.vessel)}", event.dice, event.needs, hits(event.hits)),)
        case e.BoardingFought():
            return (
                Throw(f"{name(event.vessel)} boards", event.dice, event.needs, hits(event.hits)),
                Throw(
                    f"{name(event.target)} defends", event.target_dice, event.needs, hits(event.target_hits)
                ),
            )
        case t.SpecialsRolled():
            result = counted(event.triggers, "event") if event.triggers else "No event"
            return (Throw("Does the sea stir?", event.dice, event.needs, result),)
    return ()


def draw_throws(ui: Canvas, room: FRect, rows: tuple[Throw, ...], left: float, still: bool) -> float:
    """A row each, from the left of `room`, with `left` seconds to roll. Returns the x after them.

    The dice that succeed light up, and are larger than the rest.
    """
    zoom, tall, alone = min(room.h / _TALL, _LARGEST), (room.h - 2) / len(rows), len(rows) == 1
    size, result_size, die = 16 * zoom, (24 if alone else 18) * zoom, min(36 * zoom, tall - 1)
    title = min(250 * zoom, max(ui.measure(row.title, size, "bold") for row in rows))
    needs = ui.measure("needs 4+", size)
    start = room.x + (max(title, needs) if alone else title + 8 + needs) + 12
    result = ui.measure("No event" if alone else "No hits", result_size, "bold") + 10
    most = max(1, *(len(row.dice) for row in rows))
    pitch = min(die + 2, (room.right - result - start) / most)
    # A great many dice shrink a little, and then overlap.
    die, end = min(die, max(pitch, 18)), start + pitch * most
    for index, row in enumerate(rows):
        y = room.y + 1 + tall * (index + 0.5)
        ui.text(row.title, (room.x, y - 10 * zoom * alone), size, INK, "bold", width=title)
        at = (room.x, y + 10 * zoom) if alone else (room.x + title + 8, y)
        ui.text(f"needs {row.needs}{'+' * (row.needs < 6)}", at, size, SEPIA)
        for place, face in enumerate(sorted(row.dice, reverse=True)):
            x = start + (place + 0.5) * pitch
            if left > 0:
                if not still:
                    draw_die(ui, (x, y), die * 0.9, face, left, (IVORY, INK))
            elif face >= row.needs:
                draw_die(ui, (x, y), die, face, 0, (FIRE, INK))
            else:
                draw_die(ui, (x, y), die * 0.78, face, 0, (RULE, SEPIA))
        if left <= 0:
            scored = any(face >= row.needs for face in row.dice)
            ui.text(row.result, (end + 10, y), result_size, _HIT if scored else SEPIA, "bold")
    return end + result
