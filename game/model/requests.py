"""What a state can await: a fleet's decision, or a chance outcome."""

from dataclasses import dataclass
from typing import Literal

from game.model.inputs import Activate, Board


@dataclass(frozen=True, slots=True)
class AskNominate:
    """`Nominate` one to `most` of the `ready` units."""

    fleet: str
    ready: tuple[str, ...]
    most: int
    type: Literal["nominate"] = "nominate"


@dataclass(frozen=True, slots=True)
class AskActivate:
    """One of `options`, or `Pass` if `may_stop`.

    `why` is "hand" for the drawer's cubes, "enemy_draw" for a cube that the fleet did not draw itself,
    and "turn" where there is no bag.
    """

    fleet: str
    options: tuple[Activate, ...]
    why: Literal["hand", "enemy_draw", "turn"]
    may_stop: bool = False
    type: Literal["activate"] = "activate"


@dataclass(frozen=True, slots=True)
class AskChallenge:
    """`Challenge` or `Pass`."""

    fleet: str
    holder: str
    command: int
    holder_command: int
    bonus: int
    type: Literal["challenge"] = "challenge"


@dataclass(frozen=True, slots=True)
class AskOrders:
    """`Move`, `Fire`, `Ignite` or `Pass` for the active unit.

    `may_fire` says that the activation still allows it, whether or not a target bears.
    """

    fleet: str
    unit: str
    half: bool
    may_move: bool
    may_fire: bool
    type: Literal["orders"] = "orders"


@dataclass(frozen=True, slots=True)
class AskBoard:
    """One of `options`, or `Pass` to board no more this round."""

    fleet: str
    options: tuple[Board, ...]
    type: Literal["board"] = "board"


TurnAsk = AskNominate | AskActivate | AskChallenge
Ask = TurnAsk | AskOrders | AskBoard


@dataclass(frozen=True, slots=True)
class Roll:
    """`Rolled` with `count` faces. Only the pick from a scenario's events is not a d6.

    `fleet` is empty when the sea rolls.
    """

    count: int
    purpose: str
    fleet: str = ""
    sides: int = 6
    type: Literal["roll"] = "roll"


@dataclass(frozen=True, slots=True)
class Draw:
    """`Drawn` with `count` cubes out of `bag`, which lists (cube, how many). `fleet` may be empty."""

    count: int
    fleet: str
    bag: tuple[tuple[str, int], ...]
    type: Literal["draw"] = "draw"


Chance = Roll | Draw
