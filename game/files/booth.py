"""Booth files: what a demonstrator's demo is called, and what it shows."""

import io
import os
import re
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path
from typing import Annotated, Any

import tomlkit
from PIL import Image, ImageOps
from pydantic import BeforeValidator, Field

from game.data import MAPS
from game.files import paths
from game.files.atomic import write_atomic
from game.files.problems import FileError, Place, Problem, read_bounded, shown, why_not
from game.files.scenario.loading import find_scenario, load_battle, located, read_toml, top_keys
from game.files.scenario.schema import Section
from game.files.scenario.validation import newer_format, validate_as
from game.files.values import ONE_OR_MORE, Line, Whole, keyword, spelling_in
from game.model.battle import Battle
from game.sequencers import SEQUENCERS

FORMAT = 1
MOST_BYTES, MOST_SCENARIOS = 100_000, 50
TITLE_LENGTH, PATH_LENGTH = 60, 500
#: The QR code of a longer link is too fine to scan from a screen.
LINK_LENGTH = 120
LOGO_BYTES, LOGO_PIXELS = 10_000_000, 6000
#: A round of more units than this is too long to follow in passing.
MOST_UNITS = 16
_LOGO_KEPT = 640
_OPENER = "narrows"

FileName = Annotated[
    str,
    Field(max_length=PATH_LENGTH),
    # Windows' "Copy as path" adds quotes.
    BeforeValidator(lambda name: name.strip().strip('"') if isinstance(name, str) else name),
]


class BoothFile(Section):
    format: Annotated[Whole, Field(ge=1, le=FORMAT)] = FORMAT
    title: Annotated[Line, Field(max_length=TITLE_LENGTH)] = "Blindtide"
    scenarios: Annotated[tuple[FileName, ...], Field(max_length=MOST_SCENARIOS), ONE_OR_MORE] = ()
    sequencers: Annotated[
        tuple[Annotated[str, keyword(SEQUENCERS, "sequencer")], ...],
        Field(min_length=1, max_length=10),
        ONE_OR_MORE,
    ] = ("bag", "command")
    logo: FileName = ""
    link: Annotated[Line, Field(max_length=LINK_LENGTH)] = ""
    visitor_scenario: FileName = "first-blood"


@dataclass(frozen=True, slots=True)
class BoothPlan:
    """A booth file with all that it names loaded."""

    title: str
    battles: tuple[Battle, ...]
    sequencers: tuple[str, ...]
    visitor_battle: Battle
    logo: Image.Image | None
    link: str

    @property
    def warnings(self) -> list[str]:
        return [
            f"{battle.name} has {len(battle.units)} units: passers-by will not follow more than {MOST_UNITS}."
            for battle in self.battles
            if len(battle.units) > MOST_UNITS
        ]


def own_booth() -> Path:
    """Where the booth made on screen is kept."""
    return paths.data_dir() / "booth.toml"


def is_booth(path: Path) -> bool:
    """Whether a file is meant as a booth, sound or not."""
    keys = top_keys(path)
    return bool(keys & BoothFile.model_fields.keys() - {"format"}) and not keys & {"sea", "fleets", "units"}


def load_booth(path: Path | None = None) -> BoothPlan:
    """With no path, the player's own booth, or else the standard one. Raises FileError with every mistake."""
    if path is None and not own_booth().exists():
        return plan_of(BoothFile(), own_booth())
    path = path or own_booth()
    file, text = _read(path)
    try:
        return plan_of(file, path)
    except FileError as error:
        raise FileError(path, located(error.problems, text)) from None


def read_booth(path: Path) -> BoothFile:
    """Only what the file says. Raises FileError."""
    return _read(path)[0]


def _read(path: Path) -> tuple[BoothFile, str]:
    document, text = read_toml(path, MOST_BYTES)
    salvage = validate_as(BoothFile, document, _refusal)
    if salvage.problems or salvage.file is None:
        raise FileError(path, located(salvage.problems, text))
    return salvage.file, text


