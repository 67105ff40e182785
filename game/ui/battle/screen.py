"""The screen on which a battle is played.

A click goes to the mode, the mode's decision to the controller, the match's record to the playback, and the
playback's state to the sea and the panels. Nothing goes the other way.
"""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from pathlib import Path

import pygame
from pygame import FRect, Surface

from game.match.controller import Controller
from game.match.match import Match
from game.match.saver import BattleSaver
from game.match.seats import HUMAN
from game.match.thinker import Thinker
from game.model.inputs import Decision
from game.ui.battle import pointing
from game.ui.battle.advice import Advice
from game.ui.battle.clear_pointing import point_clear
from game.ui.battle.code_failure import failure_dialog
from game.ui.battle.danger.display import DangerDisplay
from game.ui.battle.decision_input import DecisionInput
from game.ui.battle.hooks import BattleHooks, Options, Pointer
from game.ui.battle.menus import HelpSheet, PauseMenu, save_by_hand
from game.ui.battle.modes.advancing import Advancing
from game.ui.battle.modes.boarding import Boarding
from game.ui.battle.modes.mode import Mode, Spot
from game.ui.battle.modes.orders import Ordering
from game.ui.battle.panels.cache import Cached
from game.ui.battle.panels.prompt import BarAction, Prompt, draw_prompt
from game.ui.battle.panels.side import inside, turn_height
from game.ui.battle.playback import Entry
from game.ui.battle.presenter.pacing import briskness
from game.ui.battle.referee import RefereePanel
from game.ui.battle.save_picture import SavePicture
from game.ui.battle.take_back import go_back
from game.ui.battle.view import BattleView
from game.ui.battle.waiting import waiting_prompt
from game.ui.sea.highlights import Highlights
from game.ui.shell.app import App
from game.ui.widgets.controls import pressed
from game.ui.widgets.player_keys import KEY
from game.ui.widgets.ui import Ui

_NO_UNDO = "Undo goes back only to the last draw, roll, or decision of another fleet."


