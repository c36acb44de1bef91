"""The named kinds of square. A trait is a predicate, and a row in the table at the end.

Each stops at the first line that fails, so an ordinary square is quick to test.
"""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from itertools import chain
from math import prod

import numpy as np

from queensquare.core.cancellation import checkpoint
from queensquare.core.squares.grid import Grid, rows_of
from queensquare.core.squares.primes import PRIMES_BELOW, is_prime
from queensquare.core.squares.properties import Sums, blocks_agree, is_gnomon


@dataclass(frozen=True)
class SquareFacts:
    """A square, and what is known of it already. Its cells are numerators unless it is whole."""

    grid: Grid
    sums: Sums[int]
    whole: bool
    normal: bool


def _franklin(square: SquareFacts) -> bool:
    """Order 8k. Half lines have half the sum, bent diagonals all of it, and 2×2 blocks agree."""
    grid, n = square.grid, len(square.grid)
    if n % 8 or (constant := square.sums.constant) is None:
        return False
    return (
        blocks_agree(grid)
        and all(2 * sum(line[: n // 2]) == constant for line in _rows_and_columns(grid))
        and all(sum(line) == constant for line in _bent_diagonals(grid))
    )


def _multiplicative(square: SquareFacts) -> bool:
    """All lines have one product, which is not 0."""
    products = map(prod, _lines(square.grid))
    first = next(products)
    return len(square.grid) >= 2 and first != 0 and all(each == first for each in products)


def _heterosquare(square: SquareFacts) -> bool:
    """Normal, and no two lines have the same sum."""
    return square.normal and len(set(square.sums.of_lines)) == 2 * len(square.grid) + 2


def _antimagic(square: SquareFacts) -> bool:
    """A heterosquare whose sums are consecutive."""
    totals = square.sums.of_lines
    return _heterosquare(square) and max(totals) - min(totals) == len(totals) - 1


def _latin(square: SquareFacts) -> bool:
    """Every row and column holds the same n different values."""
    lines = map(set, _rows_and_columns(square.grid))
    first = next(lines)
    return len(first) == len(square.grid) >= 2 and all(line == first for line in lines)


def _prime(square: SquareFacts) -> bool:
    """Every cell is a prime below 2^64. That bounds the cost, and each value is tested once."""
    if not square.whole:
        return False
    primes: set[int] = set()
    for row in rows_of(square.grid):
        for cell in row:
            if cell not in primes and not (1 < cell < PRIMES_BELOW and is_prime(cell)):
                return False
            primes.add(cell)
        checkpoint()
    return True


def primes_to_test(grid: Grid) -> int:
    """How many values the trait `prime` may have to test before a cell that is plainly no prime."""
    may_be_prime = (grid > 1) & ((grid <= 5) | (grid % 2 != 0) & (grid % 3 != 0) & (grid % 5 != 0))
    looked_at = grid.ravel() if may_be_prime.all() else grid.ravel()[: may_be_prime.argmin()]
    return len(np.unique(looked_at[looked_at > 5]))


def _rows_and_columns(grid: Grid) -> Iterator[list[int]]:
    return chain(rows_of(grid), rows_of(grid.T))


def _lines(grid: Grid) -> Iterator[list[int]]:
    yield from _rows_and_columns(grid)
    yield grid.diagonal().tolist()
    yield grid[::-1].diagonal().tolist()


def _bent_diagonals(grid: Grid) -> Iterator[list[int]]:
    """Each V, opening in each of the four directions, and wrapping at the edges."""
    n, across = len(grid), np.arange(len(grid))
    depths = np.minimum(across, across[::-1])
    for start in range(n):
        for down in ((start + depths) % n, (start - depths) % n):
            yield grid[down, across].tolist()
            yield grid[across, down].tolist()
        checkpoint()


# In the order in which a verdict lists them.
TRAITS: dict[str, Callable[[SquareFacts], bool]] = {
    "franklin": _franklin,
    "gnomon": lambda square: is_gnomon(square.grid, square.sums),
    "multiplicative": _multiplicative,
    "antimagic": _antimagic,
    "heterosquare": _heterosquare,
    "latin": _latin,
    "prime": _prime,
}


def traits_of(square: SquareFacts) -> list[str]:
    return [name for name, holds in TRAITS.items() if holds(square)]
