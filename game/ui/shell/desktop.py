"""What SDL knows about the desktop round a window, and pygame does not pass on."""

import ctypes
import sys
from contextlib import suppress
from dataclasses import dataclass
from functools import cache

import pygame
from pygame import Rect

_PLAIN_DPI = 96
_MAXIMISED = 0x80
#: For macOS and Wayland, which do not tell.
_USUAL_TITLE_BAR = 38


@dataclass(frozen=True, slots=True)
class Desktop:
    """The display that a window is on, in the window's pixels."""

    room: Rect
    """Where the window's inside may lie, so that its frame is on the screen and clear of any taskbar."""
    density: float = 1
    """The system's display scaling: 2 at 200%."""
    managed: bool = True
    """False on a bare X server, where nothing but the game moves the window."""


@cache
def _sdl() -> ctypes.CDLL | None:
    """The copy that pygame has loaded. Outside Windows, a module's handle reaches its libraries too."""
    with suppress(OSError, AttributeError):
        library = ctypes.CDLL("SDL2.dll" if sys.platform == "win32" else pygame.display.__file__)
        library.SDL_GetWindowFromID.restype = ctypes.c_void_p
        return library if pygame.get_sdl_version()[0] == 2 else None
    return None


def desktop_of(window: pygame.Window) -> Desktop:
    area, driver = Rect((0, 0), pygame.display.get_desktop_sizes()[0]), pygame.display.get_driver()
    top, left, bottom, right, density = _USUAL_TITLE_BAR, 0, 0, 0, 1.0
    if sdl := _sdl():
        handle = ctypes.c_void_p(sdl.SDL_GetWindowFromID(window.id))
        index = max(0, sdl.SDL_GetWindowDisplayIndex(handle))
        bounds, edges = (ctypes.c_int * 4)(), [ctypes.c_int() for _ in range(4)]
        across, down = ctypes.c_float(), ctypes.c_float()
        if sdl.SDL_GetDisplayUsableBounds(index, bounds) == 0 and min(bounds[2:]) > 0:
            area = Rect(*bounds)
        if sdl.SDL_GetWindowBordersSize(handle, *map(ctypes.byref, edges)) == 0:
            top, left, bottom, right = (edge.value for edge in edges)
        if sdl.SDL_GetDisplayDPI(index, None, ctypes.byref(across), ctypes.byref(down)) == 0:
            density = density_for(driver, across.value, down.value)
    room = Rect(area.x + left, area.y + top, area.w - left - right, area.h - top - bottom)
    return Desktop(room, density, managed=driver != "x11" or room != area)


def density_for(driver: str, across: float, down: float) -> float:
    """From dots per inch. macOS and Wayland scale the window themselves.

    Where an X desktop has set no scaling, SDL gives the monitor's measured size, in no round numbers.
    """
    chosen = driver == "windows" or (driver == "x11" and across == down and across.is_integer())
    return min(max(across / _PLAIN_DPI, 1), 5) if chosen else 1


def is_maximised(window: pygame.Window) -> bool:
    if not (sdl := _sdl()):
        return False
    return bool(sdl.SDL_GetWindowFlags(ctypes.c_void_p(sdl.SDL_GetWindowFromID(window.id))) & _MAXIMISED)
