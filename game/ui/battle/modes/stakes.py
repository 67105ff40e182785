"""What each ready unit gains by acting now, and risks by waiting."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from game.engine.danger.risk import Risk, capture_of, risk_of, threats_by, threats_to
from game.engine.danger.threats import Threat, about_to_act, ready_enemies
from game.engine.helm import preview_move
from game.engine.losses import volley_losses
from game.model.battle import Battle
from game.model.inputs import Move
from game.model.requests import AskActivate, AskNominate
from game.model.state import State
from game.rules.boarding import boardings
from game.rules.movement import Passage
from game.ui.battle.danger.spread import Spread
from game.ui.battle.modes.guns import Guns
from game.ui.sea.render.errands import ASKED, AWAITED, Errands

_WEIGHED, _STEPS_A_FRAME, _FEW = 3, 14, 6


@dataclass(frozen=True, slots=True)
class Prospect:
    """`deals` counts every battery after the `best` attack's move, which ends as `passages` do."""

    unit: str
    best: Threat | None
    deals: float
    passages: tuple[Passage, ...]
    #: What it deals with no move, as on a half cube.
    from_here: float
    risk: Risk
    capture: float


class Prospects:
    """Those of the units on offer. The search may begin while earlier events are still being shown."""

    def __init__(self, battle: Battle, errands: Errands | None) -> None:
        self._battle, self._work = battle, Spread[Prospect](_STEPS_A_FRAME, errands)
        self._sea: object = None
        self._known: dict[str, Prospect] = {}
        self._units: tuple[str, ...] = ()
        self._first = ""

    @property
    def found(self) -> list[Prospect]:
        """A few are held back until there are all. Many take seconds, so they come one by one."""
        known = [self._known[unit] for unit in self._units if unit in self._known]
        return known if len(known) == len(self._units) or len(self._units) > _FEW else []

    def of(self, unit: str) -> Prospect | None:
        return self._known.get(unit) if unit in self._units else None

    def work(self, state: State, first: str = "", *, asked: bool = False) -> None:
        """For the choice that a state awaits, or has `asked`. The unit that is pointed at comes `first`."""
        # What was found before a draw still holds after it.
        sea = state.vessels, state.turn.marks, state.hazards, state.wind_from, state.weather, state.round
        if (sea, state.fought, state.in_play) != self._sea:
            self._sea, self._known = (sea, state.fought, state.in_play), {}
            self._work.forget()
        self._first, self._units = first, on_offer(state)
        self._work.share = ASKED if asked else 2 * AWAITED
        self._work.work(self._units, lambda: prospects(self._battle, state, self._in_turn()))
        self._known |= {each.unit: each for each in (*self._work.found, *self._work.so_far)}

    def _in_turn(self) -> Iterator[str]:
        begun = set(self._known)
        while left := [unit for unit in self._units if unit not in begun]:
            begun.add(unit := self._first if self._first in left else left[0])
            yield unit


def on_offer(state: State) -> tuple[str, ...]:
    """The units among which a state awaits a choice."""
    if isinstance(ask := state.awaiting, AskActivate):
        return tuple(dict.fromkeys(option.unit for option in ask.options))
    return tuple(ask.ready) if isinstance(ask, AskNominate) else ()


def prospects(battle: Battle, state: State, units: Iterable[str]) -> Iterator[Prospect | None]:
    """With a None for each step of the search."""
    for unit in units:
        fleet = battle.units[unit].fleet
        fights = (each for each in boardings(battle, state, fleet) if state.vessels[each.vessel].unit == unit)
        alongside = [state.vessels[each.target].unit for each in fights]
        enemies = list(dict.fromkeys([*ready_enemies(battle, state, fleet), *alongside]))
        attacks: list[Threat] = []
        threats: list[Threat] = []
        for found, search in (
            (attacks, threats_by(battle, state, unit)),
            (threats, threats_to(battle, state, unit, enemies)),
        ):
            for each in search:
                found += [each] if each else []
                yield None
        acting = about_to_act(state, unit)
        options: list[tuple[Threat | None, float, tuple[Passage, ...]]] = [(None, 0, ())]
        for attack in sorted(attacks, key=lambda each: -each.losses.expected)[:_WEIGHED]:
            move = attack.orders[0]
            sailed, after = preview_move(battle, acting, move) if isinstance(move, Move) else ((), acting)
            options.insert(-1, (attack, max(attack.losses.expected, _all_guns(battle, after)), sailed))
            yield from (None, None)
        best = max(options, key=lambda each: each[1])
        yield Prospect(
            unit,
            *best,
            _all_guns(battle, acting),
            risk_of([each for each in threats if each.ready]),
            capture_of(threats),
        )


def _all_guns(battle: Battle, state: State) -> float:
    spread = Guns(battle, state, "round").spread
    return sum(volley_losses(battle, state, salvo[0].fire.target, salvo).expected for salvo in spread)
