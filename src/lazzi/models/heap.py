"""Give freed memory back to the system."""

import ctypes
import sys


def trim() -> None:
    """glibc keeps the tens of megabytes that loading a model leaves free between its blocks."""
    if sys.platform == "linux" and (malloc_trim := getattr(ctypes.CDLL(None), "malloc_trim", None)):
        malloc_trim(0)
