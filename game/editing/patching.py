"""Changing values in a scenario's text, and nothing else in it.

The text is cut at its table headers, and tomlkit sees only the tables that change. Given a whole file, it
would regroup tables that were typed apart, and take a long time over a coast.
"""

import re
import tomllib
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any

import tomlkit
from tomlkit.items import InlineTable

from game.files import toml_text
from game.files.problems import Place
from game.files.scenario.typesetting import toml_of, toml_value
from game.files.scenario.validation import respelled
from game.files.values import key_of, spelling_in

#: A place and its new value. None removes it, and the index after a list's last adds to the list.
Change = tuple[Place, Any]

_HEADER = re.compile(r"\s*\[\[?[^\[\],=#]+]]?\s*(#.*)?")
_LONG_COAST = 4000  # characters
# One item may be typed where one of these lists is meant.
_LISTS = {
    *("sea.islands", "sea.reefs", "sea.monsters", "sea.fog", "sea.events", "zones", "fleets"),
    *("objectives", "objectives.units", "fleets.units", "fleets.units.traits"),
}


def _name(place: Place) -> str:
    return ".".join(part for part in place if isinstance(part, str))


def tables_of(text: str) -> dict[str, Any]:
    """What a text says, with each key in its one spelling and each list a list. Raises FileError."""
    tables: dict[str, Any] = _with_lists(respelled(toml_text.parse(text, "")[0], (), []), ())
    return tables


def value_at(tables: Any, place: Place) -> Any:
    for step in place:
        try:
            tables = tables[step]
        except (KeyError, IndexError, TypeError):
            return None
    return tables


def _with_lists(value: Any, place: Place) -> Any:
    if isinstance(value, str | dict) and _name(place) in _LISTS and isinstance(place[-1], str):
        value = [value]
    if isinstance(value, dict):
        return {key: _with_lists(item, (*place, key)) for key, item in value.items()}
    if isinstance(value, list) and _name(place) in _LISTS:
        return [_with_lists(item, (*place, index)) for index, item in enumerate(value)]
    return value


@dataclass
class _Block:
    """A table as it was typed: the comments above it, its header, and its keys as text or as tomlkit's."""

    above: str
    header: str
    body: Any = ""
    place: Place = ()

    def within(self, place: Place) -> bool:
        return self.place[: len(place)] == place

    def __str__(self) -> str:
        return self.above + self.header + (self.body if isinstance(self.body, str) else self.body.as_string())


def patched(text: str, changes: Iterable[Change]) -> str:
    """The comments above a table stay when it is removed, since they may speak of its neighbours too."""
    blocks, end = _cut(text)
    for place, value in changes:
        if _change_tables(blocks, place, value):
            blocks, end = _cut("".join(map(str, blocks)) + end)
            continue
        block = _holder(blocks, place)
        if _is_long_coast(block, place):
            block.body = toml_of({"outline": value})
            continue
        block.body = _put(_keys(block), place[len(block.place) :], value)
    return "".join(map(str, blocks)) + end


def _holder(blocks: list[_Block], place: Place) -> _Block:
    return max((b for b in blocks if place[: len(b.place)] == b.place), key=lambda b: len(b.place))


def _is_long_coast(block: _Block, place: Place) -> bool:
    """One with no comments is written afresh, which is many times quicker than tomlkit's reading it."""
    long = isinstance(block.body, str) and len(block.body) > _LONG_COAST and block.body.count("=") == 1
    return long and place == (*block.place, "outline") and "#" not in block.body


def _keys(block: _Block) -> Any:
    if isinstance(block.body, str):
        block.body = tomlkit.parse(block.body)
    return block.body


def _cut(text: str) -> tuple[list[_Block], str]:
    """The tables, and the comments after the last."""
    blocks, counts = [_Block("", "")], dict[Place, int]()
    rows: list[str] = []

    def close() -> str:
        last = max((n for n, row in enumerate(rows, 1) if row.strip()[:1] not in ("", "#")), default=0)
        blocks[-1].body = "".join(rows[:last])
        return "".join(rows[last:])

    for row in text.removesuffix("\n").split("\n"):
        if _HEADER.fullmatch(row) and _whole("".join(rows)):
            blocks.append(_Block(close(), row + "\n", place=_place_of(row, counts)))
            rows = []
        else:
            rows.append(row + "\n")
    return blocks, close()


