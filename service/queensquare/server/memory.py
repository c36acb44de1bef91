"""Giving freed memory back to the system, which glibc is slow to do by itself."""

import ctypes


def release_free_memory() -> None:
    if trim := getattr(ctypes.CDLL(None), "malloc_trim", None):  # other C libraries have none
        trim(0)
