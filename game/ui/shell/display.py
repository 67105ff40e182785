"""The window: opening it, fitting it to the desktop, and how large a design unit is in it."""

import os

import pygame

from game.ui.art import icons

SMALLEST_WINDOW = (1024, 720)
SMALLEST_LAYOUT = (1280, 720)
"""Every screen is laid out to fit this many design units; the scale never leaves it fewer."""

_INVISIBLE_DRIVERS = ("offscreen", "dummy", "evdev")


class NoDisplayError(Exception):
    """There is nowhere to show a window."""


def largest_scale(size: tuple[int, int]) -> float:
    return min(size[0] / SMALLEST_LAYOUT[0], size[1] / SMALLEST_LAYOUT[1])


def scale_for(size: tuple[int, int], wanted: float, magnify: float = 1) -> float:
    """Pixels per design unit. A `wanted` scale of 0 follows the window."""
    scale = wanted or max(0.85, min(size[0] / 1920, size[1] / 1080))
    return max(0.1, min(scale * magnify, largest_scale(size)))


def fit(size: tuple[int, int], desktop: tuple[int, int]) -> tuple[int, int]:
    """A saved window size, made to fit the desktop that there is now."""
    if size[0] > desktop[0] or size[1] > desktop[1]:
        size = min(size[0], round(desktop[0] * 0.94)), min(size[1], round(desktop[1] * 0.88))
    least = min(SMALLEST_WINDOW[0], desktop[0]), min(SMALLEST_WINDOW[1], desktop[1])
    return max(size[0], least[0]), max(size[1], least[1])


def open_window(size: tuple[int, int], *, exact: bool) -> pygame.Window:
    """Open the game's window, at no more than the desktop's size unless `exact`."""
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
        desktop = pygame.display.get_desktop_sizes()[0]
        window = pygame.Window("Blindtide", size if exact else fit(size, desktop), resizable=True)
        window.get_surface()
    except pygame.error as error:
        raise NoDisplayError(f"There is no display to open a window on ({error}). {advice}") from error
    if not exact:
        window.minimum_size = fit((0, 0), desktop)
    window.set_icon(icons.window_icon())
    pygame.key.set_repeat(350, 45)
    return window


def fill_screen(window: pygame.Window) -> pygame.Rect:
    """Go full screen, and return where the window was."""
    was, desktops = pygame.Rect(window.position, window.size), pygame.display.get_desktop_sizes()
    if pygame.display.get_driver() == "x11" and len(desktops) == 1:
        # With no window manager, as on a kiosk, nobody else will move the window.
        window.position, window.size = (0, 0), desktops[0]
    window.set_fullscreen(desktop=True)
    return was
