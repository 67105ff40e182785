"""A recorded battle, and a hand on the mouse to play it again."""

import math
from collections import deque

import pygame
from pygame import Vector2

from game.geometry.pose import offset
from game.match.match import Match
from game.match.seats import HUMAN
from game.model.battle import Battle
from game.model.inputs import Decision
from game.model.requests import AskActivate, AskNominate, AskOrders
from game.model.turn_events import RoundStarted
from game.ui.battle.screen import BattleScreen

PACE = 2.0  # Twice the usual animation speed packs more action into each second.
_SEED = 1
_POINTING = 0.7  # Seconds spent with the previews before each order.


def record(battle: Battle, seconds: float) -> tuple[Match, list[Decision]]:
    """A match between people, in the round after its first volley; and what two captains did next."""
    captains = Match(battle, ["captain"] * len(battle.fleets), _SEED)
    while not captains.over and not _joined(captains):
        captains.submit(captains.question().answer())
    match = Match.resume(captains.record())
    for fleet in battle.fleets:
        match.set_seat(fleet.id, HUMAN)
    decisions: list[Decision] = []
    while not captains.over and len(decisions) < seconds * 3:
        decisions.append(captains.question().answer())
        captains.submit(decisions[-1])
    return match, decisions


def _joined(match: Match) -> bool:
    kinds = [event.type for event in match.events]
    return "volley_fired" in kinds and any(
        isinstance(event, RoundStarted) for event in match.events[kinds.index("volley_fired") :]
    )


class Player:
    """Points at a ship before each choice, and sweeps the water before each order, with the sea shaded."""

    def __init__(self, screen: BattleScreen, decisions: list[Decision], roaming: bool) -> None:
        self._screen, self._decisions, self._roaming = screen, deque(decisions), roaming
        self._clock = self._waited = 0.0
        self._notch = 0
        screen.danger.shading.toggle()

    @property
    def finished(self) -> bool:
        return not self._decisions

    def act(self, dt: float) -> None:
        self._clock += dt
        screen, ask = self._screen, self._screen.match.state.awaiting
        if self._roaming:
            self._roam()
        if screen.mode is None or self.finished:
            return
        self._waited += dt
        if isinstance(ask, AskOrders | AskNominate | AskActivate) and self._waited < _POINTING:
            vessels = list(screen.match.state.afloat())
            spot = vessels[len(self._decisions) % len(vessels)].pose.point
            if isinstance(ask, AskOrders):
                pose = next(vessel.pose for vessel in vessels if vessel.unit == ask.unit)
                way, far = 50 * math.sin(self._clock * 4), 6 + 2 * math.sin(self._clock * 3)
                spot = offset(pose.point, pose.heading + way, far)
            x, y = screen.sea.camera.to_screen(spot)
            pygame.event.post(
                pygame.Event(pygame.MOUSEMOTION, pos=(int(x), int(y)), rel=(0, 0), buttons=(0, 0, 0))
            )
        else:
            self._waited = 0
            screen.decisions.submit(self._decisions.popleft())

    def _roam(self) -> None:
        """Two seconds of dragging, then five notches of the wheel in a second: in, and next time out."""
        camera, (turn, phase) = self._screen.sea.camera, divmod(self._clock, 3)
        if phase < 2:
            self._notch = 0
            camera.pan(*Vector2(6 * camera.ui_scale, 0).rotate(self._clock * 160))
        elif int((phase - 2) * 5) >= self._notch:
            self._notch += 1
            camera.zoom_at(camera.rect.center, 0.8 if turn % 2 else 1.25)
