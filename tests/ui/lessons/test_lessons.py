from itertools import groupby
from random import Random

import pytest

from game.engine.helm import course_to, plan_move
from game.geometry.pose import offset
from game.model.inputs import Fire, Nominate, Pass
from game.rules.units import vessels_of
from game.ui.battle.pointing import place_of
from game.ui.battle.screen import BattleScreen
from game.ui.lessons.menu import LessonMenu
from game.ui.lessons.rails import RING, Rails
from game.ui.lessons.script import load_lessons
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


def test_lessons_are_short():
    for _, lessons in groupby(LESSONS.values(), key=lambda lesson: lesson.system):
        steps = [step for lesson in lessons for step in lesson.steps]
        assert len(steps) <= 15
        assert max(len(step.say.split()) for step in steps) <= 30
    assert [lesson.system for lesson in LESSONS.values()] == ["naval", "bag", "bag", "command"]


def test_the_arrow_leads_through_every_lesson_and_the_first_shot_comes_early():
    clicks, first_shot = [], []

    def click(driver):
        screen = driver.scene
        follow_the_arrow(driver)
        clicks.append(screen)
        assert not driver.toasts
        if not first_shot and any(event.type == "volley_fired" for event in screen.match.events):
            first_shot.append(len(clicks))

    with Driver(LessonMenu) as driver:
        driver.click("lesson.sailing")
        assert play(driver, click) == list(LESSONS)
        assert driver.scene.taken == set(LESSONS)
    # Two more lead here from the first launch's offer.
    assert first_shot[0] + 2 <= 8


def test_wrong_clicks_and_keys_cannot_derail_a_lesson():
    rng = Random(1)

    def fumble(driver):
        screen = driver.scene
        sea = screen.sea.rect
        for _ in range(2):
            driver.click((rng.randrange(sea.left, sea.right), rng.randrange(sea.top, sea.bottom)))
        driver.key(rng.choice(("X", "F", "D", "C", "W", "S", "Space", "Ctrl+Z")))
        wait_for_the_player(driver)
        if not screen.hooks.finished or screen.hooks.lesson.id in seen:
            driver.key("N" if "lesson.next" in driver.controls else "V")
        else:
            seen.append(screen.hooks.lesson.id)

    seen = []
    with Driver(LessonMenu) as driver:
        driver.key("Enter")
        play(driver, fumble)
        assert seen == list(LESSONS)


@pytest.mark.parametrize("lesson", LESSONS)
def test_a_click_anywhere_in_a_ring_is_taken(lesson):
    rails = Rails(LESSONS[lesson].exercises[0])
    while order := rails.order:
        battle, state = rails.match.battle, rails.match.state
        if order.yours and order.verb == "move":
            lead = vessels_of(battle, state, state.awaiting.unit)[0].id
            for heading in range(0, 360, 90):
                course = course_to(battle, state, lead, offset(order.spot, heading, RING * 0.75))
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
