import re
from dataclasses import replace
from pathlib import Path

import pytest
import shapely

from game.files import paths
from game.files.problems import FileError
from game.files.save.saves import read_save, save_battle
from game.files.scenario.catalogue import ready_made_fleets, ship_classes
from game.files.scenario.generator import generate_battle
from game.files.scenario.loading import install_scenario, list_scenarios, load_battle, parse_scenario
from game.files.scenario.schema import OBJECTIVES, keys_of
from game.files.scenario.writing import save_scenario, scenario_text
from game.geometry.pose import Pose
from game.match.match import Match
from game.model.battle import Escort, Sink, Slay
from game.rules.deployment import rearrange
from tests.kept import KEPT

# Without its pinned classes, which the tests here give.
NARROWS = (KEPT / "narrows.toml").read_text(encoding="utf-8").partition("[classes.")[0]
REFERENCE = (Path(__file__).parents[3] / "docs" / "scenarios.md").read_text(encoding="utf-8")
WHOLE, *PARTS = re.findall(r"```toml\n(.*?)```", REFERENCE, re.DOTALL)


@pytest.mark.parametrize("part", ["", *PARTS], ids=lambda part: part.partition("\n")[0])
def test_every_example_in_the_reference_loads_and_plays(part):
    battle = parse_scenario(WHOLE + part)
    assert (battle == parse_scenario(WHOLE)) == (not part)
    assert parse_scenario(scenario_text(battle)) == battle
    assert Match(replace(battle, rounds=2), ["random"] * len(battle.fleets)).play_out()


def test_the_reference_names_every_key_and_class():
    sections = ("", "rules", "sea", "monsters", "classes", "zones", "fleets", "units", *OBJECTIVES)
    names = [key for section in sections for key in keys_of(section)] + [
        *ship_classes(),
        *ready_made_fleets(),
    ]
    assert [name for name in names if not re.search(rf"[`\[.]{name}[`\].]", REFERENCE)] == []


def test_ids_are_unique_whatever_the_names():
    text = NARROWS
    for old, new in [("Firebrand", "Widow"), ("Cinder", "Widow"), ("Raven", "Land"), ("Crows", "黒鴉")]:
        text = text.replace(old, new)
    battle = parse_scenario(text.replace("Foxes", "Red").replace("Sparks", "!!!"))
    assert [unit.id for unit in battle.fleets[1].units] == [
        "unit",
        "red-widow",
        "ember-queen",
        "red-widow-2",
        "red-red",
    ]
    assert {"黒鴉.3", "widow", "black-land"} <= set(battle.ships)
    assert parse_scenario(scenario_text(battle)) == battle


def test_classes_and_overrides():
    classes = '[classes.frigate]\nhull = 11\n[classes."Sea Wasp"]\nlike = "frigate"\ntraits = "ram"\n'
    text = NARROWS.replace('"Raven", class = "frigate"', '"Raven", class = "sea wasp", speed = 3') + classes
    units = parse_scenario(text).units
    assert units["widow"].ship == replace(ship_classes()["frigate"], hull=11)
    wasp = replace(units["widow"].ship, id="sea_wasp", name="Sea wasp", speed=3, traits=("ram",))
    assert units["raven"].ship == wasp


@pytest.mark.parametrize(
    "numbers",
    [
        "length=0.5\nbeam=0.2\nspeed=0\nturn_radius=0.5\nhull=1\ncrew=1\nbroadside=0\nbow=0\ncommand=0\npoints=0",
        "length=10\nbeam=10\nspeed=60\nturn_radius=60\nhull=200\ncrew=60\nbroadside=40\nbow=40\ncommand=20",
    ],
    ids=["least", "most"],
)
@pytest.mark.parametrize("seat", ["ensign", "captain", "admiral"])
def test_classes_at_their_limits_can_be_played(numbers, seat):
    fleets = [("a", "[0, 0, 12, 12]", "E"), ("b", "[18, 0, 30, 12]", "W")]
    text = 'name="x"\nrounds=2\n[sea]\nwidth=30\nheight=12\nwind_from=0\nevents="kraken"\n'
    text += f"[classes.frigate]\n{numbers}\n"
    for name, area, heading in fleets:
        text += f'[[zones]]\nid="{name}"\narea={area}\nheading="{heading}"\n'
        text += f'[[fleets]]\nid="{name}"\nzone="{name}"\nunits={{name="Ship", class="frigate"}}\n'
    match = Match(parse_scenario(text), [seat, "random"])
    assert match.play_out()
    assert read_save(save_battle(match.record())) == match.record()


