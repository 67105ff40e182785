"""A study's findings in words, for the terminal and the report."""

from dataclasses import dataclass

from game.lab.cautions import no_effect
from game.lab.intervals import Estimate, count_to_settle, share
from game.lab.measures import Measure
from game.lab.shell import flags_to_repeat
from game.lab.study import Kept, Study
from game.story.telling import team_name

NOISE_NOTE = (
    "Ranges are 95% intervals. A difference is within the noise when its interval includes zero. About "
    "one in twenty comparisons will look clear by chance. A count of battles is the --games that would show "
    "a difference four times in five, if it is as large as it looks now; a smaller one takes more."
)


@dataclass(frozen=True, slots=True)
class Gap:
    """One measure under one variant, less the same under another."""

    measure: Measure
    estimate: Estimate
    #: The battles that would settle it, if it is within the noise and that can be said.
    to_settle: int | None

    @property
    def words(self) -> str:
        return self.measure.difference(self.estimate)


@dataclass(frozen=True, slots=True)
class Verdict:
    """One variant against another."""

    variant: str
    baseline: str
    gaps: tuple[Gap, ...]
    #: Said in place of any gaps, if every battle was the same under both.
    no_effect: str = ""

    @property
    def clear(self) -> list[Gap]:
        return [gap for gap in self.gaps if gap.estimate.clear_of_zero]

    @property
    def noise(self) -> list[Gap]:
        return [gap for gap in self.gaps if not gap.estimate.clear_of_zero]


def verdicts(study: Study) -> list[Verdict]:
    found = []
    for variant, baseline in study.pairs():
        if count := study.identical(variant, baseline):
            found.append(Verdict(variant, baseline, (), no_effect(count).capitalize()))
            continue
        gaps = tuple(
            Gap(measure, gap, study.battles_to_settle(variant, gap))
            for measure in study.measures
            if (gap := study.difference(variant, baseline, measure))
            # What neither variant has, such as challenges with no Command, is no open question.
            and (measure.kind == "chance" or _occurs(study, measure, (variant, baseline)))
        )
        found.append(Verdict(variant, baseline, gaps))
    return found


def _occurs(study: Study, measure: Measure, variants: tuple[str, ...]) -> bool:
    return any(measure.of(*result) for variant in variants for result in study.results(variant))


def measured(study: Study) -> list[Measure]:
    """The measures that some battle gave."""
    return [each for each in study.measures if any(study.estimate(name, each) for name in study.variants)]


def evenness(study: Study, variant: str) -> list[str]:
    """Whether any fleet or seat, or acting first, wins more than an even share of the decided battles."""
    decided = [each for each in study.results(variant) if each[1].winner is not None]
    if not decided:
        return []
    even = 1 / len(study.battle.teams)
    lines = []

    def noise(subject: str, won: Estimate) -> str:
        edge = Estimate(won.value - even, (won.low or 0) - even, (won.high or 1) - even, won.count)
        count = count_to_settle(edge, len(study.results(variant)))
        return (
            f"{subject} is within the noise{f': about {count:,} battles would settle it' if count else ''}."
        )

    for lead, subject in (("wins:", "the fleets"), ("seat_wins:", "the seats")):
        measures = [each for each in study.measures if each.key.startswith(lead)]
        counts = {each.title: sum(each.of(*result) or 0 for result in decided) for each in measures}
        if counts:
            best = max(counts, key=lambda title: counts[title])
            won = share(counts[best], len(decided))
            if (won.low or 0) > even:
                lines.append(f"{best} clearly more than an even share.")
            else:
                lines.append(noise(f"The difference between {subject}", won))
    first = share(sum(figures.first_to_act in figures.winners for _, figures in decided), len(decided))
    if (first.low or 0) > even or (first.high or 1) < even:
        lines.append(
            f"The first to act won clearly {'more' if first.value > even else 'less'} than an even share."
        )
    else:
        lines.append(noise("The advantage of acting first", first))
    return lines


def heading(study: Study) -> str:
    counts = sorted({len(study.results(variant)) for variant in study.variants})
    played = f"{counts[0]:,} to {counts[-1]:,}" if counts[1:] else f"{counts[0]:,}"
    each = " under each variant" if len(study.variants) > 1 else ""
    seats = " v ".join(study.seats) + (", seats swapped" if study.swap else "")
    return f"{played} {'battle' if counts == [1] else 'battles'}{each}, {seats}, seed {study.seed}"


def sequencers(study: Study) -> str:
    names = list(dict.fromkeys(battle.sequencer for battle in study.variants.values()))
    return f"Sequencer{'s' if names[1:] else ''}: {', '.join(names)}"


def troubles(study: Study) -> list[str]:
    """What cut the batch short, each battle that failed, and each file that it could not write."""
    lines = [f"{study.stopped}: these figures are of the battles that finished."] if study.stopped else []
    for each in study.failures:
        game = each.game
        again = flags_to_repeat(game)
        lines.append(f"Game {game.number} ({game.variant}) failed: {each.error}. Play it again with {again}")
    return [*lines, *study.files.unwritten()]


def describe(kept: Kept) -> str:
    game, figures = kept.game, kept.figures
    winner = f"{team_name(game.battle, figures.winners)} won" if figures.winner else "A draw,"
    scores = " to ".join(map(str, sorted(figures.scores.values(), reverse=True)))
    return f"{winner} {scores} in round {figures.rounds} ({game.variant}, seed {game.seed})"
