"""A grid as JSON, CSV, aligned text or .npy, written a block of rows at a time."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from io import BytesIO
from itertools import chain

import msgspec
import numpy as np
import orjson

from queensquare.core.errors import NotApplicable
from queensquare.core.squares import rational
from queensquare.core.squares.grid import Grid, blocks_of, bounds_of, dtype_for
from queensquare.core.squares.rational import WHOLE, Number, Scale, ScaledGrid
from queensquare.formats.writing import digits


@dataclass(frozen=True)
class Sheet:
    """A grid on its way out. What is known of it beforehand lets every format be streamed."""

    height: int
    width: int
    bounds: tuple[int, int]  # no numerator lies outside them
    blocks: Iterable[Grid]  # of numerators, with None for a blank
    scale: Scale = WHOLE
    has_blanks: bool = False

    @classmethod
    def of(cls, square: Grid | ScaledGrid) -> "Sheet":
        scaled = square if isinstance(square, ScaledGrid) else ScaledGrid(square)
        grid = scaled.numerators
        bounds = bounds_of(grid)
        blocks = (np.ascontiguousarray(block, dtype_for(*bounds)) for block in blocks_of(grid))
        return cls(grid.shape[0], grid.shape[1], bounds, blocks, scaled.scale)

    @classmethod
    def of_rows(cls, rows: Sequence[Sequence[Number | None]]) -> "Sheet":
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
        return cls(len(rows), len(rows[0]), bounds, [block], scale, has_blanks)

    @property
    def cell_width(self) -> int:
        """No cell has more characters."""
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

    @property
    def bytes_if_stored(self) -> int:
        """About what its numerators take in memory."""
        each = 40 + self.cell_width // 2 if self.big else np.dtype(dtype_for(*self.bounds)).itemsize
        return self.height * self.width * each

    def cell_text(self, numerator: int | None, blank: str = "") -> str:
        return blank if numerator is None else rational.as_text(self.scale.number(numerator))


def as_json(sheet: Sheet, members: bytes, strings: bool) -> Iterator[bytes]:
    """The JSON object `members`, with the grid added as `square`."""
    before = members[:-1] + b',"square":['
    for block in sheet.blocks:
        if strings or sheet.scale.denominator > 1:
            rows = _json_strings(block, sheet)
        else:
            rows = memoryview(_json_array(block, sheet))[1:-1]
        yield b"".join((before, rows))
        before = b","
    yield b"]}\n"


def as_csv(sheet: Sheet) -> Iterator[bytes]:
    for block in sheet.blocks:
        yield b"\n".join([*_csv_rows(block, sheet), b""])


def as_text(sheet: Sheet) -> Iterator[bytes]:
    width = sheet.cell_width
    for block in sheet.blocks:
        if sheet.big or sheet.has_blanks:
            texts = ([sheet.cell_text(cell, "_") for cell in row] for row in block.tolist())
            line = " ".join([f"%{width}s"] * sheet.width) + "\n"
            yield "".join([line % tuple(row) for row in texts]).encode()
        else:
            yield _lines(block, sheet, b" ")


def as_npy(sheet: Sheet) -> Iterator[bytes]:
    """As 32-bit integers where they fit, else 64-bit. Refused before the first byte otherwise."""
    for refused, what in (
        (sheet.scale.denominator > 1, "numbers that are not whole"),
        (sheet.has_blanks, "blanks"),
        (sheet.big, "values beyond 64 bits"),
    ):
        if refused:
            message = f"npy cannot hold {what}. Ask for json, csv or text."
            raise NotApplicable(message, parameter="format")
    kind = np.dtype(dtype_for(*sheet.bounds))
    header, shape = BytesIO(), (sheet.height, sheet.width)
    np.lib.format.write_array_header_1_0(
        header, {"descr": kind.str, "fortran_order": False, "shape": shape}
    )
    return chain([header.getvalue()], (block.tobytes() for block in sheet.blocks))


def _json_array(cells: Grid, sheet: Sheet) -> bytes:
    if cells.dtype == object:
        return msgspec.json.encode(cells.tolist())  # orjson stops at 64 bits
    if sheet.bounds[0] >= 0:
        cells = cells.view(f"u{cells.itemsize}")  # which orjson writes much faster
    return orjson.dumps(cells, option=orjson.OPT_SERIALIZE_NUMPY)


def _json_strings(block: Grid, sheet: Sheet) -> memoryview:
    """The rows as JSON arrays of strings, parted by commas."""
    if sheet.scale.denominator == 1 and block.dtype != object and block.all():
        kind = dtype_for(*(100 * bound for bound in sheet.bounds))
        if kind is not object:
            return _zeros_to_quotes(_json_array(np.multiply(block, 100, dtype=kind), sheet))
    rows = b'"],["'.join(row.replace(b",", b'","') for row in _csv_rows(block, sheet))
    rows = b'["%b"]' % rows
    return memoryview(rows.replace(b'""', b"null") if sheet.has_blanks else rows)


def _zeros_to_quotes(array: bytes) -> memoryview:
    """Inserting quotes is slow, and overwriting is quick. A hundred times a cell leaves the room,
    unless the cell is 0.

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


def _csv_rows(block: Grid, sheet: Sheet) -> list[bytes]:
    if sheet.scale.denominator == 1 and not sheet.has_blanks:
        return [_json_array(row, sheet)[1:-1] for row in block]
    if sheet.big or sheet.has_blanks:
        return [",".join(map(sheet.cell_text, row)).encode() for row in block.tolist()]
    return _lines(block, sheet, b",").translate(None, b" ").splitlines()


def _lines(block: Grid, sheet: Sheet, separator: bytes) -> bytes:
    """Cells padded to one width, each followed by the separator or by the end of its line."""
    if sheet.scale.denominator == 1:
        fields = digits.integers(block, sheet.cell_width, separator)
    else:
        fields = digits.rationals(block, sheet.scale, sheet.cell_width, separator)
    fields[:, -1, -1] = ord("\n")
    return fields.tobytes()
