"""What is wrong with a file, in words for the person who made it."""

import difflib
import re
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path

#: The way to a value: keys, and indexes from 0.
Place = tuple[str | int, ...]

MOST_SHOWN = 50
# Control characters, lone surrogates, and the marks that reverse the text after them.
_UNPRINTABLE = re.compile("[\x00-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff\ufeff]")


@dataclass(frozen=True, slots=True)
class Problem:
    cause: str
    place: Place = ()
    suggestion: str = ""
    line: int = 0

    def __str__(self) -> str:
        """
        >>> [str(Problem(cause)) for cause in ("too long", "too long.", "Is it narrows?", "Choose: a, ...")]
        ['too long.', 'too long.', 'Is it narrows?', 'Choose: a, ...']
        """
        where = "".join(f"[{part + 1}]" if isinstance(part, int) else f".{part[:40]}" for part in self.place)
        parts = (f"line {self.line}" if self.line else "", where.lstrip("."))
        lead = ", ".join(part for part in parts if part)
        stop = "" if self.cause.endswith((".", "?")) else "."
        words = f"{self.cause}{stop} {self.suggestion}".strip()
        return printable(f"{lead}: {words}" if lead else words)


class FileError(ValueError):
    """A scenario or a save that cannot be used. Its text names the file and has a line per problem."""

    def __init__(self, source: str | Path, problems: str | Iterable[Problem]) -> None:
        self.source = str(source)
        self.problems = (Problem(problems),) if isinstance(problems, str) else tuple(problems)
        super().__init__(self.source, self.problems)

    def __str__(self) -> str:
        lead = printable(self.source) + ": " if self.source else ""
        lines = [f"{lead}{problem}" for problem in self.problems[:MOST_SHOWN]]
        if len(self.problems) > MOST_SHOWN:
            lines.append(f"{lead}and {len(self.problems) - MOST_SHOWN} more.")
        return "\n".join(lines)


def printable(text: str, instead: str = "?") -> str:
    """`text` without the characters that could command a terminal or break a font."""
    return _UNPRINTABLE.sub(instead, text)


def shown(value: object) -> str:
    """A value as its author would recognise it, kept short."""
    match value:
        case str():
            return f'"{printable(value[:40])}{"..." if len(value) > 40 else ""}"'
        case bool():
            return str(value).lower()
        case int() if abs(value) > 10**18:
            return "a huge number"
        case list() | tuple():
            return f"a list of {len(value)}"
        case dict():
            return "a table"
    return str(value)


def closest(word: str, known: Iterable[str]) -> str | None:
    matches = difflib.get_close_matches(word[:60].lower(), list(known), n=1)
    return matches[0] if matches else None


def suggest(word: str, known: Iterable[str]) -> str:
    """The known word that was probably meant, or else the choice.

    >>> suggest("frigat", ["galleon", "frigate"])
    'Did you mean "frigate"?'
    """
    choices = list(known)
    if match := closest(word, choices):
        return f'Did you mean "{match}"?'
    return f"Choose from: {', '.join(choices[:24])}{', ...' if choices[24:] else '.'}" if choices else ""


def why_not(error: Exception) -> str:
    """The system's reason, such as "no space left on device"."""
    reason = getattr(error, "strerror", "") or str(error)
    return reason[:1].lower() + reason[1:]


def first_bytes(path: Path, count: int) -> bytes:
    """To tell what kind a file is. Empty for what is no ordinary file, or cannot be read."""
    try:
        if not path.is_file():
            return b""
        with path.open("rb") as file:
            return file.read(count)
    except OSError:
        return b""


def read_bounded(path: Path, most: int) -> bytes:
    """A file's bytes, refusing what is no ordinary file or is over `most` bytes."""
    # In TOML, "pics\new.png" holds a line break.
    hint = ". In a path between quotes, write / for \\" * bool(set(str(path)) & set("\b\t\n\f\r"))
    try:
        if path.is_dir():
            raise FileError(path, "this is a folder, not a file")
        if path.exists() and not path.is_file():
            raise FileError(path, "this is not an ordinary file")
        with path.open("rb") as file:
            data = file.read(most + 1)
    except FileNotFoundError:
        raise FileError(path, f"there is no such file{hint}") from None
    except FileError:
        raise
    except (OSError, ValueError) as error:  # the latter for a name that no file can have
        raise FileError(path, f"it cannot be read: {why_not(error)}{hint}") from None
    if len(data) > most:
        raise FileError(path, f"the file is too large: the limit is {most / 1e6:g} MB")
    return data
