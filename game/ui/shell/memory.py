"""Giving memory back to the system, at a time when nobody sees the pause."""

import ctypes
import gc
import sys

#: Smaller caches fill in the first battle, and hold what is slowest to make.
_LARGE_CACHE = 8
_M_ARENA_MAX = -8


def _glibc(function: str, *arguments: int) -> None:
    if sys.platform == "linux" and (call := getattr(ctypes.CDLL(None), function, None)):
        call(*arguments)


def share_one_heap() -> None:
    """glibc would give each thread a heap of its own, and keep tens of megabytes spare in each."""
    _glibc("mallopt", _M_ARENA_MAX, 1)


class Collector:
    """A search for garbage through the whole program takes several frames, so a battle does without."""

    def __init__(self) -> None:
        self._restrained = False

    def restrain(self) -> None:
        """Search once now, and from here on only among what is newer."""
        if not self._restrained:
            self._restrained = True
            gc.collect()
            gc.freeze()

    def release(self) -> None:
        if self._restrained:
            self._restrained = False
            gc.unfreeze()


def release_memory() -> None:
    """For a pause between battles. Left alone, the larger caches fill with pictures of zooms long gone."""
    for name, module in list(sys.modules.items()):
        if name.startswith("game."):
            for each in list(vars(module).values()):
                if hasattr(each, "cache_clear") and (each.cache_info().maxsize or 0) >= _LARGE_CACHE:
                    each.cache_clear()
    # A finished battle's screen is a cycle that holds tens of megabytes.
    gc.collect()
    # glibc keeps freed pictures' pages for itself, so a day's largest moment would stay resident.
    _glibc("malloc_trim", 0)
