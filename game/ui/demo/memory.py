"""Giving memory back between battles, when a pause is not seen."""

import ctypes
import gc
import sys


def release_memory() -> None:
    # A finished battle's screen is a cycle that holds tens of megabytes.
    gc.collect()
    # glibc keeps freed pictures' pages for itself, so a day's largest moment would stay resident.
    if sys.platform == "linux" and (trim := getattr(ctypes.CDLL(None), "malloc_trim", None)):
        trim(0)
