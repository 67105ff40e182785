from dataclasses import replace
from itertools import combinations

import pytest
from pygame import FRect, Surface

from game.geometry.pose import Pose
from game.model.inputs import Nominate, PlaceVessel
from game.model.turn_events import ChallengeRolled, CubesDrawn, InitiativeRolled
from game.ui.art import text
from game.ui.battle.layout import lay_out
from game.ui.battle.presenter.dice import Throw, contest
from game.ui.battle.presenter.pacing import briskness
from game.ui.battle.presenter.strip import Strip
from game.ui.widgets.controls import Controls
from game.ui.widgets.ui import Ui
from tests.kept import two_against_two
from tests.ui.battle.players import SMALL, black_draws, catch_up, narrows, seated, ship

LINE = "Ember Queen raked Night Regent for 4 hull and set her on fire, and Firebrand sank Crows II. "
BOARDING = (
    Throw("Ember Queen boards", (6, 5, 4, 3, 2, 1) * 2, 4, "6 hits"),
    Throw("Night Regent defends", (1, 2, 3) * 4, 4, "No hits"),
)


def window(size, scale):
    return Ui(Surface(size), scale, Controls(print, print, keeps_focus=False), None)


@pytest.fixture
def uncut(monkeypatch):
    shorten = text.shorten

    def whole(words, *room):
        assert shorten(words, *room) == words
        return words

    monkeypatch.setattr(text, "shorten", whole)


def assert_set_out(written, strip):
    """Within the strip, and no words over others. A line's box is taller than its letters."""
    boxes = [box.inflate(-1, -0.3 * box.h) for box in written.values()]
    assert boxes and all(strip.contains(box) for box in boxes)
    assert not any(one.colliderect(other) for one, other in combinations(boxes, 2))


@pytest.mark.parametrize("large", [False, True])
@pytest.mark.parametrize("size", [(1280, 720), (1920, 1080)])
def test_the_strip_lies_between_the_sea_and_the_prompt(size, large):
    layout = lay_out(FRect((0, 0), size), 68 * large, large=large)
    assert (layout.caption.top, layout.caption.bottom) == (layout.sea.bottom, layout.prompt.top)
    assert not any(one.colliderect(other) for one, other in combinations(layout, 2))


def test_the_strip_holds_two_long_lines(written, uncut):
    ui, words = window((1366, 768), 0.85), (LINE + LINE.lower() + LINE)[:220].strip()
    strip = lay_out(ui.rect).caption
    Strip(two_against_two(), None).draw(ui, strip, words, (), 0, False)
    assert len(words) > 215 and len(written) == 2 and " ".join(written) == words
    assert_set_out(written, strip)


@pytest.mark.parametrize("large", [False, True])
def test_a_boarding_and_every_contest_fit_the_narrowest_strip(large, written, uncut):
    ui, battle = window((1280, 720), 1), two_against_two()
    area, strip = lay_out(ui.rect, large=large).caption, Strip(battle, None)
    strip.draw(ui, area, LINE.strip(), BOARDING, 0, False)
    assert {"6 hits", "No hits"} < written.keys()
    assert_set_out(written, area)
    rolls = tuple((fleet.id, die, 5) for die, fleet in enumerate(battle.fleets, 3))
    challenge = {"challenger": "red", "challenger_die": 6, "challenger_command": 4, "bonus": 1, "won": False}
    challenge |= {"holder": "black", "holder_die": 4, "holder_command": 5}
    for event, sums in (
        (InitiativeRolled(rolls, False), {"8", "9", "10", "11", "6 + 5 Command"}),
        (ChallengeRolled(**challenge), {"10", "4 + 5 Command + 1 bonus"}),
    ):
        written.clear()
        strip.draw_contest(ui, area, contest(battle, event), 0.1, False)
        assert not sums & written.keys()
        written.clear()
        strip.draw_contest(ui, area, contest(battle, event), 9, False)
        assert sums < written.keys()
        assert_set_out(written, area)


def alongside(*cubes):
    """Widow is to act, with Cinder under her guns."""
    match = black_draws(*cubes)
    match.submit(PlaceVessel("widow", Pose(16, 31, 90)))
    match.submit(PlaceVessel("cinder", Pose(16, 33.5, 90)))
    match.submit(Nominate(("widow",)))
    return match


def test_dice_are_painted_once_and_give_way_only_when_their_activation_is_over(written, monkeypatch):
    with seated(alongside("black")) as (driver, screen):

        def dice_are_shown_with(caption):
            written.clear()
            monkeypatch.setattr(screen, "_caption", lambda: caption)
            driver.frame()
            assert screen.layout.caption.contains(written[caption].inflate(0, -12))
            return "Widow, round shot" in written

        assert "may move and fire" in screen.presenter.caption
        driver.key("F")
        catch_up(driver, screen)
        assert "may move" not in screen.presenter.caption
        assert dice_are_shown_with("The stakes.")
        written.clear()
        driver.frame()
        assert "The stakes." not in written
        driver.key("X")
        catch_up(driver, screen)
        assert not dice_are_shown_with("A recap.")


def test_an_offer_is_recalled_only_while_it_stands():
    with seated(alongside("black"), SMALL) as (_, screen):
        offer = screen.playback.log[-1]
        screen.presenter.recall(offer, offer.after)
        assert "may move and fire" in screen.presenter.caption
        screen.presenter.recall(offer, replace(offer.after, activation=None))
        assert screen.presenter.caption == "Widow took a black cube."


def test_only_the_computer_s_routine_and_familiar_ceremonies_are_hurried():
    match = narrows(seats=("ensign", "ensign"))
    match.play_out()
    with seated(narrows(), SMALL) as (_, screen):
        screen.playback.load(match.record())
        entries = [screen.playback.entry(index) for index in range(len(match.events))]
    hurried = {entry.index for entry in entries if briskness(match.battle, entry, ["red"]) > 1}
    for entry in entries:
        event = entry.event
        if event.type in ("vessel_moved", "volley_fired"):
            assert (entry.index in hurried) == (entry.before.vessels[event.vessel].fleet == "red")
        elif isinstance(event, CubesDrawn):
            assert (entry.index in hurried) == (entry.before.round > 2)
        elif event.type in ("vessel_lost", "special_triggered", "battle_ended"):
            assert entry.index not in hurried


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
        assert "may move and fire" in screen.presenter.caption
        driver.key("X")
        driver.until(lambda: screen.mode)
        assert "may move" not in screen.presenter.caption
