"""Names of every shape, and a check that a sentence makes no guess at their number."""

import re
from dataclasses import replace

#: Two fleets and a squadron.
NAMES = [("Corsairs", "The Crown", "Sea Wolves"), ("the Reavers", "Atlantis", "The Pack")]


def renamed(battle, names):
    """The Narrows, with `names` for its fleets and for Crows."""
    fleets = (
        replace(
            fleet,
            name=name,
            units=tuple(replace(u, name=names[2]) if u.id == "crows" else u for u in fleet.units),
        )
        for fleet, name in zip(battle.fleets, names, strict=False)
    )
    return replace(battle, fleets=tuple(fleets))


def faults(words, names):
    name = "|".join(map(re.escape, names))
    agreeing = rf"(?i:{name})(['’]s?\s| (are|were|have|(?!as\b)[a-z]*[a-rtv-z]s)\b)"
    return re.findall(rf"{agreeing}|\b(?:[Tt]he|[Aa]n?) (?:{name})|(?:^|[.!?] )the ", words)
