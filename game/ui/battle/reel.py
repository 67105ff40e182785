"""The event queue: it plays events one at a time on a state of its own, so no panel gives a result away."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from game.model.apply import apply
from game.model.battle import Battle
from game.model.events import Event
from game.model.state import State
from game.story.telling import tell


@dataclass(frozen=True, slots=True)
class Entry:
    """An event with its place in the battle and its words."""

    index: int
    event: Event
    before: State
    after: State
    line: str
    caption: str
    fleet: str
    minor: bool

    @property
    def logged(self) -> bool:
        return bool(self.line) and not self.minor


@dataclass(slots=True)
class Beat:
    """An event being shown. Its result is out at `reveal`, and the next may begin at `length`."""

    entry: Entry
    reveal: float
    length: float
    time: float = 0.0
    revealed: bool = False


class Reel:
    """`begin` starts an event's animation and gives its (reveal, length) in seconds; `shown` is told of
    each result as it comes out. `position` counts the events in `state`."""

    def __init__(
        self,
        battle: Battle,
        opening: State,
        begin: Callable[[Entry], tuple[float, float]],
        shown: Callable[[Entry], None],
    ) -> None:
        self.battle = battle
        self.state = opening
        self.events: tuple[Event, ...] = ()
        self.position = 0
        self.beat: Beat | None = None
        self.log: list[Entry] = []
        self._opening = opening
        self._entries: list[Entry] = []
        self._begin = begin
        self._shown = shown

    @property
    def idle(self) -> bool:
        return self.beat is None and self.position == len(self.events)

    @property
    def past(self) -> Sequence[Entry]:
        return self._entries[: self.position]

    def load(self, events: Sequence[Event]) -> bool:
        """Take the battle's events as they now stand. Returns whether some already shown were taken back."""
        pairs = enumerate(zip(self.events, events, strict=False))
        same = next((i for i, (a, b) in pairs if a is not b and a != b), min(len(self.events), len(events)))
        self.events = tuple(events)
        del self._entries[same:]
        begun = self.position + (self.beat is not None and not self.beat.revealed)
        if same < begun:
            self.jump(same)
        return same < begun

    def entry(self, index: int) -> Entry:
        while len(self._entries) <= index:
            at = len(self._entries)
            event, before = self.events[at], self._entries[-1].after if at else self._opening
            told = tell(self.battle, before, event)
            words = told.line, told.caption, told.fleet, told.minor
            self._entries.append(Entry(at, event, before, apply(before, event), *words))
        return self._entries[index]

    def jump(self, position: int) -> None:
        """Go straight to the moment after so many events."""
        self.beat, self.position = None, position
        self.state = self.entry(position - 1).after if position else self._opening
        self.log = [entry for entry in self.past if entry.logged]

    def advance(self, seconds: float, may_begin: Callable[[], bool] = lambda: True) -> None:
        while self.beat is not None or (self.position < len(self.events) and may_begin()):
            if self.beat is None:
                entry = self.entry(self.position)
                self.beat = Beat(entry, *self._begin(entry))
            beat = self.beat
            beat.time += seconds
            if not beat.revealed and beat.time >= beat.reveal:
                beat.revealed = True
                self._reveal(beat.entry)
            if beat.time < beat.length or self.beat is not beat:
                return
            self.beat, seconds = None, beat.time - beat.length

    def skip(self, may_begin: Callable[[], bool] = lambda: True) -> None:
        """Show the results of all that is waiting, with no animation."""
        beat, self.beat = self.beat, None
        if beat is not None and not beat.revealed:
            self._reveal(beat.entry)
        while self.position < len(self.events) and may_begin():
            self._reveal(self.entry(self.position))

    def _reveal(self, entry: Entry) -> None:
        self.state, self.position = entry.after, entry.index + 1
        if entry.logged:
            self.log.append(entry)
        self._shown(entry)
