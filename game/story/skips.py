"""Fleets that are skipped for want of a ready unit (B12, C9). No event says so; the turn's order does."""

from collections.abc import Callable, Collection, Iterable

from game.model import turn_events as t
from game.model.events import Event
from game.model.own_code import is_own
from game.model.state import State
from game.model.turn import Turn
from game.sequencers.protocol import rotate
from game.story.words import listed


def skipped_by(turn: Turn, event: object, ready: Collection[str]) -> tuple[str, ...]:
    """Those that an event passes over for the first time this round. `ready` fleets have a ready unit."""
    if isinstance(event, t.HandResolved):
        # Nothing more happens until the next fleet has nominated, and it should know why it is asked.
        order = rotate(turn.order, event.fleet, 1) if event.fleet in turn.order else ()
        return t.newly_skipped(turn, next((fleet for fleet in order if fleet in ready), ""))
    if isinstance(event, t.PlayerTurnStarted | t.FleetTurnStarted):
        return t.newly_skipped(turn, event.fleet)
    return ()


def skipped_in_battle(state: State, event: Event) -> tuple[str, ...]:
    """`state` is as it was before the event. A fleet that has conceded is not missed."""
    if not isinstance(event, t.HandResolved | t.PlayerTurnStarted | t.FleetTurnStarted):
        return ()
    if is_own(state.turn.sequencer):
        return ()  # it need not take the fleets in turn
    ready = {vessel.fleet for vessel in state.afloat() if vessel.unit not in state.turn.marks}
    return tuple(fleet for fleet in skipped_by(state.turn, event, ready) if fleet in state.in_play)


def skip_notice(name_of: Callable[[str], str], fleets: Iterable[str]) -> str:
    return f"With no unit ready, {listed(map(name_of, fleets))} will be skipped this round."
