"""The play that is acted behind the menus: two fleets circle a kraken and fire on it."""

import math
from collections.abc import Callable
from itertools import cycle

from game.data import ASSETS
from game.engine.readout import readout_of
from game.engine.step import opening
from game.files.scenario.loading import load_battle
from game.geometry.legs import Leg, pose_along
from game.geometry.pose import to_local
from game.model.apply import apply
from game.model.events import Event, VesselMoved, VolleyFired
from game.ui.sea.view import SeaView
from game.ui.widgets.canvas import Canvas

_BEAT = 0.9  # seconds between one ship's getting under way and the next's
_ARC = 24  # degrees of the circle in a move
_PACE = 0.45


class Regatta:
    def __init__(self, timer: Callable[[], float] | None) -> None:
        battle = load_battle(ASSETS / "title.toml")
        state = opening(battle)
        self._areas = readout_of(battle, state).areas
        self.view = SeaView(battle, state, self._areas, timer=timer)
        self.view.show_unit_marks = False
        self._monster = battle.sea.presences[0]
        self._vessels = list(self.view.state.vessels)
        self._turns = cycle(range(len(self._vessels)))
        self._wait = 0.0

    def update(self, dt: float, still: bool) -> None:
        self.view.reduced_motion = still
        self._wait -= 0 if still else dt
        if self._wait < 0:
            self._wait, turn = _BEAT, next(self._turns)
            self._sail(self._vessels[turn])
            if turn % 3 == 1:
                self._fire(self._vessels[turn - 5])
        self.view.update(dt, _PACE)

    def _show(self, event: Event) -> None:
        self.view.begin(event, self.view.state, apply(self.view.state, event), self._areas)

    def _sail(self, vessel: str) -> None:
        start = self.view.state.vessels[vessel].pose
        side = to_local(start, self._monster.at)[1]
        legs = (Leg(abs(side) * math.radians(_ARC), math.copysign(_ARC, side)),)
        self._show(VesselMoved(vessel, vessel, start, pose_along(start, legs), legs, legs[0].length))

    def _fire(self, vessel: str) -> None:
        target = self._monster
        side = to_local(self.view.state.vessels[vessel].pose, target.at)[1]
        dice = (6,) + (1,) * (self.view.battle.ships[vessel].broadside - 1)
        self._show(
            VolleyFired(
                vessel, vessel, target.id, 6, dice, 1, "starboard" if side > 0 else "port", "round",
                abs(side), target.at, len(dice), 6,
            )
        )  # fmt: skip

    def draw(self, canvas: Canvas) -> None:
        sea, camera = self.view.battle.sea, self.view.camera
        self.view.resize(canvas.surface.get_rect(), canvas.scale)
        camera.cover((self._monster.at[0] - 7, sea.height / 2))
        camera.arrive()
        self.view.draw(canvas.surface)
