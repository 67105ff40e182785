"""The campaign's tuning table. docs/campaigns.md has its method and its figures."""

from collections.abc import Iterator, Mapping, Sequence

from game.campaign.course import SEQUENCERS
from game.checks.targets import Row
from game.files.campaign.loading import load_campaign
from game.files.campaign.schema import Campaign
from game.lab.trials import Run, Terms, trials

#: In points of percentage: how far a fleet may be from the mean, and how much a refit may add.
_SPREAD = 15


def measure(runs: int, seed: int, jobs: int) -> list[Row]:
    campaign = load_campaign()
    terms = [terms_of(campaign, number) for number in range(runs)]
    played: dict[str, list[Run]] = {}
    for named, results in zip(
        terms, trials(campaign, [[*t.values()] for t in terms], seed, jobs), strict=True
    ):
        for name, run in zip(named, results, strict=True):
            played.setdefault(name, []).append(run)
    return list(rows_of(campaign, played))


def terms_of(campaign: Campaign, number: int) -> dict[str, Terms]:
    """One seed's voyages. "usual" is one of the fleets' own again, for each refit to be compared with."""
    sequencer = SEQUENCERS[number // len(campaign.fleets) % len(SEQUENCERS)]
    return (
        {f"fleet {key}": Terms("captain", sequencer=sequencer, fleet=key) for key in campaign.fleets}
        | {"easy": Terms("ensign", "easy"), "hard": Terms("captain", "hard"), "usual": Terms("captain")}
        | {f"refit {key}": Terms("captain", refit=key) for key in campaign.refits}
    )


def _share(runs: Sequence[Run]) -> float:
    return 100 * sum(run.won for run in runs) / max(1, len(runs))


def _between(name: str, runs: Sequence[Run], least: int, most: int) -> Row:
    target = f"{least}% to {most}%" if most < 100 else f"at least {least}%"
    return Row(name, f"{_share(runs):.0f}% of {len(runs)}", target, least <= _share(runs) <= most)


def rows_of(campaign: Campaign, played: Mapping[str, Sequence[Run]]) -> Iterator[Row]:
    normal = [run for key in campaign.fleets for run in played[f"fleet {key}"]]
    for sequencer in SEQUENCERS:
        runs: Sequence[Run] = [run for run in normal if run.sequencer == sequencer]
        yield _between(f"captain completes normal, {sequencer}", runs, 35, 65)
    yield _between("ensign completes easy", played["easy"], 50, 100)
    yield _between("captain completes hard", played["hard"], 5, 25)
    for key, start in campaign.fleets.items():
        runs = played[f"fleet {key}"]
        gap = _share(runs) - _share(normal)
        figure = f"{_share(runs):.0f}% of {len(runs)}, {gap:+.0f}"
        yield Row(f"{start.name}, on normal", figure, f"within {_SPREAD} of the mean", abs(gap) <= _SPREAD)
    for key in campaign.refits:
        runs = played[f"refit {key}"]
        gain = _share(runs) - _share(played["usual"])
        name, figure = campaign.upgrades[key].name, f"{_share(runs):.0f}% of {len(runs)}, {gain:+.0f}"
        yield Row(f"{name}, always taken", figure, f"adds at most {_SPREAD}", gain <= _SPREAD)
    every = [run for name, runs in played.items() if name != "usual" for run in runs]
    errors = [run.error for run in every if run.error]
    figure = f"{len(errors)} of {len(every)}" + (f": {errors[0]}" if errors else "")
    yield Row("Crashes and dead ends", figure, "none", not errors)
