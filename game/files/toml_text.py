"""TOML as people really save it: any usual encoding, and the slips that editors introduce."""

import codecs
import re
import tomllib
from typing import Any

from game.files import limits
from game.files.problems import FileError, Place, Problem
from game.files.values import key_of

_STRING = r'''"""(?:[^\\]|\\.)*?(?:"{3,5}|\Z)|\'\'\'.*?(?:'{3,5}|\Z)|"(?:[^"\\\n]|\\.)*+"?|'[^'\n]*+'?'''
_PROSE = re.compile(rf"({_STRING}|#[^\n]*)", re.DOTALL)
_PROSE_OR_CURLY = re.compile(rf"({_STRING}|#[^\n]*|[“„][^“”\"\n]*+[”“\"]?)", re.DOTALL)
_TOKEN = re.compile(rf"{_STRING}|#[^\n]*|[\[\]{{}},=\n]|[^\s\[\]{{}},=#\"'.]+", re.DOTALL)
_SPACED_KEY = re.compile(r"(?<=[\n{,]) *+([\w-]++(?: ++[\w-]++)++) *+=")
_DEEP_KEY = re.compile(rf"\.(?:[\w \t-]*+\.){{{limits.NESTING}}}")
_DEEP_BRACKETS = re.compile(rf"[\[{{]{{{limits.NESTING + 1}}}")
_TABLE = re.compile(r"\[ *+[A-Za-z]")
_ODD_SPACES = str.maketrans("\u00a0\u202f\u3000\u200b\ufeff", "     ")


def decode(data: bytes, source: str) -> str:
    """Text from UTF-8, UTF-16 or UTF-32, with or without a byte-order mark, or else Windows-1252."""
    if data.startswith((codecs.BOM_UTF32_LE, codecs.BOM_UTF32_BE)):
        encodings = ["utf-32"]
    elif data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        encodings = ["utf-16"]
    elif b"\0" in data[:2]:
        encodings = ["utf-16-be" if data[0] == 0 else "utf-16-le"]
    else:
        encodings = ["utf-8-sig", "cp1252"]
    for encoding in encodings:
        try:
            text = data.decode(encoding).rstrip("\0\x1a")
        except UnicodeDecodeError:
            continue
        if "\0" not in text:
            return text
    raise FileError(
        source, [Problem("this is not a text file", suggestion="Save it as plain text, in UTF-8.")]
    )


def parse(text: str, source: str) -> tuple[dict[str, Any], str]:
    """The document, and the text that it was read from once mended, with the same line numbers."""
    text = text.lstrip("\ufeff").replace("\r\n", "\n").replace("\r", "\n")
    if not text.strip():
        raise FileError(source, "the file is empty")
    if text.startswith("{\\rtf"):
        raise FileError(source, [Problem("this is rich text", suggestion="Save it as plain text.")])
    _check_size(text, source)
    try:
        try:
            return tomllib.loads(text), text
        except tomllib.TOMLDecodeError:
            text = _mended(text)
            _check_size(text, source)
            return tomllib.loads(text), text
    except tomllib.TOMLDecodeError as error:
        raise FileError(source, [_syntax_problem(str(error), text)]) from None
    except ValueError:
        raise FileError(source, "it holds a number with thousands of digits") from None


def _check_size(text: str, source: str) -> None:
    """Refuse what would keep the parser busy, or overflow its stack."""
    if len(text) > limits.SCENARIO_BYTES:
        raise FileError(source, f"the file is too large: the limit is {limits.SCENARIO_BYTES / 1e6:g} MB")
    if text.count("\n") > limits.SCENARIO_LINES:
        raise FileError(source, f"the file is too long: the limit is {limits.SCENARIO_LINES:,} lines")
    code = _PROSE.sub("", text)
    if _DEEP_KEY.search(code) or _DEEP_BRACKETS.search(code):
        raise _too_deep(source)
    if max(sum(map(code.count, marks)) for marks in (",=", "[{.")) > limits.SCENARIO_VALUES:
        raise FileError(
            source,
            f"it holds too many values: the limits are {limits.SCENARIO_VALUES:,} values, "
            f"{limits.OUTLINE_POINTS:,} outline points and {limits.VESSELS} vessels",
        )
    depth = deepest = 0
    for bracket in re.findall(r"[\[\]{}]", code):
        depth = depth + 1 if bracket in "[{" else max(0, depth - 1)
        deepest = max(deepest, depth)
    if deepest > limits.NESTING:
        raise _too_deep(source)
    if len(_TABLE.findall(code)) > limits.SCENARIO_TABLES:
        raise FileError(source, f"it has too many tables: the limit is {limits.SCENARIO_TABLES:,}")


