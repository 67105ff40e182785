from dataclasses import replace
from itertools import pairwise

import pytest

from game.engine.step import opening
from game.model import events as e
from game.model import turn_events as t
from game.model.apply import apply
from game.model.numbers import HouseRules
from game.story.rulebook import rule
from game.story.telling import tell
from game.story.why import why
from tests.support import ship, table

BAG = {"red": 5, "black": 5, "half": 2, "special": 1}


@pytest.fixture(scope="module")
def battle():
    red = {unit: ship("frigate", 10 + 10 * i, 10) for i, unit in enumerate("abc")}
    black = {unit: ship("frigate", 10 + 10 * i, 20) for i, unit in enumerate("xyz")}
    made = table(red=red, black=black)
    home, away = made.fleets
    fort = replace(home.units[2], ship=replace(home.units[2].ship, speed=0, traits=("anchored",)))
    return replace(made, fleets=(replace(home, units=(*home.units[:2], fort)), away))


def hand(battle, nominees, cubes, *then):
    """The tellings of Red's draw, and of the events that follow it."""
    state, told = opening(battle), []
    drawn = t.CubesDrawn("red", cubes, BAG)
    for event in (t.BagFilled(BAG), t.UnitsNominated("red", tuple(nominees)), drawn, *then):
        told.append(tell(battle, state, event))
        state = apply(state, event)
    return told[2:]


def test_cubes_of_one_colour_are_counted_as_they_are_taken(battle):
    told = hand(battle, "abc", ("black",) * 3, *(t.UnitActivated("black", u, False, "red") for u in "xyz"))
    assert [each.caption for each in told[1:]] == [
        "Red drew three black cubes. X took the first, and may move and fire out of turn.",
        "Y took the second of three black cubes, and may move and fire out of turn.",
        "Z took the third of three black cubes, and may move and fire out of turn.",
    ]
    assert told[2].line == "Y took the second of three black cubes that Red drew."
    told = hand(battle, "ab", ("half", "half"), *(t.UnitActivated("red", u, True, "red") for u in "ab"))
    assert told[2].caption == "The second of two yellow half cubes: B may move or fire, but not both."
    told = hand(battle, "ab", ("red", "black"), t.UnitActivated("red", "a", False, "red"))
    assert told[1].caption == "A took a red cube, and may move and fire."


@pytest.mark.parametrize(
    ("taken", "caption"),
    [
        ("", "No unit can take the three black cubes, so they are set aside."),
        ("x", "No unit can take the other two black cubes, so they are set aside."),
        ("xy", "No unit can take the third of three black cubes, so it is set aside."),
    ],
)
def test_cubes_that_go_begging_share_one_caption(battle, taken, caption):
    aside = [t.CubeSetAside("black")] * (3 - len(taken))
    acts = [t.UnitActivated("black", unit, False, "red") for unit in taken]
    told = hand(battle, "abc", ("black",) * 3, *acts, *aside)[-len(aside) :]
    assert [each.caption for each in told if each.caption] == [caption]
    assert len({each.line for each in told if not each.minor}) == len(aside)


@pytest.mark.parametrize("cube", ["red", "half"])
def test_a_fort_is_never_told_that_it_may_move(battle, cube):
    for told in hand(battle, "c", (cube,), t.UnitActivated("red", "c", cube == "half", "red")):
        assert "may fire" in told.caption and "move" not in told.caption + told.line
    assert "two nominees may act in full" in hand(battle, "ac", ("red", "red"))[0].caption


def test_no_caption_repeats_the_one_before(moments):
    # The same guns may fare the same twice, with other dice on show; and a referee may do a thing twice.
    again = e.VolleyFired | e.RefereeIntervened
    said = [(event, tell(battle, state, event).caption) for battle, state, event in moments]
    said = [(event, caption) for event, caption in said if caption]
    assert [a for (_, a), (event, b) in pairwise(said) if a == b and not isinstance(event, again)] == []


def test_the_referee_s_cues_are_logged_but_not_captioned(moments):
    told = {m[2].action: tell(*m) for m in moments if isinstance(m[2], e.RefereeIntervened)}
    assert all(each.line.startswith("The referee") and not each.minor for each in told.values())
    silent = {action for action, each in told.items() if not each.caption}
    assert silent == {"force_cubes", "force_dice", "trigger_event", "new_rolls"}


def test_why_names_the_source_of_every_published_rule_and_ruling(moments):
    one_of_each = {
        (type(event), state.turn.sequencer): (battle, state, event) for battle, state, event in moments
    }
    rules = {each for moment in one_of_each.values() for each in why(*moment).rules}
    shown = {(each.id[0], each.provenance) for each in rules if each.kind in ("source", "ruling")}
    assert shown == {
        ("B", "From GRAVETIDES"),
        ("B", "Our ruling, where GRAVETIDES is silent"),
        ("C", "From Faeit 212"),
        ("C", "Our ruling, where Faeit 212 is silent"),
    }


def test_special_cubes_are_optional_and_two_activations_are_a_right(narrows):
    for cubes in (0, 1, 3):
        assert "optional" in rule("B3", narrows.numbers, HouseRules(special_cubes=cubes)).text
    assert "always gets to activate two" in rule("C2", narrows.numbers).text
