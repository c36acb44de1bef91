"""Ways to write a square down, and short calls to read it back."""

import io
from fractions import Fraction

import numpy as np

from queensquare.formats.reading import read_partial, read_square, read_squares
from queensquare.settings import Settings
from tests.known_squares import rows

SQUARE = rows("1 15 14 4/12 6 7 9/8 10 11 5/13 3 2 16")
FLAT = sum(SQUARE, [])
DEFAULTS = Settings()


def encoded(body):
    return body.encode() if isinstance(body, str) else body


def true_cells(square):
    over = square.scale.denominator
    return [[Fraction(cell, over) for cell in row] for row in square.numerators.tolist()]


def read(body, settings=DEFAULTS):
    square, notes = read_square(encoded(body), settings, settings.max_body_order)
    return true_cells(square), notes


def read_all(body, settings=DEFAULTS):
    return [true_cells(square) for square, _ in read_squares(encoded(body), settings)]


def read_blanks(body, zero="guess"):
    return read_partial(encoded(body), DEFAULTS, zero)


def table(separator=",", cell="{}", line="{}", end="\n", square=SQUARE):
    """`line` may use the row's {index} from 0, its {number} from 1, and its {total}."""
    return "".join(
        line.format(separator.join(map(cell.format, row)), index=r, number=r + 1, total=sum(row))
        + end
        for r, row in enumerate(square)
    )


def npy(array, **options):
    np.save(file := io.BytesIO(), array, **options)
    return file.getvalue()
