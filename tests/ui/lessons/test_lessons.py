import math
from dataclasses import replace
from random import Random

import pytest

from game.engine.choices import sail_towards
from game.engine.danger.risk import threats_to
from game.engine.danger.threats import threats
from game.engine.helm import course_to, plan_move, preview_move, warp_to
from game.engine.odds import boarding_odds
from game.engine.targets import volleys
from game.geometry.capsule import circle, gap
from game.geometry.pose import bearing, offset, turn_between
from game.model.inputs import Fire, Nominate, Pass
from game.rules.gunnery import aim
from game.rules.movement import allowance, may_warp
from game.rules.units import vessels_of
from game.ui.battle.modes import ledger
from game.ui.battle.pointing import place_of
from game.ui.battle.screen import BattleScreen
from game.ui.lessons.card import Button
from game.ui.lessons.menu import LessonMenu
from game.ui.lessons.rails import RING, Rails
from game.ui.lessons.script import Order, Step, load_lessons
from game.ui.lessons.tutor import lesson_screen
from game.ui.shell.dialog import Dialog
from game.ui.widgets.ui import Ui
from tests.ui.driver import Driver

LESSONS = {lesson.id: lesson for lesson in load_lessons()}


def events_of(lesson, kind):
    found = []
    for exercise in LESSONS[lesson].exercises:
        rails = Rails(exercise)
        before = len(rails.match.events) if exercise.round > 1 else 0
        while rails.order:
            rails.match.submit(rails.model_answer())
            rails.catch_up()
        found += [event for event in rails.match.events[before:] if event.type == kind]
    return found


def wait_for_the_player(driver):
    def asked():
        tutor = driver.scene.hooks
        return driver.scene.mode or tutor.finished or tutor.holding()

    driver.app.frame(1, draw=False)
    driver.until(asked, dt=2)
    driver.scene.sea.camera.arrive()
    driver.frame(1)


def follow_the_arrow(driver):
    """One click, on whatever a newcomer is shown."""
    screen = driver.scene
    if "lesson.next" in driver.controls:
        return driver.click("lesson.next")
    ui = Ui(driver.app.surface, driver.app.scale, screen.controls, None)
    place = place_of(ui, screen.sea, screen.shown, screen.hooks.pointing())
    return driver.click(ui.pixels(place).center)


def play(driver, act):
    """Returns the lessons that were played to their ends."""
    finished = []
    for _ in range(200):
        if not isinstance(driver.scene, BattleScreen):
            return finished
        wait_for_the_player(driver)
        assert not driver.layout_faults()
        if driver.scene.hooks.finished:
            finished.append(driver.scene.hooks.lesson.id)
        act(driver)
    raise AssertionError(f"stuck at: {driver.scene.hooks.step.say}")


def steer_to(driver, spot):
    """With the arrow keys."""
    helm = driver.scene.mode.helm
    start = helm.vessel.pose.point
    driver.key("Down" if helm.warp else "Up")
    for _ in range(30):
        end = helm.goal
        if math.dist(end, spot) < 0.65:
            break
        aside = math.radians(turn_between(bearing(start, end), bearing(start, spot))) * math.dist(start, spot)
        short = math.dist(start, spot) - math.dist(start, end)
        across, along = (spot[0] - end[0], spot[1] - end[1]) if helm.warp else (aside, -short)
        if abs(across) > abs(along):
            driver.key("Right" if across > 0 else "Left")
        else:
            driver.key("Down" if along > 0 else "Up")
    driver.key("Enter")


def follow_by_keys(driver):
    """What the arrow points at, done by keyboard and without "Show me"."""
    screen = driver.scene
    if "lesson.next" in driver.controls:
        return driver.key("Enter")
    pointer = screen.hooks.pointing()
    if pointer.control:
        return driver.key(driver.controls[pointer.control].key)
    if pointer.spot:
        return steer_to(driver, pointer.spot)
    for _ in range(12):
        driver.key("Tab")
        lit = screen.mode.highlights()
        if pointer.unit in (lit.targeted, lit.hovered):
            break
    return driver.key("Enter")


def only(lesson):
    """A lesson's screen, over the menu to which it returns."""
    driver = Driver(LessonMenu)
    driver.app.push(lesson_screen(driver.app, LESSONS[lesson], Button("Finish", driver.app.pop)))
    return driver


