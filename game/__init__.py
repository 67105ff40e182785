"""Blindtide. These names are the public API, as in docs/bots.md and docs/sequencers.md.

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
    from game.engine.queries import moves, odds, preview, terrain_at
    from game.files.problems import FileError
    from game.files.scenario.loading import load_battle
    from game.match.match import Match
    from game.match.saving import load_match, save_match
    from game.model.inputs import Activate, Fire, IllegalInput, Nominate, Pass
    from game.model.own_code import CodeError
    from game.rules.victory import scores
    from game.sequencers.protocol import Cue

__all__ = [
    "Activate",
    "CodeError",
    "Cue",
    "FileError",
    "Fire",
    "IllegalInput",
    "Match",
    "Nominate",
    "Pass",
    "bot",
    "choices",
    "load_battle",
    "load_match",
    "moves",
    "odds",
    "preview",
    "sail_towards",
    "save_match",
    "scores",
    "terrain_at",
    "threats",
]

_HOMES = {
    "Activate": "model.inputs",
    "CodeError": "model.own_code",
    "Cue": "sequencers.protocol",
    "FileError": "files.problems",
    "Fire": "model.inputs",
    "IllegalInput": "model.inputs",
    "Match": "match.match",
    "Nominate": "model.inputs",
    "Pass": "model.inputs",
    "bot": "ai",
    "choices": "engine.choices",
    "load_battle": "files.scenario.loading",
    "load_match": "match.saving",
    "moves": "engine.queries",
    "odds": "engine.queries",
    "preview": "engine.queries",
    "sail_towards": "engine.choices",
    "save_match": "match.saving",
    "scores": "rules.victory",
    "terrain_at": "engine.queries",
    "threats": "engine.danger.threats",
}


def __getattr__(name: str) -> Any:
    # Imported on first use, so that `blindtide --help` and the title screen start quickly.
    if name not in _HOMES:
        raise AttributeError(f"module 'game' has no attribute '{name}'")
    return getattr(import_module(f"game.{_HOMES[name]}"), name)
