"""Small builders of SVG text, and its rasteriser. Angles here are degrees clockwise from east."""

import io
from collections.abc import Iterable, Sequence

import pygame
from pygame import Surface, Vector2

Point = Sequence[float] | Vector2


def polar(length: float, angle: float) -> Vector2:
    return Vector2(length, 0).rotate(angle)


def _paint(fill: str, stroke: str, width: float, alpha: float) -> str:
    outline = f' stroke="{stroke}" stroke-width="{width:.2f}"' if stroke != "none" else ""
    return f'fill="{fill}"{outline} opacity="{alpha:.3f}"'


def path(data: str, fill: str = "none", stroke: str = "none", width: float = 1, alpha: float = 1) -> str:
    return f'<path d="{data}" {_paint(fill, stroke, width, alpha)}/>'


def _trace(points: Iterable[Point]) -> str:
    return "M" + " L".join(f"{point[0]:.2f} {point[1]:.2f}" for point in points)


def polygon(
    points: Iterable[Point], fill: str = "none", stroke: str = "none", width: float = 1, alpha: float = 1
) -> str:
    return path(_trace(points) + "Z", fill, stroke, width, alpha)


def line(points: Iterable[Point], stroke: str, width: float = 1, alpha: float = 1) -> str:
    return path(_trace(points), "none", stroke, width, alpha)


def circle(
    centre: Point, radius: float, fill: str = "none", stroke: str = "none", width: float = 1, alpha: float = 1
) -> str:
    return ellipse(centre, (radius, radius), fill, stroke, width, alpha)


def ellipse(
    centre: Point, radii: Point, fill: str = "none", stroke: str = "none", width: float = 1, alpha: float = 1
) -> str:
    shape = f'cx="{centre[0]:.2f}" cy="{centre[1]:.2f}" rx="{radii[0]:.2f}" ry="{radii[1]:.2f}"'
    return f"<ellipse {shape} {_paint(fill, stroke, width, alpha)}/>"


def box(
    area: Sequence[float], fill: str = "none", stroke: str = "none", width: float = 1, alpha: float = 1
) -> str:
    """A rectangle given as (left, top, width, height)."""
    x, y, w, h = area
    return polygon([(x, y), (x + w, y), (x + w, y + h), (x, y + h)], fill, stroke, width, alpha)


def place(body: str, at: Point = (0, 0), angle: float = 0, scale: float | tuple[float, float] = 1) -> str:
    sx, sy = scale if isinstance(scale, tuple) else (scale, scale)
    move = f"translate({at[0]:.2f} {at[1]:.2f}) rotate({angle:.2f}) scale({sx:.4f} {sy:.4f})"
    return f'<g transform="{move}">{body}</g>'


def render(body: str, size: tuple[int, int], origin: Point = (0, 0), scale: float = 1) -> Surface:
    """Rasterise a drawing with its (0, 0) at `origin`. It needs no display."""
    width, height = max(1, size[0]), max(1, size[1])
    source = (
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}">'
        f'<g stroke-linejoin="round" stroke-linecap="round">{place(body, origin, 0, scale)}</g></svg>'
    )
    image = pygame.image.load_sized_svg(io.BytesIO(source.encode()), (width, height))
    # The loader's channel order would make every later blit take the slow path.
    return image.convert(Surface((1, 1), pygame.SRCALPHA))


def sprite(body: str, size: int, across: float | None = None) -> Surface:
    """A square picture of a drawing centred on (0, 0) that is `across` units wide."""
    size = max(1, size)
    large = render(body, (size * 2, size * 2), (size, size), 2 * size / (across or size))
    return pygame.transform.smoothscale(large, (size, size))
