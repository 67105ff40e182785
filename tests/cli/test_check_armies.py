from pathlib import Path

from game.data import MAPS
from game.files.save.armies import ArmyShelf
from game.match.lineup import Lineup


def test_a_saved_army_is_checked(run):
    path = ArmyShelf().save(Lineup().roster.fleets[0])
    assert "Black army, a saved army of 5 units" in run("check", path)
    path.write_bytes(path.read_bytes()[:-9])
    assert "it is damaged" in run("check", path, status=2)


def test_an_army_list_is_checked(run):
    Path("orcs.txt").write_text("Warboss\n3x Boyz")
    assert "orcs, an army list of 4 units" in run("check", "orcs.txt")
    Path("orcs.txt").write_text("Boyz\nWarboss Command 99")
    assert "orcs.txt: line 2: Command is 99" in run("check", "orcs.txt", status=2)


def test_a_scenario_saved_as_text_is_still_a_scenario(run):
    Path("mine.toml.txt").write_text((MAPS / "narrows.toml").read_text(encoding="utf-8"), encoding="utf-16")
    assert "2 fleets" in run("check", "mine.toml.txt")
