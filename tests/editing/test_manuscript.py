import json
import re
import subprocess
import sys
import time
from dataclasses import replace
from random import Random

import pytest

from game.data import MAPS
from game.editing import drafts
from game.editing import operations as do
from game.editing.manuscript import BLANK, Manuscript
from game.editing.patching import tables_of
from game.editing.pieces import traced
from game.editing.playtest import Playtest
from game.editing.sketch import Sketch
from game.files import paths
from game.files.problems import FileError
from game.files.scenario.loading import load_battle, parse_scenario
from game.match.match import Match
from game.model.battle import Escort, Sink, Slay
from game.model.events import VolleyFired
from game.model.inputs import IllegalInput

SQUARE = ((20, 10), (30, 10), (30, 20), (20, 20))
SHIPPED = sorted(MAPS.glob("*.toml"))


def edit(manuscript, operation, *arguments, **more):
    manuscript.change(operation(manuscript.sketch, *arguments, **more))
    return manuscript.sketch.piece(manuscript.selected)


def titled(manuscript, title):
    return next(piece for piece in manuscript.sketch.pieces if piece.title == title)


@pytest.mark.parametrize("path", SHIPPED, ids=lambda path: path.stem)
def test_a_shipped_scenario_is_saved_as_a_copy_with_the_same_text_and_battle(path):
    manuscript = Manuscript.open(path.stem)
    copy = manuscript.save()
    assert copy == paths.scenarios_dir() / path.name
    assert copy.read_bytes() == path.read_bytes()
    assert replace(manuscript.sketch.battle, id=path.stem) == load_battle(copy) == load_battle(path)
    assert manuscript.save() == copy


def test_an_edit_keeps_every_other_key_comment_and_line_ending(tmp_path):
    extra = "\n# Mine\n[classes.frigate]\nhull = 12  # stout\n\n[unheard_of]\nkey = 1\n"
    path = tmp_path / "mine.toml"
    path.write_bytes((BLANK + extra).replace("\n", "\r\n").encode())
    before, manuscript = path.read_bytes(), Manuscript.open(path)
    manuscript.change([(("rounds",), 5)])
    manuscript.save()
    assert path.read_bytes() == before.replace(b"rounds = 8", b"rounds = 5")


def test_undo_and_redo_go_through_every_step_and_a_run_is_one():
    manuscript, texts = Manuscript(), [BLANK]
    for step in ((do.add_outline, "island", SQUARE), (do.add_fog, (5, 5)), (do.add_fleet,)):
        edit(manuscript, *step)
        texts.append(manuscript.text)
    for name in ("G", "Gu", "Gull"):
        manuscript.change([(("name",), name)], "name")
    for text in texts[::-1]:
        manuscript.undo()
        assert manuscript.text == text
    assert not (manuscript.can_undo or manuscript.unsaved)
    for _ in texts:
        manuscript.redo()
    assert (manuscript.sketch.battle.name, manuscript.can_redo) == ("Gull", False)


def test_a_mistake_is_drawn_blamed_and_saved():
    manuscript = Manuscript()
    edit(manuscript, do.add_outline, "island", SQUARE)
    ship = edit(manuscript, do.add_ship, "red", "sloop", (25, 15), 90)
    monster = edit(manuscript, do.add_monster, "kraken", (21, 19))
    sketch = manuscript.sketch
    assert {each.title for mistake in sketch.mistakes for each in sketch.blamed(mistake)} == {
        ship.title,
        monster.title,
    }
    assert sketch.battle.units[ship.subject].berths[0].pose == (25, 15, 90)
    assert titled(manuscript, "Cinder").pose == parse_scenario(BLANK).units["cinder"].berths[0].pose
    assert Manuscript.open(manuscript.save()).text == manuscript.text


