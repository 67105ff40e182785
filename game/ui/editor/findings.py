"""The foot of the panel: the mistakes and warnings, and what the computer's battles have shown."""

from collections.abc import Callable
from functools import partial

import numpy as np
import pygame
from pygame import FRect, Surface, Vector2

from game.editing.playtest import LEVEL, Playtest
from game.files.problems import MOST_SHOWN, Problem
from game.story.words import counted, listed, sentence
from game.ui.art.palette import BRASS, DANGER, INK, IVORY, MIST, ON_INK, SLATE
from game.ui.editor.bench import Bench
from game.ui.editor.marks import WARNING, alert
from game.ui.sea.camera import Camera
from game.ui.widgets.controls import Action
from game.ui.widgets.ui import SCROLL_MARGIN, Ui

_TALLEST = 150
_CELLS = 160  # along the table's longer side
_SPREAD = 1.3  # inches over which a volley is smeared
# From little fighting to most: its share of the most, then red, green, blue and opacity.
_HEAT = np.array([
    (0.15, 255, 220, 90, 0), (0.4, 255, 205, 70, 135), (0.7, 255, 110, 40, 185), (1, 215, 20, 60, 210),
])  # fmt: skip


def draw_problems(ui: Ui, foot: FRect, bench: Bench, show: Callable[[Problem], object]) -> float:
    """Upwards from the bottom of `foot`. Returns the y above them."""
    found = [
        *((each, DANGER) for each in bench.sketch.mistakes),
        *((each, WARNING) for each in bench.warnings),
    ]
    lines = [(each, colour, _words(bench, each)) for each, colour in found[:MOST_SHOWN]]
    if not lines:
        return foot.bottom
    width = foot.w - 12 - SCROLL_MARGIN - 40
    heights = [min(ui.height(words, width, 16), 3 * 22.4) + 12 for _, _, words in lines]
    sheet = foot.move_to(h=min(sum(heights) + 20, _TALLEST), bottom=foot.bottom)
    ui.panel(sheet)
    ui.box(sheet.move_to(h=2), lines[0][1])
    with ui.scroll("problems", sheet.inflate(-12, -12), sum(heights)) as area:
        y = area.y
        for index, ((problem, colour, words), tall) in enumerate(zip(lines, heights, strict=True)):
            ui.row(f"problem.{index}", (area.x, y, area.w, tall), partial(show, problem), tip=str(problem))
            alert(ui, (area.x + 18, y + 18), colour)
            ui.paragraph(words, (area.x + 40, y + 6), width, 16, lines=3)
            y += tall
    return sheet.top


def _words(bench: Bench, problem: Problem) -> str:
    """The cause, after whatever it is about, unless it names that itself."""
    piece, place = bench.sketch.piece(problem.place), problem.place
    fleets = (f.name for f in bench.sketch.battle.fleets if bench.sketch.places[f.id] == place[:2])
    subject = piece.title if piece else next(fleets, f"Line {problem.line}" if problem.line else "")
    named = (
        not subject or subject.lower() in problem.cause.lower() or place in (("sea", "monsters"), ("fleets",))
    )
    return sentence(problem.cause if named else f"{subject}: {problem.cause}")


