"""What keys do to a line of text."""

import pygame

from game.ui.art.text import clean
from game.ui.widgets.controls import pressed, with_ctrl

_LEFT_TO_THE_SCENE = (pygame.K_TAB, pygame.K_ESCAPE, pygame.K_RETURN)


def is_list(pasted: str) -> bool:
    return len(pasted.strip().splitlines()) > 1 or "\t" in pasted.strip()


def composed(value: str, caret: int | None, composition: str) -> tuple[str, int, int]:
    """The text as it is shown while an input method is at work, and where its part starts and ends."""
    if caret is None:
        return (composition, 0, len(composition)) if composition else (value, len(value), len(value))
    return value[:caret] + composition + value[caret:], caret, caret + len(composition)


def edit(value: str, caret: int | None, event: pygame.Event, limit: int) -> tuple[str, int | None] | None:
    """The text and caret after an event, or None if the event is not for a text field.

    A caret of None means that all the text is selected.
    """
    start, end = (0, len(value)) if caret is None else (min(caret, len(value)),) * 2
    if event.type == pygame.TEXTINPUT or pressed(event, "Ctrl+V"):
        typed = clean(event.text if event.type == pygame.TEXTINPUT else pygame.scrap.get_text())
        typed = typed[: max(0, limit - len(value) + end - start)]
        return value[:start] + typed + value[end:], start + len(typed)
    if pressed(event, "Ctrl+A"):
        return value, None
    if event.key in (pygame.K_BACKSPACE, pygame.K_DELETE):
        if start == end:
            start, end = (max(0, start - 1), end) if event.key == pygame.K_BACKSPACE else (start, end + 1)
        return value[:start] + value[end:], start
    moves = {
        pygame.K_LEFT: max(0, start - 1),
        pygame.K_RIGHT: min(len(value), end + 1),
        pygame.K_HOME: 0,
        pygame.K_END: len(value),
    }
    if event.key in moves:
        return value, moves[event.key]
    # A letter arrives as a key press and then as text. The press must not reach a hotkey.
    letter = (event.unicode or not event.key & (1 << 30)) and event.key not in _LEFT_TO_THE_SCENE
    return (value, caret) if letter and not with_ctrl(event) else None
