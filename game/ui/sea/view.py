"""The sea on screen. Positions are in the pixels of the surface drawn on."""

import math
from collections.abc import Callable, Collection
from functools import partial

from pygame import Rect, Surface, Vector2

from game.geometry.capsule import distance_to
from game.geometry.pose import Pose
from game.model.battle import Battle
from game.model.events import Event
from game.model.readout import Areas
from game.model.state import State
from game.ui.art import beasts, puffs
from game.ui.art.coast import Coast
from game.ui.art.palette import FIRE, IVORY, TIMBER
from game.ui.art.picture import Picture
from game.ui.art.svg import Point
from game.ui.art.unit_marks import UnitMark
from game.ui.audio.sound import Sound
from game.ui.sea import marking
from game.ui.sea.actors import SeaActors
from game.ui.sea.animations import dispatch
from game.ui.sea.camera import Camera
from game.ui.sea.highlights import Highlights, Pick
from game.ui.sea.mark_layout import MarkLayout, place_of
from game.ui.sea.render.arrivals import Arrivals
from game.ui.sea.render.baker import Baker
from game.ui.sea.render.errands import ASKED, AWAITED, IDLE, Errands
from game.ui.sea.render.lulls import Lulls
from game.ui.sea.render.marks import Marks
from game.ui.sea.render.pen import Pen
from game.ui.sea.render.plates import Plates
from game.ui.sea.render.sprite_cache import SpriteCache
from game.ui.sea.render.wash import Wash
from game.ui.sea.render.water import Water

Layer = Callable[[Surface], object]

_LEGIBLE = 9  # Design pixels an inch; a table that would be smaller opens on its fleets instead.
_NEARLY = 0.04  # A zoom this near its end is probably the last notch.
_SMOULDER = 0.22  # Seconds between puffs of smoke from a burning or battered ship.


