"""Lists as people paste them, a line each, and the event tables among them. docs/table.md gives the forms."""

import re
from pathlib import Path

from game.files import limits
from game.files.problems import FileError, Problem, printable
from game.files.scenario.loading import read_typed

LIST_SUFFIXES = (".txt", ".text", ".md", ".csv", ".tsv")
BULLET = r"[-*+•◦▪■●○‣·–—>]+\s*(?:\[[ xX]?\]\s*)?"
_FACES = re.compile(r"(\d{1,3})(?:(?:[-–]| [-–] )(\d{1,3}))?(?:[.):,;]| [-–—])? +")
_LONGEST_LINE = 1000


def list_text(path: Path) -> str:
    """Raises FileError."""
    return read_typed(path, limits.LIST_BYTES)


def is_list_file(path: Path) -> bool:
    """By its name, unless it is a scenario that an editor has saved as text."""
    if path.suffix.lower() not in LIST_SUFFIXES:
        return False
    return not re.search(r"(?m)^\W*(?:format\W*=|\[\[fleets)", read_typed(path))


def refusal(cause: str, line: int = 0) -> FileError:
    return FileError("", [Problem(cause, line=line)])


def written_lines(text: str) -> dict[int, str]:
    """Those with anything on them, by number."""
    if len(text.encode(errors="replace")) > limits.LIST_BYTES:
        raise refusal(f"the list is too long: the limit is {limits.LIST_BYTES // 1000} KB")
    lines = {n: line for n, line in enumerate(text.splitlines(), 1) if any(map(str.isalnum, line))}
    if not lines:
        raise refusal("there is no text in it")
    for number, line in lines.items():
        if len(line) > _LONGEST_LINE:
            raise refusal(f"the line is too long: the limit is {_LONGEST_LINE:,} characters", number)
    return lines


def plain(words: str) -> str:
    return " ".join(printable(words.replace("\u200b", ""), " ").split())


def read_event_table(text: str) -> tuple[str, ...]:
    """An event for each face of a die: "1-2 Rain" takes two. Raises FileError."""
    lines = {number: plain(line) for number, line in written_lines(text).items()}
    numbered = 2 * sum(bool(_FACES.match(line)) for line in lines.values()) >= max(2, len(lines))
    events: list[str] = []
    for number, line in lines.items():
        faces, repeats = _FACES.match(line), 1
        if numbered and faces:
            first, last = int(faces[1]), int(faces[2] or faces[1])
            if first != len(events) + 1 or last < first:
                raise refusal(f"events are rolled on one die, so {len(events) + 1} must come here", number)
            line, repeats = line[faces.end() :], last - first + 1
        elif numbered and events:
            raise refusal("this event has no number, and the others have", number)
        elif numbered:
            continue  # a title, or a header
        line = re.sub(f"^{BULLET}(?!\\d)", "", line)
        if len(line) > limits.TABLE_EVENT_LENGTH:
            raise refusal(
                f"the event is too long: the limit is {limits.TABLE_EVENT_LENGTH} characters", number
            )
        events += [line] * repeats
    if len(events) > limits.TABLE_EVENTS:
        raise refusal(f"it has {len(events)} events, and the limit is {limits.TABLE_EVENTS}")
    return tuple(events)
