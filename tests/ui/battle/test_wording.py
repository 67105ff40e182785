from dataclasses import replace

import pytest

from game.match.match import Match
from game.model.inputs import Nominate
from tests.grammar import NAMES, faults, renamed
from tests.kept import kept
from tests.ui.battle.players import SMALL, black_draws, seated


@pytest.mark.parametrize(("sequencer", "names"), list(zip(("bag", "command"), NAMES, strict=True)))
def test_nothing_on_the_screen_agrees_with_a_fleet_s_name(written, sequencer, names):
    match = Match(renamed(kept("narrows", sequencer=sequencer), names), ("human", "human"), 1)
    with seated(match) as (driver, screen):
        for _ in range(6):
            screen.controller.play(Match.resume(match.record(), seats=["ensign"] * 2).question().answer())
            while not screen.playback.idle:
                driver.frame(0.5)
            driver.frame()
    said = [f"On screen: {words}" for words in written]
    assert all(any(name in words for words in said) for name in names)
    assert [words for words in said if faults(words, names)] == []


def test_a_fort_s_cube_is_not_shown_as_a_move(written):
    battle = kept("narrows")
    black, red = battle.fleets
    units = tuple(replace(u, ship=replace(u.ship, speed=0, traits=("anchored",))) for u in black.units)
    battle = replace(battle, fleets=(replace(black, units=units), red))
    match = Match(battle, ("human", "human"), 1, forced_dice=[6, 1], forced_cubes=["black"])
    with seated(match, SMALL) as (driver, screen):
        written.clear()
        screen.controller.play(Nominate(("widow",)))
        for _ in range(12):
            driver.frame(0.2)
    assert "Fire" in written
    assert not [words for words in written if "move and fire" in words.lower() and "Black: " not in words]


def test_the_referee_is_told_what_a_rewind_undid():
    with seated(black_draws("black", referee=True), SMALL) as (driver, screen):
        screen.controller.play(Nominate(("widow",)))
        driver.key("R", "Z")
        assert driver.toasts == ["Took back the draw of one cube by Black fleet."]
        driver.key("Z")
        assert driver.toasts[-1] == "There is nothing to rewind."
