"""Names as they are shown. Scenarios may repeat a name, but no two things are ever called the same."""

import unicodedata
from collections.abc import Iterator, Mapping, Sequence
from itertools import count
from typing import NamedTuple


class Named(NamedTuple):
    """A fleet or a unit. `names` has its own, by id, and those of its vessels."""

    colour: str
    names: Mapping[str, str]


def told_apart(fleets: Sequence[Named], units: Sequence[Named]) -> dict[str, str]:
    """Every name, by id. What tells namesakes apart goes first, so that it survives shortening.

    >>> told_apart([], [Named("red", {"a": "Neptune"}), Named("black", {"b": "neptune"})])
    {'a': 'Red Neptune', 'b': 'Black neptune'}
    """
    shown: dict[str, str] = {}
    taken: set[str] = set()
    for group in fleets, units:
        keys = [set(map(_key, each.names.values())) for each in group]
        namesakes = [[other for other, theirs in enumerate(keys) if ours & theirs] for ours in keys]
        clashes = [len(same) > 1 or bool(ours & taken) for same, ours in zip(namesakes, keys, strict=True)]
        # A name that is its bearer's alone is kept, so those are given out first.
        for index in sorted(range(len(group)), key=clashes.__getitem__):
            colour, own = group[index]
            mates = [other for other in namesakes[index] if group[other].colour == colour]
            foreign = len(mates) < len(namesakes[index]) or bool(keys[index] & taken)
            place = mates.index(index) + 1 if len(mates) > 1 else 0
            options = _renamings(own, colour if foreign else "", place) if clashes[index] else iter([own])
            names = next(each for each in options if taken.isdisjoint(map(_key, each.values())))
            shown |= names
            taken |= set(map(_key, names.values()))
    return shown


def _renamings(names: Mapping[str, str], colour: str, first: int) -> Iterator[Mapping[str, str]]:
    """With the colour, and with each place from the `first` on. Place 0 is not spelt."""
    for place in count(first):
        said = not place and all(name.lower().startswith(f"{colour} ") for name in names.values())
        words = filter(None, ("" if said else colour.title(), _ordinal(place) if place else ""))
        prefix = "".join(f"{word} " for word in words)
        yield {subject: prefix + name for subject, name in names.items()}


def _ordinal(place: int) -> str:
    """
    >>> [_ordinal(place) for place in (1, 2, 3, 4, 11, 22)]
    ['1st', '2nd', '3rd', '4th', '11th', '22nd']
    """
    endings = {} if 10 < place % 100 < 14 else {1: "st", 2: "nd", 3: "rd"}
    return f"{place}{endings.get(place % 10, 'th')}"


def _key(name: str) -> str:
    """Alike for names that differ only by case, spacing or marks that take no room."""
    letters = unicodedata.normalize("NFKC", name).casefold()
    return "".join(each for each in letters if not each.isspace() and unicodedata.category(each) != "Cf")
