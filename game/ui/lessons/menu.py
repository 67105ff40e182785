"""The list of lessons, and the way from each to the next."""

from functools import partial

from pygame import FRect, Surface

from game.files.remembered import PROGRESS, part, recall, remember
from game.files.scenario.loading import load_battle
from game.ui.art import icons
from game.ui.art.palette import INK, SEPIA
from game.ui.lessons.card import Button
from game.ui.lessons.script import Lesson, load_lessons
from game.ui.lessons.tutor import lesson_screen
from game.ui.pages.page import Page, rule_line
from game.ui.shell.app import App
from game.ui.widgets.canvas import columns
from game.ui.widgets.controls import Action
from game.ui.widgets.ui import Ui

FIRST_BATTLE = "first-blood"
_ROW = 84


def _lessons_done() -> set[str]:
    stored: list[object] = part(recall(PROGRESS), "lessons", [])
    return {each for each in stored if isinstance(each, str)}


class LessonMenu(Page):
    """`first_battle` starts the battle that is offered after the lessons."""

    def __init__(self, app: App, first_battle: Action | None = None) -> None:
        super().__init__(app)
        self.lessons = load_lessons()
        # At a booth each visitor starts afresh, and leaves nothing behind.
        self._remembers = first_battle is None
        self.taken = _lessons_done() if self._remembers else set()
        self._first_battle = first_battle or self._play
        self.controls.set_focus(f"lesson.{self.lessons[0].id}")

    def _play(self) -> None:
        self.app.navigator.start(load_battle(FIRST_BATTLE), ("human", "ensign"))

    def _next(self, index: int) -> Lesson | None:
        """The essential lessons run on into one another, and so do the others."""
        later = self.lessons[index + 1 :]
        return next((each for each in later if each.essential == self.lessons[index].essential), None)

    def start(self, index: int) -> None:
        finish = Button("Next lesson" if self._next(index) else "Finish", partial(self._after, index))
        self.app.push(lesson_screen(self.app, self.lessons[index], finish))

    def _after(self, index: int) -> None:
        self.taken.add(self.lessons[index].id)
        done = {"lessons": sorted(self.taken | _lessons_done())}
        if self._remembers and (warning := remember(PROGRESS, done)):
            self.app.warn(warning)
        self.app.pop()
        if following := self._next(index):
            self.controls.set_focus(f"lesson.{following.id}")
            self.start(self.lessons.index(following))
        else:
            self.controls.set_focus("battle")

    def draw(self, ui: Ui) -> None:
        first = [lesson for lesson in self.lessons if lesson.essential]
        later = [lesson for lesson in self.lessons if not lesson.essential]
        size = 1200, _ROW * max(len(first), len(later)) + 84
        body = self.frame(ui, "Lessons", "Follow the gold arrow. Nothing can go wrong.", size)
        ui.paper(body, framed=True)
        left, right = columns(body.inflate(-48, -36), 2, 36)
        for title, lessons, column in (
            ("Before your first battle", first, left),
            ("When you want more", later, right),
        ):
            top = ui.heading(title, column.topleft, column.w)
            pitch = (column.bottom - top) / len(lessons)
            for index, lesson in enumerate(lessons):
                row = FRect(column.x, top + index * pitch, column.w, pitch - 6)
                self._row(ui, lesson, row)
                if index:
                    rule_line(ui, row.x + 12, row.y - 3, row.w - 24)
        self.back(ui)
        self.action(
            ui, "battle", "Play a ten-minute battle", self._first_battle, key="P",
            tip="Three units a side, against the gentlest opponent.",
            style="primary" if first[-1].id in self.taken else "plain",
        )  # fmt: skip

    def _row(self, ui: Ui, lesson: Lesson, row: FRect) -> None:
        picture, title = (76, 40) if lesson.essential else (48, 28)
        ui.row(f"lesson.{lesson.id}", row, partial(self.start, self.lessons.index(lesson)))
        ui.image(_picture(lesson, ui.px(picture)), (row.x + 12 + picture / 2, row.centery))
        x = row.x + picture + 28
        ui.text(lesson.title, (x, row.centery - title / 2), title, INK, "title")
        ui.text(lesson.summary, (x, row.centery + 18), 18, SEPIA, width=row.right - x - 8, least=14)
        note = "Done" if lesson.id in self.taken else f"{len(lesson.steps)} steps"
        ui.text(note, (row.right - 14, row.centery - title / 2), 16, SEPIA, anchor="midright")


def _picture(lesson: Lesson, size: int) -> Surface:
    match lesson.picture:
        case "bag":
            return icons.bag(size)
        case "die":
            return icons.die(4, size)
        case "wind":
            return icons.wind_rose(0, size)
        case "boat":
            return icons.boat(size, INK)
    return icons.cube(lesson.picture, size)
