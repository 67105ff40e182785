"""Letting the AI think in another process, so that the window stays alive."""

import io
import multiprocessing
import pickle
import signal
from concurrent.futures import Future
from contextlib import suppress
from dataclasses import dataclass
from multiprocessing.process import BaseProcess
from threading import Lock, Thread
from typing import Any, Generic, Protocol, TypeVar

from game.ai.hint import hint
from game.match.seats import OwnBot, Question
from game.model.battle import Battle
from game.model.inputs import Decision
from game.model.own_code import CodeError
from game.model.state import State

_TRIES = 2

Answer = TypeVar("Answer", covariant=True)


class Job(Protocol[Answer]):
    """Anything that can be pickled and worked out elsewhere, such as a match's `Question`."""

    def answer(self) -> Answer: ...


@dataclass(frozen=True)
class HintWanted:
    battle: Battle
    state: State

    def answer(self) -> tuple[Decision, str]:
        return hint(self.battle, self.state)


#: In the worker: the battle that the last job was about, with all that has been worked out for it.
_battle: Battle | None = None


def _known_battle(packed: bytes | None) -> Battle | None:
    global _battle
    if packed is not None:
        _battle = pickle.loads(packed)
    return _battle


def _serve(pipe: Any) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is the window's business
    with suppress(EOFError, OSError):
        while True:
            job = pipe.recv()
            try:
                pipe.send(job.answer())
            except CodeError as error:
                pipe.send(error)


class Thought(Generic[Answer]):
    """An answer on its way. Drop it if it is no longer wanted."""

    def __init__(self, job: Job[Answer]) -> None:
        self._job = job
        self._future: Future[Answer] = Future()

    @property
    def ready(self) -> bool:
        return self._future.done()

    def result(self) -> Answer:
        """Once `ready`. What no worker could answer is worked out here and now. Raises `CodeError`."""
        answer = self._job.answer() if self._future.cancelled() else self._future.result()
        if isinstance(answer, CodeError):
            raise answer
        return answer


class Thinker:
    """One worker, started when first needed and again if it dies. One that keeps dying is given up,
    and from then on the thinking is done `in_process`."""

    def __init__(self, *, in_process: bool = False) -> None:
        self.in_process = in_process
        self.worker: BaseProcess | None = None
        self._pipe: Any = None
        self._sent: Battle | None = None
        self._closed = False
        self._talking = Lock()
        self._starting = Lock()

    def think(self, job: Job[Answer]) -> Thought[Answer]:
        """Start on a job, and return at once."""
        thought = Thought(job)
        if self.in_process:
            thought._future.cancel()
        else:
            # Even sending can block, while a new worker is still importing.
            Thread(target=self._consult, args=(job, thought._future), name="thinker", daemon=True).start()
        return thought

    def _consult(self, job: Job[Any], future: Future[Any]) -> None:
        with self._talking:
            try:
                for _ in range(_TRIES):
                    with suppress(EOFError, OSError):
                        pipe = self._connect()
                        pipe.send_bytes(self._packed(job))
                        return future.set_result(pipe.recv())
                    self._stop()
                if isinstance(job, Question) and isinstance(job.seat, OwnBot):
                    # In this process it would take the window with it.
                    return future.set_exception(job.seat.refusal("ended the process that ran it"))
                self.in_process = True
            finally:
                future.cancel()  # does nothing once there is a result
        return None

    def _packed(self, job: Job[Any]) -> bytes:
        """The job, pickled. A battle that the worker has already is left out."""

        def reduce(battle: Battle) -> tuple[Any, ...]:
            known, self._sent = battle is self._sent, battle
            return _known_battle, (None if known else pickle.dumps(battle),)

        pickler = pickle.Pickler(buffer := io.BytesIO())
        pickler.dispatch_table = {Battle: reduce}
        pickler.dump(job)
        return buffer.getvalue()

    def _connect(self) -> Any:
        with self._starting:
            if self._closed:
                raise EOFError
            if self.worker is None:
                context = multiprocessing.get_context("spawn")
                self._pipe, theirs = context.Pipe()
                worker = context.Process(target=_serve, args=(theirs,), name="blindtide-ai", daemon=True)
                with theirs:
                    worker.start()
                self.worker, self._sent = worker, None
            return self._pipe

    def _stop(self) -> None:
        with self._starting:
            if self.worker is not None:
                self.worker.kill()
                self.worker.join()
                self.worker = None

    def close(self) -> None:
        """End the worker, in the middle of a thought too."""
        self._closed = True
        self._stop()
