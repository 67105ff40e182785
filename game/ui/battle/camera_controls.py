"""Looking round the sea: panning, zooming, and what is under the pointer."""

import math

import pygame
from pygame import FRect, Vector2

from game.model.battle import Battle, Hold
from game.model.state import State, Vessel
from game.story.tips import condition_tip, hazard_tip, objective_tip
from game.ui.art.palette import INK
from game.ui.battle.modes.mode import SLOP, Spot
from game.ui.battle.panels.prompt import BarAction
from game.ui.battle.panels.top_bar import draw_tool
from game.ui.battle.view_tools import draw_latch
from game.ui.sea.view import SeaView
from game.ui.shell.app import App
from game.ui.widgets.controls import ARROWS, notches, pressed
from game.ui.widgets.ui import Ui

_ZOOM, _PAN, _BUTTON = 1.25, 70, 34
_TINY, _LEGIBLE = 15, 20  # design units an inch
_SEA_ROOM, _SIDE_ROOM = 4.5, 8  # inches above and below the fleets, and beside them
_LEAST_VIEW = 25  # inches from top to bottom
_NAMES_KEY = "N"
_RIM = 1.5  # inches inside an objective's ring that count as pointing at it
_MONSTER = 1.5  # inches more, since it is larger than a ship


class CameraControls:
    """`blocked` are the pixel rectangles of cards that the pointer does not reach through.

    `extra_tools` are further buttons for the cluster, each shown latched while it is `on`.
    """

    def __init__(self, sea: SeaView, app: App) -> None:
        self.blocked: list[pygame.Rect] = []
        self.extra_tools: list[BarAction] = []
        self.panning = False
        self.sea = sea
        self._app = app
        self._buttons = pygame.Rect()
        self._held: Vector2 | None = None
        self._tip_hidden_at = Vector2(app.pointer)
        self.following = True
        self._names_latched = False
        self._names_held = False

    def hide_tip(self) -> None:
        """No tooltip until the pointer moves: it rests where it was last used, and not to ask."""
        self._tip_hidden_at = Vector2(self._app.pointer)

    def over_sea(self, pixel: tuple[int, int]) -> bool:
        covered = any(rect.collidepoint(pixel) for rect in (*self.blocked, self._buttons))
        return self.sea.camera.rect.collidepoint(pixel) and not covered

    def spot(self, state: State) -> Spot | None:
        """What the pointer is on; None if that is not the sea."""
        pixel = self._app.pointer
        if not self.over_sea(pixel):
            return None
        at, pick = self.sea.camera.to_world(pixel), self.sea.pick(pixel)
        if pick is None:
            return Spot(pixel, at)
        if pick.kind == "objective":
            return Spot(pixel, at, objective=int(pick.id))
        if pick.id in state.hazards:
            return Spot(pixel, at, hazard=pick.id)
        vessel = state.vessels.get(pick.id)
        return Spot(pixel, at, vessel.id, vessel.unit) if vessel and vessel.afloat else Spot(pixel, at)

    def handle(self, event: pygame.Event) -> bool:
        camera, pointer, scale = self.sea.camera, self._app.pointer, self._app.scale
        if self._tip_hidden_at.distance_to(pointer) > SLOP * scale:
            self._tip_hidden_at = Vector2(-100, -100)
        if event.type == pygame.MOUSEWHEEL and self.sea.camera.rect.collidepoint(pointer):
            self._zoom(_ZOOM ** notches(event), pointer)
        elif event.type == pygame.MOUSEBUTTONDOWN and self.over_sea(pointer):
            self._held, self.panning = Vector2(pointer), False
            self.hide_tip()
        elif event.type == pygame.MOUSEMOTION and self._held is not None:
            if not any(event.buttons):  # it was let go outside the window
                self._held, self.panning = None, False
            elif self.panning or self._held.distance_to(pointer) > SLOP * scale:
                camera.pan(*(pointer - self._held))
                self._held, self.panning = Vector2(pointer), True
            return self.panning
        elif event.type == pygame.MOUSEBUTTONUP:
            panned, self._held, self.panning = self.panning, None, False
            return panned
        elif event.type == pygame.KEYDOWN and event.key in ARROWS and event.mod & pygame.KMOD_SHIFT:
            camera.pan(*(Vector2(ARROWS[event.key]) * -_PAN * scale))
        elif pressed(event, "="):
            self._zoom(_ZOOM)
        elif pressed(event, _NAMES_KEY):
            self._names_held = True
        elif event.type == pygame.KEYUP and event.key == pygame.K_n:
            self._names_held = False
        else:
            return False
        return True

    def let_go(self) -> None:
        self._held, self.panning, self._names_held = None, False, False

    def _zoom(self, factor: float, at: tuple[int, int] | None = None) -> None:
        self.following = False
        self.sea.camera.zoom_at(at or self.sea.camera.rect.center, factor)

    def _latch_names(self) -> None:
        self._names_latched = not self._names_latched

    def refocus(self) -> None:
        """On a sea too large to read at once, the camera closes in on each piece of action.

        Called in every frame, so it also tells the sea whether to show every name.
        """
        self.sea.show_all_names = self._names_latched or self._names_held
        camera = self.sea.camera
        tiny = camera.whole_scale / camera.ui_scale < _TINY
        camera.close_up = _LEGIBLE if self.following and tiny and not self._app.settings.reduced_motion else 0

    def _switch_view(self) -> None:
        camera = self.sea.camera
        self.following = not self.following and camera.scale <= camera.whole_scale
        camera.fit()
        self.follow(self.sea.state)

    def follow(self, state: State) -> None:
        """Close in on the fleets, unless the player has chosen a zoom of their own."""
        camera, places = self.sea.camera, [vessel.pose.point for vessel in state.afloat()]
        places += [berth.pose.point for unit in self.sea.arrivals.due(state) for berth in unit.berths]
        if not (self.following and places) or self._app.settings.reduced_motion:
            return
        for monster in (hazard for hazard in state.hazards.values() if hazard.solid):
            places += [(monster.at[0], monster.at[1] + side * _MONSTER) for side in (-1, 1)]
        xs, ys = zip(*places, strict=True)
        middle = Vector2(min(xs) + max(xs), min(ys) + max(ys)) / 2
        half = Vector2(max(xs) - middle.x + _SIDE_ROOM, max(max(ys) - middle.y + _SEA_ROOM, _LEAST_VIEW / 2))
        # A slight gain is not worth losing sight of the table's edge.
        if min(camera.rect.w / half.x, camera.rect.h / half.y) / 2 > 1.12 * camera.whole_scale:
            camera.frame([middle - half, middle + half], 0)
        else:
            camera.fit()

    def draw_buttons(self, ui: Ui, sea: FRect) -> FRect:
        tools = (
            BarAction(
                "view.closer",
                "+",
                "Zoom in",
                lambda: self._zoom(_ZOOM),
                "The wheel zooms too, and a right drag pans.",
            ),
            BarAction("view.further", "-", "Zoom out", lambda: self._zoom(1 / _ZOOM)),
            BarAction(
                "view.fit", "0", "Whole sea", self._switch_view, "Again, and the view follows the fleets."
            ),
        )
        tip = "Hold the key to see every ship’s name, or click to keep them."
        names = BarAction(
            "view.names", _NAMES_KEY, "Names", self._latch_names, tip, on=self.sea.show_all_names
        )
        latches = [*self.extra_tools, names]
        height = (len(latches) + len(tools)) * _BUTTON
        area = FRect(sea.right - _BUTTON - 14, sea.bottom - height - 14, _BUTTON, height)
        ui.box(area, INK, radius=6, alpha=0.75)
        ui.dark = True
        for index, tool in enumerate((*latches, *tools)):
            place = FRect(area.x, area.y + index * _BUTTON, _BUTTON, _BUTTON)
            if index < len(latches):
                draw_latch(ui, place, tool, takes_key=tool is not names)
            else:
                draw_tool(ui, place, tool)
        self._buttons = ui.pixels(area)
        return area

    def declare_tip(self, ui: Ui, battle: Battle, state: State, spot: Spot, aiming: bool) -> None:
        """While `aiming`, only the very middle of a hazard has a tooltip."""
        if self._tip_hidden_at.distance_to(spot.pixel) <= SLOP * ui.scale:
            return
        if spot.vessel:
            words = "" if aiming else _vessel_tip(battle, state.vessels[spot.vessel])
            middle = None
        elif spot.hazard:
            tip, middle = hazard_tip(battle, state, state.hazards[spot.hazard]), state.hazards[spot.hazard].at
            words = f"{tip.title}. {tip.text}"
        elif spot.objective is not None:
            objective = battle.objectives[spot.objective]
            tip, middle = objective_tip(battle, objective), None
            words = f"{tip.title}. {tip.text}"
            # The fighting is inside the ring, and the pointer is often left lying there.
            if isinstance(objective, Hold) and math.dist(spot.at, objective.at) < objective.radius - _RIM:
                return
        else:
            return
        if spot.hazard and state.hazards[spot.hazard].solid:
            middle = None  # a monster is a target, and its odds are beside it
        central = middle and self.sea.camera.to_screen(middle).distance_to(spot.pixel) < ui.px(20)
        if words and (central or not aiming):
            place = FRect(ui.pointer.x - 20, ui.pointer.y - 20, 40, 48)
            if spot.vessel:
                place.union_ip(ui.units(self.sea.rect_of(spot.vessel)))
            ui.hotspot(
                f"sea.{spot.vessel or spot.hazard or spot.objective}",
                place.clip(ui.units(self.sea.camera.rect)),
                tip=words,
            )


def _vessel_tip(battle: Battle, vessel: Vessel) -> str:
    """Only what its card has no room for, since a tooltip hides the water that it can reach."""
    tips = [condition_tip(battle, condition) for condition in dict.fromkeys(vessel.conditions)]
    return "\n".join(f"{tip.title}: {tip.text}" for tip in tips)
