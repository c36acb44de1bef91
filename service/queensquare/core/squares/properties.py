"""Tests of a square's properties, for a whole stack of squares at once (see `stack`).

A test takes the stack and flags for the squares that are magic, and gives flags for those that
pass. It goes a few rows at a time, and stops when every square has failed.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import accumulate, chain, repeat
from operator import mul
from typing import Generic, Literal, TypeVar

import numpy as np

from queensquare.core.cancellation import checkpoint
from queensquare.core.squares.grid import Grid, blocks_of, sum_type
from queensquare.core.squares.rational import Number
from queensquare.core.squares.stack import Flags, flagged, passing

Classification = Literal["pandiagonal", "magic", "semi_magic", "not_magic"]
# By how many of semi-magic, magic and pandiagonal a square is. Each implies those before it.
CLASSIFICATIONS: tuple[Classification, ...] = ("not_magic", "semi_magic", "magic", "pandiagonal")
HIGHEST_DEGREE = 8

Total = TypeVar("Total", bound=Number)


@dataclass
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


def line_totals(cells: Grid) -> Grid:
    """The sums of the rows, the columns and the two diagonals, of one grid or of a stack."""
    n, wide = len(cells), sum_type(cells)
    totals, top = np.zeros((2 * n + 2, *cells.shape[2:]), dtype=wide), 0
    for block in blocks_of(cells, wide):
        totals[top : top + len(block)] = np.add.reduce(block, axis=1)
        totals[n:-2] += np.add.reduce(block, axis=0)
        top += len(block)
    totals[-2], totals[-1] = cells.trace(dtype=wide), cells[::-1].trace(dtype=wide)
    return totals


def as_sums(totals: list[Total]) -> Sums[Total]:
    n = len(totals) // 2 - 1
    return Sums(totals[:n], totals[n:-2], totals[-2], totals[-1])


def line_sums(grid: Grid) -> Sums[int]:
    return as_sums(line_totals(grid).tolist())


def classify(grid: Grid, sums: Sums[int]) -> Classification:
    pandiagonal = is_pandiagonal(grid[..., None], np.array([sums.magic])).item()
    return CLASSIFICATIONS[(sums.constant is not None) + sums.magic + pandiagonal]


def is_pandiagonal(cells: Grid, magic: Flags) -> Flags:
    def checks() -> Iterator[Flags]:
        wide = sum_type(cells)
        constant = np.add.reduce(cells[0], dtype=wide)
        for view in cells, cells[::-1]:  # one in each direction rules out most squares
            yield view.trace(1, dtype=wide) + view[-1, 0] == constant
        for view in cells, cells[::-1]:
            yield broken_diagonal_totals(view) == constant

    return passing(magic, checks())


def broken_diagonal_totals(cells: Grid) -> Grid:
    """The sum of the diagonal that goes down to the left, wrapping, from each top cell."""
    n = len(cells)
    totals = np.zeros((2 * n, *cells.shape[2:]), dtype=sum_type(cells))
    for r, row in enumerate(chain.from_iterable(blocks_of(cells))):
        totals[r : r + n] += row
    wrapped: Grid = totals[:n] + totals[n:]
    return wrapped


def is_associative(cells: Grid, magic: Flags) -> Flags:
    return passing(magic, opposites_agree(cells))


def opposites_agree(cells: Grid) -> Iterator[Flags]:
    """Whether each cell of the top half and its opposite have the sum that the first pair has."""
    half = (len(cells) + 1) // 2
    return _have_one_sum(cells, cells[:half], cells[::-1, ::-1][:half])


def is_most_perfect(cells: Grid, magic: Flags) -> Flags:
    """Whether the 2×2 blocks, and the cells half a diagonal apart, agree."""

    def checks() -> Iterator[Flags]:
        half = len(cells) // 2
        top, bottom = cells[:half], cells[half:]
        # The two sets of pairs hold the two diagonals, so their sums are the same.
        yield from _have_one_sum(cells, top[:, :half], bottom[:, half:])
        yield from _have_one_sum(cells, top[:, half:], bottom[:, :half])
        yield from blocks_agree(cells)

    return passing(magic & (len(cells) % 4 == 0), checks())


def is_gnomon(cells: Grid, magic: Flags) -> Flags:
    """Whether the order is 4, and the quadrants have the magic sum too."""
    if len(cells) != 4:
        return magic & False
    # If one quadrant of a magic square has the sum, so have the other three.
    wide = sum_type(cells)
    flags: Flags = np.add.reduce(cells[:2, :2], (0, 1), wide) == cells.trace(dtype=wide)
    return magic & flags


def blocks_agree(cells: Grid) -> Iterator[Flags]:
    """For an even order: whether all 2×2 blocks have one sum. Wrapped ones then agree too."""
    return _have_one_sum(cells, cells[:-1, :-1], cells[:-1, 1:], cells[1:, :-1], cells[1:, 1:])


def _have_one_sum(cells: Grid, *views: Grid) -> Iterator[Flags]:
    """Whether these views, laid on one another, add up in each place as they do in the first."""
    wide, first = sum_type(cells), None
    for block, *others in zip(*(blocks_of(view, wide) for view in views), strict=True):
        totals = sum(others, block)
        first = totals[0, 0] if first is None else first
        yield totals == first


def is_bordered(cells: Grid, magic: Flags) -> Flags:
    """Whether the square stays magic as its outer rings are peeled off."""

    def checks(rest: Grid) -> Iterator[Flags]:
        wide = sum_type(cells)
        while len(rest) > 4:
            # What is left is magic when the ring takes the same from every line through it.
            taken = np.add(rest[0, 0], rest[-1, -1], dtype=wide)
            yield np.add(rest[0, -1], rest[-1, 0], dtype=wide) == taken
            yield np.add(rest[0, 1:-1], rest[-1, 1:-1], dtype=wide) == taken
            yield np.add(rest[1:-1, 0], rest[1:-1, -1], dtype=wide) == taken
            rest = rest[1:-1, 1:-1]
            checkpoint()

    return passing(magic & (len(cells) >= 3), checks(cells))


def multimagic_degrees(cells: Grid, magic: Flags) -> list[int]:
    """For each square, the largest d ≤ 8 for which the powers 1..d of its cells are magic."""

    def quick_checks() -> Iterator[Flags]:
        # A word may overflow here, but sums that are equal are still equal after that.
        lines = np.array([cells[0], cells.diagonal().T, cells[:, 0]])
        totals = np.add.reduce(lines * lines, axis=1) & 0xFFFFFFFF
        yield totals == totals[0]

    degrees: list[int] = magic.astype(int).tolist()
    for square in flagged(passing(magic, quick_checks())):  # hardly any square gets this far
        degrees[square] = _multimagic_degree(cells[..., square])
    return degrees


def _multimagic_degree(grid: Grid) -> int:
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
