"""Chooses the example battles in saves/: the liveliest of a batch on each of three maps.

Run it again when the rules or the AI have changed enough to date them.
"""

import argparse

from game.data import EXAMPLE_SAVES
from game.files.save.saves import SUFFIX, write_save
from game.files.scenario.loading import load_battle
from game.lab.batch import Played, plan, run_games
from game.match.match import Match

EXAMPLES = {
    "narrows-under-the-bag": "narrows",
    "grey-veil-under-command": "grey-veil",
    "hunt-for-the-leviathan": "leviathan-hunt",
}


def liveliness(played: Played) -> float:
    """A close fight with a winner, many sinkings, and a little of everything."""
    figures = played.figures
    if figures is None or figures.winner is None:
        return float("-inf")
    variety = (
        figures.boardings,
        figures.challenges_won,
        figures.event_damage // 3,
        *figures.volleys.values(),
    )
    return len(figures.sinkings) - figures.margin / 2 + sum(min(2, count) for count in variety)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=20, help="how many battles to choose each from")
    parser.add_argument("--seat", default="captain")
    arguments = parser.parse_args()
    for name, scenario in EXAMPLES.items():
        battle = load_battle(scenario)
        batch = run_games(plan(battle, [arguments.seat] * len(battle.fleets), arguments.games))
        best = max(batch, key=lambda played: (liveliness(played), played.game.number)).game
        match = Match(battle, best.seats, best.seed)
        match.play_out()
        write_save(EXAMPLE_SAVES / f"{name}{SUFFIX}", match.record())
        print(f"{name}: seed {best.seed}, {match.result}")


if __name__ == "__main__":
    main()
