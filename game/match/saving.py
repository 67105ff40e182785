"""Matches and table games to and from their files."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from os import PathLike
from pathlib import Path

from game.files.problems import FileError
from game.files.save import autosave
from game.files.save.saves import read_save, write_save
from game.files.save.tables import read_table, table_files
from game.match.match import Match
from game.match.seats import Seat
from game.match.table import Table
from game.model.inputs import IllegalInput
from game.model.own_code import CodeError, OwnCode, inner_name, is_own


def save_match(match: Match, path: str | PathLike[str]) -> None:
    """Write a save, in place of any file that is there. Raises FileError, and then that file is untouched."""
    write_save(Path(path), match.record())


def load_match(
    path: str | PathLike[str], seats: Sequence[Seat] | None = None, *, sequencer: type | OwnCode | None = None
) -> Match:
    """Resume a save, with its own seats or with others. Raises FileError.

    A save that was made with a `sequencer` of your own needs it again. Any other save ignores it.
    """
    record = read_save(Path(path))
    code, name = OwnCode.of(sequencer) if isinstance(sequencer, type) else sequencer, record.battle.sequencer
    if code and is_own(name) and inner_name(code) == inner_name(name):  # its file may have moved
        record = replace(record, battle=replace(record.battle, sequencer=code.named(name)))
    try:
        return Match.resume(record, seats=seats)
    except CodeError as error:
        raise FileError(Path(path), str(error)) from error
    except IllegalInput as error:
        raise FileError(Path(path), f"the save is damaged, and can only be watched. {error}") from error


def latest_match(sequencer: OwnCode | None = None) -> tuple[Match, list[str]]:
    """The autosave that Continue opens, and a warning for each damaged one passed over. Raises FileError."""
    return autosave.resume(partial(load_match, sequencer=sequencer))


def load_table(path: Path) -> Table:
    """Raises FileError."""
    record = read_table(path)
    try:
        return Table.resume(record)
    except IllegalInput as error:
        raise FileError(path, f"the table game is damaged. {error}") from error


def latest_table() -> tuple[tuple[Table, Path] | None, list[str]]:
    """The most recent table game that opens, and a warning for each newer one that does not."""
    warnings: list[str] = []
    for path in table_files():
        try:
            return (load_table(path), path), warnings
        except FileError as error:
            warnings.append(str(error))
    return None, warnings
