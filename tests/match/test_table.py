import json
import random
from collections import Counter
from dataclasses import replace
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import game.sequencers
from game.engine.table import sides_at_table
from game.files.problems import FileError
from game.files.save.migrations import TABLE_FORMAT
from game.files.save.tables import new_path, read_table, write_table
from game.files.scenario.loading import load_battle
from game.match.saving import latest_table, load_table
from game.match.table import Table
from game.model.inputs import Activate, Challenge, Drawn, IllegalInput, Nominate, Pass, Rolled
from game.model.numbers import HouseRules
from game.model.requests import Draw, Roll
from game.model.table import Done, MarkLoss, Pause, Roster, TableFleet, TableUnit, roster_of
from tests.match.table_players import any_input


def roster(*sizes, **options):
    fleets = tuple(
        TableFleet(
            c, c.title(), c, tuple(TableUnit(f"{c}{n}", f"{c} {n}", 2 if n else 4) for n in range(size))
        )
        for c, size in zip(("black", "red", "white", "green"), sizes, strict=False)
    )
    return Roster(fleets, **options)


def black_to_draw():
    table = Table(roster(5, 5, rules=HouseRules(special_cubes=0)), 1, by_hand=True)
    table.submit(Rolled((6,)))
    table.submit(Rolled((1,)))
    return table


def test_an_own_and_an_enemy_cube_drawn_by_hand():
    table = black_to_draw()
    assert table.state.turn.bag == {"black": 5, "red": 5, "half": 2, "special": 0}
    table.submit(Nominate(("black0", "black3")))
    with pytest.raises(IllegalInput, match="no special cube"):
        table.submit(Drawn(("special", "red")))
    table.submit(Drawn(("black", "red")))
    table.submit(Activate("black3"))
    assert table.state.awaiting.acting.unit == "black3"
    table.submit(MarkLoss("red1"))
    table.submit(Done())
    ask = table.state.awaiting
    assert (ask.fleet, [option.unit for option in ask.options]) == ("red", ["red0", "red2", "red3", "red4"])


def test_losing_the_leader_lowers_the_allowance():
    table = Table(roster(6, 6, sequencer="command", rules=HouseRules(special_cubes=0), initiative="black"), 1)
    for given_ in (Pass(), Activate("black0"), MarkLoss("red0"), Done()):
        table.submit(given_)
    assert table.state.turn.allowance == 4
    table.submit(Pass())
    assert (table.state.turn.fleet, table.state.turn.allowance) == ("red", 2)


def test_a_lost_unit_returns_only_between_rounds():
    table = black_to_draw()
    table.submit(MarkLoss("red1"))
    with pytest.raises(IllegalInput, match="between rounds"):
        table.submit(MarkLoss("red1", lost=False))
    while table.state.awaiting != Pause("round_end"):
        table.submit(any_input(table, random.Random(0)))
    table.submit(MarkLoss("red1", lost=False))
    assert not table.state.lost


def test_undo_does_not_change_the_draw():
    table = Table(roster(5, 5), 7)
    before, nominate = table.state, Nominate(table.state.awaiting.ready[:3])
    assert not table.can_undo
    table.submit(nominate)
    after = table.state
    table.undo()
    assert table.state == before
    table.redo()
    assert table.state == after
    table.undo()
    table.submit(nominate)
    assert table.state == after


@settings(max_examples=60)
@given(
    st.lists(st.integers(1, 5), min_size=2, max_size=4),
    st.sampled_from(["bag", "command", "classic", "alternate", "draw"]),
    st.builds(HouseRules, st.integers(0, 3), st.integers(1, 5), st.integers(0, 5), *[st.booleans()] * 4),
    st.booleans(),
    st.integers(0, 999),
)
def test_rounds_end_and_every_unit_acts_once_whenever_losses_come(sizes, sequencer, rules, by_hand, seed):
    table, rng = Table(roster(*sizes, sequencer=sequencer, rules=rules), seed, by_hand), random.Random(seed)
    units = {unit.id for fleet in table.roster.fleets for unit in fleet.units}
    for _ in range(600):
        at = table.state
        if at.round == 4 or at.awaiting == Pause("over"):
            break
        if at.awaiting == Pause("round_end"):
            events = [event for move in table.moves if move.state.round == at.round for event in move.events]
            acted = Counter(event.unit for event in events if event.type == "unit_activated")
            assert set(acted.values()) <= {1} and units - at.lost <= set(acted)
        if rng.random() < 0.07 and units - at.lost and not isinstance(at.awaiting, Roll | Draw):
            table.submit(MarkLoss(rng.choice(sorted(units - at.lost))))
        else:
            table.submit(any_input(table, rng))
    else:
        pytest.fail("a round did not end")
    write_table(path := new_path(), table.record())
    assert load_table(path).record().moves[-1] == table.record().moves[-1]


