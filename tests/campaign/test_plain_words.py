import os
from dataclasses import replace
from datetime import datetime, timedelta

import pytest

from game.campaign import chart, logbook
from game.campaign.course import begin
from game.campaign.words import effect_words
from game.files.campaign.schema import Effect
from tests.campaign.voyaging import shipped

ECHOES = {"crown": {"Queen's Own"}, "corsairs": {"Free Oars", "Unpardoned"}, "tideborn": {"Spring Tide"}}


@pytest.mark.parametrize("fleet", ECHOES)
def test_no_enemy_echoes_the_player_s_name_and_nothing_else_changes(fleet, monkeypatch):
    def charted():
        stops = [
            stop
            for seed in range(6)
            for stop in begin(shipped(), fleet, "bag", "normal", seed).stops.values()
        ]
        nameless = [replace(s, enemy="", forces=[replace(f, name="") for f in s.forces]) for s in stops]
        return {force.name for stop in stops for force in stop.forces}, nameless

    names, stops = charted()
    monkeypatch.setattr(chart, "_alike", lambda *_: False)
    as_drawn, same_stops = charted()
    assert as_drawn & ECHOES[fleet] and not names & ECHOES[fleet]
    assert stops == same_stops


def test_a_refit_on_offer_says_what_it_does():
    assert effect_words(shipped(), {}, Effect(refit="carronades")) == "Smashers (+2 broadside, −2 speed)"


def test_the_title_reads_one_voyage_at_most(monkeypatch):
    voyages = [begin(shipped(), "crown", "bag", "easy", seed) for seed in range(3)]
    for age, voyage in enumerate(voyages):
        then = datetime.now().timestamp() - 100 * age
        os.utime(logbook.Logbook.start(voyage).folder, (then, then))
    read, real = [], logbook.read_voyage
    monkeypatch.setattr(logbook, "read_voyage", lambda path: read.append(path) or real(path))
    assert logbook.voyage_under_way() == voyages[0]
    assert logbook.voyage_under_way(since=datetime.now() + timedelta(hours=1)) is None
    assert len(read) == 1
