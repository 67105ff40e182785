"""A study's findings in words, for the terminal and the report."""

from dataclasses import dataclass

from game.lab.intervals import share
from game.lab.study import Kept, Study
from game.story.telling import team_name

NOISE_NOTE = (
    "Ranges are 95% intervals. A difference is within the noise when its interval includes zero: more "
    "battles may still show one. About one in twenty comparisons will look clear by chance."
)


@dataclass(frozen=True, slots=True)
class Verdict:
    """One variant against another."""

    title: str
    #: (measure, difference) for those clear of the noise, and the titles of the rest.
    clear: tuple[tuple[str, str], ...]
    noise: tuple[str, ...]


def verdicts(study: Study) -> list[Verdict]:
    found = []
    for variant, baseline in study.pairs():
        pairs = [(each, gap) for each in study.measures if (gap := study.difference(variant, baseline, each))]
        clear = tuple((each.title, each.difference(gap)) for each, gap in pairs if gap.clear_of_zero)
        noise = tuple(each.title for each, gap in pairs if not gap.clear_of_zero)
        found.append(Verdict(f"{variant} against {baseline}", clear, noise))
    return found


def evenness(study: Study, variant: str) -> list[str]:
    """Whether any fleet or seat, or acting first, wins more than an even share of the decided battles."""
    decided = [each for each in study.results(variant) if each[1].winner is not None]
    if not decided:
        return []
    even = 1 / len(study.battle.teams)
    lines = []
    for lead, subject in (("wins:", "the fleets"), ("seat_wins:", "the seats")):
        measures = [each for each in study.measures if each.key.startswith(lead)]
        counts = {each.title: sum(each.of(*result) or 0 for result in decided) for each in measures}
        if counts:
            best = max(counts, key=lambda title: counts[title])
            clear = (share(counts[best], len(decided)).low or 0) > even
            noise = f"The difference between {subject} is within the noise."
            lines.append(f"{best} clearly more than an even share." if clear else noise)
    first = share(sum(figures.first_to_act in figures.winners for _, figures in decided), len(decided))
    if (first.low or 0) > even or (first.high or 1) < even:
        lines.append(
            f"The first to act won clearly {'more' if first.value > even else 'less'} than an even share."
        )
    else:
        lines.append("The advantage of acting first is within the noise.")
    return lines


def heading(study: Study) -> str:
    counts = sorted({len(study.results(variant)) for variant in study.variants})
    played = f"{counts[0]:,} to {counts[-1]:,}" if counts[1:] else f"{counts[0]:,}"
    each = " under each variant" if len(study.variants) > 1 else ""
    seats = " v ".join(study.seats) + (", seats swapped" if study.swap else "")
    return f"{played} {'battle' if counts == [1] else 'battles'}{each}, {seats}, seed {study.seed}"


def troubles(study: Study) -> list[str]:
    """What cut the batch short, and each battle that failed."""
    lines = [f"{study.stopped}: these figures are of the battles that finished."] if study.stopped else []
    for each in study.failures:
        game = each.game
        again = f"--games 1 --seed {game.seed} --seats {','.join(map(str, game.seats))}"
        lines.append(f"Game {game.number} ({game.variant}) failed: {each.error}. Play it again with {again}")
    return lines


def describe(kept: Kept) -> str:
    game, figures = kept.game, kept.figures
    winner = f"{team_name(game.battle, figures.winners)} won" if figures.winner else "A draw,"
    scores = " to ".join(map(str, sorted(figures.scores.values(), reverse=True)))
    return f"{winner} {scores} in round {figures.rounds} ({game.variant}, seed {game.seed})"
