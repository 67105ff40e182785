from dataclasses import replace

import pytest

import game
from game.lab.figures import measure
from game.model.inputs import SwitchSequencer
from game.sequencers import SEQUENCERS
from game.story.telling import tell
from game.story.why import why
from tests.own_code.examples import OPEN_HAND, SURGE, Chaos, sequencer_from
from tests.support import states_of


def test_the_documented_sequencer_runs_as_a_program(capsys):
    exec(SURGE, {"__name__": "__main__"})
    assert "winner=" in capsys.readouterr().out


@pytest.mark.parametrize(
    ("name", "scenario", "seats"),
    [
        ("Surge", "first-blood", "captain random"),
        ("OpenHand", "first-blood", "captain ensign"),
        ("OpenHand", "narrows", "random random"),
        ("Chaos", "first-blood", "admiral ensign"),
        ("Chaos", "narrows", "captain random"),
    ],
)
def test_bots_words_and_saves_follow_a_sequencer_they_never_met(name, scenario, seats, tmp_path):
    own = Chaos if name == "Chaos" else sequencer_from(tmp_path, SURGE + OPEN_HAND, name)
    battle = replace(game.load_battle(scenario, sequencer=own), rounds=2 if "admiral" in seats else 4)
    match = game.Match(battle, seats.split(), 3)
    assert match.play_out()
    assert measure(battle, match.events).activations > 4
    states = states_of(match.record())
    for state, event in zip(states, match.events, strict=False):
        assert not any(rule.id[1:].isdigit() for rule in why(battle, state, event).rules)
        words = tell(battle, state, event).caption
        assert "classic" not in words and "skipped" not in words
    bagged = [state.turn.bagged for state in states]
    assert bagged == sorted(bagged)
    assert bagged[-1] == (name != "Surge")
    game.save_match(match, tmp_path / "save")
    assert game.load_match(tmp_path / "save").record() == match.record()


@pytest.mark.parametrize("name", SEQUENCERS)
def test_a_built_in_sequencer_passes_every_check(name):
    own = type("Mine", (type(SEQUENCERS[name]),), {})
    one, other = (
        game.Match(game.load_battle("narrows", sequencer=s), ["random"] * 2, 1) for s in (name, own)
    )
    assert one.play_out() == other.play_out()
    assert [e for e in one.events if e.type != "round_started"] == [
        e for e in other.events if e.type != "round_started"
    ]


def test_a_save_loads_no_code_and_plays_on_once_it_is_given(tmp_path):
    own = sequencer_from(tmp_path, SURGE, "Surge")
    match = game.Match(game.load_battle("first-blood", sequencer=own), ["human", "ensign"], 1)
    match.play_out()
    game.save_match(match, tmp_path / "save")
    (tmp_path / "mine.py").write_text(f"open({str(tmp_path / 'ran')!r}, 'w')")
    for wrong in (None, Chaos):
        with pytest.raises(game.FileError, match=r"--sequencer \S*mine.py:Surge"):
            game.load_match(tmp_path / "save", sequencer=wrong)
    with pytest.raises(game.FileError, match="unknown sequencer"):
        game.load_battle("first-blood", sequencer=str(own))
    assert not (tmp_path / "ran").exists()
    loaded = game.load_match(tmp_path / "save", sequencer=sequencer_from(tmp_path / "moved", SURGE, "Surge"))
    for each in (match, loaded):
        while each.play_out() is None:
            each.submit(game.choices(each.battle, each.state)[0])
    assert loaded.events == match.events


def test_a_referee_can_switch_away_and_back(tmp_path):
    match = game.Match(game.load_battle("narrows", sequencer=Chaos), ["human"] * 2, 1)
    for name in ("command", "examples.py:Chaos"):
        match.submit(SwitchSequencer(name))
        game.save_match(match, tmp_path / "save")
        match = game.load_match(tmp_path / "save", sequencer=Chaos)
        while match.state.next_sequencer:
            match.submit(game.choices(match.battle, match.state)[-1])
        assert match.state.turn.sequencer == name
    with pytest.raises(game.IllegalInput):
        match.submit(SwitchSequencer("other.py:Chaos"))


