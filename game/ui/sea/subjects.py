"""What each tag says, and what on the screen it belongs to."""

from collections.abc import Collection, Mapping

from pygame import Vector2

from game.geometry.pose import direction
from game.model.state import State
from game.model.turn import HALF
from game.ui.art.tags import Tag
from game.ui.sea.fleet import HALO
from game.ui.sea.highlights import Highlights
from game.ui.sea.hull_sprite import HullSprite
from game.ui.sea.stage import Stage
from game.ui.sea.tags import Subject

_MOST_SIGNS = 5
_NAMES = {"st_elmos_fire": "St Elmo’s fire"}


def of_units(
    stage: Stage, state: State, highlights: Highlights, badges: Mapping[str, str], in_flight: Collection[str]
) -> list[Subject]:
    crews: dict[str, list[HullSprite]] = {}
    for sprite in stage.fleet.sprites.values():
        crews.setdefault(sprite.vessel.unit, []).append(sprite)
    subjects = []
    for unit, sprites in crews.items():
        afloat = [sprite for sprite in sprites if sprite.vessel.afloat]
        if not afloat:
            continue
        lead = afloat[0]
        mark = "" if unit in in_flight else state.turn.marks.get(unit, "")
        signs: list[str] = [badges[unit]] if unit in badges else []
        signs += dict.fromkeys(condition for sprite in afloat for condition in sprite.vessel.conditions)
        kind = highlights.of_unit(unit)
        tag = Tag(
            stage.battle.name_of(unit),
            lead.colour,
            mark if mark in ("", HALF) else lead.colour,
            tuple((sprite.vessel.hull * sprite.vessel.afloat, sprite.ship.hull) for sprite in sprites),
            tuple(signs[:_MOST_SIGNS]),
            "" if kind == "selectable" else HALO.get(kind, ""),
        )
        own = lead.boxes(stage.camera)
        boxes = own + [box for sprite in afloat[1:] for box in sprite.boxes(stage.camera)]
        moving = any(sprite.vessel.id in stage.sailing for sprite in afloat)
        subjects.append(
            Subject(unit, tag, own[0].unionall(own), boxes, moving, Vector2(direction(lead.pose.heading)))
        )
    return subjects


def of_hazards(stage: Stage, state: State, badges: Mapping[str, str]) -> list[Subject]:
    subjects = []
    for key, hazard in state.hazards.items():
        if hazard.kind == "fog":
            continue
        name = _NAMES.get(hazard.kind) or hazard.kind.replace("_", " ").capitalize()
        lurking = hazard.full_hull > 0 and not hazard.risen
        hulls = ((hazard.hull, hazard.full_hull),) if hazard.solid else ()
        tag = Tag(
            f"{name} rising" if lurking else name,
            "special",
            hazard.kind,
            hulls,
            (badges[key],) if key in badges else (),
        )
        box = stage.hazards.box(key, stage.camera)
        if hazard.solid:
            box = box.scale_by(1.85 if hazard.kind == "kraken" else 1.15)
        elif not hazard.full_hull:
            box = box.scale_by(min(1, 2 / max(0.1, hazard.radius)))
        subjects.append(Subject(key, tag, box, [box], stage.hazards.sprites[key].acting))
    return subjects
