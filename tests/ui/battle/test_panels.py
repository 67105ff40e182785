from dataclasses import replace
from random import Random

import pygame
import pytest
from pygame import Surface

from game.ai import BOTS
from game.engine.readout import readout_of
from game.match.match import Match
from game.model.inputs import Nominate, Pass
from game.ui.battle.panels.cache import Cached
from game.ui.battle.panels.command import draw_command
from game.ui.battle.panels.top_bar import draw_top_bar
from game.ui.widgets.controls import Controls
from game.ui.widgets.ui import Ui
from tests.kept import kept
from tests.ui.battle.players import black_draws, narrows, seated, wish


@pytest.mark.parametrize("sequencer", ["bag", "command"])
@pytest.mark.usefixtures("seldom_painted_sea")
def test_a_kept_panel_is_always_what_would_be_painted_afresh(sequencer, monkeypatch):
    draw, checked = Cached.draw, []

    def checking(cache, ui, rect, content, paint):
        painted = []
        draw(cache, ui, rect, content, lambda: painted.append(paint()))
        if not painted:
            view = ui.surface.subsurface(ui.pixels(rect).clip(ui.surface.get_rect()))
            before = pygame.image.tobytes(view, "RGB")
            for id in cache._controls:
                del ui.controls.by_id[id]
            draw(Cached(), ui, rect, content, paint)
            checked.append(pygame.image.tobytes(view, "RGB") == before)

    monkeypatch.setattr(Cached, "draw", checking)
    match = Match(kept("first-blood", sequencer=sequencer), ["human"] * 2, 1)
    with seated(match, (1024, 768)) as (driver, screen):
        while screen.shown.round < 3:
            if screen.mode:
                screen.decisions.submit(wish(screen))
            driver.frame(0.7)
    assert len(checked) > 100
    assert all(checked)


@pytest.mark.parametrize("width", [900, 1000, 1100])
def test_the_top_bar_keeps_its_shape_as_points_are_scored(width, written):
    match, places = narrows(), []
    for points in (0, 9, 10, 88):
        written.clear()
        state = replace(match.state, scored={"black": points, "red": 0})
        ui = Ui(Surface((width, 54)), 1, Controls(print, print, keeps_focus=False), None)
        draw_top_bar(ui, ui.rect, match.battle, state, readout_of(match.battle, state))
        assert str(points) in written
        places.append([written.get(phase) for phase in ("Initiative", "Move & Fire", "End")])
    assert places == places[:1] * 4


@pytest.mark.parametrize(
    ("round", "under_way", "words"),
    [
        (6, False, {"odds to challenge", "holding it, +1"}),
        (6, True, {"next initiative", "will hold it, +2", "challenge"}),
        (8, False, {"odds to challenge", "holding it, +2"}),
        (8, True, set()),
    ],
)
def test_the_command_panel_says_which_challenge_its_odds_are_for(round, under_way, words, written):
    match = narrows("command")
    turn = replace(match.state.turn, holder="red", order=("red", "black") * under_way)
    ui = Ui(Surface((300, 300)), 1, Controls(print, print, keeps_focus=False), None)
    if under_way:  # Red, which held the initiative, has acted last
        turn = replace(turn, marks=dict.fromkeys(match.battle.units, "red"), last_activator="red")
    state = replace(match.state, round=round, turn=turn, phase="end" if under_way else "start")
    draw_command(ui, ui.rect, match.battle, state, readout_of(match.battle, state), -1)
    assert {line for line in written if any(w in line for w in ("challenge", "hold", "next init"))} == words
    assert ("Black fleet" in written) == (under_way and bool(words))


@pytest.mark.parametrize(("sequencer", "rest"), [("bag", " drew"), ("command", " to play")])
def test_a_long_fleet_name_gives_way_to_the_rest_of_its_line(sequencer, rest, written):
    battle = kept("first-blood", sequencer=sequencer)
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
