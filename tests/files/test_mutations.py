"""Valid files changed at random give a battle that runs or a clear error, and never anything else."""

import copy
import json
import os
import tomllib
import zipfile
from contextlib import suppress
from functools import cache
from io import BytesIO
from pathlib import Path
from random import Random

import pytest

from game.data import MAPS
from game.files.problems import FileError
from game.files.save.archive import pack
from game.files.save.saves import Encoder, read_header, read_picture, read_save, save_battle
from game.files.save.tables import write_table
from game.files.scenario.building import build_battle
from game.files.scenario.loading import load_battle
from game.match.match import Match
from game.match.saving import load_match, load_table
from game.model.inputs import IllegalInput
from game.story.telling import tell
from game.ui.table.words import caption, prompt
from tests.match.table_players import any_input
from tests.support import states_of

#: For a longer search: BLINDTIDE_MUTATIONS=5000 pytest tests/files/test_mutations.py
COUNT = int(os.environ.get("BLINDTIDE_MUTATIONS", "80"))
RELEASE = Path(__file__).parents[1] / "releases" / "d1defd4"
SCENARIOS = ("narrows", "convoy", "leviathan-hunt", "the-teeth", "grey-veil", "three-crowns")
ODD = (
    0, -1, 1, 2, 7, 0.5, 1e-9, 59.99, 400, 1e308, 10**30, float("nan"), float("inf"), True, False, "", " ",
    "half", "kraken", "kraken:1", "\x00", "海" * 400, [], [[]], [1, 2], ["x"], {}, {"a": 1}, [{}],
)  # fmt: skip


def slots(value):
    for key, item in value.items() if isinstance(value, dict) else enumerate(value):
        yield value, key
        if isinstance(item, dict | list):
            yield from slots(item)


def mutate(document, rng):
    """Change one value. Each name of a key is as likely as any other, so that long lists do not take over."""
    by_key = {}
    for holder, key in slots(document):
        by_key.setdefault(key if isinstance(key, str) else type(holder[key]), []).append((holder, key))
    alike = rng.choice(list(by_key.values()))
    holder, key = rng.choice(alike)
    value, way = holder[key], rng.randrange(7)
    if way == 0:
        del holder[key]
    elif way == 1 and isinstance(holder, list):
        holder.insert(key, copy.deepcopy(value))
    elif way == 1:
        holder[key[1:]] = holder.pop(key)
    elif way in (2, 3) and type(value) in (int, float) and abs(value) < 1e6:
        holder[key] = rng.choice((value + 1, value - 1, value * 2, value // 2, 0))
    elif way <= 4:
        other, name = rng.choice(alike if way == 4 else rng.choice(list(by_key.values())))
        holder[key] = copy.deepcopy(other[name])
    else:
        holder[key] = copy.deepcopy(rng.choice(ODD))


def garble(data, rng):
    data = bytearray(data)
    for _ in range(rng.randint(1, 3)):
        at = rng.randrange(len(data))
        data[at : at + rng.choice((0, 1, 1, 30))] = rng.choice(
            (b"", bytes([rng.choice(b'[]{}"=,.\n#0\\\xff\0')]))
        )
    return bytes(data)


def play_on(match, decisions):
    for number in range(decisions):
        if match.over or match.seat_to_act == "human":
            return
        question = match.question()
        seat = "captain" if number % 8 == 0 else "random"
        match.submit(type(question)(question.battle, question.state, seat, question.key).answer())


def outcomes(attempt):
    """How many attempts were accepted and refused."""
    accepted = 0
    for seed in range(COUNT):
        try:
            attempt(Random(seed))
            accepted += 1
        except FileError as error:
            assert error.problems and all(problem.cause for problem in error.problems)
        except Exception as error:
            error.add_note(f"mutation {seed}")
            raise
    return accepted, COUNT - accepted


def start(battle):
    """The game must open whatever it saves."""
    play_on(match := Match(battle, ["random"] * len(battle.fleets)), 16)
    try:
        read_save(save_battle(match.record()))
    except FileError as error:
        raise AssertionError(error) from None


def test_changed_values_in_scenarios():
    documents = [tomllib.loads((MAPS / f"{name}.toml").read_text(encoding="utf-8")) for name in SCENARIOS]

    def attempt(rng):
        document = copy.deepcopy(rng.choice(documents))
        for _ in range(rng.choice((1, 1, 2, 5))):
            mutate(document, rng)
        start(build_battle(document, "changed"))

    assert min(outcomes(attempt)) > COUNT // 20


def test_changed_bytes_in_scenarios(tmp_path):
    def attempt(rng):
        path = tmp_path / "changed.toml"
        path.write_bytes(garble((MAPS / f"{rng.choice(SCENARIOS)}.toml").read_bytes(), rng))
        start(load_battle(path))

    assert min(outcomes(attempt)) > COUNT // 20


@cache
def save_of(number):
    battle = load_battle(
        ("first-blood", "leviathan-hunt")[number % 2], sequencer=("bag", "command")[number // 3]
    )
    match = Match(battle, ["random", "random"], number)
    play_on(match, 24 + 3 * number)
    return Encoder().encode(match.record())


def use(path):
    read_header(path), read_picture(path)
    record = read_save(path)
    readout = record.readouts[0]
    for index, state in enumerate(states_of(record)[:-1]):
        readout = readout.updated(record.readouts, index, state)
        tell(record.battle, state, record.events[index])
    with suppress(IllegalInput):
        play_on(Match.resume(record, len(record.events) // 2), 2)
    play_on(load_match(path), 16)


@pytest.mark.parametrize("released", [False, True])
def test_changed_values_in_saves(released, tmp_path):
    def attempt(rng):
        old = RELEASE / "saves" / f"{rng.choice(['bag-in-mid-hand', 'with-referees-acts'])}.blindtide"
        with zipfile.ZipFile(old if released else BytesIO(save_of(rng.randrange(6)))) as archive:
            parts = {name: archive.read(name) for name in archive.namelist()}
        name = rng.choice(list(parts))
        values = [
            json.loads(line) for line in (parts[name].splitlines() if name[-1] == "l" else [parts[name]])
        ]
        mutate(values, rng)
        parts[name] = "\n".join(map(json.dumps, values)).encode()
        (tmp_path / "changed.blindtide").write_bytes(pack(parts))
        use(tmp_path / "changed.blindtide")

    assert min(outcomes(attempt)) > COUNT // 20


@pytest.mark.parametrize("tail", [0, 400])
def test_changed_bytes_in_saves(tail, tmp_path):
    def attempt(rng):
        data = save_of(0)
        (tmp_path / "changed.blindtide").write_bytes(data[:-tail] + garble(data[-tail:], rng))
        use(tmp_path / "changed.blindtide")

    assert outcomes(attempt)[1] > COUNT // 2


@pytest.mark.parametrize("released", [False, True])
def test_changed_values_in_table_games(released, tmp_path):
    sources, path = sorted((RELEASE / "tables").iterdir()), tmp_path / "changed.json"

    def saved_again(source):
        write_table(path, load_table(source).record())
        return path.read_bytes()

    games = [source.read_bytes() if released else saved_again(source) for source in sources]

    def attempt(rng):
        document = json.loads(rng.choice(games))
        mutate(document, rng)
        path.write_text(json.dumps(document))
        table = load_table(path)
        with suppress(IllegalInput):
            for _ in range(rng.choice((0, 0, 1, 5, 20))):
                table.undo()
            for _ in range(40):
                caption(table), prompt(table.roster, table.state)
                table.submit(any_input(table, rng))

    assert min(outcomes(attempt)) > COUNT // 20
