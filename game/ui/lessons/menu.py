"""The list of lessons, and the way from each to the next."""

from functools import partial

from pygame import FRect, Surface

from game.files.scenario.loading import load_battle
from game.ui.art import icons
from game.ui.art.palette import INK, SEPIA
from game.ui.lessons.card import Button
from game.ui.lessons.script import Lesson, load_lessons
from game.ui.lessons.tutor import lesson_screen
from game.ui.pages.page import Page, rule_line
from game.ui.shell.app import App
from game.ui.widgets.controls import Action
from game.ui.widgets.ui import Ui

FIRST_BATTLE = "first-blood"
_ROW = 104


class LessonMenu(Page):
    """`first_battle` starts the battle that is offered after the lessons."""

    def __init__(self, app: App, first_battle: Action | None = None) -> None:
        super().__init__(app)
        self.lessons = load_lessons()
        self.taken: set[str] = set()
        self._first_battle = first_battle or self._play
        self.controls.set_focus(f"lesson.{self.lessons[0].id}")

    def _play(self) -> None:
        self.app.navigator.start(load_battle(FIRST_BATTLE), ("human", "ensign"))

    def start(self, index: int) -> None:
        label = "Next lesson" if index + 1 < len(self.lessons) else "Finish"
        self.app.push(
            lesson_screen(self.app, self.lessons[index], Button(label, partial(self._after, index)))
        )

    def _after(self, index: int) -> None:
        self.taken.add(self.lessons[index].id)
        self.app.pop()
        if index + 1 < len(self.lessons):
            self.controls.set_focus(f"lesson.{self.lessons[index + 1].id}")
            self.start(index + 1)
        else:
            self.controls.set_focus("battle")

    def draw(self, ui: Ui) -> None:
        size = 860, _ROW * len(self.lessons) + 32
        body = self.frame(ui, "Lessons", "Follow the gold arrow. Nothing can go wrong.", size)
        ui.paper(body, framed=True)
        for index, lesson in enumerate(self.lessons):
            row = FRect(body.x + 20, body.y + 16 + index * _ROW, body.w - 40, _ROW - 6)
            ui.row(f"lesson.{lesson.id}", row, partial(self.start, index))
            ui.image(_picture(lesson, ui.px(64)), (row.x + 52, row.centery))
            ui.text(lesson.title, (row.x + 108, row.centery - 17), 34, INK, "title")
            ui.text(lesson.summary, (row.x + 108, row.centery + 20), 18, SEPIA, width=row.w - 250)
            note = "Done" if lesson.id in self.taken else f"{len(lesson.steps)} steps"
            ui.text(note, (row.right - 44, row.centery), 18, SEPIA, anchor="midright")
            ui.arrow((row.right - 22, row.centery), "right", SEPIA, 8)
            if index:
                rule_line(ui, row.x + 12, row.y - 3, row.w - 24)
        self.back(ui)
        self.action(
            ui, "battle", "Play a ten-minute battle", self._first_battle, key="P",
            tip="Three units a side, against the gentlest opponent.",
            style="primary" if self.lessons[-1].id in self.taken else "plain",
        )  # fmt: skip


def _picture(lesson: Lesson, size: int) -> Surface:
    match lesson.picture:
        case "bag":
            return icons.bag(size)
        case "die":
            return icons.die(4, size)
        case "boat":
            return icons.boat(size, INK)
    return icons.cube(lesson.picture, size)
