"""Danger, stakes and previews on the battle screen."""

import math
from dataclasses import replace

import pytest

import game
from game.engine.danger.chart import CELL, blank_chart, charting
from game.engine.helm import course_to
from game.geometry.capsule import distance_to
from game.geometry.pose import bearing, turn_between
from game.match.match import Match
from game.model.battle import Hold, Presence
from game.model.inputs import Activate, Nominate, Pass
from game.model.requests import AskBoard
from game.rules.movement import sail
from game.ui.battle.modes.settling import SHIFT
from game.ui.battle.panels.bag import prospects_of
from tests.support import ship, square, table
from tests.ui.battle.players import SMALL, black_draws, catch_up, pixel, seated
from tests.ui.battle.players import ship as on_ship

RAM = {"traits": ("oared", "ram"), "broadside": 0, "bow": 0}
FORT = {"traits": ("anchored",)}


def acting(red, widow=None, **more):
    """Black's turn under Command. Widow heads east from (10, 18)."""
    black = {"widow": widow or ship("frigate", 10, 18, 90), "spare": ship("frigate", 4, 33, 90)}
    match = Match(table(black=black, red=red, **more), ["human"] * 2, 1)
    match.submit(Pass())
    match.submit(Activate("widow"))
    return match


def rest_on(driver, at):
    driver.move(at)
    think(driver)


def think(driver):
    """The searches take a few frames."""
    for _ in range(60):
        driver.app.frame(0.02, draw=False)
        driver.scene.prepare()
        driver.scene.do_errands()
    driver.frame()


def rows(screen):
    return {item.words: (item.figure, item.note) for item in screen.mode.preview.ledger}


def test_the_ghost_says_who_can_reach_it_and_when():
    match = acting({"galley": ship("frigate", 17, 6, 180, **RAM), "far": ship("frigate", 57, 33)})
    with seated(match, SMALL) as (driver, screen):
        rest_on(driver, pixel(screen, (17, 16)))
        (threat,) = game.threats(match.battle, match.state, "widow", screen.mode.helm.plan.end)
        assert rows(screen)["You risk"] == (f"{threat.expected_damage:.1f} of 10", "this round")
        assert rows(screen)["Galley"] == ("2.5", "ram, boarders")
        assert set(screen.sea.highlights.threatening) == {"galley"}

        rest_on(driver, pixel(screen, (16, 23)))
        assert "Safe from ships" in rows(screen) and not screen.sea.highlights.threatening

    match.state = replace(
        match.state, turn=replace(match.state.turn, marks={"widow": "black", "galley": "red"})
    )
    with seated(match, SMALL) as (driver, screen):
        rest_on(driver, pixel(screen, (17, 16)))
        assert "You risk" not in rows(screen) and rows(screen)["Next round"][0] == "2.5 of 10"


@pytest.mark.parametrize("by_keys", [False, True])
def test_pointing_at_an_enemy_shows_whom_it_can_reach(by_keys):
    with seated(acting({"cinder": ship("frigate", 28, 8, 270)})) as (driver, screen):
        if by_keys:
            driver.key("F6")
            driver.focus("roster.cinder")
        else:
            driver.move(on_ship(screen, "cinder"))
        think(driver)
        assert screen._caption().startswith("This round, Cinder can fire on Widow (")
        assert set(screen.sea.highlights.targetable) == {"widow"}


@pytest.mark.parametrize("by_keys", [False, True])
def test_one_key_shades_the_water_that_the_enemy_can_hit(by_keys):
    with seated(acting({"cinder": ship("frigate", 45, 18, **FORT)}), SMALL) as (driver, screen):

        def redness(point):
            colour = driver.app.surface.get_at([int(each) for each in pixel(screen, point)])
            return colour.r - colour.b

        before = redness((38, 18)), redness((24, 28))
        driver.key("Z") if by_keys else driver.click("view.danger")
        think(driver)
        for _ in range(30):  # for a new plate
            driver.frame()
        assert redness((38, 18)) > before[0] + 40
        assert abs(redness((24, 28)) - before[1]) < 25
        assert "where Widow can be hit this round" in screen._caption()


def test_the_ghost_settles_on_a_better_shot_but_not_when_a_heading_is_set():
    with seated(acting({"cinder": ship("frigate", 18, 11, 0, **FORT)}), SMALL) as (driver, screen):
        rest_on(driver, pixel(screen, (15.6, 18)))
        end = screen.mode.helm.plan.end
        assert 0.2 < math.dist(end.point, (15.6, 18)) <= SHIFT + 0.1
        assert "raked" in rows(screen)["Cinder"][1]
        screen.mode.helm.heading = 90
        assert math.dist(screen.mode.helm.plan.end.point, (15.6, 18)) < 0.1


