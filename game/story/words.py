"""Small pieces of English.

The name of a fleet or a unit may be singular or plural, so nothing agrees with it: its verbs are in the past
tense or follow "may", and it takes no article, possessive or pronoun. A vessel is always one ship.
"""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from fractions import Fraction

from game.geometry.pose import compass_point

_COUNTS = ("no", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten")
_PLACES = ("first", "second", "third", "fourth", "fifth", "sixth", "seventh", "eighth", "ninth", "tenth")
_POINTS = {"N": "north", "E": "east", "S": "south", "W": "west"}
_HAZARDS = {"st_elmos_fire": "St Elmo's fire", "serpent": "the sea serpent"}


@dataclass(frozen=True, slots=True)
class Line:
    """A heading and a sentence or two: a tooltip, or a choice explained."""

    title: str
    text: str


@dataclass(frozen=True, slots=True)
class Telling:
    """An event in words. Most events have no `caption`; a log may leave out those that are `minor`."""

    line: str
    caption: str = ""
    minor: bool = False
    #: The fleet that it is mainly about, if any.
    fleet: str = ""

    def __post_init__(self) -> None:
        object.__setattr__(self, "line", capitalised(self.line))
        object.__setattr__(self, "caption", capitalised(self.caption))


def spelt(count: int) -> str:
    return _COUNTS[count] if 0 <= count < len(_COUNTS) else str(count)


def counted(count: int, one: str, many: str = "") -> str:
    """
    >>> counted(1, "die", "dice"), counted(3, "hit")
    ('1 die', '3 hits')
    """
    return f"{count} {one if count == 1 else many or one + 's'}"


def spelt_out(count: int, one: str, many: str = "") -> str:
    """
    >>> spelt_out(2, "cube")
    'two cubes'
    """
    return f"{spelt(count)} {one if count == 1 else many or one + 's'}"


def one_of(words: str) -> str:
    """
    >>> one_of("red cube"), one_of("orange cube")
    ('a red cube', 'an orange cube')
    """
    return f"{'an' if words.lower().startswith(tuple('aeiou')) else 'a'} {words}"


def cubes_of(count: int, colour: str) -> str:
    """
    >>> cubes_of(1, "orange"), cubes_of(3, "red")
    ('an orange cube', 'three red cubes')
    """
    return one_of(f"{colour} cube") if count == 1 else spelt_out(count, f"{colour} cube")


def ordinal(place: int) -> str:
    """
    >>> ordinal(2), ordinal(11)
    ('second', 'next')
    """
    return _PLACES[place - 1] if 0 < place <= len(_PLACES) else "next"


def dice(count: int) -> str:
    return counted(count, "die", "dice")


def needing(face: int) -> str:
    return "6" if face >= 6 else f"{face}+"


def faces(rolled: Iterable[int]) -> str:
    """
    >>> faces([2, 1]), faces([6, 3, 3])
    ('2 and 1', '6, 3 and 3')
    """
    return listed(map(str, rolled))


def listed(items: Iterable[str], last: str = "and") -> str:
    """
    >>> listed(["Crows", "Widow", "Raven"])
    'Crows, Widow and Raven'
    """
    *most, final = [*items] or [""]
    return f"{', '.join(most)} {last} {final}" if most else final


def number(value: float) -> str:
    return f"{round(value, 1):g}"


def inches(value: float) -> str:
    return number(value) + '"'


def stated_inches(value: float) -> str:
    """A distance that a rule sets, which must not be rounded as a measured one is.

    >>> stated_inches(0.25), inches(0.25)
    ('0.25"', '0.2"')
    """
    return f'{round(value, 3):g}"'


def percent(share: float | Fraction) -> str:
    """Never rounds a chance to nothing or to a certainty.

    >>> percent(0.004), percent(0.999), percent(1.25)
    ('<1%', '>99%', '125%')
    """
    if 0 < share <= 0.005:
        return "<1%"
    return ">99%" if 0.995 <= share < 1 else f"{float(share):.0%}"


def sentence(words: str) -> str:
    """With a capital first letter, and the rest left alone."""
    return words[:1].upper() + words[1:]


def capitalised(sentences: str) -> str:
    """For sentences that may open with a name. Only its article changes: the rest is its owner's.

    >>> capitalised("the Crown won. the Reavers lost to the Crown. de Ruyter sank.")
    'The Crown won. The Reavers lost to the Crown. de Ruyter sank.'
    """
    return re.sub(r"(^|[.!?] )the ", r"\1The ", sentences)


def compass(heading: float) -> str:
    """
    >>> compass(225)
    'south-west'
    """
    return "-".join(_POINTS[letter] for letter in compass_point(heading))


def hazard_name(hazard: str) -> str:
    """From an event's name or a hazard's id.

    >>> hazard_name("ghost_ship:2")
    'the ghost ship'
    """
    kind = hazard.partition(":")[0]
    return _HAZARDS.get(kind, "the " + kind.replace("_", " "))
