"""Finding and loading scenarios. Nothing is cached, so loading again picks up an edited file."""

import os
import unicodedata
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from game.data import MAPS
from game.files import limits, paths, toml_text
from game.files.atomic import write_atomic
from game.files.problems import FileError, Problem, printable, read_bounded, suggest, why_not
from game.files.scenario.building import build_battle
from game.files.scenario.catalogue import ship_classes
from game.files.scenario.overrides import is_override, read_overrides
from game.files.scenario.validation import check_rules, respelled
from game.files.values import key_of
from game.model.battle import Battle
from game.model.own_code import OwnCode

# Notepad adds ".txt", and Windows then hides it.
_SUFFIXES = (".toml", ".toml.txt")


@dataclass(frozen=True, slots=True)
class Listed:
    """A scenario file: either its battle, or what is wrong with it."""

    id: str
    path: Path
    shipped: bool
    battle: Battle | None
    error: FileError | None


def load_battle(
    name_or_path: str | Path,
    *,
    sequencer: str | type | None = None,
    rules: Mapping[str, object] | None = None,
) -> Battle:
    """Load a shipped or installed scenario by its file's stem, or any scenario by its path.

    `sequencer` and `rules` replace the scenario's own. A key of `rules` is a house rule, `numbers.KEY` or
    `classes.NAME.KEY`. Raises FileError.
    """
    path = find_scenario(name_or_path)
    text = read_typed(path)
    battle = parse_scenario(text, battle_id=id_of(path), source=str(path))
    house = {key: value for key, value in (rules or {}).items() if not is_override(key)}
    if rules and len(house) < len(rules):
        battle = _overridden(text, battle.id, str(path), rules)
    return with_rules(battle, house | ({} if sequencer is None else {"sequencer": sequencer}))


def _overridden(text: str, battle_id: str, source: str, rules: Mapping[str, object]) -> Battle:
    """Built afresh, since a ship's size decides where it is drawn up. The text is a sound scenario."""
    document = respelled(toml_text.parse(text, source)[0], (), [])
    overrides = read_overrides(rules, {**ship_classes(), **document.get("classes", {})})
    changed = ", ".join(printable(key) for key in rules if is_override(key))
    return build_battle(overrides.written_into(document), battle_id, f"{source}, with {changed} changed")


def read_typed(path: Path, most: int = limits.SCENARIO_BYTES) -> str:
    """The text of a file that people type. Raises FileError."""
    return toml_text.decode(read_bounded(path, most), str(path))


def read_toml(path: Path, most: int = limits.SCENARIO_BYTES) -> tuple[dict[str, Any], str]:
    """A typed file's document, and the text in which its mistakes are `located`. Raises FileError."""
    return toml_text.parse(read_typed(path, most), str(path))


def parse_scenario(text: str, *, battle_id: str = "scenario", source: str = "") -> Battle:
    """The battle that a scenario's text describes. Raises FileError with every mistake in it."""
    document, text = toml_text.parse(text, source)
    try:
        return build_battle(document, battle_id, source)
    except FileError as error:
        raise FileError(source, located(error.problems, text)) from None


def located(problems: Iterable[Problem], text: str) -> list[Problem]:
    """Problems with their lines in the text that `toml_text.parse` gave, in order."""
    lines, found = toml_text.lines_of(text), []
    for problem in problems:
        holders = (problem.place[:length] for length in range(len(problem.place), 0, -1))
        found.append(replace(problem, line=next((lines[each] for each in holders if each in lines), 0)))
    return sorted(found, key=lambda problem: problem.line)


def top_keys(path: Path) -> set[str]:
    """To tell what kind a typed file is. Empty if it cannot be read."""
    try:
        return set(map(key_of, read_toml(path)[0]))
    except FileError:
        return set()


def checked_rules(rules: Mapping[str, object]) -> dict[str, Any]:
    """Keys of [rules] as given on the command line, with their values read. Raises FileError."""
    changes, problems = check_rules(rules)
    if problems:
        raise FileError("", problems)
    return changes


def with_rules(battle: Battle, rules: Mapping[str, object]) -> Battle:
    """`battle` with some keys of its [rules] changed. Values may be text, as on the command line."""
    if isinstance(own := rules.get("sequencer"), OwnCode | type):  # never mere text, which a file could give
        battle = replace(battle, sequencer=own if isinstance(own, OwnCode) else OwnCode.of(own))
        rules = {key: value for key, value in rules.items() if key != "sequencer"}
    if not rules:
        return battle
    changes = checked_rules(rules)
    sequencer = changes.pop("sequencer", battle.sequencer)
    return replace(battle, sequencer=sequencer, rules=replace(battle.rules, **changes))


def scenario_files() -> dict[str, Path]:
    """Shipped, then installed scenarios by id. A player's copy of a shipped one is "my-" and its stem."""
    files: dict[str, Path] = {}
    for folder in (MAPS, paths.scenarios_dir()):
        try:
            found = sorted(folder.iterdir(), key=id_of)
        except OSError:
            continue
        for path in found:
            if is_scenario(path) and not path.name.startswith("."):
                name = id_of(path)
                while name in files:
                    name = f"my-{name}"
                files[name] = path
    return files


def list_scenarios() -> list[Listed]:
    """Every shipped and installed scenario. A broken one is listed with its error."""
    listing = []
    for name, path in scenario_files().items():
        try:
            listing.append(Listed(name, path, path.parent == MAPS, replace(load_battle(path), id=name), None))
        except FileError as error:
            listing.append(Listed(name, path, path.parent == MAPS, None, error))
    return listing


def find_scenario(name_or_path: str | Path) -> Path:
    path = Path(name_or_path)
    if isinstance(name_or_path, Path) or path.name != name_or_path:
        return path
    files = scenario_files()
    if name_or_path in files:
        return files[name_or_path]
    if os.path.lexists(path):
        return path
    for name, file in files.items():
        if name.lower() == id_of(path).lower().replace(" ", "-") or file.name == name_or_path:
            return file
    hint = suggest(id_of(path), files)
    raise FileError(name_or_path, [Problem("there is no such scenario or file", suggestion=hint)])


def is_scenario(path: Path) -> bool:
    """Whether a file is named as a scenario."""
    return path.name.lower().endswith(_SUFFIXES)


def install_scenario(path: Path) -> Path:
    """Copy a valid scenario into the player's folder, replacing nothing, and say where it is now."""
    load_battle(path)
    data = read_bounded(path, limits.SCENARIO_BYTES)
    try:
        for known in scenario_files().values():
            if known.is_file() and known.stat().st_size == len(data) and known.read_bytes() == data:
                return known
        target = paths.unused_path(paths.scenarios_dir(), id_of(path), ".toml")
        write_atomic(target, data)
    except OSError as error:
        raise FileError(path, f"it cannot be copied to {paths.scenarios_dir()}: {why_not(error)}") from None
    return target


def id_of(path: Path) -> str:
    # Under the C locale a name's bytes arrive as surrogates.
    name = path.name.encode("utf-8", "surrogateescape" if os.name == "posix" else "replace").decode(
        errors="replace"
    )
    suffix = next((each for each in _SUFFIXES if name.lower().endswith(each)), path.suffix)
    return printable(unicodedata.normalize("NFC", name[: len(name) - len(suffix)]))