def test_lessons_are_short():
    assert max(len(lesson.steps) for lesson in LESSONS.values()) <= 10
    assert max(len(step.say.split()) for lesson in LESSONS.values() for step in lesson.steps) <= 30


@pytest.mark.parametrize("lesson", LESSONS)
@pytest.mark.parametrize("follow", [follow_the_arrow, follow_by_keys])
@pytest.mark.usefixtures("seldom_painted_sea")
def test_the_arrow_leads_through_a_lesson_with_nothing_refused(lesson, follow):
    def act(driver):
        follow(driver)
        assert not driver.toasts

    with only(lesson) as driver:
        assert play(driver, act) == [lesson]


def test_the_first_shot_comes_early():
    with Driver(LessonMenu) as driver:
        driver.click("lesson.sailing")
        for _ in range(2):
            wait_for_the_player(driver)
            follow_the_arrow(driver)
        assert any(event.type == "volley_fired" for event in driver.scene.match.events)


@pytest.mark.parametrize(
    "run", [["sailing", "bag", "danger"], ["wind", "shot", "boarding", "special-cubes", "command"]]
)
@pytest.mark.usefixtures("seldom_painted_sea")
def test_wrong_clicks_and_keys_cannot_derail_a_run_of_lessons(run):
    rng = Random(1)

    def fumble(driver):
        screen = driver.scene
        sea = screen.sea.rect
        for _ in range(2):
            driver.click((rng.randrange(sea.left, sea.right), rng.randrange(sea.top, sea.bottom)))
        driver.key(rng.choice(("X", "F", "D", "C", "W", "S", "N", "O", "U", "T", "Space", "Ctrl+Z")))
        wait_for_the_player(driver)
        if not screen.hooks.finished or screen.hooks.lesson.id in seen:
            driver.key("Enter" if "lesson.next" in driver.controls else "V")
        else:
            seen.append(screen.hooks.lesson.id)

    seen = []
    with Driver(LessonMenu) as driver:
        driver.press(f"lesson.{run[0]}")
        play(driver, fumble)
        assert seen == run
        assert (driver.scene.taken, driver.scene.controls.focus) == (set(run), "battle")


@pytest.mark.parametrize("ask", [lambda driver: driver.key("Esc"), lambda driver: driver.click("tool.menu")])
def test_leaving_a_lesson_asks_first(ask):
    with only("sailing") as driver:
        screen = driver.scene
        wait_for_the_player(driver)
        ask(driver)
        assert isinstance(driver.scene, Dialog)
        driver.key("Esc")
        assert driver.scene is screen
        ask(driver)
        driver.click("dialog.0")
        assert isinstance(driver.scene, LessonMenu)


@pytest.mark.parametrize("lesson", LESSONS)
def test_a_click_anywhere_in_a_ring_is_taken(lesson):
    for rails in map(Rails, LESSONS[lesson].exercises):
        while order := rails.order:
            battle, state = rails.match.battle, rails.match.state
            if order.yours and order.moves:
                lead = vessels_of(battle, state, state.awaiting.unit)[0].id
                find = warp_to if order.verb == "warp" else course_to
                for heading in range(0, 360, 90):
                    course = find(battle, state, lead, offset(order.spot, heading, RING * 0.75))
                    assert rails.objection(plan_move(battle, state, course)) == "", (order, heading)
            rails.match.submit(rails.model_answer())
            rails.catch_up()


def test_a_wrong_decision_is_told_what_to_do():
    rails = Rails(LESSONS["bag"].exercises[0])
    assert "nominate just Widow and Crows" in rails.objection(Nominate(("raven",)))
    assert rails.objection(Nominate(("crows", "widow"))) == ""
    rails = Rails(LESSONS["sailing"].exercises[0])
    assert "ring" in rails.objection(Pass())
    rails.match.submit(rails.model_answer())
    rails.catch_up()
    assert "round shot" in rails.objection(Fire("widow", "starboard", "firebrand", "chain"))


def test_sailing_goes_as_it_says():
    first, reply, last = events_of("sailing", "volley_fired")
    assert first.hits == 3 and first.needs_modifiers == (("first_strike", -1), ("weather_gauge", -1))
    assert ("shaken", 1) in reply.needs_modifiers
    assert ("raking", 2) in last.dice_modifiers
    assert [event.vessel for event in events_of("sailing", "vessel_lost")] == ["firebrand"]


