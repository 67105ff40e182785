import errno
import json
import os
import struct
import subprocess
import sys
import threading
import zipfile
from dataclasses import replace
from pathlib import Path

import pytest

from game.data import EXAMPLE_SAVES, MAPS
from game.files import atomic, limits, paths
from game.files.problems import FileError
from game.files.save import autosave, consistency, migrations, saves
from game.files.save.archive import pack
from game.files.save.autosave import Autosaver
from game.files.save.saves import list_saves, read_header, read_picture, read_save, save_battle, write_save
from game.files.scenario.loading import load_battle, scenario_files
from game.match.match import Match
from game.match.saving import latest_match
from game.match.seats import SEATS
from game.model.battle import Hold
from game.model.inputs import (
    Pass,
    PlaceVessel,
    RepairVessel,
    SetWind,
    SinkVessel,
    SwitchSequencer,
    TriggerEvent,
)
from game.rules.sea_events import SEA_EVENTS
from tests.support import ship, states_of, table

ROOT = Path(__file__).parents[3]
PNG = b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR" + struct.pack(">II", 320, 180)


def played(decisions, seed=1, scenario="narrows", **options):
    battle = load_battle(scenario, **options)
    return advance(Match(battle, ["random"] * len(battle.fleets), seed), decisions)


def advance(match, decisions):
    for _ in range(decisions):
        if not match.over:
            match.submit(match.question().answer())
    return match


def parts_of(path):
    with zipfile.ZipFile(path) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


@pytest.fixture
def path(tmp_path):
    write_save(tmp_path / "bataille d’été 海.blindtide", played(40).record(), PNG)
    return tmp_path / "bataille d’été 海.blindtide"


@pytest.mark.parametrize("sequencer", ["bag", "command", "classic", "alternate", "draw"])
def test_a_save_at_any_decision_resumes_into_the_same_battle(sequencer, tmp_path):
    match, path = played(0, scenario="first-blood", sequencer=sequencer), tmp_path / "a.blindtide"
    reloaded = Match.resume(match.record())
    for _ in range(30):
        write_save(path, reloaded.record())
        reloaded = advance(Match.resume(read_save(path)), 1)
    assert reloaded.record() == advance(match, 30).record()


@pytest.mark.parametrize("scenario", [name for name, path in scenario_files().items() if path.parent == MAPS])
def test_a_battle_in_each_scenario_comes_back_whole(scenario):
    record = played(120, scenario=scenario).record()
    assert read_save(save_battle(record)) == record


def test_the_referees_work_comes_back_whole():
    match = played(20)
    pose = match.state.vessels["widow"].pose._replace(x=4, y=4)
    for given in (PlaceVessel("widow", pose), RepairVessel("widow"), SinkVessel("raven"), SetWind(45)):
        match.submit(given)
    for name in [*SEA_EVENTS, *SEA_EVENTS]:
        match.submit(TriggerEvent(name))
    match.submit(SwitchSequencer("command"))
    advance(match, 60).rewind(new_rolls=True)
    match.force_dice([6, 6])
    match.set_seat("red", "human")
    assert read_save(save_battle(match.record())) == match.record()


def test_a_save_knows_every_seat():
    assert set(consistency.SEATS) >= set(SEATS)


def test_the_header_and_the_picture(path):
    header, record = read_header(path), read_save(path)
    assert (header.name, header.round, header.rounds) == ("The Narrows", record.state.round, 8)
    assert (header.fleets, header.over, header.error) == (("Black fleet", "Red fleet"), False, None)
    assert read_picture(path) == PNG
    write_save(path, record, PNG[:-8] + struct.pack(">II", 60_000, 60_000))
    assert read_picture(path) is None


def edited(name, old, new):
    def edit(path):
        parts = parts_of(path)
        assert old in parts[name]
        return pack(parts | {name: parts[name].replace(old, new, 1)})

    return edit


