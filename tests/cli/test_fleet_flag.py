import json
import subprocess
import sys

import pytest

from game.cli.batches import variants_for
from game.cli.terminal import BadInput
from game.cli.window import match_for
from game.files.fleet.reading import ready_made_list
from game.files.fleet.writing import save_fleet


def run(*arguments):
    command = [sys.executable, "-m", "game", *map(str, arguments)]
    return subprocess.run(command, capture_output=True, text=True, check=False)


def test_check_takes_fleets_and_warns_of_one_over_its_budget(tmp_path):
    sound, dear = save_fleet(ready_made_list("crown")), tmp_path / "dear.toml"
    dear.write_text(sound.read_text().replace("budget = 40", "budget = 30"))
    done = run("check", sound, dear)
    assert done.returncode == 0
    assert done.stdout.count("ok, Crown Navy, a fleet of 5 units and 40 points") == 2
    assert done.stderr == f"{dear}: warning: It costs 40 points, and the budget is 30.\n"


def test_an_over_budget_fleet_sails_with_a_warning():
    flag = f"red={save_fleet(ready_made_list('crown'))}"
    done = run(
        "simulate", "narrows", "--fleet", flag, "--games=1", "--jobs=1", "--seats=random,random", "--json"
    )
    assert (done.returncode, json.loads(done.stdout)["games"]) == (0, 1)
    assert "warning: It costs 40 points, and the budget is 38." in done.stderr


def test_play_and_compare_put_each_fleet_in_its_place():
    save_fleet(ready_made_list("corsairs"))
    flags = ["White=corsairs", f"green={save_fleet(ready_made_list('dragon'))}"]
    played = match_for("the-teeth", None, None, None, 1, False, flags).battle
    for battle in (played, *variants_for("the-teeth", {}, flags).values()):
        assert [goal.unit for goal in battle.objectives] == ["iron-tortoise", "gilded-lash"]


@pytest.mark.parametrize(
    ("flags", "cause"),
    [(["red"], "ID=FILE"), (["rad=corsairs"], 'Did you mean "red"'), (["red=corsairs"] * 2, "twice")],
)
def test_a_wrong_flag_names_its_cause(flags, cause):
    save_fleet(ready_made_list("corsairs"))
    with pytest.raises(BadInput, match=cause):
        match_for("narrows", None, None, None, 1, False, flags)
