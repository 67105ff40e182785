"""Arithmetic on pictures held as arrays, indexed [x, y] like pygame.surfarray."""

import math
from collections.abc import Sequence
from functools import lru_cache
from typing import Any

import numpy as np
import pygame
from numpy.typing import NDArray
from pygame import Surface

from game.ui.art.svg import Point

Field = NDArray[Any]
Stops = tuple[tuple[float, str], ...]

SUN = (-0.52, -0.58, 0.63)


@lru_cache(maxsize=256)
def rgb(colour: str) -> Field:
    return np.array(tuple(pygame.Color(colour))[:3], np.float32)


def step(low: float, high: float, values: Field) -> Field:
    """A smooth rise from 0 at `low` to 1 at `high`, which may be the smaller."""
    t = np.asarray((values - low) * (1 / (high - low)))
    t.clip(0, 1, out=t)
    rise = t * -2
    rise += 3
    rise *= t
    rise *= t
    return np.asarray(rise)


@lru_cache(maxsize=7)
def _shades(stops: Stops) -> Field:
    places, colours = [place for place, _ in stops], np.array([rgb(colour) for _, colour in stops])
    samples = np.linspace(places[0], places[-1], 1024)
    return np.array([np.interp(samples, places, colours[:, i]) for i in range(3)], np.float32)


def ramp(values: Field, stops: Stops) -> Field:
    """Colours for values, blended between the stops. Each channel lies together, so tinting is quick."""
    first, last = stops[0][0], stops[-1][0]
    index = ((values - first) * (1023 / (last - first))).astype(np.intp)
    return np.moveaxis(_shades(stops).take(index, 1, mode="clip"), 0, -1)


def tint(image: Field, colour: str, amount: Field) -> None:
    """Move an image toward a colour, in place."""
    amount = amount.clip(0, 1)
    for channel, value in enumerate(rgb(colour)):
        plane = image[..., channel]
        change = value - plane
        change *= amount
        plane += change


def _frequencies(shape: Sequence[int]) -> tuple[Field, Field]:
    across, down = np.fft.fftfreq(shape[0]), np.fft.rfftfreq(shape[1])
    return across.astype(np.float32)[:, None], down.astype(np.float32)[None, :]


def blur(field: Field, radius: float) -> Field:
    pad = int(radius * 3) + 1
    width, height = field.shape
    # Transforms are many times quicker on lengths with small factors.
    padding = [(pad, pad + -(length + 2 * pad) % 32) for length in field.shape]
    padded = np.pad(field.astype(np.float32), padding, "edge")
    fx, fy = _frequencies(padded.shape)
    kernel = np.exp(-2 * (math.pi * radius) ** 2 * (fx**2 + fy**2))
    return np.fft.irfft2(np.fft.rfft2(padded) * kernel, padded.shape)[pad : pad + width, pad : pad + height]


def noise(shape: Sequence[int], size: float, seed: int, stretch: float = 1, angle: float = 90) -> Field:
    """Tileable noise of unit spread with features near `size` pixels, drawn out across `angle`."""
    fx, fy = _frequencies(shape)
    cos, sin = math.cos(math.radians(angle)), math.sin(math.radians(angle))
    along, across = fx * cos + fy * sin, (fy * cos - fx * sin) * stretch
    spectrum = np.fft.rfft2(np.random.default_rng(seed).standard_normal(tuple(shape), np.float32))
    field = np.fft.irfft2(spectrum * np.exp(-np.minimum((along**2 + across**2) * size**2, 40)), tuple(shape))
    return np.asarray((field - field.mean()) / (field.std() + 1e-12), np.float32)


def rough_noise(shape: Sequence[int], size: float, seed: int, octaves: int = 4) -> Field:
    return np.asarray(sum(noise(shape, size / 2**i, seed + i) / 2**i for i in range(octaves)))


def sunlight(height: Field) -> Field:
    """How squarely each point of a height map faces the sun."""
    dx, dy = np.gradient(height)
    return np.asarray((SUN[2] - dx * SUN[0] - dy * SUN[1]) / np.sqrt(dx**2 + dy**2 + 1))


def centred(size: int) -> tuple[Field, Field]:
    """The x and y of every pixel of a square, from -1 to 1."""
    axis = (np.arange(size, dtype=np.float32) + 0.5) / size * 2 - 1
    x, y = np.meshgrid(axis, axis, indexing="ij")
    return x, y


def to_surface(colours: Field, alpha: Field | None = None) -> Surface:
    """A surface from colours and, unless it is opaque, an alpha from 0 to 1."""
    surface = Surface(colours.shape[:2], 0 if alpha is None else pygame.SRCALPHA, 32)
    channels = [colours[..., i] for i in range(3)] + ([] if alpha is None else [alpha * 255])
    # Whole pixels are written several times quicker than their bytes.
    pixels = np.zeros(surface.size, np.int32)
    for channel, shift in zip(channels, surface.get_shifts(), strict=False):
        byte = channel.clip(0, 255).astype(np.int32)
        byte <<= shift
        pixels |= byte
    pygame.surfarray.pixels2d(surface)[:] = pixels.view(np.uint32)
    return surface


def wash(colour: str, alpha: Field) -> Surface:
    """One colour at varying strength."""
    surface = Surface(alpha.shape, pygame.SRCALPHA)
    surface.fill(colour)
    pygame.surfarray.pixels_alpha(surface)[:] = np.clip(alpha, 0, 1) * 255
    return surface


def coverage(surface: Surface) -> Field:
    return np.asarray(pygame.surfarray.array_alpha(surface) / np.float32(255))


def stamp(surface: Surface, picture: Surface, centre: Point, alpha: float = 1) -> None:
    """Blit a picture about its centre, faded to `alpha`."""
    blit_faded(surface, picture, (centre[0] - picture.width / 2, centre[1] - picture.height / 2), alpha)


def blit_faded(surface: Surface, picture: Surface, corner: Point, alpha: float) -> None:
    """The picture, which may be shared, is left as it was."""
    corner = round(corner[0]), round(corner[1])
    if alpha >= 1:
        surface.blit(picture, corner)
    elif alpha > 0:
        picture.set_alpha(int(alpha * 255))
        surface.blit(picture, corner)
        picture.set_alpha(255)
