"""Surfaces as Pillow's images, and as PNG. pygame's own writer holds up every thread until it is done."""

import io

import pygame
from PIL import Image
from pygame import Surface


def opaque_image(surface: Surface) -> Image.Image:
    return Image.frombytes("RGB", surface.size, pygame.image.tobytes(surface, "RGB"))


def png(surface: Surface) -> bytes:
    """An opaque picture as a file's bytes."""
    opaque_image(surface).save(file := io.BytesIO(), "png")
    return file.getvalue()
