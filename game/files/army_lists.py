"""Army lists as people paste them: a unit a line. docs/table.md gives the forms."""

import csv
import re
from collections import Counter
from dataclasses import dataclass, replace
from itertools import pairwise

from game.files import limits
from game.files.problems import shown
from game.files.table_lists import BULLET, plain, refusal, written_lines

_MARK = re.compile(rf"{BULLET}|(?:\(?\d+\)|\d+[.:](?!\d)|#\d+[.:]?|\d+ [-–—] |[a-z][.)] )\s*")
_HEADING = re.compile(r"(?:#+ |\+\+|==|--+ )(.*?)[-+=#\s]*|(.*):")
_TOTAL = re.compile(r"\W*(?:grand |sub-?)?total(?: points| cost| pts)?\W*(?:\d.*)?", re.I)
_CREDIT = re.compile(r"(?:exported|created|generated) (?:with|by) .*", re.I)
_COMMAND = re.compile(r"(?:[(\[]\s*)?\b(?:command|cmd)\b\.?\s*[:=]?\s*(\d+)\b(?:\s*[)\]])?", re.I)
_AMOUNT = r"\d{1,6}(?:[.,]\d{1,3})?"
_POINTS = rf"{_AMOUNT} ?(?:pts?|points?|pl)\b\.?"
_COST = re.compile(
    rf"[(\[][^()\[\]]*{_POINTS}[^()\[\]]*[)\]](?::.*)?|\b{_POINTS}"
    rf"|(?:[(\[]{_AMOUNT}[)\]]|(?: [-–—=]|[:,;]|\.\.|…) ?{_AMOUNT})$",
    re.I,
)
_TIMES = re.compile(r"^(\d+) ?(?:x |× ?|\* )|^(\d+)x(?=[A-Z])|[ (\[]+[x×] ?(\d+)[)\]]?$|^(\d+) ?X ")
_COLUMNS = {
    "name": ("name", "unit", "units", "unit name"),
    "command": ("command", "cmd"),
    "count": ("qty", "quantity", "count", "number"),
    "cost": ("points", "pts", "cost"),
}
#: In a sheet with no header, a column with any number above this holds costs.
_USUAL_COMMAND = 10
#: Games are played to a multiple of so many points.
_GAME_SIZES = 250


@dataclass(frozen=True, slots=True)
class ArmyList:
    """`units` are names with their Command. `passed_over` are the lines taken for headings or wargear."""

    title: str
    units: tuple[tuple[str, int], ...]
    passed_over: tuple[str, ...]
    gives_command: bool


@dataclass(frozen=True, slots=True)
class _Item:
    line: int
    name: str
    command: int | None = None
    count: int = 1
    indent: int = 0
    marked: bool = False
    costed: bool = False
    heading: bool = False
    cost: int = 0


def read_army_list(text: str) -> ArmyList:
    """Raises FileError."""
    lines = written_lines(text)
    items = _with_headings(_sheet(lines) or [_item(number, line) for number, line in lines.items()])
    if priced := _opens_with_its_price(items):
        items = _without_preamble(items)
    kept = [item for item in items if not item.heading]
    for item in kept:
        if not item.name:
            raise refusal("this unit has no name", item.line)
        if len(item.name) > limits.TABLE_NAME_LENGTH:
            most = limits.TABLE_NAME_LENGTH
            raise refusal(
                f"{shown(item.name)} is too long for a name: the limit is {most} characters", item.line
            )
        if (item.command or 0) > limits.COMMAND:
            raise refusal(f"Command is {shown(item.command)}, and the most is {limits.COMMAND}", item.line)
    total = sum(item.count for item in kept)
    if total > limits.VESSELS:
        raise refusal(f"it has too many units: the limit is {limits.VESSELS}")
    if not total:
        raise refusal("it has only headings, and no unit")
    units = [
        (item.name, 1 if item.command is None else item.command) for item in kept for _ in range(item.count)
    ]
    title = items[0].name[: limits.TABLE_NAME_LENGTH] if priced or _is_titled(items) else ""
    passed = [item.name for item in items[bool(title) :] if item.heading and item.name]
    return ArmyList(title, _numbered(units), tuple(passed), any(item.command is not None for item in kept))


