from pygame import Rect, image

from game.model.events import VesselLost
from game.model.turn_events import UnitActivated
from game.story.statistics import summarise
from game.ui.export.excerpts import episodes, rounds_of, turning_points
from game.ui.export.film import Film
from game.ui.export.views import places, plan_views

SIZE = (320, 180)


def test_still_water_stands_still_and_the_usual_sea_does_not(narrows):
    def first_two(still_water):
        film = Film(narrows, SIZE, still_water=still_water)
        frames = film.clip(rounds_of(narrows)[3], 4)
        sea = film.surface.subsurface(Rect(0, 0, 320, 140))
        return [image.tobytes(sea, "RGB") for _ in zip(range(2), frames, strict=False)]

    assert len(set(first_two(still_water=True))) == 1
    assert len(set(first_two(still_water=False))) == 2


def test_all_that_happens_is_in_the_view_that_the_camera_then_has(narrows):
    film = Film(narrows, SIZE)
    for excerpt in rounds_of(narrows).values():
        cut = [film.entries(span) for span in episodes(narrows.events, excerpt.events)]
        views = plan_views(cut, SIZE)
        for entries in cut:
            view = views[max(index for index in views if index <= entries[0].index)]
            assert all(view.collidepoint(point) for point in places(entries))


def test_a_turning_point_ends_with_its_activation(narrows):
    summary = summarise(narrows.battle, narrows.opening, narrows.events)
    span = turning_points(narrows, summary)[1].events
    assert [narrows.events[index].type for index in (span[0], span[-1])] == [
        "unit_activated",
        "activation_ended",
    ]


def test_no_caption_outlasts_the_next_activation_and_a_sinking_is_still_told(narrows, monkeypatch):
    film, shown = Film(narrows, SIZE), []
    monkeypatch.setattr(film, "_paint", lambda: shown.append((film._playback.position, film._caption)))
    sinkings = [i for i, each in enumerate(narrows.events) if isinstance(each, VesselLost)]
    excerpt = next(each for each in rounds_of(narrows).values() if sinkings[0] in each.events)
    list(film.clip(excerpt, 12.5))
    entries = film.entries(excerpt.events)
    starts = [each.index for each in entries if isinstance(each.event, UnitActivated)]
    for position, caption in shown:
        if begun := [index for index in starts if index < position]:
            assert caption in {"", excerpt.caption, *(e.line for e in entries if e.index >= begun[-1])}
    assert [caption for _, caption in shown].count(film.entries(sinkings)[0].line) >= 16
