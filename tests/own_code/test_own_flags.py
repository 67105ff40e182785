import json
import pickle

import pytest

import game
from game.cli import main, window
from game.cli.terminal import BadInput
from game.files.code_files import load_code
from game.match import seats
from tests.own_code.examples import GUNNER, SURGE, written


@pytest.fixture
def run(capsys, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    written(tmp_path, SURGE, "Surge", "surge.py")

    def run(line, status=0):
        code = main(line.split())
        out, err = capsys.readouterr()
        assert code == status, err
        return err if status else out

    return run


def test_own_code_gives_the_same_figures_on_one_core_and_on_two(run, tmp_path):
    written(tmp_path / "Bots", "LEVEL = 'random'", "", "beside_my_bot.py")
    text = """import game, beside_my_bot
print("hello")
def Mine(*given):
    print("hm")
    return game.bot(beside_my_bot.LEVEL)(*given)
"""
    written(tmp_path / "Bots", text, "Mine", "random.py")
    line = "compare first-blood --vary sequencer=classic,surge.py:Surge --seats Bots/random.py:Mine,Random"
    one, two = (json.loads(run(f"{line} --games 2 --keep 0 --json --jobs {jobs}")) for jobs in (1, 2))
    assert one == two
    assert "surge.py:Surge" in json.dumps(one)


@pytest.mark.parametrize("jobs", [1, 2])
def test_two_versions_of_a_bot_each_import_their_own_files(run, tmp_path, jobs):
    for version in ("old", "new"):
        (tmp_path / version / f"parts{jobs}").mkdir(parents=True)
        for name in (f"early{jobs}", f"parts{jobs}/late"):
            (tmp_path / version / f"{name}.py").write_text(f"VERSION = {version!r}")
        (tmp_path / version / "bot.py").write_text(f"""import game, early{jobs} as early
def play(*given):
    from parts{jobs} import late
    import early{jobs} as again
    assert again is early and early.VERSION == late.VERSION == {version!r}
    return game.bot("random")(*given)
""")
    line = f"simulate first-blood --seats old/bot.py:play,new/bot.py:play --games 2 --json --jobs {jobs}"
    assert json.loads(run(line))["games"] == 2


def test_a_save_is_read_without_its_code_and_resumed_with_it(run, tmp_path):
    bot = written(tmp_path, GUNNER, "gunner")
    match = window.match_for("first-blood", f"human,{bot}", "surge.py:Surge", None, 1, False)
    assert match.seats == ("human", bot)
    game.save_match(match, "a.sav")
    assert "surge.py:Surge" in run("check a.sav")
    assert "round_started" in run("log a.sav")
    assert "--sequencer surge.py:Surge" in run("play a.sav", 2)
    assert "--sequencer surge.py:Surge" in run("play a.sav --sequencer bag", 2)
    assert window.match_for("a.sav", None, "./surge.py:Surge", None, None, False).seats == ("human", "human")
    assert window.match_for("a.sav", f"{bot},random", "surge.py:Surge", None, None, False).play_out()
    game.save_match(game.Match(game.load_battle("first-blood"), ["human"] * 2), "b.sav")
    with pytest.raises(BadInput, match="keeps its own rules"):
        window.match_for("b.sav", None, "surge.py:Surge", None, None, False)


@pytest.mark.parametrize(
    ("text", "flags", "message"),
    [
        ("", "--seats nowhere.py:f,random", "nowhere.py: there is no such file"),
        ("", r"--seats C:\no\where.py:f,random", r"C:\no\where.py: there is no such file"),
        ("", "--seats mine.py,random", "as FILE.py:FUNCTION"),
        ("", "--sequencer mine.py:", "as FILE.py:CLASS"),
        ("\ndef f(:", "--seats mine.py:f,random", "line 2: it cannot be imported: it raised SyntaxError"),
        (
            "\n\nimport nothing_such",
            "--sequencer mine.py:f",
            "line 3: it cannot be imported: it raised Module",
        ),
        ("raise SystemExit(0)", "--seats mine.py:f,random", "called sys.exit(0)"),
        ("def gunner(a, b, c): ...", "--seats mine.py:guner,random", 'Did you mean "gunner"?'),
        ("def f(state): ...", "--seats mine.py:f,random", "a function of (battle, state, rng)"),
        ("f = 3", "--rule sequencer=mine.py:f", "a class with a method advance"),
    ],
)
def test_a_file_that_cannot_be_used_is_refused_at_once(text, flags, message, run, tmp_path):
    written(tmp_path, text, "f")
    assert message in run(f"simulate first-blood {flags}", 2)


@pytest.mark.parametrize("command", ["table", "sheet --out a.html"])
def test_real_miniatures_need_a_built_in_sequencer(command, run):
    assert "but not here" in run(f"{command} narrows --sequencer surge.py:Surge", 2)


@pytest.mark.parametrize(
    ("body", "cause"),
    [
        ("raise KeyError('\\x1b')", "line 2 of mine.py, raised KeyError"),
        ("raise SystemExit", "line 2 of mine.py, called sys.exit()"),
        ("return 'fire!'", "line 1 of mine.py, answered 'fire!'"),
        ("while True: pass", "line 2 of mine.py, was still running after 0.2 seconds"),
    ],
)
def test_a_failing_bot_is_named_with_its_seed(body, cause, run, tmp_path, monkeypatch):
    monkeypatch.setattr(seats, "DECISION_SECONDS", 0.2 if "while" in body else 30)
    written(tmp_path, f"def bad(battle, state, rng):\n    {body}", "bad")
    said = run("simulate first-blood --seats mine.py:bad,random --games 1 --seed 41", 1)
    assert f"The bot mine.py:bad, at {cause}" in said
    assert "seed 41" in said


def test_a_file_as_windows_saves_it_travels_whole(tmp_path):
    (tmp_path / "é b.PY").write_bytes(b"\xef\xbb\xbf" + SURGE.replace("\n", "\r\n").encode())
    code = load_code(f"{tmp_path / 'é b.PY'}:Surge", "sequencer")
    (tmp_path / "é b.PY").unlink()
    battle = pickle.loads(pickle.dumps(game.load_battle("first-blood", sequencer=code)))
    assert game.Match(battle, ["random"] * 2).play_out()
