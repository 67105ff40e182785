"""Finds each tag a place beside its ships that covers no ship, panel or other tag."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import product

import pygame
from pygame import Rect, Surface, Vector2

from game.geometry.pose import direction
from game.ui.art import tags
from game.ui.art.palette import IVORY
from game.ui.art.tags import Tag
from game.ui.sea.render.pen import Pen

_CROWD = 16  # With more tags than this in view, they are drawn small.
_SEARCHES = 2  # Tags given a new place in one frame; the rest wait their turn.
# The ways that a tag may lie from its ship, best first.
_WAYS = [Vector2(0, 1).rotate(turn) for turn in (0, 180, -30, 30, 150, -150, -90, 90, -60, 60, 120, -120)]
_ROOM = 20
_NEAR, _FAR = (2, 12, 30, 52), (76, 104, 136, 175, 220, 280, 350)


@dataclass
class Subject:
    """What a tag belongs to. `boxes` cover it on screen, and the tag keeps near `home`."""

    id: str
    tag: Tag
    home: Rect
    boxes: list[Rect]
    #: A ship under way carries its tag along, and neither disturbs others.
    moving: bool = False
    heading: float = 0
    #: A squadron's other vessels, beside which the tag may stand if its command ship is hemmed in.
    mates: Sequence[Rect] = ()


@dataclass
class _Place:
    """Offsets are from the middle of the subject's home to the tag's."""

    goal: Vector2
    offset: Vector2
    named: bool
    #: The size of the home when the offsets were right.
    beside: tuple[int, int]
    rect: Rect = field(default_factory=Rect)

    def keep_distance(self, home: Rect) -> None:
        """Follow the edge of a home that grows or shrinks, as in a zoom."""
        if home.size != self.beside and self.goal:
            way = self.goal / max(map(abs, self.goal))
            shift = way.elementwise() * (Vector2(home.size) - self.beside) / 2
            self.goal, self.offset, self.beside = self.goal + shift, self.offset + shift, home.size


class Tags:
    def __init__(self) -> None:
        self._places: dict[str, _Place] = {}
        self._shown: list[tuple[Subject, Surface, _Place]] = []
        #: From tags to their ships.
        self.leaders: list[tuple[Vector2, tuple[float, float]]] = []
        self._scene: object = None
        self._review: list[str] = []
        self._small = False
        self._scale = 1.0
        self.finished = False

    @property
    def rects(self) -> dict[str, Rect]:
        return {subject.id: place.rect for subject, _, place in self._shown}

    def cube_position(self, key: str) -> Vector2 | None:
        rect = self.rects.get(key)
        return (
            None
            if rect is None
            else Vector2(rect.left + tags.cube_size(self._scale, self._small) / 2, rect.centery)
        )

    def _picture(self, subject: Subject, named: bool) -> Surface:
        return tags.picture(subject.tag, self._scale, self._small, named)

    def _rect(self, subject: Subject, place: _Place) -> Rect:
        return self._picture(subject, place.named).get_rect(center=subject.home.center + place.goal)

    def arrange(
        self,
        subjects: Sequence[Subject],
        view: Rect,
        keep_out: Sequence[Rect],
        scale: float,
        glide: float,
        hurried: bool = False,
    ) -> None:
        """Keep the places that are still clear, mend the others, and move tags `glide` of the way to them.

        When `hurried`, no place is mended.
        """
        subjects = [subject for subject in subjects if view.colliderect(subject.home)]
        self._scale, self._small = scale, len(subjects) > _CROWD - 3 * self._small
        self._places = {s.id: self._places[s.id] for s in subjects if s.id in self._places}
        for subject in subjects:
            if subject.id in self._places:
                self._places[subject.id].keep_distance(subject.home)
        hulls = [box for subject in subjects if not subject.moving for box in subject.boxes]
        fixed = [*keep_out, *hulls]
        taken = {s.id: self._rect(s, self._places[s.id]) for s in subjects if s.id in self._places}
        scene = [(*s.home, s.tag, s.moving) for s in subjects], [tuple(rect) for rect in keep_out], scale
        # Once things have stopped moving, each tag looks once more for a better place.
        settled, self._scene = scene == self._scene, scene
        if not settled:
            self._review = [subject.id for subject in subjects]
        searches, self.finished = 0 if hurried else _SEARCHES, settled
        for subject in subjects:
            rect = taken.pop(subject.id, None)
            review = settled and subject.id in self._review
            if rect is None or (
                not subject.moving and (review or (not settled and not _clear(rect, view, fixed, taken)))
            ):
                self.finished = False
                if rect is None or searches:
                    searches = max(0, searches - 1)
                    rect = self._search(subject, view, [*fixed, *taken.values()])
                    if review:
                        self._review.remove(subject.id)
            taken[subject.id] = rect
        self._shown, self.leaders = [], []
        for subject in subjects:
            place = self._places[subject.id]
            place.offset = (
                place.goal
                if place.offset.distance_to(place.goal) < 1
                else place.offset.lerp(place.goal, glide)
            )
            self.finished &= place.offset == place.goal
            image = self._picture(subject, place.named)
            place.rect = image.get_rect(center=subject.home.center + place.offset).clamp(view)
            self._shown.append((subject, image, place))
            self._leader(subject, place.rect, hulls)

    def _search(self, subject: Subject, view: Rect, obstacles: list[Rect]) -> Rect:
        """The nearest clear place. A tag gives up its name before it strays far."""
        near = subject.home.inflate(900 * self._scale, 900 * self._scale)
        obstacles = [obstacles[i] for i in near.collidelistall(obstacles)]
        # Best is a place that no other ship is close to, since there it cannot be mistaken for theirs.
        room = 2 * _ROOM * self._scale
        roomy = [rect if rect in subject.boxes else rect.inflate(room, room) for rect in obstacles]
        tries = (
            (True, _NEAR[:2], roomy),
            (True, _NEAR, obstacles),
            (True, () if self._small else _FAR[:2], obstacles),
            (False, _NEAR, obstacles),
            (False, _FAR, obstacles),
        )
        if (old := self._places.get(subject.id)) is not None and old.named:
            rect, close = self._rect(subject, old), 2 * (_NEAR[1] + 2) * self._scale
            if rect.inflate(close, close).colliderect(subject.home) and _clear(rect, view, roomy, {}):
                return rect  # One that is well placed does not hop to a place that is no better.
        found = next(
            (
                (named, rect)
                for named, gaps, avoided in tries
                for rect in self._candidates(subject, named, gaps)
                if rect.collidelist(avoided) < 0 and view.contains(rect)
            ),
            None,
        )
        named, rect = found or (False, next(self._candidates(subject, False, _NEAR)).clamp(view))
        goal = Vector2(rect.center) - subject.home.center
        self._places[subject.id] = _Place(goal, old.offset if old else goal, named, subject.home.size)
        return rect

    def _candidates(self, subject: Subject, named: bool, gaps: tuple[int, ...]) -> Iterator[Rect]:
        rect = self._picture(subject, named).get_rect()
        # The water ahead is where its course is plotted, so that comes last.
        ahead = direction(subject.heading)
        ways = sorted(_WAYS, key=lambda way: way.dot(ahead) > 0.6)
        for gap, home in product(gaps, (subject.home, *subject.mates)):
            for way in ways:
                # Out to where the two rectangles just clear each other.
                across = (home.w / 2 + rect.w / 2 + gap * self._scale) / max(1e-6, abs(way.x))
                down = (home.h / 2 + rect.h / 2 + gap * self._scale) / max(1e-6, abs(way.y))
                yield rect.move_to(center=home.center + way * min(across, down))

    def _leader(self, subject: Subject, rect: Rect, hulls: list[Rect]) -> None:
        """A tag that stands away from its ships, or as near to another, gets a line to the nearest."""
        reach = rect.inflate([(32 if self._small else 60) * self._scale] * 2)
        near = [hulls[index] in subject.boxes for index in reach.collidelistall(hulls)]
        if not (any(near) and (self._small or all(near))) and not subject.moving:
            start = Vector2(_nearest(rect, subject.home.center))
            box = min(subject.boxes, key=lambda box: start.distance_squared_to(box.center))
            self.leaders.append((start, _nearest(box.scale_by(0.5), start)))

    def draw(self, pen: Pen) -> None:
        width = 1 if self._small else pen.px(2)
        for start, end in self.leaders:
            pygame.draw.aaline(pen.surface, IVORY, start, end, width)
            pygame.draw.aacircle(pen.surface, IVORY, end, width + pen.px(1))
        pen.surface.fblits([(image, place.rect) for _, image, place in self._shown])


def _nearest(rect: Rect, point: Sequence[float] | Vector2) -> tuple[float, float]:
    return min(max(point[0], rect.left), rect.right), min(max(point[1], rect.top), rect.bottom)


def _clear(rect: Rect, view: Rect, fixed: list[Rect], taken: dict[str, Rect]) -> bool:
    return view.contains(rect) and rect.collidelist(fixed) < 0 and rect.collidedict(taken, True) is None
