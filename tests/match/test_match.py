from dataclasses import replace

import pytest

from game.files.scenarios import load_battle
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
)
from game.model.requests import AskOrders
from tests.support import states_of

HUMANS = ["human", "human"]


@pytest.fixture(scope="module")
def finished():
    match = Match(load_battle("first-blood"), ["captain", "random"], seed=5)
    match.play_out()
    return match


def under_command():
    match = Match(load_battle("narrows", sequencer="command"), HUMANS, seed=1, referee=True)
    match.submit(Pass())
    return match


def under_the_bag(seed=1):
    match = Match(load_battle("narrows"), HUMANS, seed=seed, referee=True)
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