def test_writing_to_the_draft_changes_nothing():
    class Vandal(Chaos):
        def advance(self, draft):
            answer = super().advance(draft)
            for mapping in (draft.turn.marks, draft.sides):
                mapping.clear()
            object.__setattr__(draft.rules, "special_cubes", 5)
            object.__setattr__(draft.turn, "order", ())
            return answer

    fair, foul = (
        game.Match(game.load_battle("first-blood", sequencer=s), ["random"] * 2) for s in (Chaos, Vandal)
    )
    assert fair.play_out() == foul.play_out()
    assert (len(fair.events), fair.battle.rules) == (len(foul.events), foul.battle.rules)


@pytest.mark.parametrize(
    ("step", "cause"),
    [
        ("1 / 0", "line 6 of mine.py, raised ZeroDivisionError"),
        ("sys.exit(3)", r"line 6 of mine.py, called sys.exit\(3\)"),
        ("None", "line 3 of mine.py, returned None"),
        ("game.Cue.CONTINUE", "never ends the round"),
        ("game.Cue.TRIGGER", "never ends the round"),
        ("draft.start_turn('red')", "never ends the round"),
        ("[draft.roll() for _ in iter(int, 1)]", "over 100 times"),
        ("game.Cue.DONE", "ended the round before"),
        ("game.Cue.ACT", "must activate one unit"),
        ("draft.open(draft.in_play())", "line 6 of mine.py, opened the round twice"),
        ("draft.ask('red')", "no activation left"),
        ("draft.ask('mauve')", "'mauve', which is no fleet"),
        ("draft.start_turn('red') and draft.ask('red')", "also rolled or changed"),
        ("draft.start_turn('red') and draft.ask('red', ['x'])", "'x', which is no ready unit"),
        ("draft.start_turn('red', 1.5)", "gave 1.5 as a number of units"),
        (
            "draft.ask('red', may_stop=next(FICKLE)) if draft.turn.fleet else draft.start_turn('red')",
            "changed",
        ),
        ("draft.draw('red')", "drew from an empty bag"),
        ("draft.ask_nominees('red', 2)", "no cube in the bag"),
        ("draft.fill_bag({'mauve': 1})", "put 'mauve' in the bag"),
        ("draft.set_aside('half')", "not in the hand"),
        ("draft.notes.update(a=[]) or game.Cue.CONTINUE", "as the note 'a'"),
        ("draft.events.append(1) or game.Cue.CONTINUE", "no event of a sequencer"),
    ],
)
def test_a_faulty_sequencer_is_named(step, cause, tmp_path):
    text = f"""import game, sys, itertools; FICKLE = itertools.cycle((0, 1))
class Bad:
    def advance(self, draft):
        if not draft.turn.order:
            return draft.open(draft.in_play())
        return {step}
"""
    battle = game.load_battle("first-blood", sequencer=sequencer_from(tmp_path, text, "Bad"))
    with pytest.raises(game.CodeError, match=rf"The sequencer \S*mine.py:Bad.*{cause}.*\(round 1, seed 7\)"):
        game.Match(battle, ["random"] * 2, 7).play_out()


def test_a_failure_after_a_roll_leaves_the_match_at_its_last_decision(tmp_path):
    class Late(Chaos):
        def advance(self, draft):
            if draft.turn.marks:
                raise ValueError(draft.roll())
            return super().advance(draft)

    match = game.Match(game.load_battle("first-blood", sequencer=Late), ["human"] * 2)
    while match.state.awaiting.type != "orders":
        match.submit(game.choices(match.battle, match.state)[0])
    before = match.record()
    with pytest.raises(game.CodeError, match="ValueError"):
        match.submit(game.Pass())
    assert match.record() == before
