"""Reading a campaign file, with every mistake and its line."""

from collections.abc import Iterator
from pathlib import Path
from typing import Any

from pydantic import ValidationError
from pydantic_core import ErrorDetails

from game.data import ASSETS
from game.files.campaign import schema
from game.files.campaign.checking import doubts, mistakes
from game.files.campaign.schema import FORMAT, Campaign
from game.files.problems import MOST_SHOWN, FileError, Place, Problem, closest, shown
from game.files.scenario import schema as scenario
from game.files.scenario.loading import located, read_toml, top_keys
from game.files.scenario.validation import newer_format, problem_of, respelled

SHIPPED = ASSETS / "campaigns" / "the-long-bell.toml"
_OWN_KEYS = {"battles", "budgets", "finale"}


def load_campaign(path: Path | None = None) -> Campaign:
    """The shipped one, unless a path is given. Raises FileError."""
    return examine_campaign(path or SHIPPED)[0]


def examine_campaign(path: Path) -> tuple[Campaign, list[str]]:
    """A campaign, and a warning for each thing in it that is legal but cannot work. Raises FileError."""
    document, text = read_toml(path)
    problems: list[Problem] = []
    data = respelled(document, (), problems)
    if newer := newer_format(data, FORMAT):
        raise FileError(path, [newer])
    if not _OWN_KEYS & data.keys():
        raise FileError(path, "this is not a Blindtide campaign: it has no budgets, finale or [battles]")
    try:
        campaign = Campaign.model_validate(data)
    except ValidationError as error:
        problems += _told(error.errors(include_url=False)[: 4 * MOST_SHOWN], data)
    else:
        problems += mistakes(campaign)
    if problems:
        raise FileError(path, located(problems, text))
    return campaign, [str(each) for each in located(doubts(campaign), text)]


def is_campaign(path: Path) -> bool:
    """Whether a file is meant as a campaign, sound or not."""
    return bool(_OWN_KEYS & top_keys(path))


def _told(faults: list[ErrorDetails], data: Any) -> Iterator[Problem]:
    for fault in faults:
        place = _place(fault["loc"], data)
        if fault["type"] == "extra_forbidden":
            meant = closest(str(place[-1]), _every_key() - {place[-1]})
            yield Problem(
                f"unknown key {shown(place[-1])}", place, f'Did you mean "{meant}"?' if meant else ""
            )
        # A list that is empty only because its entries were wrong is no further mistake.
        elif not (fault["type"] == "too_short" and fault["input"]):
            yield problem_of(fault, place, "")


def _place(loc: Place, data: Any) -> Place:
    """Pydantic's location, without the steps that are not in the file."""
    place = []
    for depth, part in enumerate(loc, 1):
        if part in data if isinstance(data, dict) else isinstance(data, list) and isinstance(part, int):
            place.append(part)
            data = data[part]
        elif depth == len(loc) and isinstance(part, str):
            place.append(part)
    return tuple(place)


def _every_key() -> set[str]:
    kinds = [
        each for module in (schema, scenario) for each in vars(module).values() if isinstance(each, type)
    ]
    sections = [each for each in kinds if issubclass(each, scenario.Section)]
    return {field.alias or key for each in sections for key, field in each.model_fields.items()}
