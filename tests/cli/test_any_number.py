import json

import pytest

from game.cli import main
from game.cli.batches import variants_for
from game.cli.options import rule_values

QUICK = ["first-blood", "--seats", "random,random", "--jobs", "1", "--games", "1", "--json"]


def varied(*flags, fleets=None):
    return variants_for("narrows", rule_values(flags), fleets)


def test_compare_keeps_to_three_sequencers_unless_told():
    assert list(varied()) == ["classic", "bag", "command"]
    assert list(varied("sequencer=Alternate,draw")) == ["alternate", "draw"]


def test_lists_are_varied_whole():
    variants = varied("numbers.lob_range=[5, 18],[3,12]", "numbers.events.kraken.dice=6")
    assert {name: each.numbers.lob_range for name, each in variants.items()} == {
        "numbers.lob_range=[5,18]": (5, 18),
        "numbers.lob_range=[3,12]": (3, 12),
    }
    assert {each.numbers.events["kraken"].dice for each in variants.values()} == {6}


def test_a_fleet_file_follows_its_classes_but_keeps_its_own_numbers(tmp_path, capsys):
    path = tmp_path / "mine.toml"
    path.write_text(
        'name = "Mine"\nunits = [{name="A", class="frigate"}, {name="B", class="frigate", hull=3}]'
    )
    variants = varied("classes.frigate.hull=8,12", fleets=[f"black={path}"])
    hulls = [[unit.ship.hull for unit in each.fleet("black").units] for each in variants.values()]
    assert hulls == [[8, 3], [12, 3]]
    warnings = capsys.readouterr().err.splitlines()
    assert warnings and len(set(warnings)) == len(warnings)


@pytest.mark.parametrize("sequencer", ["alternate", "draw"])
def test_a_class_that_nobody_sails_is_warned_of(sequencer, capsys):
    assert main(["simulate", *QUICK, "--sequencer", sequencer, "--rule", "classes.ark.hull=3"]) == 0
    said = capsys.readouterr()
    assert json.loads(said.out) and "classes.ark: warning: no unit" in said.err


def test_values_that_change_nothing_are_not_compared(capsys):
    assert main(["compare", *QUICK, "--vary", "classes.ark.hull=3,4"]) == 2
    assert "all give the same battle" in capsys.readouterr().err