class PlaytestView:
    """`text` is the scenario that is being fought."""

    def __init__(self, playtest: Playtest, text: str) -> None:
        self.playtest, self.text = playtest, text
        self._counted = -1
        self._heat = self._shown = Surface((1, 1), pygame.SRCALPHA)
        self._view: object = None
        self._corner = Vector2()

    def prepare(self, camera: Camera) -> None:
        sea = self.playtest.battle.sea
        if self._counted != self.playtest.fought:
            self._counted, self._view, self._heat = self.playtest.fought, None, self._heat_map()
        view = camera.rect, tuple(camera.origin), camera.scale
        if view != self._view:
            cell = sea.width / self._heat.width * camera.scale, sea.height / self._heat.height * camera.scale
            seen = FRect(camera.rect.move(-camera.origin))
            part = pygame.Rect(seen.x / cell[0], seen.y / cell[1], seen.w / cell[0] + 2, seen.h / cell[1] + 2)
            part = part.clip(self._heat.get_rect())
            size = part.w * cell[0], part.h * cell[1]
            self._shown = (
                pygame.transform.smoothscale(self._heat.subsurface(part), size) if part else Surface((0, 0))
            )
            self._view, self._corner = view, camera.origin + Vector2(part.x * cell[0], part.y * cell[1])

    def _heat_map(self) -> Surface:
        sea, volleys = self.playtest.battle.sea, np.array(self.playtest.volleys).reshape(-1, 2)
        cell = max(sea.width, sea.height) / _CELLS
        sides = (sea.width, sea.height)
        bins = [np.linspace(0, side, max(2, round(side / cell)) + 1) for side in sides]
        counts = np.histogram2d(volleys[:, 0], volleys[:, 1], bins)[0]
        across, down = (np.exp(-(((e[1:, None] - e[1:]) / max(_SPREAD, cell)) ** 2) / 2) for e in bins)
        heat = across @ counts @ down
        # By its square root, since one fort under fire would outshine all the rest.
        heat = np.sqrt(heat / (heat.max() or 1))
        pixels = np.stack([np.interp(heat.T, _HEAT[:, 0], _HEAT[:, n]) for n in range(1, 5)], axis=-1)
        return pygame.image.frombytes(pixels.astype(np.uint8).tobytes(), heat.shape, "RGBA")

    def paint(self, camera: Camera, surface: Surface) -> None:
        """The glow is where volleys were aimed, and each cross a ship sunk or taken."""
        surface.blit(self._shown, self._corner)
        for wreck in self.playtest.wrecks[:1000]:
            at, arm = camera.to_screen(wreck), 4 * camera.ui_scale
            for way in (Vector2(arm, arm), Vector2(arm, -arm)):
                pygame.draw.aaline(surface, INK, at - way, at + way, max(1, round(arm / 2)))

    def draw(self, ui: Ui, foot: FRect, text: str, close: Action) -> float:
        """Upwards from the bottom of `foot`. Returns the y above it."""
        test, battle = self.playtest, self.playtest.battle
        note = self._note(text)
        sheet = foot.move_to(
            h=58 + 27 * (len(battle.teams) + 1) + ui.height(note, foot.w - 28, 16), bottom=foot.bottom
        )
        ui.panel(sheet)
        ui.box(sheet.move_to(h=2), SLATE)
        ui.box(sheet.move_to(h=2, w=sheet.w * (test.fought + len(test.errors)) / test.battles), BRASS)
        inside = sheet.inflate(-28, 0)
        title = (
            f"Battle {test.fought + 1} of {test.battles}" if test.running else counted(test.fought, "battle")
        )
        place = ui.text(title, (inside.x, sheet.y + 26), 24, BRASS, "title")
        ui.hotspot(
            "playtest.about",
            place,
            tip=f"Every fleet is sailed by the {LEVEL}. In 50 battles, a gap of up to 14 wins may be luck.",
        )
        ui.button(
            "playtest.close",
            (inside.right - 76, sheet.y + 10, 76, 32),
            "Stop" if test.running else "Clear",
            close,
            size=16,
        )
        y = sheet.y + 62
        for team in (*battle.teams, ()):
            name = listed(battle.name_of(fleet) for fleet in team) if team else "Drawn"
            ui.text(name, (inside.x, y), 16, IVORY if team else MIST, width=inside.w * 0.45 - 6)
            bar = FRect(inside.x + inside.w * 0.45, y - 8, inside.w * 0.55 - 32, 16)
            if test.wins[team]:
                colour = ON_INK[battle.fleet(team[0]).colour] if team else SLATE
                ui.box(bar.move_to(w=bar.w * test.wins[team] / test.fought), colour, radius=3)
            ui.text(str(test.wins[team]), (inside.right, y), 18, IVORY, "bold", anchor="midright")
            y += 27
        ui.paragraph(note, (inside.x, y - 12), inside.w, 16, MIST)
        return sheet.top

    def _note(self, text: str) -> str:
        test = self.playtest
        if test.errors:
            return f"{counted(len(test.errors), 'battle')} failed: {test.errors[0][:80]}"
        if text != self.text:
            return "From before your latest changes."
        if test.fought and not test.volleys:
            return "Not a shot was fired."
        rounds = f" A battle lasts {test.rounds / test.fought:.1f} rounds." if test.fought else ""
        return f"The glow is gunfire; crosses are ships lost.{rounds}"
