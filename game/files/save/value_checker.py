"""Checks each name and number in a save or a table game, by the name of its field."""

from collections.abc import Callable, Collection
from dataclasses import fields, is_dataclass

from game.files.problems import printable, shown
from game.model.numbers import HouseRules
from game.model.own_code import is_own
from game.model.turn import HALF, SPECIAL, Turn
from game.rules.sea_events import SEA_EVENTS
from game.sequencers import SEQUENCERS

_LARGEST, _HIGHEST_SCORE = 10**6, 10**9
_DICE = ("dice", "target_dice", "die", "challenger_die", "holder_die", "forced_dice")
_SCORES = ("score", "scores", "scored")
_SEEDS = ("seed", "ai_seed")


class Inconsistent(ValueError):
    """Its text is the cause."""


def require(condition: bool, otherwise: str) -> None:
    if not condition:
        raise Inconsistent(otherwise)


class ValueChecker:
    """With no fleets it checks only that text is plain and numbers are sane."""

    def __init__(
        self, fleets: Collection[str] = (), units: Collection[str] = (), vessels: Collection[str] = ()
    ) -> None:
        def hazard(name: str) -> bool:
            return name.partition(":")[0] in SEA_EVENTS

        tests: dict[str, Callable[[str], bool]] = {
            "vessel vessels": lambda name: name in vessels,
            "quarry": lambda name: name in vessels or not name,
            "unit nominees unserved ready lost": lambda name: name in units,
            "units marks": lambda name: name in units or name in fleets or name == HALF,
            "order in_play failed waiting challengers challenger winner winners scores scored rolls fleets": (
                lambda name: name in fleets
            ),
            "skipped conceded": lambda name: name in fleets,
            "fleet by hit_by drawer holder last_activator": lambda name: name in fleets or not name,
            "cube cubes bag filled drawn hand": lambda name: name in fleets or name in (HALF, SPECIAL),
            "target": lambda name: name in vessels or hazard(name),
            "monster hazard hazards areas": hazard,
            "sequencer": lambda name: name in SEQUENCERS or is_own(name),
            "next_sequencer": lambda name: name in SEQUENCERS or is_own(name) or not name,
        }
        self._names = {field: test for names, test in tests.items() for field in names.split() if fleets}

    def check(self, value: object, where: str, field: str = "") -> None:
        """Raises Inconsistent."""
        if field in _SEEDS:
            return
        if isinstance(value, str):
            known = self._names.get(field)
            plain = value.replace("\n", "") if field == "briefing" else value
            if (known and not known(value)) or len(value) > 20_000 or printable(plain) != plain:
                raise Inconsistent(f"{where} has the unknown {field.replace('_', ' ')} {shown(value)}")
        elif isinstance(value, int | float):
            least = -_LARGEST if isinstance(value, float) or field.endswith("modifiers") else 0
            most = _HIGHEST_SCORE if field in _SCORES else _LARGEST
            if not (1 <= value <= 6 if field in _DICE and self._names else least <= value <= most):
                raise Inconsistent(f"{where} has an impossible {field.replace('_', ' ')}: {shown(value)}")
        elif isinstance(value, tuple | frozenset):
            for item in value:
                self.check(item, where, field)
        elif isinstance(value, dict):
            self.check((*value, *value.values()), where, field)
        elif is_dataclass(value):
            for each in fields(value):
                self.check(getattr(value, each.name), where, each.name)


def check_notes(turn: Turn, rules: HouseRules, where: str) -> None:
    """A sequencer's notes are in no event, but must fit what the events have made of the turn."""
    if is_own(turn.sequencer):
        return  # only its code knows what they mean
    if turn.sequencer == "draw":
        require(len(turn.hand) <= 1 and HALF not in turn.hand, f"{where} has an impossible hand")
        stages, counted = ["draw"] if turn.filled else [""], list[str]()
    elif turn.sequencer != "bag":
        stages, counted = ["turns"] if turn.order else ["", "start"], [SPECIAL]
    elif turn.hand or turn.nominees:
        stages, counted = ["hand" if turn.drawn else "draw"], [*turn.bag]
    else:
        stages, counted = ["nominate", "hand"] if turn.order else [""], [*turn.bag]
    sound = turn.stage in stages and turn.counted.keys() <= set(counted)
    require(sound and turn.counted.get(SPECIAL, 0) <= rules.special_cubes, f"{where} has an impossible turn")