DAMAGE = {
    "empty": lambda path: b"",
    "cut short": lambda path: path.read_bytes()[:-200],
    "not a Blindtide save": lambda path: b"Dear diary",
    "this is not a Blindtide": lambda path: pack({"word/document.xml": b"<a/>"}),
    "newer Blindtide, in format 99": edited(
        "header.json", b'"format": %d' % migrations.FORMAT, b'"format": 99'
    ),
    "cannot be unpacked": lambda path: (data := path.read_bytes())[:1000] + bytes(20) + data[1020:],
    "too large when unpacked": lambda path: pack(parts_of(path) | {"a": bytes(limits.SAVE_UNPACKED_BYTES)}),
    "300,000 lines": lambda path: pack(parts_of(path) | {"events.jsonl": b"[]\n" * limits.SAVE_LINES}),
    "2,500,000 values": lambda path: pack(parts_of(path) | {"events.jsonl": b"," * limits.SAVE_VALUES}),
    "in one state or event": edited("battle.json", b'"fleets":[', b'"fleets":[' + b"{}," * 50_000),
    "in event 1, its type is unknown": edited("events.jsonl", b"round_started", b"round_begun"),
    "finite": edited("battle.json", b'"width":60.0', b'"width":NaN'),
    "sea.width: must be at most": edited("battle.json", b'"width":60.0', b'"width":60000'),
    'unknown units "nobody"': edited("events.jsonl", b'"widow"', b'"nobody"'),
    "does not follow from the events, in its vessels": edited("position.json", b'"crew":', b'"crew":1'),
    "cannot come next": edited("position.json", b'"name":"sequence"', b'"name":"judge"'),
    'no seat "pirate"': edited("position.json", b'"random"', b'"pirate"'),
    "readouts.jsonl is missing": lambda path: pack(
        {k: v for k, v in parts_of(path).items() if "readouts" not in k}
    ),
    "readouts are out of order": edited("readouts.jsonl", b'"events":0', b'"events":1'),
    "impossible area": edited(
        "readouts.jsonl", b"}\n", b'}\n{"events":1,"fleets":{},"areas":{"fog:1":[0,0,9000,0,1]},"bonus":1}\n'
    ),
    "first readout is incomplete": edited("readouts.jsonl", b'"areas":{}', b'"areas":{"fog:1":[0,0,0,0,1]}'),
    "has an impossible turn": edited("position.json", b'"stage":"', b'"stage":"x'),
    "an impossible turn": edited("position.json", b'"counted":{', b'"counted":{"special":999999,'),
    "opening position is missing": lambda path: pack(parts_of(path) | {"checkpoints.jsonl": b""}),
}


@pytest.mark.parametrize("cause", DAMAGE)
def test_a_bad_save_is_named_with_its_cause_and_left_alone(cause, path):
    data = DAMAGE[cause](path)
    path.write_bytes(data)
    with pytest.raises(FileError) as caught:
        read_save(path)
    assert cause in str(caught.value)
    assert path.name in str(caught.value)
    assert [header.path for header in list_saves(path.parent)] == [path]
    assert path.read_bytes() == data


@pytest.mark.parametrize("version", range(1, migrations.FORMAT + 1))
def test_a_save_of_every_format_still_replays_and_resumes(version):
    """The fixtures were written by the releases that introduced each format. Never write them again."""
    path = Path(__file__).parent / "fixtures" / f"format-{version}.blindtide"
    assert json.loads(parts_of(path)["header.json"])["format"] == version
    record = read_save(path)
    assert states_of(record)[-1].round == read_header(path).round > 1
    assert Match.resume(replace(record, seats=("random",) * len(record.seats))).play_out()


def test_a_save_from_before_an_event_existed_can_meet_it(tmp_path):
    battle = load_battle("narrows")
    known = {name: replace(each, acts=2) for name, each in battle.numbers.events.items() if name != "serpent"}
    sea, numbers = replace(battle.sea, events=("fog",)), replace(battle.numbers, events=known)
    write_save(tmp_path / "old", Match(replace(battle, sea=sea, numbers=numbers), ["human"] * 2).record())
    match = Match.resume(read_save(tmp_path / "old"))
    assert match.battle.numbers.events == known | {"serpent": battle.numbers.events["serpent"]}
    match.submit(TriggerEvent("serpent"))
    assert [hazard.kind for hazard in match.state.hazards.values()] == ["serpent"]


def test_a_save_whose_sequencer_is_lost_can_be_watched_and_continue_passes_over_it():
    match = played(0, sequencer="command")
    saver = autosaved(Autosaver(), match.record(), match.record())
    saver.path.write_bytes(edited("position.json", b'"counted":{"special":0}', b'"counted":{}')(saver.path))
    assert read_save(saver.path).events == tuple(match.events)
    resumed, (warning,) = latest_match()
    assert resumed.record() == match.record()
    assert "can only be watched" in warning


def test_a_hazard_needs_its_area_from_the_moment_that_it_appears(path):
    match = played(0)
    match.submit(TriggerEvent("kraken"))
    record = match.record()
    early = replace(record.readouts[-1], events=len(record.events) - 1)
    write_save(path, replace(record, readouts=(*record.readouts[:-1], early)))
    with pytest.raises(FileError, match=f"hazard of event {len(record.events)} has no marked area"):
        read_save(path)


def test_the_highest_score_that_a_scenario_allows_can_be_saved():
    holds = (Hold((10, 10), 5, 1000),) * 50
    battle = table(
        rounds=100,
        objectives=holds,
        red={"a": ship("frigate", 10, 10, speed=0)},
        black={"b": ship("frigate", 50, 30, speed=0)},
    )
    match = Match(battle, ["human"] * 2)
    while not match.over:
        match.submit(Pass())
    assert read_save(save_battle(match.record())).events[-1].scores["red"] == 5_000_000


def test_the_example_battles_open():
    examples = [read_save(header.path) for header in list_saves(EXAMPLE_SAVES)]
    assert len(examples) >= 3
    assert all(record.state.result for record in examples)


