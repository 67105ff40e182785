"""The bag: B1 to B19."""

from collections.abc import Mapping
from functools import lru_cache

from game.model.inputs import Activate, Nominate, TurnDecision
from game.model.numbers import HouseRules
from game.model.requests import AskActivate, AskNominate, TurnAsk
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
from game.sequencers.protocol import Cue, TurnDraft

# The same options are offered again and again.
_option = lru_cache(maxsize=2048)(Activate)


def fill_bag(units_by_fleet: Mapping[str, int], rules: HouseRules, sequencer: str = "bag") -> dict[str, int]:
    """B1 to B3. Under `draw` there is no drawer to take a half cube, so there are none.

    >>> fill_bag({"red": 5, "black": 5}, HouseRules(special_cubes=0))
    {'red': 5, 'black': 5, 'half': 2, 'special': 0}
    """
    per_half = 0 if sequencer == "draw" else rules.units_per_half_cube
    halves = sum(units_by_fleet.values()) // per_half if per_half else 0
    return {**units_by_fleet, HALF: halves, SPECIAL: rules.special_cubes}


class Bag:
    """Between draws each fleet has at least as many cubes in the bag as ready units, so a round ends."""

    def advance(self, draft: TurnDraft) -> Cue | TurnAsk:
        match draft.turn.stage:
            case "":
                return _open(draft)
            case "draw":
                return _draw(draft)
            case "hand":
                return _resolve(draft)
        fleet = draft.next_ready()
        if fleet is None:
            return Cue.DONE
        ready = draft.ready(fleet)
        return AskNominate(fleet, ready, min(len(ready), draft.rules.max_nominations))

    def decide(self, draft: TurnDraft, ask: TurnAsk, decision: TurnDecision) -> Cue:
        if isinstance(decision, Nominate):
            draft.emit(UnitsNominated(ask.fleet, decision.units))
            draft.note(stage="draw")
            return Cue.CONTINUE
        assert isinstance(decision, Activate)
        draft.emit(UnitActivated(ask.fleet, decision.unit, decision.half, drawer=draft.turn.fleet))
        return Cue.ACT


def _afloat(draft: TurnDraft) -> dict[str, int]:
    return {fleet: len(draft.sides[fleet].units) for fleet in draft.in_play()}


def _open(draft: TurnDraft) -> Cue:
    draft.emit(InitiativeSet(roll_order(draft, draft.in_play())))
    afloat = _afloat(draft)
    draft.emit(BagFilled(fill_bag(afloat, draft.rules)))
    draft.note(stage="nominate", counted=afloat)
    return Cue.OPEN


def _draw(draft: TurnDraft) -> Cue:
    """B5, B13: the whole hand comes out before anything resolves."""
    turn = draft.turn
    left = dict(turn.bag)
    hand: tuple[str, ...] = ()
    wanted = len(turn.nominees)
    while wanted:
        cubes = draft.chance.draw(wanted, turn.fleet, left)
        for cube in cubes:
            left[cube] -= 1
        hand += cubes
        wanted = cubes.count(SPECIAL) if draft.rules.redraw_specials else 0
    draft.emit(CubesDrawn(turn.fleet, hand, turn.bag))
    draft.note(stage="hand")
    return Cue.CONTINUE


def _resolve(draft: TurnDraft) -> Cue | TurnAsk:
    """B13: special cubes, the drawer's units, then other fleets from the top of the initiative order."""
    turn = draft.turn
    if SPECIAL in turn.hand:
        draft.emit(CubeSetAside(SPECIAL))
        return Cue.TRIGGER
    others = [fleet for fleet in turn.order if fleet != turn.fleet and fleet in turn.hand]
    own = turn.fleet in turn.hand or HALF in turn.hand
    if own and not (others and draft.rules.enemy_acts_first):
        return _serve_nominees(draft)
    if others:
        return _serve_other(draft, others[0])
    draft.emit(HandResolved(turn.fleet, _live_nominees(draft)))
    if draft.rules.remove_lost_cubes:
        _remove_lost_cubes(draft)
    draft.note(stage="nominate")
    return Cue.CONTINUE


def _live_nominees(draft: TurnDraft) -> tuple[str, ...]:
    ready = draft.ready(draft.turn.fleet)
    return tuple([unit for unit in draft.turn.nominees if unit in ready])


def _serve_nominees(draft: TurnDraft) -> Cue | TurnAsk:
    fleet, hand = draft.turn.fleet, draft.turn.hand
    nominees = _live_nominees(draft)
    own, halves = hand.count(fleet), hand.count(HALF)
    if own + halves > len(nominees):
        # B15: with nominees sunk, the rest take own cubes before half cubes.
        draft.emit(CubeSetAside(HALF if halves else fleet))
        return Cue.CONTINUE
    kinds = [half for half, count in ((False, own), (True, halves)) if count]
    return AskActivate(fleet, tuple([_option(unit, half) for half in kinds for unit in nominees]), "hand")


def _serve_other(draft: TurnDraft, fleet: str) -> Cue | TurnAsk:
    ready = draft.ready(fleet)
    if not ready:
        draft.emit(CubeSetAside(fleet))
        return Cue.CONTINUE
    return AskActivate(fleet, tuple(map(_option, ready)), "enemy_draw")


def _remove_lost_cubes(draft: TurnDraft) -> None:
    afloat = _afloat(draft)
    for fleet, before in draft.turn.counted.items():
        spare = draft.turn.bag[fleet] - len(draft.ready(fleet))
        count = min(before - afloat.get(fleet, 0), spare)
        if count > 0:
            draft.emit(CubesRemoved(fleet, count))
    draft.note(counted=afloat)
