import json
import os
from dataclasses import replace

import pytest

from game.files import paths
from game.files.settings import Settings, load_settings, save_settings


def test_settings_come_back(home):
    assert load_settings() == (Settings(), [])
    chosen = Settings(window_size=(1280, 720), ui_scale=1.5, muted=True, demo_idle_seconds=30)
    assert save_settings(chosen) is None
    assert load_settings() == (chosen, [])
    assert paths.settings_file().parent == home


@pytest.mark.parametrize("data", [b"", b'{"volume": 0.', b"[]", b"\xff\xfe\xfd", b"[" * 50_000], ids=len)
def test_a_damaged_file_gives_the_defaults(data, home):
    home.mkdir()
    paths.settings_file().write_bytes(data)
    settings, (warning,) = load_settings()
    assert settings == Settings()
    assert "settings.json" in warning


@pytest.mark.parametrize(
    ("key", "value"),
    [
        ("volume", float("nan")),
        ("volume", True),
        ("ui_scale", 40),
        ("fullscreen", "no"),
        ("window_size", [0, 900]),
        ("window_size", 900),
        ("animation_speed", 0),
        ("keys", ["F"]),
        ("keys", {"fire": "D"}),
        ("keys", {"fire": "N"}),
        ("keys", {"fire": "Esc"}),
        ("keys", {"fire": None}),
    ],
)
def test_one_damaged_value_spares_the_rest(key, value, home):
    home.mkdir()
    paths.settings_file().write_text(json.dumps({key: value, "muted": True, "from_a_later_version": 1}))
    settings, (warning,) = load_settings()
    assert settings == replace(Settings(), muted=True)
    assert key.replace("_", " ") in warning


def test_keys_are_read_as_typed_and_a_later_versions_are_passed_over(home):
    home.mkdir()
    paths.settings_file().write_text(json.dumps({"keys": {"fire": "f2", "done": 1, "dive": "9"}}))
    assert load_settings() == (Settings(keys={"fire": "F2", "done": "1"}), [])


def test_settings_that_cannot_be_stored_give_a_warning(home):
    home.write_text("a file in the way")
    assert "could not be saved" in save_settings(Settings())


@pytest.mark.parametrize("name", ["../../up", "CON", 'a<b>:"c"|?*', "", "海" * 300, "trailing. "])
def test_any_name_makes_a_plain_file_name(name, tmp_path):
    path = paths.unused_path(tmp_path, name, ".toml")
    assert path.parent == tmp_path
    assert path.stem not in ("", "con")
    assert not set(path.stem) & set('<>:"/\\|?*. ')
    assert len(os.fsencode(path.name)) < 255