def test_a_position_and_a_heading_each_stand_alone():
    text = NARROWS.replace('"Widow",', '"Widow", at = [20, 18],').replace(
        '"Cinder",', '"Cinder", heading = "NW",'
    )
    units, usual = parse_scenario(text).units, parse_scenario(NARROWS).units
    assert units["widow"].berths[0].pose == Pose(20, 18, 90)
    assert units["cinder"].berths[0].pose == usual["cinder"].berths[0].pose._replace(heading=315)


def test_objectives_name_units_and_monsters():
    text = NARROWS + (
        '[[sea.monsters]]\nkind = "kraken"\nat = [30, 18]\n'
        '[[objectives]]\nkind = "slay"\nmonster = "Kraken"\npoints = 5\n'
        '[[objectives]]\nkind = "sink"\nfleet = "red"\nunit = "night regent"\npoints = 4\ndecisive = true\n'
        '[[objectives]]\nkind = "escort"\nfleet = "red"\nunits = ["Foxes"]\nedge = "west"\npoints = 1\n'
    )
    assert parse_scenario(text).objectives[1:] == (
        Slay("kraken:1", 5),
        Sink("red", "night-regent", 4, True),
        Escort("red", ("foxes",), "W", 1),
    )


def test_rules_given_as_text_replace_the_scenarios():
    battle = load_battle(
        "narrows", sequencer="Command", rules={"special-cubes": "3", "must_activate_two": "yes"}
    )
    assert (battle.sequencer, battle.rules.special_cubes, battle.rules.must_activate_two) == (
        "command",
        3,
        True,
    )
    with pytest.raises(FileError, match='Did you mean "special_cubes"'):
        load_battle("narrows", rules={"special_cube": 1})


def test_one_broken_file_hides_nothing_and_an_edit_is_picked_up():
    folder = paths.scenarios_dir()
    folder.mkdir(parents=True)
    (folder / "broken.toml").write_text("name = ")
    (folder / "narrows.toml").write_text(NARROWS.replace("rounds = 8", "rounds = 3"))
    (folder / "From Notepad.TOML.txt").write_text(NARROWS)
    listing = {each.id: each for each in list_scenarios()}
    assert [name for name, each in listing.items() if each.error] == ["broken"]
    assert (listing["narrows"].battle.rounds, load_battle("my-narrows").rounds) == (8, 3)
    assert not listing["From Notepad"].shipped
    (folder / "broken.toml").write_text(NARROWS)
    assert load_battle("broken").name == "The Narrows"


def test_installing_never_replaces_a_file(tmp_path):
    dropped, installed = tmp_path / "mine.toml", []
    for rounds in (3, 3, 4):
        dropped.write_text(NARROWS.replace("rounds = 8", f"rounds = {rounds}"))
        installed.append(install_scenario(dropped).name)
    assert installed == ["mine.toml", "mine.toml", "mine-2.toml"]


def test_every_shipped_scenario_is_written_back_unchanged():
    for each in list_scenarios():
        assert parse_scenario(scenario_text(each.battle), battle_id=each.id) == each.battle


def test_a_set_up_is_saved_with_its_positions_and_rules():
    battle = load_battle("narrows", sequencer="command", rules={"redraw_specials": True})
    battle = rearrange(battle, "widow", battle.units["widow"].berths[0].pose._replace(x=11.3, heading=77.7))
    path = save_scenario(battle, 'Мой "бой" \\ 1/2')
    assert load_battle(path) == replace(battle, id=path.stem, name='Мой "бой" \\ 1/2')


@pytest.mark.parametrize("fleets", [2, 3, 4])
def test_generated_maps_repeat_and_are_navigable(fleets):
    widest = max(ship.beam for ship in ship_classes().values() if not ship.anchored)
    seas = set()
    for seed in range(4):
        battle = generate_battle(seed, fleets)
        sea = battle.sea
        water = shapely.box(0, 0, sea.width, sea.height) - shapely.union_all(
            [*map(shapely.Polygon, sea.islands)]
        )
        # One piece of water has room for two hulls abreast, and holds the rings and every zone's middle.
        fairway = max(shapely.get_parts(water.buffer(-widest)), key=lambda part: part.area)
        places = [goal.at for goal in battle.objectives if goal.kind == "hold"]
        places += [shapely.box(*zone.area).centroid for zone in battle.zones]
        assert all(fairway.contains(shapely.Point(place)) for place in places)
        assert len(battle.fleets) == fleets
        assert sea.islands
        seas.add(sea)
    assert len(seas) == 4
    assert generate_battle(3, fleets) == battle
