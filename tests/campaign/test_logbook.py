import hashlib
import shutil
from pathlib import Path

import pytest

from game.campaign import bot, logbook
from game.campaign.battles import match_for
from game.campaign.logbook import VOYAGE_FILE, Logbook, read_voyages
from game.files import paths
from game.files.problems import FileError
from game.match.match import Match
from game.model.inputs import Concede
from tests.campaign.voyaging import at_battle, fresh
from tests.other_rules import change_the_rules

FROZEN = Path(__file__).parent / "format-1"


def decide(book, match, times):
    for _ in range(times):
        helper = Match.resume(match.record(), seats=["ensign"] * len(match.seats))
        match.submit(helper.question().answer())
        book.keep(match)
        book.close()


def test_a_battle_resumes_where_it_was_and_stays_out_of_the_saves():
    book = Logbook.start(at_battle())
    match = book.match()
    decide(book, match, 4)
    again = Logbook.open(book.folder)
    resumed = again.match()
    assert resumed.state == match.state and not again.warnings()
    resumed.submit(Concede("you"))
    again.finish(resumed)
    assert Logbook.open(book.folder).voyage.log[0].outcome == "broke_off"
    assert again.record(1).events == tuple(resumed.events) and not paths.saves_dir().exists()


@pytest.mark.parametrize(
    "harm",
    [lambda data: data[:-40], lambda data: b"", lambda data: data.replace(b'"gold":8', b'"gold":9'), None],
)
def test_a_damaged_or_missing_file_costs_one_step_and_says_so(harm):
    book = Logbook.start(fresh())
    book.take(bot.choose(book.voyage))
    path = book.folder / VOYAGE_FILE
    path.write_bytes(harm(path.read_bytes())) if harm else path.unlink()
    again = Logbook.open(book.folder)
    assert again.voyage == fresh() and "The step before" in again.warnings()[0]
    assert not Logbook.open(book.folder).warnings()


def test_a_damaged_battle_costs_one_decision_and_two_bring_no_new_dice():
    book = Logbook.start(at_battle())
    match = book.match()
    decide(book, match, 2)
    before = match.state
    decide(book, match, 1)
    (book.folder / "battle-1.blindtide").write_bytes(b"PK")
    assert book.match().state == before and "The step before" in book.warnings()[0]
    (book.folder / "battle-1.previous.blindtide").write_bytes(b"")
    assert book.match().record() == match_for(book.voyage).record() and "starts again" in book.warnings()[0]


def test_a_newer_format_is_left_alone():
    book = Logbook.start(fresh())
    book.take(bot.choose(book.voyage))
    path = book.folder / VOYAGE_FILE
    path.write_bytes(newer := path.read_bytes().replace(b'"format": 1', b'"format": 2', 1))
    with pytest.raises(FileError, match="newer format"):
        Logbook.open(book.folder)
    assert path.read_bytes() == newer and "newer format" in next(read_voyages()).error


def test_a_new_voyage_replaces_no_other():
    books = [Logbook.start(fresh(seed)) for seed in (1, 2)]
    assert {each.voyage.seed for each in list(read_voyages())} == {1, 2}
    books[0].delete()
    assert [each.voyage.seed for each in list(read_voyages())] == [2]


def test_a_full_disk_is_a_warning(monkeypatch):
    def refuse(*_, **__):
        raise OSError(28, "No space left on device")

    book = Logbook.start(fresh())
    monkeypatch.setattr(logbook, "write_atomic", refuse)
    book.take(bot.choose(book.voyage))
    assert book.voyage.stage == "battle" and "no space left" in book.warnings()[0]


@pytest.mark.parametrize("other_rules", [False, True])
def test_the_frozen_voyage_opens_and_plays_on(tmp_path, monkeypatch, other_rules):
    digest = hashlib.sha256(b"".join(path.read_bytes() for path in sorted(FROZEN.iterdir())))
    assert digest.hexdigest() == "c47754eecb4f295be5133a8921b4405cba3340451144945dbd45c5bc993e71e6"
    if other_rules:
        change_the_rules(monkeypatch)
    book = Logbook.open(shutil.copytree(FROZEN, tmp_path / "voyage"))
    voyage, match = book.voyage, book.match()
    assert (voyage.gold, voyage.path, [ship.hulls for ship in voyage.ships]) == (
        21,
        ("1-1", "2-1"),
        [(12,), (7,)],
    )
    assert book.record(1).state.over and match.record().inputs and not book.warnings()
    match.submit(Concede("you"))
    book.finish(match)
    while book.voyage.stage != "battle":
        book.take(bot.choose(book.voyage))
    assert not book.match().over
