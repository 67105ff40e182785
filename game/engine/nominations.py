"""Every way to nominate, worked out one at a time: 66 units and five nominees make nearly ten million."""

from collections import UserList
from collections.abc import Iterator, Sequence
from functools import cached_property
from itertools import combinations
from math import comb
from operator import eq
from typing import Any

from game.model.inputs import Nominate
from game.model.requests import AskNominate

#: Up to so many are a real list.
_FEW = 5000


def nominations_for(ask: AskNominate) -> Sequence[Nominate]:
    """The fewest nominees first, and then in the order of the ready units."""
    return _chosen(ask, range(_total(ask)))


def _total(ask: AskNominate) -> int:
    return sum(comb(len(ask.ready), size) for size in range(1, ask.most + 1))


def _chosen(ask: AskNominate, ranks: range) -> Sequence[Nominate]:
    return list(_each(ask, ranks)) if len(ranks) <= _FEW else Nominations.of(ask, ranks)


def _each(ask: AskNominate, ranks: range) -> Iterator[Nominate]:
    if ranks == range(_total(ask)):
        return (Nominate(units) for n in range(1, ask.most + 1) for units in combinations(ask.ready, n))
    return (_at(ask, rank) for rank in ranks)


def _at(ask: AskNominate, rank: int) -> Nominate:
    size, left = 1, len(ask.ready)
    while rank >= (ways := comb(left, size)):
        rank, size = rank - ways, size + 1
    units: list[str] = []
    for unit in ask.ready:
        left -= 1
        if rank >= (ways := comb(left, size - len(units) - 1)):
            rank -= ways
            continue
        units.append(unit)
        if len(units) == size:
            break
    return Nominate(tuple(units))


def _rank_of(ask: AskNominate, item: object) -> int:
    """-1 for what is not among them."""
    if not (isinstance(item, Nominate) and 1 <= len(item.units) <= ask.most):
        return -1
    places = [place for place, unit in enumerate(ask.ready) if unit in item.units]
    if item != Nominate(tuple(ask.ready[place] for place in places)):
        return -1
    count, size = len(ask.ready), len(places)
    later = sum(comb(count - 1 - place, size - index) for index, place in enumerate(places))
    return sum(comb(count, n) for n in range(1, size + 1)) - 1 - later


class Nominations(UserList[Nominate]):
    """Reads as a list without being stored. Changing it, or adding to it, first makes it one."""

    _ask: AskNominate
    _ranks: range

    @classmethod
    def of(cls, ask: AskNominate, ranks: range) -> "Nominations":
        made = cls.__new__(cls)
        made._ask, made._ranks = ask, ranks
        return made

    @cached_property
    def data(self) -> list[Nominate]:  # type: ignore[override]
        return list(_each(self._ask, self._ranks))

    @property
    def _stored(self) -> bool:
        return "data" in vars(self)

    def __len__(self) -> int:
        return len(self.data if self._stored else self._ranks)

    def __getitem__(self, index: Any) -> Any:
        if self._stored:
            return self.data[index]
        ranks = self._ranks[index]
        return _chosen(self._ask, ranks) if isinstance(ranks, range) else _at(self._ask, ranks)

    def __iter__(self) -> Iterator[Nominate]:
        return iter(self.data) if self._stored else _each(self._ask, self._ranks)

    def __contains__(self, item: object) -> bool:
        return item in self.data if self._stored else _rank_of(self._ask, item) in self._ranks

    def count(self, item: Nominate) -> int:
        return self.data.count(item) if self._stored else int(item in self)

    def index(self, item: Nominate, *bounds: Any) -> int:
        if self._stored:
            return self.data.index(item, *bounds)
        rank, (start, stop) = _rank_of(self._ask, item), (*bounds, None, None)[:2]
        if rank not in self._ranks[start:stop]:
            raise ValueError(f"{item!r} is not in list")
        return self._ranks.index(rank)

    def copy(self) -> Any:
        return self[:]

    __copy__ = copy

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, list | tuple | UserList):
            return NotImplemented
        return len(self) == len(other) and all(map(eq, self, other))

    def __repr__(self) -> str:
        return f"<{len(self):,} nominations>"
