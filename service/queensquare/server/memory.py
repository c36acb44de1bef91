"""Giving freed memory back to the system, which glibc is slow to do. Other C libraries have
neither of these functions."""

import ctypes

_LIBC = ctypes.CDLL(None)
_M_ARENA_MAX = -8


def use_one_arena() -> None:
    """Else threads get arenas of their own, each of which keeps up to 64 MiB that no trim frees."""
    if hasattr(_LIBC, "malloc_trim"):
        _LIBC.mallopt(_M_ARENA_MAX, 1)


def release_free_memory() -> None:
    if hasattr(_LIBC, "malloc_trim"):
        _LIBC.malloc_trim(0)
