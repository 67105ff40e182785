"""Each battle's log and save: their names, writing them, and what else their folders hold."""

import os
import re
from collections.abc import Iterable, Sequence
from contextlib import suppress
from pathlib import Path

from game.files import paths
from game.files.atomic import write_atomic
from game.files.problems import why_not
from game.files.save.saves import SUFFIX
from game.lab.batch import Game, Played

LOG = ".jsonl"
#: In bytes. It leaves room for a scenario's id and a seed, where a name may have 255.
_LONGEST_STEM = 120
_MOST_NAMED = 10


def variant_stems(variants: Sequence[str]) -> dict[str, str]:
    """A file stem for each variant. They are numbered if any must be cut short, or two are alike.

    >>> list(variant_stems(["numbers.reach=-1", "numbers.reach=1"]).values())
    ['01-numbers-reach-1', '02-numbers-reach-1']
    """
    whole = [paths.file_stem(variant, len(variant)) for variant in variants]
    stems = [stem.encode()[:_LONGEST_STEM].decode(errors="ignore") for stem in whole]
    if stems != whole or len({stem.casefold() for stem in stems}) < len(stems):
        stems = [f"{number:02}-{stem}" for number, stem in enumerate(stems, 1)]
    return dict(zip(variants, stems, strict=True))


class BattleFiles:
    """A file that cannot be written is noted, and costs nothing else."""

    def __init__(self, variants: Sequence[str], games: int, logs: Path | None, saves: Path | None) -> None:
        self.stems = variant_stems(variants)
        self._leads = self.stems if len(variants) > 1 else dict.fromkeys(variants, "game")
        self._digits = max(5, len(str(games)))
        self._folders = {suffix: folder for suffix, folder in ((LOG, logs), (SUFFIX, saves)) if folder}
        #: Files that could not be written, by their folder and the reason.
        self._unwritten: dict[tuple[Path, str], set[str]] = {}
        #: What each folder held before the batch, less what the batch has replaced.
        self._earlier = {os.path.realpath(folder): _listed(folder) for folder in self._folders.values()}

    def is_named(self, suffix: str, name: str) -> bool:
        """Whether this batch names a file so."""
        found = re.fullmatch(rf"(.*)-\d{{{self._digits}}}{re.escape(suffix)}", name)
        return found is not None and found[1] in map(str.casefold, self._leads.values())

    def _path(self, game: Game, suffix: str) -> Path:
        return self._folders[suffix] / f"{self._leads[game.variant]}-{game.number:0{self._digits}}{suffix}"

    def save_of(self, game: Game) -> Path | None:
        """None if it could not be written."""
        path = self._path(game, SUFFIX)
        return None if any(path.name in names for names in self._unwritten.values()) else path

    def write(self, played: Played) -> None:
        for suffix, folder in self._folders.items():
            path, data = self._path(played.game, suffix), played.log if suffix == LOG else played.save
            reason = played.unsaved
            if data is not None:
                try:
                    write_atomic(path, data)
                except OSError as error:
                    reason = why_not(error)
                else:
                    self._earlier[os.path.realpath(folder)].discard(path.name)
                    continue
            self._unwritten.setdefault((folder, reason), set()).add(path.name)

    def unwritten(self) -> list[str]:
        return [
            f"{_listing(names)} could not be written in {folder}: {reason}."
            for (folder, reason), names in sorted(self._unwritten.items())
        ]

    def left_over(self) -> list[str]:
        folders = {os.path.realpath(folder): folder for folder in self._folders.values()}
        return [
            f"{folders[real]} now mixes batches. Left over from before this one: {_listing(names)}."
            for real, names in self._earlier.items()
            if names
        ]


def _listed(folder: Path) -> set[str]:
    with suppress(OSError):
        return {path.name for path in folder.iterdir() if path.suffix in (LOG, SUFFIX)}
    return set()


def _listing(names: Iterable[str]) -> str:
    """Every name if they are few, and else the ends of each unbroken run."""
    ordered = sorted(names, key=_place)
    runs: list[list[str]] = []
    for name in ordered:
        series, number = _place(name)
        if len(ordered) > _MOST_NAMED and runs and _place(runs[-1][-1]) == (series, number - 1):
            runs[-1].append(name)
        else:
            runs.append([name])
    words = [f"{run[0]} to {run[-1]}" if run[1:] else run[0] for run in runs[: 3 * _MOST_NAMED]]
    more = sum(map(len, runs[len(words) :]))
    return ", ".join(words) + (f" and {more:,} more" if more else "")


def _place(name: str) -> tuple[str, int]:
    found = re.fullmatch(r"(.*-)([0-9]+)(\.\w+)", name)
    return (found[1] + found[3], int(found[2])) if found else (name, 0)
