"""Ways to write a square down, and short calls to read it back."""

import io
from fractions import Fraction

import numpy as np

from queensquare.core.errors import Refusal
from queensquare.formats.reading import File, only_square, read_puzzles, read_squares, without_zeros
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


def read(body, settings=DEFAULTS, order=None):
    """The one square, and its notes."""
    square, entry = only_square(read_squares([File(encoded(body))], settings, order))
    return true_cells(square), entry.notes


def read_all(body, settings=DEFAULTS, order=None):
    """Every square, if no entry has a problem."""
    found = read_squares([File(encoded(body))], settings, order)
    for entry in found:
        if isinstance(entry.square, Refusal):
            raise entry.square
    return [true_cells(entry.square) for entry in found]


def read_blanks(body, zero="guess", order=None):
    square, entry = only_square(read_puzzles([File(encoded(body))], DEFAULTS, order))
    if zero != "number":
        square = without_zeros(square, entry.notes, always=zero == "blank")
    return square, entry.notes


def entries(body, order=None, blanks=False):
    """Each entry's name, and its cells or the words of its problem."""
    files = body if isinstance(body, list) else [File(encoded(body))]

    def shown(square):
        return (
            str(square) if isinstance(square, Refusal) else square if blanks else true_cells(square)
        )

    found = (read_puzzles if blanks else read_squares)(files, DEFAULTS, order)
    return [(entry.name, shown(entry.square)) for entry in found]


def named(case):
    """A test's name, from the beginning of its body."""
    if isinstance(case, bytes):
        case = {b"PK": "workbook", b"\x93N": "npy"}.get(case[:2]) or case.decode(errors="replace")
    return " ".join(case[:50].split()) if isinstance(case, str) else ""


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
