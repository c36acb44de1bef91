"""A magic square that is never stored: any part of it is worked out when asked for."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from queensquare.core.errors import NotApplicable
from queensquare.core.squares.construction.lessons import Step, step_showing
from queensquare.core.squares.construction.methods import METHODS, choose_method
from queensquare.core.squares.grid import BLOCK_CELLS, Grid, dtype_for, row_blocks


@dataclass(frozen=True)
class MagicSquare:
    """What `magic_square` returns."""

    order: int
    method: str
    start: int
    step: int
    seed: int | None

    @property
    def magic_constant(self) -> int:
        return self.order * sum(self.bounds) // 2

    @property
    def bounds(self) -> tuple[int, int]:
        """The smallest and the largest cell."""
        last = self.start + self.step * (self.order**2 - 1)
        return min(self.start, last), max(self.start, last)

    def cells(self, rows: range | None = None, cols: range | None = None) -> Grid:
        """The whole square, or a window of it."""
        return np.concatenate(list(self.blocks(rows, cols)))

    def blocks(self, rows: range | None = None, cols: range | None = None) -> Iterator[Grid]:
        """The same cells, a few rows at a time. A bad window is refused before the first."""
        down, across = self._indexes(rows, "rows"), self._indexes(cols, "cols")
        kind = dtype_for(*self.bounds)
        size = BLOCK_CELLS // 8 if kind is object else BLOCK_CELLS
        return (
            np.ascontiguousarray(self._evaluate(down[block, None], across[None, :]), dtype=kind)
            for block in row_blocks(len(down), len(across), size)
        )

    def _indexes(self, span: range | None, name: str) -> Grid:
        n = self.order
        span = range(n) if span is None else span
        if not (0 <= span.start < span.stop <= n and span.step == 1):
            raise NotApplicable(
                f"{name} must be a range within 0:{n}, not {span.start}:{span.stop}.",
                parameter=name,
            )
        return np.arange(span.start, span.stop, dtype=dtype_for(n * n + 1))

    @cached_property
    def _seeded_lines(self) -> tuple[Grid, Grid]:
        assert self.seed is not None
        rows, cols = METHODS[self.method].reindexing(self.order, self.seed)
        # The seed's last three bits pick one of the eight orientations.
        return rows[:: -1 if self.seed & 1 else 1], cols[:: -1 if self.seed & 2 else 1]

    def _evaluate(self, row: Grid, col: Grid) -> Grid:
        if self.seed is not None:
            rows, cols = self._seeded_lines
            row, col = rows[row].astype(row.dtype), cols[col].astype(col.dtype)
            if self.seed & 4:
                row, col = col, row
        cells = METHODS[self.method].formula(self.order, row, col)
        if (self.start, self.step) != (1, 1):
            # The product may wrap, but then the sum wraps back: the result is known to fit.
            cells = (cells - 1).astype(dtype_for(*self.bounds, self.step)) * self.step + self.start
        return cells


def magic_square(
    order: int, method: str | None = None, *, start: int = 1, step: int = 1, seed: int | None = None
) -> MagicSquare:
    """The magic square of start, start + step, … that a method builds.

    >>> magic_square(3).cells().tolist()
    [[8, 1, 6], [3, 5, 7], [4, 9, 2]]
    >>> magic_square(10**15).cells(range(1), range(2)).tolist()
    [[1, 999999999999999999999999999999]]
    """
    if step == 0:
        raise NotApplicable("step must not be 0.", parameter="step")
    return MagicSquare(order, choose_method(order, method).name, start, step, seed)


def explain(square: MagicSquare) -> list[Step]:
    """The construction in steps. The last grid of the last step is the square itself."""
    shown = replace(square, start=1, step=1, seed=None)
    if square.order == 1:
        steps = [step_showing("One cell is all the lines at once.", Square=shown.cells())]
    else:
        steps = METHODS[square.method].lesson(shown.cells())
    if square.seed is not None:
        shown = replace(shown, seed=square.seed)
        text = (
            f"Seed {square.seed} turns the square and, where the method's promises allow, "
            "reorders its rows and columns. Every line keeps its sum."
        )
        steps.append(step_showing(text, Seeded=shown.cells()))
    if square.start != 1:
        shown = replace(shown, start=square.start)
        text = f"Add {square.start - 1} to every cell, so that counting starts at {square.start}."
        steps.append(step_showing(text, Shifted=shown.cells()))
    if square.step != 1:
        text = f"Count from {square.start} in steps of {square.step} in place of 1."
        steps.append(step_showing(text, Scaled=square.cells()))
    return steps
