from dataclasses import replace
from random import Random

import pytest

from game.files.scenario.loading import load_battle
from game.match.match import Match
from game.match.table import Table
from game.model import turn_events as t
from game.model.inputs import SinkVessel
from game.model.table import roster_of
from game.story.telling import tell
from game.story.why import why
from game.ui.table.words import caption
from tests.match.table_players import any_input
from tests.story.watching import decisions, moments_of
from tests.support import ship, table

TURNS = t.UnitsNominated | t.PlayerTurnStarted | t.FleetTurnStarted


def passed_over(events):
    """For each round, the fleets whose place in the order went by with no turn, found by counting."""
    rounds = []
    for event in events:
        if isinstance(event, t.InitiativeSet):
            order, place = event.order, 0
            rounds.append(set())
        elif isinstance(event, TURNS):
            while order[place % len(order)] != event.fleet:
                rounds[-1].add(order[place % len(order)])
                place += 1
            place += 1
    return rounds


@pytest.mark.parametrize(("sequencer", "rule"), [("bag", "B12"), ("command", "C9")])
@pytest.mark.parametrize("scenario", ["harbour-raid", "four-winds"])
def test_each_skipped_fleet_is_announced_once_a_round(scenario, sequencer, rule):
    battle = replace(load_battle(scenario), sequencer=sequencer, rounds=3)
    *_, (match, past) = decisions(battle, 5, peaceful=True)
    announced = []
    for moment in past:
        told = tell(battle, moment.before, moment.event)
        announced += [[]] * isinstance(moment.event, t.InitiativeSet)
        if "skipped" in told.line:
            assert "skipped" in told.caption and not told.minor
            assert why(battle, moment.before, moment.event).rules[0].id == rule
            notice = told.line.partition("ready, ")[2].partition(" will be")[0]
            announced[-1] += [fleet.id for fleet in battle.fleets if fleet.name in notice]
    assert any(announced)
    assert [sorted(each) for each in announced] == [sorted(each) for each in passed_over(match.events)]


def three_fleets(sequencer):
    fleets = {
        colour: {f"{colour}{i}": ship("frigate", 8 + 20 * row, 6 + 8 * i, 90) for i in range(2)}
        for row, colour in enumerate(("red", "black", "white"))
    }
    return replace(table(rounds=1, **fleets), sequencer=sequencer)


def test_classic_turns_skip_a_fleet_that_was_sunk_before_it_acted():
    match = Match(three_fleets("classic"), ["random"] * 3, 1)
    match.submit(SinkVessel("black0"))
    match.submit(SinkVessel("black1"))
    match.play_out()
    past = moments_of(match.record().opening, match.events)
    lines = [tell(match.battle, each.before, each.event).caption for each in past]
    assert [line for line in lines if "skipped" in line] == [
        "With no unit ready, Black will be skipped this round. White may activate every unit."
    ]


@pytest.mark.parametrize("sequencer", ["bag", "command"])
def test_the_table_announces_each_skip_once(sequencer):
    game = Table(replace(roster_of(load_battle("four-winds")), sequencer=sequencer), 2)
    rng, said = Random(2), 0
    while game.state.round < 5:
        stale = caption(game)
        game.submit(any_input(game, rng))
        if caption(game) != stale:
            notice = caption(game).partition("ready, ")[2].partition(" will be skipped")[0]
            said += sum(fleet.name in notice for fleet in game.roster.fleets) * ("skipped" in caption(game))
    assert 0 < said == sum(map(len, passed_over(event for move in game.moves for event in move.events)))
