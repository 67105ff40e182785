"""The planned battle on the real sea: as the first tab's picture, and in the last tab to rearrange ships."""

from contextlib import suppress
from functools import partial

import pygame
from pygame import FRect
from pygame.typing import Point

from game.engine.readout import readout_of
from game.engine.step import opening
from game.geometry.capsule import distance_to
from game.geometry.pose import Pose
from game.match.plan import Plan
from game.model.battle import Battle
from game.model.inputs import IllegalInput
from game.model.readout import Areas
from game.model.ships import Unit
from game.model.state import State
from game.rules.deployment import formation
from game.story.words import compass
from game.ui.art import icons
from game.ui.art.palette import INK, SEPIA
from game.ui.art.thumbnail import thumbnail
from game.ui.sea.highlights import Highlights
from game.ui.sea.view import SeaView
from game.ui.shell.app import App
from game.ui.widgets.controls import ARROWS, Controls
from game.ui.widgets.ui import Ui

_STEP = 0.5  # inches for an arrow key
_TURN = 15
_LINGER = 0.3
_LEAP = 24  # steps that an arrow key will take to get past another ship


def _cast(battle: Battle) -> object:
    """What a view is built from, other than where the ships stand."""
    units = [(u.id, u.name, u.fleet, u.ship, u.arrives) for u in battle.units.values()]
    fleets = [(f.id, f.name, f.colour, f.zone) for f in battle.fleets]
    return battle.sea, battle.zones, battle.objectives, fleets, units


def _opening(battle: Battle) -> tuple[State, Areas]:
    state = opening(battle)
    return state, readout_of(battle, state).areas


