"""Makes a key press mean the same on any keyboard: a key goes by its letter or sign, or else by its place."""

import sys
from string import ascii_lowercase

import pygame

_MAC = sys.platform == "darwin"
_SIGNS = "+-=[],."
#: What is at each place on an American keyboard, which most others print beside their own letters.
_PLACES = {
    **dict(enumerate(ascii_lowercase, pygame.KSCAN_A)),
    **dict(enumerate("-=[]", pygame.KSCAN_MINUS)),
    **dict(enumerate(",./", pygame.KSCAN_COMMA)),
}
_KEYPAD = {pygame.K_KP_ENTER: "\r", **dict(enumerate("1234567890", pygame.K_KP_1))}
#: With text input off, SDL does not say what a key types. These are where signs are, if they have no key.
_PLAIN = {"6": "-", "*": "+"}
_SHIFTED = {"=": "+", "/": "?", ";": "."}
_WITH_ALT = {"8": "[", "9": "]", "5": "[", "-": "]", "+": "]"}
#: Indexed by key, like the result of `get_pressed`: true if the present layout has a place for that key.
_PLACED = pygame.key.ScancodeWrapper(place != pygame.KSCAN_UNKNOWN for place in range(512))


def _has_key(character: str) -> bool:
    return _PLACED[ord(character)]


def translate(event: pygame.Event) -> bool:
    """Rewrite a key's press or release in the game's terms. Returns False for a chord of the desktop's."""
    if meant := _KEYPAD.get(event.key) or _by_place(event):
        event.key, event.unicode = ord(meant), meant
    alt = event.mod & (pygame.KMOD_ALT | pygame.KMOD_MODE)
    signs = _WITH_ALT if alt else _SHIFTED if event.mod & pygame.KMOD_SHIFT else _PLAIN
    if (sign := signs.get(event.unicode)) and not _has_key(sign):
        event.unicode = sign
    if event.key == pygame.K_TAB and event.mod & (pygame.KMOD_ALT | pygame.KMOD_GUI):
        return False
    if event.mod & pygame.KMOD_GUI:
        # Command counts as Ctrl, but Command+M minimises. The Windows key is never ours.
        event.mod = event.mod & ~pygame.KMOD_GUI | pygame.KMOD_LCTRL
        return _MAC and event.key != pygame.K_m
    return True


def _by_place(event: pygame.Event) -> str:
    """The letter or sign that the key stands in for, if any."""
    place = _PLACES.get(event.scancode, "")
    if not place or event.key > 0xFF:
        return place
    useful = chr(event.key) in ascii_lowercase + ("" if place.isalpha() else _SIGNS)
    # Greek has ";" where Q would be, and no Q. Dvorak has a sign there too, but a Q elsewhere.
    return "" if useful or _has_key(place) else place