def _refusal(data: dict[str, Any]) -> Problem | None:
    if newer := newer_format(data, FORMAT):
        return newer
    if {"sea", "fleets"} & data.keys():
        return Problem("this is a scenario, not a booth", (), "List it under a booth's scenarios.")
    return None


def standard_battles(shipped: Iterable[Battle] | None = None) -> tuple[Battle, ...]:
    """What a booth shows unless it is told. Give the `shipped` battles if they are loaded already."""
    battles = map(load_battle, MAPS.glob("*.toml")) if shipped is None else shipped
    small = (battle for battle in battles if len(battle.units) <= MOST_UNITS)
    return tuple(sorted(small, key=lambda battle: (battle.id != _OPENER, battle.id)))


def plan_of(file: BoothFile, path: Path) -> BoothPlan:
    """`path` is where the file is, or will be. Raises FileError."""
    problems: list[Problem] = []

    def attempt(place: Place, load: Any, name: str) -> Any:
        try:
            return load(name, path.parent)
        except FileError as error:
            problems.extend(Problem(line, place) for line in str(error).splitlines())

    battles = tuple(attempt(("scenarios", i), _battle, name) for i, name in enumerate(file.scenarios))
    visitor = attempt(("visitor_scenario",), _battle, file.visitor_scenario or BoothFile().visitor_scenario)
    logo = attempt(("logo",), load_logo, file.logo) if file.logo else None
    if " " in file.link:
        problems.append(Problem(f"the link {shown(file.link)} has a space in it", ("link",)))
    if problems:
        raise FileError(path, problems)
    title, sequencers = file.title or BoothFile().title, tuple(dict.fromkeys(file.sequencers))
    return BoothPlan(title, battles or standard_battles(), sequencers, visitor, logo, full_link(file.link))


def full_link(link: str) -> str:
    """A phone opens a code only if it has a scheme."""
    return link if not link or re.match(r"[a-z][a-z+-]*:(?!\d)", link, re.IGNORECASE) else f"https://{link}"


def _beside(name: str, folder: Path) -> Path:
    """A booth may have been written on Windows, and is carried about with its files."""
    return folder / os.path.expanduser(name.replace("\\", "/"))  # noqa: PTH111 (Path's raises for "~nobody")


def _battle(name: str, folder: Path) -> Battle:
    path = _beside(name, folder)
    is_path = os.path.isfile(path) or path.name != name  # noqa: PTH113 (Path's raises for a long name)
    return load_battle(path if is_path else find_scenario(name))


def load_logo(name: str, folder: Path) -> Image.Image:
    """Upright, trimmed of its clear margin, and no larger than a screen needs. Raises FileError."""
    path = _beside(name, folder)
    data, too_large = read_bounded(path, LOGO_BYTES), f"the picture is over {LOGO_PIXELS:,} pixels a side"
    try:
        with Image.open(io.BytesIO(data), formats=("PNG", "JPEG", "WEBP", "GIF", "BMP")) as opened:
            if max(opened.size) > LOGO_PIXELS:
                raise FileError(path, too_large)
            picture = ImageOps.exif_transpose(opened).convert("RGBA")
    except Image.DecompressionBombError:
        raise FileError(path, too_large) from None
    except (OSError, SyntaxError):
        raise FileError(path, "this is not a whole PNG, JPEG, WebP, GIF or BMP picture") from None
    picture = picture.crop(picture.getbbox())
    picture.thumbnail((_LOGO_KEPT, _LOGO_KEPT))
    return picture


def save_booth(file: BoothFile, path: Path) -> None:
    """Change only what differs in the file that is there, which keeps its comments. Raises FileError."""
    before, text = _read(path) if path.exists() else (None, "")
    document = tomlkit.parse(text)
    for key, value in file.model_dump(mode="json", exclude={"format"}).items():
        if before is None or getattr(before, key) != getattr(file, key):
            document[spelling_in(document, key)] = value
    try:
        write_atomic(path, tomlkit.dumps(document).encode())
    except OSError as error:
        raise FileError(path, f"the booth could not be saved: {why_not(error)}") from None
