"""What a release wrote opens whole, under today's rules and under others."""

import hashlib
import json
import runpy
import shutil
import zipfile
from dataclasses import asdict
from functools import cache
from pathlib import Path
from random import Random

import pytest

import game
from game.cli import main
from game.data import EXAMPLE_SAVES
from game.files import paths
from game.files.save.archive import pack
from game.files.save.codec import to_json
from game.files.save.saves import read_save
from game.files.save.tables import read_table, write_table
from game.files.settings import load_settings
from game.match.saving import load_table
from game.model.numbers import HouseRules
from game.model.table import MarkLoss, Pause
from game.story.rulebook import rulebook
from game.story.why import why
from tests.match.table_players import any_input
from tests.other_rules import change_the_rules
from tests.support import states_of

RELEASE = Path(__file__).parent / "d1defd4"
SHOWN = json.loads((RELEASE / "shown.json").read_bytes())


@pytest.fixture(params=["today's rules", "other rules"])
def rules(request, monkeypatch):
    if request.param == "other rules":
        change_the_rules(monkeypatch)
    return request.param


def save(name):
    return RELEASE / "saves" / f"{name}.blindtide"


@cache
def record_of(name, rules):
    """Read once under each of the `rules`, which must be the ones in force."""
    return read_save(save(name))


def teardown_module():
    record_of.cache_clear()  # at exit, pymunk would be gone before the battles' land is freed


def test_the_files_are_as_the_release_wrote_them():
    listed = dict(line.split()[::-1] for line in (RELEASE / "SHA256SUMS").read_text().splitlines())
    files = [path for path in RELEASE.rglob("*.*") if path.suffix != ".pyc"]
    found = {path.relative_to(RELEASE).as_posix(): hashlib.sha256(path.read_bytes()) for path in files}
    assert {name: digest.hexdigest() for name, digest in found.items()} == listed


@pytest.mark.parametrize("name", SHOWN["saves"])
def test_a_save_replays_as_the_release_showed_it(name, rules):
    record, released = record_of(name, rules), SHOWN["saves"][name]
    assert (record.state.round, len(record.events)) == (released["round"], released["events"])
    changes, expected, readout = dict(released["changes"]), {}, record.readouts[0]
    for count, state in enumerate(states_of(record)):
        expected |= changes.get(count, {})
        readout = readout.updated(record.readouts, count, state)
        standings = [readout.fleets[fleet.id] for fleet in record.battle.fleets]
        assert [each.score for each in standings] == expected["scores"]
        assert [each.lost for each in standings] == expected["lost"]
        assert [each.command for each in standings] == expected["command"]
        assert readout.bonus == expected["bonus"]
        for key in state.hazards:
            assert readout.areas[key] == pytest.approx(expected[key], abs=1e-5)
        if count < len(record.events):
            assert why(record.battle, state, record.events[count]).line


@pytest.mark.parametrize("name", SHOWN["saves"])
def test_a_save_keeps_every_event(name):
    with zipfile.ZipFile(save(name)) as archive:
        stored = map(json.loads, archive.read("events.jsonl").splitlines())
    for old, event in zip(stored, record_of(name, "today's rules").events, strict=True):
        if event.type != "referee_intervened":
            assert json.loads(to_json(event)).items() >= old.items()


def test_a_referees_remarks_are_no_longer_text():
    record = read_save(save("with-referees-acts"))
    marks = [
        e for e in record.events if e.type == "referee_intervened" and e.action.startswith(("set_s", "force"))
    ]
    assert [(each.subject, each.detail, each.cubes, each.dice) for each in marks] == [
        ("", "", ("half", "red"), ()),
        ("black", "ensign", (), ()),
        ("", "", (), (6, 6, 1)),
        ("red", "human", (), ()),
    ]
    assert why(record.battle, record.state, marks[1]).line == (
        "The referee gave Nuit: l’escadre to the computer (ensign)."
    )


@pytest.mark.parametrize("name", SHOWN["saves"])
def test_a_save_is_finished_and_saved_again_with_its_past_unchanged(name, rules, tmp_path):
    old = record_of(name, rules)
    match = game.load_match(save(name), ["ensign"] * len(old.seats))
    ask = match.state.awaiting
    assert (ask and [ask.type, ask.fleet]) == SHOWN["saves"][name]["asks"]
    assert match.play_out()
    game.save_match(match, tmp_path / "again")
    new = read_save(tmp_path / "again")
    assert new.events[: len(old.events)] == old.events
    assert [each for each in new.readouts if each.events <= len(old.events)] == list(old.readouts)


@pytest.mark.parametrize("name", SHOWN["saves"])
def test_play_goes_on_from_the_middle_of_a_save(name, rules, tmp_path):
    record = record_of(name, rules)
    middle = len(record.events) * 2 // 3
    match = game.Match.resume(record, middle, ["random"] * len(record.seats))
    last_round = max(point.events for point in record.checkpoints if point.events <= middle)
    assert last_round <= len(match.events) <= middle
    assert match.play_out()
    game.save_match(match, tmp_path / "again")
    assert read_save(tmp_path / "again") == match.record()


