import pytest

from game.files.scenario.loading import load_battle
from game.match.controller import Controller, Guide
from game.match.match import Match
from game.match.saver import BattleSaver
from game.match.saving import latest_match
from game.match.thinker import Thinker
from game.model.inputs import Activate, IllegalInput, Pass


class Saves:
    def __init__(self):
        self.count = 0

    def autosave(self):
        self.count += 1


def control(*seats, saver=None, guide=None):
    """The Narrows, with Red to say whether it challenges."""
    match = Match(load_battle("narrows", sequencer="command"), seats, 1)
    return Controller(match, Thinker(in_process=True), saver, guide)


def decisions(controller):
    return sum(given.type not in ("rolled", "drawn") for given in controller.match.record().inputs)


def test_a_whole_battle_is_played_and_saved_with_no_window():
    controller = control("ensign", "random")
    controller.saver, alone = BattleSaver(controller.match), Match.resume(controller.match.record())
    while controller.match.state.round < 2:
        controller.update(caught_up=True)
    controller.close()
    assert latest_match()[0].record() == controller.match.record()
    while controller.seat_asked:
        controller.update(caught_up=True)
    controller.close()
    alone.play_out()
    assert controller.match.events == alone.events


def test_the_computer_waits_for_the_players_and_for_the_referee():
    controller = control("ensign", "ensign")
    controller.update(caught_up=False)
    controller.pause(True)
    controller.update(caught_up=True)
    assert decisions(controller) == 0
    controller.pause(True, steps=2)
    for _ in range(5):
        controller.update(caught_up=True)
    assert decisions(controller) == 2


def test_an_answer_that_the_match_has_left_behind_is_dropped():
    controller = control("human", "captain")
    controller.update(caught_up=False)
    controller.change(lambda: controller.match.set_seat("red", "human"))
    asked = controller.match.state
    controller.update(caught_up=True)
    assert controller.match.state is asked
    assert (controller.seat_asked, controller.computers) == ("human", [])


def test_it_saves_after_an_activation_or_a_referees_act_and_tells_of_every_change():
    controller, told = control("human", "human", saver=Saves()), []
    controller.watchers.append(lambda: told.append(controller.saver.count))
    for decision in (Pass(), Activate("widow"), Pass()):
        controller.submit(decision)
    controller.change(controller.match.rewind)
    controller.change(controller.match.rewind)
    assert (told, controller.saver.count) == ([0, 0, 0, 1, 2], 3)


def test_a_guide_vetoes_people_and_stands_in_for_seats():
    class Lesson(Guide):
        def veto(self, decision):
            return "Not that." * (decision == Activate("widow"))

        def scripted(self, fleet):
            return fleet == "red"

    controller = control("human", "captain", guide=Lesson())
    controller.update(caught_up=True)
    assert (controller.seat_asked, decisions(controller)) == (None, 0)
    with pytest.raises(IllegalInput, match="Not that"):
        controller.submit(Pass(), then=lambda state: Activate("widow"))
    assert (controller.seat_asked, decisions(controller)) == ("human", 1)
