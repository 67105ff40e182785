import re
import tomllib
from dataclasses import asdict
from pathlib import Path

import pytest

from game import FileError, Match, load_battle, load_match, save_match, threats
from game.data import ASSETS
from game.files.scenario.catalogue import naval_numbers
from game.files.scenario.loading import parse_scenario
from game.files.scenario.numbers import leaves, number_at, number_bounds, number_keys
from game.files.scenario.writing import scenario_text
from game.model.inputs import TriggerEvent
from game.rules.sea_events import SEA_EVENTS
from game.story.paper.sheet import sheet_html
from game.story.rulebook import rulebook

PATH = Path(__file__).parents[1] / "fixtures" / "everything.toml"
TEXT = PATH.read_text(encoding="utf-8")
LISTS = {
    "points_of_sail": ([[180, 0]], [[1, 2], [180, 2]]),
    "range_bands": ([[1, 2]], [[60, 6]]),
    "withdraw_share": ([1, 100], [100, 100]),
    "lob_range": ([0, 1], [60, 60]),
}
EXTREMES = {**number_bounds(), **LISTS}


def changed(**rules):
    return load_battle(PATH, rules=rules)


def at_bound(end):
    return changed(numbers={key: ends[end] for key, ends in EXTREMES.items()})


def test_every_shipped_number_is_a_key_and_is_within_its_bounds():
    shipped = tomllib.loads((ASSETS / "rules.toml").read_text(encoding="utf-8"))
    assert {".".join(path) for path, _ in leaves(shipped)} == set(number_keys()) == set(EXTREMES)
    assert changed(numbers=shipped).numbers == naval_numbers()


def test_the_reference_states_every_bound():
    page = (ASSETS.parent / "docs" / "scenarios.md").read_text(encoding="utf-8")
    rows = re.findall(
        r"^\| (.*?) \| (.*?) \|", page.partition("## Numbers")[2].partition("## The sea")[0], re.M
    )
    for key, (least, most) in number_bounds().items():
        name = key.rpartition(".")[2] if key.startswith("events.") else key
        (values,) = (values for keys, values in rows if f"`{name}`" in keys)
        assert values.startswith(f"{least} to ") and re.search(rf"to {most}\b", values), key


@pytest.mark.parametrize("end", [0, 1])
def test_a_battle_with_every_number_at_a_bound_is_played_written_and_saved(end, tmp_path):
    battle = at_bound(end)
    assert all(number_at(battle.numbers, key) == ends[end] for key, ends in number_bounds().items())
    assert parse_scenario(scenario_text(battle), battle_id=battle.id) == battle
    assert "<h1>Sail and fire</h1>" in sheet_html(battle)
    match = Match(battle, ["captain", "random"], 1, referee=True)
    for name in SEA_EVENTS:
        match.submit(TriggerEvent(name))
    assert all(each.expected_damage >= 0 for each in threats(battle, match.state, "vigil"))
    assert match.play_out()
    save_match(match, tmp_path / "battle.blindtide")
    assert load_match(tmp_path / "battle.blindtide").battle == battle


def test_a_number_past_either_bound_is_refused_by_name():
    for key, (least, most) in number_bounds().items():
        for value, words in ((least - 1, "at least"), (most + 1, "at most")):
            with pytest.raises(FileError, match=f"numbers.{key}: must be {words}"):
                parse_scenario(f"{TEXT}\n[numbers]\n{key} = {value}")


def test_every_number_changes_the_rulebook_or_the_paper():
    usual, paper = rulebook(naval_numbers()), sheet_html(changed())
    for key, ends in EXTREMES.items():
        if key == "events.ghost_ship.radius":
            continue  # only its picture has a size
        (value, *_) = (each for each in ends[::-1] if each != number_at(naval_numbers(), key))
        battle = changed(numbers={key: value})
        # A body's size is not in words, but is that of its cut-out.
        assert rulebook(battle.numbers) != usual or (
            key.endswith("radius") and sheet_html(battle) != paper
        ), key


def test_the_rulebook_rounds_no_distance_and_has_the_bands_that_shot_reaches():
    numbers = changed(numbers={"boarding_range": 0.25, "range_bands": [[8, 3]]}).numbers
    text = " ".join(rule.text for chapter in rulebook(numbers) for rule in chapter.rules)
    assert 'within 0.25" of an enemy' in text and '3+ within 8" and 6 within 15"' in text


