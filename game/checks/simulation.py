"""The simulation benchmark. docs/lab.md gives its method and figures."""

import subprocess
import time
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from game.files.scenario.building import build_battle
from game.files.scenario.loading import load_battle
from game.files.scenario.writing import document_of
from game.lab.batch import plan, run_games
from game.model.battle import Battle

PEER_VERSION = "3.2.1"
# The peer and the game take turns, so that a busy spell on the machine slows both.
_TURNS = 3
_TILES = (5, 2)
_PEER = """
import sys, time
from importlib.metadata import version
from catanatron import Color, Game, RandomPlayer

def play(seed):
    Game([RandomPlayer(Color.RED), RandomPlayer(Color.BLUE)], seed=seed).play()

play(0)
games, start = 0, time.process_time()
while time.process_time() - start < float(sys.argv[1]):
    games += 1
    play(games + 1000 * int(sys.argv[2]))
print(version("catanatron"), games, time.process_time() - start)
"""


class PeerError(RuntimeError):
    """Catanatron could not be timed. Its text says why."""


@dataclass(frozen=True, slots=True)
class Speed:
    measure: str
    value: float
    target: str = ""
    verdict: str = ""


@dataclass(slots=True)
class _Timing:
    games: int = 0
    activations: int = 0
    seconds: float = 0.0

    @property
    def rate(self) -> float:
        return self.games / self.seconds

    @property
    def activation_ms(self) -> float:
        return 1000 * self.seconds / self.activations

    def add(self, battle: Battle, seat: str, seconds: float) -> None:
        """Play whole battles, as `simulate` does, for at least this much processor time."""
        start = time.process_time()
        for played in run_games(plan(battle, (seat, seat), 5000, seed=1 + self.games), jobs=1):
            if played.figures is None:
                raise RuntimeError(f"The battle with seed {played.game.seed} failed: {played.error}")
            self.games += 1
            self.activations += played.figures.activations
            if time.process_time() - start >= seconds:
                break
        self.seconds += time.process_time() - start

    def add_peer(self, python: Path, seconds: float, turn: int) -> None:
        try:
            run = subprocess.run(
                [python, "-c", _PEER, str(seconds), str(turn)], capture_output=True, check=True
            )
            version, games, spent = run.stdout.decode().split()
        except (OSError, subprocess.CalledProcessError, ValueError):
            raise PeerError(f"--peer: {python} is not a Python with Catanatron installed.") from None
        if version != PEER_VERSION:
            raise PeerError(
                f"--peer: it has Catanatron {version}, and the targets are set by {PEER_VERSION}."
            )
        self.games += int(games)
        self.seconds += float(spent)


def measure_speed(seconds: float, peer: Path | None = None) -> list[Speed]:
    narrows = load_battle("narrows")
    large = tiled(narrows, *_TILES)
    random, captain, catan, tenfold = _Timing(), _Timing(), _Timing(), _Timing()
    _Timing().add(narrows, "captain", 0)
    for turn in range(_TURNS):
        if peer:
            catan.add_peer(peer, seconds / _TURNS, turn)
        random.add(narrows, "random", seconds / _TURNS)
        captain.add(narrows, "captain", seconds / _TURNS)
        tenfold.add(large, "captain", seconds / _TURNS)
    rows = [
        Speed("Battles a second, random seats", random.rate),
        Speed("Battles a second, captains", captain.rate),
    ]
    if peer:
        rows += [
            Speed(f"Games a second, Catanatron {PEER_VERSION}", catan.rate),
            _at_least("Random seats against Catanatron", random.rate / catan.rate, 0.7),
            _at_least("Captains against Catanatron", captain.rate / catan.rate, 0.2),
        ]
    games = max(4, round(2 * seconds * captain.rate))
    growth = tenfold.activation_ms / captain.activation_ms
    return [
        *rows,
        _at_least(
            "Two cores against one", _wall_time(narrows, games, 1) / _wall_time(narrows, games, 2), 1.7
        ),
        Speed(f"An activation with {len(narrows.ships)} vessels, ms", captain.activation_ms),
        Speed(f"An activation with {len(large.ships)} vessels, ms", tenfold.activation_ms),
        Speed("Its cost at ten times the size", growth, "at most 2", "met" if growth <= 2 else "MISSED"),
    ]


def _at_least(measure: str, value: float, target: float) -> Speed:
    return Speed(measure, value, f"at least {target}", "met" if value >= target else "MISSED")


def _wall_time(battle: Battle, games: int, jobs: int) -> float:
    """Once the worker processes have started."""
    seats = ("captain", "captain")
    list(run_games(plan(battle, seats, 3 * jobs), jobs=jobs))
    start = time.perf_counter()
    list(run_games(plan(battle, seats, games, seed=1), jobs=jobs))
    return time.perf_counter() - start


def tiled(battle: Battle, across: int, down: int) -> Battle:
    """One battle on many copies of a table side by side, each with its own islands, objectives and ships."""
    document = document_of(battle)
    sea = document["sea"]
    shifts = [(column * sea["width"], row * sea["height"]) for column in range(across) for row in range(down)]

    def copies(tables: list[dict[str, Any]]) -> list[dict[str, Any]]:
        return [_shifted(table, dx, dy) for dx, dy in shifts for table in tables]

    sea |= {"width": sea["width"] * across, "height": sea["height"] * down, "islands": copies(sea["islands"])}
    document["objectives"] = copies(document["objectives"])
    for fleet in document["fleets"]:
        fleet["units"] = copies(fleet["units"])
    return build_battle(document, f"{battle.id}-tiled")


def _shifted(table: dict[str, Any], dx: float, dy: float) -> dict[str, Any]:
    if "outline" in table:
        return {"outline": [(x + dx, y + dy) for x, y in table["outline"]]}
    return table | {"at": (table["at"][0] + dx, table["at"][1] + dy)}
