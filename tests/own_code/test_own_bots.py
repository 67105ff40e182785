import copy
import pickle
from dataclasses import replace
from fractions import Fraction
from itertools import combinations
from random import Random

import numpy as np
import pytest

import game
from game.engine.nominations import Nominations, nominations_for
from game.engine.step import step
from game.files.code_files import load_code
from game.model.inputs import Board, Challenge, Course, Move, SinkVessel
from game.model.requests import AskNominate
from tests.own_code.examples import GUNNER, written
from tests.support import Bench, ship, square, table


def test_the_documented_bot_runs_as_a_program_and_beats_random(tmp_path, capsys):
    exec(GUNNER, {"__name__": "__main__"})
    assert capsys.readouterr().out.split()[0] == game.load_battle("first-blood").fleets[0].id
    gunner, battle = load_code(written(tmp_path, GUNNER, "gunner"), "bot"), game.load_battle("first-blood")
    for seed in range(2, 4):
        result = game.Match(battle, [gunner, "random"][:: -1 if seed % 2 else 1], seed).play_out()
        assert result.winner == battle.fleets[seed % 2].id


def wreck(value, seen):
    """Empties or overwrites all that can be reached."""
    if id(value) in seen or isinstance(value, str | int | float | type | None):
        return
    seen[id(value)] = value
    names = [*getattr(value, "__dict__", ()), *getattr(value, "__slots__", ())]
    if type(value).__module__.startswith("game.") and not isinstance(value, tuple):
        for name in names:
            wreck(getattr(value, name), seen)
            object.__setattr__(value, name, None)
    elif isinstance(value, dict | list | tuple):
        for item in list(value.values() if isinstance(value, dict) else value):
            wreck(item, seen)
        if not isinstance(value, tuple):
            value.clear()


def test_nothing_that_a_bot_can_reach_belongs_to_the_match():
    def plain(battle, state, rng):
        return game.choices(known, state)[-1]

    def vandal(battle, state, rng):
        decision = copy.deepcopy(plain(battle, state, rng))
        if battle.fleets:
            assert battle.ships and battle.berths and battle.teams and battle.land and battle.name_of("red")
        wreck((battle, state), {})
        return decision

    known = game.load_battle("first-blood")
    fair, foul = (game.Match(game.load_battle("first-blood"), [bot, "ensign"], 2) for bot in (plain, vandal))
    assert foul.play_out() == fair.play_out()
    assert foul.record() == fair.record()
    assert game.load_battle("first-blood") == known


@pytest.mark.parametrize(
    ("answer", "cause"),
    [
        (None, "answered None, which is not a decision"),
        (SinkVessel("x"), "which is not a decision"),
        (game.Pass(type="new_rolls"), "answered new_rolls, which is not a decision"),
        (game.Nominate(7), "malformed Nominate: units"),
        (game.Fire([], "bow", None), "malformed Fire: vessel"),
        (Move((Course("x", ((float("nan"), 0),)),)), "malformed Move"),
        (game.Pass(), "made an illegal Pass: Nominate at least one"),
    ],
)
def test_nonsense_is_refused_by_name_and_changes_nothing(answer, cause):
    def muddled(battle, state, rng):
        return answer

    match = game.Match(game.load_battle("first-blood", sequencer="bag"), [muddled] * 2)
    before = match.record()
    with pytest.raises(game.IllegalInput, match=rf"test_own_bots.py:muddled, at line \d+ .*{cause}"):
        match.play_out()
    assert match.record() == before


def test_a_program_gets_its_own_exception_back_with_the_bots_name():
    def hasty(battle, state, rng):
        raise TimeoutError

    with pytest.raises(TimeoutError) as caught:
        game.Match(game.load_battle("first-blood"), [hasty] * 2).play_out()
    assert "test_own_bots.py:hasty" in caught.value.__notes__[0]


def test_a_list_of_numpys_strings_is_kept_as_plain_values():
    def loose(battle, state, rng):
        ask = state.awaiting
        return (
            game.Nominate([*np.array(ask.ready[:1])])
            if ask.type == "nominate"
            else game.choices(battle, state)[-1]
        )

    match = game.Match(game.load_battle("first-blood", sequencer="bag"), [loose] * 2)
    match.play_out()
    named = [event.units for event in match.events if event.type == "units_nominated"]
    assert {(type(units), type(units[0])) for units in named} == {(tuple, str)}


