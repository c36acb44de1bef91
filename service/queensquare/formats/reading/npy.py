"""NumPy's .npy files of integers or whole floats. Nothing is ever unpickled."""

from io import BytesIO
from math import isqrt, prod

import numpy as np

from queensquare.core.errors import NotASquare, Unreadable
from queensquare.core.squares.grid import Grid, dtype_for, row_blocks
from queensquare.formats.reading.rows import Frame, Job

MAGIC = b"\x93NUMPY"


def read(body: bytes, job: Job) -> Frame:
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
    order = isqrt(prod(shape))
    if not order or shape not in ((order, order), (order * order,)):
        raise NotASquare(f"The array's shape is {shape[:8]}, which is not square.")
    job.check_order(order)
    size, expected = len(body) - file.tell(), order * order * dtype.itemsize
    if size != expected:
        raise Unreadable(f"The .npy file has {size} bytes of data, where {expected} are expected.")

    cells = np.frombuffer(body, dtype, offset=file.tell()).reshape(order, order)
    cells = cells.T if by_columns and len(shape) == 2 else cells
    if dtype.kind == "f":
        _check_whole(cells)
    low, high = int(cells.min()), int(cells.max())
    if max(-low, high) >= 10**job.settings.max_cell_digits:
        raise job.too_long()
    kind = dtype_for(low, high)
    job.check_order(order, big=kind is object)
    if kind is object:
        return Frame(np.array([[int(cell) for cell in row] for row in cells], dtype=object), [])
    return Frame(np.ascontiguousarray(cells, dtype=kind), [])


def _check_whole(cells: Grid) -> None:
    for rows in row_blocks(*cells.shape):
        with np.errstate(invalid="ignore"):
            flawed = ~(np.mod(cells[rows], 1) == 0)
        if flawed.any():
            r, c = divmod(rows.start * len(cells) + int(flawed.argmax()), len(cells))
            why = f"Row {r}, column {c}: {cells[r, c]!s} is not a whole number."
            raise NotASquare(why, row=r, col=c)
