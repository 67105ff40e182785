"""A day at the booth, on a fast clock."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from random import Random

import psutil

from game.checks.monkey import Monkey
from game.files.booth import BoothPlan
from game.ui.battle.screen import BattleScreen
from game.ui.demo.booth import Booth
from game.ui.demo.show import Show
from game.ui.demo.side_by_side import SideBySide
from game.ui.launch import live_app
from game.ui.shell.app import App

GROWTH_ALLOWED = 0.10
BASELINE = 10
"""The battle after which memory is first measured."""

_SIZE = (1280, 720)
_FRAME, _RUSH, _DRAWN_EVERY = 0.5, 12, 12
#: The chances, each frame that the demo plays by itself, of a visitor and of a resize.
_VISIT, _RESIZE = 1 / 600, 1 / 1000
_MOST_INPUTS = 150
_MOST_FRAMES_A_BATTLE = 50_000


class SoakFailure(Exception):
    """The demo stuck, or let a visitor out."""


@dataclass(frozen=True, slots=True)
class SoakReport:
    """`battles` were shown to their end. `memory` is resident megabytes after each of them."""

    battles: int
    visits: int
    inputs: Mapping[str, int]
    memory: tuple[float, ...]

    @property
    def baseline(self) -> float:
        return self.memory[min(BASELINE, len(self.memory)) - 1]

    @property
    def growth(self) -> float:
        return self.memory[-1] / self.baseline - 1


def soak(
    battles: int, seed: int = 0, progress: Callable[[], object] = lambda: None, plan: BoothPlan | None = None
) -> SoakReport:
    """Raises `SoakFailure`, or whatever the game itself raised."""
    app = live_app(_SIZE)
    try:
        day = Day(app, seed, plan)
        memory: list[float] = []
        while len(memory) < battles:
            day.see_a_battle_out()
            memory.append(day.memory())
            progress()
        return SoakReport(battles, day.visits, day.monkey.counts, tuple(memory))
    finally:
        app.close()


class Day:
    """Runs the booth frame by frame, and checks after each that it is alive and still shut."""

    def __init__(self, app: App, seed: int, plan: BoothPlan | None = None) -> None:
        self.app = app
        self.booth = Booth(app, plan, seed=seed, rush=_RUSH)
        self.visits = 0
        self._rng = Random(seed)
        self.monkey = Monkey(app, self._rng)
        self._frames = 0
        self._seen: object = None
        self._still = 0.0
        app.push(self.booth)

    def see_a_battle_out(self) -> None:
        """A visitor comes before the first battle, and then by chance."""
        shown, began = self.booth.battles, self._frames
        while self.booth.battles == shown:
            roll = self._rng.random() if self.booth.playing_itself else 1
            if roll < _VISIT or not self.visits:
                self.visit()
            elif roll < _VISIT + _RESIZE:
                self.monkey.resize()
            self.frame()
            if self._frames - began > _MOST_FRAMES_A_BATTLE:
                raise SoakFailure(f"No battle has ended in {_MOST_FRAMES_A_BATTLE} frames.")

    def visit(self) -> None:
        """The visitor either walks away, or is followed by the demonstrator's reset."""
        self.visits += 1
        for _ in range(self._rng.randint(1, _MOST_INPUTS)):
            self.monkey.meddle()
            self._still = 0.0
            self.frame()
        if self._rng.random() < 0.5:
            self.monkey.reset()

    def frame(self) -> None:
        app = self.app
        self._frames += 1
        app.frame(_FRAME, draw=self._frames % _DRAWN_EVERY == 0)
        if not (app.running and app.locked and self.booth in app.scenes):
            raise SoakFailure("A visitor got out of the demo.")
        top = app.scene
        seen = top, top.playback.position if isinstance(top, BattleScreen | Show) else 0
        self._still = self._still + _FRAME if seen == self._seen else 0.0
        self._seen = seen
        if self._still > app.settings.demo_idle_seconds + 60:
            raise SoakFailure(f"{type(top).__name__} has been stuck for {self._still:.0f} seconds.")

    def memory(self) -> float:
        """Always measured as the bill opens, in a window of one size, so that the figures compare."""
        while isinstance(self.app.scene, SideBySide):
            self.frame()
        self.booth.reset()
        self.booth.backdrop.release()  # or it would be caught at any stage of its making
        self.app.window.size = _SIZE
        self._seen = None
        self.app.frame(0)
        return psutil.Process().memory_info().rss / 1e6