def test_the_bag_shows_the_three_worked_examples():
    (filled,) = events_of("bag", "bag_filled")
    assert filled.cubes == {"black": 5, "red": 5, "half": 2, "special": 0}
    hands = [(event.fleet, event.cubes) for event in events_of("bag", "cubes_drawn")]
    assert hands[:3] == [("black", ("black", "red")), ("red", ("black",)), ("black", ("black", "half"))]
    acts = [(event.unit, event.half) for event in events_of("bag", "unit_activated")]
    assert acts[:5] == [
        ("widow", False),
        ("cinder", False),
        ("raven", False),
        ("crows", False),
        ("shrikes", True),
    ]


def test_the_kraken_catches_only_the_ship_that_stayed():
    assert [event.vessel for event in events_of("special-cubes", "vessel_struck")] == ["firebrand"]
    assert [event.name for event in events_of("special-cubes", "special_triggered")] == [
        "kraken",
        "wind_shift",
    ]
    assert events_of("special-cubes", "monster_wounded")


def test_command_shows_a_tie_four_activations_and_the_late_bonus():
    tie, late = events_of("command", "challenge_rolled")
    assert tie.challenger_die + tie.challenger_command == tie.holder_die + tie.holder_command + tie.bonus == 7
    assert not tie.won
    assert (late.challenger_die, late.holder_die, late.bonus, late.won) == (6, 5, 2, True)
    assert [event.fleet for event in events_of("command", "unit_activated")] == ["red"] * 2 + ["black"] * 4


def before(lesson, exercise, done):
    """The rails, battle and state of an exercise after so many orders."""
    rails = Rails(LESSONS[lesson].exercises[exercise])
    while rails.done < done:
        rails.match.submit(rails.model_answer())
        rails.catch_up()
    return rails, rails.match.battle, rails.match.state


def test_the_two_rings_give_one_shot_and_only_one_is_in_a_ready_enemy_s_reach():
    rails, battle, state = before("danger", 0, 2)
    assert set(state.turn.marks) >= {"firebrand"} and "scorpion" not in state.turn.marks
    assert not may_warp(battle, state, state.vessels["widow"])
    galley, moves = battle.ships["scorpion"], {}
    assert galley.broadside == galley.bow == 0
    reach = galley.speed + galley.length / 2 + battle.numbers.boarding_range
    water = circle(state.vessels["scorpion"].pose.point, reach)
    shots, clear = {}, {}
    for name, ring in (("safe", rails.order.spot), ("lure", rails.order.lure.at)):
        moves[name] = sail_towards(battle, state, ring)
        _, after = preview_move(battle, state, moves[name])
        shots[name] = [(v.fire.target, v.dice, v.needs) for v in volleys(battle, after, ("round",))]
        clear[name] = gap(water, battle.hull("widow", after.vessels["widow"].pose))
        named = [(each.unit, each.means) for each in threats(battle, after, "widow") if each.ready]
        assert named == [("scorpion", ("ram",))] * (name == "lure")
        assert aim(battle, after, Fire("firebrand", "port" if name == "safe" else "starboard", "widow"))
    assert shots["safe"] == shots["lure"] == [("firebrand", 4, 4)]
    assert clear["safe"] > 2 and clear["lure"] < -2
    assert "could ram you there" in rails.objection(moves["lure"])
    (ram,) = events_of("danger", "vessel_struck")
    assert (ram.vessel, ram.cause, ram.hits) == ("widow", "ram", 4)
    assert before("danger", 0, 5)[2].vessels["widow"].hull == battle.ships["widow"].hull


def test_the_wind_goes_as_it_says():
    assert [allowance(*before("wind", 0, done)[1:], "widow") for done in (0, 2)] == [4.5, 9]
    far, near = events_of("wind", "volley_fired")
    assert far.dice == near.dice and (far.hits, near.hits) == (0, near.dice.count(2))
    assert ("weather_gauge", -1) in near.needs_modifiers and near.needs == 2
    blocked = []
    for done in range(3):
        _, battle, state = before("wind", 1, done)
        blocked.append(may_warp(battle, state, state.vessels["widow"]))
    assert blocked == [False, True, False]
    assert [before("wind", 1, done)[2].vessels["widow"].pose.x for done in (0, 1)] == [12, 16.5]


