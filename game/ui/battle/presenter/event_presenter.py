"""Presenting each event: its animation on the sea, its sound, its tableau and its caption."""

from collections.abc import Callable

from pygame import FRect, Vector2

from game.model import events as e
from game.model import turn_events as t
from game.model.battle import Battle
from game.model.state import State
from game.model.turn import HALF
from game.story.company import allies_of
from game.story.standing import why_withdrawn
from game.story.telling import is_cue, team_name
from game.story.tips import event_tip
from game.ui.art import icons
from game.ui.art.palette import BRASS, IVORY, ON_INK
from game.ui.battle.panels.bag import hand_places, unspent
from game.ui.battle.panels.marks import colour_of, draw_badge, token_shape
from game.ui.battle.playback import Beat, Entry
from game.ui.battle.presenter import dice, draw
from game.ui.battle.presenter.band import banded
from game.ui.battle.presenter.pacing import reading_time, timing
from game.ui.battle.presenter.strip import Strip
from game.ui.sea.view import SeaView
from game.ui.widgets.canvas import Canvas
from game.ui.widgets.ui import Ui

#: Events that begin something new, to which the last dice do not belong.
_FRESH_START = (
    t.RoundStarted | t.UnitsNominated | t.CubesDrawn | t.PlayerTurnStarted | t.FleetTurnStarted
    | t.UnitActivated | t.InitiativeSet | dice.ContestEvent | e.HazardActed | e.PointsScored | e.BattleEnded
)  # fmt: skip
#: Events that end the moment to which the last caption belonged.
_MOVING_ON = t.PhaseStarted | t.HandResolved | e.UnitMoved | e.ActivationEnded | e.SpecialTriggered
#: Seconds that a caption stays beyond the time to read it, if its moment is over.
_GRACE = 1.0
#: Rolls that the last caption does not explain.
_OWN_ROLL = e.VolleyFired | e.BoardingFought | t.SpecialsRolled
_SOUNDS: dict[type, str] = {
    t.RoundStarted: "bell",
    t.InitiativeRolled: "dice",
    t.ChallengeRolled: "dice",
    t.SpecialsRolled: "dice",
}


