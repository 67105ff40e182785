"""What is on the screen is true, and nothing hides what the player is looking at."""

from dataclasses import replace
from functools import partial
from random import Random

import pytest
from pygame import FRect, Surface

from game.ai import BOTS
from game.files.scenarios import load_battle
from game.geometry.pose import Pose, offset
from game.match.match import Match
from game.model.events import VolleyFired
from game.model.inputs import Nominate, Pass, PlaceVessel
from game.model.turn_events import CubesDrawn
from game.ui.battle.hooks import Director, Pointer
from game.ui.battle.panels.command import draw_command
from game.ui.battle.panels.top_bar import draw_top_bar
from game.ui.battle.placing import Berth, around
from game.ui.battle.replay import ReplayScreen
from game.ui.battle.screen import BattleScreen
from game.ui.battle.stage.pacing import briskness
from game.ui.widgets.canvas import Canvas
from game.ui.widgets.controls import Controls
from game.ui.widgets.ui import Ui
from tests.ui.battle.players import SMALL, black_draws, catch_up, narrows, pixel, seated, ship
from tests.ui.driver import Driver


@pytest.fixture
def written(monkeypatch):
    """Every line of text as it is painted, with its place."""
    lines, text = {}, Canvas.text

    def note(canvas, words, *args, **kwargs):
        lines[words] = text(canvas, words, *args, **kwargs)
        return lines[words]

    monkeypatch.setattr(Canvas, "text", note)
    return lines


def test_a_card_never_covers_the_ships_concerned_wherever_they_lie():
    rng, room, berth = Random(1), FRect(0, 0, 960, 600), Berth()
    for _ in range(300):
        goal = FRect(rng.uniform(0, 820), rng.uniform(0, 460), rng.uniform(40, 140), rng.uniform(40, 140))
        others = [goal.move(rng.uniform(-170, 170), rng.uniform(-170, 170)) for _ in range(24)]
        never = [goal, *others[:4]]
        places = around(FRect(0, 0, 284, 220), goal, room, (30, 150))
        place = berth.choose(places, goal, room, never=never, rather_not=others)
        assert place.collidelist(never) < 0
        assert room.inflate(1, 1).contains(place)


@pytest.mark.parametrize("at", [(30, 18), (16, 31), (44, 3)])
def test_cards_and_dice_keep_off_firer_target_and_a_lesson_s_arrow(at):
    class Lesson(Director):
        def pointing(self):
            return Pointer(unit="cinder")

    match = black_draws("black")
    match.submit(PlaceVessel("widow", Pose(*at, 90)))
    match.submit(PlaceVessel("cinder", Pose(*offset(at, 180, 2.5), 90)))
    match.submit(Nominate(("widow",)))
    with seated(match, director=Lesson()) as (driver, screen):

        def nothing_is_hidden(least):
            cards = screen.sea.keep_out
            assert len(cards) >= least
            arrow, card = cards[-2:] if screen.mode else (None, cards[-3])
            for subject in ("widow", "cinder"):
                assert not card.colliderect(screen.sea.rect_of(subject).inflate(-4, -4))
            assert not (arrow and card.colliderect(arrow))

        driver.move(ship(screen, "cinder"))
        nothing_is_hidden(3)
        driver.key("F")
        driver.until(lambda: screen.reel.beat and isinstance(screen.reel.beat.entry.event, VolleyFired))
        nothing_is_hidden(3)


@pytest.mark.parametrize(("x", "y"), [(44, 3), (30, 18), (16, 34)])
def test_a_caption_keeps_off_the_ship_that_is_acting(x, y, written):
    match = black_draws("black")
    match.submit(PlaceVessel("widow", Pose(x, y, 90)))
    match.submit(Nominate(("widow",)))
    with seated(match) as (driver, screen):
        screen.sea.camera.fit()
        screen.sea.camera.arrive()
        driver.frame()
        assert not written[screen.stage.caption].colliderect(screen.sea.rect_of("widow").scale_by(0.7))
        assert (written[screen.stage.caption].y < 200) == (y > 30)


@pytest.mark.parametrize(("ahead", "sails"), [(-1, False), (0, False), (1.6, True)])
def test_a_click_on_the_acting_ship_s_bow_sails_it_as_the_ghost_shows(ahead, sails):
    match = black_draws("black")
    match.submit(Nominate(("widow",)))
    start = match.state.vessels["widow"].pose
    with seated(match) as (driver, screen):
        at = pixel(screen, offset(start.point, start.heading, ahead))
        assert screen.sea.pick(at).id == "widow"
        driver.click(at)
        assert (match.state.vessels["widow"].pose != start) == sails


@pytest.mark.parametrize("width", [900, 1000, 1100])
def test_the_top_bar_keeps_its_shape_as_points_are_scored(width, written):
    match, places = narrows(), []
    for points in (0, 9, 10, 88):
        written.clear()
        state = replace(match.state, scored={"black": points, "red": 0})
        ui = Ui(Surface((width, 54)), 1, Controls(print, print, keeps_focus=False), None)
        draw_top_bar(ui, ui.rect, match.battle, state, [])
        assert str(points) in written
        places.append([written.get(phase) for phase in ("Initiative", "Move & Fire", "End")])
    assert places == places[:1] * 4


@pytest.mark.parametrize(
    ("round", "under_way", "words"),
    [
        (6, False, {"odds to challenge", "holds it, +1"}),
        (6, True, {"next challenge", "holds it, +2"}),
        (8, False, {"odds to challenge", "holds it, +2"}),
        (8, True, set()),
    ],
)
def test_the_command_panel_says_which_challenge_its_odds_are_for(round, under_way, words, written):
    match = narrows("command")
    turn = replace(match.state.turn, holder="red", order=("red", "black") * under_way)
    ui = Ui(Surface((300, 300)), 1, Controls(print, print, keeps_focus=False), None)
    draw_command(ui, ui.rect, match.battle, replace(match.state, round=round, turn=turn), -1)
    assert {line for line in written if "challenge" in line or "holds" in line} == words


