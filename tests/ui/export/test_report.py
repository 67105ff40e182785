import math
from dataclasses import replace
from html.parser import HTMLParser
from itertools import combinations

import pytest

from game.data import EXAMPLE_SAVES
from game.files.save.saves import read_save
from game.geometry.capsule import circle, gap
from game.match.match import Match
from game.model.events import VesselLost, VesselMoved
from game.model.turn_events import UnitActivated
from game.story.statistics import summarise
from game.ui.export.excerpts import last_look, rounds_of, turning_points, whole_battle
from game.ui.export.film import Film
from game.ui.export.prose import turning_point_prose
from game.ui.export.report import battle_report
from game.ui.export.round_maps import letter_height, round_map, waters_fought_in
from tests.kept import two_against_two

HOSTILE = '"><script>alert(1)</script>{{ 7*7 }}&amp;'


class Page(HTMLParser):
    def __init__(self, html):
        super().__init__()
        self.tags, self.text = [], ""
        self.feed(html)

    def handle_starttag(self, tag, attributes):
        self.tags.append((tag, dict(attributes)))

    def handle_data(self, data):
        self.text += data

    def having(self, tag, kind=""):
        return [each for name, each in self.tags if name == tag and kind in each.get("class", "")]


def summary_of(record):
    return summarise(record.battle, record.opening, record.events)


def report(record, excerpt=None):
    excerpt = excerpt or whole_battle(record, summary_of(record))
    return Page(battle_report(record, excerpt, (320, 180), lambda done: None))


def test_the_report_has_every_round_activation_and_sinking_and_needs_nothing_else(narrows):
    page, summary, events = report(narrows), summary_of(narrows), narrows.events
    assert len(page.having("svg", "map")) == narrows.state.round
    lost = [each for each in events if isinstance(each, VesselLost) and each.fate in ("sunk", "taken")]
    assert len(page.having("g", "wreck")) == len(page.having("g", "tag")) == len(lost) > 0
    assert len(page.having("polyline", "track")) >= sum(isinstance(each, VesselMoved) for each in events)
    acted = [each for each in events if isinstance(each, UnitActivated)]
    strip = [each for each in page.having("li") if "special" not in each["class"]]
    for cube, event in zip(strip, acted, strict=True):
        assert narrows.battle.name_of(event.unit) in cube["title"]
        assert ("gift" in cube["class"]) == (event.drawer != event.fleet)
    assert all(moment.text in page.text for moment in summary.turning_points)
    assert all(
        f"{luck.hits.got} hits {luck.hits.expected:.1f} expected" in page.text
        for luck in summary.luck.values()
    )
    links = [value for _, each in page.tags for key, value in each.items() if key in ("src", "href")]
    assert len(page.having("img")) == len(summary.turning_points)
    assert all(link.startswith(("#", "data:")) for link in links)


def test_a_report_of_one_round_has_only_that(narrows):
    page = report(narrows, rounds_of(narrows)[2])
    assert [each["aria-label"] for each in page.having("svg", "map")] == ["Map of round 2"]
    assert "Luck in round 2" in page.text
    assert len(page.having("img")) == sum(each.round == 2 for each in summary_of(narrows).turning_points)


@pytest.mark.parametrize("played", [False, True])
def test_names_stay_text(played):
    battle, name = two_against_two(), HOSTILE + "\u202e"

    def renamed(unit):
        return replace(unit, name=name, berths=tuple(replace(berth, name=name) for berth in unit.berths))

    fleets = (replace(each, name=name, units=tuple(map(renamed, each.units))) for each in battle.fleets)
    match = Match(replace(battle, name=name, credit=name, fleets=tuple(fleets)), ["ensign"] * 4, 1)
    if played:
        match.play_out()
    page = report(match.record())
    assert not page.having("script")
    assert HOSTILE in page.text
    assert "\u202e" not in page.text
    assert ("Not yet decided" in page.text) != played


def test_a_turning_point_in_prose(narrows):
    span, film = turning_points(narrows, summary_of(narrows))[2].events, Film(narrows, (320, 180))
    told = turning_point_prose(narrows.battle, film.entries(span), film.entries([span.start - 1])[0].readout)
    assert told.endswith(
        "Two volleys, one of them raking, scored five hits, against 3.2 expected. "
        "Firebrand lost 2 hull, and sank. Sparks I lost 1 hull, and sank. "
        "That made the score Black fleet 21, Red fleet 16."
    )


def test_the_last_picture_still_has_the_beaten_fleet(narrows):
    position = last_look(narrows.events, range(len(narrows.events)))
    state = Film(narrows, (320, 180)).entries([position - 1])[0].after
    assert {vessel.fleet for vessel in state.afloat()} == {"black", "red"}
    assert {vessel.fleet for vessel in narrows.state.afloat()} == {"black"}


def test_a_round_takes_in_its_reinforcements():
    match = Match(two_against_two(swan=2), ["random"] * 4, 1)
    match.play_out()
    record = match.record()
    rounds = rounds_of(record)
    assert record.events[rounds[2].events.start].type == "unit_arrived"
    assert [index for each in rounds.values() for index in each.events] == list(range(len(record.events)))


def test_a_wrecks_letter_is_near_it_and_on_no_living_ship_or_other_letter():
    record = read_save(EXAMPLE_SAVES / "hunt-for-the-leviathan.blindtide")
    battle, film = record.battle, Film(record, (320, 180))
    view = waters_fought_in(battle, film.entries(range(len(record.events))))
    em = letter_height(battle, view)
    maps = [round_map(battle, film.entries(each.events), view) for each in rounds_of(record).values()]
    assert max(len(each.tags) for each in maps) > 3
    for chart in maps:
        for vessel, (_, at) in chart.tags.items():
            assert math.dist(at, chart.wrecks[vessel].point) < 4 * em
            assert all(gap(circle(at, em / 2), battle.hull(v.id, v.pose)) > 0 for v in chart.state.afloat())
        for (letter, at), (other, there) in combinations(chart.tags.values(), 2):
            assert letter != other and math.dist(at, there) > 1.4 * em
