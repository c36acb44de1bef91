"""A grid as JSON, CSV, aligned text or .npy, written a block of rows at a time."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from io import BytesIO
from itertools import chain

import msgspec
import numpy as np
import orjson

from queensquare.core.errors import NotApplicable
from queensquare.core.squares.grid import Grid, dtype_for, row_blocks


@dataclass(frozen=True)
class Sheet:
    """A grid on its way out. What is known of it beforehand lets every format be streamed."""

    height: int
    width: int
    bounds: tuple[int, int]  # no cell lies outside them
    blocks: Iterable[Grid]

    @classmethod
    def of(cls, grid: Grid) -> "Sheet":
        bounds = int(grid.min()), int(grid.max())
        blocks = (
            np.ascontiguousarray(grid[rows], dtype=dtype_for(*bounds))
            for rows in row_blocks(*grid.shape)
        )
        return cls(grid.shape[0], grid.shape[1], bounds, blocks)

    @property
    def cell_width(self) -> int:
        return max(len(str(bound)) for bound in self.bounds)


def _array(cells: Grid, sheet: Sheet) -> bytes:
    if cells.dtype == object:
        return msgspec.json.encode(cells.tolist())  # orjson stops at 64 bits
    if sheet.bounds[0] >= 0:
        cells = cells.view(f"u{cells.itemsize}")  # which orjson writes much faster
    return orjson.dumps(cells, option=orjson.OPT_SERIALIZE_NUMPY)


def as_json(sheet: Sheet, members: bytes, strings: bool) -> Iterator[bytes]:
    """The JSON object `members`, with the grid added as `square`."""
    before = members[:-1] + b',"square":['
    for block in sheet.blocks:
        rows = _array(block, sheet)
        if strings:
            rows = b'[["%b"]]' % rows[2:-2].replace(b",", b'","').replace(b']","[', b'"],["')
        yield b"".join((before, memoryview(rows)[1:-1]))
        before = b","
    yield b"]}\n"


def as_csv(sheet: Sheet) -> Iterator[bytes]:
    for block in sheet.blocks:
        yield b"\n".join([*(memoryview(_array(row, sheet))[1:-1] for row in block), b""])


def as_text(sheet: Sheet) -> Iterator[bytes]:
    line = b" ".join([b"%%%dd" % sheet.cell_width] * sheet.width) + b"\n"
    for block in sheet.blocks:
        yield b"".join([line % tuple(row) for row in block.tolist()])


def as_npy(sheet: Sheet) -> Iterator[bytes]:
    """As 32-bit integers where they fit, else 64-bit. Refused before the first byte otherwise."""
    if (kind := dtype_for(*sheet.bounds)) is object:
        raise NotApplicable(
            "npy cannot hold values beyond 64 bits. Ask for json, csv or text.", parameter="format"
        )
    header, shape = BytesIO(), (sheet.height, sheet.width)
    np.lib.format.write_array_header_1_0(
        header, {"descr": np.dtype(kind).str, "fortran_order": False, "shape": shape}
    )
    return chain([header.getvalue()], (block.tobytes() for block in sheet.blocks))
