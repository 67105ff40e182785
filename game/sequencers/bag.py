"""The bag: B1 to B19."""

from collections.abc import Mapping

from game.model.inputs import Activate, Nominate
from game.model.numbers import HouseRules
from game.model.requests import AskActivate, AskNominate
from game.model.turn import HALF, SPECIAL
from game.model.turn_events import (
    BagFilled,
    CubesDrawn,
    CubeSetAside,
    CubesRemoved,
    HandResolved,
    InitiativeSet,
    UnitActivated,
    UnitsNominated,
)
from game.sequencers.initiative import roll_order
from game.sequencers.protocol import Cue, Desk, TurnAsk, TurnDecision


def fill_bag(units_by_fleet: Mapping[str, int], rules: HouseRules) -> dict[str, int]:
    """B1 to B3.

    >>> fill_bag({"red": 5, "black": 5}, HouseRules(special_cubes=0))
    {'red': 5, 'black': 5, 'half': 2, 'special': 0}
    """
    per_half = rules.units_per_half_cube
    halves = sum(units_by_fleet.values()) // per_half if per_half else 0
    return {**units_by_fleet, HALF: halves, SPECIAL: rules.special_cubes}


class Bag:
    """Between draws each fleet has at least as many cubes in the bag as ready units, so a round ends."""

    def advance(self, desk: Desk) -> Cue | TurnAsk:
        match desk.turn.stage:
            case "":
                return _open(desk)
            case "draw":
                return _draw(desk)
            case "hand":
                return _resolve(desk)
        fleet = desk.next_ready()
        if fleet is None:
            return Cue.DONE
        ready = desk.ready(fleet)
        return AskNominate(fleet, ready, min(len(ready), desk.rules.max_nominations))

    def decide(self, desk: Desk, ask: TurnAsk, decision: TurnDecision) -> Cue:
        if isinstance(decision, Nominate):
            desk.emit(UnitsNominated(ask.fleet, decision.units))
            desk.note(stage="draw")
            return Cue.CONTINUE
        assert isinstance(decision, Activate)
        desk.emit(UnitActivated(ask.fleet, decision.unit, decision.half, drawer=desk.turn.fleet))
        return Cue.ACT


def _afloat(desk: Desk) -> dict[str, int]:
    return {fleet: len(desk.sides[fleet].units) for fleet in desk.in_play()}


def _open(desk: Desk) -> Cue:
    desk.emit(InitiativeSet(roll_order(desk, desk.in_play())))
    afloat = _afloat(desk)
    desk.emit(BagFilled(fill_bag(afloat, desk.rules)))
    desk.note(stage="nominate", counted=afloat)
    return Cue.OPEN


def _draw(desk: Desk) -> Cue:
    """B5, B13: the whole hand comes out before anything resolves."""
    turn = desk.turn
    left = dict(turn.bag)
    hand: tuple[str, ...] = ()
    wanted = len(turn.nominees)
    while wanted:
        cubes = desk.chance.draw(wanted, turn.fleet, left)
        for cube in cubes:
            left[cube] -= 1
        hand += cubes
        wanted = cubes.count(SPECIAL) if desk.rules.redraw_specials else 0
    desk.emit(CubesDrawn(turn.fleet, hand, turn.bag))
    desk.note(stage="hand")
    return Cue.CONTINUE


def _resolve(desk: Desk) -> Cue | TurnAsk:
    """B13: special cubes, the drawer's units, then other fleets from the top of the initiative order."""
    turn = desk.turn
    if SPECIAL in turn.hand:
        desk.emit(CubeSetAside(SPECIAL))
        return Cue.TRIGGER
    others = [fleet for fleet in turn.order if fleet != turn.fleet and fleet in turn.hand]
    own = turn.fleet in turn.hand or HALF in turn.hand
    if own and not (others and desk.rules.enemy_acts_first):
        return _serve_nominees(desk)
    if others:
        return _serve_other(desk, others[0])
    desk.emit(HandResolved(turn.fleet, _live_nominees(desk)))
    if desk.rules.remove_lost_cubes:
        _remove_lost_cubes(desk)
    desk.note(stage="nominate")
    return Cue.CONTINUE


def _live_nominees(desk: Desk) -> tuple[str, ...]:
    ready = desk.ready(desk.turn.fleet)
    return tuple(unit for unit in desk.turn.nominees if unit in ready)


def _serve_nominees(desk: Desk) -> Cue | TurnAsk:
    fleet, hand = desk.turn.fleet, desk.turn.hand
    nominees = _live_nominees(desk)
    own, halves = hand.count(fleet), hand.count(HALF)
    if own + halves > len(nominees):
        # B15: with nominees sunk, the rest take own cubes before half cubes.
        desk.emit(CubeSetAside(HALF if halves else fleet))
        return Cue.CONTINUE
    kinds = [half for half, count in ((False, own), (True, halves)) if count]
    return AskActivate(fleet, tuple(Activate(unit, half) for half in kinds for unit in nominees), "hand")


def _serve_other(desk: Desk, fleet: str) -> Cue | TurnAsk:
    ready = desk.ready(fleet)
    if not ready:
        desk.emit(CubeSetAside(fleet))
        return Cue.CONTINUE
    return AskActivate(fleet, tuple(Activate(unit) for unit in ready), "enemy_draw")


def _remove_lost_cubes(desk: Desk) -> None:
    afloat = _afloat(desk)
    for fleet, before in desk.turn.counted.items():
        spare = desk.turn.bag[fleet] - len(desk.ready(fleet))
        count = min(before - afloat.get(fleet, 0), spare)
        if count > 0:
            desk.emit(CubesRemoved(fleet, count))
    desk.note(counted=afloat)
