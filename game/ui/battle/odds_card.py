"""The card of exact odds beside a target."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

import pygame
from pygame import FRect, Vector2

from game.engine.losses import volley_losses
from game.engine.odds import boarding_odds, hit_odds
from game.model.battle import Battle
from game.model.inputs import Board
from game.model.state import State
from game.rules.boarding import crew_at_stake
from game.rules.gunnery import Volley
from game.story.words import dice, inches, needing, percent, sentence
from game.ui.art import text
from game.ui.art.palette import CUBE, FIRE, INK, IVORY, SEPIA, SLATE
from game.ui.battle.lettering import with_lettering
from game.ui.battle.panels.cache import Cached
from game.ui.battle.placing import CardPlacer, around
from game.ui.sea.view import SeaView
from game.ui.widgets.ui import Ui

_WIDTH, _WIDEST, _HEIGHT, _NOTE, _MARGIN = 284, 380, 184, 21, 16
#: What each kind of shot takes.
TAKES = {"round": "hull", "chain": "speed", "grape": "crew"}
_REASONS = {
    "first_strike": "target yet to act",
    "guns": "guns lost",
    "rigging": "torn rigging",
    "crippled": "own hull at half",
    "straggler": "straggling",
    "weather_gauge": "downwind",
}


@dataclass(frozen=True, slots=True)
class Card:
    """Two large (figure, label) pairs over the chance of each loss; `fatal` or more would end it."""

    title: str
    roll: str
    left: tuple[str, str]
    right: tuple[str, str]
    hits: tuple[float, ...]
    fatal: int
    notes: tuple[str, ...]


def salvo_card(battle: Battle, state: State, salvo: Sequence[Volley]) -> Card:
    """For volleys at one target."""
    first, fire = salvo[0], salvo[0].fire
    losses = volley_losses(battle, state, fire.target, salvo)
    if len(salvo) == 1:
        roll, notes = _roll(first), [f"{_battery(battle, first)}, {inches(first.range)}"]
        notes += [
            f"{_reason(why)}: {dice(abs(by))} {'more' if by > 0 else 'fewer'}"
            for why, by in first.dice_modifiers
        ]
        notes += [
            f"{_reason(why)}: hits one {'worse' if by > 0 else 'better'}" for why, by in first.needs_modifiers
        ]
    else:
        roll = f"{dice(sum(volley.dice for volley in salvo))} in all"
        notes = [f"{_battery(battle, volley)}: {_roll(volley)}" for volley in salvo]
        changes = [(why, by) for volley in salvo for why, by in volley.dice_modifiers]
        changes += [(why, -by) for volley in salvo for why, by in volley.needs_modifiers]
        for title, helps in (("For", True), ("Against", False)):
            reasons = dict.fromkeys(_REASONS.get(why, why) for why, by in changes if (by > 0) == helps)
            notes += [f"{title}: {', '.join(reasons)}"] * bool(reasons)
    # Beyond the dice there are only a magazine's, which would leave a tail of empty bars.
    last = max(1, min(math.ceil(losses.most), sum(volley.dice for volley in salvo)))
    bars = *losses.chances[:last], sum(losses.chances[last:])
    right, fatal = (percent(1 - losses.chances[0]), "to hit"), len(bars)
    if fire.shot == "round":
        right, fatal = (
            (percent(losses.total), "to slay" if fire.target in state.hazards else "to sink"),
            int(losses.most),
        )
    left = f"{losses.expected:.1f}", f"{TAKES[fire.shot]} lost, expected"
    return Card(sentence(battle.name_of(fire.target)), roll, left, right, bars, fatal, tuple(notes))


def _roll(volley: Volley) -> str:
    return f"{dice(volley.dice)} on {needing(volley.needs)}"


def _battery(battle: Battle, volley: Volley) -> str:
    ashore = "ashore" in battle.ships[volley.fire.vessel].traits
    return battle.name_of(volley.fire.vessel) + f", {volley.fire.battery}" * (not ashore)


def _reason(why: str) -> str:
    return sentence(_REASONS.get(why, why))


def boarding_card(battle: Battle, state: State, board: Board) -> Card:
    ours, theirs = state.vessels[board.vessel].crew, state.vessels[board.target].crew
    odds, needs = boarding_odds(battle, state, board), battle.numbers.boarding_needs
    we_are_safe, they_are_safe = (
        crew_at_stake(battle, state, vessel) < vessel.crew
        for vessel in (state.vessels[board.vessel], state.vessels[board.target])
    )
    hits, most = hit_odds(ours, needs), min(ours, crew_at_stake(battle, state, state.vessels[board.target]))
    notes = [f"They lose {odds.target_losses:.1f} crew, you {odds.boarder_losses:.1f}"]
    left, right = (
        (percent(odds.target_falls), "to clear its deck"),
        (percent(odds.boarder_falls), "to lose yours"),
    )
    if not (odds.target_falls or odds.boarder_falls):
        left, right = (
            (f"{odds.target_losses:.1f}", "crew they lose"),
            (f"{odds.boarder_losses:.1f}", "crew you lose"),
        )
        notes = ["Neither can be taken yet"]
    elif we_are_safe or they_are_safe:
        notes.append(f"{'Yours' if we_are_safe else 'It'} cannot be taken yet")
    return Card(
        battle.name_of(board.target),
        f"{ours} v {theirs} dice, {needing(needs)}",
        left,
        right,
        (*hits[:most], sum(hits[most:])),
        ours + 1 if they_are_safe else theirs,
        tuple(notes),
    )


class OddsCard:
    def __init__(self) -> None:
        self._picture = Cached()
        self._placer = CardPlacer()

    def draw(
        self,
        ui: Ui,
        sea: FRect,
        view: SeaView,
        card: Card,
        target: str,
        avoid: Sequence[FRect],
        hulls: Sequence[FRect],
    ) -> FRect:
        """Beside the target, clear of `avoid`, and over as few other `hulls` as can be."""
        width = min(_WIDEST, max([_WIDTH, *(ui.measure(note, 16) + 2 * _MARGIN + 2 for note in card.notes)]))
        lines = [row for note in card.notes for row in text.wrap(note, ui.px(16), ui.px(width - 2 * _MARGIN))]
        goal, size = ui.units(view.rect_of(target)), FRect(0, 0, width, _HEIGHT + _NOTE * len(lines))
        room, hidden = sea.inflate(-20, -20), with_lettering(ui, view, hulls, ())
        places = around(size, goal, room, (30, 150))
        area = self._placer.choose(places, goal, room, never=[goal, *avoid], rather_not=hidden)
        edge = Vector2(FRect(goal.center, (0, 0)).clamp(area.inflate(-4, -4)).center)
        if way := Vector2(goal.center) - edge:
            way = round(way.normalize(), 1)
            base, aside = round(edge) - way * 8, way.rotate(90) * 14
            near = Vector2(FRect(edge, (0, 0)).clamp(goal).center)
            if near.distance_to(edge) > 50:  # a pointer alone might seem to mean a nearer ship
                pygame.draw.aaline(ui.surface, FIRE, edge * ui.scale, near * ui.scale, max(2, ui.px(2)))
            ui.polygon([base + way * 32, base + aside, base - aside], FIRE)
        self._picture.draw(ui, area, card, lambda: _paint(ui, area, card, lines))
        return area


def _paint(ui: Ui, area: FRect, card: Card, lines: Sequence[str]) -> None:
    """`lines` are the card's notes, wrapped."""
    ui.paper(area)
    ui.box((area.x, area.y, area.w, 38), INK)
    left, right = area.x + _MARGIN, area.right - _MARGIN
    roll = ui.text(card.roll, (right, area.y + 21), 16, FIRE, anchor="midright")
    room = roll.left - left - 6
    ui.text(card.title, (left, area.y + 19), 26, IVORY, "title", width=room, least=20)
    for (figure, label), x, anchor, colour in (
        (card.left, left, "midleft", INK),
        (card.right, right, "midright", CUBE["red"]),
    ):
        ui.text(figure, (x, area.y + 65), 40, colour, "bold", anchor=anchor)
        ui.text(label, (x, area.y + 95), 16, SEPIA, anchor=anchor)
    pitch, floor = (right - left + 4) / len(card.hits), area.y + 146
    for hits, chance in enumerate(card.hits):
        x, tall = left + hits * pitch, max(2, chance / max(card.hits) * 34)
        colour = CUBE["red"] if hits >= card.fatal else SLATE
        ui.box((x, floor - tall, max(1, pitch - 4), tall), colour)
        if hits % (len(card.hits) // 12 + 1) == 0:
            ui.text(str(hits), (x + pitch / 2 - 2, floor + 12), 16, colour, anchor="center")
    for index, line in enumerate(lines):
        ui.text(line, (left, floor + 36 + index * _NOTE), 16, INK, width=right - left)
    ui.box(area, edge=FIRE, line=3)
