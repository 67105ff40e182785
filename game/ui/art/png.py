"""PNG that can be made on another thread. pygame's own writer holds up every thread until it is done."""

import struct
import zlib

import numpy as np
import pygame
from pygame import Surface

_SIGNATURE = b"\x89PNG\r\n\x1a\n"


def _chunk(kind: bytes, data: bytes = b"") -> bytes:
    return struct.pack(">I", len(data)) + kind + data + struct.pack(">I", zlib.crc32(kind + data))


def png(image: Surface) -> bytes:
    """An opaque picture as a file's bytes."""
    pixels = np.frombuffer(pygame.image.tobytes(image, "RGB"), np.uint8).reshape(image.height, -1)
    # Filter 2 stores each row as its difference from the one above, which packs better.
    rows = np.insert(np.diff(pixels, axis=0, prepend=np.uint8(0)), 0, 2, axis=1)
    header = struct.pack(">IIBBBBB", *image.size, 8, 2, 0, 0, 0)
    return (
        _SIGNATURE
        + _chunk(b"IHDR", header)
        + _chunk(b"IDAT", zlib.compress(rows.tobytes()))
        + _chunk(b"IEND")
    )
