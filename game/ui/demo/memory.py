"""Giving memory back between battles, when a pause is not seen."""

import ctypes
import gc
import sys

#: Smaller caches fill in the first battle, and hold what is slowest to make.
_LARGE_CACHE = 8


def release_memory() -> None:
    """Left alone, the larger caches take hours to fill, with pictures of battles and zooms long gone."""
    for name, module in list(sys.modules.items()):
        if name.startswith("game."):
            for each in list(vars(module).values()):
                if hasattr(each, "cache_clear") and (each.cache_info().maxsize or 0) >= _LARGE_CACHE:
                    each.cache_clear()
    # A finished battle's screen is a cycle that holds tens of megabytes.
    gc.collect()
    # glibc keeps freed pictures' pages for itself, so a day's largest moment would stay resident.
    if sys.platform == "linux" and (trim := getattr(ctypes.CDLL(None), "malloc_trim", None)):
        trim(0)
