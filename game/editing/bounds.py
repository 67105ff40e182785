"""How far a scenario's numbers may go, read from its schema."""

from functools import lru_cache
from typing import get_args

from game.files.scenario.schema import Section


@lru_cache(maxsize=128)
def bounds_of(section: type[Section], key: str) -> tuple[float, float]:
    """The least and the most.

    >>> from game.files.scenario.schema import UnitSection
    >>> bounds_of(UnitSection, "hull")
    (1, 200)
    """
    field = section.model_fields[key]
    # An optional number has its bounds inside the union.
    inner = (extra for option in get_args(field.annotation) for extra in get_args(option)[1:])
    rules = [*field.metadata, *(rule for extra in inner for rule in getattr(extra, "metadata", ()))]
    return next(r.ge for r in rules if hasattr(r, "ge")), next(r.le for r in rules if hasattr(r, "le"))
