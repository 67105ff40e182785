import math
from dataclasses import replace

import pytest

from game.files.scenario.catalogue import naval_numbers, ship_classes
from game.files.scenario.loading import load_battle
from game.model.numbers import HouseRules
from game.story.classes import class_entries, how_to_beat, how_to_use
from game.ui.art import text
from game.ui.lessons.script import FOLDER
from game.ui.pages.rule_diagrams import rule_diagrams
from game.ui.pages.rulebook import RulebookScreen
from tests.kept import kept
from tests.ui.driver import Driver

NUMBERS, CLASSES = naval_numbers(), ship_classes()
FRIGATE = CLASSES["frigate"]


def words_of(diagram):
    return " | ".join(label.words for label in diagram.labels)


@pytest.mark.parametrize(
    ("rule", "change", "words"),
    [
        ("moving", {"way": 1 / 3}, 'at least 3"'),
        ("wind", {"points_of_sail": ((45, 1 / 3), (180, 1))}, 'within 45°: 3"'),
        ("sea_room", {"sea_room": 2}, '2" of sea room'),
        ("batteries", {"range_bands": ((7, 3), (12, 6))}, '3+ | 7"'),
        ("weather_gauge", {"gauge_angle": 50}, "50°"),
        ("raking", {"rake_angle": 25}, "25°"),
        ("boarding", {"boarding_needs": 6}, "5 dice at 6: 1 hit"),
    ],
)
def test_a_diagram_s_picture_and_words_follow_the_numbers(rule, change, words):
    usual, other = (rule_diagrams(n, FRIGATE, None)[rule] for n in (NUMBERS, replace(NUMBERS, **change)))
    assert words in words_of(other) and words not in words_of(usual)
    assert (other.shapes, other.tokens) != (usual.shapes, usual.tokens)


def test_diagrams_show_the_battle_s_own_bag_and_frigate():
    battle = replace(load_battle(FOLDER / "seas" / "duel.toml"), rules=HouseRules(2, units_per_half_cube=0))
    diagrams = rule_diagrams(NUMBERS, FRIGATE, battle)
    assert [token.what for token in diagrams["B5"].tokens] == ["bag", "black", "red", "special"]
    assert "4 cubes" in words_of(diagrams["B5"]) and "bow: 0 dice" in words_of(diagrams["batteries"])
    water = diagrams["moving"].shapes[0].points
    assert max(math.hypot(*point) for point in water) == pytest.approx(battle.ships["widow"].speed)


def test_a_battle_s_classes_come_first_with_their_own_numbers():
    entries = class_entries(CLASSES, load_battle(FOLDER / "seas" / "duel.toml"))
    own = [(entry.units, entry.ship.hull, entry.standard.hull, entry.colour) for entry in entries[:2]]
    assert own == [(("Widow",), 10, 10, "black"), (("Firebrand",), 6, 10, "red")]
    assert [entry.ship for entry in entries[2:]] == list(CLASSES.values())


def test_advice_follows_the_numbers():
    assert "4 dice into 6" in how_to_use(FRIGATE, NUMBERS)
    assert "5 dice into 8" in how_to_use(replace(FRIGATE, broadside=5), NUMBERS)
    assert "no guns" in how_to_use(replace(FRIGATE, broadside=0, bow=0), NUMBERS)
    assert "from astern, where no gun bears; 5 hits will halve" in how_to_beat(FRIGATE, NUMBERS)
    assert "either end" in how_to_beat(replace(FRIGATE, bow=0), NUMBERS)
    assert "1 hit will sink" in how_to_beat(replace(FRIGATE, hull=1), NUMBERS)
    assert "mortar" not in how_to_use(replace(CLASSES["ketch"], bow=0), NUMBERS)
    assert len({how_to_use(ship, NUMBERS) for ship in CLASSES.values()}) == len(CLASSES)


@pytest.mark.parametrize("work", [Driver.click, Driver.press])
@pytest.mark.parametrize("in_battle", [False, True])
def test_every_page_is_reached_and_fits_a_small_window(work, in_battle, monkeypatch):
    shorten = text.shorten

    def never_cut(words, *room):
        assert shorten(words, *room) == text.clean(words)
        return text.clean(words)

    monkeypatch.setattr(text, "shorten", never_cut)
    with Driver(lambda app: RulebookScreen(app, kept("narrows") if in_battle else None)) as driver:
        book = driver.scene
        work(driver, "chapter.classes")
        for entry in book.classes.entries:
            work(driver, f"class.{entry.id}")
            assert book.classes.chosen is entry and not driver.layout_faults()
            assert not book.controls.scrolls[f"page.{entry.id}"].limit, entry.id
        for rule in book.diagrams:
            driver.app.replace(RulebookScreen(driver.app, rule=rule))
            driver.frame()
            driver.frame()
            place = driver.controls[f"rule.{rule}"]
            assert place.clip.contains(place.rect)


def test_the_search_finds_a_class():
    with Driver(RulebookScreen) as driver:
        driver.click("search")
        driver.type("ketch mortar")
        assert [rule.title for rule in driver.scene.shown().rules] == ["Bomb ketch"]
