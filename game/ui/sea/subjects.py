"""What each tag says, and what on the screen it belongs to."""

from collections.abc import Collection, Mapping

from game.model.state import State
from game.model.turn import HALF
from game.ui.art.tags import Tag
from game.ui.sea.actors import SeaActors
from game.ui.sea.highlights import Highlights
from game.ui.sea.render.fleet import HALO
from game.ui.sea.render.tags import Subject

_MOST_SIGNS = 5
_NAMES = {"st_elmos_fire": "St Elmo’s fire"}


def tags_of(
    actors: SeaActors,
    state: State,
    highlights: Highlights,
    in_flight: Collection[str],
    badges: Mapping[str, str],
) -> dict[str, Tag]:
    """By the id of each unit afloat, and of each hazard but fog."""
    found = {}
    for key, unit in actors.battle.units.items():
        vessels = [state.vessels[berth.id] for berth in unit.berths]
        if not any(vessel.afloat for vessel in vessels):
            continue
        colour, kind = actors.fleet.sprites[vessels[0].id].colour, highlights.of_unit(key)
        mark = "" if key in in_flight else state.turn.marks.get(key, "")
        signs: list[str] = [badges[key]] if key in badges else []
        signs += dict.fromkeys(each for vessel in vessels if vessel.afloat for each in vessel.conditions)
        hulls = tuple((vessel.hull * vessel.afloat, unit.ship.hull) for vessel in vessels)
        light = "" if kind == "selectable" else HALO.get(kind, "")
        found[key] = Tag(
            unit.name,
            colour,
            mark if mark in ("", HALF) else colour,
            hulls,
            tuple(signs[:_MOST_SIGNS]),
            light,
        )
    for key, hazard in state.hazards.items():
        if hazard.kind != "fog":
            name = _NAMES.get(hazard.kind) or hazard.kind.replace("_", " ").capitalize()
            name += " rising" if hazard.full_hull and not hazard.risen else ""
            hulls = ((hazard.hull, hazard.full_hull),) if hazard.solid else ()
            found[key] = Tag(name, "special", hazard.kind, hulls, (badges[key],) if key in badges else ())
    return found


def on_screen(actors: SeaActors, tags: Mapping[str, Tag]) -> list[Subject]:
    camera, sprites, subjects = actors.camera, actors.fleet.sprites, []
    for key, tag in tags.items():
        if (unit := actors.battle.units.get(key)) is None:
            subjects.append(_of_hazard(actors, key, tag))
            continue
        lead, *mates = (
            sprite for berth in unit.berths if (sprite := sprites[berth.id]).vessel.fate == "afloat"
        )
        boxes = lead.boxes(camera)
        home, others = boxes[0].unionall(boxes), []
        for mate in mates:
            own = mate.boxes(camera)
            others.append(own[0].unionall(own))
            boxes += own
        subjects.append(
            Subject(key, tag, home, boxes, lead.vessel.id in actors.sailing, lead.pose.heading, others)
        )
    return subjects


def _of_hazard(actors: SeaActors, key: str, tag: Tag) -> Subject:
    sprite, box = actors.hazards.sprites[key], actors.hazards.box(key, actors.camera)
    hazard = sprite.hazard
    if hazard.solid:
        box = box.scale_by(1.85 if hazard.kind == "kraken" else 1.15)
    elif not hazard.full_hull:
        box = box.scale_by(min(1, 2 / max(0.1, hazard.radius)))
    return Subject(key, tag, box, [box], sprite.acting)
