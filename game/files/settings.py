"""The player's settings. Whatever is damaged falls back to its default, and the rest is kept."""

import json
from dataclasses import asdict, dataclass, field, fields, replace
from typing import Any

from game.files import paths
from game.files.atomic import write_atomic
from game.files.bindings import checked_binding
from game.files.problems import FileError, read_bounded, why_not

#: The least and the most of each number.
RANGES = {
    "window_size": (320, 16384),
    "ui_scale": (0.75, 2.0),
    "volume": (0.0, 1.0),
    "animation_speed": (0.25, 8.0),
    "demo_idle_seconds": (10, 3600),
}


@dataclass(frozen=True, slots=True)
class Settings:
    #: In points, when it is not maximised. (0, 0) follows the desktop.
    window_size: tuple[int, int] = (0, 0)
    maximised: bool = False
    fullscreen: bool = False
    #: Pixels per design unit. 0 follows the window's size and the display scaling.
    ui_scale: float = 0.0
    volume: float = 0.7
    muted: bool = False
    animation_speed: float = 1.0
    reduced_motion: bool = False
    lessons_offered: bool = False
    demo_idle_seconds: int = 90
    keys: dict[str, str] = field(default_factory=dict)


def load_settings() -> tuple[Settings, list[str]]:
    """The settings, and a warning for the player if any were damaged."""
    path, settings = paths.settings_file(), Settings()
    try:
        stored = json.loads(read_bounded(path, 100_000)) if path.exists() else {}
    except (FileError, OSError, ValueError, RecursionError):
        stored = None
    if not isinstance(stored, dict):
        return settings, [f"The settings in {path} are damaged, so the defaults are in use."]
    damaged = []
    for name in (each.name for each in fields(Settings) if each.name in stored):
        value = _checked(name, stored[name], getattr(settings, name))
        if value is None:
            damaged.append(name.replace("_", " "))
        else:
            settings = replace(settings, **{name: value})
    return settings, [f"Damaged settings are back at their defaults: {', '.join(damaged)}."] * bool(damaged)


def save_settings(settings: Settings) -> str | None:
    """Store the settings, or return a warning that says why they could not be."""
    try:
        write_atomic(paths.settings_file(), json.dumps(asdict(settings), indent=2).encode())
    except OSError as error:
        return f"The settings could not be saved: {why_not(error)}."
    return None


def _checked(name: str, value: object, default: object) -> Any:
    """`value` in the type of `default`, or None if it will not do."""
    if name == "keys":
        return checked_binding(value)
    if isinstance(default, tuple):
        if not isinstance(value, list) or len(value) != len(default):
            return None
        parts = tuple(_checked(name, part, usual) for part, usual in zip(value, default, strict=True))
        return None if None in parts or (0 in parts and parts != default) else parts
    if name not in RANGES:
        return value if type(value) is type(default) else None
    least, most = RANGES[name]
    if isinstance(value, bool) or not isinstance(value, int | float):
        return None
    if not (least <= value <= most or value == default):
        return None
    return round(value) if isinstance(default, int) else float(value)