def _whole(text: str) -> bool:
    """False in the middle of a string or a list, where a line may only look like a header."""
    try:
        tomllib.loads(text)
    except tomllib.TOMLDecodeError:
        return False
    return True


def _place_of(header: str, counts: dict[Place, int]) -> Place:
    place: Place = ()
    inner: Any = tomllib.loads(header)
    while inner and isinstance(inner, dict):
        ((key, inner),) = inner.items()
        place = (*place, key_of(key))
        if isinstance(inner, list) or (not inner and _name(place) in _LISTS):
            counts[place] = counts.get(place, -1) + 1
        if place in counts:
            place = (*place, counts[place])
    return place


def _change_tables(blocks: list[_Block], place: Place, value: Any) -> bool:
    """Make the change if it adds or removes a header, and say whether it did."""
    if inside := [block for block in blocks if block.within(place)]:
        for block in inside:
            block.above, block.header, block.body = block.above * bool(block.above.strip()), "", ""
        return True
    if value is None:
        return False
    holder = _holder(blocks, place)
    rest = place[len(holder.place) :]
    if len(rest) < 2 or spelling_in(_keys(holder), str(rest[0])) in _keys(holder):
        return False
    kin = [block for block in blocks if block.place[:-1] == place[:-1] and block.header]
    if isinstance(place[-1], str):
        header, table = f"[{_name(place[:-1])}]\n", {place[-1]: value}
    elif kin:
        name, table = kin[0].header.partition("#")[0].strip().strip("[]"), value
        header = f"[[{name}]]\n"
        kin[0].header = re.sub(r"\[+[^\]]+]+", lambda _: header.strip(), kin[0].header, count=1)
    elif place[-2] == "units":
        return False
    else:
        header, table = f"[[{_name(place)}]]\n", value
    # After its own kind, or else after the table that holds it. Rules go first, and other lists last.
    owner = place[:-1] if kin else place[:-2]
    first = not owner and isinstance(place[-1], str)
    after = 0 if first else max((n for n, block in enumerate(blocks) if block.within(owner)), default=0)
    blocks.insert(after + 1, _Block("\n", header, toml_of(table)))
    return True


def _put(node: Any, rest: Place, value: Any, key: str = "") -> Any:
    """`node` with the change made, or a new one to stand in its place."""
    if not rest:
        return _revised(node, value, key)
    step, removing = rest[0], value is None and len(rest) == 1
    if isinstance(step, int):
        if not isinstance(node, list):
            node = toml_value([node] if node else [])
        if removing:
            del node[step]
        elif not node:
            return toml_value([value])
        elif step == len(node):
            node.append(toml_value(value))
        elif (new := _put(node[step], rest[1:], value)) is not node[step]:
            node[step] = new
        return node
    if not isinstance(node, dict):
        node = tomlkit.inline_table()
    written = spelling_in(node, step)
    if written not in node and value is None:
        return node
    # tomlkit spaces an inline table badly when its keys change, and it can hold no comments.
    table = dict(node) if isinstance(node, InlineTable) and (removing or written not in node) else node
    if removing:
        del table[written]
    elif (new := _put(node.get(written), rest[1:], value, step)) is not node.get(written):
        table[written] = new
    return node if table is node else toml_value(table)


def _revised(old: Any, value: Any, key: str = "") -> Any:
    """A list keeps its lines and comments, and only the items that differ are written afresh."""
    if not (old and isinstance(old, list) and isinstance(value, list | tuple)):
        return (
            old
            if old == value and isinstance(old, bool) == isinstance(value, bool)
            else toml_value(value, key)
        )
    was, now = list(old), [list(each) if isinstance(each, tuple) else each for each in value]
    if abs(len(was) - len(now)) > 1 and "#" not in old.as_string():  # type: ignore[attr-defined]
        return toml_value(value, key)
    start = next((n for n, pair in enumerate(zip(was, now, strict=False)) if pair[0] != pair[1]), None)
    start = min(len(was), len(now)) if start is None else start
    for _ in range(len(was) - len(now)):
        del old[start]
    for offset in range(len(now) - len(was)):
        old.insert(start + offset, toml_value(now[start + offset]))
    for index, item in enumerate(now):
        if old[index] != item:
            old[index] = toml_value(item)
    return old