def test_the_ghost_follows_a_moving_pointer_and_a_click_does_not_wait_for_it():
    with seated(acting({"cinder": ship("frigate", 57, 33)}), SMALL) as (driver, screen):
        shown = []
        for step in range(16):
            driver.move(pixel(screen, (15 + step / 8, 18)))
            shown += [plan.end.x] if (plan := screen.mode.preview.forecast.plan) else []
        assert shown == sorted(shown) and len(set(shown)) >= 3
        driver.click(pixel(screen, (18, 18)))
        assert screen.match.state.vessels["widow"].pose.x == pytest.approx(18, abs=0.1)


def test_the_gold_water_is_where_a_target_is_raked():
    with seated(acting({"cinder": ship("frigate", 17, 11, 0, **FORT)}), SMALL) as (_, screen):
        (outline,) = screen.mode.preview.raking
        off_stern = [abs(turn_between(180, bearing((17, 11), point))) for point in outline]
        assert max(off_stern) == pytest.approx(15, abs=0.1)
    armoured = {"cinder": ship("frigate", 17, 11, 0, traits=("anchored", "armoured"))}
    with seated(acting(armoured), SMALL) as (_, screen):
        assert not screen.mode.preview.raking


def test_a_click_fires_the_whole_volley_that_the_card_totals():
    match = acting({"cinder": ship("galleon", 20, 13, 0, **FORT)}, ship("sloop", 20, 19, 90))
    with seated(match, SMALL) as (driver, screen):
        driver.move(on_ship(screen, "cinder"))
        salvo, card = screen.mode.salvo, screen.mode.preview.forecast.odds
        assert len(salvo) == 3 and card.roll == f"{sum(each.dice for each in salvo)} dice in all"
        driver.click(on_ship(screen, "cinder"))
    fired = [event for event in match.events if event.type == "volley_fired"]
    assert [len(event.dice) for event in fired] == [each.dice for each in salvo]


