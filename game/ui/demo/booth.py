"""The booth: the bill between battles, and everything that a visitor can start."""

import signal
from dataclasses import replace
from functools import partial

from game.files.booth import BoothPlan, load_booth
from game.match.match import Match
from game.match.seats import HUMAN
from game.story.telling import SEQUENCER_NAMES
from game.ui.battle.hooks import Options
from game.ui.battle.screen import BattleScreen
from game.ui.battle.sheets import BriefingSheet
from game.ui.demo.bill import draw_bill
from game.ui.demo.branding import Branding
from game.ui.demo.furniture import FILL_THE_WINDOW
from game.ui.demo.host import Host
from game.ui.demo.invitation import BoothOffer, Invitation
from game.ui.demo.kiosk_guard import KioskGuard
from game.ui.demo.programme import Programme, close_in, from_the_top
from game.ui.demo.show import Show
from game.ui.demo.side_by_side import SideBySide
from game.ui.lessons.menu import FIRST_BATTLE, LessonMenu
from game.ui.pages.page import Page
from game.ui.shell.app import App
from game.ui.shell.memory import release_memory
from game.ui.widgets.ui import Ui

_BILL_SECONDS = 6
_MAGNIFY = 1.25
_VISIT = Options(saving=False, large=True, menu=False)
#: A visitor who is playing reads faster than a passer-by.
_VISIT_SPEED = 1.6


class Booth(Page):
    """The `Kiosk`. It lies under all that the demo opens, and bills the next battle whenever it is uncovered.

    Nothing above it saves, loads or leads to a screen that does. `rush` multiplies the speed of play and
    keeps the AI in this process, for the soak.
    """

    magnify = FILL_THE_WINDOW

    def __init__(
        self, app: App, plan: BoothPlan | None = None, *, seed: int | None = None, rush: float = 0
    ) -> None:
        super().__init__(app)
        self.plan = plan = plan or load_booth()
        self.programme = Programme(plan, seed)
        self._branding = Branding(plan.title, plan.logo, plan.link)
        self.kiosk_guard = KioskGuard(app, self)
        self.battles = 0
        self._rush = rush
        self._next = self.programme.next_match()
        #: The system that a visitor last saw, and so will play.
        self._watched = self._next.battle.sequencer
        self._billed = 0.0
        self._was = app.fullscreen, app.magnify
        self._open = False

    def enter(self) -> None:
        self._billed = 0.0
        if not self._open:
            self._open = True
            self.app.supervisor, self.app.locked, self.app.magnify = self.kiosk_guard, True, _MAGNIFY
            self.app.set_fullscreen(not self._rush)
            # SDL reports this signal as a closed window, which the demo ignores; a shutdown must end it.
            app = self.app
            signal.signal(signal.SIGTERM, lambda *_: app.quit())

    def leave(self) -> None:
        self.app.supervisor, self.app.locked = None, False
        fullscreen, self.app.magnify = self._was
        self.app.set_fullscreen(fullscreen)

    @property
    def screen(self) -> BattleScreen | Show | None:
        for scene in self.app.scenes:
            if isinstance(scene, Show) or (isinstance(scene, BattleScreen) and isinstance(scene.hooks, Host)):
                return scene
        return None

    @property
    def playing_itself(self) -> bool:
        top = self.app.scene
        return isinstance(top, Booth | SideBySide) or (isinstance(top, Show) and not top.controller.paused)

    def update(self, dt: float) -> None:
        super().update(dt)
        if not self._billed:
            release_memory()
        self._billed += dt
        self._watched = self._next.battle.sequencer
        if not close_in(self._next) and self._billed >= _BILL_SECONDS:
            match, self._next = from_the_top(self._next), self.programme.next_match()
            self.app.push(Show(self.app, match, self._branding, self._shown, self._rush))

    def _shown(self, match: Match) -> None:
        if match.over:
            self.battles += 1
            if not self._compare(match):
                self.reset()
        else:
            self._play(match, briefing=False)

    def compare(self) -> None:
        if not isinstance(screen := self.screen, Show):
            self.app.refuse("The systems are compared on a battle that is on show.")
        elif not self._compare(screen.match):
            self.app.refuse("The referee began that round, so it cannot be played again.")

    def _compare(self, match: Match) -> bool:
        act = SideBySide.of(self.app, match.record(), self.plan.sequencers, self.reset, self._rush)
        if act is not None:
            self.app.unwind(self.app.scenes.index(self) + 1, then=act)
        return act is not None

    def _play(self, match: Match, *, briefing: bool) -> None:
        speed = _VISIT_SPEED * (self._rush or self.app.settings.animation_speed)
        options = replace(_VISIT, briefing=briefing, speed=speed, in_process=bool(self._rush))
        self.reset()
        self.app.push(BattleScreen(self.app, match, options, Host(self)))

    def skip(self) -> None:
        if self.app.scene is self:
            self._next = self.programme.next_match()
        self.reset()

    def reset(self) -> None:
        self.app.unwind(self.app.scenes.index(self) + 1)

    def close(self) -> None:
        self.app.unwind(self.app.scenes.index(self))

    def invite(self, title: str = "Take the helm", words: str = "") -> None:
        screen, offers = self.screen, []
        playing = screen is not None and HUMAN in screen.match.seats
        if screen is not None:
            self._watched = screen.shown.turn.sequencer
        visitors = self.plan.visitor_battle
        name = "a ten-minute battle" if visitors.id == FIRST_BATTLE else visitors.name
        label = f"Play {name}, with {SEQUENCER_NAMES.get(self._watched, self._watched)}"
        offers.append(BoothOffer("battle", label, "special", self._first_battle))
        offers.append(BoothOffer("lessons", "Learn to play in five minutes", "half", self._lessons))
        if screen is not None and not screen.match.over:
            match = screen.match
            for fleet, seat in zip(match.battle.fleets, match.seats, strict=True):
                if seat != HUMAN and fleet.id in match.state.in_play:
                    name = match.battle.name_of(fleet.id)
                    label = f"{'A friend takes' if playing else 'Take over'} {name}"
                    offers.append(
                        BoothOffer(fleet.id, label, fleet.colour, partial(self._take_over, match, fleet.id))
                    )
        if screen is not None and screen.shown.over:
            way_out = BoothOffer("back", "Watch the next battle", "", self.reset)
        else:
            way_out = BoothOffer(
                "back", "Back to my battle" if playing else "Keep watching", "", self.app.pop
            )
        self.app.push(Invitation(self.app, title, words, offers, way_out))

    def _take_over(self, match: Match, fleet: str) -> None:
        match.set_seat(fleet, HUMAN)
        self._play(match, briefing=False)
        self.app.push(BriefingSheet(self.app, match.battle, match.state, match.seats))

    def _first_battle(self) -> None:
        self._play(self.programme.visitors_match(self._watched), briefing=True)

    def _lessons(self) -> None:
        self.reset()
        self.app.push(LessonMenu(self.app, self._first_battle))

    def draw(self, ui: Ui) -> None:
        self.backdrop.draw(ui)
        time = 0 if self.app.settings.reduced_motion else self._billed
        draw_bill(ui, self._branding, self._next.battle, time)
