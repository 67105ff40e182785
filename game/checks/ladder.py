"""The AI ladder: each level against the one below, sides swapped, on several maps."""

from game.checks.targets import Trial, in_turn, seat_wins, share_row
from game.data import MAPS
from game.files.scenario.generator import generate_battle
from game.files.scenario.loading import load_battle, with_rules

_MAPS = ("narrows", "first-blood", "narrows", "real-coast")
_RUNGS = (
    ("ensign", "random", 0.9),
    ("captain", "random", 0.95),
    ("captain", "ensign", 0.7),
    ("admiral", "captain", 0.65),
)


def ladder_trials(games: int, seed: int) -> list[Trial]:
    """`games` battles for each rung under each sequencer. A draw counts against the higher level."""
    return [_rung(*rung, sequencer, games, seed) for rung in _RUNGS for sequencer in ("bag", "command")]


def _rung(higher: str, lower: str, target: float, sequencer: str, games: int, seed: int) -> Trial:
    battles = [load_battle(MAPS / f"{name}.toml", sequencer=sequencer) for name in _MAPS]
    battles.append(with_rules(generate_battle(seed, 2), {"sequencer": sequencer}))
    planned = in_turn([battle for battle in battles for _ in range(2)], (higher, lower), games, seed)
    measure = f"{higher} against {lower} ({sequencer})"
    return Trial(
        measure, planned, lambda results: [share_row(measure, seat_wins(results), len(results), target)]
    )
