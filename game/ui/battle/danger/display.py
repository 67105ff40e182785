"""Brings the pointer and a key to the displays of danger, and chooses what the caption says of them."""

from dataclasses import replace

from pygame import Surface

from game.model.battle import Battle
from game.model.state import State
from game.ui.battle.danger.reach import Reach
from game.ui.battle.danger.shading import Shading
from game.ui.battle.panels.prompt import BarAction
from game.ui.sea.camera import Camera
from game.ui.sea.highlights import Highlights
from game.ui.widgets.player_keys import KEY

# Seconds for which a ship must be pointed at: longer while steering, when the pointer only passes over it.
_DWELL, _STEERING_DWELL = 0.1, 0.35


class DangerDisplay:
    def __init__(self, battle: Battle) -> None:
        self.reach, self.shading = Reach(battle), Shading(battle)
        self._battle = battle

    def tool(self) -> BarAction:
        tip = "Shade the water that the enemy can hit."
        return BarAction("view.danger", KEY["danger"], "Danger", self.shading.toggle, tip, on=self.shading.on)

    def prepare(self, state: State, lit: Highlights, pointed: str, viewer: str, clock: float) -> Highlights:
        """`pointed` is a unit, and `viewer` is the fleet from whose side the sea is seen."""
        acting = state.activation.unit if state.activation else ""
        dwell = _STEERING_DWELL if acting else _DWELL
        self.reach.point_at(state, pointed if pointed != acting else "", viewer, clock, dwell)
        if self.shading.on:
            ours = [vessel for vessel in state.afloat() if vessel.fleet == viewer]
            ours.sort(
                key=lambda each: (
                    each.unit != acting,
                    each.unit != pointed,
                    -self._battle.ships[each.id].points,
                )
            )
            self.shading.prepare(state, ours[0].id if ours else "")
        return self.reach.light(replace(lit, hovered=pointed) if self.reach.words else lit, state)

    def underlay(self, surface: Surface, camera: Camera) -> None:
        self.shading.underlay(surface, camera)
        self.reach.underlay(surface, camera, camera.ui_scale)