class EventPresenter:
    def __init__(self, battle: Battle, sea: SeaView, play: Callable[[str], object], *, large: bool) -> None:
        self.battle = battle
        self.caption = ""
        self._sea = sea
        self._play = play
        self._large = large
        self._strip = Strip(battle, sea.errands)
        #: Whether the caption says that a unit may act, and whether that unit has since moved.
        self._offering = self._moved = False
        #: Whether the caption's moment is over, and the seconds for which it has been up.
        self._stale, self._age = False, 0.0
        self._throws: tuple[dice.Throw, ...] = ()
        #: Whether the dice are those of an activation that is still going on.
        self._current = False
        self._cues: list[tuple[float, str]] = []

    def begin(self, entry: Entry) -> tuple[float, float]:
        event = entry.event
        seconds = self._sea.begin(event, entry.before, entry.after, entry.readout.areas, joined=entry.joined)
        reveal, length = timing(entry, seconds, leisurely=self._large and not entry.joined)
        self._cues = [(0, _SOUNDS[type(event)])] if type(event) in _SOUNDS else []
        if isinstance(event, t.CubesDrawn):
            self._cues = draw.cues(event)
        elif isinstance(event, t.UnitActivated):
            self._sea.cubes_in_flight = {event.unit}
            self._cues = [(reveal * 0.9, "cube")]
        if isinstance(event, _OWN_ROLL):
            self.say("")
        if (rows := dice.throws(self.battle, event)) or isinstance(event, _FRESH_START):
            self._throws, self._current = rows, entry.before.activation is not None
        return reveal, length

    def shown(self, entry: Entry) -> None:
        self._sea.cubes_in_flight = set()
        acting = entry.after.activation
        self._current &= acting is not None
        self._moved = acting is not None and acting.moved
        if entry.caption:
            self.say(entry.caption)
            self._offering = isinstance(entry.event, t.UnitActivated)
            self._stale = isinstance(entry.event, e.RefereeIntervened)
        elif self._offering and (acting is None or acting.fired):
            self.say("")
        elif isinstance(entry.event, _MOVING_ON) and not self._offering:
            self._stale = True

    def say(self, caption: str) -> None:
        """It stays until the next, until it stops being true, or until it is read and play has moved on."""
        self.caption, self._offering = caption, False
        self._stale, self._age = False, 0.0

    def recall(self, entry: Entry, now: State) -> None:
        """Tell again of an event that has been shown."""
        offer = isinstance(entry.event, t.UnitActivated)
        spent = offer and now.activation != entry.after.activation
        self.say("" if is_cue(entry.event) else entry.line if spent else entry.caption or entry.line)
        self._offering, self._moved = offer and not spent, False

    def give_way(self) -> None:
        """A decision has words of its own, which the dice of an earlier activation would only crowd."""
        if not self._current:
            self._throws = ()

    def clear(self) -> None:
        """Drop whatever belongs to events that were skipped or taken back."""
        self._sea.cubes_in_flight = set()
        self._throws, self._cues = (), []

    def update(self, dt: float, beat: Beat | None) -> None:
        while beat and self._cues and self._cues[0][0] <= beat.time:
            self._play(self._cues.pop(0)[1])
        self._age += dt
        if self._stale and self._age > reading_time(self.caption) + _GRACE:
            self.say("")
        # An offer explains a move for as long as that is being shown.
        if self._offering and self._moved and beat is None:
            self.say("")

    def flying(self, beat: Beat | None) -> int:
        """The place in the panel of the cube that is on its way to a ship; -1 if none is."""
        if beat is None or beat.revealed or not isinstance(event := beat.entry.event, t.UnitActivated):
            return -1
        turn, cube = beat.entry.before.turn, HALF if event.half else event.fleet
        return next((index for index in unspent(turn) if turn.drawn[index] == cube), turn.used)

    def draw_strip(self, ui: Ui, area: FRect, beat: Beat | None, caption: str, still: bool) -> None:
        """The caption and the latest dice."""
        if beat is not None and isinstance(event := beat.entry.event, dice.ContestEvent):
            time = beat.reveal if beat.revealed else beat.time
            self._strip.draw_contest(ui, area, dice.contest(self.battle, event), time, still)
            return
        rolling = beat is not None and not beat.revealed and dice.throws(self.battle, beat.entry.event)
        left = beat.reveal - beat.time if beat and rolling else 0
        self._strip.draw(ui, area, caption, self._throws, left, still)

    def draw_beat(self, ui: Canvas, sea: FRect, panel: FRect, beat: Beat, still: bool) -> None:
        """The tableau of the event being shown. `panel` is the inside of the side panel."""
        battle, turn = self.battle, beat.entry.before.turn
        match event := beat.entry.event:
            case t.CubesDrawn():
                draw.draw_hand(ui, sea, battle, beat, event, hand_places(panel, len(event.cubes)), still)
            case t.UnitActivated() if not (beat.revealed or still):
                places = hand_places(panel, max(len(turn.drawn) or turn.allowance, 1))
                start = places[min(self.flying(beat), len(places) - 1)]
                end = Vector2(self._sea.mark_position(event.unit)) / ui.scale
                colour = colour_of(battle, HALF if event.half else event.fleet)
                draw.draw_flight(
                    ui, token_shape(turn)(colour, ui.px(72)), start, end, beat.time / beat.reveal
                )
            case t.RoundStarted():
                last = event.round == battle.rounds
                _banner(ui, sea, beat, f"Round {event.round}", "The last round" if last else "")
            case e.SpecialTriggered():
                tip = event_tip(battle, event.name)
                _banner(ui, sea, beat, tip.title, tip.text, sign=event.name)
            case e.FleetWithdrew():
                title, colour = f"{battle.name_of(event.fleet)} withdrew", colour_of(battle, event.fleet)
                standing = beat.entry.readout.fleets[event.fleet]
                _banner(ui, sea, beat, title, why_withdrawn(event, standing), colour)
            case e.BattleEnded(winner=None):
                _banner(ui, sea, beat, "A drawn battle", "")
            case e.BattleEnded(winner=str(winner)):
                allies = team_name(battle, allies_of(battle, winner))
                title, colour = f"{battle.name_of(winner)} won", colour_of(battle, winner)
                _banner(ui, sea, beat, title, allies and f"together with {allies}", colour)


def _banner(
    ui: Canvas, sea: FRect, beat: Beat, title: str, words: str, colour: str = "", sign: str = ""
) -> None:
    width = min(sea.w, 1100 if sign else 860)
    room = width * 0.72
    area = FRect(
        0, sea.y + sea.h * 0.16, width, 104 + (min(ui.height(words, room, 20), 84) + 8) * bool(words)
    )
    area.centerx = sea.centerx
    with banded(ui, area, min(beat.time / 0.15, (beat.length - beat.time) / 0.25)) as layer:
        ink = ON_INK["special"] if sign else ON_INK.get(colour, BRASS)
        x = width / 2 + 38 * bool(sign or colour)
        left = layer.text(title, (x, 50), 60, ink, "title", anchor="center", width=room).left
        if sign:
            layer.image(icons.weather_icon(sign, layer.px(72)), (left - 48, 52))
        elif colour:
            draw_badge(layer, colour, (left - 46, 52), 28)
        layer.paragraph(words, ((width - room) / 2, 94), room, 20, IVORY, align="centre", lines=3)
