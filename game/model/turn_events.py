"""Events about who acts: rounds, initiative, cubes and player turns."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Literal

from game.model.copying import changed
from game.model.own_code import is_own
from game.model.state import Phase
from game.model.turn import HALF, Turn


@dataclass(frozen=True, slots=True)
class RoundStarted:
    round: int
    units: Mapping[str, tuple[str, ...]]
    sequencer: str
    type: Literal["round_started"] = "round_started"


@dataclass(frozen=True, slots=True)
class PhaseStarted:
    phase: Phase
    type: Literal["phase_started"] = "phase_started"


@dataclass(frozen=True, slots=True)
class InitiativeRolled:
    """One throw of B11: (fleet, die, Command) for each fleet in it. `again` marks a tie's re-roll."""

    rolls: tuple[tuple[str, int, int], ...]
    again: bool
    type: Literal["initiative_rolled"] = "initiative_rolled"


@dataclass(frozen=True, slots=True)
class InitiativeHeld:
    """Who holds the initiative before any challenge, and why."""

    fleet: str
    why: Literal["zone", "roll", "handed", "kept", "conceded"]
    type: Literal["initiative_held"] = "initiative_held"


@dataclass(frozen=True, slots=True)
class SpecialsRolled:
    """C13: a die for each special cube."""

    dice: tuple[int, ...]
    needs: int
    triggers: int
    type: Literal["specials_rolled"] = "specials_rolled"


@dataclass(frozen=True, slots=True)
class ChallengeDeclined:
    fleet: str
    type: Literal["challenge_declined"] = "challenge_declined"


@dataclass(frozen=True, slots=True)
class ChallengeRolled:
    challenger: str
    holder: str
    challenger_die: int
    holder_die: int
    challenger_command: int
    holder_command: int
    bonus: int
    won: bool
    type: Literal["challenge_rolled"] = "challenge_rolled"


@dataclass(frozen=True, slots=True)
class InitiativeSet:
    order: tuple[str, ...]
    type: Literal["initiative_set"] = "initiative_set"


@dataclass(frozen=True, slots=True)
class BagFilled:
    cubes: Mapping[str, int]
    type: Literal["bag_filled"] = "bag_filled"


@dataclass(frozen=True, slots=True)
class UnitsNominated:
    fleet: str
    units: tuple[str, ...]
    type: Literal["units_nominated"] = "units_nominated"


@dataclass(frozen=True, slots=True)
class CubesDrawn:
    """The whole hand, any replacements for special cubes included. `bag` is what it was drawn from.

    Under `draw` it is nobody's hand, and `fleet` is empty.
    """

    fleet: str
    cubes: tuple[str, ...]
    bag: Mapping[str, int]
    type: Literal["cubes_drawn"] = "cubes_drawn"


@dataclass(frozen=True, slots=True)
class CubeSetAside:
    """A drawn cube that no unit gets: a special cube as it is used (B17), or one nobody can take (B15)."""

    cube: str
    type: Literal["cube_set_aside"] = "cube_set_aside"


@dataclass(frozen=True, slots=True)
class CubesRemoved:
    """The house rule `remove_lost_cubes`."""

    fleet: str
    count: int
    type: Literal["cubes_removed"] = "cubes_removed"


@dataclass(frozen=True, slots=True)
class HandResolved:
    """A draw is over. `unserved` nominees got no cube, and are ready again (B14)."""

    fleet: str
    unserved: tuple[str, ...]
    type: Literal["hand_resolved"] = "hand_resolved"


@dataclass(frozen=True, slots=True)
class PlayerTurnStarted:
    fleet: str
    command: int
    allowance: int
    type: Literal["player_turn_started"] = "player_turn_started"


@dataclass(frozen=True, slots=True)
class FleetTurnStarted:
    """A fleet is about to activate all its units under `classic`, or one under `alternate`."""

    fleet: str
    allowance: int
    type: Literal["fleet_turn_started"] = "fleet_turn_started"


