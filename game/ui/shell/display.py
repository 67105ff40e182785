"""The window: opening it, fitting it to the desktop, and how large a design unit is in it."""

import os
from contextlib import suppress

import pygame
from pygame import Rect

from game.files.settings import RANGES, Settings
from game.ui.art import icons
from game.ui.shell.desktop import Desktop, desktop_of, is_maximised

SMALLEST_LAYOUT = (1280, 720)
"""Every screen is laid out to fit this many design units; the scale never leaves it fewer."""

# In points, which are pixels at 100% display scaling.
_SMALLEST_WINDOW = (960, 540)
_USUAL_WINDOW = (1600, 900)
#: A window's new size arrives before the news that it was maximised, so it is read this much later.
_SETTLING_SECONDS = 0.3
_RESHAPING = (
    pygame.WINDOWSIZECHANGED,
    pygame.WINDOWMAXIMIZED,
    pygame.WINDOWRESTORED,
    pygame.WINDOWDISPLAYCHANGED,
)
_INVISIBLE_DRIVERS = ("offscreen", "dummy", "evdev")


class NoDisplayError(Exception):
    """There is nowhere to show a window."""


def largest_scale(size: tuple[int, int]) -> float:
    return min(size[0] / SMALLEST_LAYOUT[0], size[1] / SMALLEST_LAYOUT[1])


def scale_for(size: tuple[int, int], wanted: float, magnify: float = 1, density: float = 1) -> float:
    """Pixels per design unit. A `wanted` scale of 0 follows the window, and the display scaling."""
    scale = wanted or max(0.85 * density, min(size[0] / 1920, size[1] / 1080))
    return max(0.1, min(scale * magnify, largest_scale(size)))


def least_size(desktop: Desktop) -> tuple[int, int]:
    """On the smallest desktop there is still something to shrink by."""
    width, height = (round(side * desktop.density) for side in _SMALLEST_WINDOW)
    return min(width, desktop.room.w * 4 // 5), min(height, desktop.room.h * 4 // 5)


def place_for(stored: tuple[int, int], desktop: Desktop) -> Rect:
    """Where a window of the `stored` size in points goes. With no size, it follows the desktop."""
    room, least = desktop.room, least_size(desktop)
    width, height = (round(side * desktop.density) for side in (stored if all(stored) else _USUAL_WINDOW))
    if not all(stored):
        width = max(width, min(room.w * 5 // 6, room.h * 3 // 2))
        height = round(width * 9 / 16)
    if desktop.managed:
        # A gap, or some desktops take the window for a maximised one.
        room = room.inflate(-8, -8)
    place = Rect(0, 0, min(max(width, least[0]), room.w), min(max(height, least[1]), room.h))
    return place.move_to(center=room.center).clamp(room)


def is_cramped(desktop: Desktop) -> bool:
    """Whether the game needs all of this desktop."""
    return desktop.managed and largest_scale(desktop.room.size) < desktop.density


class Display:
    """The game's window, as the settings have it or of an `exact` size. Raises `NoDisplayError`."""

    def __init__(self, settings: Settings, exact: tuple[int, int] | None = None) -> None:
        self.window = open_window(exact or _SMALLEST_WINDOW)
        self.fullscreen = False
        self.density = 1.0
        self._exact = exact is not None
        self._windowed: Rect | None = None
        self._unsettled: float | None = None
        self._size, self._maximised = self.window.size, False
        if exact is None:
            # Only an open window has a frame to measure.
            desktop = self._survey()
            place = place_for(settings.window_size, desktop)
            self._size = place.size
            self._move(place)
            self._maximised = settings.maximised or (is_cramped(desktop) and not all(settings.window_size))
        self.window.show()  # Windows can measure a hidden window, and so shows it only once it is placed
        if self._maximised:
            self.window.maximize()

    def _survey(self) -> Desktop:
        desktop = desktop_of(self.window)
        self.density = desktop.density
        if self.window.minimum_size != least_size(desktop):  # setting it would disturb a drag
            self.window.minimum_size = least_size(desktop)
        return desktop

    def _move(self, place: Rect) -> None:
        self.window.size = place.size
        with suppress(pygame.error):  # Wayland places windows itself
            self.window.position = place.topleft

    def notice(self, event: pygame.Event) -> None:
        if event.type in _RESHAPING and not self._exact:
            self._unsettled = 0

    def settle(self, dt: float) -> dict[str, object]:
        """Let time pass. Once the player has left the window alone, returns the settings that it changes."""
        if self._unsettled is None or self.fullscreen:
            return {}
        self._unsettled += dt
        if self._unsettled < _SETTLING_SECONDS:
            return {}
        self._unsettled = None
        self._survey()  # it may be on another display now
        self._maximised = is_maximised(self.window)
        if self._maximised:
            return {"maximised": True}
        # A size that the game chose is not kept, so a larger desktop gets a larger window again.
        was, self._size = self._size, self.window.size
        least, most = RANGES["window_size"]
        points = tuple(round(min(max(side / self.density, least), most)) for side in self._size)
        return {"maximised": False} | ({} if self._size == was else {"window_size": points})

    def set_fullscreen(self, on: bool) -> None:
        """Raises `pygame.error`."""
        if on == self.fullscreen:
            return
        # Under X11, SDL forgets that a window was maximised, and where it was before that.
        forgetful = self._maximised and pygame.display.get_driver() == "x11"
        if on:
            desktop = desktop_of(self.window)
            # A window manager puts the window back where it was. With none, as on a kiosk, the game must.
            if not desktop.managed:
                self._windowed = Rect(self.window.position, self.window.size)
                self._move(desktop.room)
            elif forgetful:
                self.window.restore()
            self.window.set_fullscreen(desktop=True)
        else:
            self.window.set_windowed()
            if self._windowed:
                self._move(self._windowed)
            elif forgetful:
                self.window.maximize()
        self.fullscreen = on


def open_window(size: tuple[int, int]) -> pygame.Window:
    os.environ.setdefault("SDL_WINDOWS_DPI_AWARENESS", "permonitorv2")
    advice = "Run it from a desktop session; `blindtide simulate` plays battles without a window."
    try:
        pygame.display.init()
        driver = pygame.display.get_driver()
        # Left to itself SDL falls back to a driver that shows nothing, and the game would seem to hang.
        if driver in _INVISIBLE_DRIVERS and os.environ.get("SDL_VIDEODRIVER") != driver:
            pygame.display.quit()
            raise NoDisplayError(f"There is no display to open a window on. {advice}")
        if driver == "x11":
            # There a plain copy beats OpenGL. macOS and Wayland have no plain copy, and would show nothing.
            os.environ.setdefault("SDL_FRAMEBUFFER_ACCELERATION", "0")
        window = pygame.Window("Blindtide", size, resizable=True, hidden=driver == "windows")
        window.get_surface()
    except pygame.error as error:
        raise NoDisplayError(f"There is no display to open a window on ({error}). {advice}") from error
    window.set_icon(icons.window_icon())
    pygame.key.set_repeat(350, 45)
    return window
