"""Random choices that are the same on every machine and in every release.

They come from SHAKE-256, because NumPy and `random` may change their streams. Each seed and
purpose has a stream of its own. Seeded squares, puzzles and moves depend on every detail here.
"""

import hashlib
import itertools
from collections.abc import Callable

import numpy as np
from numpy.typing import NDArray


def _random_bytes(seed: int, purpose: str, size: int) -> bytes:
    return hashlib.shake_256(f"{purpose}:{seed}".encode()).digest(size)


def draws(seed: int, purpose: str, count: int) -> NDArray[np.uint64]:
    """`count` numbers below 2⁶⁴."""
    return np.frombuffer(_random_bytes(seed, purpose, 8 * count), dtype="<u8")


def choice(seed: int, purpose: str, count: int, words: int = 1) -> int:
    """A number below `count`, made from that many random 64-bit words."""
    return int.from_bytes(_random_bytes(seed, purpose, 8 * words), "little") % count


def shuffled(seed: int, purpose: str, count: int) -> NDArray[np.intp]:
    """A permutation of 0..count-1."""
    return np.argsort(draws(seed, purpose, count), kind="stable")


def fair_chooser(purpose: str) -> Callable[[int], int]:
    """A function that gives a new number from range(n) at each call, all exactly equally likely.

    A number is some random bytes, modulo n. Bytes above the last whole multiple of n would favour
    small numbers, so those are drawn again.
    """
    seeds = itertools.count()

    def below(n: int) -> int:
        size = n.bit_length() // 8 + 2
        while True:
            draw = int.from_bytes(_random_bytes(next(seeds), purpose, size))
            if draw - draw % n + n <= 1 << 8 * size:
                return draw % n

    return below
