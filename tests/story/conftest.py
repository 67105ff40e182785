from dataclasses import replace

import pytest

from game.engine.step import opening
from game.files.scenario.loading import load_battle
from game.match.match import Match
from game.model.apply import apply
from game.model.inputs import PlaceVessel, RepairVessel, SetWind, SinkVessel, SwitchSequencer, TriggerEvent
from game.rules.sea_events import SEA_EVENTS


@pytest.fixture(scope="session")
def narrows():
    return load_battle("narrows")


@pytest.fixture(scope="session")
def matches(narrows):
    """Finished battles with every event and sequencer, the last of them much refereed."""
    wild = replace(narrows, sea=replace(narrows.sea, events=tuple(SEA_EVENTS)))
    wild = replace(wild, rules=replace(wild.rules, special_cubes=2, remove_lost_cubes=True))
    played = [
        Match(replace(wild, sequencer=sequencer), ["ensign", "ensign"], seed)
        for seed, sequencer in enumerate(("bag", "command", "classic", "bag"))
    ]
    refereed = played[-1]
    refereed.force_cubes(["half"])
    refereed.force_dice([6, 6])
    for wish in (
        SetWind(90),
        SinkVessel("crows.1"),
        RepairVessel("widow"),
        RepairVessel("widow"),
        PlaceVessel("widow", refereed.state.vessels["widow"].pose),
        SwitchSequencer("command"),
        *map(TriggerEvent, SEA_EVENTS),
        RepairVessel("widow"),
    ):
        refereed.submit(wish)
    refereed.rewind(new_rolls=True)
    refereed.set_seat("red", "ensign")
    for match in played:
        match.play_out()
    return played


@pytest.fixture(scope="session")
def moments(matches):
    """(battle, state before, event) for every event of `matches`."""
    found = []
    for match in matches:
        state = opening(match.battle)
        for event in match.events:
            found.append((match.battle, state, event))
            state = apply(state, event)
    return found
