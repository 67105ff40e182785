import pytest

from game.files import limits
from game.files.problems import FileError
from game.files.scenario.loading import load_battle, parse_scenario
from tests.kept import KEPT

NARROWS = (KEPT / "narrows.toml").read_text(encoding="utf-8")
WIDOW = '{ name = "Widow", class = "frigate"'
RAVEN = '{ name = "Raven", class = "frigate"'
ISLAND = "[[26, 36], [25, 33], [28, 30.5], [32, 30.5], [35, 33], [34, 36]]"

# (text, its replacement, what the one line of the message must say)
MISTAKES = [
    ("width = 60", "widht = 60", 'sea.widht: unknown key "widht". Did you mean "width"?'),
    ("rounds = 8", "special_cubes = 2", 'unknown key "special_cubes". It belongs in "rules".'),
    (WIDOW, WIDOW + ", hul = 3", 'fleets[1].units[2].hul: unknown key "hul". Did you mean "hull"?'),
    (RAVEN, '{ name = "Raven", class = "frigat"', 'unknown class "frigat". Did you mean "frigate"?'),
    ('zone = "east"', 'zone = "est"', 'fleets[2].zone: unknown zone "est". Did you mean'),
    ('"kraken"', '"krakken"', 'sea.events[4]: unknown event "krakken". Did you mean "kraken"?'),
    ('sequencer = "bag"', 'sequencer = "dice"', "Choose from: bag, command, classic, alternate, draw."),
    ('id = "red"', 'id = "black"', 'fleets[2].id: duplicate id "black"'),
    ('id = "red"', 'id = "Half"', 'the id "half" is reserved'),
    ('colour = "red"', 'colour = "black"', 'duplicate colour "black"'),
    ('colour = "red"', 'colour = "pink"', "Choose from: black, red, white, green, blue, orange."),
    (ISLAND, "[[20, 30], [24, 34], [24, 30], [20, 34]]", "crosses itself at [22, 32]"),
    (ISLAND, "[[20, 30], [22, 32], [24, 34]]", "its points lie in a line"),
    (ISLAND, "[[20, 30], [22, 32], [24]]", "outline[3]: must be [x, y], not a list of 1"),
    (WIDOW, WIDOW + ", at = [30, 2]", "fleets[1].units[2]: Widow would be on land"),
    (WIDOW, WIDOW + ", at = [80, 2]", "Widow would be off the table"),
    (WIDOW, WIDOW + ", at = [20, 18] }, " + RAVEN + ", at = [20, 18.5]", "Raven would overlap Widow"),
    ("[3, 4, 14, 32]", "[3, 4, 8, 8]", "zone 'west' is too small"),
    ("[3, 4, 14, 32]", "[3, 4, 14, 320]", "zones[1].area: [14, 320] is off the table"),
    ("radius = 8", "radius = nan", "objectives[1].radius: must be an ordinary number, not nan"),
    ("height = 36", "height = inf", "sea.height: must be an ordinary number"),
    ("rounds = 8", "rounds = 8.5", "must be a whole number, not 8.5"),
    ("rounds = 8", "rounds = true", "must be a number, not true"),
    ("rounds = 8", "rounds = 0", "must be at least 1, not 0"),
    ("width = 60", "width = 1e9", "must be at most 600"),
    ("special_cubes = 1", "max_nominations = 6", "rules.max_nominations: must be at most 5, not 6"),
    ('heading = "W"', 'heading = "up"', 'unknown direction "up"'),
    ('heading = "W"', 'initiative = true\nheading = "W"', "only one zone can carry the initiative"),
    ('kind = "hold"', 'kind = "hodl"', 'Did you mean "hold"?'),
    ("format = 1", "format = 2\nnovelty = 1", "newer format, 2"),
    ("rounds = 8", "Rounds = 9\nrounds = 8", "given twice"),
    ('wind_from = "N"', "wind_from = N", 'Put text in quotes, as in "N".'),
    ("radius = 8", "radius = 7,5", "Write decimals with a point"),
    (WIDOW, WIDOW + ", beam = 6", "the beam, 6, is more than the length"),
]


def refusal(text):
    with pytest.raises(FileError) as caught:
        parse_scenario(text, source="mine.toml")
    return caught.value


@pytest.mark.parametrize(("old", "new", "message"), MISTAKES, ids=[each[2] for each in MISTAKES])
def test_one_mistake_gets_one_line_with_file_place_and_cause(old, new, message):
    error = refusal(NARROWS.replace(old, new))
    assert len(error.problems) == 1, error
    assert str(error).startswith("mine.toml: line ")
    assert message in str(error)
    line = NARROWS[: NARROWS.index(old)].count("\n") + 1
    if "too small" not in message and "twice" not in message:
        assert error.problems[0].line == line


