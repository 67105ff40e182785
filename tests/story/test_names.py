from dataclasses import replace

import pytest

from game.engine.step import opening
from game.model.inputs import Fire, IllegalInput
from game.model.table import roster_of
from game.rules.deployment import deploy
from game.story.telling import tell
from tests.support import Bench, ship, table


def named(red, black, fleets=("Red", "Black"), kind="frigate"):
    """Units r0, r1... and b0, b1..., with these names."""
    battle = table(
        red={f"r{i}": ship(kind, 10 + 12 * i, 10, 90) for i in range(len(red))},
        black={f"b{i}": ship(kind, 10 + 12 * i, 16, 90) for i in range(len(black))},
    )
    renamed = tuple(
        replace(f, name=name, units=tuple(replace(u, name=n) for u, n in zip(f.units, names, strict=True)))
        for f, name, names in zip(battle.fleets, fleets, (red, black), strict=True)
    )
    return deploy(replace(battle, fleets=renamed), {u.id: u.berths[0].pose for u in battle.units.values()})


@pytest.mark.parametrize(
    ("red", "black", "shown"),
    [
        (["Neptune", "Mars"], ["Neptune"], ["Red Neptune", "Mars", "Black Neptune"]),
        (["Ajax", "Ajax"], ["Mars"], ["1st Ajax", "2nd Ajax", "Mars"]),
        (["Ajax", "Ajax"], ["Ajax"], ["Red 1st Ajax", "Red 2nd Ajax", "Black Ajax"]),
        (["Sea Wolf"], ["SEAWOLF"], ["Red Sea Wolf", "Black SEAWOLF"]),
        (["Ajax", "Red Ajax"], ["Ajax"], ["Red 1st Ajax", "Red Ajax", "Black Ajax"]),
        (["Red Rover"], ["Red Rover"], ["Red Rover", "Black Red Rover"]),
        (["Black"], ["Mars"], ["Red Black", "Mars"]),
    ],
)
def test_namesakes_are_told_apart_in_a_battle_and_at_the_table(red, black, shown):
    battle = named(red, black)
    assert [battle.name_of(unit) for unit in battle.units] == shown
    assert [roster_of(battle).name_of(unit) for unit in battle.units] == shown
    assert [unit.name for unit in battle.units.values()] == red + black


def test_squadrons_and_fleets_are_told_apart():
    battle = named(["Crows", "Crows II"], ["Crows"], ("Navy", "navy"), "sloop")
    shown = [battle.name_of(each) for each in (*battle.team_of, *battle.units, *battle.ships)]
    assert len({name.lower() for name in shown}) == len(shown)
    assert [battle.name_of(each) for each in ("red", "black", "b0.2")] == [
        "Red Navy",
        "Black navy",
        "Black Crows II",
    ]


def test_the_log_and_refusals_say_which_namesake():
    battle = named(["Neptune"], ["Neptune"])
    bench = Bench(battle).activate("r0")
    with pytest.raises(IllegalInput, match="is for Red Neptune, not Black Neptune"):
        bench.give(Fire("b0", "port", "r0"))
    volley = bench.give(Fire("r0", "starboard", "b0"), dice=[1] * 4).events[0]
    assert tell(battle, opening(battle), volley).line.startswith("Red Neptune fired on Black Neptune")
