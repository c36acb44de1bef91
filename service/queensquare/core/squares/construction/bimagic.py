"""The formula for bimagic squares, which stay magic when every cell is squared.

For n = p^k, write the row and the column as k digits each in base p. Each of a cell's 2k digits is
a·row + b·col + c modulo p, by a *rule* (a, b, c) of its own. If any two digits take every pair of
values equally often along a line, then the line has the average sum and the average sum of squares.
That is so when no two of the a are proportional, nor of the b, the a + b or the a - b, which
govern the columns, the rows and the two diagonals.
"""

from functools import cache
from itertools import count

import numpy as np

from queensquare.core import randomness
from queensquare.core.squares.construction.odd import add_mod
from queensquare.core.squares.grid import Grid

Rule = tuple[Grid, Grid, int]

# Each order as (p, k). No order below 8 has a normal bimagic square.
ORDERS = {
    p**k: (p, k)
    for p in (2, 3, 5, 7, 11, 13, 17, 19, 23, 29, 31)
    for k in range(2, 11)
    if 8 <= p**k <= 1024
}

# Order 8 has too few vectors for the condition on a + b. These rules were found by trying random
# ones, with constants, until the diagonals came out right as well.
_RULES_OF_EIGHT = (
    ((1, 1, 1), (0, 1, 1), 1),
    ((0, 1, 1), (1, 0, 0), 1),
    ((0, 1, 0), (0, 0, 1), 1),
    ((1, 0, 0), (1, 1, 0), 1),
    ((1, 0, 1), (1, 1, 1), 1),
    ((1, 1, 0), (1, 0, 1), 0),
)
_TRIES_FOR_A_RULE = 200  # before the rules chosen so far are given up as a dead end


def bimagic(n: int, row: Grid, col: Grid) -> Grid:
    p, k = ORDERS[n]
    row_digits, col_digits = (index[..., None] // p ** np.arange(k) % p for index in (row, col))
    cells = np.ones(np.broadcast_shapes(row.shape, col.shape), dtype=row.dtype)
    for place, (a, b, c) in enumerate(rules(n)):
        down, across = (row_digits @ a + c).astype(row.dtype), (col_digits @ b).astype(row.dtype)
        cells += add_mod(down, across, p, scale=p**place)
    return cells


@cache
def rules(n: int) -> list[Rule]:
    """A rule for each digit, the lowest first. They are drawn at random, and kept if they fit."""
    if n == 8:
        return [(np.array(a), np.array(b), c) for a, b, c in _RULES_OF_EIGHT]
    p, k = ORDERS[n]
    for attempt in count():  # the draws are fixed, and a test shows that every order succeeds
        chosen: list[Grid] = []
        draws = randomness.draws(n, f"bimagic {attempt}", _TRIES_FOR_A_RULE * 4 * k * k)
        for pair in (draws % p).astype(np.int64).reshape(-1, 2, k):
            if _fits(pair, chosen, p):
                chosen.append(pair)
            if len(chosen) == 2 * k:
                return [(a, b, 0) for a, b in chosen]
    raise AssertionError("count() has no end.")


def _fits(pair: Grid, chosen: list[Grid], p: int) -> bool:
    # Independent rules give every cell another number, which makes the square normal.
    return _independent([each.ravel() for each in (*chosen, pair)], p) and all(
        _independent([along @ pair, along @ other], p)
        for other in chosen
        for along in np.array([[1, 0], [0, 1], [1, 1], [1, -1]])
    )


def _independent(vectors: list[Grid], p: int) -> bool:
    """By Gaussian elimination modulo p."""
    rows = np.array(vectors) % p
    for k in range(len(rows)):
        if not rows[k].any():
            return False
        pivot = rows[k].argmax()
        rows[k + 1 :] = (rows[k + 1 :] * rows[k, pivot] - rows[k + 1 :, [pivot]] * rows[k]) % p
    return True
