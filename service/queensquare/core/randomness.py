"""Random choices that are the same on every machine and in every release.

They come from SHAKE-256, because NumPy and `random` may change their streams. Seeded squares
and puzzles depend on every detail here.
"""

import hashlib

import numpy as np
from numpy.typing import NDArray


def draws(seed: int, purpose: str, count: int) -> NDArray[np.uint64]:
    """`count` numbers below 2⁶⁴. Each purpose has a stream of its own."""
    stream = hashlib.shake_256(f"{purpose}:{seed}".encode())
    return np.frombuffer(stream.digest(8 * count), dtype="<u8")


def choice(seed: int, purpose: str, count: int) -> int:
    """A number below `count`."""
    return int(draws(seed, purpose, 1)[0]) % count


def shuffled(seed: int, purpose: str, count: int) -> NDArray[np.intp]:
    """A permutation of 0..count-1."""
    return np.argsort(draws(seed, purpose, count), kind="stable")
