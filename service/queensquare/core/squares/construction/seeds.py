"""How a seed varies a square: it reorders rows and columns, keeping what the method promises.

Seeded squares are the same in every release, so nothing here may change its results.
"""

from collections.abc import Callable
from math import gcd

import numpy as np

from queensquare.core import randomness
from queensquare.core.squares.grid import Grid

# From the order and the seed, the old index of each new row and of each new column.
Reindexing = Callable[[int, int], tuple[Grid, Grid]]


def unmoved(n: int, seed: int) -> tuple[Grid, Grid]:
    """For bordered squares, whose rings must stay where they are."""
    return np.arange(n), np.arange(n)


def mirrored_shuffle(n: int, seed: int) -> tuple[Grid, Grid]:
    """Shuffle, with opposite lines staying opposite. This keeps diagonals and opposite cells."""
    half = randomness.shuffled(seed, "lines", n // 2)
    half = np.where(randomness.draws(seed, "sides", n // 2) & 1, n - 1 - half, half)
    order = np.concatenate([half, np.full(n % 2, n // 2), n - 1 - half[::-1]])
    return order, order


def centred_stride(n: int, seed: int) -> tuple[Grid, Grid]:
    """Every k-th line, counted from the middle: keeps broken diagonals and opposite cells."""
    stride = randomness.choice(seed, "stride", n)
    while gcd(stride, n) != 1:
        stride += 1
    order = (stride * (np.arange(n) - n // 2) + n // 2) % n
    return order, order


def shifted_stride(n: int, seed: int) -> tuple[Grid, Grid]:
    """Every k-th line, from anywhere: keeps a square pandiagonal, and most-perfect."""
    order, _ = centred_stride(n, seed)
    down, right = randomness.choice(seed, "down", n), randomness.choice(seed, "right", n)
    return (order + down) % n, (order + right) % n


def shuffled_pairs(n: int, seed: int) -> tuple[Grid, Grid]:
    """Lines 4j and 4j + 2 move as a pair, as do 4j + 1 and 4j + 3: keeps a square Franklin's kind.

    Such a pair has complementary digits. Every line keeps its parity, and every half whole pairs.
    """

    def order(axis: str) -> Grid:
        lines = np.empty((n // 4, 2, 2), dtype=np.intp)
        for parity in (0, 1):
            fours = randomness.shuffled(seed, f"{axis} pairs {parity}", n // 4)
            swapped = randomness.draws(seed, f"{axis} swaps {parity}", n // 4) & 1 == 1
            lines[:, 0, parity] = 4 * fours + parity + 2 * swapped
            lines[:, 1, parity] = 4 * fours + parity + 2 * ~swapped
        return lines.ravel()

    return order("row"), order("column")
