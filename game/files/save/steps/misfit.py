"""Saying where an old file is damaged."""

from collections.abc import Iterator
from contextlib import contextmanager


class Misfit(ValueError):
    """A document is not of the format that it claims. Its text is the cause."""


@contextmanager
def reading(what: str) -> Iterator[None]:
    """A step takes its document on trust, so any failure means that `what` is damaged."""
    try:
        yield
    except Misfit:
        raise
    except KeyError as error:
        raise Misfit(f"in {what}, {str(error)[:40]} is missing or unknown") from None
    except (IndexError, TypeError, ValueError, AttributeError, ArithmeticError, RecursionError):
        raise Misfit(f"{what} is impossible") from None
