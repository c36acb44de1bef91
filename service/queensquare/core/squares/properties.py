"""Tests of a square's properties. Each goes a few rows at a time, and stops at a failure."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import accumulate, chain, repeat
from operator import mul
from typing import Generic, Literal, TypeVar

import numpy as np

from queensquare.core.cancellation import checkpoint
from queensquare.core.squares.grid import Grid, blocks_of, sum_type
from queensquare.core.squares.rational import Number

Classification = Literal["pandiagonal", "magic", "semi_magic", "not_magic"]
HIGHEST_DEGREE = 8

Total = TypeVar("Total", bound=Number)


@dataclass(frozen=True)
class Sums(Generic[Total]):
    rows: list[Total]
    columns: list[Total]
    diagonal: Total
    anti_diagonal: Total

    @property
    def constant(self) -> Total | None:
        """The sum that all rows and columns share, or None if they differ."""
        first = self.rows[0]
        return first if self.rows == self.columns == [first] * len(self.rows) else None

    @property
    def magic(self) -> bool:
        return self.constant == self.diagonal == self.anti_diagonal

    @property
    def of_lines(self) -> list[Total]:
        return [*self.rows, *self.columns, self.diagonal, self.anti_diagonal]


def line_sums(grid: Grid) -> Sums[int]:
    wide = sum_type(grid)
    rows, columns = [], np.zeros(len(grid), dtype=wide)
    for block in blocks_of(grid, wide):
        rows += np.add.reduce(block, axis=1).tolist()
        columns += np.add.reduce(block, axis=0)
    diagonals = (sum(view.diagonal().tolist()) for view in (grid, grid[::-1]))
    return Sums(rows, columns.tolist(), *diagonals)


def classify(grid: Grid, sums: Sums[int]) -> Classification:
    if not sums.magic:
        return "not_magic" if sums.constant is None else "semi_magic"
    return "pandiagonal" if _broken_diagonals_sum_to(grid, sums.diagonal) else "magic"


def _broken_diagonals_sum_to(grid: Grid, constant: int) -> bool:
    n, views = len(grid), (grid, grid[::-1])
    if any(sum(view.diagonal(1).tolist(), view.item(-1, 0)) != constant for view in views):
        return False  # one in each direction is enough to rule out most squares
    for view in views:
        totals = np.zeros(2 * n, dtype=sum_type(grid))
        for r, row in enumerate(chain.from_iterable(blocks_of(view))):
            totals[r : r + n] += row
        if (totals[:n] + totals[n:] != constant).any():
            return False
    return True


def is_associative(grid: Grid) -> bool:
    """For a magic square: whether all cells opposite through the centre have one sum."""
    half = (len(grid) + 1) // 2
    return _have_one_sum(grid, grid[:half], grid[::-1, ::-1][:half])


def is_most_perfect(grid: Grid) -> bool:
    """For a magic square: whether its 2×2 blocks, and its cells half a diagonal apart, agree."""
    if len(grid) % 4:
        return False
    half = len(grid) // 2
    top, bottom = grid[:half], grid[half:]
    return (
        # The two sets of pairs hold the two diagonals, so their sums are the same.
        _have_one_sum(grid, top[:, :half], bottom[:, half:])
        and _have_one_sum(grid, top[:, half:], bottom[:, :half])
        and blocks_agree(grid)
    )


def is_gnomon(grid: Grid, sums: Sums[int]) -> bool:
    """Whether it is a magic square of order 4 whose quadrants have the magic sum too."""
    # If one quadrant of such a square has the sum, so have the other three.
    return len(grid) == 4 and sums.magic and sum(grid[:2, :2].ravel().tolist()) == sums.constant


def blocks_agree(grid: Grid) -> bool:
    """For an even order: whether all 2×2 blocks have one sum. Wrapped ones then agree too."""
    return _have_one_sum(grid, grid[:-1, :-1], grid[:-1, 1:], grid[1:, :-1], grid[1:, 1:])


def _have_one_sum(grid: Grid, *views: Grid) -> bool:
    """Whether these views of the grid, laid on one another, add up to the same in every place."""
    total = sum([view.item(0) for view in views])
    if sum([view.item(-1) for view in views]) != total:
        return False
    wide = sum_type(grid)
    blocks = zip(*(blocks_of(view, wide) for view in views), strict=True)
    return all((sum(others, first) == total).all() for first, *others in blocks)


def is_bordered(grid: Grid) -> bool:
    """For a magic square: whether it stays magic as its outer rings are peeled off."""
    if len(grid) < 3:
        return False
    wide = sum_type(grid)
    while len(grid) > 4:
        # What is left is magic when the ring takes the same from every line through it.
        taken = int(grid[0, 0]) + int(grid[-1, -1])
        if (
            int(grid[0, -1]) + int(grid[-1, 0]) != taken
            or (np.add(grid[0, 1:-1], grid[-1, 1:-1], dtype=wide) != taken).any()
            or (np.add(grid[1:-1, 0], grid[1:-1, -1], dtype=wide) != taken).any()
        ):
            return False
        grid = grid[1:-1, 1:-1]
        checkpoint()
    return True


def multimagic_degree(grid: Grid) -> int:
    """For a magic square: the largest d ≤ 8 for which the powers 1..d of its cells are magic."""
    top, diagonal = grid[0].tolist(), grid.diagonal().tolist()
    if sum(map(mul, top, top)) != sum(map(mul, diagonal, diagonal)):
        return 1  # a quick way out for nearly every square
    degree = HIGHEST_DEGREE

    def powers(line: Grid) -> Iterator[Grid]:
        return accumulate(repeat(line.astype(object), degree), mul)

    expected = [raised.sum() for raised in powers(grid.diagonal())]
    columns = np.zeros((degree, len(grid)), dtype=object)
    for row in grid:
        for d, raised in enumerate(powers(row)):
            if raised.sum() != expected[d]:
                degree = d
                break
            columns[d] += raised
        if degree == 1:
            return 1
        checkpoint()
    for d, raised in enumerate(powers(grid[::-1].diagonal())):
        if raised.sum() != expected[d] or (columns[d] != expected[d]).any():
            return d
    return degree
