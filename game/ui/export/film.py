"""A record played on the real sea with no window. It reads no clock, so its frames are the same each time."""

from collections.abc import Iterable, Iterator

from pygame import FRect, Rect, Surface

from game.model import events as e
from game.model import turn_events as t
from game.model.record import Record
from game.model.turn import HALF
from game.story.statistics import EPISODE_OPENERS
from game.ui.battle.playback import Entry, Playback
from game.ui.battle.presenter.pacing import timing
from game.ui.export import caption_bar
from game.ui.export.excerpts import Excerpt, episodes, last_look, rounds_of
from game.ui.export.views import places, plan_views, view_of
from game.ui.sea.highlights import Highlights
from game.ui.sea.view import SeaView
from game.ui.widgets.canvas import Canvas

_UNHURRIED = 80  # Events in a round that is shown at the game's own pace; a longer one is sped up.
_READING = 1.3  # Seconds for which a caption stays, at least.
_GLANCE = 0.6  # The same, when another unit is waiting to act and the caption is no headline.
_LEAD_IN, _LEAD_OUT = 0.5, 2.0
_CEREMONY = 1.2  # A draw or a challenge has only its caption here, and not the game's tableau.
_FEW_UNITS = 16
_ROOMY = 13  # Design pixels an inch; further out, the units' marks would hide the ships.
#: What the picture says well enough.
_UNCAPTIONED = e.UnitMoved | e.VesselMoved | e.VesselCarried | e.ConditionGained | e.ConditionEnded
_HEADLINES = e.VesselLost | e.SpecialTriggered | e.FleetWithdrew


