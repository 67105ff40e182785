import re
from dataclasses import replace

import pytest

from game.campaign.battles import battle_for
from game.cli import main
from game.data import ASSETS, MAPS
from game.files.problems import FileError
from game.files.scenario.generator import generate_battle
from game.files.scenario.loading import parse_scenario
from game.files.scenario.warnings import scenario_warnings
from game.files.scenario.writing import scenario_text
from tests.campaign.voyaging import fresh

FRIGATE = '{ name = "Ash", class = "frigate" }'
GALLEON = '{ name = "Oak", class = "galleon" }'
ELM = '{ name = "Elm", class = "frigate" }'
RING = '[[objectives]]\nkind = "hold"\nat = [30, 18]\nradius = 3\npoints = 2\n'
ESCORT = '[[objectives]]\nkind = "escort"\nfleet = "a"\nunits = "Ash"\nedge = "E"\npoints = 2\n'


def scenario(more="", a=FRIGATE, b=ELM, east="[46, 2, 58, 34]", rounds=8, width=60):
    return f"""name = "Trial"
rounds = {rounds}
[sea]
width = {width}
height = 36
wind_from = "N"
[[zones]]
id = "west"
area = [2, 2, 14, 34]
heading = "E"
[[zones]]
id = "east"
area = {east}
heading = "W"
[[fleets]]
id = "a"
zone = "west"
units = [{a}]
[[fleets]]
id = "b"
zone = "east"
units = [{b}]
{more}"""


def block(left, top, right, bottom, kind="islands"):
    return f"[[sea.{kind}]]\noutline = {[[left, top], [right, top], [right, bottom], [left, bottom]]}\n"


def wall(gap, x=29):
    return block(x, 0, x + 2, 18 - gap / 2) + block(x, 18 + gap / 2, x + 2, 36)


LAGOON = block(22, 10, 38, 12) + block(22, 24, 38, 26) + block(22, 10, 24, 26) + block(36, 10, 38, 26)


def warnings(text):
    return scenario_warnings(text, parse_scenario(text))


def told(text):
    return [(each.place, each.cause) for each in warnings(text)]


def test_nothing_that_ships_is_warned_of():
    paths = [*MAPS.glob("*.toml"), *(ASSETS / "lessons" / "seas").glob("*.toml")]
    texts = [path.read_text(encoding="utf-8") for path in paths]
    texts += [scenario_text(generate_battle(seed, 2 + seed % 3)) for seed in range(6)]
    voyage = fresh()
    kinds = {stop.kind: stop.id for stop in voyage.stops.values() if stop.forces}
    texts += [scenario_text(battle_for(replace(voyage, path=(stop,)))) for stop in kinds.values()]
    assert len(paths) > 20 and len(kinds) > 4
    assert [warning for text in texts for warning in warnings(text)] == []


@pytest.mark.parametrize(
    ("land", "hint"), [(block(22, 10, 38, 26), "on land"), (LAGOON, "Land is in the way")]
)
def test_a_ring_on_land_or_in_a_lagoon(land, hint):
    (warning,) = warnings(scenario(land + RING))
    assert (warning.place, warning.cause) == (("objectives", 0), "no ship can reach the ring")
    assert hint in warning.suggestion


def test_a_ring_round_an_island_can_be_held():
    assert told(scenario(block(28, 16, 32, 20) + RING)) == []


def test_a_ring_under_a_fort_is_contested_by_gunfire():
    fort = '{ name = "Keep", class = "fort", at = [30, 18] }'
    ring = RING.replace("radius = 3", "radius = 0.5")
    assert told(scenario(block(29, 17, 36, 24) + ring, b=fort)) == []


def test_a_channel_is_judged_by_each_fleets_own_hulls():
    parted = [(("fleets", 1), "no ship of A can reach B, nor the other way about")]
    assert told(scenario(wall(1.1))) == parted
    assert told(scenario(wall(1.35))) == []
    assert told(scenario(wall(1.5), a=GALLEON)) == [(("fleets", 0), "no ship of A can reach B")]
    assert told(scenario(wall(1.5), a=f"{FRIGATE}, {GALLEON}")) == [
        (("fleets", 0, "units", 1), "Oak is shut in, and cannot reach any enemy")
    ]
    ring = RING.replace("30, 18", "40, 18")
    assert (("objectives", 0), "no ship of A can reach the ring") in told(
        scenario(wall(1.5) + ring, a=GALLEON)
    )


def test_a_unit_in_a_lagoon_is_found_among_ready_made_ones():
    text = scenario(LAGOON, a='{ name = "Ash", class = "frigate", at = [30, 18] }')
    sink = '[[objectives]]\nkind = "sink"\nfleet = "b"\nunit = "Ash"\npoints = 2\n'
    assert told(text.replace('zone = "west"', 'zone = "west"\nready_made = "crown"') + sink) == [
        (("fleets", 0, "units", 0), "no enemy ship can reach Ash"),
        (("objectives", 0), "no ship can reach Ash to sink her"),
    ]