class SeaView:
    """Shows a state, and animates the events that lead to the next. It runs no rules and changes nothing.

    With a `timer`, slow painting is spread over frames and a thread, so when it appears depends on the
    machine. Without one the view is patient: a picture waits for all of it, and is the same in every run.
    """

    def __init__(
        self,
        battle: Battle,
        state: State,
        areas: Areas,
        sound: Sound | None = None,
        timer: Callable[[], float] | None = None,
        after: "SeaView | None" = None,
    ) -> None:
        """It takes over the water and the camera of a view that it comes `after`, of a table as large."""
        self.battle, self.state = battle, state
        self.highlights = Highlights()
        #: Units whose cube is still on its way, so that their marks do not show it yet.
        self.cubes_in_flight: Collection[str] = ()
        self.show_unit_marks = self.show_objectives = True
        self.show_zones = self.show_all_names = self.reduced_motion = False
        #: The action moves, but not the waves, clouds and gulls.
        self.still_water = False
        #: Spare time goes on the chart and the ships as a drag or a zoom would show them.
        self.paints_ahead = False
        #: Laid on the water, under everything that moves.
        self.wash: Wash | None = None

        sea = battle.sea
        outlines = sea.width, sea.height, sea.islands, sea.reefs, sea.climate
        # The baker's thread gets a coast of its own, since shapely's prepared shapes are not for sharing.
        coast = Coast(*outlines)
        self._baker: Baker = after._baker if after else Baker()
        self._water: Water = (
            after._water if after else Water(Coast(*outlines), self._baker, patient=not timer)
        )
        self._actors = SeaActors(battle, state, coast, sound)
        if after:
            self._actors.camera, was = after.camera, after.battle.sea
            changed = {p for shore in sea.islands + sea.reefs for p in shore}
            changed ^= {p for shore in was.islands + was.reefs for p in shore}
            self._water.redraw(Coast(*outlines), sorted(changed)[len(changed) // 2] if changed else None)
        self.camera: Camera = self._actors.camera
        self._pen = Pen(self.camera, SpriteCache(), patient=timer is None)
        self.marks, self.arrivals = Marks(battle), Arrivals(battle)
        self._plates = Plates(
            coast, self._water, self._actors.hazards, self._actors.fleet, self.marks, self._pen
        )
        #: Others may offer their work too. A patient view has none.
        self.errands = Errands(timer) if timer else None
        self._lulls = Lulls(timer) if timer else None
        self._unit_marks = MarkLayout(self._actors)
        self._placed = after is not None
        self._saying: object = None
        self._said: tuple[dict[str, UnitMark], list[marking.Name]] = {}, []
        self._arranged: object = None
        self._smoulder = 0.0
        kinds = {*sea.events, *(presence.kind for presence in sea.presences)}
        self._unbaked = [partial(beasts.beast, name) for name in beasts.NAMES if name in kinds]
        self._unbaked += [partial(puffs.puff, name) for name in puffs.NAMES]
        self.show(state, areas)
        self.update(0)

    @property
    def rect(self) -> Rect:
        return self.camera.rect

    @property
    def busy(self) -> bool:
        """Whether any event's animation is still running."""
        return self._actors.script.running

    @property
    def sharp(self) -> bool:
        """Whether the chart and the ships are painted in full for what is in view."""
        return self._plates.sharp and self._actors.fleet.sharp

    @property
    def name_rects(self) -> list[Rect]:
        """The names now shown, for cards to keep clear of."""
        return list(self._unit_marks.name_rects.values())

    def resize(self, rect: Rect, ui_scale: float = 1) -> None:
        if rect != self.camera.rect or ui_scale != self.camera.ui_scale:
            self.camera.resize(rect, ui_scale)
        if not self._placed and self.camera.whole_scale < _LEGIBLE * ui_scale:
            self.camera.frame(vessel.pose for vessel in self.state.afloat())
            self.camera.arrive()
        self._placed = True

    def show(self, state: State, areas: Areas) -> None:
        """Jump to a state, as on loading, undoing or scrubbing."""
        self.state, actors = state, self._actors
        actors.rest(state, areas)
        self._plates.forget()
        self._arranged = None
        for effects in (actors.foam, actors.smokes, actors.air, actors.figures, actors.debris):
            effects.clear()

    def begin(
        self, event: Event, before: State, after: State, areas: Areas, *, joined: bool = False
    ) -> float:
        """Start animating an event. Returns the seconds to wait before the next, at a pace of 1.

        A move is `joined` if the next event carries on the same motion.
        """
        self.state = after
        self._actors.still = self.reduced_motion
        self._actors.fleet.follow(after)
        self._actors.hazards.follow(after, areas)
        return dispatch.animate(self._actors, event, before, joined=joined)

    def finish(self) -> None:
        """Skip to the end of whatever is being animated."""
        self._actors.rest(self.state, self._actors.hazards.areas)

    def leave(self) -> None:
        """It will not be drawn again, so nothing more is to be painted for it."""
        self._baker.drop()

    def update(self, dt: float, pace: float = 1) -> None:
        """`pace` speeds up the action, but not the waves."""
        actors, action = self._actors, dt * pace
        actors.still = self.camera.instant = self.reduced_motion
        ambient = 0 if self.reduced_motion or self.still_water else dt
        self._pen.clock = 0 if self.reduced_motion else self._pen.clock + ambient
        if self.errands:
            self.errands.begin_frame()
        if self.paints_ahead and self._lulls:
            self._lulls.begin_frame()
        self.camera.update(dt, pace, ready=self._plates.ready)
        actors.script.update(action)
        self._pen.wind, self._pen.downwind = actors.wind, round(actors.wind_from / 15 + 6) * 15 % 360
        self._water.update(ambient, self.state.wind_from, self.state.weather)
        actors.foam.update(action)
        actors.smokes.update(action)
        actors.air.update(action)
        actors.figures.update(dt * math.sqrt(pace))
        if self.reduced_motion:
            actors.debris.clear()
        actors.debris.update(action, actors.wind, (sprite.hull for sprite in actors.fleet if not sprite.sunk))
        self._smoulder += ambient
        if self._smoulder > _SMOULDER:
            self._smoulder = 0
            self._smoke_the_damaged()

    def _smoke_the_damaged(self) -> None:
        actors = self._actors
        for sprite in actors.fleet:
            burning, ship = "fire" in sprite.vessel.conditions, sprite.ship
            if burning or (sprite.vessel.hull * 2 <= ship.hull and actors.dice.random() < ship.length / 12):
                at = sprite.spot(actors.dice.uniform(-0.25, 0.25)) + sprite.deck * 2
                actors.smoke(
                    at,
                    Vector2(0, -0.5),
                    min(ship.beam, 2) * 1.3,
                    2.6,
                    black=True,
                    alpha=0.6 if burning else 0.3,
                )

    def draw(self, surface: Surface, underlay: Layer | None = None, overlay: Layer | None = None) -> None:
        """`prepare`, `paint`, and then `do_errands`."""
        self.prepare()
        self.paint(surface, underlay, overlay)
        self.do_errands()

    def do_errands(self) -> None:
        """Spend what is left of the frame on pictures for later ones."""
        errands, plates, fleet = self.errands, self._plates, self._actors.fleet
        if errands is None:
            return
        if self._unbaked and not self._baker.busy:
            self._baker.ask("ahead", self._unbaked.pop(), lambda _: None)
        errands.offer(plates.errand, plates.share)
        # A ship painted during the wheel's zoom would be the wrong size again at the next notch.
        if not self.camera.rushing or abs(self.camera.scale / self.camera.goal_scale - 1) < _NEARLY:
            errands.offer(fleet.errand, AWAITED if fleet.sharp or self.camera.moving else ASKED)
        if self.paints_ahead and not self.camera.moving:
            errands.offer(fleet.errand_ahead, IDLE / 2)
        errands.offer(self._actors.hazards.errand)
        errands.offer(
            plates.outskirts.errand, AWAITED * (3 if self.camera.goal_scale < self.camera.scale else 0.5)
        )
        errands.do()
        if self.paints_ahead and self._lulls and (lull := self._lulls.end_frame()):
            self._water.paint_ahead(lull)

    def prepare(self) -> None:
        """Before `paint`: take in what has been baked, find what is in view, and lay out the marks."""
        if self.errands:
            self.errands.ensure_frame()
        self._baker.collect()
        self._plates.wash = self.wash
        self.marks.show_objectives, self.marks.show_zones = self.show_objectives, self.show_zones
        self._actors.fleet.prepare(self._pen, self._actors.wind_from, self.highlights)
        self._lay_out_marks()

    def paint(self, surface: Surface, underlay: Layer | None = None, overlay: Layer | None = None) -> None:
        """From below: monsters, weather and smoke; the `underlay`; ships; the `overlay`; names and marks."""
        pen, actors, clip = self._pen, self._actors, surface.get_clip()
        surface.set_clip(self.camera.rect.clip(clip))
        pen.begin(surface)
        wakes = self._plates.draw(self.state.weather)
        actors.fleet.draw_below(pen, wakes)
        actors.foam.draw(pen)
        actors.debris.draw(pen, flying=False)
        actors.hazards.draw_above(pen)
        actors.smokes.draw(pen)
        if self.show_unit_marks or self.show_zones:
            self.arrivals.draw(pen, self.state, every=self.show_zones)
        self.marks.write(pen, self.state)
        if underlay:
            underlay(surface)
        actors.fleet.draw(pen)
        actors.debris.draw(pen, flying=True)
        self._draw_in_the_air()
        if overlay:
            overlay(surface)
        self._draw_labels()
        surface.set_clip(clip)

    def _draw_in_the_air(self) -> None:
        pen, actors = self._pen, self._actors
        for ends in actors.ropes.values():
            for colour, width in ((TIMBER, 4), ("#ecd79e", 2)):
                pen.stroke(
                    self.camera.to_screen(ends[0]), self.camera.to_screen(ends[1]), colour, pen.px(width)
                )
        actors.air.draw(pen)
        for name, at, size, angle in actors.missiles.values():
            pen.puff(name, at, size, 1, angle)
        if not self.reduced_motion:
            self._plates.draw_gulls()

    def _draw_labels(self) -> None:
        pen, highlights = self._pen, self.highlights
        for target in highlights.targetable:
            if target != highlights.targeted:
                pen.brackets(self.rect_of(target), FIRE, 9, 2)
        if highlights.targeted:
            pen.brackets(self.rect_of(highlights.targeted).inflate(pen.px(10), pen.px(10)), IVORY, 24, 5)
        self._unit_marks.draw(pen.surface)
        self._actors.figures.draw(
            pen, self.reduced_motion, [*self._unit_marks.rects.values(), *self.name_rects]
        )

    def _lay_out_marks(self) -> None:
        battle, state, lit, camera = self.battle, self.state, self.highlights, self.camera
        fighting, in_flight = tuple(self._actors.fighting), set(self.cubes_in_flight)
        saying = state, lit, in_flight, fighting, self.show_unit_marks, self.show_all_names
        if saying != self._saying:
            self._saying, self._said = saying, ({}, [])
            if self.show_unit_marks:
                self._said = (
                    marking.marks_of(battle, state, lit, in_flight, self.marks.badges(state)),
                    marking.names_of(battle, state, lit, fighting, every=self.show_all_names),
                )
        view = tuple(camera.origin), camera.scale, camera.goal_scale, camera.ui_scale, camera.rect
        scene = self._said, view, self._unit_marks.places()
        if scene != self._arranged:
            self._arranged = scene
            self._unit_marks.lay_out(*self._said)

    def draw_ghost(self, surface: Surface, vessel: str, pose: Pose) -> None:
        self.ghost(vessel, pose).draw(surface, self.camera.to_screen(pose), 0.85)

    def ghost(self, vessel: str, pose: Pose) -> Picture:
        """A pale likeness of a vessel where it might go. The last few are kept."""
        return self._actors.fleet.sprites[vessel].ghost(pose, self.state.wind_from, self.camera.scale)

    def rect_of(self, subject: str) -> Rect:
        """The part of the screen that a vessel or hazard covers; empty for one that has gone."""
        if (sprite := self._actors.fleet.sprites.get(subject)) is not None:
            boxes = sprite.boxes(self.camera)
            return boxes[0].unionall(boxes)
        return (
            self._actors.hazards.box(subject, self.camera)
            if subject in self._actors.hazards.sprites
            else Rect()
        )

    def mark_position(self, unit: str) -> Vector2:
        """Where a unit's cube lands: on its mark or, out of sight, at the nearest edge of the view."""
        own = [sprite for sprite in self._actors.fleet.sprites.values() if sprite.vessel.unit == unit]
        lead = next((sprite for sprite in own if sprite.vessel.afloat), own[0])
        at = self.camera.to_screen(place_of(self._actors, lead.vessel.id))
        return Vector2(Rect(at, (1, 1)).clamp(self.camera.rect).topleft)

    def pick(self, position: Point) -> Pick | None:
        """What is under the pointer: a vessel, a hazard, its warning, or an objective.

        A mark counts as part of what carries it.
        """
        if not self.camera.rect.collidepoint(position):
            return None
        for key, rect in reversed(self._unit_marks.rects.items()):
            if rect.collidepoint(position):
                return Pick("vessel" if key in self.state.vessels else "hazard", key)
        x, y = self.camera.to_world(position)
        near = (s for s in self._actors.fleet if abs(s.pose.x - x) + abs(s.pose.y - y) < s.ship.length + 2)
        gaps = [(distance_to(s.hull, x, y), s.vessel.id) for s in near if s.vessel.afloat]
        if gaps and min(gaps)[0] <= max(0.3, self._pen.px(6) / self.camera.scale):
            return Pick("vessel", min(gaps)[1])
        hazards = self.state.hazards
        bodies = [
            (hazard.radius, key)
            for key, hazard in hazards.items()
            if math.dist(hazard.at, (x, y)) <= hazard.radius * 1.1
        ]
        warnings = [
            (area.radius, key)
            for key, area in self._actors.hazards.areas.items()
            if distance_to(area, x, y) <= 0
        ]
        if bodies or warnings:
            return Pick("hazard", min(bodies or warnings)[1])
        index = self.marks.objective_at((x, y)) if self.show_objectives else None
        return None if index is None else Pick("objective", str(index))