def _too_deep(source: str) -> FileError:
    return FileError(source, f"it is nested too deeply: the limit is {limits.NESTING} levels")


def _mended(text: str) -> str:
    """Straighten curly quotes, `True`, odd spaces and keys with spaces, outside strings and comments."""
    parts = _PROSE_OR_CURLY.split("\n" + text)
    for index, part in enumerate(parts):
        if index % 2 == 0:
            part = re.sub(
                r"(?i)\b(true|false|nan|inf)\b", lambda m: m[0].lower(), part.translate(_ODD_SPACES)
            )
            part = re.sub(r"(?m)^```\w* *$", "", part)  # pasted from a page, with its fence
            parts[index] = _SPACED_KEY.sub(lambda m: "_".join(m[1].split()) + " =", part.replace("−", "-"))
        elif part[0] in "“„" and part[-1] in '”“"':
            parts[index] = f'"{part[1:-1]}"'
    return "".join(parts)[1:]


def _syntax_problem(message: str, text: str) -> Problem:
    cause, _, where = message.partition(" (at ")
    lines = text.rstrip("\n").split("\n")
    found = re.match(r"line (\d+)", where)
    line = min(int(found[1]), len(lines)) if found else len(lines)
    written = lines[line - 1].strip()[:200]
    suggestion = ""
    if re.search(r"=\s*-?\d+,\d+\s*$", written):
        suggestion = "Write decimals with a point, as in 4.5."
    elif cause.startswith("Invalid value") and (word := re.search(r"=\s*([^\W\d][\w -]*)", written)):
        suggestion = f'Put text in quotes, as in "{word[1].strip()[:30]}".'
    elif cause.startswith(("Cannot overwrite", "Duplicate", "Cannot declare")):
        suggestion = "The same key is given twice."
    elif cause.startswith("Unclosed"):
        suggestion = "A comma or a closing bracket may be missing, here or on the line before."
    elif cause.startswith(("Illegal character", "Unterminated")):
        suggestion = "A closing quote may be missing."
    elif cause.startswith("Unescaped"):
        suggestion = "Write a backslash twice."
    ending = "" if found else ", at the end of the file"
    return Problem(f"this is not valid TOML: {cause[:1].lower()}{cause[1:120]}{ending}", (), suggestion, line)


def lines_of(text: str) -> dict[Place, int]:
    """The line of each table, key and list item in valid TOML, which tomllib does not keep."""
    lines: dict[Place, int] = {}
    counts: dict[Place, int] = {}
    table: Place = ()
    words: list[str] = []
    value: Place | None = None  # whose value comes next; None while a key is being read
    opened: list[tuple[Place, int | None]] = []  # lists, with their item's index, and inline tables
    line, header = 1, 0
    for token in _TOKEN.findall(text + "\n"):
        if token == "\n" and not opened:
            if header:
                table = ()
                for index, word in enumerate(words, 1):
                    table = (*table, word)
                    lines.setdefault(table, line)
                    if header == 2 and index == len(words):
                        counts[table] = counts.get(table, -1) + 1
                    if table in counts:
                        table = (*table, counts[table])
                lines.setdefault(table, line)
            words, value, header = [], None, 0
        elif token[0] in "#\n":
            pass
        elif token == "[" and value is None:
            header += 1
        elif token == "=":
            value = (*(opened[-1][0] if opened else table), *words)
            words = []
        elif token in "]}":
            if opened:
                value = opened.pop()[0]
        elif token == ",":
            owner, item = opened[-1]
            opened[-1] = owner, None if item is None else item + 1
            value = None if item is None else (*owner, item + 1)
        elif value is None:
            words.append(key_of(token.strip("\"'")))
        else:
            lines.setdefault(value, line)
            if token in "[{":
                opened.append((value, 0 if token == "[" else None))
                value = (*value, 0) if token == "[" else None
        line += token.count("\n")
    return lines