def test_a_warp_that_leaves_the_next_ring_out_of_reach_is_refused():
    exercise = LESSONS["wind"].exercises[1]
    far = Step("Sail on.", (Order("move", ("26.3", "14"), yours=True),))
    rails = Rails(replace(exercise, steps=(*exercise.steps[:2], far)))
    rails.match.submit(Pass())
    rails.catch_up()
    battle, state = rails.match.battle, rails.match.state
    short = plan_move(battle, state, warp_to(battle, state, "widow", (15.4, 13.5)))
    assert "badly placed" in rails.objection(short)


def test_each_shot_does_what_it_says():
    chain, grape, rake = events_of("shot", "volley_fired")
    assert [(v.shot, v.hits) for v in (chain, grape, rake)] == [("chain", 2), ("grape", 2), ("round", 5)]
    assert ("rigging", -1) in grape.needs_modifiers
    assert (rake.base_dice, len(rake.dice)) == (4, 6)
    ends = (before("shot", 0, done)[2].vessels["marigold"] for done in (0, 4))
    assert [(v.speed, v.crew, v.hull) for v in ends] == [(8, 4, 10), (6, 2, 10)]
    assert [event.vessel for event in events_of("shot", "vessel_lost")] == ["firebrand"]
    assert 'Chain shot reaches 10"' in LESSONS["shot"].steps[0].say


def test_boarding_goes_as_it_says():
    fights = events_of("boarding", "boarding_fought")
    assert [(len(each.dice), len(each.target_dice)) for each in fights] == [(5, 2), (4, 1), (8, 2)]
    assert fights[0].hits == 3
    (prize,) = events_of("boarding", "vessel_lost")
    assert (prize.vessel, prize.fate) == ("marigold", "taken") and not events_of("boarding", "hull_damaged")
    _, battle, state = before("boarding", 0, 8)
    odds = boarding_odds(battle, state, *state.awaiting.options)
    assert odds.target_falls == 0 and odds.boarder_losses > 0.9
    _, battle, end = before("boarding", 0, 10)
    assert end.vessels["lotus"].crew == 1
    assert boarding_odds(battle, end, *state.awaiting.options).boarder_falls > 0.9


def test_the_first_lesson_tells_how_a_battle_is_won():
    points, withdrawal = LESSONS["sailing"].steps[-2:]
    (end,), (withdrew,) = events_of("sailing", "battle_ended"), events_of("sailing", "fleet_withdrew")
    assert (end.winner, end.reason, withdrew.fleet) == ("black", "withdrawal", "red")
    assert f"the {withdrew.lost} points" in points.say and "over two thirds" in withdrawal.say


@pytest.mark.usefixtures("seldom_painted_sea")
def test_what_a_step_points_at_is_on_the_screen_and_no_guns_are_a_dash():
    pointed = []

    def act(driver):
        if (pointer := driver.scene.hooks.pointing()) and pointer.control:
            pointed.append(driver.controls[pointer.control].id)
        assert driver.controls["card.bow"].tip == "It has no bow guns."
        follow_the_arrow(driver)

    with only("sailing") as driver:
        play(driver, act)
    assert pointed == ["score.black", "score.red"]


def test_a_spent_enemy_is_a_risk_only_alongside_and_says_so():
    _, battle, state = before("danger", 0, 2)
    _, after = preview_move(battle, state, sail_towards(battle, state, (20, 16)))
    found = [each for each in threats_to(battle, after, "widow") if each]
    rows = ledger.risked(battle, [after.vessels["widow"]], found, [])
    assert ledger.Item("Firebrand", note="alongside, may board") in rows


@pytest.mark.usefixtures("seldom_painted_sea")
def test_a_wrong_nominee_is_pointed_at_with_a_reason(monkeypatch):
    said = []
    monkeypatch.setattr("game.ui.lessons.tutor.draw_card", lambda *args, live: said.append(args[4]))
    with only("bag") as driver:
        wait_for_the_player(driver)
        driver.scene.hooks._go_on()
        wait_for_the_player(driver)
        driver.click("roster.raven")
        assert driver.scene.hooks.pointing().unit == "raven" and "Choose Raven again" in said[-1]
        driver.click("roster.raven")
        assert said[-1] == driver.scene.hooks.step.say
