"""Random squares, by rejection sampling one line at a time.

The numbers are shuffled. Then the columns, the rows and each diagonal get their sum in turn: of
many random rearrangements that keep the sums so far, the first that gives the next line its sum is
taken. If none does, the stage is repeated, and in the end the attempt starts over. Seeded squares
are the same in every release, so nothing here may change its results.
"""

from collections.abc import Callable, Iterator
from contextlib import suppress
from itertools import count

import numpy as np

from queensquare.core import randomness
from queensquare.core.cancellation import checkpoint
from queensquare.core.squares import order4
from queensquare.core.squares.construction.odd import siamese
from queensquare.core.squares.grid import Grid, oriented

# The hardest case is order 4 with a gap, where about one attempt in 50 succeeds.
_ATTEMPTS = 1000
# Repeating a stage is cheaper than starting over, but some grids lead nowhere.
_REPEATS = 4

Tries = Iterator[Grid]


class _DeadEnd(Exception):
    """No rearrangement gave the next line its sum."""


def numbers(n: int, remainder: int) -> Grid:
    """1..n², with 1 added to enough of the largest to raise the magic constant by `remainder`.

    >>> numbers(4, 1).tolist()
    [1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 14, 15, 16, 17]
    """
    values = np.arange(1, n * n + 1)
    values[n * (n - remainder) :] += 1
    return values


def stages(n: int, seed: int, remainder: int) -> list[Grid]:
    """The grid after each stage; the last is magic. A square picked from a list has one stage."""
    if n == 3:
        lo_shu = siamese(3, *np.ogrid[:3, :3])
        return [oriented(lo_shu, randomness.choice(seed, "random square", 8))]
    if n == 4 and not remainder:
        rank, symmetry = divmod(randomness.choice(seed, "random square", 880 * 8), 8)
        return [oriented(order4.square_at(rank), symmetry)]
    # If a seed runs out of attempts, seed 0 is used. A test shows that it succeeds at every order.
    for source in (seed, 0):
        tries = (_tries(n, source, f"random {n} {remainder} {k}") for k in count())
        for attempt in range(_ATTEMPTS):
            checkpoint()
            order = randomness.shuffled(source, f"random {n} {remainder} start {attempt}", n * n)
            grids = [numbers(n, remainder)[order].reshape(n, n)]
            with suppress(_DeadEnd):
                for stage in (_columns, _rows, _diagonal, _anti_diagonal):
                    grids.append(_repeated(stage, grids[-1], tries))
                return grids
    raise AssertionError(f"No square of order {n} with the remainder {remainder} was found.")


def _repeated(stage: Callable[[Grid, Tries], Grid], grid: Grid, tries: Tries) -> Grid:
    for _ in range(_REPEATS):
        with suppress(_DeadEnd):
            return stage(grid, tries)
    raise _DeadEnd


def _columns(grid: Grid, tries: Tries) -> Grid:
    """Each column takes one of the cells left in each row, so every cell stays in its row."""
    grid, n = grid.copy(), len(grid)
    rows = np.arange(n)
    for col in range(n - 1):  # what remains for the last column has the sum already
        picks = col + next(tries) % (n - col)
        pick = picks[_first_magic(grid, rows, picks)]
        grid[rows, col], grid[rows, pick] = grid[rows, pick], grid[rows, col]
    return grid


def _rows(grid: Grid, tries: Tries) -> Grid:
    return _columns(grid.T, tries).T


def _diagonal(grid: Grid, tries: Tries) -> Grid:
    """Reorder the rows."""
    orders = next(tries).argsort(axis=1, kind="stable")
    reordered: Grid = grid[orders[_first_magic(grid, orders, np.arange(len(grid)))]]
    return reordered


def _anti_diagonal(grid: Grid, tries: Tries) -> Grid:
    """Reorder the rows and the columns alike, which keeps the cells of the diagonal on it."""
    orders = next(tries).argsort(axis=1, kind="stable")
    order = orders[_first_magic(grid, orders, orders[:, ::-1])]
    reordered: Grid = grid[np.ix_(order, order)]
    return reordered


def _tries(n: int, seed: int, purpose: str) -> Grid:
    """Rows of n random 16-bit numbers, one row for each try at a line.

    A random line has the sum about once in 0.7·n^2.5 tries, so 0.8·n³ of them seldom all miss.
    Small orders have few ways to reach it, and get 200 more. A draw holds four numbers.
    """
    return randomness.draws(seed, purpose, n * (n**3 // 5 + 50)).view("<u2").reshape(-1, n)


def _first_magic(grid: Grid, rows: Grid, cols: Grid) -> int:
    """The first try whose cells add up to the magic constant."""
    hits = np.flatnonzero(grid[rows, cols].sum(axis=1) == grid.sum() // len(grid))
    if not len(hits):
        raise _DeadEnd
    return int(hits[0])
