"""The player's own keys, for every cap and sentence that names one. There is one keyboard, so one set."""

from collections.abc import Mapping

from game.files.bindings import all_keys

#: Each action's key cap. Look it up at the time of use.
KEY = all_keys({})


def use_keys(binding: Mapping[str, str]) -> None:
    KEY.update(all_keys(binding))


def with_keys(words: str) -> str:
    """Fill in each "{key[fire]}"."""
    return words.format(key=KEY)
