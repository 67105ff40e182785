"""The kinds of value in a scenario, each read in every form that people write it."""

import re
import unicodedata
from collections.abc import Iterable
from functools import lru_cache
from typing import Annotated, Any

from pydantic import AfterValidator, BeforeValidator, Field

from game.files import limits
from game.files.problems import printable, shown, suggest
from game.geometry.pose import COMPASS

_SPELLINGS = {"color": "colour", "armored": "armoured", "st_elmo_fire": "st_elmos_fire"}
_POINTS = ("n", "nne", "ne", "ene", "e", "ese", "se", "sse", "s", "ssw", "sw", "wsw", "w", "wnw", "nw", "nnw")


class Mistake(ValueError):
    """A wrong value, raised inside a validator."""

    def __init__(self, cause: str, suggestion: str = "") -> None:
        super().__init__(cause)
        self.suggestion = suggestion


@lru_cache(maxsize=1024)  # the same few keys stand in every table
def key_of(word: str) -> str:
    """A key or keyword in its one true spelling.

    >>> key_of(" St. Elmo's Fire "), key_of("Color")
    ('st_elmos_fire', 'colour')
    """
    word = unicodedata.normalize("NFKC", printable(word, " ")).replace("\u200b", "").lower()
    word = "_".join(re.sub(r"[-_]", " ", re.sub(r"['’.]", "", word)).split())
    return _SPELLINGS.get(word, word)


def spelling_in(table: Iterable[str], key: str) -> str:
    """A key as its author typed it, or as it is if the table lacks it."""
    return next((written for written in table if key_of(written) == key), key)


def pick(word: object, known: Iterable[str], what: str) -> str:
    """The one of `known` that `word` spells."""
    choices = {key_of(each).replace("_", ""): each for each in known}
    key = key_of(word).replace("_", "") if isinstance(word, str) else None
    if key not in choices:
        hint = suggest(word.strip() if isinstance(word, str) else "", choices.values())
        raise Mistake(f"unknown {what} {shown(word)}", hint)
    return choices[key]


def keyword(known: Iterable[str], what: str) -> BeforeValidator:
    return BeforeValidator(lambda word: pick(word, known, what))


def _line(text: Any) -> Any:
    if type(text) is int and abs(text) < 10**9:
        return str(text)
    if not isinstance(text, str):
        return text
    return " ".join(unicodedata.normalize("NFC", printable(text, " ")).replace("\u200b", "").split())


def _prose(text: Any) -> Any:
    return "\n".join(_line(line) for line in text.strip().splitlines()) if isinstance(text, str) else text


def _id(text: str) -> str:
    if re.search(r"[:.,=]", text):
        raise Mistake(f"the id {shown(text)} has punctuation in it", "Leave out : . , and =")
    return text.lower().replace(" ", "-")


def _number(value: Any) -> Any:
    if isinstance(value, bool):
        raise Mistake(f"must be a number, not {shown(value)}")
    if isinstance(value, str) and re.fullmatch(r"\s*-?\d+,\d+\s*", value):
        raise Mistake(f"must be a number, not {shown(value)}", "Write decimals with a point, as in 4.5.")
    return value


def _flag(value: Any) -> Any:
    return value.strip() if isinstance(value, str) else value


def _heading(value: Any) -> Any:
    if not isinstance(value, str):
        return _number(value)
    if degrees := re.fullmatch(r"(-?\d+(?:\.\d+)?)\s*(?:°|deg|degrees)?", value.strip(), re.IGNORECASE):
        return degrees[1]
    letters = re.sub(r"(?<=n)orth|(?<=e)ast|(?<=s)outh|(?<=w)est|erly$|_", "", key_of(value))
    if letters not in _POINTS:
        hint = f"Use {', '.join(COMPASS)}, or degrees clockwise from north."
        raise Mistake(f"unknown direction {shown(value)}", hint)
    return _POINTS.index(letters) * 22.5


def _edge(value: Any) -> str:
    sides = {"top": "N", "right": "E", "bottom": "S", "left": "W"}
    names = {"north": "N", "east": "E", "south": "S", "west": "W"}
    key = key_of(value) if isinstance(value, str) else ""
    return (sides | names).get(key) or pick(value, "NESW", "edge")


def shaped(count: int, form: str) -> BeforeValidator:
    def check(value: Any) -> Any:
        if not isinstance(value, list | tuple) or len(value) != count:
            raise Mistake(f"must be {form}, not {shown(value)}")
        return value

    return BeforeValidator(check)


#: Lets one item stand for a list of one: `traits = "ram"`, or `[sea.islands]` with single brackets.
ONE_OR_MORE = BeforeValidator(lambda value: [value] if isinstance(value, str | dict) else value)

Name = Annotated[str, Field(min_length=1, max_length=limits.NAME_LENGTH), BeforeValidator(_line)]
Line = Annotated[str, Field(max_length=limits.PROSE_LENGTH), BeforeValidator(_line)]
Prose = Annotated[str, Field(max_length=limits.PROSE_LENGTH), BeforeValidator(_prose)]
Id = Annotated[str, Field(min_length=1, max_length=80), BeforeValidator(_line), AfterValidator(_id)]
Whole = Annotated[int, BeforeValidator(_number)]
Number = Annotated[float, Field(allow_inf_nan=False), BeforeValidator(_number)]
Flag = Annotated[bool, BeforeValidator(_flag)]
Heading = Annotated[
    float,
    Field(ge=-360, le=360, allow_inf_nan=False),
    BeforeValidator(_heading),
    AfterValidator(lambda degrees: degrees % 360 % 360),  # a tiny negative angle rounds up to 360
]
EDGE = BeforeValidator(_edge)
Coordinate = Annotated[Number, Field(ge=-limits.TABLE_SIDE[1], le=2 * limits.TABLE_SIDE[1])]
Spot = Annotated[tuple[Coordinate, Coordinate], shaped(2, "[x, y]")]
Area = Annotated[
    tuple[Coordinate, Coordinate, Coordinate, Coordinate], shaped(4, "[left, top, right, bottom]")
]
