"""Where a player's files live. Nothing here creates a folder; writing a file does."""

import os
import re
import unicodedata
from datetime import datetime
from pathlib import Path

from platformdirs import PlatformDirs

_DIRS = PlatformDirs("blindtide", appauthor=False)
_WINDOWS_DEVICES = re.compile(r"con|prn|aux|nul|com\d|lpt\d")


def _under_home(part: str, otherwise: Path) -> Path:
    home = os.environ.get("BLINDTIDE_HOME")
    return Path(home).expanduser() / part if home else otherwise


def data_dir() -> Path:
    return _under_home("", _DIRS.user_data_path)


def saves_dir() -> Path:
    return data_dir() / "saves"


def scenarios_dir() -> Path:
    return data_dir() / "scenarios"


def fleets_dir() -> Path:
    return data_dir() / "fleets"


def voyages_dir() -> Path:
    return data_dir() / "voyages"


def screenshots_dir() -> Path:
    return data_dir() / "screenshots"


def exports_dir() -> Path:
    return data_dir() / "exports"


def cache_dir() -> Path:
    return _under_home("cache", _DIRS.user_cache_path)


def logs_dir() -> Path:
    return _under_home("logs", _DIRS.user_log_path)


def settings_file() -> Path:
    return _under_home("", _DIRS.user_config_path) / "settings.json"


def file_stem(name: str, longest: int = 50) -> str:
    """A name, in any script, as a file name that every system accepts.

    >>> file_stem("The Narrows: round 3/8")
    'the-narrows-round-3-8'
    """
    stem = "-".join(re.findall(r"\w+", unicodedata.normalize("NFC", name).lower()))[:longest]
    try:
        os.fsencode(stem)
    except UnicodeEncodeError:
        stem = unicodedata.normalize("NFKD", stem).encode("ascii", "ignore").decode()
    stem = stem.strip("-") or "battle"
    return f"{stem}-1" if _WINDOWS_DEVICES.fullmatch(stem) else stem


def unused_path(folder: Path, name: str, suffix: str, longest: int = 50) -> Path:
    """A path for `name` in `folder` that no file has yet."""
    stem = file_stem(name, longest)
    path, number = folder / f"{stem}{suffix}", 1
    while os.path.lexists(path):
        number += 1
        path = folder / f"{stem}-{number}{suffix}"
    return path


def dated_path(folder: Path, name: str, suffix: str) -> Path:
    """An unused path whose name ends with the time, for a screenshot or a crash log."""
    return unused_path(folder, f"{file_stem(name)[:30]} {datetime.now():%Y-%m-%d %H%M%S}", suffix)
