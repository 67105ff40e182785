"""Dice: contests for the initiative, with their sums, and the rolls of guns and boarders."""

import math
from dataclasses import dataclass

import pygame
from pygame import FRect, Vector2
from pygame.typing import Point

from game.model import events as e
from game.model import turn_events as t
from game.model.battle import Battle
from game.story.words import counted
from game.ui.art import icons
from game.ui.art.palette import BRASS, CUBE, FIRE, INK, IVORY, MIST, ON_CUBE, SLATE
from game.ui.battle.panels.marks import colour_of, lettering
from game.ui.battle.playback import Beat
from game.ui.battle.presenter.band import banded
from game.ui.battle.presenter.pacing import ROLL
from game.ui.widgets.canvas import Canvas

_DIE = 38
_BLACK_DIE = "#4c5168"  # true black would be lost on the band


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
    hop = abs(math.sin(left * 11)) * min(left, 0.4) * size * 0.6
    ui.image(pygame.transform.rotozoom(whirl, left * left * 1400, 1), (at[0], at[1] - hop))


def draw_contest(
    ui: Canvas,
    sea: FRect,
    battle: Battle,
    beat: Beat,
    event: t.InitiativeRolled | t.ChallengeRolled,
    still: bool,
) -> None:
    title, bids, winner, verdict = _contest(battle, event)
    pitch = min(300, (sea.w - 160) / len(bids))
    area = FRect(0, sea.y + sea.h * 0.16, min(sea.w, pitch * len(bids) + 420), 290)
    area.centerx = sea.centerx
    with banded(ui, area, min(beat.time / 0.12, (beat.length - beat.time) / 0.2)) as layer:
        middle = area.w / 2
        layer.text(title, (middle, 34), 36, BRASS, "title", anchor="center", width=area.w - 200)
        for index, bid in enumerate(bids):
            x = middle + (index - (len(bids) - 1) / 2) * pitch
            won = beat.revealed and bid.fleet == winner
            if won:
                layer.box((x - pitch / 2 + 8, 66, pitch - 16, 168), edge=BRASS, radius=10, line=2)
            _draw_bid(layer, battle, bid, x, pitch, beat.time, won, still)
        if beat.revealed:
            layer.text(verdict, (middle, 260), 24, IVORY, "bold", anchor="center", width=area.w - 200)


def _contest(
    battle: Battle, event: t.InitiativeRolled | t.ChallengeRolled
) -> tuple[str, list[Bid], str, str]:
    """Its title, the bids, the winner and the verdict."""
    name = battle.name_of
    if isinstance(event, t.InitiativeRolled):
        bids = [Bid(fleet, "", die, ((command, "Command"),), ROLL) for fleet, die, command in event.rolls]
        best = [bid.fleet for bid in bids if bid.total == max(other.total for other in bids)]
        title = "Tied fleets roll again" if event.again else "Who goes first?"
        if len(best) > 1:
            return title, bids, "", "A tie: roll again"
        return title, bids, best[0], f"{name(best[0])} rolls highest"
    held = (event.holder_command, "Command"), (event.bonus, "bonus")
    holder = Bid(event.holder, "holds", event.holder_die, held, ROLL)
    added = ((event.challenger_command, "Command"),)
    challenger = Bid(event.challenger, "challenges", event.challenger_die, added, 2 * ROLL)
    if event.won:
        winner, verdict = event.challenger, f"{name(event.challenger)} seizes the initiative"
    elif challenger.total > holder.total:
        winner, verdict = "", "Another challenger does better"
    else:
        tie = "A tie goes to the holder: " if challenger.total == holder.total else ""
        winner, verdict = event.holder, f"{tie}{name(event.holder)} beats off the challenge"
    return "A challenge for the initiative", [holder, challenger], winner, verdict


def _draw_bid(
    ui: Canvas, battle: Battle, bid: Bid, x: float, width: float, time: float, won: bool, still: bool
) -> None:
    colour, left = colour_of(battle, bid.fleet), bid.settles - time
    name = f"{battle.name_of(bid.fleet)} {bid.role}".strip()
    ui.text(name, (x, 90), 28, lettering(ui, battle, bid.fleet), "title", anchor="center", width=width - 30)
    if left <= 0 or not still:
        draw_die(
            ui,
            (x - 52, 150),
            78,
            bid.die,
            left,
            (_BLACK_DIE if colour == "black" else CUBE[colour], ON_CUBE[colour]),
        )
    total = "?" if left > 0 else str(bid.total)
    ui.text(total, (x + 52, 148), 64, BRASS if won else IVORY, "bold", anchor="center")
    working = " ".join(["die" if left > 0 else str(bid.die), *(f"+ {n} {why}" for n, why in bid.added)])
    ui.text(working, (x, 212), 18, MIST, anchor="center", width=width - 24)


def throws(battle: Battle, event: e.Event) -> list[Throw]:
    """The dice of an event, if it has any to show."""
    name = battle.name_of

    def hits(count: int) -> str:
        return counted(count, "hit") if count else "No hits"

    match event:
        case e.VolleyFired():
            return [
                Throw(f"{name(event.vessel)}, {event.shot} shot", event.dice, event.needs, hits(event.hits))
            ]
        case e.VesselStruck():
            return [Throw(f"Against {name(event.vessel)}", event.dice, event.needs, hits(event.hits))]
        case e.BoardingFought():
            return [
                Throw(f"{name(event.vessel)} boards", event.dice, event.needs, hits(event.hits)),
                Throw(
                    f"{name(event.target)} defends", event.target_dice, event.needs, hits(event.target_hits)
                ),
            ]
        case t.SpecialsRolled():
            result = counted(event.triggers, "event") if event.triggers else "No event"
            return [Throw("Does the sea stir?", event.dice, event.needs, result)]
    return []


def tray_size(ui: Canvas, rows: list[Throw]) -> Vector2:
    label = min(220, max(ui.measure(row.title, 18, "bold") for row in rows))
    dice = min(520, max(len(row.dice) for row in rows) * (_DIE + 4))
    return Vector2(max(label, 90) + dice + 180, 56 * len(rows) + 8)


def draw_tray(ui: Canvas, area: FRect, rows: list[Throw], left: float, still: bool) -> None:
    """Dice that have `left` seconds to roll. Those that succeed light up and stand proud of the rest."""
    ui.box(area, INK, BRASS, radius=10, alpha=0.92)
    ui.dark = True
    room = min(520, max(len(row.dice) for row in rows) * (_DIE + 4))
    start = area.right - 144 - room
    for index, row in enumerate(rows):
        y = area.y + 32 + 56 * index
        ui.text(row.title, (area.x + 18, y - 11), 18, IVORY, "bold", width=start - area.x - 30)
        ui.text(f"needs {row.needs}{'+' * (row.needs < 6)}", (area.x + 18, y + 12), 16, MIST)
        pitch = min(_DIE + 4, room / max(len(row.dice), 1))
        for place, face in enumerate(sorted(row.dice, reverse=True)):
            x = start + (place + 0.5) * pitch
            if left > 0:
                if not still:
                    draw_die(ui, (x, y), _DIE - 4, face, left, (IVORY, INK))
            elif face >= row.needs:
                draw_die(ui, (x, y), _DIE + 2, face, 0, (FIRE, INK))
            else:
                draw_die(ui, (x, y), _DIE - 8, face, 0, (SLATE, MIST))
        if left <= 0:
            scored = any(face >= row.needs for face in row.dice)
            ui.text(row.result, (area.right - 18, y), 26, FIRE if scored else MIST, "bold", anchor="midright")