class Film:
    """Every picture is painted on one `surface`. With `still_water` the camera cuts, and does not glide."""

    def __init__(
        self, record: Record, size: tuple[int, int], *, still_water: bool = False, captioned: bool = True
    ) -> None:
        self.surface = Surface(size, 0, 32)
        self._record, self._still_water, self._captioned = record, still_water, captioned
        # Lettering grows more slowly than the picture does.
        larger = min(size[0] / 440, size[1] / 360)
        self._canvas = Canvas(self.surface, min(larger, larger**0.7) * 2 / 3)
        self._sea = SeaView(record.battle, record.opening, record.readouts[0].areas)
        # GIF and WebP store what has changed, and waves would change every pixel.
        self._sea.still_water = still_water
        bar = self._canvas.px(caption_bar.HEIGHT) * captioned
        self._sea.resize(Rect(0, 0, size[0], size[1] - bar), self._canvas.scale * 0.8)
        self._playback = Playback(record, self._begin, self._shown, lambda: None, self._held)
        self._stop = 0
        self._views: dict[int, FRect] = {}
        self._view: FRect | None = None
        self._caption = ""
        self._to_tell: Entry | None = None
        self._caption_due = 0.0
        #: Until then the next to act must wait, since its caption will replace this one.
        self._next_due = 0.0

    def entries(self, span: Iterable[int]) -> list[Entry]:
        return [self._playback.entry(index) for index in span]

    def clip(self, excerpt: Excerpt, rate: float) -> Iterator[float]:
        """Paints `rate` frames a second, and yields after each with the share that is done."""
        span = excerpt.events
        for number, part in enumerate(self._by_round(span)):
            cut = [self.entries(each) for each in episodes(self._record.events, part)]
            self._views = plan_views(cut, self._sea.rect.size)
            if not number:
                starts_round = isinstance(cut[0][0].event, t.RoundStarted)
                self._open(span.start + starts_round, self._views.get(part.start))
                self._caption = f"{self._record.battle.name}: {excerpt.name.lower()}."
                yield from self._hold(_LEAD_IN, rate, 0)
            self._stop = part.stop
            while self._playback.position < part.stop or self._playback.beat:
                self._step(1 / rate, max(1, len(part) / _UNHURRIED))
                self._paint()
                yield (self._playback.position - span.start) / len(span)
        self._to_tell = None
        self._caption = excerpt.caption or self._caption
        yield from self._hold(_LEAD_OUT, rate, 1)

    def picture(self, excerpt: Excerpt) -> Surface:
        if excerpt.at_the_blow:
            self._catch_the_blow(self.entries(excerpt.events))
        else:
            self._open(last_look(self._record.events, excerpt.events), None)
            self._sea.show_all_names = len(self._record.battle.units) <= _FEW_UNITS
        log = self._playback.log
        self._caption = excerpt.caption or (log[-1].line if log else "")
        self._paint()
        return self.surface

    def _catch_the_blow(self, entries: list[Entry]) -> None:
        """Stop as the heaviest damage shows, with the guns' smoke still on the water."""
        blow = max(entries, key=self._weight).index
        self._views = {}
        self._open(entries[0].index, view_of(places(entries)))
        self._stop = blow + 1
        while self._playback.position <= blow:
            self._step(0.05, 1)
        for _ in range(5):
            self._step(0.05, 1)

    def _weight(self, entry: Entry) -> tuple[int, int]:
        match event := entry.event:
            case e.VesselLost(fate="sunk" | "taken"):
                return self._record.battle.ships[event.vessel].points + 1, 0
            case e.HullDamaged():
                return 0, event.amount
        return 0, -1

    def _by_round(self, span: range) -> list[range]:
        rounds = (each.events for each in rounds_of(self._record).values())
        parts = (range(max(each.start, span.start), min(each.stop, span.stop)) for each in rounds)
        return [part for part in parts if part]

    def _open(self, position: int, view: FRect | None) -> None:
        playback = self._playback
        playback.jump(position)
        self._stop, self._to_tell, self._next_due = position, None, 0.0
        self._sea.show(playback.state, playback.readout.areas)
        self._view = view or view_of((vessel.pose.point for vessel in playback.state.afloat()), 7)
        self._aim(cut=True)
        self._sea.update(0)

    def _hold(self, seconds: float, rate: float, done: float) -> Iterator[float]:
        for _ in range(round(seconds * rate)):
            self._step(1 / rate, 1)
            self._paint()
            yield done

    def _held(self) -> bool:
        playback = self._playback
        if playback.position >= self._stop:
            return True
        unread = self._headline_waits() or playback.clock < self._next_due
        return unread and isinstance(playback.events[playback.position], EPISODE_OPENERS)

    def _headline_waits(self) -> bool:
        return self._to_tell is not None and isinstance(self._to_tell.event, _HEADLINES)

    def _begin(self, entry: Entry) -> tuple[float, float]:
        if entry.index in self._views:
            self._view = self._views[entry.index]
            self._aim(cut=self._still_water)
        event = entry.event
        if isinstance(event, EPISODE_OPENERS):  # what was said of the last to act is stale now
            self._caption, self._to_tell, self._caption_due = "", None, 0.0
        seconds = self._sea.begin(event, entry.before, entry.after, entry.readout.areas, joined=entry.joined)
        reveal, length = timing(entry, seconds, leisurely=False)
        return (0, min(length, _CEREMONY)) if isinstance(event, t.TurnEvent) else (reveal, length)

    def _shown(self, entry: Entry) -> None:
        # The game's captions speak to a player, and the log's lines to an onlooker.
        if entry.logged and not (self._headline_waits() or isinstance(entry.event, _UNCAPTIONED)):
            self._to_tell = entry

    def _step(self, dt: float, pace: float) -> None:
        self._playback.advance(dt, pace)
        self._aim(cut=False)  # The animations turn the camera to themselves, and the plan overrules them.
        self._sea.update(dt, pace)
        clock, headline = self._playback.clock, self._headline_waits()
        if self._to_tell and clock >= (
            min(self._caption_due, self._next_due) if headline else self._caption_due
        ):
            self._caption, self._to_tell = self._to_tell.line, None
            self._caption_due = clock + _READING
            self._next_due = clock + (_READING if headline else _GLANCE / pace)

    def _aim(self, *, cut: bool) -> None:
        camera = self._sea.camera
        if self._view is None:
            camera.fit()
        else:
            camera.frame([self._view.topleft, self._view.bottomright], 0)
        if cut:
            camera.arrive()

    def _paint(self) -> None:
        sea, state = self._sea, self._playback.state
        sea.highlights = Highlights(selected=state.activation.unit if state.activation else "")
        sea.show_unit_marks = sea.camera.scale >= _ROOMY * sea.camera.ui_scale
        sea.marks.holds = self._playback.readout.holds
        sea.draw(self.surface)
        if self._captioned:
            caption_bar.draw_caption_bar(self._canvas, sea.battle, state, self._cubes(), self._caption)

    def _cubes(self) -> list[str]:
        """The round's activations so far."""
        cubes = []
        for index in reversed(range(self._playback.position)):
            match event := self._record.events[index]:
                case t.RoundStarted():
                    break
                case t.UnitActivated():
                    cubes.append(HALF if event.half else event.fleet)
        return cubes[::-1]
