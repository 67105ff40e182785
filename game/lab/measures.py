"""What the lab reports: each measure takes one number from each battle."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Literal

from game.lab.batch import Game
from game.lab.figures import Figures
from game.lab.intervals import Estimate
from game.model.battle import Battle


@dataclass(frozen=True, slots=True)
class Measure:
    """A `chance` is 1 or 0 in each battle, a `share` runs from 0 to 1, and a `count` is any number.

    `of` gives None for a battle that says nothing about it.
    """

    key: str
    title: str
    kind: Literal["chance", "share", "count"]
    of: Callable[[Game, Figures], float | None]
    meaning: str = ""
    #: Decimal places, for a count.
    digits: int = 1

    def number(self, value: float) -> str:
        return f"{value:.{self.digits}f}" if self.kind == "count" else f"{value:.0%}"

    def interval(self, estimate: Estimate) -> str:
        if estimate.low is None or estimate.high is None:
            return ""
        return f"{self.number(estimate.low).rstrip('%')} to {self.number(estimate.high)}"

    def words(self, estimate: Estimate | None) -> str:
        """Such as "52% (45 to 59%)"."""
        if estimate is None:
            return "-"
        varies = estimate.low != estimate.high
        return self.number(estimate.value) + (f" ({self.interval(estimate)})" if varies else "")

    def gap(self, value: float) -> str:
        value, digits = (value, self.digits) if self.kind == "count" else (100 * value, 0)
        # One more digit where rounding would hide which side of zero it is on.
        return f"{value:+.{digits + (value != 0 and round(value, digits) == 0)}f}"

    def difference(self, estimate: Estimate) -> str:
        """Such as "+12 points (+3 to +21)"."""
        words = self.gap(estimate.value) + ("" if self.kind == "count" else " points")
        if estimate.low is None or estimate.high is None:
            return words
        return f"{words} ({self.gap(estimate.low)} to {self.gap(estimate.high)})"


def _ratio(part: int, whole: int) -> float | None:
    return part / whole if whole else None


GENERAL = (
    Measure("draws", "Draws", "chance", lambda _, f: f.winner is None),
    Measure(
        "first_to_act_wins",
        "First to act wins",
        "chance",
        lambda _, f: None if f.winner is None else f.first_to_act in f.winners,
        "Of the battles with a winner, those won by the fleet that made the first activation.",
    ),
    Measure(
        "opener_damage",
        "Damage by a round's first fleet",
        "share",
        lambda _, f: _ratio(f.opener_damage, f.gunnery_damage),
        "The share of gunnery damage done by whichever fleet acted first in that round.",
    ),
    Measure(
        "longest_run",
        "Longest unanswered run",
        "count",
        lambda _, f: f.longest_run,
        "The most activations in a row by one fleet, across rounds too.",
    ),
    Measure(
        "sunk_before_acting",
        "Units sunk before acting",
        "count",
        lambda _, f: f.sunk_before_acting,
        "Units in a battle that went down in a round in which they had not yet acted.",
    ),
    Measure("half_activations", "Half activations", "count", lambda _, f: f.half_activations, "In a battle."),
    Measure("challenges", "Challenges", "count", lambda _, f: f.challenges, "In a battle."),
    Measure("challenges_won", "Challenges won", "count", lambda _, f: f.challenges_won, "In a battle."),
    Measure(
        "event_damage",
        "Damage done by events",
        "share",
        lambda _, f: _ratio(f.event_damage, f.hull_damage),
        "The share of a battle's hull damage that came from weather, monsters and phenomena.",
    ),
    Measure("rounds", "Rounds", "count", lambda _, f: f.rounds, "The length of a battle."),
    Measure(
        "withdrawals",
        "Ended by a withdrawal",
        "chance",
        lambda _, f: f.reason == "withdrawal",
        "The rest ended at the round limit, or by an objective.",
    ),
    Measure(
        "idling",
        "Idling",
        "share",
        lambda _, f: _ratio(f.shape.idle_turns, f.shape.turns),
        "From round 3, the share of full activations in which a vessel warps or moves half an inch at most.",
    ),
    Measure(
        "crowding",
        "Crowding",
        "share",
        lambda _, f: _ratio(f.shape.crowded, f.shape.vessels),
        "From round 3, as boarding starts, the share of vessels within an inch of another unit.",
    ),
    Measure(
        "spread",
        "Spread",
        "share",
        lambda _, f: f.shape.spread,
        "The circle that holds 80% of the places fired from, as a share of the table.",
    ),
)

DECISIONS = (
    Measure(
        "nomination_size",
        "Units in a nomination",
        "count",
        lambda _, f: _ratio(f.decisions.nominees, f.decisions.nominations),
        "How many units a fleet puts forward for one draw.",
        digits=2,
    ),
    Measure(
        "nominees_waiting",
        "Nominees left waiting",
        "share",
        lambda _, f: _ratio(f.decisions.nominees_waiting, f.decisions.nominees),
        "The share of nominees that got no cube, and had to be nominated again.",
    ),
    Measure(
        "early_stops",
        "Turns stopped early",
        "share",
        lambda _, f: _ratio(f.decisions.early_stops, f.decisions.player_turns),
        "The share of player turns that a fleet chose to end with some of its allowance unused.",
    ),
    Measure(
        "challenges_taken",
        "Chances to challenge taken",
        "share",
        lambda _, f: _ratio(f.challenges, f.challenges + f.decisions.challenges_declined),
        "Of the times that a fleet could challenge for the initiative, those when it did.",
    ),
)


def winning_seats(game: Game, figures: Figures) -> list[int]:
    """Which of the seats, in the order they were given, won."""
    fleets = [fleet.id for fleet in game.battle.fleets]
    return [(fleets.index(winner) - game.rotation) % len(fleets) for winner in figures.winners]


def measures_for(battle: Battle, swapped_seats: tuple[str, ...] = ()) -> tuple[Measure, ...]:
    """Wins by fleet, wins by seat if the seats were swapped, the general measures, and then the decisions."""

    def fleet_wins(fleet: str, name: str) -> Measure:
        return Measure(f"wins:{fleet}", f"{name} won", "chance", lambda _, f: fleet in f.winners)

    def seat_wins(index: int, seat: str) -> Measure:
        title = f"Seat {index + 1} ({seat}) won"
        return Measure(f"seat_wins:{index + 1}", title, "chance", lambda g, f: index in winning_seats(g, f))

    return (
        *(fleet_wins(fleet.id, battle.name_of(fleet.id)) for fleet in battle.fleets),
        *(seat_wins(index, seat) for index, seat in enumerate(swapped_seats)),
        *GENERAL,
        *DECISIONS,
    )
