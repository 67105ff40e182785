import pygame
import pytest
from hypothesis import given
from hypothesis import strategies as st

from game.data import ASSETS
from game.ui.art import text


@pytest.mark.parametrize("role", ["body", "bold", "title"])
def test_latin_greek_and_cyrillic_come_from_our_own_fonts(role):
    for character in "éőßłΩάςЖёї→":
        path = text.font_for(character, role)
        assert path.startswith(str(ASSETS))
        assert pygame.freetype.Font(path, 16).get_metrics(character)[0] is not None


def test_other_scripts_use_a_system_font():
    pygame.font.init()
    if "dejavusans" not in pygame.font.get_fonts():
        pytest.skip("DejaVu Sans is not installed")
    assert not text.font_for("ש", "body").startswith(str(ASSETS))


def test_control_characters_are_dropped():
    assert text.clean("a\0b\x1b\tc\n\ud800\u202ed") == "ab c d"


@given(st.text(st.characters(), max_size=60), st.sampled_from(["body", "title"]))
def test_any_text_renders_and_keeps_to_its_room(words, role):
    assert text.render(words, 18, role=role, halo=True).height > 18
    assert text.width(text.shorten(words, 18, 120, role), 18, role) <= 120
    assert all(text.width(line, 18, role) <= 120 for line in text.wrap(words, 18, 120, role))


def test_shortening_and_wrapping_keep_what_fits():
    assert text.shorten("Widow", 18, 200) == "Widow"
    assert text.shorten("Her Majesty's Unsinkable", 18, 130).startswith("Her Maj")
    assert text.shorten("Her Majesty's Unsinkable", 18, 130).endswith("…")
    assert text.wrap("one two\n\nthree", 18, 500) == ("one two", "", "three")
    assert "".join(text.wrap("x" * 1000, 18, 100)) == "x" * 1000