@pytest.mark.parametrize(("sequencer", "rest"), [("bag", " drew"), ("command", "’s turn")])
def test_a_long_fleet_name_gives_way_to_the_rest_of_its_line(sequencer, rest, written):
    battle = load_battle("first-blood", sequencer=sequencer)
    fleets = tuple(replace(fleet, name="The Most Serene Republic") for fleet in battle.fleets)
    match = Match(replace(battle, fleets=fleets), ["human"] * 2, 1)
    while match.state.awaiting.type != "orders":
        match.submit(BOTS["captain"](match.battle, match.state, Random(1)))
    with seated(match):
        assert match.battle.fleet(match.state.turn.fleet).colour.title() + rest in written


def test_the_panel_does_not_offer_a_cube_that_has_been_used(written):
    match = black_draws("black")
    for decision in (Nominate(("widow",)), Pass()):
        match.submit(decision)
    with seated(match):
        assert {"Black fleet drew", "Used"} <= written.keys()
        assert "Move and fire" not in written


def test_a_sea_tooltip_waits_for_the_pointer_to_move_after_a_click():
    with seated(black_draws(), SMALL) as (driver, screen):
        driver.click(ship(screen, "widow"))
        driver.wait(1)
        assert driver.app.notices.tip == ""
        driver.move(pixel(screen, (30, 8)))
        driver.move(ship(screen, "widow"))
        driver.wait(1)
        assert driver.app.notices.tip.startswith("Widow")


def test_an_objective_explains_itself_at_its_ring_and_not_over_the_fight_inside():
    with seated(black_draws(), SMALL) as (driver, screen):
        hold = screen.battle.objectives[0]
        for part, told in ((0, False), (0.6, False), (0.92, True)):
            driver.move(pixel(screen, offset(hold.at, 180, part * hold.radius)))
            driver.wait(1)
            assert bool(driver.app.notices.tip) == told


def test_a_lone_player_is_told_their_side_until_they_have_acted():
    with seated(black_draws("black", seats=("human", "ensign")), SMALL) as (driver, screen):
        assert screen.prompt().words.startswith("You are Black.")
        driver.key("Tab", "Enter", "D")
        catch_up(driver, screen)
        assert "You are" not in screen.prompt().words


def test_only_the_computer_s_routine_and_familiar_ceremonies_are_hurried():
    match = narrows(seats=("ensign", "ensign"))
    match.play_out()
    with seated(narrows(), SMALL) as (_, screen):
        screen.reel.load(match.events)
        entries = [screen.reel.entry(index) for index in range(len(match.events))]
    hurried = {entry.index for entry in entries if briskness(match.battle, entry, ["red"]) > 1}
    for entry in entries:
        event = entry.event
        if event.type in ("vessel_moved", "volley_fired"):
            assert (entry.index in hurried) == (entry.before.vessels[event.vessel].fleet == "red")
        elif isinstance(event, CubesDrawn):
            assert (entry.index in hurried) == (entry.before.round > 2)
        elif event.type in ("vessel_lost", "special_triggered", "battle_ended"):
            assert entry.index not in hurried


def test_the_referee_s_pause_holds_with_the_tools_hidden():
    with seated(black_draws(referee=True), SMALL) as (driver, screen):
        driver.key("R")
        driver.click("referee.seat.black.more")
        driver.key("R")
        driver.wait(20, dt=1)
        assert driver.scene is screen
        assert screen.prompt().who == "Paused"
        assert not screen.match.state.turn.drawn
        driver.key("N")
        driver.wait(20, dt=1)
        stepped = screen.match.state
        assert stepped.turn.drawn
        driver.key("P")
        driver.until(lambda: screen.match.state is not stepped)


def test_a_battle_that_is_resumed_or_replayed_from_the_middle_opens_on_its_fleets():
    match = narrows(seats=("human", "human"))
    for index, vessel in enumerate(list(match.state.afloat())):
        match.submit(PlaceVessel(vessel.id, Pose(20 + index % 3 * 7, 11 + index // 3 * 2.5, 90)))
    match.submit(Nominate(match.state.awaiting.ready[:1]))
    for opened in (BattleScreen, partial(ReplayScreen, at=len(match.events))):
        with Driver(lambda app, opened=opened: opened(app, match), SMALL) as driver:
            driver.wait(3)
            assert driver.scene.sea.camera.scale > 1.2 * driver.scene.sea.camera.whole_scale


def test_words_that_have_stopped_being_true_leave_the_screen():
    with seated(black_draws("black"), SMALL) as (driver, screen):
        driver.app.warn("The disk is full.")
        driver.key("D")
        driver.click(ship(screen, "cinder"))
        assert [words.split()[0] for words in driver.toasts] == ["The", "Cinder"]
        driver.key("Tab", "Enter", "D")
        assert driver.toasts == ["The disk is full."]
        driver.key("Space", "Space")
        driver.until(lambda: screen.mode)
        driver.wait(1)
        assert "may move and fire" in screen.stage.caption
        driver.key("X")
        driver.until(lambda: screen.mode)
        assert "may move" not in screen.stage.caption


def test_a_pointer_left_lying_on_a_ship_does_not_take_over_from_the_keyboard():
    with seated(black_draws("black", "black"), SMALL) as (driver, screen):
        driver.move(ship(screen, "cinder"))
        driver.key("Tab", "Enter", "Tab", "Enter", "D")
        catch_up(driver, screen)
        assert screen.mode.hovered in screen.mode.units
