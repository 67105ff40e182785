"""Many voyages played by the bot, with the same results on any number of cores."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import starmap
from random import Random

from game.campaign import bot
from game.campaign.course import SEQUENCERS, begin
from game.campaign.state import Ending, Voyage
from game.files.campaign.schema import Campaign
from game.lab.cores import on_cores
from game.model.record import Record


@dataclass(frozen=True, slots=True)
class Terms:
    """How the bot sails. With no `fleet` or `sequencer`, the runs take each in turn."""

    level: str
    difficulty: str = "normal"
    sequencer: str = ""
    fleet: str = ""
    refit: str = ""


@dataclass(frozen=True, slots=True)
class Run:
    fleet: str
    sequencer: str
    won: bool = False
    #: Each battle's kind, and how it ended.
    battles: tuple[tuple[str, Ending], ...] = ()
    error: str = ""


def trials(campaign: Campaign, terms: Sequence[Sequence[Terms]], seed: int, jobs: int) -> Iterator[list[Run]]:
    """For each run in order, its voyage under each of its terms. 0 jobs is one for every core."""
    tasks = [(campaign, each, seed, number) for number, each in enumerate(terms)]
    return starmap(_runs, tasks) if jobs == 1 else on_cores(_runs, tasks, jobs or -1, in_order=True)


def _runs(campaign: Campaign, terms: Sequence[Terms], seed: int, number: int) -> list[Run]:
    fought: dict[str, Record] = {}

    def fight(voyage: Voyage, level: str) -> Record:
        """Voyages of one seed that bring the same ships to the same stop have the same battle."""
        ships = [(ship.id, ship.name, ship.ship, ship.hulls, ship.crews) for ship in voyage.ships]
        setting = level, voyage.sequencer, voyage.difficulty, voyage.fleet, voyage.stop.id, voyage.admiral
        key = repr((setting, ships, bot.may_break_off(voyage)))
        if key not in fought:
            fought[key] = bot.fight(voyage, level)
        return fought[key]

    runs, fleets = [], list(campaign.fleets)
    own_seed = int(Random(f"run/{seed}/{number}").random() * 2**48)
    for each in terms:
        fleet = each.fleet or fleets[number % len(fleets)]
        sequencer = each.sequencer or SEQUENCERS[number // len(fleets) % len(SEQUENCERS)]
        try:
            start = begin(campaign, fleet, sequencer, each.difficulty, own_seed)
            end = bot.sail(start, each.level, each.refit, fight)
        except Exception as error:  # one bad voyage must not lose the rest
            runs.append(Run(fleet, sequencer, error=f"{type(error).__name__}: {error}"))
        else:
            battles = tuple((end.stops[e.stop].kind, e.outcome) for e in end.log if e.kind == "battle")
            runs.append(Run(fleet, sequencer, end.result == "won", battles))
    return runs