def _is_game_size(cost: int) -> bool:
    return cost >= 2 * _GAME_SIZES and not cost % _GAME_SIZES


def _opens_with_its_price(items: list[_Item]) -> bool:
    """Whether the first line is the army with its points, though it is written just as a unit is."""
    first, *rest = items
    units = [each for each in rest if each.cost and not each.heading and not _is_game_size(each.cost)]
    if first.marked or first.command is not None or first.count > 1 or not units:
        return False
    total = sum(each.cost for each in units)
    gaps = [below.line - above.line for above, below in pairwise(items)]
    apart = gaps[0] > max(gaps[1:], default=gaps[0]) or (gaps[0] > 1 and rest[0].heading)
    apart = apart or any(_is_section(each) for each in rest if each.line < units[0].line)
    if _is_game_size(first.cost):
        return first.cost > max(each.cost for each in units) and (apart or 2 * total > first.cost >= total)
    return first.cost >= total and (apart or (first.cost == total and len(units) > 2))


def _is_section(item: _Item) -> bool:
    return item.heading and item.name.isupper() and not item.marked


def _without_preamble(items: list[_Item]) -> list[_Item]:
    """Between the title and the first section, list builders give the faction and the size of the game."""
    end = next((each.line for each in items[1:] if _is_section(each)), 0)
    return [
        replace(each, heading=True)
        if each is items[0] or (each.line < end and (not each.cost or _is_game_size(each.cost)))
        else each
        for each in items
    ]


def _is_titled(items: list[_Item]) -> bool:
    """A first heading names the army, unless it is one of several that each stand over units."""
    return items[0].heading and (
        items[1].heading or not any(each.heading and each.name for each in items[1:])
    )


def _numbered(units: list[tuple[str, int]]) -> tuple[tuple[str, int], ...]:
    """Namesakes get 1, 2, 3."""
    alike, seen = Counter(name for name, _ in units), Counter[str]()
    numbered = []
    for name, command in units:
        seen[name] += 1
        numbered.append((f"{name} {seen[name]}" if alike[name] > 1 else name, command))
    return tuple(numbered)


def _item(number: int, line: str) -> _Item:
    indent, words = len(line) - len(line.lstrip()), plain(line.replace("**", ""))
    if _TOTAL.fullmatch(words) or _CREDIT.fullmatch(words):
        return _Item(number, "", heading=True)
    if heading := _HEADING.fullmatch(words):
        words = heading[1] or heading[2] or ""
    if mark := _MARK.match(words):
        words = words[mark.end() :]
    command = _COMMAND.search(words)
    words = _trimmed(_COMMAND.sub("", words)) if command else words
    costs = " ".join(_COST.findall(words))
    words = _trimmed(_COST.sub("", words))
    times = _TIMES.search(words)
    count = int(next(filter(None, times.groups()))) if times else 1
    name = _trimmed(_TIMES.sub("", words, 1))
    given = int(command[1]) if command else None
    return _Item(
        number,
        name,
        given,
        count,
        indent,
        bool(mark),
        bool(costs),
        bool(heading and not mark),
        _points(costs),
    )


def _points(costs: str) -> int:
    """The largest whole number, since a power level may stand beside the points."""
    return max(map(int, re.findall(r"\d+", re.sub(r"[.,](?=\d{3})", "", costs))), default=0)


def _trimmed(words: str) -> str:
    """Without the punctuation that led up to a cost or a Command value."""
    words = re.sub(r"\.\.+$", "", plain(words).strip(" ,;:|=-–—…"))
    return words.strip(" ,;")


def _with_headings(items: list[_Item]) -> list[_Item]:
    """Marks the wargear under a unit, and the bare lines that head a run of units."""
    unit: _Item | None = None
    others = set()
    for item in items:
        under = unit and (item.indent > unit.indent or (item.marked and not unit.marked))
        if under and not item.costed:
            others.add(item.line)
        elif not item.heading:
            unit = item if item.costed else None
    for item, below in pairwise(each for each in items if each.line not in others):
        shouted = item.name.isupper() and not item.costed and below.costed and not below.name.isupper()
        if not item.marked and item.command in (None, 1) and (below.marked or shouted):
            others.add(item.line)
    return [replace(item, heading=True) if item.line in others else item for item in items]


