"""A battle as one HTML file that needs nothing else."""

import base64
import io
from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from jinja2 import Environment
from markupsafe import Markup

from game.files.problems import printable
from game.model.battle import Hold
from game.model.record import Record
from game.model.turn import HALF, SPECIAL
from game.story import words
from game.story.reckoning import reckon
from game.story.statistics import luck, summarise
from game.story.telling import SEQUENCER_NAMES
from game.story.templates import svg_points, templates_in
from game.ui.art import icons, palette
from game.ui.art.png import opaque_image
from game.ui.export import prose
from game.ui.export.excerpts import Excerpt, rounds_of, turning_points
from game.ui.export.film import Film
from game.ui.export.round_maps import RoundMap, letter_height, round_map, waters_fought_in


class _TurningPoint(NamedTuple):
    number: int
    round: int
    title: str
    prose: str
    picture: str


class _Round(NamedTuple):
    number: int
    map: RoundMap
    prose: str
    scores: str


def battle_report(
    record: Record, excerpt: Excerpt, size: tuple[int, int], progress: Callable[[float], object]
) -> str:
    """Of the rounds that `excerpt` touches. `size` is that of the turning points' pictures."""
    battle, summary = record.battle, summarise(record.battle, record.opening, record.events)
    film = Film(record, size, captioned=False)
    spans = {n: each.events for n, each in rounds_of(record).items() if _overlap(each.events, excerpt.events)}
    shown = [index for span in spans.values() for index in span]
    moments = {
        n: each
        for n, each in turning_points(record, summary).items()
        if _overlap(each.events, excerpt.events)
    }
    told: list[_TurningPoint] = []
    for number, moment in moments.items():
        progress(len(told) / (len(moments) + 1))
        entries, start = film.entries(moment.events), moment.events.start
        story = prose.turning_point_prose(battle, entries, film.entries([start - 1])[0].readout)
        opaque_image(film.picture(moment)).save(picture := io.BytesIO(), "webp", quality=85)
        address = "data:image/webp;base64," + base64.b64encode(picture.getvalue()).decode()
        told.append(_TurningPoint(number, entries[0].after.round, moment.caption, story, address))
    rounds, view = [], waters_fought_in(battle, film.entries(shown))
    for number, span in spans.items():
        entries = film.entries(span)
        scores = prose.scores_in_words(battle, entries[-1].readout)
        rounds.append(
            _Round(number, round_map(battle, entries, view), prose.round_prose(battle, entries), scores)
        )
    colours = {fleet.id: fleet.colour for fleet in battle.fleets} | {HALF: HALF, SPECIAL: SPECIAL}
    systems = dict.fromkeys(each.map.state.turn.sequencer for each in rounds)
    template = _environment().get_template("report.html")
    return template.render(
        battle=battle,
        summary=summary,
        reckoning=reckon(record),
        seats=dict(zip((fleet.id for fleet in battle.fleets), record.seats, strict=True)),
        systems=words.listed(SEQUENCER_NAMES.get(each, each) for each in systems),
        only=rounds[0].number if rounds and len(shown) < len(record.events) and len(rounds) == 1 else 0,
        turning_points=told,
        size=size,
        rounds=rounds,
        view=view,
        em=letter_height(battle, view),
        holds=[goal for goal in battle.objectives if isinstance(goal, Hold)],
        luck=luck(battle, record.opening, [record.events[index] for index in shown]),
        colours=colours,
        cubes={colour: Markup(icons.usual_cube_shape(colour)) for colour in colours.values()},
        palette=palette,
    )


def _overlap(one: range, other: range) -> bool:
    return one.start < other.stop and other.start < one.stop


def _environment() -> Environment:
    environment = templates_in("export", _plain)
    points = partial(svg_points, decimals=2)
    environment.filters |= {"points": points, "compass": words.compass, "hazard": words.hazard_name}
    return environment


def _plain(value: object) -> object:
    """No name may turn the words after it round, or fail to be UTF-8. No figure needs many decimals."""
    if isinstance(value, float):
        return f"{round(value, 2):g}"
    return printable(value) if type(value) is str else value