def test_guns_reach_where_hulls_do_not():
    def at(name, kind, x):
        return f'{{ name = "{name}", class = "{kind}", at = [{x}, 18] }}'

    assert told(scenario(wall(1), a=at("Ash", "frigate", 24), b=at("Elm", "frigate", 36))) == []
    solid = block(29, 0, 31, 36)
    assert told(scenario(solid, a=at("Ash", "ketch", 24), b=at("Elm", "ketch", 36))) == []
    assert told(scenario(block(50, 0, 60, 36), b=at("Keep", "fort", 50.5))) == []
    forts = {"a": at("Keep", "fort", 5), "b": at("Tower", "fort", 55)}
    assert [each.suggestion for each in warnings(scenario(**forts))] == ["None of them can move."]
    assert told(scenario(a=at("Keep", "fort", 25), b=at("Tower", "fort", 35))) == []


def test_what_is_too_far_for_the_rounds():
    far = {"east": "[286, 2, 298, 34]", "width": 300}
    assert told(scenario(RING.replace("30, 18", "150, 18") + ESCORT, **far)) == [
        (("fleets", 0), 'A starts 284" from the nearest enemy: too far to meet by round 8'),
        (("objectives", 0), "no ship can reach the ring by round 8"),
        (("objectives", 1), "Ash cannot reach the east edge by round 8"),
    ]
    assert told(scenario(ESCORT, rounds=32, **far)) == []
    late = FRIGATE.replace(" }", ", arrives = 7 }")
    assert told(scenario(ESCORT, a=late)) == [
        (("objectives", 0), "Ash cannot reach the east edge by round 8")
    ]


def test_an_escort_with_no_way_out_and_a_monster_with_no_way_in():
    assert told(scenario(block(54, 0, 60, 36) + ESCORT, east="[40, 2, 52, 34]")) == [
        (("objectives", 0), "Ash cannot reach the east edge")
    ]
    monster = '[[sea.monsters]]\nkind = "serpent"\nat = [30, 18]\n'
    slay = '[[objectives]]\nkind = "slay"\nmonster = "serpent"\npoints = 2\n'
    assert told(scenario(monster + slay)) == []
    assert told(scenario(LAGOON + monster + slay)) == [
        (("objectives", 0), "no ship can reach the serpent where it starts")
    ]


def test_a_speck_points_to_the_importer_only_if_it_could_be_degrees():
    (malta,) = warnings(scenario(block(14.35, 35.8, 14.57, 35.98)))
    assert malta.place == ("sea", "islands", 0) and "import-coast" in malta.suggestion
    (pebble,) = warnings(scenario(block(200.1, 5, 200.3, 5.2, "reefs"), width=300))
    assert pebble.place == ("sea", "reefs", 0) and "import-coast" not in pebble.suggestion
    with pytest.raises(FileError, match=r"off the table.*import-coast"):
        parse_scenario(scenario(block(-4.8, 54.05, -4.3, 54.4)))


def test_outlines_that_are_buried():
    land = block(25, 2, 35, 12) + block(28, 5, 30, 7) + block(28, 5, 30, 7, "reefs")
    land += block(24, 1, 36, 13, "reefs")
    assert [place for place, _ in told(scenario(land))] == [("sea", "islands", 1), ("sea", "reefs", 0)]


def test_zones_that_are_not_what_was_meant():
    (sized,) = warnings(scenario(east="[46, 2, 12, 32]"))
    assert (sized.place, sized.line) == (("zones", 1), 13) and "[46, 2, 58, 34]." in sized.suggestion
    (swapped,) = warnings(scenario(east="[46, 34, 58, 2]"))
    assert swapped.cause == "the zone's bottom is above its top" and "width" not in swapped.suggestion
    shared = scenario().replace('zone = "east"', 'zone = "west"').replace('"W"', '"W"\ninitiative = true')
    assert [place for place, _ in told(shared)] == [("zones", 1), ("fleets", 1)]


def test_an_objective_worth_nothing():
    assert told(scenario(RING.replace("points = 2", "points = 0"))) == [
        (("objectives", 0), "this objective is worth nothing")
    ]
    assert told(scenario(ESCORT.replace("points = 2", "points = 0\nneeded = 1"))) == []


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16"])
def test_check_warns_with_the_line_and_succeeds(tmp_path, capsys, encoding):
    path = tmp_path / "mine.toml"
    path.write_text(scenario(east="[46, 2, 12, 32]").replace("area", "Area"), encoding, newline="\r\n")
    assert main(["check", str(path)]) == 0
    out, err = capsys.readouterr()
    assert ": ok" in out and re.fullmatch(r".*mine.toml: warning: line 13, zones\[2]: .*\n", err)
