"""The referee's tools, laid where the sea and the bag stay in view."""

from collections.abc import Callable
from functools import partial
from typing import Any

import pygame
from pygame import FRect

from game.geometry.pose import COMPASS, Pose, offset
from game.match.controller import Controller
from game.match.seats import HUMAN, SEATS
from game.model import inputs as i
from game.model.own_code import inner_name
from game.rules.sea_events import SEA_EVENTS
from game.sequencers import SEQUENCERS
from game.story.rulebook import sequencer_lines
from game.story.tips import event_tip
from game.story.words import compass, sentence
from game.ui.art import icons
from game.ui.art.palette import BRASS, MIST
from game.ui.battle.camera_controls import CameraControls
from game.ui.battle.panels.marks import colour_of, cube_name
from game.ui.battle.panels.prompt import BarAction, Prompt, draw_prompt
from game.ui.battle.panels.top_bar import sign
from game.ui.battle.playback import Playback
from game.ui.battle.pointing import point_at
from game.ui.battle.take_back import go_back
from game.ui.shell.app import App
from game.ui.shell.scene import Scene
from game.ui.widgets.canvas import columns
from game.ui.widgets.ui import Ui

_ROW, _PITCH, _LABEL = 34, 39, 30
_MOST_CHOSEN = 12


class RefereePanel(Scene):
    """Opening it switches the tools on, and pauses the computer's play until Resume.

    `places` gives the room for the tools, and for their line of help.
    """

    overlay = True

    def __init__(
        self,
        app: App,
        controller: Controller,
        playback: Playback,
        camera: CameraControls,
        places: Callable[[], tuple[FRect, FRect]],
    ) -> None:
        super().__init__(app)
        self._places = places
        self._controller, self._playback, self._camera = controller, playback, camera
        self._match, self._battle = controller.match, controller.match.battle
        self.vessel = ""
        self._placing = self._picked = False
        self._ship_tools = FRect()
        self._event = "kraken"
        self._cubes: list[str] = []
        self._dice: list[int] = []
        self._height = 1000.0  # measured as the tools are drawn
        self._area = FRect()
        self._y = 0.0
        self._match.referee = True
        controller.pause(True)

    def _resume(self) -> None:
        self._controller.pause(False)
        self.app.pop()

    def _do(self, act: Callable[[], object]) -> bool:
        if not self._playback.idle:
            self._playback.skip()
        return self.app.attempt(self._controller.change, act)

    def _rewind(self, *, new_rolls: bool) -> None:
        if not self._playback.idle:
            self._playback.skip()
        go_back(self.app, self._controller, partial(self._match.rewind, new_rolls))

    def _give(self, wish: i.Intervention) -> bool:
        return self._do(lambda: self._match.submit(wish))

    def let_go(self) -> None:
        super().let_go()
        self._camera.let_go()

    def leave(self) -> None:
        self._camera.let_go()

    def handle(self, event: pygame.Event) -> bool:
        if self._camera.handle(event):
            return True
        clicked = event.type == pygame.MOUSEBUTTONUP and event.button == pygame.BUTTON_LEFT
        spot = self._camera.spot(self._playback.state) if clicked else None
        if spot is not None and self._placing and self.vessel:
            heading = self._match.state.vessels[self.vessel].pose.heading
            self._placing = not self._give(i.PlaceVessel(self.vessel, Pose(*spot.at, heading)))
        elif spot is not None and spot.vessel:
            self.vessel, self._picked = spot.vessel, True
        return spot is not None

    def prepare(self) -> None:
        afloat = [vessel.id for vessel in self._match.state.afloat()]
        if self.vessel not in afloat:
            self.vessel = afloat[0] if afloat else ""

    def draw(self, ui: Ui) -> None:
        (panel, bar), sea = self._places(), self._camera.sea
        if self.vessel and self._playback.idle and self._at_the_ships(ui):
            with ui.clipped(ui.units(sea.rect)):
                point_at(ui, ui.units(sea.rect_of(self.vessel)), 0, on_the_sea=True)
        ui.panel(bar)
        words = f"Click the water to put {self._battle.name_of(self.vessel)} there." if self._placing else ""
        words = words or "Click a ship to pick it. Each use is marked in the log."
        label = "Hide the tools" + ", stay paused" * self._controller.paused
        draw_prompt(
            ui, bar, Prompt("", "Referee", words, (BarAction("referee.hide", "R", label, self.app.pop),))
        )
        ui.panel(panel, framed=True)
        ui.text("Referee", (panel.x + 16, panel.y + 28), 32, BRASS, "title")
        ui.button(
            "referee.close",
            (panel.right - 146, panel.y + 10, 134, 36),
            "Resume",
            self._resume,
            key="Esc",
            style="primary",
        )
        with ui.scroll(
            "referee.tools", (panel.x + 10, panel.y + 54, panel.w - 12, panel.h - 60), self._height
        ) as area:
            self._area, self._y = area, area.y
            for section in (self._play, self._chance, self._sea, self._ships, self._seats):
                section(ui)
            self._height = self._y - area.y

    def _at_the_ships(self, ui: Ui) -> bool:
        """Until then, a ring round some ship would only draw the audience's eye from the sea."""
        focused = self.controls.focused if self.controls.focus_visible else None
        at = ui.units(focused.rect).center if focused else ui.pointer
        self._picked |= self._ship_tools.collidepoint(at)
        return self._picked

    def _row(self, count: int = 1) -> list[FRect]:
        self._y += _PITCH
        return columns((self._area.x, self._y - _PITCH, self._area.w, _ROW), count, 5)

    def _label(self, ui: Ui, words: str) -> None:
        ui.text(words, (self._area.x, self._y + 16), 16, MIST, width=self._area.w)
        self._y += _LABEL

    def _play(self, ui: Ui) -> None:
        controller, (pause, step) = self._controller, self._row(2)
        label = "Let it run" if controller.paused else "Pause"
        ui.button(
            "referee.pause",
            pause,
            label,
            partial(controller.pause, not controller.paused),
            key="P",
            size=16,
        )
        human = "It is a person’s decision: resume to make it." * (self._match.seat_to_act in (HUMAN, None))
        tip = "Let the computer make one decision."
        ui.button(
            "referee.step",
            step,
            "Step",
            partial(controller.pause, True, 1),
            key=".",
            tip=tip,
            refusal=human,
            size=16,
        )
        same, fresh = self._row(2)
        tip = "Take back the last decision, past any dice."
        rewind = partial(self._rewind, new_rolls=False)
        ui.button(
            "referee.rewind",
            same,
            "Rewind",
            rewind,
            key="Z",
            tip=f"{tip} The same rolls come again.",
            size=16,
        )
        rewind = partial(self._rewind, new_rolls=True)
        ui.button("referee.reroll", fresh, "With new rolls", rewind, tip=f"{tip} New rolls come.", size=16)

    def _chance(self, ui: Ui) -> None:
        battle, turn, luck = self._battle, self._match.state.turn, self._match.record().luck
        if turn.filled:
            cubes = [cube_name(battle, cube) for cube in self._cubes or luck.forced_cubes]
            self._label(ui, _queue("cubes", cubes, picking=bool(self._cubes)))
            for cube, cell in zip(turn.filled, self._row(len(turn.filled)), strict=True):
                tip = f"{cube_name(battle, cube)}: {turn.bag[cube]} in the bag"
                ui.button(f"referee.cube.{cube}", cell, "", partial(_add, self._cubes, cube), tip=tip)
                ui.image(icons.cube(colour_of(battle, cube), ui.px(28)), cell.center)
            self._confirm(ui, "cubes", self._cubes, lambda: self._match.force_cubes(self._cubes))
        self._label(ui, _queue("dice", [*map(str, self._dice or luck.forced_dice)], picking=bool(self._dice)))
        for face, cell in enumerate(self._row(6), 1):
            ui.button(f"referee.die.{face}", cell, "", partial(_add, self._dice, face))
            ui.image(icons.die(face, ui.px(26)), cell.center)
        self._confirm(ui, "dice", self._dice, lambda: self._match.force_dice(self._dice))

    def _confirm(self, ui: Ui, name: str, chosen: list[str] | list[int], force: Callable[[], object]) -> None:
        def confirm() -> None:
            self._do(force)
            chosen.clear()

        make, clear = self._row(2)
        refusal = "" if chosen else f"To set more {name}, pick them first."
        ui.button(f"referee.{name}", make, "Make it so", confirm, refusal=refusal, size=16)
        ui.button(f"referee.{name}.clear", clear, "Clear", chosen.clear, refusal=refusal, size=16)

    def _sea(self, ui: Ui) -> None:
        battle, state = self._battle, self._match.state
        self._label(ui, "The sea")
        names = {name: event_tip(battle, name).title for name in SEA_EVENTS}
        choose = partial(setattr, self, "_event")
        ui.stepper(
            "referee.event",
            self._row()[0],
            names,
            self._event,
            choose,
            tip=event_tip(battle, self._event).text,
            wrap=True,
        )
        there = (
            any(hazard.kind == self._event for hazard in state.hazards.values())
            and SEA_EVENTS[self._event].wakes
        )
        trigger = partial(self._give, i.TriggerEvent(self._event))
        ui.button(
            "referee.trigger",
            self._row()[0],
            "Make it act now" if there else "Bring it on",
            trigger,
            key="T",
            size=16,
        )
        winds = {45.0 * point: f"Wind from {compass(45 * point)}" for point in range(len(COMPASS))}
        now = 45.0 * (round(state.wind_from / 45) % 8)
        ui.stepper(
            "referee.wind",
            self._row()[0],
            winds,
            now,
            lambda wind: self._give(i.SetWind(wind)),
            wrap=True,
            size=16,
        )

    def _ships(self, ui: Ui) -> None:
        if not self.vessel:
            return
        self._ship_tools = FRect(self._area.x, self._y, self._area.w, _LABEL + 3 * _PITCH)
        self._label(ui, "A ship")
        names = {vessel.id: self._battle.name_of(vessel.id) for vessel in self._match.state.afloat()}
        ui.stepper(
            "referee.vessel", self._row()[0], names, self.vessel, partial(setattr, self, "vessel"), wrap=True
        )
        move, repair, sink = self._row(3)
        place = partial(setattr, self, "_placing", not self._placing)
        ui.button(
            "referee.move", move, "Move", place, tip="Then click the water.", selected=self._placing, size=16
        )
        ui.button(
            "referee.repair", repair, "Repair", partial(self._give, i.RepairVessel(self.vessel)), size=16
        )
        ui.button("referee.sink", sink, "Sink", partial(self._give, i.SinkVessel(self.vessel)), size=16)
        pose, cells = self._match.state.vessels[self.vessel].pose, self._row(6)
        for cell, (way, heading) in zip(
            cells, {"left": 270, "up": 0, "down": 180, "right": 90}.items(), strict=False
        ):
            nudge = partial(
                self._give, i.PlaceVessel(self.vessel, Pose(*offset(pose.point, heading, 1), pose.heading))
            )
            ui.button(f"referee.{way}", cell, "", nudge, tip=f"Shift it an inch {compass(heading)}.")
            ui.arrow(cell.center, way, BRASS)
        for cell, (side, turn) in zip(cells[4:], {"port": -15, "starboard": 15}.items(), strict=True):
            nudge = partial(
                self._give, i.PlaceVessel(self.vessel, pose._replace(heading=pose.heading + turn))
            )
            ui.button(f"referee.{side}", cell, "", nudge, tip=f"Turn it 15° to {side}.")
            ui.image(sign("undo" if turn < 0 else "redo", ui.px(20), BRASS), cell.center)

    def _seat(self, fleet: str, seat: str) -> None:
        self.app.attempt(self._controller.change, lambda: self._match.set_seat(fleet, seat))

    def _seats(self, ui: Ui) -> None:
        state = self._match.state
        self._label(ui, "Seats")
        for fleet, seat in zip(self._battle.fleets, self._match.seats, strict=True):
            seats = {each: f"{self._battle.name_of(fleet.id)}: {inner_name(each)}" for each in (*SEATS, seat)}
            change = partial(self._seat, fleet.id)
            ui.stepper(f"referee.seat.{fleet.id}", self._row()[0], seats, seat, change, wrap=True, size=16)
        self._label(ui, "From the next round")
        names = (*SEQUENCERS, str(self._battle.sequencer))
        titles = {name: sentence(sequencer_lines()[name].title) for name in names}
        coming = state.next_sequencer or state.turn.sequencer
        for name, title in titles.items():
            switch = partial(self._give, i.SwitchSequencer(name))
            ui.button(
                f"referee.sequencer.{name}", self._row()[0], title, switch, selected=name == coming, size=16
            )


def _queue(name: str, items: list[str], *, picking: bool) -> str:
    lead = f"{name.capitalize()} set to come" if items and not picking else f"Next {name}"
    return f"{lead}: {', '.join(items) or 'pick some'}"


def _add(chosen: list[Any], item: object) -> None:
    if len(chosen) < _MOST_CHOSEN:
        chosen.append(item)