class DeploymentTab:
    def __init__(self, app: App, controls: Controls) -> None:
        self._app, self._controls = app, controls
        self.selected = ""
        self.view: SeaView | None = None
        self._shown: Battle | None = None
        self._previewed: object = None
        self._lingered = 0.0
        self._grip: pygame.Vector2 | None = None  # from the pointer to the dragged unit, in inches
        self._refused: tuple[Pose, str] | None = None

    def update(self, dt: float) -> None:
        self._lingered += dt
        if self.view is not None:
            self.view.reduced_motion = self._app.settings.reduced_motion
            self.view.update(dt)
        if self._controls.held is None:
            if self._refused is not None:
                self._app.refuse(self._refused[1])
            self._grip = self._refused = None

    def _sea(self, ui: Ui, rect: FRect, battle: Battle, *, arranging: bool) -> SeaView:
        if self.view is None or self._shown is None or _cast(battle) != _cast(self._shown):
            self.view = SeaView(battle, *_opening(battle), timer=self._app.timer)
        elif battle is not self._shown:
            self.view.show(*_opening(battle))
        self._shown, view = battle, self.view
        view.show_zones, view.show_unit_marks = arranging, False
        view.highlights = Highlights(selected=self.selected if arranging else "")
        view.resize(ui.pixels(rect), ui.scale * 0.8)
        # A battle opens close on the fleets of a large table, but set-up must show all of it.
        view.camera.fit()
        view.camera.arrive()
        view.draw(ui.surface)
        ui.box(rect, edge=INK, line=2)
        return view

    def preview(self, ui: Ui, rect: FRect, plan: Plan) -> None:
        """A flat map at once, and the real sea when the players linger, since that is slow to make."""
        cast = _cast(plan.battle)
        if cast != self._previewed:
            self._previewed, self._lingered = cast, 0.0
        if self._lingered > _LINGER or (self._shown is not None and cast == _cast(self._shown)):
            self._sea(ui, rect, plan.battle, arranging=False)
        else:
            ui.box(rect, INK)
            ui.image(thumbnail(plan.battle, ui.pixels(rect).inflate(-8, -8).size), rect.center)

    def draw(self, ui: Ui, page: FRect, plan: Plan) -> None:
        battle = plan.battle
        if self.selected not in battle.units:
            self.selected = next(iter(battle.units))
        rect = FRect(page.x, page.y, page.w - 250, page.h - 30)
        view = self._sea(ui, rect, battle, arranging=True)
        with ui.clipped(rect):
            self._mark_selected(ui, rect, view, battle.units[self.selected])
        drag = partial(self._drag, plan, view, ui.scale)
        ui.hotspot("sea", rect, keys=partial(self._key, plan), drag=drag)
        line = "Drag a ship, or click where it should be. With the sea in focus, the arrows move it."
        ui.text(line, (rect.x, rect.bottom + 18), 16, SEPIA, width=rect.w)
        self._tools(ui, FRect(rect.right + 16, page.y - 8, 230, page.h + 8), plan)

    def _mark_selected(self, ui: Ui, rect: FRect, view: SeaView, unit: Unit) -> None:
        """A reinforcement is only an outline with its name, until it is chosen."""
        lead = unit.berths[0].pose
        if self._refused is not None or unit.arrives > 1:
            poses = formation(unit.ship, self._refused[0] if self._refused else lead)
            for berth, pose in zip(unit.berths, poses, strict=True):
                view.draw_ghost(ui.surface, berth.id, pose)
        if unit.arrives == 1:
            label = FRect(0, 0, ui.measure(unit.name, 18, "bold"), 24)
            below = max(view.rect_of(berth.id).bottom for berth in unit.berths)
            label.midtop = view.camera.to_screen(lead.point).x / ui.scale, below / ui.scale - 6
            ui.text(unit.name, label.clamp(rect).center, 18, "white", "bold", anchor="center", halo=True)

    def _tools(self, ui: Ui, rect: FRect, plan: Plan) -> None:
        battle, attempt = plan.battle, self._app.attempt
        wind = battle.sea.wind_from
        rose = ui.image(icons.wind_rose(wind, ui.px(56)), (rect.x, rect.y + 36), "midleft")
        ui.text("Wind", (rose.right + 10, rose.centery - 11), role="bold")
        line = f"from the {compass(wind)}"
        ui.text(line, (rose.right + 10, rose.centery + 11), 16, SEPIA, width=rect.right - rose.right - 10)
        y = ui.heading("Ship", (rect.x, rect.y + 68), rect.w)
        names = {unit.id: battle.name_of(unit.id) for unit in battle.units.values()}
        ui.stepper(
            "unit",
            (rect.x, y, rect.w, 40),
            names,
            self.selected,
            partial(setattr, self, "selected"),
            wrap=True,
        )
        for index, (label, key, by) in enumerate((("Turn left", "Q", -_TURN), ("Turn right", "E", _TURN))):
            turn = partial(attempt, self._turn, plan, by)
            ui.button(f"turn.{key}", (rect.x, y + 46 * (index + 1), rect.w, 40), label, turn, key=key)
        ui.button(
            "draw_up", (rect.x, y + 138, rect.w, 40), "Put all ships back", partial(attempt, plan.draw_up)
        )
        y = ui.heading("Initiative", (rect.x, y + 194), rect.w)
        holders = {"": "Roll for it"} | {fleet.zone: battle.name_of(fleet.id) for fleet in battle.fleets}
        marked = next((zone.id for zone in battle.zones if zone.initiative and zone.id in holders), "")
        ui.stepper("initiative", (rect.x, y, rect.w, 40), holders, marked, plan.set_initiative, wrap=True)
        line = "The fleet in the marked zone holds it in round 1."
        if battle.sequencer == "bag":
            line = "The bag rolls for it every round. The marked zone counts under Command."
        elif battle.sequencer == "draw":
            line = "The cubes say who goes first. The marked zone counts under Command."
        ui.paragraph(line, (rect.x, y + 48), rect.w, 16, SEPIA)

    def _pose(self, plan: Plan) -> Pose:
        return plan.battle.units[self.selected].berths[0].pose

    def _turn(self, plan: Plan, by: float) -> None:
        pose = self._pose(plan)
        plan.place(self.selected, pose._replace(heading=pose.heading + by))

    def _unit_at(self, battle: Battle, view: SeaView, pixel: tuple[float, float]) -> str:
        """Of units that use the same water in different rounds, the one already chosen comes first."""
        x, y = view.camera.to_world(pixel)
        found = [
            unit.id
            for unit in battle.units.values()
            if unit.arrives > 1
            and any(distance_to(battle.hull(b.id, b.pose), x, y) <= 0.3 for b in unit.berths)
        ]
        if (picked := view.pick(pixel)) and picked.kind == "vessel":
            found.insert(0, view.state.vessels[picked.id].unit)
        return self.selected if self.selected in found else next(iter(found), "")

    def _drag(self, plan: Plan, view: SeaView, scale: float, point: Point) -> None:
        pixel = point[0] * scale, point[1] * scale
        spot = pygame.Vector2(view.camera.to_world(pixel))
        if self._grip is None:
            self._grip = pygame.Vector2()
            if unit := self._unit_at(plan.battle, view, pixel):
                self.selected = unit
                self._grip = self._pose(plan).point - spot
                return
        spot += self._grip
        pose = Pose(round(spot.x, 2), round(spot.y, 2), self._pose(plan).heading)
        try:
            plan.place(self.selected, pose)
            self._refused = None
        except IllegalInput as error:
            self._refused = pose, str(error)

    def _key(self, plan: Plan, event: pygame.Event) -> bool:
        if event.type != pygame.KEYDOWN or event.key not in ARROWS:
            return False
        (x, y, heading), (dx, dy) = self._pose(plan), ARROWS[event.key]
        poses = [Pose(x + dx * _STEP * n, y + dy * _STEP * n, heading) for n in range(1, _LEAP)]
        for pose in poses:
            with suppress(IllegalInput):
                plan.place(self.selected, pose)
                return True
        self._app.attempt(plan.place, self.selected, poses[0])
        return True