def test_moving_one_ship_moves_no_other_and_a_zone_takes_its_ships():
    manuscript = Manuscript.open("narrows")
    before = {piece.title: piece.centre for piece in manuscript.sketch.of_kind("ship")}
    widow = titled(manuscript, "Widow")
    edit(manuscript, do.reshape, widow, widow.moved(1, 0))
    zone = titled(manuscript, "Zone west")
    edit(manuscript, do.reshape, zone, zone.moved(0, 2))
    for piece in manuscript.sketch.of_kind("ship"):
        x, y = before[piece.title]
        wanted = x + (piece.title == "Widow"), y + 2 * (x < 30)
        assert piece.centre == pytest.approx(wanted, abs=0.06)
    edit(manuscript, do.draw_up, "black")
    assert "at = " not in manuscript.text.partition("[[fleets]]")[2]


def test_a_ready_made_fleet_is_listed_when_one_of_its_ships_changes():
    text = BLANK.replace('zone = "east"', 'zone = "east"\nready_made = "corsairs"')
    manuscript = Manuscript(text)
    before, ship = manuscript.sketch.battle.units, manuscript.sketch.of_kind("ship")[2]
    manuscript.change([((*ship.place, "hull"), 3)])
    after = parse_scenario(manuscript.text).units
    assert "ready_made" not in manuscript.text
    assert after.keys() == before.keys()
    assert [key for key in before if before[key].ship != after[key].ship] == [ship.subject]


def test_objectives_follow_a_renamed_ship_and_go_with_a_deleted_one():
    manuscript = Manuscript()
    first = edit(manuscript, do.add_monster, "serpent", (20, 30))
    monster = edit(manuscript, do.add_monster, "kraken", (27, 8))
    for kind, target in (("sink", "Raven"), ("escort", "Raven"), ("slay", monster.title)):
        edit(manuscript, do.add_objective, kind, (0, 0), titled(manuscript, target))
    edit(manuscript, do.rename, titled(manuscript, "Raven"), "Rook")
    edit(manuscript, do.remove, first)
    edit(manuscript, do.rename, titled(manuscript, "Kraken"), "leviathan")
    wanted = Sink("red", "rook", 5), Escort("black", ("rook",), "E", 5), Slay("leviathan:quarry", 8)
    assert parse_scenario(manuscript.text).objectives == wanted
    edit(manuscript, do.duplicate, titled(manuscript, "Rook"))
    edit(manuscript, do.remove, titled(manuscript, "Rook"))
    assert parse_scenario(manuscript.text).objectives == wanted[2:]


def aims(manuscript):
    """Each objective's quarry, by where it lies."""
    battle = parse_scenario(manuscript.text)
    spots = {unit.id: unit.berths[0].pose.point for unit in battle.units.values()}
    spots |= {each.subject: each.centre for each in manuscript.sketch.of_kind("monster")}
    return [spots[goal.unit if isinstance(goal, Sink) else goal.monster] for goal in battle.objectives]


@pytest.mark.parametrize("quarry", range(4))
@pytest.mark.parametrize("renamed", range(4))
def test_a_name_that_is_typed_through_anothers_changes_no_objective(quarry, renamed):
    manuscript = Manuscript()
    for fleet, at in (("black", (20, 8)), ("red", (30, 30))):
        edit(manuscript, do.add_ship, fleet, "galleon", at, 0)
    edit(manuscript, do.add_objective, "sink", (0, 0), manuscript.sketch.of_kind("ship")[quarry])
    wanted = aims(manuscript)
    for name in (*(each.title for each in manuscript.sketch.of_kind("ship")), "Cinder II"):
        edit(manuscript, do.rename, manuscript.sketch.of_kind("ship")[renamed], name)
        assert aims(manuscript) == wanted


def test_a_monster_that_is_stepped_through_anothers_kind_changes_no_objective():
    monsters = (
        '[[sea.monsters]]\nkind = "serpent"\nat = [20, 30]\n[[sea.monsters]]\nkind = "kraken"\nat = [27, 8]'
    )
    manuscript = Manuscript(
        f'{BLANK}{monsters}\n[[objectives]]\nkind = "slay"\nmonster = "kraken"\npoints = 8\n'
    )
    for kind in ("kraken", "leviathan"):
        edit(manuscript, do.rename, manuscript.sketch.of_kind("monster")[0], kind)
        assert aims(manuscript) == [(27, 8)]


