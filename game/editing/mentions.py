"""How objectives name ships and monsters, and keeping each about the same one while the pieces change."""

from game.editing.patching import Change
from game.editing.pieces import Piece
from game.editing.sketch import Sketch
from game.files.problems import Place
from game.files.values import key_of


def namesakes(sketch: Sketch, piece: Piece, name: str) -> list[Piece]:
    """The others of its kind that have this name."""
    others = (each for each in sketch.of_kind(piece.kind) if each.place != piece.place)
    return [each for each in others if key_of(each.title) == key_of(name)]


def word_for(sketch: Sketch, ship: Piece) -> str:
    """What an objective calls a ship: its name, unless another has it too."""
    return ship.subject if namesakes(sketch, ship, ship.title) else ship.title


def mentions(sketch: Sketch, piece: Piece) -> list[Place]:
    """Where objectives name a ship or a monster."""
    places: list[Place] = []
    for goal in sketch.of_kind("escort", "sink", "slay"):
        listed = range(len(sketch.listed(*goal.place, "units")))
        places += [(*goal.place, "units", index) for index in listed]
        places += [(*goal.place, key) for key in ("unit", "monster") if sketch.value((*goal.place, key))]
    return [place for place in places if sketch.named(place[:2], sketch.value(place)) == piece]


def pinned(sketch: Sketch, *pieces: Piece) -> list[Change]:
    """Have objectives name these by ids of their own. Among namesakes, an id that is not written may move."""
    changes: list[Change] = []
    for piece in pieces:
        if places := mentions(sketch, piece):
            id = sketch.value((*piece.place, "id"), piece.subject.replace(":", "-"))
            changes += [(place, id) for place in ((*piece.place, "id"), *places)]
    return changes