def test_a_scenario_gives_its_fleets():
    narrows = roster_of(load_battle("narrows"))
    assert [
        (side.id, side.command, len(side.units), side.initiative)
        for side in sides_at_table(narrows, Table(narrows, 1).state)
    ] == [
        ("black", 3, 5, True),
        ("red", 3, 5, False),
    ]


def test_an_autosave_resumes_in_the_middle_of_a_draw():
    table, path = black_to_draw(), new_path()
    table.submit(Nominate(("black0", "black1")))
    write_table(path, table.record())
    (resumed, found), warnings = latest_table()
    assert (resumed.state, resumed.by_hand, found, warnings) == (table.state, True, path, [])
    assert resumed.can_undo


@pytest.mark.parametrize(
    ("damage", "cause"),
    [
        (lambda saved: "", "damaged"),
        (lambda saved: "[1]", "damaged"),
        (lambda saved: json.dumps(saved)[:99], "damaged"),
        (lambda saved: json.dumps(saved | {"format": 3}), "newer"),
        (lambda saved: json.dumps(saved | {"format": 1, "moves": [[{"type": "pass"}]]}), "impossible"),
        (lambda saved: json.dumps(saved | {"moves": []}), "do not lead to"),
        (lambda saved: json.dumps(saved | {"end": saved["end"] | {"round": 2}}), "do not lead to"),
        (lambda saved: json.dumps(saved).replace('"round_started"', '"round_begun"'), "moves.0.events.0"),
        (lambda saved: json.dumps(saved).replace('"fleet": "', '"fleet": "x', 1), "unknown fleet"),
        (lambda saved: json.dumps(saved | {"moves": [{}] * 60_001}), "60,000 moves"),
        (lambda saved: json.dumps(saved | {"roster": saved["roster"] | {"sequencer": "x"}}), "rules"),
        (lambda saved: json.dumps(saved | {"roster": saved["roster"] | {"fleets": []}}), "fleets"),
    ],
)
def test_a_damaged_autosave_is_named_and_the_game_before_is_offered(damage, cause):
    write_table(good := new_path(), Table(replace(roster(2, 2), sequencer="command"), 1).record())
    bad = good.with_name("z.json")
    bad.write_text(damage(json.loads(good.read_bytes())))
    with pytest.raises(FileError, match=cause):
        read_table(bad)
    (_, found), warnings = latest_table()
    assert found == good and "z.json" in warnings[0]


def test_the_dice_are_a_matchs():
    match = game.Match(load_battle("narrows"), ["human"] * 2, 5)
    table = Table(roster_of(match.battle), 5)
    nominate = Nominate(match.state.awaiting.ready[:3])
    match.submit(nominate)
    table.submit(nominate)
    assert (table.state.turn.order, table.state.turn.drawn) == (
        match.state.turn.order,
        match.state.turn.drawn,
    )


def test_undo_and_redo_hold_when_todays_sequencer_no_longer_asks(monkeypatch):
    table, path = Table(roster(3, 3, sequencer="command", rules=HouseRules(special_cubes=0)), 1), new_path()
    table.submit(Challenge())
    last = table.state
    monkeypatch.setattr(
        game.sequencers, "only_answer", lambda ask: Pass() if ask.type == "challenge" else None
    )
    table.undo()
    assert table.events[-1].type == "player_turn_started"
    write_table(path, table.record())
    assert load_table(path).state == table.state
    table.redo()
    write_table(path, table.record())
    assert load_table(path).state == table.state == last


def test_a_game_too_long_to_open_is_not_written(monkeypatch):
    table, path = black_to_draw(), new_path()
    monkeypatch.setattr("game.files.limits.TABLE_GAME_MOVES", len(table.moves))
    write_table(path, table.record())
    table.submit(MarkLoss("red1"))
    with pytest.raises(FileError, match="too long"):
        write_table(path, table.record())
    assert not load_table(path).state.lost


@pytest.mark.parametrize("version", range(2, TABLE_FORMAT + 1))
def test_a_game_of_every_later_format_still_opens_and_goes_on(version):
    """Format 1 is among the releases' files. Never write these again."""
    path = Path(__file__).parents[1] / "files" / "save" / "fixtures" / f"table-{version}.json"
    assert json.loads(path.read_bytes())["format"] == version
    table, rng = load_table(path), random.Random(1)
    assert (table.state.round, len(table.state.lost), table.can_undo) == (2, 1, True)
    while table.state.round < 4:
        table.submit(any_input(table, rng))