@pytest.mark.parametrize(
    ("typed", "flags"),
    [
        ("[numbers]\nWarp-Distance = '3'", {"numbers.warp_distance": 3}),
        ("[numbers]\nshot_reach = { chain = 12 }", {"Numbers.Shot Reach.chain": " 12 "}),
        ("[numbers.events.Kraken]\ndice = 6.0", {"numbers": {"events": {"kraken": {"dice": 6}}}}),
        ("[numbers]\nrange_bands = [[4, 3], [9, 5]]", {"numbers.range_bands": "[[4,3], [9,5]]"}),
        (
            "[classes.frigate]\nhull = 12\nlength = 6",
            {"classes.frigate.hull": "12", "classes.Frigate.length": 6},
        ),
        ("[classes.sloop]\ntraits = ['ram', 'oared']", {"classes.sloop.traits": "[ram, 'oared']"}),
    ],
)
def test_a_flag_gives_the_battle_that_typing_it_would(typed, flags):
    battle = changed(**flags)
    assert battle == parse_scenario(f"{TEXT}\n{typed}", battle_id=battle.id) != changed()


def test_a_flag_beats_the_scenario_but_not_a_unit_and_reaches_classes_like_it(tmp_path):
    path = tmp_path / "own.toml"
    own = "[numbers]\nway = 0.25\nram_dice = 2\n[classes.razee]\nlike = 'frigate'\nspeed = 3"
    path.write_text(TEXT.replace('"Beak", class = "galley"', '"Beak", class = "razee"') + own)
    rules = {"classes.frigate.hull": 12, "classes.razee.speed": 5, "numbers.way": 1, "round_bonus": 3}
    battle = load_battle(path, rules=rules)
    assert [battle.ships[unit].hull for unit in ("scourge", "beak", "vigil")] == [12, 12, 7]
    assert (battle.ships["beak"].speed, battle.rules.round_bonus) == (5, 3)
    assert asdict(battle.numbers) == asdict(naval_numbers()) | {"way": 1, "ram_dice": 2}


@pytest.mark.parametrize(
    ("key", "value", "words"),
    [
        ("numbers.warp_distnace", 3, 'Did you mean "warp_distance"?'),
        ("numbers.kraken.dice", 3, 'Did you mean "events.kraken.dice"?'),
        ("numbers.events.kraken.dic", 3, 'Did you mean "dice"?'),
        ("numbers.events.calm.hull", 3, "Choose from: factor."),
        ("numbers.shot_reach", 3, "such as shot_reach.round"),
        ("numbers", 3, "say which number"),
        ("numbers.ram_dice", "2.5", "numbers.ram_dice: must be a whole number"),
        ("numbers.way", "nan", "numbers.way: must be an ordinary number"),
        ("numbers.way", True, "numbers.way: must be a number"),
        ("numbers.lob_range", "[9,4]", "must not be more than the second"),
        ("numbers.lob_range", "9", "must be [least, most]"),
        ("numbers.range_bands", "[]", "must not be empty"),
        ("numbers.range_bands", "[[5,4],[5,5]]", "a higher number"),
        ("numbers.range_bands", "[[5,7]]", "numbers.range_bands[1][2]: must be at most 6"),
        ("numbers.points_of_sail", "[[90,1]]", "must start with 180"),
        ("warp_distance", 3, 'Did you mean "numbers.warp_distance"?'),
        ("frigate.hull", 3, 'Did you mean "classes.frigate.hull"?'),
        ("classes.frigat.hull", 3, 'Did you mean "frigate"?'),
        ("classes.frigate.hul", 3, 'Did you mean "hull"?'),
        ("classes.frigate", 3, "classes.NAME.KEY"),
        ("classes.frigate.hull", 0, "classes.frigate.hull: must be at least 1"),
        ("classes.frigate.beam", 9, "is more than the length"),
        ("least_allowance", 0, "must be at least 1"),
    ],
)
def test_a_mistake_is_named(key, value, words):
    with pytest.raises(FileError, match=re.escape(words)):
        changed(**{key: value})


def test_a_file_s_mistakes_come_together_with_their_lines():
    with pytest.raises(FileError) as refusal:
        parse_scenario(
            f"{TEXT}[numbers]\nwya = 1\n[numbers.events.fog]\ncount = 99".replace("special_cubes", "way")
        )
    last = TEXT.count("\n")
    assert [(each.line, each.place[-1]) for each in refusal.value.problems[1:]] == [
        (last + 2, "wya"),
        (last + 4, "count"),
    ]
    assert refusal.value.problems[0].suggestion == 'It belongs in "numbers".'
