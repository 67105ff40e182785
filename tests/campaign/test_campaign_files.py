import json
import re
from random import Random

import pytest

from game.campaign.course import begin, situation
from game.checks.voyages import rows_of, terms_of
from game.cli import main
from game.files.campaign.loading import SHIPPED, examine_campaign, is_campaign, load_campaign
from game.files.problems import FileError
from game.lab.trials import Run
from tests.campaign.voyaging import EXAMPLE, shipped


@pytest.fixture
def file(tmp_path):
    def write(old="", new=""):
        assert old in EXAMPLE
        (tmp_path / "mine.toml").write_text(EXAMPLE.replace(old, new, 1), encoding="utf-8")
        return tmp_path / "mine.toml"

    return write


def test_the_shipped_campaign_and_the_example_have_no_warnings(file):
    assert examine_campaign(SHIPPED)[1] == examine_campaign(file())[1] == []
    assert is_campaign(file()) and not is_campaign(SHIPPED.parents[1] / "classes.toml")


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        (
            'finale = "serpent"',
            'finale = "serpant"',
            'line 4, finale: unknown battle "serpant". Did you mean',
        ),
        ("gold = 5", "glod = 5", 'line 12, fleets.patrol.glod: unknown key "glod". Did you mean "gold"?'),
        ('"frigate"', '"frigat"', 'line 13, fleets.patrol.units[2].class: unknown class "frigat"'),
        ("[14, 18, 12]", "[14, 1800]", "line 3, budgets[2]: must be at most 100"),
        ("[14, 18, 12]", str([1] * 21), "the limit is 20"),
        ('} },\n  { label = "Leave it" },', "}, price = 1 },", "every choice has a price"),
        ('refit = "any"', 'refit = "tough"', 'unknown refit "tough"'),
        ("at = [20, 15]", "at = [70, 15]", "battles.serpent.sea.monsters: the serpent is on land or off"),
        ('kind = "slay"', 'kind = "slap"', 'unknown kind of objective "slap"'),
        ("width = 40, height = 30", "width = 12, height = 12", "too small"),
        (
            'name = "A skirmish"',
            'name = "A skirmish"\nfrom_leg = 2',
            "no battle can be fought on the first leg",
        ),
        ("name =", "format = 2\nname =", "newer format"),
    ],
)
def test_a_mistake_is_named_with_its_line(file, old, new, message):
    with pytest.raises(FileError, match=re.escape(message)):
        load_campaign(file(old, new))


@pytest.mark.parametrize(
    ("old", "new", "warning"),
    [
        (", broadside = 1", "", "line 16, upgrades.guns: this upgrade changes nothing"),
        ("chance = 50, ", "", "never"),
    ],
)
def test_what_cannot_work_is_a_warning(file, old, new, warning):
    assert warning in examine_campaign(file(old, new))[1][0]


def test_a_mangled_file_is_refused_or_can_be_begun(file):
    rng, values = Random(1), list(re.finditer(r'= ("[^"]*"|-?\d+|\[[^\[\]]*\]|\{[^{}]*\})', EXAMPLE))
    for _ in range(150):
        spot, value = (
            rng.choice(values),
            rng.choice(["0", "-1", '""', '"x"', "[]", "{}", "[[1]]", "[{}]", "true"]),
        )
        try:
            campaign = load_campaign(file(EXAMPLE[: spot.end()], EXAMPLE[: spot.start(1)] + value))
        except FileError:
            continue
        assert situation(begin(campaign, "patrol", "bag", "hard", 1)).offers


def test_the_bot_plays_the_example_alike_on_any_number_of_cores(file, capsys):
    outputs = []
    for jobs in "12":
        assert (
            main(["campaign", str(file()), "--auto", "ensign", "--runs", "2", "--json", "--jobs", jobs]) == 0
        )
        outputs.append(json.loads(capsys.readouterr().out))
    assert outputs[0] == outputs[1]
    assert (outputs[0]["runs"], outputs[0]["errors"]) == (2, 0) and 1 <= outputs[0]["battles"] <= 3


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("--auto captian", 'Did you mean "captain"?'),
        ("--auto captain --runs 0", "--runs must be from 1"),
        ("--auto captain --difficulty brutal", "easy, normal, hard"),
        ("--auto captain --refit dancer", 'unknown refit "dancer"'),
        ("--runs 3", "add --auto"),
        ("nowhere.toml", "no such file"),
    ],
)
def test_bad_flags_are_refused(capsys, line, message):
    assert main(["campaign", *line.split()]) == 2
    assert message in capsys.readouterr().err


def test_the_table_marks_just_its_misses():
    wins = {"hard": 3, "refit oak": 14, "fleet crown": 16}
    played = {
        name: [Run("", ("bag", "command")[n % 2], n < wins.get(name, 10)) for n in range(20)]
        for name in terms_of(shipped(), 0)
    }
    missed = [row.measure for row in rows_of(shipped(), played) if not row.met]
    assert missed == ["Queen's Errand, on normal", "Doubled oak, always taken"]


def test_check_takes_a_campaign_and_warns(file, capsys):
    assert main(["check", str(file(", broadside = 1", ""))]) == 0
    out, err = capsys.readouterr()
    assert "a campaign of 3 battles" in out and "warning" in err
    assert main(["check", str(file("gold = 5", "glod = 5"))]) == 2
