"""A scenario's tables and values as TOML, laid out as people type them."""

import textwrap
from collections.abc import Mapping, Sequence
from typing import Any

import tomlkit
from tomlkit.items import Array, Item, String, StringType, Trivia, Whitespace

_WIDTH = 100
_POINTS_A_LINE = 6


def toml_of(tables: Mapping[str, Any]) -> str:
    """A list holds tables, and a tuple holds values."""
    return tomlkit.dumps(_filled(tomlkit.document(), tables))


def _filled(table: Any, contents: Mapping[str, Any]) -> Any:
    for key, value in contents.items():
        if isinstance(value, dict):
            table[key] = _filled(tomlkit.table(), value)
        elif isinstance(value, list) and value and key != "units":
            tables = tomlkit.aot()
            tables.extend(_filled(tomlkit.table(), each) for each in value)
            table[key] = tables
        else:
            table[key] = toml_value(value, key)
    return table


def toml_value(value: Any, key: str = "") -> Item:
    """What stands after `key =`: a unit to a line, several points to a line, and a briefing as prose."""
    if isinstance(value, Item):
        return value
    if isinstance(value, dict):
        pairs = (
            f"{tomlkit.key(name).as_string()} = {toml_value(item).as_string()}"
            for name, item in value.items()
        )
        return tomlkit.value("{ " + ", ".join(pairs) + " }")
    if isinstance(value, list | tuple):
        return _array(value, key)
    if key == "briefing" and ("\n" in value or len(value) > _WIDTH):
        return _prose(value)
    item: Item = tomlkit.item(int(value) if isinstance(value, float) and value.is_integer() else value)
    return item


def _array(values: Sequence[Any], key: str) -> Array:
    """Made whole, since tomlkit goes through an array again for each item that is added to it."""
    items, tables = [toml_value(each) for each in values], any(isinstance(each, dict) for each in values)
    short = not tables and sum(len(each.as_string()) + 2 for each in items) + len(key) + 3 <= _WIDTH
    row = 1 if tables else _POINTS_A_LINE
    parts: list[Item] = []
    for index, item in enumerate(items):
        parts += [Whitespace(",")] * bool(index)
        space = " " * bool(index) if short or index % row else "\n  "
        parts += [*[Whitespace(space)] * bool(space), item]
    return Array(parts if short else [*parts, Whitespace(","), Whitespace("\n")], Trivia())


def _prose(text: str) -> String:
    """A backslash at the end of a line joins it to the next."""
    escaped = (tomlkit.string(paragraph).as_string()[1:-1] for paragraph in text.split("\n"))
    wrapped = (
        textwrap.wrap(each, _WIDTH, break_long_words=False, break_on_hyphens=False) for each in escaped
    )
    return String(StringType.MLB, text, "".join("\n" + " \\\n".join(lines) for lines in wrapped), Trivia())
