"""The named kinds of square. A trait is a test of a stack, and a row in the table at the end.

Most begin with something quick that rules out an ordinary square. The few squares that are left
are tested one at a time, up to the first line that fails.
"""

from collections.abc import Callable, Iterable, Iterator
from itertools import chain
from math import prod

import numpy as np

from queensquare.core.cancellation import checkpoint
from queensquare.core.squares.grid import Grid, rows_of
from queensquare.core.squares.primes import PRIMES_BELOW, is_prime
from queensquare.core.squares.properties import blocks_agree, is_gnomon
from queensquare.core.squares.stack import Flags, flagged, passing
from queensquare.core.squares.survey import Survey


def _franklin(survey: Survey) -> Iterator[int]:
    """Order 8k. Half lines have half the sum, bent diagonals all of it, and 2×2 blocks agree."""
    n = survey.order
    for square in () if n % 8 else flagged(passing(survey.semi_magic, blocks_agree(survey.cells))):
        grid, constant = survey.cells[..., square], survey.totals[square][0]
        halves_agree = all(2 * sum(line[: n // 2]) == constant for line in _rows_and_columns(grid))
        if halves_agree and all(sum(line) == constant for line in _bent_diagonals(grid)):
            yield square


def _multiplicative(survey: Survey) -> Iterator[int]:
    """All lines have one product, which is not 0."""

    def quick_check() -> Iterator[Flags]:
        # Products that are equal have equal last bits, which survive when a word overflows.
        top, second = np.multiply.reduce((survey.cells[:2] & 0xFFFFFFF).astype(np.int64), axis=1)
        yield (top - second) & 0xFFFFFFF == 0

    # In a normal square, the largest prime divides the product of only one row.
    for square in flagged(passing(~survey.normal, quick_check())) if survey.order > 1 else ():
        products = map(prod, _lines(survey.cells[..., square]))
        if (first := next(products)) and all(each == first for each in products):
            yield square


def _heterosquare(survey: Survey) -> Iterator[int]:
    """Normal, and no two lines have the same sum."""
    for square in flagged(survey.normal & ~survey.semi_magic):
        if len(set(survey.totals[square])) == 2 * survey.order + 2:
            yield square


def _antimagic(survey: Survey) -> Iterator[int]:
    """A heterosquare whose sums are consecutive."""
    for square in _heterosquare(survey):
        if max(totals := survey.totals[square]) - min(totals) == len(totals) - 1:
            yield square


def _latin(survey: Survey) -> Iterator[int]:
    """Every row and column holds the same n different values."""
    for square in flagged(survey.semi_magic):
        if survey.censuses[square].duplicates:
            lines = map(set, _rows_and_columns(survey.cells[..., square]))
            if len(first := next(lines)) == survey.order and all(line == first for line in lines):
                yield square


def _prime(survey: Survey) -> Iterator[int]:
    """Every cell is a prime below 2^64. That bounds the cost, and each value is tested once."""
    for square, census in enumerate(survey.censuses if survey.whole else ()):
        may_be = census.smallest == 2 or census.smallest > 2 and census.smallest % 2
        if may_be and _holds_only_primes(survey.cells[..., square]):
            yield square


def _holds_only_primes(grid: Grid) -> bool:
    primes: set[int] = set()
    for row in rows_of(grid):
        for cell in row:
            if cell not in primes and not (1 < cell < PRIMES_BELOW and is_prime(cell)):
                return False
            primes.add(cell)
        checkpoint()
    return True


def primes_to_test(grid: Grid) -> int:
    """How many values the trait `prime` may have to test before a cell that is plainly no prime."""
    if grid.min() < 2:
        return 0
    may_be_prime = (grid <= 5) | (grid % 2 != 0) & (grid % 3 != 0) & (grid % 5 != 0)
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


# In the order in which a verdict lists them. Each gives the indexes of the squares that have it.
TRAITS: dict[str, Callable[[Survey], Iterable[int]]] = {
    "franklin": _franklin,
    "gnomon": lambda survey: flagged(is_gnomon(survey.cells, survey.magic)),
    "multiplicative": _multiplicative,
    "antimagic": _antimagic,
    "heterosquare": _heterosquare,
    "latin": _latin,
    "prime": _prime,
}


def traits_of(survey: Survey) -> list[list[str]]:
    found: list[list[str]] = [[] for _ in survey.totals]
    for name, squares_with_it in TRAITS.items():
        for square in squares_with_it(survey):
            found[square].append(name)
    return found
