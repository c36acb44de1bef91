"""Step 5: a square's cells to exact numbers. A cell is a number and nothing else."""

from collections import Counter
from itertools import chain, product
from math import gcd

import numpy as np

from queensquare.core.cancellation import checkpoint
from queensquare.core.errors import NotASquare, quoted
from queensquare.core.squares.grid import Grid, bounds_of, dtype_for
from queensquare.core.squares.properties import line_sums
from queensquare.core.squares.rational import WHOLE, Number, Scale, ScaledGrid
from queensquare.formats.reading import marks, numbers
from queensquare.formats.reading.numbers import Notation, Ratio
from queensquare.formats.reading.reading import Reading
from queensquare.formats.reading.rows.bulk import PlainCells
from queensquare.formats.reading.rows.row import BRACKETS, SPACES, Row
from queensquare.formats.reading.shapes import Cells

Partial = list[list[Number | None]]

_EXACT, _DISPLAYED = Notation(), Notation(displayed=True)


def notation_of(square: list[Cells], rows: list[Row], notes: list[str]) -> Notation:
    """What the square's other cells, or else the form of its `rows`, make of a cell like 1,234."""
    if not rows:  # JSON's point is a decimal point, and its numbers are never rounded to fit
        return _EXACT
    unsure = [row for row in square if type(row) is list and not "".join(row).isdecimal()]
    texts = [cell for row in unsure for cell in row if "." in cell or "," in cell]
    if not texts or not (doubtful := set(map(numbers.doubtful_mark, texts)) - {""}):
        return _DISPLAYED
    separator = rows[-1].separator
    mark = numbers.decimal_mark_shown(texts) or "." * (separator in (",", BRACKETS))
    # Programs print every cell to the same places, or in columns of one width.
    is_aligned = len({row.length for row in rows[-len(square) :]}) == 1
    is_printed = separator == SPACES and (is_aligned or len(texts) == len(square) ** 2)
    if not mark and doubtful == {"."} and is_printed:
        notes.append("Took the points for decimal points, though they could mark thousands.")
        mark = "."
    return Notation(mark, displayed=True)


