"""Clips written a frame at a time. Pillow's own writers of animations keep every frame until the end."""

import io
import struct
from collections.abc import Iterable, Iterator
from typing import BinaryIO, NamedTuple

import numpy as np
from numpy.typing import NDArray
from PIL import GifImagePlugin, Image

_UNSEEN = 5  # A change in a pixel of up to this many levels in 255 waits until it has grown.
_CLEAR = 255  # The GIF palette's entry for "as before".
_BT_601 = 6
_BLOCK = 16  # WebP compresses squares of this many pixels.


class _Change(NamedTuple):
    """The part of a frame that differs from the one before."""

    corner: tuple[int, int]
    pixels: NDArray[np.uint8]
    changed: NDArray[np.bool_]
    #: For how many frames it stands.
    frames: int = 1


def _patches(frames: Iterable[Image.Image], block: int) -> Iterator[_Change]:
    """Changes are found in squares of `block` pixels."""
    shown, patch = np.empty(0, np.uint8), None
    for frame in frames:
        pixels = np.asarray(frame)
        if patch is None:
            shown, patch = pixels.copy(), _Change((0, 0), pixels, np.ones(pixels.shape[:2], bool))
            continue
        far = np.maximum(pixels, shown) - np.minimum(pixels, shown) > _UNSEEN
        changed = _in_blocks(far[..., 0] | far[..., 1] | far[..., 2], block)
        rows, columns = np.flatnonzero(changed.any(1)), np.flatnonzero(changed.any(0))
        if not rows.size:
            patch = patch._replace(frames=patch.frames + 1)
            continue
        yield patch
        area = np.s_[rows[0] : rows[-1] + 1, columns[0] : columns[-1] + 1]
        patch = _Change((int(columns[0]), int(rows[0])), pixels[area], changed[area])
        shown[area][patch.changed] = patch.pixels[patch.changed]
    if patch is not None:
        yield patch


def _in_blocks(changed: NDArray[np.bool_], block: int) -> NDArray[np.bool_]:
    if block == 1:
        return changed
    height, width = changed.shape
    rows = np.logical_or.reduceat(changed, range(0, height, block), 0)
    squares = np.logical_or.reduceat(rows, range(0, width, block), 1)
    return squares.repeat(block, 0).repeat(block, 1)[:height, :width]


def write_gif(file: BinaryIO, frames: Iterable[Image.Image], size: tuple[int, int], rate: float) -> None:
    """Each frame has a palette of its own, spent on the pixels that have changed."""
    file.writelines(GifImagePlugin.getheader(Image.new("P", size), info={"loop": 0})[0])
    for patch in _patches(frames, 1):
        fresh = Image.fromarray(patch.pixels[patch.changed][None]).quantize(_CLEAR)
        indexes = np.full(patch.changed.shape, _CLEAR, np.uint8)
        indexes[patch.changed] = np.asarray(fresh)[0]
        image = Image.fromarray(indexes)
        image.putpalette(bytes(fresh.getpalette() or ()).ljust(768, b"\0"))
        timed = {"duration": round(1000 * patch.frames / rate), "disposal": 1}
        chunks = GifImagePlugin.getdata(
            image, patch.corner, transparency=_CLEAR, include_color_table=True, **timed
        )
        file.writelines(chunks)
    file.write(b";")


def write_webp(file: BinaryIO, frames: Iterable[Image.Image], size: tuple[int, int], rate: float) -> None:
    """Pillow compresses each frame as a still, and this lays them in the container."""
    file.write(b"RIFF\0\0\0\0WEBP")
    animated_with_alpha, for_ever = b"\x12\0\0\0", bytes(6)
    file.write(_chunk(b"VP8X", animated_with_alpha + _triples(size[0] - 1, size[1] - 1)))
    file.write(_chunk(b"ANIM", for_ever))
    for patch in _patches(frames, _BLOCK):
        image = Image.fromarray(np.dstack([patch.pixels, patch.changed * np.uint8(255)]))
        image.save(still := io.BytesIO(), "webp", quality=88, method=2)
        chunks = still.getvalue()[12:]
        chunks = chunks[18:] if chunks.startswith(b"VP8X") else chunks
        (x, y), milliseconds = patch.corner, round(1000 * patch.frames / rate)
        place = _triples(x // 2, y // 2, image.width - 1, image.height - 1, milliseconds)
        file.write(_chunk(b"ANMF", place + b"\0" + chunks))
        if file.tell() >= 2**32:
            raise OSError("a WebP file holds at most 4 GB")
    length = file.tell() - 8
    file.seek(4)
    file.write(struct.pack("<I", length))


def _chunk(kind: bytes, data: bytes) -> bytes:
    return kind + struct.pack("<I", len(data)) + data


def _triples(*numbers: int) -> bytes:
    return b"".join(number.to_bytes(3, "little") for number in numbers)


def write_mp4(file: BinaryIO, frames: Iterable[Image.Image], size: tuple[int, int], rate: float) -> None:
    """H.264, as phones and browsers play it."""
    import av

    with av.open(file, "w", format="mp4") as container:
        # The bytes depend on the number of threads, and the memory on how far it looks ahead.
        options = {"crf": "19", "preset": "veryfast", "threads": "2", "rc-lookahead": "4"}
        stream = container.add_stream("h264", round(rate), options)
        stream.width, stream.height, stream.pix_fmt = *size, "yuv420p"
        # Unless told how the colours were converted, players guess by the size.
        stream.codec_context.colorspace = _BT_601
        for frame in frames:
            container.mux(stream.encode(av.VideoFrame.from_ndarray(np.asarray(frame), "rgb24")))
        container.mux(stream.encode())
