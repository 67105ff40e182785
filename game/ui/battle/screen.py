"""The screen on which a battle is played.

A click goes to the mode, the mode's decision to the match, the match's events to the reel, and the reel's
state to the sea and the panels. Nothing goes the other way.
"""

from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

import pygame
from pygame import FRect, Surface

from game.match.match import Match
from game.match.seats import HUMAN
from game.match.thinker import Thinker
from game.model import events as e
from game.model.inputs import Decision, IllegalInput
from game.model.state import State
from game.ui.battle import pointing
from game.ui.battle.advice import Advice
from game.ui.battle.desk import Desk
from game.ui.battle.hooks import Director, Options, Pointer
from game.ui.battle.keeper import Keeper
from game.ui.battle.menus import HelpSheet, PauseMenu
from game.ui.battle.modes.boarding import Boarding
from game.ui.battle.modes.mode import Mode, Spot
from game.ui.battle.modes.orders import Ordering
from game.ui.battle.opponents import Opponents
from game.ui.battle.panels.cache import Cached
from game.ui.battle.panels.prompt import Action, Prompt, draw_prompt
from game.ui.battle.reel import Entry
from game.ui.battle.referee import RefereePanel
from game.ui.battle.stage.pacing import briskness
from game.ui.battle.view import BattleView
from game.ui.battle.waiting import waiting_prompt
from game.ui.scenes import routes
from game.ui.sea.highlights import Highlights
from game.ui.widgets.controls import pressed
from game.ui.widgets.ui import Ui

if TYPE_CHECKING:
    from game.ui.app import App

_NO_UNDO = "Undo goes back only to the last draw, roll or change of seat."


