"""What may be asked of an export. The window imports this, so it must import nothing that paints one."""

import sys
from dataclasses import dataclass
from importlib.util import find_spec
from pathlib import Path

from game.model.record import Record
from game.story.words import listed
from game.ui.export.excerpts import Excerpt

#: Each kind of file, with its usual size. A report's is that of its pictures.
USUAL_SIZES = {
    ".html": (800, 450),
    ".png": (1920, 1080),
    ".gif": (640, 360),
    ".webp": (960, 540),
    ".mp4": (1280, 720),
}
SMALLEST, LARGEST = (320, 180), (1920, 1080)
LARGEST_PICTURE = (2560, 1440)


class ExportError(ValueError):
    """Its text is the whole message."""


@dataclass(frozen=True)
class Export:
    record: Record
    excerpt: Excerpt
    path: Path
    size: tuple[int, int] | None = None


def why_unavailable(suffix: str) -> str:
    """Empty if this kind of file can be written."""
    if suffix not in USUAL_SIZES:
        return f"The name must end in {listed(USUAL_SIZES, 'or')}."
    if suffix != ".mp4" or find_spec("av"):
        return ""
    if getattr(sys, "frozen", False):
        return 'The stand-alone folder has no MP4. Choose GIF or WebP, or pip install "blindtide[video]".'
    return 'MP4 needs the extra "video": pip install "blindtide[video]". GIF and WebP need nothing more.'


def check_export(path: Path, size: tuple[int, int] | None) -> None:
    suffix = path.suffix.lower()
    if refusal := why_unavailable(suffix):
        raise ExportError(f"{path}: {refusal}")
    width, height = size or USUAL_SIZES[suffix]
    most = LARGEST_PICTURE if suffix == ".png" else LARGEST
    short, long = sorted((width, height))
    if not (SMALLEST[0] <= long <= most[0] and SMALLEST[1] <= short <= most[1]):
        limits = f"from {SMALLEST[0]}x{SMALLEST[1]} to {most[0]}x{most[1]}, either way up"
        raise ExportError(f"The size of a {suffix} must be {limits}, not {width}x{height}.")
    if suffix == ".mp4" and (width % 2 or height % 2):
        even = f"{width + width % 2}x{height + height % 2}"
        raise ExportError(f"The width and height of an .mp4 must be even, such as {even}.")
