"""The balance table: is the shipped game fair, lively, and won by judgement?"""

from collections.abc import Iterator
from itertools import combinations
from statistics import median

from game.ai.captain import Captain
from game.ai.style import Style
from game.checks.targets import Results, Row, Trial, decided, in_turn, seat_wins, share_row
from game.data import MAPS
from game.files.scenario.building import build_battle
from game.files.scenario.catalogue import ready_made_fleets
from game.files.scenario.loading import load_battle
from game.files.scenario.writing import document_of
from game.lab.batch import Game, plan
from game.model.battle import Battle, Slay
from game.model.numbers import SHOTS

_BOTH: tuple[str, ...] = ("bag", "command")
_CAPTAINS = ("captain", "captain")
# A battle with more vessels than this is played a quarter as often.
_GRAND = 50
_HABITS = {
    "Always the fewest activations": Style(habit="fewest"),
    "Always the most activations": Style(habit="most"),
    "Waits for the enemy": Style(habit="wait"),
    "Never boards": Style(boards=False),
}


def balance_trials(games: int, seed: int) -> list[Trial]:
    trials = [_scenario(load_battle(path), games, seed) for path in sorted(MAPS.glob("*.toml"))]
    trials += [_fleets(one, other, games, seed) for one, other in combinations(ready_made_fleets(), 2)]
    for habit, style in _HABITS.items():
        # How many to activate is another question under each sequencer.
        split = [_BOTH[:1], _BOTH[1:]] if style.habit in ("fewest", "most") else [_BOTH]
        trials += [_habit(habit, style, sequencers, games, seed) for sequencers in split]
    return [*trials, _command(games, seed)]


def _narrows(sequencer: str = "bag") -> Battle:
    return load_battle(MAPS / "narrows.toml", sequencer=sequencer)


def _scenario(battle: Battle, games: int, seed: int) -> Trial:
    count, name = len(battle.fleets), battle.name

    def rows(results: Results) -> Iterator[Row]:
        figures = [each for _, each in results]
        slack = 0.1 if count == 2 else 0.12
        for fleet in battle.fleets[: 1 if count == 2 else count]:
            wins = sum(each.winner == fleet.id for each in figures)
            measure = f"{name}: {fleet.name}'s share of wins"
            yield share_row(measure, wins, decided(results), 1 / count - slack, 1 / count + slack)
        if not any(isinstance(objective, Slay) for objective in battle.objectives):
            part = sum(each.event_damage for each in figures) / max(
                1, sum(each.hull_damage for each in figures)
            )
            yield Row(f"{name}: hull damage done by events", f"{part:.1%}", "3% to 20%", 0.03 <= part <= 0.2)
        if battle.id != "narrows":
            return
        early = sum((each.first_volley_round or 99) <= 2 for each in figures)
        yield share_row(f"{name}: first volley by round 2", early, len(figures), 0.9)
        withdrawals = sum(each.reason == "withdrawal" for each in figures)
        yield share_row(f"{name}: ended by a withdrawal", withdrawals, len(figures), 0.5)
        rounds = median(each.rounds for each in figures)
        yield Row(f"{name}: median rounds", f"{rounds:g}", "5 to 8", 5 <= rounds <= 8)
        for shot in SHOTS:
            used = sum(shot in each.volleys for each in figures)
            yield share_row(f"{name}: battles with {shot} shot", used, len(figures), 0.2)
        yield share_row(
            f"{name}: battles with boarding", sum(f.boardings > 0 for f in figures), len(figures), 0.2
        )

    played = max(1, games // 4) if len(battle.ships) > _GRAND else games
    return Trial(battle.id, tuple(plan(battle, ["captain"] * count, played, seed)), rows)


def _duel(name: str, measure: str, games: tuple[Game, ...], least: float = 0.0, most: float = 1.0) -> Trial:
    def rows(results: Results) -> list[Row]:
        return [share_row(measure, seat_wins(results), decided(results), least, most)]

    return Trial(name, games, rows)


def _fleets(one: str, other: str, games: int, seed: int) -> Trial:
    def between(sequencer: str, *keys: str) -> Battle:
        document = document_of(_narrows(sequencer), positions=False)
        for fleet, key in zip(document["fleets"], keys, strict=True):
            del fleet["units"]
            fleet["ready_made"] = key
        return build_battle(document, "narrows")

    battles = [between(each, *keys) for each in _BOTH for keys in ((one, other), (other, one))]
    measure = " against ".join(ready_made_fleets()[key].name for key in (one, other))
    return _duel(f"fleets:{one}-{other}", measure, in_turn(battles, _CAPTAINS, games, seed), 0.35, 0.65)


def _habit(habit: str, style: Style, sequencers: tuple[str, ...], games: int, seed: int) -> Trial:
    battles = [_narrows(sequencer) for sequencer in sequencers for _ in range(2)]
    measure = f"{habit} ({' and '.join(sequencers)})"
    return _duel(
        f"habit:{measure}", measure, in_turn(battles, (Captain(style), "captain"), games, seed), most=0.5
    )


def _command(games: int, seed: int) -> Trial:
    def led(*commands: int) -> Battle:
        document = document_of(_narrows("command"), positions=False)
        for fleet, command in zip(document["fleets"], commands, strict=True):
            for unit in fleet["units"]:
                if unit["class"] == "galleon":
                    unit["command"] = command
        return build_battle(document, "narrows")

    planned = in_turn([led(4, 2), led(2, 4)], _CAPTAINS, games, seed)
    return _duel("command-4", "Command 4 against Command 2", planned, least=0.55)
