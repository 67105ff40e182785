import math
from dataclasses import replace

import pytest

from game.engine.readout import readout_of
from game.files.save.saves import read_save, save_battle
from game.files.scenario.loading import load_battle
from game.geometry.legs import Leg
from game.geometry.pose import Pose
from game.match.match import Match
from game.model.inputs import (
    Activate,
    Course,
    IllegalInput,
    Move,
    Nominate,
    Pass,
    PlaceVessel,
    RepairVessel,
    SinkVessel,
    SwitchSequencer,
    TriggerEvent,
)
from game.model.requests import AskOrders
from tests.kept import kept
from tests.other_rules import change_the_rules
from tests.support import ship, states_of, table

HUMANS = ["human", "human"]


@pytest.fixture(scope="module")
def finished():
    match = Match(load_battle("first-blood"), ["captain", "random"], seed=5)
    match.play_out()
    return match


def under_command():
    match = Match(kept("narrows", sequencer="command"), HUMANS, seed=1, referee=True)
    match.submit(Pass())
    return match


def under_the_bag(seed=1):
    match = Match(kept("narrows"), HUMANS, seed=seed, referee=True)
    return match, Nominate(match.state.awaiting.ready[:3])


def drawn(events):
    return next(event.cubes for event in events if event.type == "cubes_drawn")


@pytest.mark.parametrize("level", ["random", "ensign", "captain", "admiral"])
def test_the_real_dice_do_not_change_a_bots_next_choice(level):
    match = Match(load_battle("first-blood"), [level, level], seed=1)
    for _ in range(3):
        record = match.record()
        other = Match.resume(replace(record, luck=replace(record.luck, seed=999)))
        choice = match.question().answer()
        assert other.question().answer() == choice
        match.submit(choice)


def test_undo_and_redo_stop_at_a_change_of_seat():
    match = under_command()
    assert not match.can_undo
    start = match.record()
    match.submit(Activate("widow"))
    match.submit(Move((Course("widow", (Leg(3),)),)))
    end = match.record()
    match.undo()
    match.undo()
    assert match.record() == start
    match.redo()
    match.redo()
    assert match.record() == end
    match.submit(Pass())
    with pytest.raises(IllegalInput, match="Undo stops"):
        match.undo()


def test_a_draw_cannot_be_undone():
    match, nomination = under_the_bag()
    match.submit(nomination)
    assert not match.can_undo


def test_a_refused_input_changes_nothing():
    match = under_command()
    before = match.record()
    with pytest.raises(IllegalInput):
        match.submit(Activate("cinder"))
    assert match.record() == before


def test_a_stale_answer_is_dropped():
    match = Match(load_battle("narrows"), ["captain", "captain"], referee=True)
    question = match.question()
    answer = question.answer()
    assert match.accept(question, answer)
    assert match.accept(question, answer) == []
    question = match.question()
    match.set_seat(match.state.awaiting.fleet, "human")
    assert match.accept(question, question.answer()) == []


def test_a_rewind_brings_the_same_cubes_unless_new_ones_are_asked_for():
    match, nomination = under_the_bag()
    first = drawn(match.submit(nomination))
    match.rewind()
    assert drawn(match.submit(nomination)) == first
    hands = set()
    for _ in range(5):
        match.rewind(new_rolls=True)
        hands.add(drawn(match.submit(nomination)))
    assert len(hands) > 1
    assert [e.action for e in match.events if e.type == "referee_intervened"].count("rewind") == 6


def test_the_referee_chooses_only_cubes_that_are_in_the_bag():
    match, nomination = under_the_bag()
    with pytest.raises(IllegalInput, match="only 2 half cubes"):
        match.force_cubes(["half"] * 3)
    match.force_cubes(["half", "half", "red"])
    assert drawn(Match.resume(match.record()).submit(nomination)) == ("half", "half", "red")
    with pytest.raises(IllegalInput, match="no bag"):
        under_command().force_cubes(["red"])


def test_the_engine_asks_again_after_an_intervention():
    match = under_command()
    match.submit(Activate("widow"))
    with pytest.raises(IllegalInput, match="would lie on the land"):
        match.submit(PlaceVessel("widow", Pose(30, 3, 90)))
    match.submit(RepairVessel("widow"))
    assert isinstance(match.state.awaiting, AskOrders)
    match.submit(SinkVessel("widow"))
    assert Activate("widow") not in match.state.awaiting.options


