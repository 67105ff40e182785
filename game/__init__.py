"""Blindtide. These names are the public API, which docs/bots.md describes; the rest is internal.

>>> import game
>>> match = game.Match(game.load_battle("first-blood"), ["captain", "random"], seed=1)
>>> match.play_out().winner
'red'
"""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from game.ai import bot
    from game.engine.choices import choices, sail_towards
    from game.engine.danger.threats import threats
    from game.files.problems import FileError
    from game.files.scenario.loading import load_battle
    from game.match.match import Match
    from game.match.saving import load_match, save_match
    from game.model.inputs import Fire, IllegalInput, Pass

__all__ = [
    "FileError",
    "Fire",
    "IllegalInput",
    "Match",
    "Pass",
    "bot",
    "choices",
    "load_battle",
    "load_match",
    "sail_towards",
    "save_match",
    "threats",
]

_HOMES = {
    "FileError": "files.problems",
    "Fire": "model.inputs",
    "IllegalInput": "model.inputs",
    "Match": "match.match",
    "Pass": "model.inputs",
    "bot": "ai",
    "choices": "engine.choices",
    "load_battle": "files.scenario.loading",
    "load_match": "match.saving",
    "sail_towards": "engine.choices",
    "save_match": "match.saving",
    "threats": "engine.danger.threats",
}


def __getattr__(name: str) -> Any:
    # Imported on first use, so that `blindtide --help` and the title screen start quickly.
    if name not in _HOMES:
        raise AttributeError(f"module 'game' has no attribute '{name}'")
    return getattr(import_module(f"game.{_HOMES[name]}"), name)
