"""What players settle themselves at a table: who goes first, their own events, and part of a draw."""

import json
from pathlib import Path
from random import Random

import pytest

from game.engine.table import may_say_order
from game.files.problems import FileError
from game.files.save.tables import new_path, write_table
from game.match.saving import load_table
from game.match.table import Table
from game.model.inputs import Drawn, IllegalInput, Nominate, Rolled
from game.model.numbers import HouseRules
from game.model.requests import Roll
from game.model.table import Done, Pause, SayOrder
from tests.match.table_players import any_input
from tests.match.test_table import black_to_draw, roster


def reopened(table):
    write_table(path := new_path(), table.record())
    return load_table(path)


def finish_round(table):
    rng = Random(1)
    while table.state.awaiting != Pause("round_end"):
        table.submit(any_input(table, rng))
    table.submit(Done())


def test_players_give_the_bags_order_each_round_or_roll_for_it():
    table = Table(roster(2, 2, 2, players_say=True), 1)
    for wrong in ((), ("red", "red"), ("green",)):
        with pytest.raises(IllegalInput, match="each once"):
            table.submit(SayOrder(wrong))
    table.submit(SayOrder(("white", "red")))
    assert table.state.turn.order == ("white", "red", "black")
    with pytest.raises(IllegalInput, match="in place of rolling"):
        table.submit(SayOrder(("red",)))
    finish_round(table)
    table = reopened(table)
    table.submit(table.chance(table.state.awaiting))
    assert table.events[0].type == "initiative_rolled" and len(table.state.turn.order) == 3


@pytest.mark.parametrize("sequencer", ["command", "classic"])
def test_without_a_bag_they_say_only_in_round_1_and_it_holds_while_dice_are_awaited(sequencer):
    table = Table(roster(2, 2, sequencer=sequencer, players_say=True), 1, by_hand=True)
    table.submit(SayOrder(("red",)))
    table = reopened(table)
    assert table.state.awaiting == Roll(1, "specials")
    table.submit(Rolled((1,)))
    assert table.state.turn.holder == "red"
    finish_round(table)
    assert not may_say_order(table.state)


def test_a_special_cube_rolls_on_the_players_own_table():
    table = Table(roster(2, 2, event_table=tuple("ABCDEFGH")), 1, by_hand=True)
    for given in (SayOrder(("red",)), Nominate(("red0",)), Drawn(("special",))):
        table.submit(given)
    assert table.state.awaiting == Roll(1, "which_event", sides=8)
    table = reopened(table)
    table.enter("8")
    write_table(path := new_path(), table.record())
    assert (load_table(path).state.awaiting, load_table(path).state.event_row) == (Pause("event"), 8)
    path.write_text(path.read_text().replace('"row":8', '"row":9'))
    with pytest.raises(FileError, match="no such event"):
        load_table(path)


def test_the_computer_rolls_every_row():
    rules = HouseRules(special_cubes=3)
    tables = (
        Table(roster(1, 1, sequencer="classic", rules=rules, event_table=tuple("ABC")), n) for n in range(30)
    )
    assert {table.state.event_row for table in tables} - {0} == {1, 2, 3}


@pytest.mark.parametrize("seed", range(8))
def test_the_computer_draws_only_the_rest_and_from_what_is_left(seed):
    table = Table(roster(3, 2, rules=HouseRules(special_cubes=1)), seed, by_hand=True)
    table.submit(SayOrder(("black",)))
    table.submit(Nominate(("black0", "black1", "black2")))
    table.enter("special")
    table.enter("half")
    with pytest.raises(IllegalInput):
        table.enter("half")
    table = reopened(table)
    table.submit(table.chance(table.state.awaiting))
    assert table.state.turn.drawn in {("special", "half", "black"), ("special", "half", "red")}


def test_undo_takes_back_one_cube_at_a_time():
    table = black_to_draw()
    table.submit(Nominate(("black0", "black1", "black2")))
    table.enter("red")
    table.enter("half")
    table.undo()
    assert (table.entered, table.state.awaiting.count) == (("red",), 3)


def test_released_games_keep_their_naval_words_colours_and_rolls():
    files = list((Path(__file__).parents[1] / "releases" / "d1defd4" / "tables").iterdir())
    assert {json.loads(path.read_bytes())["format"] for path in files} == {1}
    for each in (load_table(path).roster for path in files):
        assert each.naval and not each.players_say and not each.event_table
        assert (each.half_colour, each.special_colour) == ("yellow", "violet")