def test_the_sequencer_switches_from_the_next_round():
    match = under_command()
    match.submit(SwitchSequencer("bag"))
    for fleet in ("black", "red"):
        match.set_seat(fleet, "random")
    match.play_out()
    assert [e.sequencer for e in match.events if e.type == "round_started"][:3] == ["command", "bag", "bag"]


def test_playing_on_from_any_event_gives_the_same_battle(finished):
    for index in range(0, len(finished.events), len(finished.events) // 5):
        branch = finished.branch(index)
        assert len(branch.events) <= max(index, finished.record().checkpoints[1].events)
        branch.play_out()
        assert branch.events == finished.events


def test_playing_on_falls_back_to_the_rounds_start_when_the_rules_have_changed(finished):
    record = finished.record()
    numbers = replace(record.battle.numbers, range_bands=((15, 2),), points_of_sail=((40, 0.1), (180, 0.1)))
    other = Match.resume(replace(record, battle=replace(record.battle, numbers=numbers)))
    branch = other.branch(record.checkpoints[2].events - 1)
    assert branch.state.round == 1
    assert branch.play_out()


def test_a_records_events_lead_to_the_final_sea(finished):
    first, *_, last = states_of(finished.record())
    assert (first.round, last.vessels) == (0, finished.state.vessels)


def decision_points(match):
    """Plays it out, and gives the number of events at each decision."""
    points = []
    while not match.over:
        points.append(len(match.events))
        match.submit(match.question().answer())
    return points


@pytest.mark.parametrize("scenario", ["narrows", "leviathan-hunt"])
def test_going_back_is_exact_where_trigonometry_differs_in_the_last_digit(scenario, monkeypatch):
    match = Match(load_battle(scenario), ["ensign"] * 2, 1, referee=True)
    match.submit(TriggerEvent("serpent"))
    points, record = decision_points(match), read_save(save_battle(match.record()))
    for name in ("sin", "cos", "atan2"):
        exact = getattr(math, name)
        monkeypatch.setattr(math, name, lambda *given, exact=exact: exact(*given) * (1 + 3e-16))
    elsewhere = Match(record.battle, ["ensign"] * 2, 1, referee=True)
    elsewhere.submit(TriggerEvent("serpent"))
    elsewhere.play_out()
    assert tuple(elsewhere.events) != record.events
    for count in points[::7]:
        branch = Match.resume(record, count)
        assert len(branch.events) == count
    assert read_save(save_battle(branch.record())) == branch.record()
    assert len(Match.resume(record).rewind()) == 1
    match.rewind()
    assert len(match.events) == points[-1] + 1


def test_what_was_played_since_resuming_can_be_rewound_though_the_rules_have_changed(monkeypatch):
    match = Match(load_battle("narrows", sequencer="command"), ["ensign"] * 2, 1, referee=True)
    while match.state.round < 3 or len(match.state.turn.marks) < 8:
        match.submit(match.question().answer())
    change_the_rules(monkeypatch)
    match = Match.resume(match.record())
    before = match.state
    match.submit(match.question().answer())
    match = Match.resume(read_save(save_battle(match.record())))
    match.rewind()
    assert match.state == before


def test_a_hazard_held_at_the_tables_edge_does_not_stop_a_loaded_battle_going_back():
    battle = table(red={"a": ship("frigate", 10, 1, 90)}, black={"b": ship("frigate", 20, 1, 90)})
    match = Match(battle, HUMANS, forced_dice=[6, 6, 3])
    match.submit(TriggerEvent("ghost_ship"))
    assert [hazard.at[1] for hazard in match.state.hazards.values()] == [1]
    match.submit(Pass())
    assert Match.resume(read_save(save_battle(match.record())), len(match.events)).state == match.state


def test_the_readouts_follow_the_battle_through_rewinds():
    match = Match(load_battle("three-crowns"), ["ensign"] * 3, 2, referee=True)
    match.submit(TriggerEvent("serpent"))
    for turn in range(150):
        match.submit(match.question().answer())
        match.record()
        if turn % 9 == 0:
            match.rewind(new_rolls=True)
    record = match.record()
    readout = record.readouts[0]
    for count, state in enumerate(states_of(record)):
        readout = readout.updated(record.readouts, count, state)
        assert replace(readout, events=0) == readout_of(record.battle, state)
    assert 10 < len(record.readouts) < len(record.events) / 4


def test_a_change_of_seat_is_logged_as_data():
    (event,) = under_command().set_seat("red", "captain")
    assert (event.action, event.subject, event.detail) == ("set_seat", "red", "captain")
