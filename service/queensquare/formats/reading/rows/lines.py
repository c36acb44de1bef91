"""All the rows of a text or a table. Plain lines go the quick ways."""

import re
from collections.abc import Iterator
from itertools import zip_longest

from queensquare.formats.reading.parts.part import Table
from queensquare.formats.reading.reading import CHUNK_BYTES, Reading
from queensquare.formats.reading.rows import brackets, bulk, cutting
from queensquare.formats.reading.rows.brackets import Line
from queensquare.formats.reading.rows.row import BRACKETS, SPACES, Kind, Row
from queensquare.formats.reading.shapes import Cells

_PLAIN_NUMBER = re.compile(r"-?\d++(?:[./]\d++)?")
_GLANCE = 256  # bytes, which show whether a line is plain and what parts its cells


def rows_of_table(table: Table, reading: Reading) -> Iterator[Row]:
    return (cutting.cut_fields(number, fields, reading) for number, fields in table.lines)


def rows_of_text(text: bytes, reading: Reading) -> Iterator[Row]:
    for separator, lines, size in _runs(brackets.lines(text, reading), reading):
        is_bulk = separator and size >= bulk.WORTHWHILE_BYTES
        parsed = bulk.parse([line.text for line in lines], separator, reading) if is_bulk else ()
        between = separator.decode()
        for line, plain in zip_longest(lines, parsed):
            if cells := plain or (between and _short_line(line, between, reading)):
                yield _row(line, cells, between)
            elif line.in_brackets:
                reading.spend(len(line.text) / 2)
                yield _row(line, brackets.pieces(str(line.text, "utf-8")), BRACKETS)
            elif line.text:
                reading.spend(len(line.text) / 64)  # before it is copied
                yield from cutting.cut_line(line.number, str(line.text, "utf-8"), reading)
            else:
                yield Row(line.number, Kind.EMPTY)


def _runs(lines: Iterator[Line], reading: Reading) -> Iterator[tuple[bytes, list[Line], int]]:
    """Each run of lines that begin with plain cells: its separator, its lines and its size.

    A run of other lines has no separator.
    """
    run: list[Line] = []
    shared, size = b"", 0
    for line in lines:
        reading.spend(1.5)
        separator = _separator(bytes(line.text[:_GLANCE]))
        if run and (separator != shared or size > CHUNK_BYTES):
            yield shared, run, size
            run, size = [], 0
        run.append(line)
        shared, size = separator, size + len(line.text) + 1
    if run:
        yield shared, run, size


def _separator(head: bytes) -> bytes:
    marks = head.translate(None, b'0123456789-./" \n')
    if not marks:
        return b" " * bool(head)
    return marks[:1] if marks[:1] in b",;\t" and not marks.strip(marks[:1]) else b""


def _short_line(line: Line, separator: str, reading: Reading) -> list[str]:
    """The cells of a short line that has only plain numbers, and otherwise nothing."""
    if len(line.text) > bulk.WORTHWHILE_BYTES:
        return []
    text = str(line.text, "utf-8")
    cells = text.split() if separator == SPACES else text.replace(", ", ",").split(separator)
    reading.spend(1.5 + len(cells) / 8)
    is_whole = "".join(cells).isdecimal() and "" not in cells
    return cells if is_whole or all(map(_PLAIN_NUMBER.fullmatch, cells)) else []


def _row(line: Line, cells: Cells, separator: str) -> Row:
    if line.in_brackets:
        after = (line.after,) if line.after else ()
        prefix = f"{line.before} " if line.before else ""
        return Row(line.number, Kind.CELLS, cells, (), after, prefix, BRACKETS, len(cells))
    return Row(line.number, Kind.CELLS, cells, (), (), "", separator, len(cells), len(line.text))
