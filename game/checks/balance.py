"""The balance table: is the shipped game fair, lively, and won by judgement?"""

from game.ai.captain import Captain
from game.ai.style import Style
from game.checks.fleets import fleet_trials
from game.checks.scenarios import scenario_trials
from game.checks.targets import Trial, duel, in_turn, narrows
from game.files.scenario.building import build_battle
from game.files.scenario.writing import document_of
from game.model.battle import Battle

_BOTH: tuple[str, ...] = ("bag", "command")
_CAPTAINS = ("captain", "captain")
_HABITS = {
    "Always the fewest activations": Style(habit="fewest"),
    "Always the most activations": Style(habit="most"),
    "Waits for the enemy": Style(habit="wait"),
    "Never boards": Style(boards=False),
}


def balance_trials(games: int, seed: int) -> list[Trial]:
    trials = [*scenario_trials(games, seed), _upwind(games, seed), *fleet_trials(games, seed)]
    for habit, style in _HABITS.items():
        # How many to activate is another question under each sequencer.
        split = [_BOTH[:1], _BOTH[1:]] if style.habit in ("fewest", "most") else [_BOTH]
        trials += [_habit(habit, style, sequencers, games, seed) for sequencers in split]
    return [*trials, _command(games, seed)]


def _upwind(games: int, seed: int) -> Trial:
    """The Narrows' fleets with no land and no objective, and the wind from behind one of them."""

    def open_sea(sequencer: str, wind_from: str, initiative: int) -> Battle:
        document = document_of(narrows(sequencer), positions=False)
        del document["objectives"], document["sea"]["islands"]
        document["sea"]["wind_from"] = wind_from
        for index, zone in enumerate(document["zones"]):
            zone["initiative"] = index == initiative
        return build_battle(document, "open-sea")

    battles = [open_sea(each, wind, first) for each in _BOTH for first in (0, 1) for wind in "WE"]
    return duel("wind", "Starting upwind, on open sea", in_turn(battles, _CAPTAINS, games, seed), 0.55, 0.65)


def _habit(habit: str, style: Style, sequencers: tuple[str, ...], games: int, seed: int) -> Trial:
    battles = [narrows(sequencer) for sequencer in sequencers for _ in range(2)]
    measure = f"{habit} ({' and '.join(sequencers)})"
    return duel(
        f"habit:{measure}", measure, in_turn(battles, (Captain(style), "captain"), games, seed), most=0.5
    )


def _command(games: int, seed: int) -> Trial:
    def led(*commands: int) -> Battle:
        document = document_of(narrows("command"), positions=False)
        for fleet, command in zip(document["fleets"], commands, strict=True):
            for unit in fleet["units"]:
                if unit["class"] == "galleon":
                    unit["command"] = command
        return build_battle(document, "narrows")

    planned = in_turn([led(4, 2), led(2, 4)], _CAPTAINS, games, seed)
    return duel("command-4", "Command 4 against Command 2", planned, least=0.55)