def test_mistakes_of_every_stage_come_at_once_in_file_order():
    text = NARROWS
    for old, new in [
        ("rounds = 8", "runds = 8"),
        ("height = 36", "height = nan"),
        ('"gale"', '"gael"'),
        (ISLAND, "[[20, 30], [24, 34], [24, 30], [20, 34]]"),
        ('{ name = "Crows", class = "sloop" }', '{ name = "Crows" }'),
        (RAVEN, RAVEN + ", at = [30, 2]"),
        ('colour = "red"', 'colour = "black"'),
        ('"Cinder", class = "frigate"', '"Cinder", class = "frigat", hull = -1'),
    ]:
        text = text.replace(old, new)
    places = [problem.place for problem in refusal(text).problems]
    assert places == [
        ("runds",),
        ("sea", "height"),
        ("sea", "events", 1),
        ("sea", "islands", 1, "outline"),
        ("fleets", 0, "units", 0),
        ("fleets", 0, "units", 3),
        ("fleets", 1, "colour"),
        ("fleets", 1, "units", 3, "hull"),
        ("fleets", 1, "units", 3, "class"),
    ]


def test_a_broken_zone_does_not_hide_an_unknown_one():
    text = NARROWS.replace("[3, 4, 14, 32]", "[3, 4]").replace('zone = "east"', 'zone = "north"')
    assert [each.place for each in refusal(text).problems] == [("zones", 0, "area"), ("fleets", 1, "zone")]


def island_of(points):
    return NARROWS.replace(ISLAND, str([[26 + n / points, 33 + n % 2] for n in range(points)]))


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", "empty"),
        ('[project]\nname = "other"', "not a Blindtide scenario"),
        (NARROWS + "#" * limits.SCENARIO_BYTES, "the limit is 1 MB"),
        (island_of(limits.OUTLINE_POINTS), "the limit is 10,000"),
        (NARROWS.replace(WIDOW, '{name="S",class="sloop"},' * 130 + WIDOW), "408 vessels: the limit is 400"),
        (NARROWS.replace(WIDOW, '{name="S",class="sloop"},' * 5000 + WIDOW), "the limit is 400 vessels"),
        ("a = [" + "1," * 400_000 + "]", "too many values"),
        ("a = " + "[" * 5000 + "]" * 5000, "nested too deeply"),
        ("a" + ".a" * 100_000 + " = 1", "nested too deeply"),
        ('"a"' + '."a"' * 100_000 + " = 1", "nested too deeply"),
        ("#\n" * 400_000 + NARROWS, "40,000 lines"),
        (NARROWS + "".join(f"[k{n}]\n" for n in range(6000)), "too many tables"),
        ("".join(f"k{n}.a.a.a.a.a.a = 1\n" for n in range(30_000)), "too many values"),
        ("rounds = " + "9" * 10_000, "thousands of digits"),
        (NARROWS.replace("rounds = 8", "rounds = 0x" + "f" * 10_000), "a huge number"),
        ("".join(f"key{n} = 1\n" for n in range(5000)) + NARROWS, "more."),
    ],
    ids=lambda value: value[:24] if len(value) < 50 else "",
)
def test_limits(text, message):
    error = str(refusal(text))
    assert message in error
    assert len(error) < 20_000


def test_files_that_are_no_scenario(tmp_path):
    (tmp_path / "picture.toml").write_bytes(b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR")
    for name, message in [("picture.toml", "not a text file"), ("gone.toml", "no such file"), ("", "folder")]:
        with pytest.raises(FileError, match=message) as caught:
            load_battle(tmp_path / name)
        assert str(tmp_path / name) in str(caught.value)


def test_control_characters_never_reach_a_name_or_a_message():
    assert parse_scenario(NARROWS.replace("Widow", r"Wi\u001b[2Jd\u0000ow")).units["wi-2jd-ow"]
    assert "\x1b" not in str(refusal('"\\u001b[2J" = 1\n' + NARROWS.replace('"gale"', r'"\u001b[2J"')))


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        (ISLAND, "[[1, 1], [16, 1], [16, 28], [1, 28]]", "land covers too much of zone 'west'"),
        ("[46, 4, 57, 32]", "[3, 4, 14, 32]", "another fleet's ships take up too much of zone 'east'"),
    ],
)
def test_a_zone_is_not_blamed_for_what_is_in_it(old, new, cause):
    text = NARROWS.replace(old, new).replace("[3, 4, 14, 32]", "[3, 4, 10, 28]")
    assert cause in str(refusal(text)) and "too small" not in str(refusal(text))
