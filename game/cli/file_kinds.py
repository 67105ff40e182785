"""The kinds of file that `check` knows."""

from collections.abc import Callable, Sequence
from pathlib import Path
from typing import NamedTuple

from game.cli import options
from game.files.army_lists import read_army_list
from game.files.booth import is_booth, load_booth
from game.files.campaign.loading import examine_campaign, is_campaign
from game.files.fleet.reading import find_fleet, fleet_warnings, is_fleet, load_fleet
from game.files.problems import MOST_SHOWN, FileError
from game.files.save.armies import is_army, read_army
from game.files.save.saves import is_save, read_save
from game.files.save.tables import is_table
from game.files.scenario.loading import find_scenario, is_scenario, parse_scenario, read_typed, scenario_files
from game.files.scenario.warnings import scenario_warnings
from game.files.table_lists import is_list_file, list_text
from game.match.saving import load_match, load_table
from game.model.own_code import is_own
from game.story.words import counted


class FileReport(NamedTuple):
    description: str
    warnings: Sequence[str] = ()


class Kind(NamedTuple):
    find: Callable[[str], Path]
    recognises: Callable[[Path], bool]
    examine: Callable[[Path], FileReport]


def _save(path: Path) -> FileReport:
    record = read_save(path)
    battle, state = record.battle, record.state
    if not (own := is_own(battle.sequencer)):
        load_match(path)
    stage = "finished in" if state.over else "in"
    needs = f", with its own sequencer {battle.sequencer}" * own
    return FileReport(f"a save of {battle.name}, {stage} round {state.round}{needs}")


def _table(path: Path) -> FileReport:
    table = load_table(path)
    return FileReport(f"a table game of {len(table.roster.fleets)} fleets, in round {table.state.round}")


def _army(path: Path) -> FileReport:
    army = read_army(path)
    return FileReport(f"{army.name}, a saved army of {counted(len(army.units), 'unit')}")


def _army_list(path: Path) -> FileReport:
    try:
        army = read_army_list(list_text(path))
    except FileError as error:
        raise FileError(path, error.problems) from None
    passed = ", ".join(army.passed_over[:MOST_SHOWN]) + ", and more" * (len(army.passed_over) > MOST_SHOWN)
    warnings = [f"passed over, as headings or wargear: {passed}."] * bool(passed)
    return FileReport(
        f"{army.title or path.stem}, an army list of {counted(len(army.units), 'unit')}", warnings
    )


def _fleet(path: Path) -> FileReport:
    fleet = load_fleet(path)
    size = f"{counted(len(fleet.units), 'unit')} and {counted(fleet.points, 'point')}"
    return FileReport(f"{fleet.name}, a fleet of {size}", fleet_warnings(fleet, fleet.budget))


def _campaign(path: Path) -> FileReport:
    campaign, warnings = examine_campaign(path)
    return FileReport(f"{campaign.name}, a campaign of {counted(len(campaign.budgets), 'battle')}", warnings)


def _booth(path: Path) -> FileReport:
    plan = load_booth(path)
    return FileReport(f"{plan.title}, a booth of {counted(len(plan.battles), 'scenario')}", plan.warnings)


def _scenario(path: Path) -> FileReport:
    text = read_typed(path)
    battle = parse_scenario(text, source=str(path))
    warnings = [str(each) for each in scenario_warnings(text, battle)]
    if len(warnings) > MOST_SHOWN:
        warnings[MOST_SHOWN:] = [f"and {len(warnings) - MOST_SHOWN} more."]
    return FileReport(f"{battle.name}, {len(battle.fleets)} fleets, {len(battle.ships)} vessels", warnings)


#: The first that recognises a file examines it. What none recognises is taken for a scenario.
_KINDS = (
    Kind(options.find_save, is_save, _save),
    Kind(Path, is_army, _army),
    Kind(options.find_save, lambda path: not is_scenario(path) and is_table(path), _table),
    Kind(Path, is_campaign, _campaign),
    Kind(Path, is_booth, _booth),
    Kind(find_fleet, is_fleet, _fleet),
    Kind(Path, is_list_file, _army_list),
)


def examine(name: str) -> FileReport:
    """Open a file as the game would. Raises FileError."""
    for kind in () if name in scenario_files() else _KINDS:
        if kind.recognises(path := kind.find(name)):
            return kind.examine(path)
    return _scenario(find_scenario(name))
