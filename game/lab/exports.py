"""A study as JSON and as CSV."""

import csv
import io
import re
from collections import Counter
from dataclasses import asdict
from typing import Any

from game.data import game_version
from game.lab import cautions
from game.lab.intervals import Estimate
from game.lab.measures import winning_seats
from game.lab.study import Study
from game.model.numbers import SHOTS


def simulation_json(study: Study) -> dict[str, Any]:
    (variant,) = study.variants
    return _common(study) | _variant(study, variant)


def comparison_json(study: Study) -> dict[str, Any]:
    same = {pair: bool(study.identical(*pair)) for pair in study.pairs()}
    differences = [
        {"variant": variant, "baseline": baseline, "measure": measure.key}
        | _estimate(difference)
        | {"within_noise": not difference.clear_of_zero, "identical": same[variant, baseline]}
        | {"battles_to_settle": study.battles_to_settle(variant, difference)}
        for variant, baseline in study.pairs()
        for measure in study.measures
        if (difference := study.difference(variant, baseline, measure))
    ]
    variants = [{"name": variant} | _variant(study, variant) for variant in study.variants]
    return _common(study) | {"variants": variants, "differences": differences}


def _common(study: Study) -> dict[str, Any]:
    failures = [(each.game, each.error) for each in study.failures]
    return {
        "scenario": study.battle.id,
        "seed": study.seed,
        "seats": study.seats,
        "swap_seats": study.swap,
        "games_asked": study.games,
        "interrupted": bool(study.stopped),
        "failures": [
            {
                "variant": game.variant,
                "game": game.number,
                "seed": game.seed,
                "seats": game.seats,
                "error": error,
            }
            for game, error in failures
        ],
        "lopsided": [
            {"variant": each.game.variant, "seed": each.game.seed, "margin": each.figures.margin}
            | {"save": str(each.path)}
            for each in study.kept
        ],
        "version": game_version(),
        "warnings": [*cautions.foreseen(study), *cautions.found(study), *study.files.unwritten()],
    }


def _variant(study: Study, variant: str) -> dict[str, Any]:
    battle, results = study.variants[variant], study.results(variant)
    winners = Counter(winner for _, figures in results for winner in figures.winners or [None])
    seats = Counter(seat for game, figures in results for seat in winning_seats(game, figures))
    estimates = {measure.key: study.estimate(variant, measure) for measure in study.measures}
    return {
        "sequencer": battle.sequencer,
        "rules": asdict(battle.rules),
        "games": len(results),
        "draws": winners[None],
        "wins": {fleet.id: winners[fleet.id] for fleet in battle.fleets},
        "wins_by_seat": [seats[index] for index in range(len(study.seats))],
        "measures": {key: estimate and _estimate(estimate) for key, estimate in estimates.items()},
        "nomination_sizes": dict(sorted(study.nomination_sizes(variant).items())),
    }


def _estimate(estimate: Estimate) -> dict[str, Any]:
    return {key: value and round(value, 4) for key, value in asdict(estimate).items()}


def study_csv(study: Study) -> bytes:
    """A row for each battle. The byte-order mark tells Excel that it is UTF-8."""
    rows = []
    for game, figures in study.results():
        battle = game.battle
        numbers = {
            key: value for key, value in asdict(figures).items() if not isinstance(value, dict | tuple)
        }
        rows.append(
            {"scenario": battle.name, "variant": game.variant, "game": game.number, "seed": game.seed}
            | {f"seat_{fleet.id}": seat for fleet, seat in zip(battle.fleets, game.seats, strict=True)}
            | {"winner": figures.winner, "winner_name": figures.winner and battle.name_of(figures.winner)}
            | numbers
            | {f"score_{fleet.id}": figures.scores.get(fleet.id, 0) for fleet in battle.fleets}
            | {f"{shot}_shot_volleys": figures.volleys.get(shot, 0) for shot in SHOTS}
            | {"vessels_sunk": len(figures.sinkings), "winners": " ".join(figures.winners)}
            | asdict(figures.shape)
            | {"sequencer": battle.sequencer}
            | {key: value for key, value in asdict(figures.decisions).items() if key != "sizes"}
        )
    text = io.StringIO()
    writer = csv.writer(text)
    writer.writerows(row.keys() for row in rows[:1])
    writer.writerows(map(_cell, row.values()) for row in rows)
    return text.getvalue().encode("utf-8-sig")


def _cell(value: object) -> object:
    """Text that a spreadsheet would take for a formula, a number, a date or a truth gets an apostrophe."""
    risky = isinstance(value, str) and re.match(
        r"(?i)[\s=+\-@＝＋－＠(.$€£\d]|(true|false)$|\w{3,9}[ -]\d+$", value
    )
    return f"'{value}" if risky else value
