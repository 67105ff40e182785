from dataclasses import replace
from random import Random

import pytest

from game.data import MAPS
from game.files.fleet.reading import ready_made_list
from game.files.scenario.catalogue import ship_classes
from game.files.scenario.loading import load_battle, parse_scenario
from game.files.scenario.writing import scenario_text
from game.match.fleet_draft import computer_fleet
from game.match.match import Match
from game.match.plan import Plan
from game.match.quick import quick_battle
from game.match.turn_outlook import against_its_like, in_battle
from game.model.inputs import IllegalInput
from game.rules.deployment import rearrange
from game.rules.fleet_lists import FleetList, Recruit

SHIPPED = sorted(path.stem for path in MAPS.glob("*.toml"))


def fleet_of(**classes):
    return FleetList("Ours", tuple(Recruit(name, ship_classes()[key]) for name, key in classes.items()), 40)


@pytest.mark.parametrize("name", SHIPPED)
def test_every_scenario_takes_drafted_fleets_in_every_place(name):
    plan, rng = Plan(load_battle(name)), Random(name)
    for _ in range(4):
        for fleet, place in plan.vacancies.items():
            plan.use_list(fleet, computer_fleet(place.budget, rng))
            battle = plan.battle
            assert 0 <= plan.scenario.fleet(fleet).points - battle.fleet(fleet).points <= 5
            assert all(battle.units[unit.id] == unit for unit in place.staying)
            for unit in battle.fleet(fleet).units[: len(plan.lists[fleet].units)]:
                rearrange(battle, unit.id, unit.berths[0].pose)  # refuses a place outside the zone
    assert parse_scenario(scenario_text(battle), battle_id=name) == battle
    rounds = 5 if name in ("hold-until-dawn", "the-teeth", "convoy") else 1
    match = Match(battle, ["ensign"] * len(battle.fleets), 1)
    while not match.over and match.state.round <= rounds:
        match.submit(match.question().answer())
    for fleet in plan.vacancies:
        plan.use_fleet(fleet, "")
    assert (plan.battle.units, plan.battle.objectives) == (plan.scenario.units, plan.scenario.objectives)
    assert plan.battle.briefing == plan.scenario.briefing


@pytest.mark.parametrize(
    ("name", "fleet", "budget", "staying"),
    [
        ("the-teeth", "white", 40, []),
        ("convoy", "white", 14, ["nutmeg", "saffron", "clove"]),
        ("convoy", "red", 36, ["vultures", "khamsin"]),
        ("harbour-raid", "blue", 13, ["north-tower", "south-tower", "doubloon", "moidore", "ducat"]),
        ("hold-until-dawn", "white", 26, ["gull-tower", "steadfast", "terriers", "resolute"]),
    ],
)
def test_what_a_scenario_needs_stays_and_is_not_in_the_budget(name, fleet, budget, staying):
    place = Plan(load_battle(name)).vacancies[fleet]
    assert (place.budget, [unit.id for unit in place.staying]) == (budget, staying)


def test_objectives_follow_the_flagship_or_else_the_dearest_unit():
    plan = Plan(load_battle("the-teeth"))
    plan.use_list("white", fleet_of(Pup="sloop", Rex="turtle"))
    plan.use_list("green", fleet_of(Rex="galley", Sovereign="ketch"))
    quarry = {goal.fleet: plan.battle.units[goal.unit] for goal in plan.battle.objectives}
    assert {hunter: (unit.fleet, unit.ship.id) for hunter, unit in quarry.items()} == {
        "green": ("white", "turtle"),
        "white": ("green", "ketch"),
    }


def test_a_hunted_flagship_hands_on_her_extra_hull_and_her_place_in_the_briefing():
    plan = Plan(load_battle("hold-until-dawn"))
    plan.use_list("white", fleet_of(Rex="ark"))
    assert plan.battle.units["rex"].ship.hull == 13 + 8
    assert plan.battle.briefing.startswith("The Rex is cut off")


def test_a_flagship_listed_first_takes_the_middle_of_the_line():
    plan = Plan(load_battle("narrows"))
    plan.use_list("red", fleet_of(Rex="galleon", A="frigate", B="frigate"))
    plan.draw_up()
    rex, one, other = (unit.berths[0].pose.y for unit in plan.battle.fleet("red").units)
    assert one < rex < other


def test_a_fleet_too_large_for_its_zone_changes_nothing():
    plan, one = Plan(load_battle("the-teeth")), fleet_of(Rex="galleon")
    with pytest.raises(IllegalInput, match="too small"):
        plan.use_list("white", replace(one, units=one.units * 40))
    plan.draw_up()
    assert (plan.battle, plan.lists) == (plan.scenario, {})


def test_a_quick_battle_is_even_and_fresh():
    battles = [quick_battle(ready_made_list("crown"), Random(seed)) for seed in range(4)]
    assert len({battle.sea for battle in battles}) == 4
    for ours, theirs in (battle.fleets for battle in battles):
        assert (ours.name, ours.points) == ("Crown Navy", 40)
        assert 37 <= theirs.points <= 40


def test_the_outlook_is_the_bag_and_the_allowance_that_a_battle_has():
    like = against_its_like(ready_made_list("dragon").ships)
    assert (like.cubes, like.other_cubes, like.half_cubes, like.command, like.allowance) == (5, 5, 2, 5, 5)
    real = in_battle(fleet_of(A="galley").ships, load_battle("hold-until-dawn"), "green", 1)
    assert (real.cubes, real.other_cubes, real.half_cubes, real.allowance, real.enemy_command) == (
        1,
        4,
        1,
        2,
        3,
    )