@pytest.mark.parametrize(
    "sea", [{"islands": (square(5, 10, 30, 12),)}, {"presences": (Presence("fog:1", "fog", (16, 8)),)}]
)
def test_arcs_are_cut_where_land_or_fog_blocks_sight(sea):
    with seated(acting({"cinder": ship("frigate", 57, 33)}, sea=sea), SMALL) as (driver, screen):
        rest_on(driver, pixel(screen, (16, 18)))
        port, starboard = (outline[len(outline) // 2] for outline in screen.mode.preview.forecast.arcs.edges)
        assert (port[1], starboard[1]) == pytest.approx((12, 33), abs=0.2)


def test_a_half_move_shows_its_arcs():
    match = black_draws("half")
    match.submit(Nominate(("widow",)))
    with seated(match, SMALL) as (driver, screen):
        driver.key("Up")
        assert [outline[0] for outline in screen.mode.preview.forecast.arcs.edges] == [
            screen.mode.helm.plan.end.point
        ] * 2


@pytest.mark.parametrize(("x", "words"), [(18, "In the ring: you hold it"), (15, "Just outside the ring")])
def test_the_ghost_says_whether_it_is_in_the_ring(x, words):
    match = acting({"cinder": ship("frigate", 57, 33)}, objectives=(Hold((20, 18), 4, 2),))
    with seated(match, SMALL) as (driver, screen):
        rest_on(driver, pixel(screen, (x, 18)))
        assert (words, False) in screen.mode.preview.forecast.notes


def test_each_ready_ship_shows_its_best_shot_and_what_waiting_risks():
    black = {"widow": ship("frigate", 20, 18, 90), "spare": ship("frigate", 4, 33, 0)}
    match = Match(table(black=black, red={"cinder": ship("galleon", 34, 12, 270)}), ["human"] * 2, 1)
    match.submit(Pass())
    with seated(match) as (driver, screen):
        rest_on(driver, on_ship(screen, "widow"))
        stakes, (threat,) = screen.side.choice.stakes, game.threats(match.battle, match.state, "widow")
        assert stakes["spare"] == (0, 0, False)
        assert stakes["widow"][:2] == (
            game.threats(match.battle, match.state, "cinder")[0].expected_damage,
            threat.expected_damage,
        )
        assert f"Waiting risks {threat.expected_damage:.1f} hull" in screen._caption()


def test_the_draw_s_prospects_are_the_rules_exact_values():
    match = black_draws()
    state = replace(match.state, turn=replace(match.state.turn, bag={"black": 5, "red": 5, "half": 2}))
    for draws, wanted in ((1, (7 / 12, 1 / 6, 5 / 12)), (2, (28 / 33, 21 / 66, 45 / 66))):
        assert [
            float(odds) for _, odds in prospects_of(match.battle, state, "black", draws)
        ] == pytest.approx(wanted)


@pytest.mark.parametrize(("ours", "theirs", "default"), [(1, 8, "act.decline"), (8, 1, "act.board")])
def test_the_default_is_never_the_foolish_boarding(ours, theirs, default):
    black, red = ship("frigate", 30, 18, crew=ours, **FORT), ship("frigate", 31.5, 18, crew=theirs, **FORT)
    match = Match(table(black={"widow": black}, red={"cinder": red}), ["human"] * 2, 1)
    while not (isinstance(ask := match.state.awaiting, AskBoard) and ask.fleet == "black"):
        match.submit(Pass())
    with seated(match, SMALL) as (driver, screen):
        assert [action.id for action in screen.prompt().actions if action.primary] == [default]
        driver.key("Enter")
        catch_up(driver, screen)
    assert any(event.type == "boarding_fought" for event in match.events) == (default == "act.board")


def test_the_ghost_gives_the_chance_of_capture_and_names_those_who_may_close_in():
    boarder = ship("frigate", 17, 8, 180, broadside=0, bow=0)
    match = acting(
        {"cutter": boarder, "far": ship("frigate", 38, 18, 90)}, ship("frigate", 10, 18, 90, crew=1)
    )
    with seated(match, SMALL) as (driver, screen):
        rest_on(driver, pixel(screen, (17, 17)))
        assert {"97% taken", "After sailing: Cutter and Far"} <= set(rows(screen))


def test_the_shading_shows_where_a_ram_can_reach():
    match = acting({"galley": ship("frigate", 30, 6, 180, **RAM)})
    chart = blank_chart(match.battle)
    for _ in charting(match.battle, match.state, ["galley"], "widow", chart):
        pass
    assert [chart[int(x / CELL), int(y / CELL)] for x, y in ((30, 15), (30, 24), (30, 1))] == [2.5, 0, 0]


def test_the_lit_button_fires_what_the_card_shows_and_fire_all_shows_its_own_spread():
    red = {"north": ship("frigate", 15, 13, 90, **FORT), "south": ship("frigate", 15, 23, 90, **FORT)}
    match = acting(red)
    match.submit(game.sail_towards(match.battle, match.state, (15, 18)))
    with seated(match, SMALL) as (driver, screen):
        assert [action.id for action in screen.prompt().actions if action.primary] == ["act.fire"]
        carded = screen.mode.preview.forecast.odds.title
        driver.move("act.fire_all")
        assert {"North", "South"} <= set(rows(screen)) and screen.mode.preview.forecast.odds is None
        driver.click("act.fire")
    assert [event.target for event in match.events if event.type == "volley_fired"] == [carded.lower()]


def test_what_a_ship_deals_counts_both_broadsides():
    black = {"widow": ship("frigate", 10, 18, 90), "spare": ship("frigate", 4, 33, 0)}
    red = {"north": ship("frigate", 16, 13, 90, **FORT), "south": ship("frigate", 16, 23, 90, **FORT)}
    match = Match(table(black=black, red=red), ["human"] * 2, 1)
    match.submit(Pass())
    with seated(match, SMALL) as (driver, screen):
        think(driver)
        think(driver)
        one = max(game.threats(match.battle, match.state, each)[0].expected_damage for each in red)
        assert screen.side.choice.stakes["widow"].deals > 1.3 * one


def test_the_water_that_is_drawn_leaves_out_a_friend_s_sea_room():
    black = {"widow": ship("frigate", 10, 18, 90), "friend": ship("frigate", 17, 22.5, 0)}
    match = Match(table(black=black, red={"cinder": ship("frigate", 57, 33)}), ["human"] * 2, 1)
    match.submit(Pass())
    match.submit(Activate("widow"))
    with seated(match, SMALL) as (driver, screen):
        friend = match.battle.hull("friend", match.state.vessels["friend"].pose)
        assert min(distance_to(friend, *point) for part in screen.mode.preview._water for point in part) > 1.6
        goal = 18, 19
        plain = sail(match.battle, match.state, course_to(match.battle, match.state, "widow", goal))
        driver.move(pixel(screen, goal))
        assert plain.stopped_by == "friend" and math.dist(plain.end.point, goal) > 2
        assert math.dist(screen.mode.helm.plan.end.point, goal) < 1