class BattleScreen(BattleView):
    """A match that is already under way opens at its present decision. See `hooks` for the rest."""

    def __init__(
        self, app: App, match: Match, options: Options | None = None, hooks: BattleHooks | None = None
    ) -> None:
        self.match, self.options, self.hooks = match, options or Options(), hooks or BattleHooks()
        self.magnify = 1.25 if self.options.large else 1.0
        record = match.record()
        super().__init__(app, record, large=self.options.large, banner=self.options.banner)
        self._picture = SavePicture()
        saver = BattleSaver(match, self._picture.latest) if self.options.saving else None
        self.controller = Controller(match, Thinker(in_process=self.options.in_process), saver, self.hooks)
        self.controller.watchers.append(self._follow_match)
        self.decisions = DecisionInput(
            app, self.controls, self.controller, self.playback, self.camera_controls, undo=self.options.undo
        )
        self.danger = DangerDisplay(self.battle, self.sea.errands)
        self._pointed = ""
        self._pointer_rested_at = app.pointer
        people = (fleet.id for fleet in self.battle.fleets if fleet.id not in self.controller.computers)
        #: The fleet from whose side danger is shown: the last whose person was asked.
        self._viewer = next(people, self.battle.fleets[0].id)
        self.advice: Advice | None = None
        self._bar = Cached()
        self._prompt = Prompt("", "", "")
        self._ended = False
        fresh = not any(isinstance(given, Decision) for given in record.inputs)
        self._briefed = not (fresh and self.options.briefing)
        if not fresh:
            self.jump(len(record.events))
            self.sea.camera.arrive()
            self.recap()
        self.hooks.attach(self.controller, self.playback, self.decisions, self.sea)

    @property
    def mode(self) -> Mode | None:
        return self.decisions.mode

    def _follow_match(self) -> None:
        if self.playback.load(self.match.record()):
            self.jump(self.playback.position)
        self.advice = None
        self.decisions.take_back.drop()
        self.decisions.close()

    def _hint(self) -> None:
        if self.advice is None:
            if self.mode:
                self.mode.point(None)  # or the player's own plan would be taken for the hint
            self.advice = Advice(self.battle, self.match.state, self.controller.thinker)
        elif self.advice.decision is not None:
            self.decisions.submit(self.advice.decision)

    # Time

    def update(self, dt: float) -> None:
        if not self._briefed:
            self._briefed = True
            self._briefing()
            return
        self.hooks.update(dt)
        take_back, under = self.decisions.take_back, self.controls.at(self.app.pointer)
        take_back.update(dt, lingering=under is not None and under.id in ("act.undo", "tool.undo"))
        self._play(dt, (self.options.speed or self.app.settings.animation_speed) * self._briskness())
        self.decisions.update(on_top=self.app.scene is self)
        self.controller.update(caught_up=self.playback.idle and not take_back.open)
        if self.advice:
            self.advice.update()
        self._report_failure()
        self._pass_on_warnings()
        shown = self.match.over and self.playback.idle and not self._held()
        if shown and not self._ended and self.app.scene is self:
            self._ended = True
            if not self.hooks.ended():
                self.app.navigator.result(self.playback.record)

    def update_covered(self, dt: float) -> None:
        if isinstance(self.app.scene, RefereePanel):  # what the referee does is shown as it happens
            self.update(dt)

    def _report_failure(self) -> None:
        if (error := self.controller.failure) and self.playback.idle:
            self.controller.failure = None
            leave = partial(self.app.unwind, self.app.scenes.index(self))
            self.app.push(failure_dialog(self.app, self.controller, error, leave))

    def _pass_on_warnings(self) -> None:
        for warning in self.controller.saver.warnings() if self.controller.saver else ():
            self.app.warn(warning)

    def _briskness(self) -> float:
        """Onlookers see everything at leisure; a person who is waiting to play need not."""
        beat = self.playback.beat
        if beat is None or HUMAN not in self.match.seats:
            return 1.0
        return briskness(self.battle, beat.entry, self.controller.computers)

    def _held(self) -> bool:
        return self.hooks.holding() or self.decisions.take_back.holding

    def _on_shown(self, entry: Entry) -> None:
        super()._on_shown(entry)
        self.hooks.shown(entry.event, entry.after)

    def leave(self) -> None:
        super().leave()
        self.controller.close()
        self._pass_on_warnings()

    def rescue(self) -> Path | None:
        return self.controller.saver.rescue() if self.controller.saver else None

    # Input

    def handle(self, event: pygame.Event) -> bool:
        if self.hooks.handle(event) or self.decisions.handle(event, super().handle):
            return True
        if pressed(event, "Esc"):
            self._menu()
        elif pressed(event, "Ctrl+S") and self.controller.saver:
            save_by_hand(self.app, self.controller.saver)
        elif pressed(event, "?"):
            self._help()
        else:
            # Tab belongs to the ships; F6 leads to the panels.
            return event.type == pygame.KEYDOWN and event.key == pygame.K_TAB
        return True

    def let_go(self) -> None:
        super().let_go()
        self.decisions.let_go()

    def _choose(self, unit: str) -> None:
        super()._choose(unit)
        self.decisions.choose(unit)

    def _menu(self) -> None:
        if self.options.menu:
            self.app.push(PauseMenu(self.app, self.controller, self.open_referee))
        else:
            self.hooks.menu()

    def open_referee(self) -> None:
        """In the place of whatever is over the battle."""
        panel = RefereePanel(
            self.app, self.controller, self.playback, self.camera_controls, self._referee_places
        )
        self.app.unwind(self.app.scenes.index(self) + 1, then=panel)

    def _referee_places(self) -> tuple[FRect, FRect]:
        side, bar = self.layout.side, self.layout.prompt
        top = inside(side).y + turn_height(self.shown)
        return FRect(side.x, top, side.w, bar.bottom - top), bar.move_to(w=side.x)

    def _help(self) -> None:
        self.app.push(HelpSheet(self.app))

    def _asked(self) -> str:
        ask = self.match.state.awaiting
        return ask.fleet if ask and self.playback.idle else ""

    def _undo(self) -> None:
        go_back(self.app, self.controller, partial(self.match.undo, self.decisions.take_back.seen))

    def _tools(self) -> list[BarAction]:
        match, tools = self.match, []
        if self.options.undo and HUMAN in match.seats:
            # Whether there is anything to undo would give away what is still being shown.
            waiting = "" if self.playback.idle else "Wait until play has caught up."
            no_undo = waiting or ("" if match.can_undo else _NO_UNDO)
            no_undo = "" if self.decisions.take_back.open else no_undo
            no_redo = waiting or ("" if match.can_redo else "There is nothing to redo.")
            change = partial(self.app.attempt, self.controller.change)
            tools.append(BarAction("tool.undo", "Ctrl+Z", "Undo", self._undo, refusal=no_undo))
            tools.append(
                BarAction("tool.redo", "Ctrl+Y", "Redo", partial(change, match.redo), refusal=no_redo)
            )
        if self.options.hints and HUMAN in match.seats:
            refusal = "" if self.mode else "Hints come when it is your decision."
            tools.append(
                BarAction("tool.hint", KEY["hint"], "Hint", self._hint, "What would the admiral do?", refusal)
            )
        if match.referee and self.options.menu:
            tools.append(BarAction("tool.referee", "R", "Referee", self.open_referee))
        tools.append(
            BarAction("tool.briefing", "I", "Briefing", self._briefing, "How to win, and what is on the sea.")
        )
        tools.append(BarAction("tool.help", "F1", "Help", self._help))
        return [*tools, BarAction("tool.menu", "M", "Menu", self._menu, "Esc opens it too.")]

    # Drawing

    def prompt(self) -> Prompt:
        mode, ask = self.mode, self.match.state.awaiting
        if mode is None or ask is None:
            return self._waiting()
        actions = mode.actions()
        if self.advice and self.advice.decision:
            actions.insert(0, BarAction("act.follow", KEY["hint"], "Follow the hint", self._hint))
        fleet = self.battle.fleet(ask.fleet)
        guarded = tuple(
            replace(each, run=self.decisions.guarded(each.run)) if each.run else each for each in actions
        )
        # Alone against the computer, a newcomer must first learn which side is theirs.
        yet_to_act = not any(self.battle.units[unit].fleet == fleet.id for unit in self.shown.turn.marks)
        new = self.shown.round == 1 and yet_to_act and self.match.seats.count(HUMAN) == 1
        words = f"You are {fleet.colour.title()}. " * new + mode.words()
        return Prompt(fleet.colour, f"{self.battle.name_of(fleet.id)} {mode.verb}", words, guarded)

    def _waiting(self) -> Prompt:
        refereed = self.controller.paused or (self.match.referee and self.options.menu)
        prompt = waiting_prompt(
            self.controller,
            self.playback,
            self.decisions.skip,
            self.open_referee if refereed else None,
        )
        more = [BarAction("act.undo", "Ctrl+Z", "Take it back", self._undo)] * self.decisions.take_back.open
        if self.controller.standing:
            tip = "Sail the rest of the fleet yourself."
            more.append(BarAction("act.halt", "Esc", "Halt", self.controller.halt, tip))
        return replace(prompt, actions=(*more, *prompt.actions))

    def _plan(self) -> None:
        # The wheel's zoom is over too soon for a plan made during it to be read.
        if self.app.scene is self and not self.sea.camera.rushing:
            self.decisions.follow_pointer()
        if self.mode:
            self.mode.prepare()
        self.camera_controls.extra_tools = [self.danger.tool()]
        self.side.choice = self.mode.choice() if self.mode else None
        self._prompt = self.prompt()

    def _draw_bar(self, ui: Ui, bar: FRect) -> None:
        self._bar.draw(ui, bar, (self._prompt, self.mode), lambda: draw_prompt(ui, bar, self._prompt))

    def _highlights(self, spot: Spot | None) -> Highlights:
        return self.mode.highlights() if self.mode else super()._highlights(spot)

    def _lit(self) -> Highlights:
        lit, mode = super()._lit(), self.mode
        if self.playback.beat is not None:
            self._pointer_rested_at = self.app.pointer
        by_keys = mode is not None and mode.by_keys
        self._pointed = lit.hovered or (self._spot.unit if self._spot and not by_keys else "")
        if mode is not None:
            self._viewer = self._asked() or self._viewer
            lit = replace(lit, threatening=mode.threatening(self._pointed) or lit.threatening)
        lit = self.danger.prepare(self.shown, lit, self._pointed, self._viewer, self.playback.clock)
        self.sea.wash = self.danger.shading.wash
        return lit

    def _caption(self) -> str:
        if self.advice:
            return self.advice.words
        mode, danger = self.mode, self.danger
        if mode is None:
            asked = danger.reach.words or danger.shading.words
            return (asked if self.hooks.holding() else "") or self.presenter.caption or danger.reach.words
        pointed = (mode.remark(self._pointed) or danger.reach.words) if self._pointed else ""
        news = mode.scope.recap or self.presenter.caption
        # A pointer that was left lying on a ship is not asking about it.
        asking = self.app.pointer != self._pointer_rested_at or self.decisions.keyed or self.controls.focused
        return (pointed if asking else "") or mode.caption() or danger.shading.words or news or pointed

    def _aiming(self) -> bool:
        return isinstance(self.mode, Ordering | Boarding | Advancing)

    def _underlay(self, surface: Surface) -> None:
        self.danger.underlay(surface, self.sea.camera)
        if self.mode:
            self.mode.underlay(surface, self.sea.camera.ui_scale)

    def _overlay(self, surface: Surface) -> None:
        if self.controller.saver:
            self._picture.take(surface, self.shown.turn.marks, clear=not self._aiming())
        if self.advice:
            self.advice.overlay(surface, self.sea, self.sea.camera.ui_scale)
        if self.mode:
            self.mode.overlay(surface, self.sea.camera.ui_scale)

    def _draw_cards(self, ui: Ui, taken: list[FRect]) -> list[FRect]:
        kept_clear = [ui.units(rect) for rect in self.camera_controls.blocked]
        rings = []
        for pointer, place in self._pointed_at(ui):
            if not pointer.control:
                ring, arrow = pointing.space_of(ui, place)
                kept_clear += [arrow, ring] if pointer.spot else [arrow]
                rings.append(ring)
        cards = self.mode.draw(ui, self.layout.sea, taken + kept_clear + rings) if self.mode else ()
        return [*kept_clear, *cards]

    def draw(self, ui: Ui) -> None:
        super().draw(ui)
        card = self.hooks.draw(ui, self.layout)
        self.camera_controls.blocked = [ui.pixels(card)] if card else []
        time = 0 if self.app.settings.reduced_motion else self.playback.clock
        for pointer, place in self._pointed_at(ui):
            point_clear(ui, place, time, self.sea.name_rects, on_the_sea=not pointer.control)

    def _pointed_at(self, ui: Ui) -> Iterator[tuple[Pointer, FRect]]:
        for pointer in (
            self.hooks.pointing(),
            self.hooks.luring(),
            *(self.advice.pointers() if self.advice else ()),
        ):
            if pointer and (place := pointing.place_of(ui, self.sea, self.shown, pointer)):
                yield pointer, place
