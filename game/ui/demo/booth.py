"""The booth: the bill between battles, and everything that a visitor can start."""

import signal
from dataclasses import replace
from functools import partial

from pygame import FRect

from game.data import MAPS
from game.files.scenario.loading import load_battle
from game.match.match import Match
from game.match.seats import HUMAN
from game.story.rulebook import sequencer_lines
from game.ui.art import icons
from game.ui.art.palette import BRASS, IVORY, MIST
from game.ui.battle.hooks import Options
from game.ui.battle.screen import BattleScreen
from game.ui.battle.sheets import BriefingSheet
from game.ui.demo.host import BANNER, Host, call_to_play
from game.ui.demo.invitation import BoothOffer, Invitation
from game.ui.demo.kiosk_guard import KioskGuard
from game.ui.demo.programme import Programme, close_in
from game.ui.lessons.menu import FIRST_BATTLE, LessonMenu
from game.ui.pages.page import Page
from game.ui.shell.app import App
from game.ui.shell.memory import release_memory
from game.ui.widgets.ui import Ui

_BILL_SECONDS = 6
_MAGNIFY = 1.25
_SHOW = Options(saving=False, briefing=False, large=True, menu=False, undo=False, hints=False, banner=BANNER)
_VISIT = Options(saving=False, large=True, menu=False)
#: A visitor who is playing reads faster than a passer-by.
_SHOW_SPEED, _VISIT_SPEED = 1.0, 1.6


class Booth(Page):
    """The `Kiosk`. It lies under all that the demo opens, and bills the next battle whenever it is uncovered.

    Nothing above it saves, loads or leads to a screen that does. `rush` multiplies the speed of play and
    keeps the AI in this process, for the soak.
    """

    def __init__(self, app: App, *, seed: int | None = None, rush: float = 0) -> None:
        super().__init__(app)
        self.programme = Programme(seed)
        self.kiosk_guard = KioskGuard(app, self)
        self.battles = 0
        self._rush = rush
        self._next = self.programme.next_match()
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
    def screen(self) -> BattleScreen | None:
        screens = (scene for scene in self.app.scenes if isinstance(scene, BattleScreen))
        return next((screen for screen in screens if isinstance(screen.hooks, Host)), None)

    @property
    def playing_itself(self) -> bool:
        top, screen = self.app.scene, self.screen
        return top is self or (
            top is screen and HUMAN not in screen.match.seats and not screen.controller.paused
        )

    def update(self, dt: float) -> None:
        super().update(dt)
        if not self._billed:
            release_memory()
        self._billed += dt
        if not close_in(self._next) and self._billed >= _BILL_SECONDS:
            match, self._next = self._next, self.programme.next_match()
            self._show(match, _SHOW, _SHOW_SPEED)

    def _show(self, match: Match, options: Options, speed: float) -> None:
        speed *= self._rush or self.app.settings.animation_speed
        options = replace(options, speed=speed, in_process=bool(self._rush))
        self.reset()
        self.app.push(BattleScreen(self.app, match, options, Host(self.app, self)))

    def reset(self) -> None:
        self.app.unwind(self.app.scenes.index(self) + 1)

    def close(self) -> None:
        self.app.unwind(self.app.scenes.index(self))

    def invite(self, title: str = "Take the helm", words: str = "") -> None:
        screen, offers = self.screen, []
        playing = screen is not None and HUMAN in screen.match.seats
        offers.append(BoothOffer("battle", "Play a ten-minute battle", "special", self._first_battle))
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
        self._show(match, replace(_VISIT, briefing=False), _VISIT_SPEED)
        self.app.push(BriefingSheet(self.app, match.battle, match.state, match.seats))

    def _first_battle(self) -> None:
        match = Match(load_battle(MAPS / f"{FIRST_BATTLE}.toml"), (HUMAN, "ensign"), self.programme.seed())
        self._show(match, _VISIT, _VISIT_SPEED)

    def _lessons(self) -> None:
        self.reset()
        self.app.push(LessonMenu(self.app, self._first_battle))

    def draw(self, ui: Ui) -> None:
        battle, window = self._next.battle, ui.rect
        system = sequencer_lines()[battle.sequencer]
        self.backdrop.draw(ui)
        bill = FRect(0, 0, min(window.w - 120, 1180), 600)
        bill.center = window.center
        ui.panel(bill, framed=True, alpha=0.9)
        x, left, width = bill.centerx, bill.x + 60, bill.w - 120
        ui.text("Blindtide", (x, bill.y + 84), 120, BRASS, "title", anchor="center")
        ui.text(f"Next: {battle.name}", (x, bill.y + 190), 48, IVORY, "title", anchor="center", width=width)
        ui.paragraph(battle.summary, (left, bill.y + 226), width, 26, MIST, align="centre", lines=2)
        name = ui.text(system.title, (x + 40, bill.y + 350), 48, BRASS, "title", anchor="center")
        sign = icons.bag(ui.px(64)) if battle.sequencer == "bag" else icons.die(4, ui.px(56))
        ui.image(sign, (name.left - 44, name.centery))
        ui.paragraph(system.text, (left, bill.y + 390), width, 32, IVORY, align="centre", lines=2)
        call_to_play(ui, (x, bill.bottom - 62), "center", self._billed)
