"""Nothing that is there to be read is covered or cut."""

import re

import pygame
import pytest
from pygame import FRect, Rect

from game.files.scenario.loading import load_battle
from game.match.match import Match
from game.story.rulebook import rulebook
from game.ui.art import text
from game.ui.battle.clear_pointing import point_clear
from game.ui.battle.lettering import whole_labels
from game.ui.battle.odds_card import Card, OddsCard
from game.ui.battle.panels import roster
from game.ui.widgets.controls import Controls
from game.ui.widgets.ui import Ui
from tests.kept import kept
from tests.ui.battle.players import black_draws, narrows, seated


def painted(ui, rect):
    return pygame.surfarray.array3d(ui.surface.subsurface(rect)).any(axis=2).sum()


def blank():
    return Ui(pygame.Surface((1280, 720)), 1, Controls(print, print, keeps_focus=False), None)


@pytest.mark.parametrize("top", range(220, 380, 20))
def test_a_ring_and_its_arrow_leave_a_name_whole(top):
    bare, named, name, place = blank(), blank(), Rect(380, top, 100, 20), FRect(400, 300, 60, 60)
    point_clear(bare, place, 0, [], on_the_sea=True)
    point_clear(named, place, 0, [name], on_the_sea=True)
    assert not painted(named, name)
    above_the_ring = Rect(0, 0, 1280, 288)
    assert painted(named, above_the_ring) >= painted(bare, above_the_ring) - 20 > 400


def test_an_arrow_on_the_prompt_line_keeps_off_the_ship_s_card():
    with seated(narrows()) as (driver, _):
        ui, button = blank(), FRect(driver.controls["act.draw"].rect)
        point_clear(ui, button, 0, [], on_the_sea=False)
        words = driver.controls["card.side"].rect
        assert painted(ui, button) > 50 and not painted(ui, Rect(0, 0, 1280, words.bottom - 8))


def test_a_label_that_the_view_would_cut_is_left_out():
    with seated(narrows()) as (_, screen):
        camera = screen.sea.camera
        labels = [
            ("3+ downwind", "white", camera.to_world(at)) for at in (camera.rect.center, camera.rect.midleft)
        ]
        assert [place.center for _, place in whole_labels(camera, labels, 1)] == [
            pytest.approx(camera.rect.center, abs=1)
        ]


@pytest.mark.parametrize("size", [(960, 540), (1280, 720)])
def test_the_odds_card_cuts_no_line(size, monkeypatch):
    notes = (
        "Afterthoughts III, starboard: 2 dice on 4+",
        "For: target yet to act, downwind, torn rigging, raking",
    )
    card = Card("Ajax", "4 dice", ("1.0", "hull"), ("0%", "to sink"), (0.5, 0.5), 2, notes)
    with seated(black_draws("black"), size) as (driver, screen):
        ui, lines, shorten = (
            Ui(driver.app.surface, driver.app.scale, Controls(print, print, keeps_focus=False), None),
            [],
            text.shorten,
        )
        monkeypatch.setattr(text, "shorten", lambda *args: lines.append(shorten(*args)) or lines[-1])
        area = OddsCard().draw(
            ui, screen.layout.sea, screen.sea, card, next(iter(screen.shown.vessels)), [], []
        )
        assert " ".join(lines) == " ".join(("Ajax", *notes))
        assert screen.layout.sea.contains(area)


def test_allies_have_their_own_badges_and_plain_gauges(monkeypatch, written):
    badges, battle = set(), load_battle("two-flags")
    monkeypatch.setattr(roster, "draw_badge", lambda ui, colour, *_: badges.add(colour))
    with seated(Match(battle, ["human"] * 4, 1)):
        assert badges == {fleet.colour for fleet in battle.fleets}
        assert "lost 0, out at 17" in written


def test_no_rule_tells_the_player_to_roll():
    texts = [rule.text for chapter in rulebook(kept("narrows").numbers) for rule in chapter.rules]
    assert [each for each in texts if re.search(r"\bRoll |[,:] roll ", each)] == []
