"""The event queue: it plays events one at a time on a state of its own, so no panel gives a result away."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass

from game.model.apply import apply
from game.model.events import Event, VesselCarried, VesselMoved
from game.model.readout import Readout
from game.model.record import Record
from game.model.state import State
from game.model.turn_events import BagFilled
from game.story.telling import tell


@dataclass(frozen=True, slots=True)
class Entry:
    """An event with its place in the battle and its words. `readout` goes with `after`."""

    index: int
    event: Event
    before: State
    after: State
    readout: Readout
    line: str
    caption: str
    fleet: str
    minor: bool
    #: The next event carries on the same motion, so nothing is to wait between them.
    joined: bool = False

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


class Playback:
    """Plays a record. `position` counts the events in `state`, and `clock` is the seconds gone by.

    `begin` starts an event's animation and gives its (reveal, length) in seconds. `shown` is told of each
    result as it comes out, and `skipped` when results came with no animation. No event begins while `held`.
    """

    def __init__(
        self,
        record: Record,
        begin: Callable[[Entry], tuple[float, float]],
        shown: Callable[[Entry], None],
        skipped: Callable[[], None],
        held: Callable[[], bool],
    ) -> None:
        self.battle, self.record = record.battle, record
        self.state, self.readout = record.opening, record.readouts[0]
        self.position = 0
        self.clock = 0.0
        self.beat: Beat | None = None
        self.log: list[Entry] = []
        #: While set, events are skipped as they come.
        self.hurrying = False
        self._entries: list[Entry] = []
        self._begin, self._shown, self._skipped, self._held = begin, shown, skipped, held

    @property
    def events(self) -> Sequence[Event]:
        return self.record.events

    @property
    def idle(self) -> bool:
        """Whether every event so far has been shown."""
        return self.beat is None and self.position == len(self.events)

    @property
    def past(self) -> Sequence[Entry]:
        return self._entries[: self.position]

    @property
    def next_bag(self) -> Mapping[str, int]:
        """The cubes with which the bag is filled next."""
        coming = (self.events[index] for index in range(self.position, len(self.events)))
        return next((event.cubes for event in coming if isinstance(event, BagFilled)), {})

    def load(self, record: Record) -> bool:
        """Take the battle as it now stands. Returns whether events already shown were taken back."""
        pairs = enumerate(zip(self.events, record.events, strict=False))
        shared = min(len(self.events), len(record.events))
        same = next((i for i, (a, b) in pairs if a is not b and a != b), shared)
        self.record = record
        del self._entries[same:]
        begun = self.position + (self.beat is not None and not self.beat.revealed)
        if same < begun:
            self.jump(same)
        return same < begun

    def entry(self, index: int) -> Entry:
        while len(self._entries) <= index:
            at = len(self._entries)
            event, (before, readout) = self.events[at], self._after(at)
            after, told = apply(before, event), tell(self.battle, before, event)
            readout = readout.updated(self.record.readouts, at + 1, after)
            words = told.line, told.caption, told.fleet, told.minor
            joined = at + 1 < len(self.events) and isinstance(self.events[at + 1], VesselCarried)
            joined = joined and isinstance(event, VesselMoved | VesselCarried)
            self._entries.append(Entry(at, event, before, after, readout, *words, joined))
        return self._entries[index]

    def _after(self, position: int) -> tuple[State, Readout]:
        if not position:
            return self.record.opening, self.record.readouts[0]
        entry = self.entry(position - 1)
        return entry.after, entry.readout

    def jump(self, position: int) -> None:
        """Go straight to the moment after so many events."""
        self.beat, self.position = None, position
        self.state, self.readout = self._after(position)
        self.log = [entry for entry in self.past if entry.logged]

    def advance(self, dt: float, pace: float, *, going: bool = True) -> None:
        """Let time pass. Unless `going`, the event on show ends but no other begins."""
        self.clock += dt
        if self.hurrying and not self.idle:
            self.skip()
        seconds = dt * pace
        while self.beat is not None or (going and self._may_begin()):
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

    def skip(self) -> None:
        """Show the results of all that is waiting, with no animation."""
        beat, self.beat = self.beat, None
        if beat is not None and not beat.revealed:
            self._reveal(beat.entry)
        while self._may_begin():
            self._reveal(self.entry(self.position))
        self._skipped()

    def _may_begin(self) -> bool:
        return self.position < len(self.events) and not self._held()

    def _reveal(self, entry: Entry) -> None:
        self.state, self.readout, self.position = entry.after, entry.readout, entry.index + 1
        if entry.logged:
            self.log.append(entry)
        self._shown(entry)
