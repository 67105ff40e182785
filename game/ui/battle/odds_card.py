"""The card of exact odds beside a target."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

import pygame
from pygame import FRect, Vector2

from game.engine.odds import boarding_odds, hit_odds, volley_odds
from game.model.battle import Battle
from game.model.inputs import Board
from game.model.state import State
from game.rules.boarding import crew_at_stake
from game.rules.gunnery import Volley
from game.story.words import counted, dice, inches, needing, percent, sentence
from game.ui.art.palette import CUBE, FIRE, INK, IVORY, SEPIA, SLATE
from game.ui.battle.panels.cache import Cached
from game.ui.battle.placing import CardPlacer, around
from game.ui.sea.view import SeaView
from game.ui.widgets.ui import Ui

_WIDTH, _HEIGHT, _NOTE = 284, 184, 21
_LOSES = {"round": "expected damage", "chain": "speed lost, expected", "grape": "crew lost, expected"}
_REASONS = {
    "first_strike": "still ready",
    "guns": "guns lost",
    "rigging": "torn rigging",
    "crippled": "half hull",
    "straggler": "straggling",
    "weather_gauge": "downwind",
}


@dataclass(frozen=True, slots=True)
class Card:
    """Two large (figure, label) pairs over the chance of each number of hits; `fatal` hits or more end it."""

    title: str
    roll: str
    left: tuple[str, str]
    right: tuple[str, str]
    hits: tuple[float, ...]
    fatal: int
    notes: tuple[str, ...]


def volley_card(battle: Battle, state: State, volley: Volley, others: int, *, ahead: bool) -> Card:
    fire, odds = volley.fire, volley_odds(battle, state, volley)
    monster = state.hazards.get(fire.target)
    firer = "From there" if ahead else battle.name_of(fire.vessel)
    notes = [f"{firer}: {fire.battery}, {inches(volley.range)}"]
    notes += [
        f"{sentence(_REASONS.get(why, why))}: {dice(abs(by))} {'more' if by > 0 else 'fewer'}"
        for why, by in volley.dice_modifiers
    ]
    notes += [
        f"{sentence(_REASONS.get(why, why))}: hits one {'worse' if by > 0 else 'better'}"
        for why, by in volley.needs_modifiers
    ]
    notes += [f"{counted(others, 'more battery bears', 'more batteries bear')}"] * bool(others)
    right, fatal = (percent(1 - odds.hits[0]), "to hit"), volley.dice + 1
    if fire.shot == "round":
        right = percent(odds.sink), "to slay" if monster else "to sink"
        fatal = (monster or state.vessels[fire.target]).hull
    roll = f"{dice(volley.dice)} on {needing(volley.needs)}"
    left = f"{odds.expected:.1f}", _LOSES[fire.shot]
    return Card(sentence(battle.name_of(fire.target)), roll, left, right, odds.hits, fatal, tuple(notes))


def boarding_card(battle: Battle, state: State, board: Board) -> Card:
    ours, theirs = state.vessels[board.vessel].crew, state.vessels[board.target].crew
    odds, needs = boarding_odds(battle, state, board), battle.numbers.boarding_needs
    we_are_safe, they_are_safe = (
        crew_at_stake(battle, state, vessel) < vessel.crew
        for vessel in (state.vessels[board.vessel], state.vessels[board.target])
    )
    notes = [f"They lose {odds.target_losses:.1f} crew, you {odds.boarder_losses:.1f}"]
    if we_are_safe and they_are_safe:
        notes.append("Neither can be taken this round")
    elif we_are_safe or they_are_safe:
        notes.append(f"{'Yours' if we_are_safe else 'It'} cannot be taken this round")
    return Card(
        battle.name_of(board.target),
        f"{ours} v {theirs} dice, {needing(needs)}",
        (percent(odds.boarder_falls), "to lose yours"),
        (percent(odds.target_falls), "to clear its deck"),
        hit_odds(ours, needs),
        ours + 1 if they_are_safe else theirs,
        tuple(notes),
    )


class OddsCard:
    def __init__(self) -> None:
        self._made: tuple[object, Card] | None = None
        self._picture = Cached()
        self._placer = CardPlacer()

    def of(self, subject: object, make: Callable[[], Card]) -> Card:
        if self._made is None or self._made[0] != subject:
            self._made = subject, make()
        return self._made[1]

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
        goal, vessel = ui.units(view.rect_of(target)), view.state.vessels.get(target)
        tag = view.tag_rects.get(vessel.unit if vessel else target)
        size = FRect(0, 0, _WIDTH, _HEIGHT + _NOTE * len(card.notes))
        room, hidden = sea.inflate(-20, -20), [*hulls, *([ui.units(tag)] * 4 if tag else [])]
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
        self._picture.draw(ui, area, card, lambda: _paint(ui, area, card))
        return area


def _paint(ui: Ui, area: FRect, card: Card) -> None:
    ui.paper(area)
    ui.box((area.x, area.y, area.w, 38), INK)
    left, right = area.x + 16, area.right - 16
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
    for index, note in enumerate(card.notes):
        ui.text(note, (left, floor + 36 + index * _NOTE), 16, INK if index else SEPIA, width=right - left)
    ui.box(area, edge=FIRE, line=3)
