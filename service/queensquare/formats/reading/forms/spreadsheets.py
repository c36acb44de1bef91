"""Workbooks, xlsx and ods: the values that their cells were saved with, a sheet after another."""

from collections.abc import Callable, Iterator
from functools import partial

from queensquare.core.errors import Unreadable
from queensquare.formats.reading.forms import markup, ods, xlsx
from queensquare.formats.reading.forms.archives import Archive, SheetRow
from queensquare.formats.reading.job import MARGIN, Job
from queensquare.formats.reading.numbers import Notation
from queensquare.formats.reading.tokens import Line, Table

MAGIC = b"PK\x03\x04"

Sheets = Callable[[], Iterator[Iterator[SheetRow]]]


def tables(body: bytes, job: Job) -> dict[str, Table]:
    archive = Archive(body, job)
    form = xlsx if archive.has(xlsx.WORKBOOK) else ods if archive.has(ods.CONTENT) else None
    if not form:
        raise Unreadable("The body is a zip file, but no xlsx or ods workbook.")
    sheets = partial(form.sheets, archive, job)
    ways = {"in the sheet": partial(_lines, sheets)}
    if job.blanks:  # a sheet does not say where a grid ends whose outer cells are blank
        ways = {
            "from A1": partial(_padded_lines, sheets, job, from_corner=True),
            "from the first filled cell": partial(_padded_lines, sheets, job, from_corner=False),
        }
    # Only text can be spelled as 1.234 here, and nothing says what that would mean.
    notation = Notation(lambda: "")
    notes = ["A sheet does not show where blanks end: mark those at the edge with _."] * job.blanks
    return {
        how: Table(lines, markup.SEPARATOR.encode(), markup.fields, notation, notes)
        for how, lines in ways.items()
    }


def _lines(sheets: Sheets) -> Iterator[Line]:
    for sheet in sheets():
        last = 0
        for number, cells in sheet:
            if cells := {col: text for col, text in cells.items() if text}:
                yield from [(number, b"")] * (number > last + 1)
                yield _line(number, cells, range(max(cells) + 1))
                last = number
        yield last, b""


def _padded_lines(sheets: Sheets, job: Job, from_corner: bool) -> Iterator[Line]:
    """From A1 to the last cell that is filled or formatted, with all empty cells as blanks; or
    only as far as cells are filled, under any title, with empty rows between squares."""
    for sheet in sheets():
        rows: dict[int, dict[int, str]] = {}
        count = 0
        for number, cells in sheet:
            if cells := {col: text for col, text in cells.items() if text or from_corner}:
                rows[number] = cells
                job.check_growth(len(rows), count := count + max(cells) + 1)
        grid = [cells for cells in rows.values() if from_corner or not _is_title(cells)]
        if not grid or not any(any(cells.values()) for cells in grid):
            continue
        cols = range(0 if from_corner else min(map(min, grid)), max(map(max, grid)) + 1)
        numbers = range(1 if from_corner else min(rows), max(rows) + 1)
        job.order_limit.check(len(numbers) - MARGIN * (job.several * len(rows) + 1), "The order")
        for number in numbers:
            cells = rows.get(number, {})
            if not from_corner and (not cells or _is_title(cells)):
                yield markup.as_line(number, list(cells.values()))
            else:
                yield _line(number, cells, cols)
        yield numbers[-1], b""


def _is_title(cells: dict[int, str]) -> bool:
    return len(cells) == 1 and all(text[:3].isalpha() or " " in text[:2] for text in cells.values())


def _line(number: int, cells: dict[int, str], cols: range) -> Line:
    return number, markup.SEPARATOR.join([cells.get(col, "") for col in cols]).encode()
