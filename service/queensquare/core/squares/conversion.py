"""Converting a caller's square to whole numbers over one denominator, and back."""

from collections.abc import Sequence
from math import gcd
from typing import Protocol

import numpy as np

from queensquare.core import arguments
from queensquare.core.errors import NotApplicable, NotASquare
from queensquare.core.squares.grid import (
    Grid,
    as_array,
    as_grid,
    holds_integers,
    mapped,
    narrowed,
)
from queensquare.core.squares.rational import WHOLE, Number, Scale, ScaledGrid


class Scalable(Protocol):
    """A `MagicSquare`, or anything else that can give itself as a `ScaledGrid`."""

    def scaled(self) -> ScaledGrid: ...


Square = Grid | Sequence[Sequence[Number]] | ScaledGrid | Scalable


def as_scaled(square: object) -> ScaledGrid:
    """Check a `Square`, and give it over its least denominator, in the narrowest type.

    >>> from fractions import Fraction
    >>> scaled = as_scaled([[Fraction(1, 2), 1], [Fraction(2, 3), 0]])
    >>> scaled.numerators.tolist(), scaled.scale.denominator
    ([[3, 6], [4, 0]], 6)
    """
    if type(square) is ScaledGrid and _is_whole_and_narrow(square):
        return square  # as the reader gives them, thousands at a time
    if callable(convert := getattr(type(square), "scaled", None)):
        square = convert(square)
    if isinstance(square, ScaledGrid):
        return _in_lowest_terms(as_grid(square.numerators), square.scale)
    cells = as_array(square)
    if holds_integers(cells):
        return ScaledGrid(narrowed(cells))
    numbers = [_number(cell, *divmod(k, len(cells))) for k, cell in enumerate(cells.flat)]
    scale = Scale.of(numbers)
    numerators = np.array([scale.numerator(number) for number in numbers], dtype=object)
    return ScaledGrid(narrowed(numerators.reshape(cells.shape)), scale)


def true_cells(square: ScaledGrid) -> Grid:
    """A new array: of integers if the square is whole, else of Fractions or of Decimals."""
    if square.scale.denominator == 1:
        return square.numerators.copy()
    return mapped(np.frompyfunc(square.scale.number, 1, 1), square.numerators.astype(object))


def _is_whole_and_narrow(square: ScaledGrid) -> bool:
    """Whether it is a square of integers in the narrowest type, so that no cell needs a look."""
    cells, whole = square.numerators, square.scale is WHOLE or square.scale == WHOLE
    if not whole or type(cells) is not np.ndarray or cells.dtype != np.int32:
        return False
    return cells.ndim == 2 and cells.shape[0] == cells.shape[1] > 0


def _number(cell: object, row: int, col: int) -> Number:
    try:
        return arguments.number(cell, f"Cell ({row}, {col})")
    except NotApplicable as refusal:
        raise NotASquare(str(refusal), row=row, col=col) from None


def _in_lowest_terms(numerators: Grid, scale: Scale) -> ScaledGrid:
    if not isinstance(scale, Scale):
        raise arguments.bad_argument("scale", "a Scale", scale)
    denominator = arguments.integer(scale.denominator, "denominator", minimum=1)
    common = denominator
    for row in numerators if common > 1 else ():
        if (common := gcd(common, *row.tolist())) == 1:  # as a rule, in the first row
            break
    if common > 1:
        numerators = narrowed(mapped(lambda block: block // common, numerators.astype(object)))
    return ScaledGrid(numerators, Scale(denominator // common, scale.wrote_fractions))
