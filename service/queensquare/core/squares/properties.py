"""What a square is. Each test goes a row at a time, and stops at the first that fails."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import accumulate, repeat
from operator import mul
from typing import Literal

import numpy as np

from queensquare.core.squares.grid import Grid, sum_type

Classification = Literal["pandiagonal", "magic", "semi_magic", "not_magic"]
HIGHEST_DEGREE = 8


@dataclass(frozen=True)
class Sums:
    rows: list[int]
    columns: list[int]
    diagonal: int
    anti_diagonal: int

    @property
    def constant(self) -> int | None:
        """The sum that all rows and columns share."""
        return self.rows[0] if len({*self.rows, *self.columns}) == 1 else None

    @property
    def magic(self) -> bool:
        return self.constant == self.diagonal == self.anti_diagonal


def line_sums(grid: Grid) -> Sums:
    wide = sum_type(grid)
    return Sums(
        grid.sum(axis=1, dtype=wide).tolist(),
        grid.sum(axis=0, dtype=wide).tolist(),
        sum(grid.diagonal().tolist()),
        sum(grid[::-1].diagonal().tolist()),
    )


def classify(grid: Grid, sums: Sums) -> Classification:
    if not sums.magic:
        return "not_magic" if sums.constant is None else "semi_magic"
    return "pandiagonal" if _broken_diagonals_sum_to(grid, sums.diagonal) else "magic"


def _broken_diagonals_sum_to(grid: Grid, constant: int) -> bool:
    n = len(grid)
    index = np.arange(n)
    for view in (grid, grid[::-1]):
        if sum(view[index, index - 1].tolist()) != constant:
            return False
    for view in (grid, grid[::-1]):
        totals = np.zeros(2 * n, dtype=sum_type(grid))
        for r, row in enumerate(view):
            totals[r : r + n] += row
        if (totals[:n] + totals[n:] != constant).any():
            return False
    return True


def is_associative(grid: Grid) -> bool:
    """For a magic square: whether all cells opposite through the centre have one sum."""
    wide, total = sum_type(grid), int(grid[0, 0]) + int(grid[-1, -1])
    return all(
        (np.add(grid[r], grid[~r, ::-1], dtype=wide) == total).all()
        for r in range((len(grid) + 1) // 2)
    )


def is_most_perfect(grid: Grid) -> bool:
    """For a magic square: whether its 2×2 blocks, and its cells half a diagonal apart, agree."""
    n, wide = len(grid), sum_type(grid)
    if n % 4:
        return False
    block, pair = sum(grid[:2, :2].ravel().tolist()), int(grid[0, 0]) + int(grid[n // 2, n // 2])
    for r in range(n):
        stacked = np.add(grid[r - 1], grid[r], dtype=wide)
        apart = np.add(grid[r], np.roll(grid[r - n // 2], n // 2), dtype=wide)
        if (stacked + np.roll(stacked, 1) != block).any() or (apart != pair).any():
            return False
    return True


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
    return True


def multimagic_degree(grid: Grid) -> int:
    """For a magic square: the largest d ≤ 8 for which the powers 1..d of its cells are magic."""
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
    for d, raised in enumerate(powers(grid[::-1].diagonal())):
        if raised.sum() != expected[d] or (columns[d] != expected[d]).any():
            return d
    return degree
