"""Tables as text: find what separates the cells, and read the lines as rows."""

import csv
import re
from collections.abc import Iterator

import numpy as np

from queensquare.core.errors import NotASquare, Refusal, Unreadable
from queensquare.formats.reading import margins, printouts, rows
from queensquare.formats.reading.numbers import Notation
from queensquare.formats.reading.rows import MARGIN, Frame, Job, Row

_SPACES = b" "  # as a separator: any run of spaces and tabs
_PADDING = b" \t,;"
_GAP_IN_A_CELL = re.compile(rb" (?<=\d ) *+[-+]?\d")
_THOUSANDS = re.compile(rb"\d,\d{3}\b")
_DRESSING = " \t\"'*`"  # quotes, and Markdown's bold and code


def read(text: bytes, job: Job) -> Frame:
    notes: list[str] = []
    lines = printouts.table_lines(text, job, notes)
    job.check_order(len(lines) - 64 * MARGIN)  # spreadsheets add many empty rows
    separator = _separator(lines, job)
    ways = [(lines, separator)]
    if separator != _SPACES and not job.blanks and any(map(_has_gap, lines)):
        # Either the gaps group thousands, or they separate cells too, or they alone do.
        spaced = [line.replace(separator, _SPACES) for line in lines]
        ways.insert(0, (spaced, _SPACES))
        if separator == b"," and any(map(_THOUSANDS.search, lines[: 4 * MARGIN])):
            ways.append((lines, _SPACES))

    frames: list[Frame] = []
    refusals: list[Refusal] = []
    for way in ways:
        try:
            frames.append(margins.find_square(rows.collected(_rows(*way, job), job), notes[:], job))
        except Refusal as refusal:
            refusals.append(refusal.with_traceback(None))  # which would keep the rows alive
    if not frames:
        raise _most_telling(refusals)
    if not all(np.array_equal(frame.grid, frames[0].grid) for frame in frames[1:]):
        raise NotASquare("It is unclear what separates the cells. Use one separator throughout.")
    return frames[-1]


def _most_telling(refusals: list[Refusal]) -> Refusal:
    """The reading that got furthest before it failed is likely the one that was meant."""
    return max(refusals, key=lambda refusal: int(str(refusal.facts.get("row", 0))))


def _has_gap(line: bytes) -> bool:
    # A search for one byte is far quicker than the other two, and mostly settles it.
    doubled_tab = b"\t" in line and b"\t\t" in line.strip()
    return doubled_tab or (b" " in line and bool(_GAP_IN_A_CELL.search(line)))


def _separator(lines: list[bytes], job: Job) -> bytes:
    """The first of the usual ones that half of the lines have. Titles get no vote."""
    # What only indents or trails a line says nothing, unless empty fields are cells.
    padding = b"" if job.blanks else _PADDING
    sample = [cut for line in lines[: 64 * MARGIN] if (cut := line[:256].strip(padding))]
    voters = [line for line in sample if not printouts.WORD.search(line)] or sample
    for separator in (b"\t", b";", b"|", b","):
        if 2 * sum(separator in line for line in voters) >= max(len(voters), 1):
            return separator
    return _SPACES


def _notation(lines: list[bytes], separator: bytes) -> Notation:
    def shows(pattern: bytes) -> bool:
        return any(map(re.compile(pattern).search, lines))

    # Semicolons are the sign of a decimal comma, so there a lone 1,234 proves nothing.
    if separator != b"," and shows(rb"\.(?<=\d\.)\d{3}[.,]\d"):
        thousands = "."
    elif separator == b"," or shows(rb",(?<=\d,)\d{3}[.,]\d"):
        thousands = ","
    else:
        thousands = "," if separator != b";" and shows(rb",(?<=\d,)(?!000)\d{3}\b") else ""
    return Notation(thousands, thousands == "," or separator == _SPACES, displayed=True)


def _rows(lines: list[bytes], separator: bytes, job: Job) -> Iterator[Row]:
    notation = None
    outer_bars = separator == b"|" and _has_outer_bars(lines)
    for index, line in enumerate(lines):
        job.check_line(len(line))
        if outer_bars and b"|" in line:
            line = line.strip()[1:-1]
        if not job.blanks:
            line = line.rstrip(_PADDING + separator)
        row = _quick_row(line, separator, job)
        if row is None or not len(row):
            notation = notation or _notation(lines, separator)
            row = rows.careful_row(_cells(line.decode(), separator, job), notation, job, index)
        yield row


def _quick_row(line: bytes, separator: bytes, job: Job) -> Row | None:
    if separator == b",":
        return rows.quick_row(line, job)
    if b"," in line:
        return None
    return rows.quick_row(b",".join(line.split(None if separator == _SPACES else separator)), job)


def _has_outer_bars(lines: list[bytes]) -> bool:
    """As in Markdown. Where the bars already make a square, the outer cells are its blanks."""
    barred = [line.strip() for line in lines if b"|" in line]
    framed = all(line.startswith(b"|") and line.endswith(b"|") for line in barred)
    return framed and (b"| " in barred[0] or barred[0].count(b"|") + 1 != len(barred))


def _cells(line: str, separator: bytes, job: Job) -> list[str]:
    if separator == _SPACES:
        cells = line.split()
    else:
        try:
            cells = next(csv.reader([line], delimiter=separator.decode(), skipinitialspace=True))
        except csv.Error as error:
            raise Unreadable(f"A line of the table cannot be read: {error}.") from None
    # Excel keeps a long number whole by writing ="123".
    cells = [
        cell.strip().removeprefix('="').strip(_DRESSING) or cell.strip(' \t"') for cell in cells
    ]
    while cells and not cells[-1] and not job.blanks:
        cells.pop()
    return cells