def test_every_move_is_legal_and_ends_as_previewed():
    tried = []

    def careful(battle, state, rng):
        moves = game.moves(battle, state)
        assert bool(moves) == (state.awaiting.type == "orders" and state.awaiting.may_move)
        for move in rng.sample(moves, min(3, len(moves))):
            seen, (after, _) = game.preview(battle, state, move), step(battle, state, move)
            if not (seen.reef or seen.rams) and after.activation == seen.state.activation:
                assert after.vessels == seen.state.vessels
                assert game.choices(battle, seen.state) == game.choices(battle, after)
                tried.append(move)
        return game.bot("ensign")(battle, state, rng)

    game.Match(game.load_battle("first-blood"), [careful] * 2, 1).play_out()
    assert len(tried) > 5


def test_the_odds_are_exact():
    bench = Bench(table(red={"a": ship("frigate", 10, 10)}, black={"b": ship("frigate", 12, 10)})).activate(
        "a"
    )
    battle, state = bench.battle, bench.state
    a, b = state.vessels
    volley = game.Fire(a, "starboard", b)
    (fired,) = bench.give(volley, dice=[1] * step(battle, state, volley)[0].awaiting.count).seen(
        "volley_fired"
    )
    assert game.odds(battle, state, volley).hits[0] == pytest.approx(
        ((fired.needs - 1) / 6) ** len(fired.dice)
    )
    assert game.odds(battle, state, Board(a, b)).target_losses > 0
    for nonsense in (game.Pass(), Challenge(), game.Fire("nobody", "bow", b), game.Fire(a, "port", b)):
        with pytest.raises(game.IllegalInput):
            game.odds(battle, state, nonsense)


@pytest.mark.parametrize(("redraw", "chance"), [(False, Fraction(1, 4)), (True, Fraction(1, 3))])
def test_the_odds_of_a_draw_follow_the_house_rules(redraw, chance):
    battle = game.load_battle("narrows", sequencer="bag", rules={"redraw_specials": redraw})
    state = game.Match(battle, ["human"] * 2).state
    state = replace(state, turn=replace(state.turn, bag={state.awaiting.fleet: 1, "half": 2, "special": 1}))
    assert game.odds(battle, state, game.choices(battle, state)[0])[1, 0, 0, 0] == chance


def test_the_terrain_at_a_point():
    sea = {"islands": (square(20, 20, 24, 24),), "reefs": (square(30, 20, 34, 24),)}
    battle = table(sea=sea, red={"a": ship("frigate", 10, 10)}, black={"b": ship("frigate", 50, 10)})
    points = (22, 22), (32, 22), (24.1, 22), (-1, 5)
    assert [game.terrain_at(battle, point) for point in points] == ["land", "reef", "sea", "off"]


def asked(units, most):
    return AskNominate("red", tuple(f"u{n}" for n in range(units)), most)


def test_many_nominations_behave_as_the_list_would():
    ask = asked(20, 4)
    lazy = nominations_for(ask)
    whole = [game.Nominate(units) for n in range(1, 5) for units in combinations(ask.ready, n)]
    assert isinstance(lazy, Nominations)
    assert lazy == whole == [lazy[i] for i in range(len(lazy))]
    assert (lazy == tuple(whole), whole == lazy, lazy != whole[:-1]) == (True, True, True)
    assert [lazy.index(each) for each in whole[::7]] == [*range(0, len(whole), 7)]
    for part in (slice(3, 9), slice(1, None), slice(None, None, -1), slice(-5, None), slice(9, 3)):
        assert lazy[part] == whole[part]
    assert whole[0] not in lazy[1:]
    strangers = (game.Nominate(units) for units in (("u1", "u0"), ("u1", "u1"), ("x",), (), ask.ready[:5]))
    assert not any(each in lazy for each in (*strangers, game.Pass(), None))
    assert Random(1).sample(lazy, 5) == Random(1).sample(whole, 5)
    assert pickle.loads(pickle.dumps(lazy)) == copy.copy(lazy) == whole
    assert "data" not in vars(lazy)
    with pytest.raises(IndexError):
        lazy[len(whole)]
    for each in (lazy, whole):
        Random(1).shuffle(each)
        each.remove(game.Nominate(("u3",)))
        each += [game.Pass()]
    assert lazy == whole
    assert type(nominations_for(asked(8, 3))) is list


def test_ten_million_nominations_are_never_stored():
    ask = asked(66, 5)
    lazy = nominations_for(ask)
    assert len(lazy) == 66 + 2145 + 45_760 + 720_720 + 8_936_928
    assert lazy[-1] == next(reversed(lazy)) == game.Nominate(ask.ready[-5:])
    assert Random(0).choice(lazy[1:]) in lazy
    assert "data" not in vars(lazy)
