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
    top, left, bottom, right = _USUAL_TITLE_BAR, 0, 0, 0
    # macOS and Wayland scale the window themselves.
    dpi = ctypes.c_float(_x11_dpi() if driver == "x11" else _PLAIN_DPI)
    if sdl := _sdl():
        handle = ctypes.c_void_p(sdl.SDL_GetWindowFromID(window.id))
        index = max(0, sdl.SDL_GetWindowDisplayIndex(handle))
        bounds, edges = (ctypes.c_int * 4)(), [ctypes.c_int() for _ in range(4)]
        if sdl.SDL_GetDisplayUsableBounds(index, bounds) == 0 and min(bounds[2:]) > 0:
            area = Rect(*bounds)
        if sdl.SDL_GetWindowBordersSize(handle, *map(ctypes.byref, edges)) == 0:
            top, left, bottom, right = (edge.value for edge in edges)
        if driver == "windows":
            sdl.SDL_GetDisplayDPI(index, None, ctypes.byref(dpi), None)
    room = Rect(area.x + left, area.y + top, area.w - left - right, area.h - top - bottom)
    return Desktop(room, min(max(1, dpi.value / _PLAIN_DPI), 5), managed=driver != "x11" or room != area)


def _x11_dpi() -> float:
    """X desktops publish their scaling as Xft.dpi. SDL would give the monitor's measured size instead."""
    with suppress(OSError, TypeError, ValueError):
        x11 = ctypes.CDLL("libX11.so.6")
        x11.XOpenDisplay.restype, x11.XGetDefault.restype = ctypes.c_void_p, ctypes.c_char_p
        if server := ctypes.c_void_p(x11.XOpenDisplay(None)):
            dpi = x11.XGetDefault(server, b"Xft", b"dpi")
            x11.XCloseDisplay(server)
            return float(dpi)
    return _PLAIN_DPI


def is_maximised(window: pygame.Window) -> bool:
    if not (sdl := _sdl()):
        return False
    return bool(sdl.SDL_GetWindowFlags(ctypes.c_void_p(sdl.SDL_GetWindowFromID(window.id))) & _MAXIMISED)
