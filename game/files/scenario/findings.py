"""Collects the mistakes found while a battle is built."""

from collections.abc import Iterable, Set
from dataclasses import dataclass, field

from game.files.problems import MOST_SHOWN, Place, Problem, shown
from game.files.values import Mistake, key_of, pick


@dataclass
class Findings:
    #: Names whose tables were too broken to read. They are reported already, so mentions of them are not.
    lost: Set[str] = frozenset()
    problems: list[Problem] = field(default_factory=list)

    def add(self, place: Place, cause: str, suggestion: str = "") -> None:
        self.problems.append(Problem(cause, place, suggestion))

    def refer(self, place: Place, word: str, known: Iterable[str], what: str) -> str | None:
        """The one of `known` that `word` names, or None once that is reported."""
        if len(self.problems) > 2 * MOST_SHOWN:
            return word if word in known else None
        try:
            return pick(word, known, what)
        except Mistake as mistake:
            if not {key_of(word), f"any {place[-1]}s"} & self.lost:
                self.add(place, str(mistake), mistake.suggestion)
            return None

    def once(self, place: Place, word: str, seen: set[str], what: str) -> bool:
        """Whether `word` is new to `seen`, which it joins."""
        fresh = word not in seen
        if not fresh:
            self.add(place, f"duplicate {what} {shown(word)}", "Each must have its own.")
        seen.add(word)
        return fresh
