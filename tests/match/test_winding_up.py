from dataclasses import replace

import pytest

from game.files.scenario.loading import load_battle
from game.match.controller import Controller, Guide
from game.match.match import Match
from game.match.thinker import Thinker
from game.match.winding_up import idle_answer, nothing_to_fight
from game.model.battle import Hold
from game.model.inputs import Activate, Fire, Pass
from game.model.state import Hazard

SEA = """
format = 1
name = "The last shot"
rounds = 3
rules = {{ sequencer = "classic", special_cubes = 0 }}
sea = {{ width = 60, height = 40, wind_from = "N" }}
zones = [
  {{ id = "a", area = [2, 2, 30, 14], heading = "E", initiative = true }},
  {{ id = "b", area = [2, 14, 30, 38], heading = "E" }},
]
[[fleets]]
id = "black"
zone = "a"
name = "Black"
units = [
  {{ name = "Widow", class = "frigate", at = [10, 12] }},
  {{ name = "Raven", class = "frigate", at = [10, 5] }},
  {{ name = "Rook", class = "frigate", at = [24, 5] }},
]
[[fleets]]
id = "red"
zone = "b"
name = "Red"
units = [{{ name = "Ember", class = "frigate", hull = 1, at = [10, 16] }}{more}]
"""


@pytest.fixture
def last_shot(tmp_path):
    def play(more="", guide=None):
        (path := tmp_path / "sea.toml").write_text(SEA.format(more=more))
        match = Match(load_battle(path), ("human", "human"), 1, forced_dice=[5] * 4)
        controller = Controller(match, Thinker(in_process=True), guide=guide)
        controller.submit(Activate("widow"))
        assert controller.seat_asked == "human"
        controller.submit(Fire("widow", "starboard", "ember"))
        assert not match.over
        return controller

    return play


def test_nobody_is_asked_once_the_last_enemy_has_sunk(last_shot):
    controller, by_hand = last_shot(), last_shot().match
    for _ in range(10):
        assert controller.seat_asked is None
        controller.update(caught_up=True)
    while not by_hand.over:
        by_hand.submit(getattr(by_hand.state.awaiting, "options", [Pass()])[0])
    assert controller.match.state.result.winner == "black"
    assert controller.match.events == by_hand.events


def test_an_enemy_to_come_a_lesson_or_the_referee_keeps_the_orders(last_shot):
    assert last_shot(', { name = "Late", class = "frigate", arrives = 2 }').seat_asked == "human"
    lesson = Guide()
    lesson.strict = True
    assert last_shot(guide=lesson).seat_asked == "human"
    controller = last_shot()
    assert controller.seat_asked is None
    controller.pause(True)
    assert controller.seat_asked == "human"


def test_a_monster_or_marked_water_is_left_to_the_person(last_shot):
    match = last_shot().match
    battle, state = match.battle, match.state
    assert idle_answer(battle, state) == Pass()
    ahead = Hazard("kraken", "kraken", (15, 12), 2, 1, None)
    assert idle_answer(battle, replace(state, hazards={"kraken": ahead})) is None
    far = replace(ahead, at=(55, 35))
    assert idle_answer(battle, replace(state, hazards={"kraken": far})) == Pass()
    risen = replace(far, risen=True, hull=5, full_hull=5)
    assert not nothing_to_fight(battle, replace(state, hazards={"kraken": risen}))


def test_a_ring_is_sailed_for_if_both_sides_will_withdraw(last_shot):
    match = last_shot().match
    battle = replace(match.battle, objectives=(Hold(at=(30, 20), radius=5, points=3),))
    assert nothing_to_fight(battle, match.state)
    battle = replace(battle, numbers=replace(battle.numbers, withdraw_share=(1, 4)))
    vessels = {**match.state.vessels, "rook": replace(match.state.vessels["rook"], fate="sunk")}
    assert not nothing_to_fight(battle, replace(match.state, vessels=vessels))