@dataclass(frozen=True, slots=True)
class PlayerTurnStopped:
    """A fleet ended its player turn early, by choice (C8)."""

    fleet: str
    used: int
    type: Literal["player_turn_stopped"] = "player_turn_stopped"


@dataclass(frozen=True, slots=True)
class UnitActivated:
    """`drawer` is the fleet that drew the cube: under `draw`, its own. Empty where there is no bag."""

    fleet: str
    unit: str
    half: bool
    drawer: str = ""
    type: Literal["unit_activated"] = "unit_activated"


TurnEvent = (
    RoundStarted | PhaseStarted | InitiativeRolled | InitiativeHeld | SpecialsRolled | ChallengeDeclined
    | ChallengeRolled | InitiativeSet | BagFilled | UnitsNominated | CubesDrawn | CubeSetAside
    | CubesRemoved | HandResolved | PlayerTurnStarted | FleetTurnStarted | PlayerTurnStopped | UnitActivated
)  # fmt: skip


def turn_after(turn: Turn, event: TurnEvent) -> Turn:
    """The turn once an event has happened."""
    match event:
        case UnitActivated():
            cube = HALF if event.half else event.fleet
            return changed(
                turn,
                marks={**turn.marks, event.unit: cube},
                last_activator=event.fleet,
                nominees=without(turn.nominees, event.unit),
                hand=without(turn.hand, cube),
                used=turn.used + 1,
            )
        case UnitsNominated():
            return changed(_passed_to(turn, event.fleet), nominees=event.units, drawn=(), used=0)
        case CubesDrawn():
            bag = {cube: count - event.cubes.count(cube) for cube, count in turn.bag.items()}
            return changed(turn, fleet=event.fleet, bag=bag, drawn=event.cubes, hand=event.cubes)
        case CubeSetAside():
            return changed(turn, hand=without(turn.hand, event.cube))
        case HandResolved():
            return changed(turn, nominees=())
        case CubesRemoved():
            return changed(turn, bag={**turn.bag, event.fleet: turn.bag[event.fleet] - event.count})
        case PlayerTurnStarted() | FleetTurnStarted():
            return changed(_passed_to(turn, event.fleet), allowance=event.allowance, used=0)
        case PlayerTurnStopped():
            return changed(turn, allowance=event.used)
        case RoundStarted():
            holder = turn.holder if event.sequencer == turn.sequencer else ""
            fresh = Turn(event.sequencer, last_activator=turn.last_activator, holder=holder)
            if event.sequencer == turn.sequencer and is_own(event.sequencer):
                # Its name does not say that it has a bag, so the empty bag stays.
                empty = dict.fromkeys(turn.filled, 0)
                return changed(fresh, filled=empty, bag=empty)
            return fresh
        case InitiativeHeld():
            return changed(turn, holder=event.fleet)
        case ChallengeRolled(won=True):
            return changed(turn, holder=event.challenger)
        case ChallengeRolled():
            return changed(turn, failed=(*turn.failed, event.challenger))
        case InitiativeSet():
            return changed(turn, order=event.order)
        case BagFilled():
            return changed(turn, filled=event.cubes, bag=event.cubes)
    return turn


def newly_skipped(turn: Turn, fleet: str) -> tuple[str, ...]:
    """The fleets passed over for the first time this round, if the next player turn is `fleet`'s."""
    if fleet not in turn.order:
        return ()
    start = turn.order.index(turn.fleet) + 1 if turn.fleet in turn.order else 0
    order = turn.order[start:] + turn.order[:start]
    return tuple(each for each in order[: order.index(fleet)] if each not in turn.skipped)


def _passed_to(turn: Turn, fleet: str) -> Turn:
    return changed(turn, fleet=fleet, skipped=turn.skipped + newly_skipped(turn, fleet))


def without(items: tuple[str, ...], item: str) -> tuple[str, ...]:
    """`items` less the first `item`, if it is there."""
    if item not in items:
        return items
    index = items.index(item)
    return items[:index] + items[index + 1 :]
