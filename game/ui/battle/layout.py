"""Where the sea, the bars and the side panel go, in design units."""

from typing import NamedTuple

from pygame import FRect

MARGIN = 18
"""Between a panel's edge and what is written on it."""


class Layout(NamedTuple):
    top: FRect
    banner: FRect
    sea: FRect
    caption: FRect
    prompt: FRect
    side: FRect


def lay_out(window: FRect, banner: float = 0, *, large: bool = False) -> Layout:
    """In a narrow window the prompt runs under the side panel too, so that it keeps to one row.

    A `large` caption is read from across a room.
    """
    wide = window.w >= 1700
    top_height, prompt_height, side_width = (56, 54, 304) if wide else (50, 52, 292)
    width = window.w - side_width
    floor = window.h - prompt_height
    caption_height = 76 if large else 50
    shore = floor - caption_height
    return Layout(
        top=FRect(0, 0, width, top_height),
        banner=FRect(0, top_height, width, banner),
        sea=FRect(0, top_height + banner, width, shore - top_height - banner),
        caption=FRect(0, shore, width, caption_height),
        prompt=FRect(0, floor, width if wide else window.w, prompt_height),
        side=FRect(width, 0, side_width, window.h if wide else floor),
    )
