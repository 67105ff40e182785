"""Writing an export: a file that appears whole or not at all."""

from collections.abc import Callable, Iterator
from typing import BinaryIO

from PIL import Image

from game.files.atomic import open_atomic, real_path, sweep
from game.files.problems import why_not
from game.ui.art.png import opaque_image, png
from game.ui.export.encoders import write_gif, write_mp4, write_webp
from game.ui.export.film import Film
from game.ui.export.kinds import USUAL_SIZES, Export, ExportError, check_export
from game.ui.export.report import battle_report

#: Each clip's writer, and its frames a second. A GIF counts in hundredths.
_CLIPS = {".gif": (write_gif, 12.5), ".webp": (write_webp, 20), ".mp4": (write_mp4, 30)}


def write_export(export: Export, progress: Callable[[float], object]) -> None:
    """`progress` is told the share that is done, and cancels by raising. Raises `ExportError`."""
    check_export(export.path, export.size)
    try:
        sweep(real_path(export.path).parent)
        with open_atomic(export.path) as file:
            _write(export, file, progress)
            progress(1)
    except OSError as error:
        raise ExportError(f"{export.path}: it cannot be written: {why_not(error)}.") from None


def _write(export: Export, file: BinaryIO, progress: Callable[[float], object]) -> None:
    record, excerpt, suffix = export.record, export.excerpt, export.path.suffix.lower()
    size = export.size or USUAL_SIZES[suffix]
    if suffix == ".html":
        file.write(battle_report(record, excerpt, size, progress).encode())
    elif suffix == ".png":
        file.write(png(Film(record, size).picture(excerpt)))
    else:
        write, rate = _CLIPS[suffix]
        film = Film(record, size, still_water=suffix != ".mp4")

        def frames() -> Iterator[Image.Image]:
            for done in film.clip(excerpt, rate):
                progress(done)
                yield opaque_image(film.surface)

        write(file, frames(), size, rate)
