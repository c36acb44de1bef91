"""A grid as JSON, CSV, aligned text or .npy, written a block of rows at a time."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from io import BytesIO
from itertools import chain
from sys import getsizeof

import msgspec
import numpy as np
import orjson

from queensquare.core.errors import NotApplicable
from queensquare.core.squares import rational
from queensquare.core.squares.grid import Grid, blocks_of, bounds_of, dtype_for
from queensquare.core.squares.rational import WHOLE, Number, Scale, ScaledGrid
from queensquare.formats.writing import digits


@dataclass(frozen=True)
class OutputGrid:
    """A grid to be written. Its size and bounds are known before its cells, so it can stream."""

    height: int
    width: int
    bounds: tuple[int, int]  # no numerator lies outside them
    blocks: Iterable[Grid]  # of numerators, with None for a blank
    scale: Scale = WHOLE
    has_blanks: bool = False
    stored_bytes: int = 0  # what stays in memory until the last block is written

    @classmethod
    def of(cls, square: Grid | ScaledGrid) -> "OutputGrid":
        """A grid that is in memory as an array."""
        scaled = square if isinstance(square, ScaledGrid) else ScaledGrid(square)
        cells = scaled.numerators
        bounds = bounds_of(cells)
        blocks = (np.ascontiguousarray(block, dtype_for(*bounds)) for block in blocks_of(cells))
        stored = cells.size * (
            cells.itemsize + (cells.dtype == object) * max(map(getsizeof, bounds))
        )
        return cls(len(cells), cells.shape[1], bounds, blocks, scaled.scale, stored_bytes=stored)

    @classmethod
    def of_rows(cls, rows: Sequence[Sequence[Number | None]]) -> "OutputGrid":
        """A small grid, in which None is a blank."""
        numbers = [cell for row in rows for cell in row if cell is not None]
        scale = Scale.of(numbers)
        numerators = [scale.numerator(number) for number in numbers]
        bounds = min(numerators, default=0), max(numerators, default=0)
        has_blanks = len(numbers) < sum(map(len, rows))
        block = np.array(
            [[None if cell is None else scale.numerator(cell) for cell in row] for row in rows],
            dtype=object if has_blanks else dtype_for(*bounds),
        )
        return cls(len(rows), len(rows[0]), bounds, [block], scale, has_blanks, block.nbytes)

    @property
    def cell_width(self) -> int:
        """The most characters that a cell may have."""
        denominator, places = self.scale.denominator, self.scale.decimal_places
        if denominator == 1 or places is None:
            tail = len(f"/{denominator}") if denominator > 1 else 0
            return max(len(str(bound)) for bound in self.bounds) + tail
        heads = (len(str(abs(bound) // denominator)) + (bound < 0) for bound in self.bounds)
        return max(heads) + 1 + places

    @property
    def big(self) -> bool:
        """Whether it needs numbers past 64 bits, so that Python writes it a cell at a time."""
        places = self.scale.decimal_places or 0
        return dtype_for(*self.bounds, self.scale.denominator, 2 * 10**places) is object

    def cell_text(self, numerator: int | None, blank: str = "") -> str:
        return blank if numerator is None else rational.as_text(self.scale.number(numerator))


def as_json(grid: OutputGrid, members: bytes, strings: bool) -> Iterator[bytes]:
    """The JSON object `members`, with the grid added as `square`."""
    before = members[:-1] + b',"square":['
    for block in grid.blocks:
        if strings or grid.scale.denominator > 1:
            rows = memoryview(_json_strings(block, grid))
        else:
            rows = memoryview(_json_array(block, grid))[1:-1]
        yield b"".join((before, rows))
        before = b","
    yield b"]}\n"


def as_csv(grid: OutputGrid) -> Iterator[bytes]:
    """A line for each row, with an empty field for a blank."""
    for block in grid.blocks:
        yield b"\n".join([*_csv_rows(block, grid), b""])


def as_text(grid: OutputGrid) -> Iterator[bytes]:
    """Columns aligned to the right, with `_` for a blank."""
    width = grid.cell_width
    for block in grid.blocks:
        if grid.big or grid.has_blanks:
            texts = ([grid.cell_text(cell, "_") for cell in row] for row in block.tolist())
            line = " ".join([f"%{width}s"] * grid.width) + "\n"
            yield "".join([line % tuple(row) for row in texts]).encode()
        else:
            yield _lines(block, grid, b" ")


def as_npy(grid: OutputGrid) -> Iterator[bytes]:
    """As 32-bit integers where they fit, else 64-bit. Raises `Refusal` if neither will do."""
    for refused, what in (
        (grid.scale.denominator > 1, "numbers that are not whole"),
        (grid.has_blanks, "blanks"),
        (grid.big, "values beyond 64 bits"),
    ):
        if refused:
            message = f"npy cannot hold {what}. Ask for json, csv or text."
            raise NotApplicable(message, parameter="format")
    kind = np.dtype(dtype_for(*grid.bounds))
    header, shape = BytesIO(), (grid.height, grid.width)
    np.lib.format.write_array_header_1_0(
        header, {"descr": kind.str, "fortran_order": False, "shape": shape}
    )
    return chain([header.getvalue()], (block.tobytes() for block in grid.blocks))


def _json_array(cells: Grid, grid: OutputGrid) -> bytes:
    if cells.dtype == object:
        return msgspec.json.encode(cells.tolist())  # orjson stops at 64 bits
    if grid.bounds[0] >= 0:
        cells = cells.view(f"u{cells.itemsize}")  # which orjson writes much faster
    return orjson.dumps(cells, option=orjson.OPT_SERIALIZE_NUMPY)


def _json_strings(block: Grid, grid: OutputGrid) -> bytes | memoryview:
    """The rows as JSON arrays of strings, separated by commas."""
    if grid.scale.denominator == 1 and block.dtype != object and block.all():
        kind = dtype_for(*(100 * bound for bound in grid.bounds))
        if kind is not object:
            return _zeros_to_quotes(_json_array(np.multiply(block, 100, dtype=kind), grid))
    rows = b'"],["'.join(row.replace(b",", b'","') for row in _csv_rows(block, grid))
    rows = b'["%b"]' % rows
    return rows.replace(b'""', b"null") if grid.has_blanks else rows


def _zeros_to_quotes(array: bytes) -> memoryview:
    """Quote the numbers of a JSON array, which were multiplied by 100 to make room. None may be 0.

    Inserting quotes is slower than overwriting: order 4,000 as strings then takes 40% longer.

    >>> bytes(_zeros_to_quotes(b"[[100,-2000],[300,400]]"))
    b'["1","-20"],["3","4"]'
    """
    old = np.frombuffer(array, dtype=np.uint8)
    commas = (old == ord(",")).view(np.uint8)
    # Each `00,` becomes `","`. Subtracting is several times quicker than assigning by a mask.
    new = old - commas * (ord(",") - ord('"'))
    new[:-1] -= commas[1:] * (ord("0") - ord(","))
    new[:-2] -= commas[2:] * (ord("0") - ord('"'))
    row_ends = np.flatnonzero(old[:-2] == ord("]"))
    new[row_ends[:, None] + np.arange(-2, 3)] = list(b'"],["')
    new[1], new[-4:-2] = ord('"'), list(b'"]')
    return memoryview(new)[:-2]


def _csv_rows(block: Grid, grid: OutputGrid) -> list[bytes]:
    if grid.scale.denominator == 1 and not grid.has_blanks:
        return [_json_array(row, grid)[1:-1] for row in block]
    if grid.big or grid.has_blanks:
        return [",".join(map(grid.cell_text, row)).encode() for row in block.tolist()]
    return _lines(block, grid, b",").translate(None, b" ").splitlines()


def _lines(block: Grid, grid: OutputGrid, separator: bytes) -> bytes:
    """Cells padded to one width, each followed by the separator or by the end of its line."""
    if grid.scale.denominator == 1:
        fields = digits.integers(block, grid.cell_width, separator)
    else:
        fields = digits.rationals(block, grid.scale, grid.cell_width, separator)
    fields[:, -1, -1] = ord("\n")
    return fields.tobytes()
