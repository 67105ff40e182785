"""The measurements themselves. Each expects a process of its own, and imports no more than the game would."""

import importlib
import math
import statistics
import time
from collections.abc import Callable, Iterator
from typing import TYPE_CHECKING, NamedTuple

import pygame

from game.ui.launch import live_app
from game.ui.menus.title import TitleScreen
from game.ui.shell.app import App

if TYPE_CHECKING:
    from game.ui.sea.view import SeaView

_FRAME = 1 / 60
_MINIMISED_SECONDS = 3
_GIVE_UP = 10  # seconds of waiting for a sharp picture


class Timings(NamedTuple):
    opening: float  # seconds
    first_sharp: float  # seconds
    frames: list[float]  # milliseconds
    blit: float  # milliseconds
    sharp: float  # seconds
    sharp_again: float  # seconds
    minimised: float  # per cent of a core
    memory: float  # megabytes


def _title(size: tuple[int, int]) -> App:
    app = live_app(size)
    app.configure(lessons_offered=True)
    app.push(TitleScreen(app))
    app.frame(0)
    return app


def launch(size: tuple[int, int], started: float, entry: str) -> float:
    """Seconds from `started`, before this process existed, to the title's first picture."""
    importlib.import_module(entry)
    app = _title(size)
    seconds = time.time() - started
    app.close()
    return seconds


def play(scenario: str, size: tuple[int, int], seconds: float, roaming: bool) -> Timings:
    """Play a recorded battle on the battle screen. `roaming` keeps the camera panning and zooming."""
    import psutil

    from game.checks.frames.player import PACE, Player, record
    from game.files.scenario.loading import load_battle
    from game.ui.battle.hooks import Options
    from game.ui.battle.screen import BattleScreen

    match, decisions = record(load_battle(scenario), seconds)
    app = _title(size)
    try:
        app.sound.start()
        clock = pygame.time.Clock()
        for _ in range(120):  # as long as the quickest player spends setting up
            app.frame(clock.tick(60) / 1000)
        opened = time.perf_counter()
        app.push(screen := BattleScreen(app, match, Options(briefing=False, speed=PACE)))
        app.frame(0)
        opening, first_sharp = time.perf_counter() - opened, math.inf
        player, frames, blits = Player(screen, decisions, roaming), list[float](), []
        sheet, process, memory = app.surface.copy(), psutil.Process(), 0.0
        while len(frames) < seconds / _FRAME and not (frames and player.finished):
            clock.tick(60)
            started = time.perf_counter()
            player.act(_FRAME)
            app.frame(_FRAME, present=False)
            frames.append((time.perf_counter() - started) * 1000)
            if screen.sea.sharp:
                first_sharp = min(first_sharp, time.perf_counter() - opened)
            if len(frames) % 10 == 1:
                memory = max(memory, process.memory_info().rss / 1e6)
            if len(frames) % 120 == 1:
                blits += [_blit_time(sheet, app.surface) for _ in range(9)]
        if first_sharp == math.inf:  # the run was too short
            next(_sharpening(app, screen.sea))
            first_sharp = time.perf_counter() - opened
        sharp, sharp_again = (max(_sharpening(app, screen.sea)) for _ in range(2))
        memory = max(memory, process.memory_info().rss / 1e6)
        blit, minimised = statistics.median(blits), _minimised(app)
        return Timings(opening, first_sharp, frames, blit, sharp, sharp_again, minimised, memory)
    finally:
        app.close()


def _sharpening(app: App, sea: "SeaView") -> Iterator[float]:
    """After each move of a tour, the seconds from the camera's stop until the chart and ships are sharp."""
    camera, clock = sea.camera, pygame.time.Clock()

    def play(until: Callable[[], bool]) -> float:
        started = time.perf_counter()
        while time.perf_counter() - started < _GIVE_UP:
            app.frame(clock.tick(60) / 1000, present=False)
            if until():
                break
        return time.perf_counter() - started

    def sharpened() -> float:
        play(lambda: not camera.moving)
        return 0 if sea.sharp else play(lambda: sea.sharp)

    camera.fit()
    yield sharpened()
    for _ in range(3):
        camera.zoom_at(camera.rect.center, 1.25)
    yield sharpened()
    for _ in range(40):
        camera.pan(8 * camera.ui_scale, 0)
        play(lambda: True)
    yield sharpened()


def _blit_time(source: pygame.Surface, target: pygame.Surface) -> float:
    started = time.perf_counter()
    target.blit(source)
    return (time.perf_counter() - started) * 1000


def _minimised(app: App) -> float:
    """The share of a core that the game's own loop takes, all its threads included."""
    pygame.event.post(pygame.Event(pygame.WINDOWMINIMIZED))
    app.frame(0)
    time.sleep(1)  # for whatever was being baked to finish
    pygame.time.set_timer(pygame.QUIT, _MINIMISED_SECONDS * 1000, 1)
    used, started = time.process_time(), time.perf_counter()
    app.run()
    return (time.process_time() - used) / (time.perf_counter() - started) * 100