@pytest.mark.parametrize("word", ["Cinder", "red-cinder"])
@pytest.mark.parametrize("deed", ["remove", "transfer", "remove_fleet"])
def test_an_objective_outlasts_its_quarrys_namesake(word, deed):
    goal = f'[[objectives]]\nkind = "sink"\nfleet = "white"\nunit = "{word}"\npoints = 5\n'
    manuscript = Manuscript(BLANK.replace("Raven", "Cinder") + goal)
    edit(manuscript, do.add_fleet)
    manuscript.change([(("fleets", 0, "team"), "Allies"), (("fleets", 2, "team"), "Allies")])
    wanted, namesake = aims(manuscript), titled(manuscript, "Cinder")
    given = {"remove": [namesake], "transfer": [namesake, "white"], "remove_fleet": ["black"]}[deed]
    if deed != "remove_fleet":
        edit(manuscript, do.add_ship, "black", "galleon", (20, 30), 0)
        given[0] = titled(manuscript, "Cinder")
    edit(manuscript, getattr(do, deed), *given)
    assert aims(manuscript) == wanted


def test_a_zone_cannot_take_anothers_name_and_with_it_its_fleet():
    manuscript = Manuscript()
    with pytest.raises(IllegalInput, match="Another zone is called East"):
        edit(manuscript, do.rename, titled(manuscript, "Zone west"), "East")
    edit(manuscript, do.rename, titled(manuscript, "Zone west"), "eastern")
    assert [fleet.zone for fleet in manuscript.sketch.battle.fleets] == ["eastern", "east"]


def test_a_fleet_is_refused_while_its_ships_class_has_a_mistake():
    with pytest.raises(IllegalInput, match="Mend the class frigate"):
        edit(Manuscript(BLANK + "[classes.frigate]\nbeam = 9\n"), do.add_fleet)


def test_a_number_where_a_list_belongs_stops_no_edit():
    goal = '[[objectives]]\nkind = "sink"\nfleet = "red"\nunit = "Raven"\npoints = 5\nunits = 5\n'
    manuscript = Manuscript(BLANK.replace("[sea]", "[sea]\nevents = 9") + goal)
    edit(manuscript, do.set_chances, "fog", 1)
    edit(manuscript, do.remove, titled(manuscript, "Raven"))
    assert manuscript.sketch.battle.sea.events == ("fog",)
    assert not manuscript.sketch.value(("objectives",))


def test_an_opposite_ship_joins_the_other_fleet():
    manuscript = Manuscript()
    ship = edit(manuscript, do.add_ship, "black", "galleon", (8, 9), 90)
    copy = edit(manuscript, do.duplicate, ship, opposite=True)
    assert (do.fleet_of(manuscript.sketch, copy).id, copy.pose) == ("red", (46, 29, 270))


def test_carving_parts_an_island_and_makes_no_lake():
    manuscript = Manuscript()
    edit(manuscript, do.add_outline, "island", SQUARE)
    with pytest.raises(IllegalInput, match="lake"):
        edit(manuscript, do.carve, ((24, 14), (26, 14), (25, 16)))
    edit(manuscript, do.carve, ((23, 0), (25, 0), (25, 30), (23, 30)))
    assert [piece.area for piece in manuscript.sketch.of_kind("island")] == [50, 30]


@pytest.mark.parametrize("seed", range(5))
def test_any_scribble_gives_a_legal_outline(seed):
    rng, manuscript = Random(seed), Manuscript()
    edit(
        manuscript,
        do.add_outline,
        "reef",
        traced([(rng.uniform(15, 39), rng.uniform(0, 38)) for _ in range(30)], 0.1),
    )
    assert not manuscript.sketch.mistakes


