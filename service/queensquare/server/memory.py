"""How a worker collects and frees memory. Other C libraries than glibc lack these functions."""

import ctypes
import gc

_LIBC = ctypes.CDLL(None)
_M_TRIM_THRESHOLD, _M_MMAP_THRESHOLD, _M_ARENA_MAX = -1, -3, -8


def tune_memory() -> None:
    """Call this once, before any thread starts."""
    gc.set_threshold(10_000, 100)  # with the defaults, a large batch takes a third longer
    if hasattr(_LIBC, "malloc_trim"):
        # Else threads get arenas of their own, each of which keeps up to 64 MiB that no trim frees.
        _LIBC.mallopt(_M_ARENA_MAX, 1)
        # While heavy work keeps coming, its memory is used again: fresh pages are slow to get.
        _LIBC.mallopt(_M_MMAP_THRESHOLD, 32 * 2**20)
        _LIBC.mallopt(_M_TRIM_THRESHOLD, 128 * 2**20)


def release_free_memory() -> None:
    if hasattr(_LIBC, "malloc_trim"):
        _LIBC.malloc_trim(0)
