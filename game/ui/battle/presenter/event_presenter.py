"""Presenting each event: its animation on the sea, its sound, its tableau and its caption."""

from collections.abc import Callable

from pygame import FRect, Vector2

from game.model import events as e
from game.model import turn_events as t
from game.model.battle import Battle
from game.model.turn import HALF
from game.story.company import allies_of
from game.story.telling import team_name
from game.story.tips import event_tip
from game.ui.art import icons
from game.ui.art.palette import BRASS, IVORY, ON_INK
from game.ui.battle.panels.bag import hand_places, unspent
from game.ui.battle.panels.marks import colour_of, draw_badge
from game.ui.battle.placing import CardPlacer
from game.ui.battle.playback import Beat, Entry
from game.ui.battle.presenter import dice, draw
from game.ui.battle.presenter.band import banded
from game.ui.battle.presenter.captions import Captions
from game.ui.battle.presenter.pacing import timing
from game.ui.sea.view import SeaView
from game.ui.widgets.canvas import Canvas

_CAPTION_STAYS, _DICE_STAY = 6.0, 2.6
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
        self._captions = Captions(sea, large=large)
        self._caption_left = 0.0
        self._offer = ""
        self._throws: list[dice.Throw] = []
        self._throws_left = 0.0
        self._thrown_by: list[str] = []
        self._tray: tuple[object, FRect] | None = None
        self._placer = CardPlacer()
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
        if rows := dice.throws(self.battle, event):
            self._throws, self._throws_left = rows, _DICE_STAY
            named = (getattr(event, role, "") for role in ("vessel", "target"))
            self._thrown_by, self._tray = [subject for subject in named if subject], None
        return reveal, length

    def shown(self, entry: Entry) -> None:
        self._sea.cubes_in_flight = set()
        if entry.caption:
            self.say(entry.caption)
            self._offer = entry.caption if isinstance(entry.event, t.UnitActivated) else ""
        elif isinstance(entry.event, e.ActivationEnded) and self.caption == self._offer:
            self.say("")  # that a unit may act is no longer true

    def say(self, caption: str) -> None:
        self.caption, self._caption_left = caption, _CAPTION_STAYS

    def clear(self) -> None:
        """Drop whatever belongs to events that were skipped or taken back."""
        self._sea.cubes_in_flight = set()
        self._throws, self._cues = [], []

    def update(self, dt: float, beat: Beat | None) -> None:
        while beat and self._cues and self._cues[0][0] <= beat.time:
            self._play(self._cues.pop(0)[1])
        self._caption_left -= dt
        if beat is None or not dice.throws(self.battle, beat.entry.event):
            self._throws_left -= dt
        if self._caption_left <= 0 and not self._large:
            self.caption = ""
        if self._throws_left <= 0:
            self._throws = []

    def flying(self, beat: Beat | None) -> int:
        """The place in the panel of the cube that is on its way to a ship; -1 if none is."""
        if beat is None or beat.revealed or not isinstance(event := beat.entry.event, t.UnitActivated):
            return -1
        turn, cube = beat.entry.before.turn, HALF if event.half else event.fleet
        return next((index for index in unspent(turn) if turn.drawn[index] == cube), turn.used)

    def draw_words(self, ui: Canvas, sea: FRect, beat: Beat | None, caption: str, still: bool) -> list[FRect]:
        """The caption and the latest dice. Returns the space that they take."""
        spelt_out = beat is not None and isinstance(beat.entry.event, t.InitiativeRolled | t.ChallengeRolled)
        taken = (
            [self._captions.draw(ui, sea, caption, self._concerned())] if caption and not spelt_out else []
        )
        if self._throws:
            area = self._place_tray(ui, sea, taken)
            rolling = beat is not None and not beat.revealed and dice.throws(self.battle, beat.entry.event)
            dice.draw_tray(ui, area, self._throws, beat.reveal - beat.time if beat and rolling else 0, still)
            taken.append(area)
        return taken

    def _concerned(self) -> list[str]:
        """The vessels and monsters that the eye is on."""
        lit = self._sea.highlights
        units = {lit.selected, *lit.nominated}
        ships = [vessel.id for vessel in self._sea.state.afloat() if vessel.unit in units]
        return [*ships, *filter(None, [lit.targeted]), *(self._thrown_by if self._throws else ())]

    def _place_tray(self, ui: Canvas, sea: FRect, taken: list[FRect]) -> FRect:
        """Along the top or the bottom, never over those who fight, and over few other ships."""
        view, middle = self._sea, sea.centery
        floor = min([sea.bottom - 82, *(rect.top for rect in taken if rect.top > middle)]) - 10
        ceiling = max([sea.y + 14, *(rect.bottom for rect in taken if rect.top <= middle)]) + 10
        # While the camera moves the tray stays; it looks again when the view has settled.
        outlook = tuple(sea), floor, ceiling, view.camera.moving
        if self._tray is None or self._tray[0] != outlook:
            room = FRect(sea.x + 24, ceiling, sea.w - 84, floor - ceiling)
            tray = FRect((0, 0), dice.tray_size(ui, self._throws))
            anchors = "midbottom", "midtop", "bottomleft", "bottomright", "topleft", "topright"
            places = [tray.move_to(**{anchor: getattr(room, anchor)}) for anchor in anchors]
            hulls = [ui.units(view.rect_of(vessel.id)) for vessel in view.state.afloat()]
            fighters = [ui.units(view.rect_of(subject)) for subject in self._thrown_by]
            goal = fighters[0] if fighters else room
            self._tray = (
                outlook,
                self._placer.choose(places, goal, room, never=fighters, rather_not=hulls * 4),
            )
        return self._tray[1]

    def draw_beat(self, ui: Canvas, sea: FRect, panel: FRect, beat: Beat, still: bool) -> None:
        """The tableau of the event being shown. `panel` is the inside of the side panel."""
        battle, turn = self.battle, beat.entry.before.turn
        match event := beat.entry.event:
            case t.CubesDrawn():
                draw.draw_hand(ui, sea, battle, beat, event, hand_places(panel, len(event.cubes)), still)
            case t.UnitActivated() if not (beat.revealed or still):
                places = hand_places(panel, max(len(turn.drawn) or turn.allowance, 1))
                start = places[min(self.flying(beat), len(places) - 1)]
                end = Vector2(self._sea.tag_position(event.unit)) / ui.scale
                colour = colour_of(battle, HALF if event.half else event.fleet)
                draw.draw_flight(ui, colour, start, end, beat.time / beat.reveal)
            case t.InitiativeRolled() | t.ChallengeRolled():
                dice.draw_contest(ui, sea, battle, beat, event, still)
            case t.RoundStarted():
                last = event.round == battle.rounds
                _banner(ui, sea, beat, f"Round {event.round}", "The last round" if last else "")
            case e.SpecialTriggered():
                tip = event_tip(battle, event.name)
                _banner(ui, sea, beat, tip.title, tip.text, sign=event.name)
            case e.FleetWithdrew():
                title, colour = f"{battle.name_of(event.fleet)} withdraws", colour_of(battle, event.fleet)
                _banner(ui, sea, beat, title, f"{event.lost} of its {event.points} points are lost", colour)
            case e.BattleEnded(winner=None):
                _banner(ui, sea, beat, "A drawn battle", "")
            case e.BattleEnded(winner=str(winner)):
                allies = team_name(battle, allies_of(battle, winner))
                title, colour = f"{battle.name_of(winner)} wins", colour_of(battle, winner)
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