def test_a_change_past_a_limit_is_refused_and_loses_nothing():
    manuscript = Manuscript()
    with pytest.raises(IllegalInput, match="limit is 10,000"):
        manuscript.change([(("sea", "reefs", 0), {"outline": ((1, 1),) * 10_001})])
    assert (manuscript.text, manuscript.can_undo) == (BLANK, False)


@pytest.mark.parametrize("seed", range(4))
def test_a_file_with_any_wrong_values_opens(seed):
    rng = Random(seed)
    text = (
        MAPS / ("harbour-raid.toml", "convoy.toml", "leviathan-hunt.toml", "four-winds.toml")[seed]
    ).read_text("utf-8")
    values = list(re.finditer(r'(?<== )("[^"\n]+"|[\d.]+|\[[^\[\]\n]*])', text))
    for _ in range(25):
        broken = text
        for found in sorted(rng.sample(values, 2), key=lambda each: -each.start()):
            wrong = rng.choice(['"x"', "-1", "[]", "[900, 900]", "{}", '"red"', "true"])
            broken = broken[: found.start()] + wrong + broken[found.end() :]
        sketch = Sketch(broken)
        assert all(unit.berths for unit in sketch.battle.units.values())
        assert all(sketch.value(piece.place) for piece in sketch.pieces)
        for mistake in sketch.mistakes:
            assert sketch.value(sketch.misread(mistake)) is not None
            assert set(sketch.blamed(mistake)) <= set(sketch.pieces)


def test_what_is_no_scenario_is_refused(tmp_path):
    for text, cause in (
        ("name = ", "not valid TOML"),
        (BLANK.replace("format = 1", "format = 2"), "newer format"),
        ('name = "x"\nunits = []', "not a Blindtide scenario"),
    ):
        (tmp_path / "x.toml").write_text(text)
        with pytest.raises(FileError, match=cause):
            Manuscript.open(tmp_path / "x.toml")


def test_unsaved_work_survives_a_kill(tmp_path):
    path = tmp_path / "mine.toml"
    path.write_text(BLANK)
    program = (
        "import sys; from game.editing.manuscript import Manuscript\n"
        "Manuscript.open(sys.argv[1]).change([(('name',), 'Ωmega')]); print(flush=True); input()"
    )
    with subprocess.Popen(
        [sys.executable, "-c", program, path], stdin=-1, stdout=-1, cwd=MAPS.parent
    ) as editor:
        editor.stdout.readline()
        assert drafts.abandoned_drafts() == {}
        editor.kill()
    (damaged := paths.data_dir() / "drafts" / "bad.json").write_text(json.dumps({"text": 1}))
    ((where, draft),) = drafts.abandoned_drafts().items()
    recovered = Manuscript.recover(where, draft)
    assert (recovered.unsaved, recovered.changed_outside()) == (True, False)
    assert recovered.save() == path
    assert load_battle(path).name == "Ωmega"
    assert list(damaged.parent.iterdir()) == [damaged]


def test_a_draft_that_cannot_be_kept_is_reported_and_editing_goes_on():
    paths.data_dir().mkdir(parents=True, exist_ok=True)
    (paths.data_dir() / "drafts").write_text("in the way")
    manuscript = Manuscript()
    manuscript.change([(("rounds",), 3)])
    assert "draft cannot be kept" in manuscript.trouble
    assert tables_of(manuscript.text)["rounds"] == 3


def test_a_playtest_counts_the_same_battles_as_playing_them_here():
    battle = parse_scenario(BLANK)
    test = Playtest(battle, 3)
    matches = [Match(battle, ["captain"] * 2, seed) for seed in range(3)]
    winners = [match.play_out().winners for match in matches]
    while test.running:
        time.sleep(0.02)
        test.poll()
    assert sorted(test.wins.elements()) == sorted(winners)
    volleys = [event.at for match in matches for event in match.events if isinstance(event, VolleyFired)]
    assert sorted(test.volleys) == sorted(volleys) != []
