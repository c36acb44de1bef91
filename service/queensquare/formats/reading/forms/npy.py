"""NumPy's .npy files of integers or whole floats. Nothing is ever unpickled."""

from io import BytesIO
from math import isqrt, prod

import numpy as np

from queensquare.core.errors import NotASquare, Unreadable
from queensquare.core.squares.grid import Grid, dtype_for, row_blocks
from queensquare.formats.reading.job import Job
from queensquare.formats.reading.rows import NUMBER, Row
from queensquare.formats.reading.squares import Square

MAGIC = b"\x93NUMPY"


def read(body: bytes, job: Job) -> list[Square]:
    file = BytesIO(body)
    try:
        major, _ = np.lib.format.read_magic(file)
        header = np.lib.format.read_array_header_1_0, np.lib.format.read_array_header_2_0
        shape, by_columns, dtype = header[major > 1](file)
    except Exception:  # the header is Python source, and its parser fails in many ways
        raise Unreadable("The header of the .npy file is damaged.") from None
    if dtype.kind not in "iuf":
        raise Unreadable(f"A .npy file must hold integers or floats, not {dtype.name}.")
    if any(not 0 <= side < 2**63 for side in shape):
        raise Unreadable("The .npy file has an impossible shape.")
    count = shape[0] if len(shape) == 3 else 1
    order = isqrt(prod(shape) // max(count, 1))
    if not order or shape not in ((order, order), (order * order,), (count, order, order)):
        raise NotASquare(f"The array's shape is {shape[:8]}, which is not square.")
    job.check_order(order)
    job.check_count(count)
    job.check_cells(prod(shape))
    size, expected = len(body) - file.tell(), prod(shape) * dtype.itemsize
    if size != expected:
        raise Unreadable(f"The .npy file has {size} bytes of data, where {expected} are expected.")

    cells = np.frombuffer(body, dtype, offset=file.tell())
    cells = cells.reshape(shape, order="F" if by_columns else "C").reshape(count, order, order)
    if dtype.kind == "f":
        for grid in cells:
            _check_whole(grid)
    low, high = int(cells.min()), int(cells.max())
    job.settings.max_cell_digits.check_digits(max(-low, high), "a cell")
    kind, kinds = dtype_for(low, high), NUMBER * order
    job.check_cells(cells.size, big=cells.size * (kind is object))
    cells = np.frompyfunc(int, 1, 1)(cells) if kind is object else cells.astype(kind, copy=False)
    return [Square([Row(1, kinds, row) for row in grid]) for grid in cells]


def _check_whole(cells: Grid) -> None:
    for rows in row_blocks(*cells.shape):
        with np.errstate(invalid="ignore"):
            flawed = ~(np.mod(cells[rows], 1) == 0)
        if flawed.any():
            r, c = divmod(rows.start * len(cells) + int(flawed.argmax()), len(cells))
            why = f"Row {r}, column {c}: {cells[r, c]!s} is not a whole number."
            why += " Floats are seldom exact: send decimals as text or JSON."
            raise NotASquare(why, row=r, col=c)
