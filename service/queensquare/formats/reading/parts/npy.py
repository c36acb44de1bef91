"""NumPy's .npy files of integers or whole floats. Nothing is ever unpickled."""

from collections.abc import Iterator
from io import BytesIO
from math import isqrt, prod

import numpy as np

from queensquare.core.errors import NotASquare, Unreadable
from queensquare.core.squares.grid import Grid, bounds_of, dtype_for, row_blocks
from queensquare.formats.reading.parts.part import Array, Part
from queensquare.formats.reading.reading import Reading
from queensquare.formats.reading.rows.bulk import PlainCells

SIGNATURE = b"\x93NUMPY"


def parts(body: bytes, reading: Reading) -> Iterator[Part]:
    """The header is checked first, since `numpy.load` allocates whatever it claims."""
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
        yield Part(NotASquare(f"has the shape {shape[:8]}, which is not square."))
        return
    reading.check_order(order)
    reading.check_count(count)
    size, expected = len(body) - file.tell(), prod(shape) * dtype.itemsize
    if size != expected:
        raise Unreadable(f"The .npy file has {size} bytes of data, where {expected} are expected.")
    reading.count_plain(prod(shape))
    cells = np.frombuffer(body, dtype, offset=file.tell())
    cells = cells.reshape(shape, order="F" if by_columns else "C").reshape(count, order, order)
    for number, grid in enumerate(cells, 1):
        content = (dtype.kind == "f" and _inexact_float(grid)) or _array(grid, reading)
        yield Part(content, subject=f"Item {number}" * (count > 1))


def _array(grid: Grid, reading: Reading) -> Array:
    kind = dtype_for(*bounds_of(grid))
    reading.check_cells(0, big=grid.size * (kind is object))
    return Array([PlainCells(row) for row in grid.astype(kind, copy=False)], is_item=True)


def _inexact_float(grid: Grid) -> NotASquare | None:
    # From here on a float cannot tell one whole number from the next.
    too_large = 2.0 ** (min(np.finfo(grid.dtype).nmant, 62) + 1)
    for rows in row_blocks(*grid.shape):
        with np.errstate(invalid="ignore"):
            flawed = ~(np.mod(grid[rows], 1) == 0) | (np.abs(grid[rows]) >= too_large)
        if flawed.any():
            r, c = divmod(rows.start * len(grid) + int(flawed.argmax()), len(grid))
            return NotASquare(
                f"has the float {grid[r, c]!s} in row {r + 1}, column {c + 1}, which may not be "
                "exact. Save integers, or send the numbers as text or JSON.",
                row=r,
                col=c,
            )
    return None
