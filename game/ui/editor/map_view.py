"""The scenario on the real sea, with the editor's marks over it."""

import pygame

from game.engine.step import opening
from game.model.battle import Battle
from game.rules.sea_events import marked_area
from game.ui.editor.bench import Bench
from game.ui.editor.hand import MapHand
from game.ui.editor.marks import EditingMarks
from game.ui.sea.view import Layer, SeaView
from game.ui.widgets.ui import Ui

_DRYING = 1.5  # seconds


def _looks(battle: Battle) -> object:
    return battle.sea, battle.zones, battle.objectives, battle.fleets, battle.numbers


class MapView:
    def __init__(self, bench: Bench) -> None:
        self._bench = bench
        self.sea = self._new_sea(None)
        # The sea takes a moment to paint new land, and until then it has a fading wash.
        self._wet = 0.0

    def _new_sea(self, after: SeaView | None) -> SeaView:
        battle = self._bench.sketch.battle
        state = opening(battle)
        areas = {key: marked_area(battle, state, hazard) for key, hazard in state.hazards.items()}
        sea = SeaView(battle, state, areas, timer=self._bench.app.timer, after=after)
        sea.show_zones, sea.show_unit_marks = True, False
        return sea

    def update(self, dt: float) -> None:
        self._wet = max(0, self._wet - dt / _DRYING)
        self.sea.update(dt)

    def prepare(self, rect: pygame.Rect, scale: float) -> None:
        old, battle = self.sea, self._bench.sketch.battle
        if battle is not old.battle and _looks(battle) != _looks(old.battle):
            same_table = tuple(old.camera.table) == (battle.sea.width, battle.sea.height)
            if (battle.sea.islands, battle.sea.reefs) != (old.battle.sea.islands, old.battle.sea.reefs):
                self._wet = 1
            if not same_table:
                old.leave()
            self.sea = self._new_sea(old if same_table else None)
        fresh = self.sea.rect != rect and self.sea.camera.scale == self.sea.camera.whole_scale
        self.sea.reduced_motion = self._bench.app.settings.reduced_motion
        self.sea.resize(rect, scale * 0.85)
        if fresh:  # a battle opens close on the fleets of a large table
            self.sea.camera.fit()
            self.sea.camera.arrive()
        self.sea.prepare()

    def draw(self, ui: Ui, hand: MapHand, underlay: Layer | None) -> None:
        self.sea.paint(ui.surface, underlay)
        with ui.clipped(ui.units(self.sea.rect)):
            EditingMarks(ui, self.sea, self._bench, hand).draw(self._wet)
