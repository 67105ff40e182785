"""The battle's keys that a player may change. A binding holds only the actions that have another key."""

from collections.abc import Mapping
from string import ascii_uppercase
from typing import NamedTuple


class KeyAction(NamedTuple):
    label: str
    usual: str


ACTIONS = {
    "draw": KeyAction("Draw", "D"),
    "advance": KeyAction("Advance all", "V"),
    "end_turn": KeyAction("End turn", "T"),
    "challenge": KeyAction("Challenge", "C"),
    "let_be": KeyAction("Let it be", "J"),
    "hint": KeyAction("Hint", "H"),
    "left": KeyAction("Swing left", "Q"),
    "right": KeyAction("Swing right", "E"),
    "warp": KeyAction("Warp", "W"),
    "adjust": KeyAction("Adjust", "A"),
    "order": KeyAction("Give order", "G"),
    "done": KeyAction("Done", "X"),
    "fire": KeyAction("Fire all", "F"),
    "shot": KeyAction("Shot", "S"),
    "ignite": KeyAction("Ignite", "K"),
    "board": KeyAction("Board", "O"),
    "hold_back": KeyAction("Hold back", "U"),
    "danger": KeyAction("Danger", "Z"),
}
#: Letters that keep their use, since replays or the referee's tools have them too.
FIXED = {
    "B": "Bag odds",
    "I": "Briefing",
    "L": "Log",
    "M": "Menu",
    "N": "Names",
    "P": "Pause",
    "R": "Referee",
    "Y": "Why?",
}
KEYS = (*ascii_uppercase, *"123456789", "F2", "F3", "F4", "F7", "F8", "F9", "F10")


def all_keys(binding: Mapping[str, str]) -> dict[str, str]:
    return {name: binding.get(name, action.usual) for name, action in ACTIONS.items()}


def holder(binding: Mapping[str, str], key: str) -> str | None:
    """The action that has this key."""
    return next((name for name, held in all_keys(binding).items() if held == key), None)


def rebound(binding: Mapping[str, str], name: str, key: str) -> dict[str, str]:
    """Any action that had the key takes this one's in exchange."""
    keys = all_keys(binding)
    keys[holder(binding, key) or name] = keys[name]
    keys[name] = key
    return {name: key for name, key in keys.items() if key != ACTIONS[name].usual}


def checked_binding(stored: object) -> dict[str, str] | None:
    """None unless every action would have a key of its own. A later version's actions are passed over."""
    if not isinstance(stored, dict):
        return None
    binding = {name: str(key).strip().upper() for name, key in stored.items() if name in ACTIONS}
    usable = set(all_keys(binding).values()) & (set(KEYS) - set(FIXED))
    return binding if len(usable) == len(ACTIONS) else None
