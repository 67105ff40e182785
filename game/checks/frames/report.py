"""Runs each probe in a new process with an empty cache, and sets its figures beside their targets."""

import multiprocessing
import os
import statistics
import tempfile
import time
from collections.abc import Callable, Sequence
from concurrent.futures import ProcessPoolExecutor
from dataclasses import dataclass
from typing import Any

_SHARP = 0.25  # seconds from the camera's stop


@dataclass(frozen=True)
class Reading:
    """`limit` is None where there is no target."""

    measure: str
    value: float
    unit: str
    limit: float | None = None

    @property
    def target(self) -> str:
        return "" if self.limit is None else f"under {self.limit:g} {self.unit}"

    @property
    def verdict(self) -> str:
        return "" if self.limit is None else "met" if self.value < self.limit else "MISSED"


def percentile(values: Sequence[float], share: float) -> float:
    """The value that this share of them do not exceed."""
    return sorted(values)[min(len(values) - 1, int(len(values) * share))]


def _probe(home: str, name: str, *arguments: object) -> Any:
    # Frames are timed before they are presented, so no window need be seen, nor sound heard.
    os.environ.update(
        BLINDTIDE_HOME=home, SDL_VIDEODRIVER="dummy", SDL_AUDIODRIVER="dummy", PYGAME_HIDE_SUPPORT_PROMPT="1"
    )
    from game.checks.frames import probes

    return getattr(probes, name)(*arguments)


def _afresh(name: str, *arguments: object) -> Any:
    spawn = multiprocessing.get_context("spawn")
    with tempfile.TemporaryDirectory() as home, ProcessPoolExecutor(1, spawn) as process:
        return process.submit(_probe, home, name, *arguments).result()


def _battle_rows(name: str, timings: Any, blits: float) -> list[Reading]:
    slow = percentile(timings.frames, 0.99)
    return [
        Reading(f"{name}: median frame", statistics.median(timings.frames), "ms"),
        Reading(f"{name}: 99th percentile", slow, "ms"),
        Reading(f"{name}: 99th percentile, in blits", slow / timings.blit, "blits", blits),
        Reading(f"{name}: sharp, on new water", timings.sharp, "s", _SHARP),
        Reading(f"{name}: sharp, on water seen before", timings.sharp_again, "s", _SHARP),
    ]


def run(
    seconds: float = 60,
    size: tuple[int, int] = (1920, 1080),
    say: Callable[[str], object] = lambda _: None,
    entry: str = "game",
) -> list[Reading]:
    """Measure everything. Each of the two battles plays for `seconds`; `say` is told what is under way.

    `entry` is the module that the game is started from, whose import counts towards the launch.
    """
    say("Launching")
    launch = _afresh("launch", size, time.time(), entry)
    say("Playing The Narrows")
    narrows = _afresh("play", "narrows", size, seconds, False)
    say("Playing the grand battle")
    grand = _afresh("play", "grand-battle", size, seconds, True)
    return [
        Reading("One full-screen opaque blit", narrows.blit, "ms"),
        *_battle_rows("The Narrows", narrows, 15),
        *_battle_rows("Grand battle", grand, 21),
        Reading("Longest stall", max(*narrows.frames, *grand.frames), "ms", 100),
        Reading("Launch to title", launch, "s", 1.5),
        Reading("Set-up to The Narrows, cold cache", narrows.opening, "s", 2),
        Reading("Set-up to The Narrows sharp, cold cache", narrows.first_sharp, "s"),
        Reading("Set-up to the grand battle, cold cache", grand.opening, "s", 2),
        Reading("Peak memory", max(narrows.memory, grand.memory), "MB", 400),
        Reading("Minimised", max(narrows.minimised, grand.minimised), "% of a core", 5),
    ]
