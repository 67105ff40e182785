import re
from dataclasses import replace
from pathlib import Path
from random import Random

import pytest

from game.match.lineup import Lineup
from game.match.saving import load_table
from game.match.table import Table
from game.model.inputs import Drawn, Nominate
from game.model.numbers import HouseRules
from game.model.requests import Chance
from game.model.table import Done, MarkLoss, SayOrder
from game.ui.table.history import explained, happenings
from game.ui.table.terms import house_lines, system_lines
from game.ui.table.words import caption, prompt
from tests.match.table_players import any_input

NAVAL = r"\b(?:fleet|ship|vessel|squadron|sea\b|afloat|sink|sunk|board|fire\b|monster|kraken|scenario)\w*"
RULES = [HouseRules(special_cubes=0), HouseRules(3, 4, 3, True, True, True, True, 1), HouseRules()]


def all_words(sequencer, **changes):
    """Every prompt, caption, line of history and rule, over games under several house rules."""
    lineup, said = Lineup(), set()
    lineup.add_fleet()
    for seed, rules in enumerate(RULES):
        roster = replace(lineup.roster, sequencer=sequencer, rules=rules, **changes)
        table, rng = Table(roster, seed, by_hand=True), Random(seed)
        if seed and sequencer != "draw":
            table.submit(SayOrder(("fleet2",)))
        while table.state.round < 3:
            said |= {caption(table), prompt(roster, table.state)[1]}
            unit = f"unit{rng.choice((1, 2, 3, 6, 7, 11))}"
            loss = (
                rng.random() < 0.1
                and unit not in table.state.lost
                and not isinstance(table.state.awaiting, Chance)
            )
            table.submit(MarkLoss(unit) if loss else any_input(table, rng))
        for each in (*happenings(table, 1), *happenings(table, 2)):
            why = explained(roster, each)
            assert len(why) > 1, each
            said |= {each.telling.line, *map(" ".join, why)}
        said |= {line.text for line in (house_lines(roster) | system_lines(roster)).values()}
    return "\n".join(said)


@pytest.mark.parametrize("sequencer", ["bag", "command", "classic", "alternate", "draw"])
def test_no_naval_word_and_no_other_colour_is_said_at_a_table_for_any_game(sequencer):
    words = all_words(sequencer, half_colour="orange", special_colour="pink", event_table=("Rain", "Hail"))
    assert not re.findall(rf".*(?:{NAVAL}|yellow|violet|\ba [aeio]).*", words, re.IGNORECASE)
    assert "Rain" in words or "Hail" in words
    assert sequencer != "bag" or ("an orange half cube" in words and "pink" in words)


def test_naval_words_come_when_they_are_wanted():
    words = all_words("bag", naval=True)
    assert "move and fire" in words and "boarding" in words


@pytest.mark.parametrize("name", ["bag", "bag-by-hand", "command", "classic"])
def test_a_released_game_has_a_history_of_every_activation(name):
    table = load_table(Path(__file__).parents[2] / "releases" / "d1defd4" / "tables" / f"{name}.json")
    lines = [each for round in range(table.state.round) for each in happenings(table, round + 1)]
    acted = [event for move in table.moves for event in move.events if event.type == "unit_activated"]
    assert acted and [each.event for each in lines if each.event.type == "unit_activated"] == acted
    assert all(explained(table.roster, each)[1:] for each in lines)


def by_hand(**rules):
    table = Table(replace(Lineup().roster, rules=HouseRules(special_cubes=0, **rules)), 1, by_hand=True)
    table.submit(SayOrder(("fleet1",)))
    return table


def test_a_cube_that_no_unit_can_take_promises_nothing():
    table = by_hand()
    for lost in range(7, 11):
        table.submit(MarkLoss(f"unit{lost}"))
    for given in (Nominate(("unit1",)), Drawn(("fleet2",))):
        table.submit(given)
    assert "Red 1 took a red cube" in caption(table)
    for given in (Done(), Nominate(("unit1", "unit2")), Drawn(("fleet2", "fleet1"))):
        table.submit(given)
    assert caption(table).endswith("one nominee may act in full; no red unit is ready.")


def test_the_keepers_of_a_real_bag_are_told_what_to_do_with_it():
    table, rng = by_hand(), Random(1)
    assert "Fill the bag with exactly 5 black, 5 red and 2 yellow." in caption(table)
    table.submit(MarkLoss("unit6"))
    assert "Leave the bag as it is" in caption(table)
    while table.state.round < 2:
        table.submit(any_input(table, rng))
    table.submit(SayOrder(("fleet1",)))
    assert "Fill the bag with exactly 5 black, 4 red and 1 yellow." in caption(table)
    table.by_hand = False
    assert "bag" not in caption(table)
    table = by_hand(remove_lost_cubes=True)
    for given in (MarkLoss("unit6"), Nominate(("unit1",)), Drawn(("fleet1",)), Done()):
        table.submit(given)
    assert "Take one red cube out of the bag" in caption(table)