def test_an_old_save_goes_through_each_later_step_in_order(path, monkeypatch):
    def rename(suffix):
        return lambda old: old | {"battle": old["battle"] | {"name": old["battle"]["name"] + suffix}}

    steps = (*migrations.STEPS, rename(" II"), rename(" III"))
    monkeypatch.setattr(
        saves, "migrate", lambda document, version: migrations.migrate(document, version, steps)
    )
    assert read_save(path).battle.name == "The Narrows II III"


def autosaved(saver, *records):
    for record in records:
        saver.save(record)
        saver.close()
        # Some file systems' clocks are too coarse to order files written this quickly.
        for file in saver.path.parent.iterdir() if saver.path else ():
            os.utime(file, ns=(0, file.stat().st_mtime_ns - 10**9))
    return saver


def test_a_damaged_autosave_falls_back_to_the_one_before():
    match = played(5)
    first, second, third = (advance(match, 5).record() for _ in range(3))
    saver = autosaved(Autosaver(), first, second, third)
    assert autosave.resume(read_save) == (third, [])
    assert [header.path for header in list_saves()] == [saver.path]
    saver.path.write_bytes(saver.path.read_bytes()[:500])
    record, (warning,) = autosave.resume(read_save)
    assert record == second
    assert saver.path.name in warning
    assert autosave.latest().path != saver.path


def test_an_autosave_after_going_back_holds_no_stale_events():
    match = played(30)
    saver = autosaved(Autosaver(), match.record())
    match.rewind(new_rolls=True)
    autosaved(saver, advance(match, 9).record())
    assert autosave.resume(read_save)[0] == match.record()


def test_continue_offers_no_finished_battle():
    match = played(5, scenario="first-blood")
    autosaved(Autosaver(), match.record())
    assert autosave.latest().round == 1
    autosaved(Autosaver(), advance(match, 5).record(), advance(match, 5000).record())
    assert autosave.latest() is None


def test_autosaving_does_not_wait_for_the_disk():
    saver, release, match = Autosaver(), threading.Event(), played(5)
    saver.save(match.record(), lambda: release.wait(30) and PNG)
    saver.save(advance(match, 3).record())
    assert saver.path is None
    release.set()
    saver.close()
    assert read_save(saver.path) == match.record()


def test_a_full_disk_warns_once_and_loses_nothing(monkeypatch):
    match = played(5)
    good = match.record()
    saver = autosaved(Autosaver(), good)

    def full(_):
        raise OSError(errno.ENOSPC, "No space left on device")

    with monkeypatch.context() as patch:
        patch.setattr(atomic.os, "fsync", full)
        autosaved(saver, advance(match, 3).record(), advance(match, 3).record())
        with pytest.raises(FileError, match="no space left"):
            save_battle(good)
    (warning,) = saver.warnings()
    assert "no space left" in warning
    assert list(paths.saves_dir().iterdir()) == [saver.path]
    assert read_save(saver.path) == good
    assert read_save(autosaved(saver, match.record()).path) == match.record()


def test_a_folder_that_cannot_be_made_is_a_warning(home):
    home.write_text("a file in the way")
    assert "Autosave failed" in autosaved(Autosaver(), played(1).record()).warnings()[0]
    assert (list_saves(), autosave.latest()) == ([], None)


def test_two_copies_playing_one_battle_keep_their_own_autosaves():
    copies = [(Autosaver(), played(0)), (Autosaver(), played(30))]
    for _ in range(15):
        for saver, match in copies:
            saver.save(advance(match, 1).record())
    for saver, match in copies:
        saver.close()
        assert (read_save(saver.path), saver.warnings()) == (match.record(), [])


def test_old_autosaves_go_but_never_for_the_sake_of_one_battle_or_a_save_by_hand():
    by_hand = save_battle(played(1).record())
    for seed in [*range(12), *[11] * 12]:
        autosaved(Autosaver(), played(1, seed).record())
    seeds = [read_save(header.path).luck.seed for header in list_saves() if header.autosave]
    assert seeds == [11, 11, *range(10, 1, -1)]
    assert by_hand.exists()


def test_the_last_autosave_opens_after_a_kill():
    run = subprocess.run(
        [sys.executable, ROOT / "tools" / "kill_check.py", "2"], capture_output=True, text=True
    )
    assert run.returncode == 0, run.stdout + run.stderr
    assert "2 of 2" in run.stdout


@pytest.mark.parametrize(
    ("part", "key"),
    [
        ("header.json", b'"fleets"'),
        ("header.json", b'"format"'),
        ("battle.json", b'"name"'),
        ("position.json", b'"seats"'),
        ("events.jsonl", b'"type"'),
    ],
)
def test_deep_nesting_is_refused_whether_or_not_this_python_can_parse_it(part, key, path):
    nest = b"[" * 20_000 + b"]" * 20_000
    path.write_bytes(edited(part, key + b":", key + b":" + nest + b',"spare":')(path))
    if key == b'"fleets"':  # only the list of saves reads it
        assert read_header(path).error
    else:
        with pytest.raises(FileError, match=r"damaged|not a Blindtide"):
            read_save(path)
