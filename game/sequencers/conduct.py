"""What any sequencer must keep to, so that the screen, the bots and saves can follow it."""

from collections import Counter
from collections.abc import Collection
from numbers import Integral
from reprlib import repr as brief

from game.model import turn_events as t
from game.model.own_code import Fault
from game.model.requests import AskActivate, AskChallenge, AskNominate, TurnAsk
from game.model.turn import HALF, SPECIAL, Turn
from game.sequencers.protocol import Cue, TurnDraft

#: In one hand: the screen has room for no more.
MOST_CUBES = 10
_MOST_NOTES = 1000


def insist(condition: object, otherwise: str) -> None:
    if not condition:
        raise Fault(otherwise)


def whole(value: object, least: int, most: int, what: str) -> int:
    if isinstance(value, Integral) and least <= int(value) <= most:
        return int(value)
    raise Fault(f"gave {brief(value)} as {what}, which must be a whole number from {least} to {most:,}")


def plain_cubes(turn: Turn) -> int:
    return sum(count for cube, count in turn.bag.items() if cube != SPECIAL)


def check_fleet(draft: TurnDraft, fleet: object) -> None:
    """A fleet that is to play."""
    insist(draft.turn.order, "began to play before it had opened the round with draft.open(order)")
    insist(fleet in draft.turn.order, f"named {brief(fleet)}, which is no fleet in this round's order")


def _check_units(draft: TurnDraft, fleet: str, units: Collection[str]) -> None:
    check_fleet(draft, fleet)
    insist(units, f"gave {fleet} no unit to choose from")
    ready = draft.ready(fleet)
    for unit in units:
        insist(unit in ready, f"offered {brief(unit)}, which is no ready unit of {fleet}")


def _in_turn(turn: Turn, fleet: str) -> bool:
    return fleet == turn.fleet and turn.used < turn.allowance


def _check_right(turn: Turn, fleet: str, half: bool) -> None:
    insist(
        _in_turn(turn, fleet) or (HALF if half else fleet) in turn.hand,
        f"let {fleet} act with no activation left from draft.start_turn, and no such cube from draft.draw",
    )


def check_ask(draft: TurnDraft, ask: TurnAsk) -> None:
    turn = draft.turn
    match ask:
        case AskActivate():
            _check_units(draft, ask.fleet, [option.unit for option in ask.options])
            for half in {option.half for option in ask.options}:
                _check_right(turn, ask.fleet, half)
            insist(not ask.may_stop or _in_turn(turn, ask.fleet), "offered to stop outside a fleet's turn")
        case AskNominate():
            _check_units(draft, ask.fleet, ask.ready)
            insist(ask.ready == draft.ready(ask.fleet), "must let any ready unit be nominated")
            insist(plain_cubes(turn), "asked for nominees with no cube in the bag for them")
            whole(ask.most, 1, min(len(ask.ready), plain_cubes(turn)), "a number of nominees")
        case AskChallenge():
            insist({ask.fleet, ask.holder} <= draft.sides.keys(), "offered a challenge to an unknown fleet")


def check_event(draft: TurnDraft, event: object) -> None:
    """Before it is emitted."""
    turn = draft.turn
    own = isinstance(event, t.TurnEvent) and not isinstance(event, t.RoundStarted | t.PhaseStarted)
    insist(own, f"emitted {brief(event)}, which is no event of a sequencer")
    match event:
        case t.InitiativeSet():
            insist(not turn.order, "opened the round twice")
            fleets = draft.in_play()
            insist(
                Counter(event.order) == Counter(fleets),
                f"gave the order {brief(event.order)}, which must have each of {', '.join(fleets)} once",
            )
        case t.BagFilled():
            for cube, count in event.cubes.items():
                known = cube in (*draft.sides, HALF, SPECIAL)
                insist(known, f'put {brief(cube)} in the bag: a cube is a fleet, "half" or "special"')
                whole(count, 0, 1000, "a number of cubes")
        case t.UnitsNominated():
            _check_units(draft, event.fleet, event.units)
        case t.CubesDrawn():
            check_fleet(draft, event.fleet or next(iter(turn.order), ""))  # a draw may be nobody's
            insist(not turn.hand, "drew again before each cube of the last draw was used or set aside")
            insist(Counter(event.cubes) <= Counter(turn.bag), "drew cubes that are not in the bag")
        case t.CubeSetAside():
            insist(event.cube in turn.hand, f"set aside {brief(event.cube)}, which is not in the hand")
        case t.FleetTurnStarted() | t.PlayerTurnStarted():
            check_fleet(draft, event.fleet)
            whole(event.allowance, 1, 1000, "a number of units")
        case t.UnitActivated():
            _check_units(draft, event.fleet, [event.unit])
            _check_right(turn, event.fleet, event.half)
        case t.HandResolved() | t.PlayerTurnStopped() | t.CubesRemoved():
            check_fleet(draft, event.fleet)
        case t.InitiativeHeld() | t.ChallengeDeclined():
            insist(event.fleet in draft.sides, f"named {brief(event.fleet)}, which is no fleet")


def check_cue(draft: TurnDraft, cue: Cue) -> None:
    """Once the step's events have been emitted."""
    kinds = [type(event) for event in draft.events]
    opened, activated = t.InitiativeSet in kinds, kinds.count(t.UnitActivated)
    insist(opened == (cue is Cue.OPEN), "must open the round by returning draft.open(order)")
    insist(activated == (cue is Cue.ACT), "must activate one unit at a time, by returning draft.ask(fleet)")
    if cue is Cue.DONE:
        waiting = [unit for fleet in draft.sides for unit in draft.ready(fleet)]
        insist(not waiting, f"ended the round before {', '.join(waiting[:3])} had acted")


def checked_notes(draft: TurnDraft, turn: Turn) -> dict[str, object]:
    """The notes of `turn`, as a save can hold them."""
    insist(len(turn.counted) <= _MOST_NOTES, f"kept over {_MOST_NOTES:,} notes")
    for key in (turn.stage, *turn.counted):
        plain = isinstance(key, str) and key.isprintable() and len(key) <= 200
        insist(plain, f"named a note {brief(key)}: a note's name is a short line of text")
    fleets = {"waiting": tuple(turn.waiting), "challengers": tuple(turn.challengers)}
    insist({*turn.waiting, *turn.challengers} <= draft.sides.keys(), "kept an unknown fleet waiting")
    counted = {str(key): whole(n, 0, 10**6, f"the note {key!r}") for key, n in turn.counted.items()}
    return {"stage": str(turn.stage), "counted": counted, **fleets}
