"""A magic square that is never stored: any part of it is worked out when asked for."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import cached_property

import numpy as np
from numpy.typing import DTypeLike

from queensquare.core import arguments
from queensquare.core.errors import NotApplicable
from queensquare.core.results import aligned
from queensquare.core.squares.construction import numbering, random_squares, special_lessons
from queensquare.core.squares.construction.figures import Step, step_showing
from queensquare.core.squares.construction.methods import METHODS, Recipe, choose_method
from queensquare.core.squares.grid import BLOCK_CELLS, Grid, dtype_for, normal_constant, row_blocks
from queensquare.core.squares.rational import WHOLE, Number, Scale, ScaledGrid, as_text

# Made once, because np.arange releases the GIL. Waiting to get it back would cost a small request
# more than all its arithmetic.
_SMALL_INDEXES = np.arange(256, dtype=np.int32)
_SMALL_INDEXES.flags.writeable = False
_LARGEST_PRINTED, _CORNER_PRINTED = 100, 4


@dataclass(frozen=True)
class MagicSquare:
    """What `magic_square` returns. Its cells are of the same type as `start` and `step`."""

    order: int
    method: str
    start: Number
    step: Number
    seed: int | None
    # To reach a sum that consecutive numbers cannot, the largest `order × remainder` numbers are
    # each 1 higher. That leaves one gap in the numbers, and adds `remainder` to every line.
    remainder: int = 0

    @property
    def magic_constant(self) -> Number:
        n, (start, step) = self.order, self._whole_start_and_step
        return self.scale.number(n * start + (normal_constant(n) - n + self.remainder) * step)

    @property
    def bounds(self) -> tuple[Number, Number]:
        """The smallest and the largest cell."""
        low, high = self.numerator_bounds
        return self.scale.number(low), self.scale.number(high)

    def cells(self, rows: range | None = None, cols: range | None = None) -> Grid:
        """The whole square as a NumPy array, or the window that `rows` and `cols` cut from it."""
        cells = self._numerators(rows, cols)
        if self.scale == WHOLE:
            return cells
        return np.asarray(np.frompyfunc(self.scale.number, 1, 1)(cells))

    def blocks(self, rows: range | None = None, cols: range | None = None) -> Iterator[Grid]:
        """The same cells as `cells`, a few rows at a time. A bad window is refused at the call."""
        blocks = self.numerator_blocks(rows, cols)
        if self.scale == WHOLE:
            return blocks
        return map(np.frompyfunc(self.scale.number, 1, 1), blocks)

    def __array__(self, dtype: DTypeLike | None = None, copy: bool | None = None) -> Grid:
        return np.asarray(self.cells(), dtype)

    def __str__(self) -> str:
        """Aligned rows. Of a very large square only a corner, with dots where it goes on."""
        shown = range(self.order if self.order <= _LARGEST_PRINTED else _CORNER_PRINTED)
        rows = [[as_text(cell) for cell in row] for row in self.cells(shown, shown).tolist()]
        if len(rows) < self.order:
            rows = [*([*row, "..."] for row in rows), ["..."]]
        return aligned(rows)

    def scaled(self) -> ScaledGrid:
        """The whole square as integers over one denominator."""
        return ScaledGrid(self._numerators(None, None), self.scale)

    def explain(self) -> list[Step]:
        """The construction in steps. The last grid of the last step is the square itself."""
        shown = replace(self, start=1, step=1)
        steps = shown._lesson()
        if self.start != 1:
            shown = replace(shown, start=self.start)
            shift = self._whole_start_and_step[0] - self.scale.denominator
            amount = as_text(self.scale.number(abs(shift)))
            change = f"Add {amount} to" if shift > 0 else f"Subtract {amount} from"
            text = (
                f"{change} every cell, so that counting starts at "
                f"{as_text(self.start)}. Every line then sums to {as_text(shown.magic_constant)}."
            )
            steps.append(step_showing(text, Shifted=shown.cells()))
        if self.step != 1 and self.order > 1:
            text = (
                f"Count from {as_text(self.start)} in steps of {as_text(self.step)} in place of 1. "
                f"Every line then sums to {as_text(self.magic_constant)}."
            )
            steps.append(step_showing(text, Scaled=self.cells()))
        return steps

    # The work is done in whole numbers: the cells' numerators over the scale's denominator.

    @property
    def scale(self) -> Scale:
        return WHOLE if type(self.start) is type(self.step) is int else self._fractional_scale

    @cached_property
    def _fractional_scale(self) -> Scale:
        # A square of one cell takes no step.
        scale = Scale.of([self.start, self.step] if self.order > 1 else [self.start])
        return WHOLE if scale.denominator == 1 else scale

    @property
    def numerator_bounds(self) -> tuple[int, int]:
        start, step = self._whole_start_and_step
        last = start + step * (self.order**2 - (0 if self.remainder else 1))
        return min(start, last), max(start, last)

    def numerator_blocks(
        self, rows: range | None = None, cols: range | None = None
    ) -> Iterator[Grid]:
        down, across = map(self._indexes, (self._span(rows, "rows"), self._span(cols, "cols")))
        kind = dtype_for(*self.numerator_bounds)
        size = BLOCK_CELLS // 8 if kind is object or down.dtype == object else BLOCK_CELLS
        normal = (
            self._normal(down[block, None], across[None, :])
            for block in row_blocks(len(down), len(across), size)
        )
        return (np.ascontiguousarray(self._renumbered(cells), dtype=kind) for cells in normal)

    def _numerators(self, rows: range | None, cols: range | None) -> Grid:
        """The array is made first, so that one too large for the memory fails at once."""
        rows, cols = self._span(rows, "rows"), self._span(cols, "cols")
        shape = rows.stop - rows.start, cols.stop - cols.start
        cells, top = np.empty(shape, dtype_for(*self.numerator_bounds)), 0
        for block in self.numerator_blocks(rows, cols):
            cells[top : top + len(block)] = block
            top += len(block)
        return cells

    @property
    def _whole_start_and_step(self) -> tuple[int, int]:
        if type(self.start) is int and type(self.step) is int:
            return self.start, self.step
        return self.scale.numerator(self.start), self.scale.numerator(self.step)

    def _span(self, span: range | None, name: str) -> range:
        n = self.order
        span = range(n) if span is None else span
        if not isinstance(span, range):
            raise arguments.bad_argument(name, f"a range within 0:{n}", span)
        if not (0 <= span.start < span.stop <= n and span.step == 1):
            by = "" if span.step == 1 else f" in steps of {span.step}"
            raise NotApplicable(
                f"{name} must be a range within 0:{n}, not {span.start}:{span.stop}{by}.",
                parameter=name,
            )
        return span

    def _indexes(self, span: range) -> Grid:
        n = self.order
        if n <= len(_SMALL_INDEXES):
            return _SMALL_INDEXES[span.start : span.stop]
        return np.arange(span.start, span.stop, dtype=dtype_for(n * n + 1))

    def _normal(self, row: Grid, col: Grid) -> Grid:
        """The cells as they are when counting goes from 1 in steps of 1."""
        if (recipe := self._recipe) is None:
            found: Grid = self._stages[-1][row, col]
            return found
        if self.seed is not None:
            rows, cols = self._seeded_lines
            row, col = rows[row].astype(row.dtype), cols[col].astype(col.dtype)
            if self.seed & 4:
                row, col = col, row
        return recipe.formula(self.order, row, col)

    def _renumbered(self, normal: Grid) -> Grid:
        start, step = self._whole_start_and_step
        if (start, step) == (1, 1):
            return normal
        # Python's integers raise an error if they are cast to a word that is too small, so they
        # are left as they are here, and cast once they have been renumbered.
        kind = object if normal.dtype == object else dtype_for(*self.numerator_bounds, step)
        # A machine word may overflow on the way. The result is still right, since it fits.
        cells: Grid = (normal - 1).astype(kind) * step + start
        return cells

    def _lesson(self) -> list[Step]:
        if (recipe := self._recipe) is None:
            return special_lessons.random(self._stages)
        plain = replace(self, seed=None).cells()
        if self.order == 1:
            steps = [step_showing("One cell is all the lines at once.", Square=plain)]
        else:
            steps = recipe.lesson(plain)
        if self.seed is not None:
            text = (
                f"Seed {self.seed} turns the square and, where the method's promises allow, "
                "reorders its rows and columns. Every line keeps its sum."
            )
            steps.append(step_showing(text, Seeded=self.cells()))
        return steps

    @property
    def _recipe(self) -> Recipe | None:
        return METHODS[self.method].recipe

    @cached_property
    def _stages(self) -> list[Grid]:
        return random_squares.stages(self.order, self.seed or 0, self.remainder)

    @cached_property
    def _seeded_lines(self) -> tuple[Grid, Grid]:
        assert self.seed is not None and self._recipe is not None
        rows, cols = self._recipe.reindexing(self.order, self.seed)
        # The seed's last three bits pick one of the eight orientations.
        return rows[:: -1 if self.seed & 1 else 1], cols[:: -1 if self.seed & 2 else 1]


def magic_square(
    order: int,
    method: str | None = None,
    *,
    start: Number | None = None,
    step: Number | None = None,
    seed: int | None = None,
    magic_constant: Number | None = None,
) -> MagicSquare:
    """Build a magic square of the numbers start, start + step, and so on.

    Args:
        order: the number of rows: 1, or 3 and above.
        method: a name from `list_methods`. By default, the first that fits the order.
        start, step: exact numbers (int, Fraction or Decimal). Each is 1 by default.
        seed: any integer. It varies the square, in the same way in every release.
        magic_constant: the sum that every line must have. Give this or `start`, not both.

    Returns:
        A `MagicSquare`. No cell is worked out until `cells` or `blocks` asks for it.

    Raises:
        Refusal: if the order has no such square, the method does not fit the order, or an
            argument is invalid.

    >>> magic_square(3).cells().tolist()
    [[8, 1, 6], [3, 5, 7], [4, 9, 2]]
    >>> magic_square(10**15).cells(range(1), range(2)).tolist()
    [[1, 999999999999999999999999999999]]

    `magic_constant` decides the start. If that start would not be whole, and the caller named no
    step and no other method, `random` uses whole numbers with one gap (at orders 4 to 20).

    >>> magic_square(4, magic_constant=50).bounds, magic_square(4, magic_constant=51).bounds
    ((5, 20), (5, 21))
    """
    order = arguments.integer(order, "order")
    seed = None if seed is None else arguments.integer(seed, "seed")
    if not isinstance(method, str | None):
        raise arguments.bad_argument("method", "a method's name", method)
    # At order 3 the sum is three times the centre, so a gap cannot help.
    gap_allowed = step is None and method in (None, "random") and order > 3
    step = 1 if step is None else arguments.step(step)
    name = choose_method(order, method).name

    if magic_constant is None:
        given = start = 1 if start is None else arguments.number(start, "start")
    elif start is not None:
        raise NotApplicable("Give start or magic_constant, not both.", parameter="start")
    else:
        given = arguments.number(magic_constant, "magic_constant")
        shift, remainder = divmod(Fraction(given) - normal_constant(order), order)
        whole = remainder.denominator == 1
        if remainder and whole and gap_allowed and order in METHODS["random"].orders:
            return MagicSquare(order, "random", 1 + shift, 1, seed, int(remainder))
        start = numbering.start_for(order, given, step)
    return MagicSquare(order, name, *numbering.in_one_notation(start, step, given), seed)
