"""Teams, colours, reinforcements and anchored units in set-up, and teams in the other menus."""

from dataclasses import replace

import pytest

from game.files.save.headers import read_header
from game.files.save.saves import save_battle
from game.files.scenario.loading import parse_scenario
from game.files.scenario.writing import scenario_text
from game.geometry.pose import Pose
from game.match.match import Match
from game.match.plan import Plan
from game.model.battle import Sink
from game.model.inputs import IllegalInput, SinkVessel
from game.ui.menus.setup.selection import Selection
from tests.kept import kept, two_against_two
from tests.ui.menus.visitors import at_setup, at_title, both_ways, match_of


@both_ways
def test_teams_and_colours_reach_the_battle(work):
    with at_setup("company") as (driver, _):
        for id in ("tab.fleets", "allies.black", "pick.", "allies.white", "pick.red"):
            work(driver, id)
        for id in ("allies.black", "pick.red"):
            work(driver, id)
        assert "no enemy" in driver.toasts[-1]
        for id in ("colour.black", "pick.green", "start"):
            work(driver, id)
        battle = match_of(driver).battle
    assert battle.teams == (("black",), ("red", "white", "green"))
    assert [(f.colour, f.name) for f in battle.fleets[::3]] == [
        ("green", "Green fleet"),
        ("black", "Black fleet"),
    ]


def test_teams_and_colours_survive_other_changes_and_saving():
    plan = Plan(kept("company"))
    plan.ally("red", "")
    plan.ally("black", "")
    plan.ally("black", "red")
    plan.set_colour("black", "orange")
    plan.use_fleet("black", "corsairs")
    plan.use_fleet("red", "crown")
    plan.use_fleet("red", "")
    plan.set_zone("black", "south-west")
    plan.draw_up()
    assert plan.battle.teams == (("black", "red"), ("white",), ("green",))
    assert plan.battle.fleet("black").colour == "orange"
    assert parse_scenario(scenario_text(plan.battle), battle_id="company") == plan.battle


def test_teams_and_colours_survive_another_generated_map():
    selection = Selection(lambda _: None)
    selection.regenerate("1", 3)
    first, second, third = (fleet.id for fleet in selection.plan.battle.fleets)
    selection.plan.ally(first, third)
    selection.plan.set_colour(second, "blue")
    selection.regenerate("2", 3)
    battle = selection.plan.battle
    assert ([len(team) for team in battle.teams], battle.fleets[1].colour) == ([2, 1], "blue")


def test_a_fleet_cannot_side_with_the_owner_of_its_quarry():
    plan = Plan(replace(kept("company"), objectives=(Sink("black", "cinder", 5),)))
    for pair in (("black", "green"), ("red", "white")):
        with pytest.raises(IllegalInput, match="must sink Cinder"):
            plan.ally(*pair)
    assert plan.battle is plan.scenario


def test_the_battle_cannot_end_before_the_last_arrival():
    plan = Plan(kept("company"))
    plan.change("rounds", 3)
    with pytest.raises(IllegalInput, match="Adders will arrive in round 3"):
        plan.change("rounds", 2)


def test_a_unit_anchored_outside_its_zone_stays_there():
    plan = Plan(kept("company"))
    hulk = plan.battle.units["hulk"]
    with pytest.raises(IllegalInput, match="anchors"):
        plan.place("hulk", Pose(46, 6, 0))
    plan.set_zone("red", "south-east")
    plan.use_fleet("white", "crown")
    plan.draw_up()
    assert plan.battle.units["hulk"] == hulk


def test_a_reinforcement_is_dragged_to_its_place():
    with at_setup("company") as (driver, screen):
        driver.click("tab.deployment")
        pixel = screen.deployment.view.camera.to_screen
        driver.drag(pixel((6, 10)), pixel((12, 6)))
        assert screen.selection.plan.battle.units["raven"].berths[0].pose.point == pytest.approx(
            (12, 6), abs=0.2
        )


def test_the_result_and_the_save_name_the_teams():
    match = Match(two_against_two(), ["ensign"] * 4, 1)
    for vessel in ("cinder", "adder"):
        match.submit(SinkVessel(vessel))
    match.play_out()
    sides = read_header(save_battle(match.record())).sides
    assert [[name for name, _ in side] for side in sides] == [["Black", "White"], ["Red", "Green"]]
    with at_title() as driver:
        driver.app.navigator.result(match.record())
        driver.frame()
        assert [fleet.id for fleet in driver.scene.winners] == ["black", "white"]
        assert driver.controls["score.black"].tip == "Black and White scored 14 + 0 points."
