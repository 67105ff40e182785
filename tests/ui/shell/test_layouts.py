from string import ascii_lowercase, ascii_uppercase

import pygame
import pytest

from game.ui.shell import layouts
from game.ui.widgets.controls import pressed

# What SDL reports under X11 for each key, row by row from the one after 0. "^" is a dead key.
PLACES = (
    45,
    46,
    20,
    26,
    8,
    21,
    23,
    28,
    24,
    12,
    18,
    19,
    47,
    48,
    4,
    22,
    7,
    9,
    10,
    11,
    13,
    14,
    15,
    51,
    52,
    29,
    27,
    6,
    25,
    5,
    17,
    16,
    54,
    55,
    56,
)
LAYOUTS = {
    "american": "-=qwertyuiop[]asdfghjkl;'zxcvbnm,./",
    "french": ")=azertyuiop^$qsdfghjklmùwxcvbn,;:!",
    "belgian": ")-azertyuiop^$qsdfghjklmùwxcvbn,;:=",
    "german": "ß^qwertzuiopü+asdfghjklöäyxcvbnm,.-",
    "czech": "=^qwertzuiopú)asdfghjklů§yxcvbnm,.-",
    "turkish": "*-qwertyuıopğüasdfghjklşizxcvbnmöç.",
    "dvorak": "[]',.pyfgcrl/=aoeuidhtns-;qjkxbmwvz",
    "greek": "-=;ςερτυθιοπ[]ασδφγηξκλ^'ζχψωβνμ,./",
    "hebrew": "-=/'קראטוןםפ][שדגכעיחלךף,זסבהנמצתץ.",
    "russian": "-=йцукенгшщзхъфывапролджэячсмитьбю.",
    "thai": "ขชๆไำพะัีรนยบลฟหกดเ้่าสวงผปแอิืทมใฝ",
}
CTRL, SHIFT, ALT_GR = pygame.KMOD_LCTRL, pygame.KMOD_LSHIFT, pygame.KMOD_RALT


@pytest.fixture
def keyboard(monkeypatch):
    pygame.display.init()

    def plug_in(name):
        monkeypatch.setattr(layouts, "_has_key", lambda character: character in LAYOUTS[name])
        return dict(zip(PLACES, LAYOUTS[name], strict=True)) | dict(enumerate("1234567890", pygame.KSCAN_1))

    return plug_in


def strike(character, place=0, mod=0):
    """As it arrives with text input off. A chord of the desktop's is no event."""
    key = character if isinstance(character, int) else 1 << 30 if character == "^" else ord(character)
    event = pygame.Event(
        pygame.KEYDOWN, key=key, scancode=place, mod=mod, unicode=chr(key) if key < 128 else ""
    )
    return event if layouts.translate(event) else pygame.Event(pygame.NOEVENT)


@pytest.mark.parametrize("name", LAYOUTS)
def test_every_letter_and_chord_has_its_key(name, keyboard):
    keys = keyboard(name)
    american = dict(zip(LAYOUTS["american"], PLACES, strict=True))
    for letter in ascii_lowercase:
        place = next((place for place, own in keys.items() if own == letter), american[letter])
        for prefix, mod in (("", 0), ("Ctrl+", CTRL), ("Ctrl+Shift+", CTRL | SHIFT)):
            event = strike(keys[place], place, mod)
            assert [cap for cap in ascii_uppercase if pressed(event, prefix + cap)] == [letter.upper()]


@pytest.mark.parametrize("name", LAYOUTS)
def test_every_sign_has_a_key(name, keyboard):
    events = [strike(own, place, mod) for place, own in keyboard(name).items() for mod in (0, SHIFT, ALT_GR)]
    assert [sign for sign in "+-[],.0" if not any(pressed(event, sign) for event in events)] in (
        [],
        ["+"] * any(pressed(event, "=") for event in events),  # which zooms in too
    )


@pytest.mark.parametrize(
    ("name", "own", "mod", "cap", "meant"),
    [
        ("dvorak", "'", CTRL, "Ctrl+Q", False),
        ("french", ",", 0, "M", False),
        ("french", "a", 0, "Q", False),
        ("french", "6", 0, "-", True),
        ("french", "6", SHIFT, "6", True),
        ("french", ";", SHIFT, ".", True),
        ("american", "6", 0, "-", False),
        ("american", ";", SHIFT, ".", False),
        ("american", "/", SHIFT, "?", True),
        ("american", "=", SHIFT, "+", True),
        ("german", "9", ALT_GR, "]", True),
        ("german", "9", CTRL | ALT_GR, "]", True),  # AltGr, on Windows
        ("german", "q", CTRL | ALT_GR, "Ctrl+Q", False),
        ("german", "q", ALT_GR, "Q", False),
    ],
)
def test_keys_that_could_be_mistaken(name, own, mod, cap, meant, keyboard):
    place = next(place for place, character in keyboard(name).items() if character == own)
    assert pressed(strike(own, place, mod), cap) == meant


def test_the_keypad_has_digits_and_enter(keyboard):
    for key, cap in ((pygame.K_KP_0, "0"), (pygame.K_KP_6, "6"), (pygame.K_KP_ENTER, "Enter")):
        assert pressed(strike(key), cap)


@pytest.mark.parametrize(("mac", "chords"), [(True, "QSZ"), (False, "")])
def test_command_is_ctrl_but_for_minimising_and_the_windows_key_is_not(mac, chords, keyboard, monkeypatch):
    monkeypatch.setattr(layouts, "_MAC", mac)
    events = {cap: strike(cap.lower(), mod=pygame.KMOD_LGUI) for cap in "MQSZ"}
    assert "".join(cap for cap, event in events.items() if pressed(event, f"Ctrl+{cap}")) == chords
    assert not any(pressed(event, cap) for cap, event in events.items())
    assert pressed(strike("m", mod=CTRL), "Ctrl+M")


def test_alt_tab_is_the_desktops(keyboard):
    assert strike(pygame.K_TAB, mod=pygame.KMOD_LALT).type == pygame.NOEVENT


def test_sdl_is_asked_which_keys_the_layout_has():
    pygame.display.init()
    assert [layouts._has_key(character) for character in "q=+й"] == [True, True, False, False]
