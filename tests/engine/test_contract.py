"""One contract for every sequencer, event, trait, house rule and number of fleets, under random play."""

from collections import Counter
from dataclasses import replace
from functools import cache
from itertools import combinations
from random import Random
from typing import get_args

import pytest
import shapely

from game.ai import BOTS
from game.engine.step import ask_afresh, opening, step
from game.files.scenario.catalogue import ship_classes
from game.files.scenario.loading import load_battle
from game.geometry.pose import Pose
from game.match.luck import luck_after, outcome_for
from game.model import inputs
from game.model.apply import apply
from game.model.battle import Escort, Hold, Sea, Sink, Zone
from game.model.numbers import HouseRules
from game.model.record import Luck
from game.model.requests import AskNominate, Chance
from game.model.ships import Colour, Fleet, Trait, Unit
from game.rules.deployment import deploy
from game.rules.sea_events import SEA_EVENTS
from game.rules.units import ready_units
from game.sequencers import SEQUENCERS
from tests.support import square

SEEDS = range(36)
ZONES = [((2, 10, 12, 26), 90), ((24, 10, 34, 26), 270), ((10, 1, 26, 10), 180), ((10, 26, 26, 35), 0)]
COAST = ((16, 16), (20, 16), (20, 20), (19, 20), (19, 17), (17, 17), (17, 20), (16, 20))
MOVES = ("vessel_moved", "vessel_carried", "vessel_shifted", "unit_arrived", "hazard_acted")
PRIVATE = {"stage": "", "waiting": (), "challengers": (), "counted": {}}


def crowded_battle(seed):
    rng = Random(seed)
    # A fort may stand on the land, which `check_hulls` forbids.
    classes = [each for each in ship_classes().values() if not each.anchored]
    classes.append(replace(classes[1], traits=("anchored",)))
    fleets = tuple(
        Fleet(
            c,
            c,
            c,
            c,
            tuple(
                Unit(f"{c}{i}", f"{c}{i}", c, rng.choice(classes), arrives=rng.choice((1, 1, 1, 3)))
                for i in range(rng.randint(1, 4))
            ),
            team="allies" * (c in ("black", "white") and seed % 2),
        )
        for c in get_args(Colour)[: 2 + seed // len(SEQUENCERS) % 3]
    )
    zones = tuple(Zone(f.id, *ZONES[i], initiative=i == seed % 5) for i, f in enumerate(fleets))
    flags = [rng.random() < 0.5 for _ in range(4)]
    rules = HouseRules(rng.randrange(4), rng.randint(1, 5), rng.randrange(6), *flags, rng.randrange(3))
    sea = Sea(36, 36, rng.randrange(8) * 45, tuple(SEA_EVENTS), (COAST,), (square(13, 11, 15, 25),))
    goals = Hold((18, 18), 9, 1), Sink("red", "black0", 3), Escort("red", ("red0",), "W", 3)
    sequencer = list(SEQUENCERS)[seed % len(SEQUENCERS)]
    made = replace(
        load_battle("narrows"),
        rounds=5,
        sequencer=sequencer,
        rules=rules,
        sea=sea,
        zones=zones,
        fleets=fleets,
        objectives=goals,
    )
    return deploy(made, {})


def meddle(battle, state, rng):
    vessel = rng.choice(list(state.vessels))
    return rng.choice([
        inputs.SinkVessel(vessel), inputs.RepairVessel(vessel), inputs.SetWind(rng.uniform(0, 360)),
        inputs.PlaceVessel(vessel, Pose(rng.uniform(0, 36), rng.uniform(0, 36), 0)),
        inputs.TriggerEvent(rng.choice(list(SEA_EVENTS))),
        inputs.SwitchSequencer(rng.choice(list(SEQUENCERS))),
    ])  # fmt: skip


def check_hulls(battle, state):
    hulls = [battle.hull(vessel.id, vessel.pose) for vessel in state.afloat()]
    shapes = [(shapely.LineString([h[:2], h[2:4]]), h.radius) for h in hulls]
    shapes += [(shapely.Point(each.at), each.radius) for each in state.hazards.values() if each.solid]
    land, edge = shapely.Polygon(COAST), shapely.box(0, 0, 36, 36)
    for shape, radius in shapes:
        assert land.distance(shape) > radius - 1e-6
        assert edge.covers(shape) and edge.exterior.distance(shape) > radius - 1e-6
    for (one, r), (other, s) in combinations(shapes, 2):
        assert one.distance(other) > r + s - 1e-6


@cache
def played(seed):
    """Plays a battle, checking each state. Every fourth has a meddling referee."""
    battle, rng, luck = crowded_battle(seed), Random(seed), Luck(seed, seed)
    state, new = ask_afresh(battle, opening(battle))
    shown, events = opening(battle), []
    for _ in range(5000):
        events += new
        for event in new:
            shown = apply(shown, event)
        hidden = {"awaiting": None, "agenda": shown.agenda, "pending": None, "outcomes": ()}
        assert replace(state, turn=replace(state.turn, **PRIVATE), **hidden) == shown
        if any(event.type in MOVES for event in new):
            check_hulls(battle, state)
        if (ask := state.awaiting) is None:
            return battle, events
        if isinstance(ask, AskNominate):
            assert all(state.turn.bag[f] >= len(ready_units(battle, state, f)) for f in state.turn.order)
        if isinstance(ask, Chance):
            given = outcome_for(luck, ask)
        elif seed % 4 == 0 and rng.random() < 0.1:
            try:
                state, new = step(battle, state, meddle(battle, state, rng))
            except inputs.IllegalInput:
                new = []
            continue
        else:
            given = BOTS["random" if rng.random() < 0.7 else "captain"](battle, state, rng)
        luck = luck_after(luck, ask, given)
        state, new = step(battle, state, given)
    pytest.fail("the battle did not end")


@pytest.mark.parametrize("seed", SEEDS)
def test_every_battle_ends_and_each_unit_acts_once_a_round(seed):
    _, events = played(seed)
    assert [event.type for event in events].index("battle_ended") == len(events) - 1
    for event in events:
        if event.type == "round_started":
            waiting = {unit for units in event.units.values() for unit in units}
            phases, settled, anyone = [], 0, bool(waiting)
        elif event.type == "unit_activated":
            waiting.remove(event.unit)
        elif event.type == "unit_lost":
            waiting.discard(event.unit)
        elif event.type == "initiative_set":
            settled += 1
        elif event.type == "phase_started" and anyone:
            phases.append(event.phase)
            assert phases == ["start", "activations", "boarding", "end"][: len(phases)]
            assert settled == (event.phase != "start")
            assert not waiting or event.phase in ("start", "activations")


def test_the_random_battles_cover_the_game():
    battles = [played(seed) for seed in SEEDS]
    events = [event for _, log in battles for event in log]
    assert {event.name for event in events if event.type == "special_triggered"} == set(SEA_EVENTS)
    assert {t for battle, _ in battles for ship in battle.ships.values() for t in ship.traits} == set(
        get_args(Trait)
    ) - {"ashore"}
    assert len({(battle.sequencer, len(battle.fleets)) for battle, _ in battles}) == 3 * len(SEQUENCERS)
    causes = Counter(event.cause for event in events if event.type == "hull_damaged")
    assert set(causes) >= {"gunnery", "event", "ram", "blast", "reef", "fire"}
    assert {event.type for event in events} >= {
        "cubes_removed",
        "vessel_carried",
        "unit_arrived",
        "cube_set_aside",
        "boarding_fought",
        "challenge_rolled",
    }
