"""A file as people really save it gives the same battle as a clean one."""

import codecs
import re
import tomllib
from functools import cache

import pytest

from game.data import MAPS
from game.files.scenario.loading import load_battle, parse_scenario

SHIPPED = sorted(MAPS.glob("*.toml"))
NARROWS = (MAPS / "narrows.toml").read_text(encoding="utf-8")
KEYWORDS = "sequencer|wind_from|heading|kind|colour|class|zone|ready_made|edge|role|look|like|fleet|id"
COMPASS = {"N": "north", "S": "South", "E": "east", "W": "WEST"}


def keys(change):
    def form(text):
        text = re.sub(r"(?m)(^|[{,] )([a-z_]+) =", lambda m: f"{m[1]}{change(m[2])} =", text)
        header = r"(?m)^(\[+)([a-z_.]+)\]"
        return re.sub(header, lambda m: m[1] + ".".join(map(change, m[2].split("."))) + "]", text)

    return form


def keywords(change):
    def form(text):
        text = re.sub(rf'\b({KEYWORDS}) = "([^"]*)"', lambda m: f'{m[1]} = "{change(m[2])}"', text)
        listed = r"(?:events|traits) = \[[^]]*\]"
        return re.sub(listed, lambda m: re.sub(r'"(\w+)"', lambda w: f'"{change(w[1])}"', m[0]), text)

    return form


def outlines(change):
    def rewrite(found):
        return f"outline = {change(tomllib.loads(found[0])['outline'])}"

    return lambda text: re.sub(r"outline = \[\s*(\[[^]]*\],?\s*)+\]", rewrite, text)


def long_compass(text):
    def words(found):
        return f'{found[1]} = "{"-".join(COMPASS[letter] for letter in found[2])}"'

    return re.sub(r'(wind_from|heading|edge) = "([NSEW]+)"', words, text)


TEXT_FORMS = {
    "crlf": lambda text: text.replace("\n", "\r\n"),
    "cr": lambda text: text.replace("\n", "\r"),
    "fenced": lambda text: f"```toml\n{text}```\n",
    "upper keys": keys(str.upper),
    "padded keys": keys(lambda key: f'" {key} "'),
    "spaced keys": keys(lambda key: key.replace("_", " ").title()),
    "hyphenated keys": keys(lambda key: key.replace("_", "-")),
    "upper keywords": keywords(str.upper),
    "padded keywords": keywords(lambda word: f" {word.replace('_', ' ').title()}  "),
    "north for N": long_compass,
    "color": lambda text: text.replace("colour =", "color ="),
    "60.0 for 60": lambda text: re.sub(r"(?<== )(\d+)(?=[ ,\n])", r"\1.0", text),
    "quoted numbers": lambda text: re.sub(r"(?<== )([\d.]+)(?=[ ,\n])", r'"\1"', text),
    "True": lambda text: text.replace("= true", "= True"),
    "no-break spaces": lambda text: text.replace(" = ", "\u00a0=\u00a0"),
    "curly quotes": lambda text: re.sub(r'(?<== )"([\w ]+)"', r"“\1”", text),
    "reversed outlines": outlines(lambda points: points[::-1]),
    "closed outlines": outlines(lambda points: [*points, points[0]]),
    "outlines from elsewhere": outlines(lambda points: points[2:] + points[:2]),
}
ENCODINGS = {
    "utf-8 with a mark": lambda text: text.encode("utf-8-sig"),
    "utf-16 from Notepad": lambda text: text.replace("\n", "\r\n").encode("utf-16"),
    "utf-16 big-endian": lambda text: codecs.BOM_UTF16_BE + text.encode("utf-16-be"),
    "utf-16 with no mark": lambda text: text.encode("utf-16-le"),
    "utf-32": lambda text: text.encode("utf-32"),
    "windows-1252": lambda text: text.encode("cp1252"),
}
clean = cache(load_battle)


@pytest.mark.parametrize("form", TEXT_FORMS)
def test_shipped_scenarios_in_every_form(form):
    changed = 0
    for path in SHIPPED:
        text = path.read_text(encoding="utf-8")
        changed += TEXT_FORMS[form](text) != text
        assert parse_scenario(TEXT_FORMS[form](text), battle_id=path.stem) == clean(path), path.name
    assert changed


@pytest.mark.parametrize("encoding", ENCODINGS)
def test_shipped_scenarios_in_every_encoding(encoding, tmp_path):
    for path in SHIPPED:
        (tmp_path / path.name).write_bytes(ENCODINGS[encoding](path.read_text(encoding="utf-8")))
        assert load_battle(tmp_path / path.name) == clean(path), path.name


@pytest.mark.parametrize("encoding", ENCODINGS)
def test_accents_survive_every_encoding(encoding, tmp_path):
    path = tmp_path / "détroit.toml"
    path.write_bytes(ENCODINGS[encoding](NARROWS.replace("Widow", "L’Œil d’Été")))
    assert load_battle(path).fleets[0].units[1].name == "L’Œil d’Été"


def test_a_table_spelt_two_ways_is_one_table():
    assert parse_scenario(NARROWS.replace("[sea]", "[Sea]")) == parse_scenario(NARROWS)


@pytest.mark.parametrize(
    ("written", "degrees"),
    [('"NE"', 45), ('"south west"', 225), ('"NNW"', 337.5), ("-90", 270), ("360", 0), ('"135°"', 135)],
)
def test_headings(written, degrees):
    battle = parse_scenario(NARROWS.replace('wind_from = "N"', f"wind_from = {written}"))
    assert battle.sea.wind_from == degrees


def test_mending_leaves_text_and_comments_alone():
    text = NARROWS.replace("= true", "= TRUE").replace("The Narrows", "The “True” Narrows, a b = c")
    assert parse_scenario(text).name == "The “True” Narrows, a b = c"
