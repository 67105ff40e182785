from dataclasses import replace
from random import Random

import pytest

from game.files import paths
from game.files.fleet.reading import fleet_warnings, load_fleet, saved_fleets
from game.files.fleet.writing import save_fleet
from game.files.problems import FileError
from game.files.scenario.catalogue import ship_classes
from game.rules.fleet_lists import Recruit

INLINE = """# For the club.
Name = "Hounds"  # do not laugh
units = [
  { name = "Rex", class = "Galleon" },  # the old lady
  { name = "Fido", class = "frigate" },
  # the pack
  { name = "Pups", class = "sloop" },
]
"""
TABLES = """# For the club.
name = "Hounds"  # do not laugh
[[units]]
name = "Rex"  # the old lady
class = "galleon"
[[units]]
name = "Fido"
class = "frigate"
[[units]]
# the pack
name = "Pups"
class = "sloop"
"""


def written(tmp_path, text, encoding="utf-8"):
    (path := tmp_path / "hounds.toml").write_text(text, encoding)
    return path


@pytest.mark.parametrize("text", [INLINE, TABLES, INLINE.replace('"Rex"', "“Rex”")])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-16"])
def test_saving_again_keeps_the_comments(tmp_path, text, encoding):
    fleet = load_fleet(path := written(tmp_path, text, encoding))
    assert (fleet.name, fleet.points, fleet.budget) == ("Hounds", 25, 40)
    rex, _, pups = fleet.units
    odd = Recruit('Ω "x" \\', replace(ship_classes()["ketch"], hull=3, traits=("ram",)), arrives=2)
    changed = replace(fleet, name="Wolves", budget=30, units=(rex.named("Regina"), pups, odd))
    assert save_fleet(changed, path) == path
    assert load_fleet(path) == changed
    for comment in ("For the club", "do not laugh", "the old lady", "the pack"):
        assert f"# {comment}" in path.read_text("utf-8")


def test_a_file_that_was_broken_meanwhile_is_not_overwritten(tmp_path):
    fleet = load_fleet(path := written(tmp_path, INLINE))
    path.write_text("half an edit")
    assert save_fleet(fleet, path) == paths.fleets_dir() / "hounds.toml"
    assert path.read_text() == "half an edit"
    assert [each.fleet for each in saved_fleets()] == [fleet]


def test_every_mistake_is_located(tmp_path):
    text = INLINE.replace('"frigate"', '"frigat"').replace('class = "sloop"', 'class = "sloop", hul = 3')
    with pytest.raises(FileError) as error:
        load_fleet(written(tmp_path, text + "budgit = 40\n"))
    assert [(each.line, each.suggestion) for each in error.value.problems] == [
        (5, 'Did you mean "frigate"?'),
        (7, 'Did you mean "hull"?'),
        (9, 'Did you mean "budget"?'),
    ]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ('name = "A"', 'the key "units" is missing'),
        ("units = []", "must not be empty"),
        ("units = 3", "must be a list"),
        ('units = ["frigate"]', "must be a table"),
        ('units = [{ name = "A" }]', 'the key "class" is missing'),
        ("format = 2", "newer format"),
        ("[sea]", "this is a scenario"),
        ("units = [" + '{ name = "A", class = "sloop" },' * 101 + "]", "the limit is 100"),
        ("#" * 100_001, "the limit is 0.1 MB"),
    ],
    ids=lambda text: text[:24],
)
def test_a_bad_file_is_refused_with_its_one_cause(tmp_path, text, cause):
    with pytest.raises(FileError, match=cause) as error:
        load_fleet(written(tmp_path, text))
    assert len(error.value.problems) == 1


def test_what_is_unfair_or_unused_is_a_warning(tmp_path):
    assert fleet_warnings(load_fleet(written(tmp_path, INLINE)), 25) == []
    fleet = load_fleet(written(tmp_path, INLINE.replace('"frigate"', '"frigate", hull = 30, at = [1, 1]')))
    budget, numbers, place = fleet_warnings(fleet, 24)
    assert budget == "It costs 25 points, and the budget is 24."
    assert "The numbers of Fido are not standard" in numbers
    assert "Fido is not used" in place


def test_a_mangled_file_is_refused_or_can_be_changed_and_saved(tmp_path):
    pieces = [*'[]{}=,"#\n.', "units", "name", "class", "hull = 3", "[units]\n", "budget = 9\n", "-1", "true"]
    read = 0
    for seed in range(400):
        rng = Random(seed)
        text = rng.choice((INLINE, TABLES))
        cut = rng.randrange(len(text))
        path = written(tmp_path, text[:cut] + rng.choice(pieces) + text[cut + rng.randrange(6) :])
        try:
            fleet = load_fleet(path)
        except FileError:
            continue
        read += 1
        changed = replace(fleet, units=(Recruit("New", ship_classes()["junk"]), *fleet.units[:-1]))
        assert load_fleet(save_fleet(changed, path)) == changed
    assert 40 < read < 360
