"""Plays many battles, on one core, on all of them or on a cluster, with the same results."""

import gc
import hashlib
import pickle
import socket
import sys
import threading
from collections.abc import Generator, Iterable, Iterator, Sequence
from concurrent.futures import BrokenExecutor
from contextlib import contextmanager
from dataclasses import dataclass
from functools import lru_cache
from itertools import islice

from game.files.save.codec import event_log
from game.files.save.saves import Encoder
from game.lab.cores import on_cores
from game.lab.figures import Figures, measure
from game.match.match import Match
from game.match.seats import Seat
from game.model.battle import Battle


class ClusterError(RuntimeError):
    """A Dask cluster cannot be used. Its text says why."""


@dataclass(frozen=True, slots=True)
class Game:
    """One battle to play. `number` counts from 1 within its `variant`."""

    battle: Battle
    seats: tuple[Seat, ...]
    seed: int
    number: int = 1
    variant: str = ""
    #: How many places the seats have been rotated: the first of those given sits at fleet `rotation`.
    rotation: int = 0


@dataclass(frozen=True, slots=True)
class Played:
    """A game's figures, or else its `error`. `log` and `save` are there only if they were asked for."""

    game: Game
    figures: Figures | None
    error: str = ""
    log: bytes | None = None
    save: bytes | None = None
    #: Why there is no save, though one was asked for.
    unsaved: str = ""


def seed_of(seed: int, index: int) -> int:
    """The first game has the batch's seed, so any game can be played again as a batch of one.

    The others are hashed, so that batches with neighbouring seeds share no battles.
    """
    return int.from_bytes(hashlib.sha256(f"{seed}/{index}".encode()).digest()[:5]) if index else seed


def plan(
    battle: Battle, seats: Sequence[Seat], games: int, seed: int = 0, *, swap: bool = False, variant: str = ""
) -> Iterator[Game]:
    """With `swap` the seats move round a place each game. No two games share a seed, or the intervals lie."""
    for index in range(games):
        rotation = index % len(seats) if swap else 0
        rotated = (*seats[len(seats) - rotation :], *seats[: len(seats) - rotation])
        yield Game(battle, rotated, seed_of(seed, index), index + 1, variant, rotation)


def run_games(
    games: Iterable[Game], *, jobs: int = 0, dask: str | None = None, logs: bool = False, saves: bool = False
) -> Generator[Played, None, None]:
    """Yield each game as it finishes, in any order. `jobs` is a number of processes; 0 is one a core."""
    waiting = dict(enumerate(games))
    battles = {id(game.battle): game.battle for game in waiting.values()}
    packed = {key: pickle.dumps(battle) for key, battle in battles.items()}

    def tasks(keys: Iterable[int]) -> list[_Task]:
        chosen = ((key, waiting[key]) for key in keys)
        return [(key, packed[id(g.battle)], g.seats, g.seed, logs, saves) for key, g in chosen]

    def finished(results: Iterable[_Result]) -> Iterator[Played]:
        for key, *result in results:
            yield Played(waiting.pop(key), *result)  # type: ignore[arg-type]

    if dask:
        yield from finished(_on_cluster(tasks(waiting), dask))
        return
    if getattr(sys, "frozen", False):
        jobs = 1  # joblib starts its workers with an interpreter, which a stand-alone build lacks
    if jobs != 1 and len(waiting) > 1:
        from joblib import cpu_count

        jobs = min(jobs or cpu_count(), len(waiting))
    if jobs == 1 or len(waiting) <= 1:
        yield from finished(_play(*task) for task in tasks(waiting))
    while waiting:
        try:
            yield from finished(on_cores(_play, tasks(waiting), jobs))
        except BrokenExecutor:
            # A process died, and took the pool with it. Find the game by playing the suspects one by one.
            for key in list(islice(waiting, 2 * jobs)):
                try:
                    yield from finished(on_cores(_play, tasks([key]), jobs))
                except BrokenExecutor:
                    yield Played(waiting.pop(key), None, "the process that played it died")


_Task = tuple[int, bytes, tuple[Seat, ...], int, bool, bool]
_Result = tuple[int, Figures | None, str, bytes | None, bytes | None, str]


@lru_cache(maxsize=16)
def _unpacked(battle: bytes, _thread: int) -> Battle:
    # A battle builds its look-ups once for each thread, not once for each game.
    unpacked: Battle = pickle.loads(battle)
    return unpacked


@contextmanager
def _collecting_seldom() -> Iterator[None]:
    """A battle makes many small objects and hardly a cycle, so looking for cycles as often is wasted."""
    usual = gc.get_threshold()
    gc.set_threshold(50_000)
    try:
        yield
    finally:
        gc.set_threshold(*usual)


@_collecting_seldom()
def _play(key: int, battle: bytes, seats: tuple[Seat, ...], seed: int, log: bool, save: bool) -> _Result:
    try:
        match = Match(_unpacked(battle, threading.get_ident()), seats, seed)
        if match.play_out() is None:
            return key, None, "a human seat cannot play in a batch", None, None, ""
        figures, events = measure(match.battle, match.events), event_log(match.events) if log else None
    except Exception as error:  # one bad battle must not lose the batch
        return key, None, f"{type(error).__name__}: {error}", None, None, ""
    try:
        return key, figures, "", events, Encoder().encode(match.record()) if save else None, ""
    except Exception as error:  # nor a save its battle
        return key, figures, "", events, None, str(error).rstrip(".")


def _on_cluster(tasks: list[_Task], address: str) -> Iterator[_Result]:
    try:
        from distributed import Client, as_completed
        from distributed.comm import get_address_host_port
    except ImportError:
        raise ClusterError(
            '--dask needs the extra "cluster": pip install ".[cluster]" in the checkout.'
        ) from None
    try:
        # A Client that fails to connect takes half a minute, and prints a traceback as it is collected.
        socket.create_connection(get_address_host_port(address), timeout=10).close()
        client = Client(address, timeout=10, set_as_default=False)
    except (OSError, ValueError, OverflowError) as error:
        raise ClusterError(f"There is no Dask scheduler at {address}: {error}") from None
    with client:
        try:
            client.wait_for_workers(1, timeout=30)
        except TimeoutError:
            raise ClusterError(f"The Dask scheduler at {address} has no workers.") from None
        queue = iter(tasks)
        keys: dict[str, int] = {}
        running = as_completed(loop=client.loop)

        def submit(count: int) -> None:
            for task in islice(queue, count):
                future = client.submit(_play, *task, pure=False)
                keys[future.key] = task[0]
                running.add(future)

        # A few games for each thread are in flight, so that finished logs never pile up on the workers.
        submit(4 * sum(client.nthreads().values()))
        for future in running:
            key = keys.pop(future.key)
            submit(1)
            try:
                yield future.result()
            except Exception as error:  # a worker died, or lacks the game
                yield key, None, f"{type(error).__name__}: {error}", None, None, ""