class BattleScreen(BattleView):
    """A match that is already under way opens at its present decision. See `hooks` for the rest."""

    def __init__(
        self, app: "App", match: Match, options: Options | None = None, director: Director | None = None
    ) -> None:
        self.options = options or Options()
        self.magnify = 1.25 if self.options.large else 1.0
        super().__init__(app, match, large=self.options.large, banner=self.options.banner)
        self.director = director or Director()
        self.thinker = Thinker(in_process=self.options.in_process)
        self.keeper = Keeper(app, match) if self.options.saving else None
        self.desk = Desk(self)
        self.advice: Advice | None = None
        self.paused, self.steps = False, 0
        self._opponents = Opponents(match, self.thinker)
        self._bar = Cached()
        self._hurrying = self._ended = False
        self.reel.load(match.events)
        fresh = not any(isinstance(given, Decision) for given in match.record().inputs)
        self._briefed = not (fresh and self.options.briefing)
        if not fresh:
            self.jump(len(match.events))
            self.sea.camera.arrive()
            self.recap()
        self.director.attach(self)

    @property
    def idle(self) -> bool:
        """Whether every event so far has been shown."""
        return self.reel.idle and len(self.reel.events) == len(self.match.events)

    @property
    def mode(self) -> Mode | None:
        """What the player is being asked, if anything."""
        return self.desk.mode

    # Decisions

    def submit(self, decision: Decision, then: Callable[[State], Decision | None] | None = None) -> bool:
        """A player's decision, and any that `then` finds to follow it. A refusal is shown, not raised."""
        ask = self.match.state.awaiting
        following: Decision | None = decision
        self.app.notices.drop_refusal()
        while following is not None:
            if reason := self.director.veto(following):
                self.app.refuse(reason)
                break
            if not self.change(partial(self.match.submit, following)):
                break
            following = then(self.match.state) if then else None
        taken = self.match.state.awaiting is not ask
        if taken and ask is not None:
            self.desk.decided(ask.fleet)
        return taken

    def play(self, decision: Decision) -> None:
        """A director's decision for a fleet that it scripts."""
        self.match.submit(decision)
        self._follow_match()

    def change(self, act: Callable[[], object]) -> bool:
        """Do something to the match, and show either what follows or why it is refused."""
        try:
            act()
        except IllegalInput as refusal:
            self.app.refuse(str(refusal))
            return False
        self._follow_match()
        return True

    def take_over(self, fleet: str, seat: str = HUMAN) -> None:
        """Give a fleet to a person, or to the computer, from its next decision."""
        self.change(lambda: self.match.set_seat(fleet, seat))

    def _follow_match(self) -> None:
        known = len(self.reel.events)
        if self.reel.load(self.match.events):
            self.jump(self.reel.position)
        self.advice = None
        self.desk.close()
        milestones = e.ActivationEnded | e.RefereeIntervened | e.BattleEnded
        if self.keeper and any(isinstance(event, milestones) for event in self.match.events[known:]):
            self.keeper.autosave()

    def skip(self) -> None:
        """Show the results at once, up to the next decision that a person makes."""
        self._hurrying = HUMAN in self.match.seats
        self.skip_shown()

    def skip_shown(self) -> None:
        """Show the results of the events that are waiting, and no more."""
        self.reel.skip(self._may_begin)
        self._settle()

    def _hint(self) -> None:
        if self.advice is None:
            if self.mode:
                self.mode.point(None)  # or the player's own plan would be taken for the hint
            self.advice = Advice(self.battle, self.match.state, self.thinker)
        elif self.advice.decision is not None:
            self.submit(self.advice.decision)

    # Time

    def update(self, dt: float) -> None:
        if not self._briefed:
            self._briefed = True
            self._briefing()
            return
        self.director.update(dt)
        if len(self.reel.events) != len(self.match.events):
            self._follow_match()
        if self._hurrying and not self.reel.idle:
            self.skip_shown()
        self._play(dt, (self.options.speed or self.app.settings.animation_speed) * self._briskness())
        self._ask()
        if self.advice:
            self.advice.update()
        if self.keeper:
            self.keeper.pass_on_warnings()
        if self.match.over and self.idle and not self._ended and self._may_begin() and self.app.scene is self:
            self._ended = True
            if not self.director.ended():
                self.app.replace(routes.battle_screen(self.app, self.match))

    def _briskness(self) -> float:
        """Onlookers see everything at leisure; a person who is waiting to play need not."""
        beat, seats = self.reel.beat, self.match.seats
        if beat is None or HUMAN not in seats:
            return 1.0
        computers = [fleet.id for fleet, seat in zip(self.battle.fleets, seats, strict=True) if seat != HUMAN]
        return briskness(self.battle, beat.entry, computers)

    def _ask(self) -> None:
        ask = self.match.state.awaiting
        free = ask is not None and not self.director.holding() and not self.director.scripted(ask.fleet)
        human = self.match.seat_to_act == HUMAN
        if free and human and self.idle and self.app.scene is self:
            self._hurrying = False
            self.desk.open()
        else:
            self.desk.close()
            if human:
                self.desk.rehearse()
        if free and not human:
            self._opponents.think()
            if self.idle and (self.steps or not self.paused) and self._opponents.act():
                self.steps = max(0, self.steps - 1)
                self._follow_match()

    def _may_begin(self) -> bool:
        return not self.director.holding()

    def _on_shown(self, entry: Entry) -> None:
        super()._on_shown(entry)
        self.director.shown(entry.event, entry.after)

    def leave(self) -> None:
        super().leave()
        self.thinker.close()
        if self.keeper:
            self.keeper.close()

    def rescue(self) -> Path | None:
        return self.keeper.rescue() if self.keeper else None

    # Input

    def handle(self, event: pygame.Event) -> bool:
        if self.director.handle(event) or self.desk.handle(event, super().handle):
            return True
        if pressed(event, "Esc"):
            self._menu()
        elif pressed(event, "Ctrl+S") and self.keeper:
            self.keeper.save()
        elif pressed(event, "?"):
            self._help()
        else:
            # Tab belongs to the ships; F6 leads to the panels.
            return event.type == pygame.KEYDOWN and event.key == pygame.K_TAB
        return True

    def _choose(self, unit: str) -> None:
        super()._choose(unit)
        self.desk.choose(unit)

    def _menu(self) -> None:
        if self.options.menu:
            self.app.push(PauseMenu(self))
        else:
            self.director.menu()

    def open_referee(self) -> None:
        self.app.push(RefereePanel(self))

    def pause(self, on: bool, steps: int = 0) -> None:
        """The referee's pause, in which the computer makes only so many more decisions."""
        self.paused, self.steps = on, steps

    def _help(self) -> None:
        self.app.push(HelpSheet(self.app))

    def _asked(self) -> str:
        ask = self.match.state.awaiting
        return ask.fleet if ask and self.idle else ""

    def _tools(self) -> list[Action]:
        match, tools = self.match, []
        if self.options.undo and HUMAN in match.seats:
            # Whether there is anything to undo would give away what is still being shown.
            waiting = "" if self.idle else "Wait until play has caught up."
            no_undo = waiting or ("" if match.can_undo else _NO_UNDO)
            no_redo = waiting or ("" if match.can_redo else "There is nothing to redo.")
            tools.append(
                Action("tool.undo", "Ctrl+Z", "Undo", lambda: self.change(match.undo), refusal=no_undo)
            )
            tools.append(
                Action("tool.redo", "Ctrl+Y", "Redo", lambda: self.change(match.redo), refusal=no_redo)
            )
        if self.options.hints and HUMAN in match.seats:
            refusal = "" if self.mode else "Hints come when it is your decision."
            tools.append(Action("tool.hint", "H", "Hint", self._hint, "What would the admiral do?", refusal))
        if match.referee and self.options.menu:
            tools.append(Action("tool.referee", "R", "Referee", self.open_referee))
        tools.append(
            Action("tool.briefing", "I", "Briefing", self._briefing, "How to win, and what is on the sea.")
        )
        tools.append(Action("tool.help", "F1", "Help", self._help))
        return [*tools, Action("tool.menu", "M", "Menu", self._menu, "Esc opens it too.")]

    # Drawing

    def prompt(self) -> Prompt:
        mode, ask = self.mode, self.match.state.awaiting
        if mode is None or ask is None:
            return waiting_prompt(self)
        actions = mode.actions()
        if self.advice and self.advice.decision:
            actions.insert(0, Action("act.follow", "H", "Follow the hint", self._hint))
        fleet = self.battle.fleet(ask.fleet)
        guarded = tuple(
            replace(each, run=self.desk.guarded(each.run)) if each.run else each for each in actions
        )
        # Alone against the computer, a newcomer must first learn which side is theirs.
        yet_to_act = not any(self.battle.units[unit].fleet == fleet.id for unit in self.shown.turn.marks)
        new = self.shown.round == 1 and yet_to_act and self.match.seats.count(HUMAN) == 1
        words = f"You are {fleet.colour.title()}. " * new + mode.words()
        return Prompt(fleet.colour, f"{fleet.name} {mode.verb}", words, guarded)

    def _draw_bar(self, ui: Ui, bar: FRect) -> None:
        prompt = self.prompt()
        self._bar.draw(ui, bar, (prompt, self.mode), lambda: draw_prompt(ui, bar, prompt))

    def _highlights(self, spot: Spot | None) -> Highlights:
        return self.mode.highlights() if self.mode else super()._highlights(spot)

    def _caption(self) -> str:
        if self.advice:
            return self.advice.words
        return (self.mode.caption() if self.mode else "") or self.stage.caption

    def _aiming(self) -> bool:
        return isinstance(self.mode, Ordering | Boarding)

    def _underlay(self, surface: Surface) -> None:
        if self.mode:
            self.mode.underlay(surface, self.sea.camera.ui_scale)

    def _overlay(self, surface: Surface) -> None:
        if self.keeper:
            self.keeper.glimpse(surface, self.shown.turn.marks, clear=not self._aiming())
        if self.advice:
            self.advice.overlay(surface, self.sea, self.sea.camera.ui_scale)
        if self.mode:
            self.mode.overlay(surface, self.sea.camera.ui_scale)

    def _draw_cards(self, ui: Ui, taken: list[FRect]) -> list[FRect]:
        kept_clear = [ui.units(rect) for rect in self.lookout.blocked]
        rings = []
        for pointer, place in self._pointed_at(ui):
            if not pointer.control:
                ring, arrow = pointing.space_of(ui, place)
                kept_clear += [arrow, ring] if pointer.spot else [arrow]
                rings.append(ring)  # a ship's own tag may stay in its ring
        cards = self.mode.draw(ui, self.layout.sea, taken + kept_clear + rings) if self.mode else ()
        return [*kept_clear, *cards]

    def draw(self, ui: Ui) -> None:
        # The wheel's zoom is over too soon for a plan made during it to be read.
        if self.app.scene is self and not self.sea.camera.rushing:
            self.desk.follow_pointer()
        super().draw(ui)
        card = self.director.draw(ui, self.layout.sea)
        self.lookout.blocked = [ui.pixels(card)] if card else []
        time = 0 if self.app.settings.reduced_motion else self.clock
        for pointer, place in self._pointed_at(ui):
            pointing.point_at(ui, place, time, on_the_sea=not pointer.control)

    def _pointed_at(self, ui: Ui) -> Iterator[tuple[Pointer, FRect]]:
        for pointer in (self.director.pointing(), *(self.advice.pointers() if self.advice else ())):
            if pointer and (place := pointing.place_of(ui, self.sea, self.shown, pointer)):
                yield pointer, place