def scaled(square: list[Cells], notation: Notation, reading: Reading) -> ScaledGrid:
    """One array over the least denominator, in the narrowest type."""
    n, max_digits = len(square), reading.settings.max_cell_digits
    if PlainCells not in map(type, square):
        tops, scale = _numerators([*chain(*square)], 0, n, notation, reading)
        kind = _checked_type(n, min(tops), max(tops), scale.denominator, reading)
        return ScaledGrid(np.array(tops, kind).reshape(n, n), scale)
    rows = [
        row if type(row) is PlainCells else _parsed(row, r, notation, reading)
        for r, row in enumerate(square)
    ]
    if max_digits > 9 and all([r.denominator == 1 and r.numerators.itemsize == 4 for r in rows]):
        return ScaledGrid(np.concatenate([row.numerators for row in rows]).reshape(n, n))
    common = numbers.common_denominator(map(_least_denominator, rows), max_digits)
    reading.spend(2 * n)
    low = high = 0
    for row in rows:
        checkpoint()
        least, most = (bound * common // row.denominator for bound in bounds_of(row.numerators))
        low, high = min(low, least), max(high, most)
    grid: Grid = np.empty((n, n), _checked_type(n, low, high, common, reading))
    for r, row in enumerate(rows):
        checkpoint()
        grid[r] = numbers.rescaled(row.numerators, common, row.denominator)
    return ScaledGrid(grid, Scale(common, any(row.has_fractions for row in rows)))


def partial(square: list[Cells], notation: Notation, reading: Reading) -> Partial:
    """The cells as they are written, with None for a blank."""
    reading.spend(len(square) ** 2 / 4)
    used = Counter(cell for row in square for cell in row if marks.is_blank(cell))
    for mark, count in used.items():
        if count > 1 and marks.is_letter(mark) and len(used) > 1:
            raise NotASquare(
                f"has the letter {mark} {count} times, beside other blanks. Its cells may be meant "
                "to be equal, which cannot be asked. If they are not, write each blank as _."
            )
    result: Partial = [
        [
            None if cell in used else numbers.as_written(*_ratio(cell, r, c, notation, reading))
            for c, cell in enumerate(row)
        ]
        for r, row in enumerate(square)
    ]
    denominators = (cell.as_integer_ratio()[1] for row in result for cell in row if cell)
    numbers.common_denominator(denominators, reading.settings.max_cell_digits)
    return result


def without_zeros(square: Partial, notes: list[str], always: bool = False) -> Partial:
    """With None for each 0: `always`, or with a note where the zeros look like blanks."""
    if not always:
        if not _zeros_are_blanks(square):
            return square
        notes.append("Took each 0 for a blank. With numbers=any, 0 is a number.")
    return [[cell or None for cell in row] for row in square]


def _zeros_are_blanks(square: Partial) -> bool:
    """If the grid has no other blank and no negative cell, and is all zeros or is not magic."""
    cells = [cell for row in square for cell in row]
    if 0 not in cells or any(cell is None or cell < 0 for cell in cells):
        return False
    scale = Scale.of(filter(None, cells))
    grid = np.array([[scale.numerator(cell or 0) for cell in row] for row in square], object)
    return not any(cells) or not line_sums(grid).magic


def no_number(cell: str, r: int, c: int, why: str | None = None) -> NotASquare:
    """The problem of a cell, at a row and a column from 0."""
    where = f"in row {r + 1}, column {c + 1}"
    if not cell or cell == "null":
        return NotASquare(f"has an empty cell {where}.", row=r, col=c)
    if cell in ("_", "?"):
        return NotASquare(f"has a cell left blank {where}.", row=r, col=c)
    if cell in marks.WHY_NO_NUMBER:
        return NotASquare(f"has, {where}, {marks.WHY_NO_NUMBER[cell]}.", row=r, col=c)
    return NotASquare(
        f"has {quoted(cell)} {where}, which {why or 'is not a number'}.", row=r, col=c
    )


def _checked_type(order: int, low: int, high: int, denominator: int, reading: Reading) -> type:
    reading.settings.max_cell_digits.check_digits(max(-low, high) // denominator, "a cell")
    if (kind := dtype_for(low, high)) is object:
        reading.count_square(order, big=True)
    return kind


def _parsed(row: Cells, r: int, notation: Notation, reading: Reading) -> PlainCells:
    tops, scale = _numerators(list(row), r, len(row), notation, reading)
    array = np.array(tops, dtype_for(min(tops), max(tops)))
    return PlainCells(array, scale.denominator, scale.wrote_fractions)


def _numerators(
    cells: list[str], top: int, width: int, notation: Notation, reading: Reading
) -> tuple[list[int], Scale]:
    """The cells of whole rows from row `top` on, over their least denominator."""
    if "_" not in "".join(cells):  # but for that, `int` reads a whole number as we would
        try:
            return list(map(int, cells)), WHOLE
        except ValueError:
            pass
    places = product(range(top, top + len(cells) // width), range(width))
    ratios = [
        _ratio(cell, r, c, notation, reading) for cell, (r, c) in zip(cells, places, strict=True)
    ]
    tops, bottoms, are_fractions = zip(*ratios, strict=True)
    common = numbers.common_denominator(bottoms, reading.settings.max_cell_digits)
    numerators = [top * (common // bottom) for top, bottom in zip(tops, bottoms, strict=True)]
    return numerators, Scale(common, any(are_fractions))


def _ratio(cell: str, r: int, c: int, notation: Notation, reading: Reading) -> Ratio:
    max_digits = reading.settings.max_cell_digits
    if cell.isdecimal() and len(cell) <= max_digits:
        return int(cell), 1, False
    reading.spend(1.5)
    ratio = numbers.read_ratio(cell.strip(), notation, max_digits)
    if not isinstance(ratio, tuple):
        raise no_number(cell, r, c, ratio)
    return ratio


def _least_denominator(row: PlainCells) -> int:
    if row.denominator == 1:
        return 1
    return row.denominator // gcd(row.denominator, int(np.gcd.reduce(row.numerators)))
