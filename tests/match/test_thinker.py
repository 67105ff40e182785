import os
import time
from dataclasses import dataclass

from game.files.scenario.loading import load_battle
from game.match.match import Match
from game.match.thinker import Thinker
from game.model.battle import Battle


def wait_for(thought):
    deadline = time.monotonic() + 60
    while not thought.ready:
        assert time.monotonic() < deadline
        time.sleep(0.01)
    return thought.result()


@dataclass
class Slow:
    """Stands for a long think: unpickling it sleeps."""

    def __reduce__(self):
        return time.sleep, (600,)


class Fatal:
    """Ends any worker that reads it."""

    def __reduce__(self):
        return os._exit, (1,)

    def answer(self):
        return "worked out at home"


def question():
    return Match(load_battle("narrows"), ("captain", "captain"), 1).question()


def test_another_process_gives_the_same_answer_and_is_replaced_when_it_dies():
    thinker, asked = Thinker(), question()
    try:
        assert wait_for(thinker.think(asked)) == asked.answer()
        first = thinker.worker
        assert first.pid != os.getpid()
        first.kill()
        first.join()
        assert wait_for(thinker.think(asked)) == asked.answer()
        assert thinker.worker.is_alive()
        assert not thinker.in_process
    finally:
        thinker.close()


def test_workers_that_keep_dying_are_given_up():
    thinker = Thinker()
    assert wait_for(thinker.think(Fatal())) == "worked out at home"
    assert thinker.in_process
    assert thinker.worker is None


def test_closing_ends_a_worker_in_the_middle_of_a_thought():
    thinker = Thinker()
    thought = thinker.think(Slow())
    while thinker.worker is None:
        time.sleep(0.01)
    worker = thinker.worker
    assert not thought.ready
    thinker.close()
    assert not worker.is_alive()


def test_a_battle_is_sent_once_and_again_after_another(monkeypatch):
    sent, getstate = [], Battle.__getstate__
    monkeypatch.setattr(Battle, "__getstate__", lambda battle: sent.append(battle.id) or getstate(battle))
    thinker, narrows = Thinker(), question()
    other = Match(load_battle("first-blood"), ("captain", "captain"), 1).question()
    try:
        for asked in (narrows, narrows, narrows, other, narrows):
            assert wait_for(thinker.think(asked)) == asked.answer()
        assert sent == ["narrows", "first-blood", "narrows"]
        assert not thinker.in_process
    finally:
        thinker.close()
