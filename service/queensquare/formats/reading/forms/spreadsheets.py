"""Workbooks, xlsx and ods: the values that their cells were saved with, a sheet after another."""

import re
from collections.abc import Callable, Iterator
from functools import partial

from queensquare.core.errors import Unreadable
from queensquare.formats.reading.forms import markup, ods, xlsx
from queensquare.formats.reading.forms.archives import Archive, SheetRow
from queensquare.formats.reading.job import Job
from queensquare.formats.reading.numbers import Notation
from queensquare.formats.reading.tokens import Line, Table

MAGIC = b"PK\x03\x04"
_TITLE = re.compile(r"(?!None|NaN|null|xx|XX)[^\W\d_][\w ]{2}")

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
            "with the empty cells around it": partial(_padded_lines, sheets, job, widely=True),
            "without them": partial(_padded_lines, sheets, job, widely=False),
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
                if number > last + 1:
                    yield number, b""
                yield _line(number, cells, range(max(cells) + 1))
                last = number
        yield last, b""


def _padded_lines(sheets: Sheets, job: Job, widely: bool) -> Iterator[Line]:
    """With empty cells as blanks. Widely, a grid reaches as far as cells are formatted, or else
    from A1, and its empty rows are blanks too. Otherwise it reaches as far as cells are filled."""
    for sheet in sheets():
        titles: dict[int, list[str]] = {}
        grid: dict[int, dict[int, str]] = {}
        count = 0
        for number, cells in sheet:
            filled = {col: text for col, text in cells.items() if text}
            if len(filled) == 1 and all(map(_TITLE.match, filled.values())):
                titles[number] = list(filled.values())
            elif cells := cells if widely else filled:
                grid[number] = cells
            job.check_growth(len(grid) + len(titles), count := count + max(cells, default=0))
        if not any(any(cells.values()) for cells in grid.values()):
            continue
        from_corner = widely and all(all(cells.values()) for cells in grid.values())
        cols = range(
            0 if from_corner else min(map(min, grid.values())), max(map(max, grid.values())) + 1
        )
        numbers = range(1 if from_corner and not titles else min(grid), max(grid) + 1)
        job.check_growth(len(numbers), len(numbers) * len(cols))
        for number in sorted({*numbers, *titles}):
            if number in grid or (widely and number not in titles):
                yield _line(number, grid.get(number, {}), cols)
            else:
                yield markup.as_line(number, titles.get(number, []))
        yield numbers[-1], b""


def _line(number: int, cells: dict[int, str], cols: range) -> Line:
    return number, markup.SEPARATOR.join([cells.get(col, "") for col in cols]).encode()
