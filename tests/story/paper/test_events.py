"""The event page gives what the engine does."""

import math
from dataclasses import replace

import pytest

from game.engine.step import opening
from game.files.scenario.loading import load_battle
from game.geometry.pose import bearing, turn_between
from game.model.inputs import Rolled
from game.rules.play import Play
from game.rules.sea_events import SEA_EVENTS, hazard_acts, trigger
from game.rules.sea_events.placing import near_fighting
from game.story.paper.events import die_table
from tests.story.paper.reading import figures, part, printed, text


def rows(battle):
    """Each event's title, with its roll and its words."""
    table = part(printed(battle, "rules"), "event-table")
    return {text(row[1]): (text(row[0]), text(row[-1])) for row in table[1:]}


def rolling(battle, *rolls):
    return Play(battle, replace(opening(battle), outcomes=tuple(map(Rolled, rolls))))


@pytest.fixture(scope="module")
def open_sea(narrows):
    return replace(narrows, sea=replace(narrows.sea, islands=(), events=tuple(SEA_EVENTS)))


@pytest.mark.parametrize("count", [2, 3, 4, 5, 6, 7, 11, 36, 37, 100])
def test_every_entry_is_equally_likely_and_every_roll_has_a_row(count):
    table = die_table([str(each) for each in range(count)])
    assert len({len(rolls) for rolls in table.rows.values()}) == 1 and len(table.rows) == count
    rolls = [*(roll for each in table.rows.values() for roll in each), *table.again]
    assert len(set(rolls)) == len(rolls) == 6**table.dice
    assert len(table.again) < count


def test_an_event_listed_twice_has_twice_the_rolls():
    assert die_table(["fog", "gale", "fog"]).rows == {"fog": ("1", "2", "3", "4"), "gale": ("5", "6")}


def test_the_table_as_printed(narrows, open_sea):
    assert {title: roll for title, (roll, _) in rows(narrows).items()} == {
        "Wind shift": "1", "Gale": "2", "Fog": "3", "Kraken": "4", "Maelstrom": "5", "Roll again.": "6",
    }  # fmt: skip
    assert [roll for roll, _ in rows(open_sea).values()][::11] == ["11–13", "64–66"]


def test_only_what_can_be_drawn_is_among_the_events():
    battle = load_battle("first-blood")
    assert list(rows(battle)) == ["Wind shift", "St Elmo's fire", "Sea serpent"]
    assert "On the table from the start Kraken." in text(printed(battle, "rules"))


def test_with_no_special_cubes_nothing_can_be_drawn():
    assert part(printed(load_battle("narrows", rules={"special_cubes": 0}), "rules"), "events") is None
    page = printed(load_battle("first-blood", rules={"special_cubes": 0}), "rules")
    assert part(page, "event-table") is None and "Kraken." in text(part(page, "events"))


def test_with_no_events_listed_the_wind_shifts(narrows):
    assert list(rows(replace(narrows, sea=replace(narrows.sea, events=())))) == ["Wind shift"]


def test_the_rose_scatters_as_the_engine_does(open_sea):
    page = printed(open_sea, "cutouts")
    for face in range(1, 7):
        near, far = (near_fighting(rolling(open_sea, (face, inches))) for inches in (1, 2))
        spoke = figures(page.find(f".//*[@data-scatter='{face}']").get("d"))
        assert turn_between(bearing(near, far), bearing(spoke[:2], spoke[2:])) == pytest.approx(0, abs=0.1)
        assert math.dist(near, far) == pytest.approx(1)


def test_events_are_placed_as_the_engine_places_them(open_sea):
    spot, said = near_fighting(rolling(open_sea, (3, 6))), rows(open_sea)

    def placed(kind):
        play = rolling(open_sea, (3, 6), (1,))
        trigger(play, kind)
        return [hazard.at for hazard in play.state.hazards.values()]

    one, other = placed("fog")
    middle = (one[0] + other[0]) / 2, (one[1] + other[1]) / 2
    assert f'{math.dist(middle, spot):g}" upwind' in said["Fog"][1]
    assert f'{math.dist(one, other):g}" apart' in said["Fog"][1]
    assert f'{math.dist(*placed("squall"), spot):g}" upwind' in said["Squall"][1]
    for kind, title in (("leviathan", "Leviathan"), ("ghost_ship", "Ghost ship")):
        assert f'from {math.dist(*placed(kind), spot):g}" before it' in said[title][1]
    assert placed("kraken") == placed("maelstrom") == placed("serpent") == [pytest.approx(spot)]


def test_the_serpent_stops_where_the_page_says(open_sea):
    play = rolling(open_sea, (3, 6), (1, 1, 1))
    trigger(play, "serpent")
    (serpent,) = play.state.hazards.values()
    # A sloop lying broadside on, alone, leaves it room to rise where it stops.
    sloop = play.state.vessels["crows.1"]
    sloop = replace(sloop, pose=sloop.pose._replace(x=serpent.at[0] + 8, y=serpent.at[1], heading=0))
    serpent = replace(serpent, quarry=sloop.id)
    play.state = replace(play.state, vessels={sloop.id: sloop}, hazards={serpent.id: serpent})
    hazard_acts(play, serpent.id)
    short = math.dist(play.state.hazards[serpent.id].at, sloop.pose.point)
    assert f'stops {short:g}" short' in rows(open_sea)["Sea serpent"][1]