def _cells(lines: dict[int, str], delimiter: str) -> dict[int, list[str]]:
    """By the number of each row's last line, since a quoted cell may have several."""
    numbers, text = list(lines), [line.replace("\0", "").rstrip(" ") + "\n" for line in lines.values()]
    reader = csv.reader(text, delimiter=delimiter, strict=True)
    try:
        rows = [(numbers[reader.line_num - 1], row) for row in reader]
    except csv.Error:  # the quotes belong to a name
        rows = [(number, line.split(delimiter)) for number, line in lines.items()]
    return {number: [plain(cell) for cell in row] for number, row in rows}


def _sheet(lines: dict[int, str]) -> list[_Item]:
    """A spreadsheet's rows; empty if the lines are not that."""
    readings = {delimiter: _cells(lines, delimiter) for delimiter in "\t;,|"}
    for rows in readings.values():
        top = min(rows)
        for number, cells in rows.items():
            if "name" in (columns := _header(cells)) and (len(columns) > 1 or number == top):
                above = [
                    _Item(n, " ".join(row).strip(), heading=True) for n, row in rows.items() if n < number
                ]
                below = [_row(n, row, columns) for n, row in rows.items() if n > number]
                return above + below or [_Item(number, "", heading=True)]
    for delimiter, rows in readings.items():
        if columns := _guessed(list(rows.values()), delimiter):
            first, *rest = (_row(number, cells, columns) for number, cells in rows.items())
            title = len(columns) > 1 and sum(map(bool, rows[first.line])) == 1
            return [replace(first, heading=True) if title else first, *rest]
    return []


def _header(cells: list[str]) -> dict[str, int]:
    words = [cell.lower() for cell in cells]
    return {
        key: words.index(name) for key, names in _COLUMNS.items() for name in names[::-1] if name in words
    }


def _guessed(rows: list[list[str]], delimiter: str) -> dict[str, int]:
    """With no header: a count before the name, and the first column of small numbers after it is Command."""
    rows = [row for row in rows if not _is_total(row)]
    width = max(map(len, rows), default=0)
    if width < 2 or (delimiter != "\t" and any(len(row) < width for row in rows[1:])):
        return {}
    cells = [[row[index] for row in rows if index < len(row) and row[index]] for index in range(width)]
    numbers = {i: [_whole(cell) for cell in column] for i, column in enumerate(cells) if column}
    numeric = {i: [value or 0 for value in values] for i, values in numbers.items() if None not in values}
    name = next((i for i in numbers if i not in numeric and any(map(str.isalpha, "".join(cells[i])))), None)
    if name is None or len(cells[name]) < len(rows) or not (numeric or (delimiter == "\t" and not name)):
        return {}
    columns = {"name": name}
    for index, values in reversed(numeric.items()):
        counting = values == list(range(1, len(values) + 1))
        if "x" in cells[index][0] or (index < name and not counting):
            columns["count"] = index
        elif index > name:
            columns["command" if max(values) <= _USUAL_COMMAND else "cost"] = index
    return columns


def _whole(cell: str) -> int | None:
    found = re.fullmatch(r"x?(\d+)(?:[.,]0{1,2})?x?", cell)
    return int(found[1]) if found else None


def _is_total(cells: list[str]) -> bool:
    """A sum has its label, or else nothing in its first cell and no word after."""
    words = " ".join(cells)
    return bool(_TOTAL.fullmatch(words)) or not (cells[0] or any(map(str.isalpha, words)))


def _row(number: int, cells: list[str], columns: dict[str, int]) -> _Item:
    named = {key: cells[index] for key, index in columns.items() if index < len(cells) and cells[index]}
    if _is_total(cells) or "name" in _header(cells):
        return _Item(number, "", heading=True)
    item, spelt = _item(number, named.get("name", "")), _COMMAND.search(";".join(cells))
    numbers = {"count": item.count} | ({"command": int(spelt[1])} if spelt else {})
    for key in ("command", "count"):
        if (whole := _whole(named.get(key, ""))) is not None:
            numbers[key] = whole
        elif named.get(key, "") not in "-–—":
            raise refusal(f"the {key} is {shown(named[key])}, which is no whole number", number)
    return _Item(number, item.name, numbers.get("command"), numbers["count"], heading=item.heading)
