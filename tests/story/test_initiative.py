from dataclasses import replace

import pytest

from game.engine.readout import readout_of
from game.files.scenario.loading import load_battle
from game.model import events as e
from game.model import turn_events as t
from game.model.apply import apply
from game.model.requests import AskChallenge
from game.rules.units import ready_units
from game.sequencers.odds import challenge_odds
from game.story.initiative import forecast, initiative_advice
from tests.kept import kept
from tests.story.watching import decisions
from tests.support import Bench, ship, table


@pytest.mark.parametrize(
    "scenario", ["narrows", "three-crowns", "four-winds", "two-flags", "hold-until-dawn"]
)
def test_the_forecast_comes_true_unless_a_ship_is_lost_first(scenario):
    battle = replace(load_battle(scenario), sequencer="command")
    asked = {}
    for match, past in decisions(battle, 3):  # noqa: B007
        if isinstance(ask := match.state.awaiting, AskChallenge):
            asked[match.state.round, ask.fleet] = challenge_odds(ask.command, ask.holder_command, ask.bonus)
    foretold, checked = [], 0
    for moment in past:
        event, state = moment.event, apply(moment.before, moment.event)
        if isinstance(event, e.VesselLost) and event.fate != "withdrawn":
            foretold = []
        elif isinstance(event, t.InitiativeHeld):
            assert {each.holder for each in foretold} <= {event.fleet}
            checked += bool(foretold)
            if foretold and not any(
                each.event.type == "vessel_lost" for each in past if each.before.phase == "start"
            ):
                odds = {fleet: odds for (round, fleet), odds in asked.items() if round == state.round}
                assert all(each.odds == odds for each in foretold)
            foretold = []
        elif state.turn.order or isinstance(event, t.RoundStarted):
            coming = forecast(battle, state, readout_of(battle, state))
            if coming and state.phase == "activations":
                ready = [fleet for fleet in state.in_play if ready_units(battle, state, fleet)]
                assert bool(coming.holder) == (len(ready) < 2)
            foretold += [coming] if coming and coming.holder else []
    assert checked >= 2


def test_the_last_round_has_no_forecast():
    bench = Bench(replace(kept("narrows"), rounds=3), round=3)
    assert forecast(bench.battle, bench.state, readout_of(bench.battle, bench.state)) is None


NEXT = "next round's initiative"


@pytest.mark.parametrize(
    ("own", "theirs", "left", "acting", "words"),
    [
        (3, 3, 2, False, ""),
        (2, 0, 2, False, f"Only you have units left to act, so {NEXT} goes to Black."),
        (0, 0, 1, True, f"This is the round's last unit, so {NEXT} goes to Black."),
        (0, 2, 1, True, f"This is your last unit, so {NEXT} goes to you."),
        (1, 2, 1, True, ""),
        (3, 1, 2, False, f"You will have to act last, so {NEXT} goes to Black."),
        (
            1,
            1,
            1,
            False,
            f"Activate your last unit now to win {NEXT}; end the turn early and Black will get it.",
        ),
        (2, 2, 2, False, f"Activate both units now to win {NEXT}; end the turn early and Black may get it."),
    ],
)
def test_a_fleet_is_told_what_its_click_does_to_the_initiative(own, theirs, left, acting, words):
    battle = table(
        red={f"r{i}": ship("frigate", 10, 5 + 7 * i, 90) for i in range(4)},
        black={f"b{i}": ship("frigate", 50, 5 + 7 * i, 270) for i in range(4)},
    )
    bench = Bench(battle).acted(*(f"r{i}" for i in range(own, 4)), *(f"b{i}" for i in range(theirs, 4)))
    bench.state = replace(
        bench.state, turn=replace(bench.state.turn, fleet="red", allowance=2, used=2 - left)
    )
    state = bench.activate("r3").state if acting else bench.state
    assert initiative_advice(battle, state, "red") == words
    assert initiative_advice(battle, state, "black") == ""
    assert initiative_advice(battle, replace(state, round=battle.rounds), "red") == ""