@pytest.mark.parametrize(
    ("part", "old", "new", "cause"),
    [
        ("events.jsonl", b"", None, "events.jsonl is missing"),
        ("events.jsonl", b'"type":"round_started"', b'"kind":0', "in event 1, 'type' is missing"),
        ("events.jsonl", b'"vessel":"', b'"vessel":"no ', "event 11 has the unknown vessel"),
        ("battle.json", b'"withdraw_share":[2,3]', b'"withdraw_share":[2,0]', "the battle or its opening"),
    ],
)
def test_damage_to_an_old_save_is_named(part, old, new, cause, tmp_path):
    with zipfile.ZipFile(save("classic")) as archive:
        parts = {name: archive.read(name) for name in archive.namelist()}
    whole = parts.pop(part)
    (tmp_path / "a").write_bytes(pack(parts | ({part: whole.replace(old, new, 1)} if new else {})))
    with pytest.raises(game.FileError, match=cause):
        game.load_match(tmp_path / "a")


@pytest.mark.parametrize("name", ["bag-in-mid-hand", "classic", "command-at-a-challenge"])
def test_a_save_plays_on_under_its_own_numbers(name):
    match = game.load_match(save(name), ["captain"] * 2)
    match.play_out()
    assert not any(event.type == "vessel_carried" for event in match.events)
    assert not any(
        "weather_gauge" in dict(e.needs_modifiers) for e in match.events if e.type == "volley_fired"
    )
    rules = {rule.id: rule.text for chapter in rulebook(match.battle.numbers) for rule in chapter.rules}
    assert not {"way", "sea_room", "weather_gauge", "last_crew"} & rules.keys()
    assert rules["warping"].startswith("Instead of sailing")


def test_a_finished_save_has_its_winners():
    record = read_save(save("finished"))
    assert record.state.result.winners == record.events[-1].winners == (record.state.result.winner,)


def test_a_resumed_challenge_is_offered_at_todays_bonus(monkeypatch):
    monkeypatch.setattr(HouseRules, "holder_bonus", lambda _, round: 5)
    assert game.load_match(save("command-at-a-challenge")).state.awaiting.bonus == 5


def test_check_takes_every_released_file_and_example(rules, capsys):
    folders = [RELEASE / "saves", RELEASE / "tables", RELEASE / "scenarios", EXAMPLE_SAVES]
    files = [str(path) for folder in folders for path in folder.iterdir()]
    assert main(["check", *files]) == 0
    out = capsys.readouterr().out
    assert out.count(": ok, ") == len(files)
    assert "command.json: ok, a table game of 3 fleets, in round 8" in out


@pytest.mark.parametrize("name", SHOWN["tables"])
def test_a_table_game_has_every_move_as_the_release_showed_it(name, rules):
    moves = read_table(RELEASE / "tables" / f"{name}.json").moves
    for move, (round, _, *shown) in zip(moves, SHOWN["tables"][name], strict=True):
        at, turn = move.state, move.state.turn
        assert at.round == round
        assert [
            turn.fleet,
            turn.holder,
            len(turn.marks),
            sum(turn.bag.values()),
            turn.allowance,
            sorted(at.lost),
        ] == shown


@pytest.mark.parametrize("name", SHOWN["tables"])
def test_a_table_game_can_be_undone_to_its_start_and_redone(name, rules):
    table = load_table(RELEASE / "tables" / f"{name}.json")
    last = table.state
    for _, asked, *_ in SHOWN["tables"][name][:0:-1]:
        # Under other rules a question may have only one answer, and go unasked.
        if rules == "today's rules" or table.state is last:
            awaiting = table.state.awaiting
            assert asked == (awaiting.why if isinstance(awaiting, Pause) else awaiting.type)
        table.undo()
    assert not table.can_undo
    while table.can_redo:
        table.redo()
    assert table.state == last


@pytest.mark.parametrize("name", SHOWN["tables"])
def test_a_table_game_is_finished_and_saved_again(name, rules, tmp_path):
    table, rng = load_table(RELEASE / "tables" / f"{name}.json"), Random(1)
    past, units = table.record().moves, [unit.id for fleet in table.roster.fleets for unit in fleet.units]
    while not table.state.over:
        if table.state.awaiting == Pause("round_end"):
            table.submit(MarkLoss(next(unit for unit in units if unit not in table.state.lost)))
        table.submit(any_input(table, rng))
    write_table(tmp_path / "again", table.record())
    again = load_table(tmp_path / "again")
    assert again.state == table.state
    assert [move.events for move in again.moves[: len(past)]] == [move.events for move in past]


@pytest.mark.parametrize("path", sorted((RELEASE / "scenarios").iterdir()), ids=lambda path: path.stem)
def test_a_scenario_plays(path):
    battle = game.load_battle(path)
    assert game.Match(battle, ["random"] * len(battle.fleets)).play_out()


def test_every_setting_is_kept():
    paths.settings_file().parent.mkdir(parents=True)
    shutil.copy(RELEASE / "settings.json", paths.settings_file())
    settings, warnings = load_settings()
    assert not warnings
    stored = json.loads((RELEASE / "settings.json").read_bytes())
    assert json.loads(json.dumps(asdict(settings))).items() >= stored.items()


def test_the_program_runs(capsys):
    runpy.run_path(str(RELEASE / "program.py"))
    assert capsys.readouterr().out.split()[-1] == "bad_files_are_refused"
