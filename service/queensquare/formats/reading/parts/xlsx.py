"""Excel's xlsx, through openpyxl."""

import re
import warnings
from collections.abc import Iterator
from io import BytesIO
from typing import Any

from queensquare.core.cancellation import Cancelled
from queensquare.core.errors import Unreadable
from queensquare.formats.reading import marks
from queensquare.formats.reading.parts import sheets
from queensquare.formats.reading.parts.archive import DAMAGED, Archive, elements
from queensquare.formats.reading.parts.part import Fields, Part
from queensquare.formats.reading.reading import Reading

# It warns of the features that it would lose on saving, and we save nothing.
warnings.filterwarnings("ignore", module="openpyxl")

_FORMULA = re.compile(rb"<(?:\w++:)?f[ >/]")
_CALCULATE_ON_LOAD = re.compile(rb'fullCalcOnLoad="(?:1|true)"')
_CELL_ELEMENTS = (
    b"<c ",
    b"<c/",
    b"<v>",
    b"<row ",
    b"<is>",
    b"<si>",
    b"<t>",
    b"<t ",
    b"<f>",
    b"<f ",
)


class _Workbook(Archive):
    has_formulas = False
    is_stale = False  # saved by a program that calculates nothing, and writes 0 for each formula

    def charge(self, xml: bytes) -> None:
        super().charge(xml)
        # openpyxl builds a large object for any element but a cell's.
        self.reading.spend(8 * (elements(xml) - sum(map(xml.count, _CELL_ELEMENTS))))
        self.has_formulas |= bool(_FORMULA.search(xml))
        self.is_stale |= bool(_CALCULATE_ON_LOAD.search(xml))

    def sheets(self, data_only: bool) -> list[Any]:
        from openpyxl.reader.excel import ExcelReader  # slow to import

        # What `load_workbook` does, but through this archive.
        reader = ExcelReader(BytesIO(self.body), True, data_only=data_only, keep_links=False)
        reader.archive = self
        reader.read()
        return list(reader.wb.worksheets)


def parts(archive: Archive, reading: Reading) -> list[Part]:
    if "word/document.xml" in archive.NameToInfo:
        raise Unreadable("It is a Word document. Copy its table into a spreadsheet or a text file.")
    if not any(name.startswith("xl/") for name in archive.NameToInfo):
        raise Unreadable("It is a zip file, but no xlsx or ods workbook. Send what it holds.")
    try:
        found = _sheets(_Workbook(archive.body, reading), reading)
    except Cancelled:
        raise
    except Exception:  # openpyxl has many errors for a damaged file, and wraps ours in them
        reading.spend(0)
        raise Unreadable(DAMAGED) from None
    return sheets.parts(found, reading)


def _sheets(book: _Workbook, reading: Reading) -> list[sheets.Sheet]:
    found = [
        sheets.Sheet(each.title, each.sheet_state != "visible", list(_values(each, reading)))
        for each in book.sheets(data_only=True)
    ]
    # Only a second pass tells a formula that has no saved value from an empty cell.
    if book.has_formulas:
        for sheet, formulas in zip(found, book.sheets(data_only=False), strict=True):
            _mark_uncalculated(sheet, formulas, book.is_stale, reading)
    return found


def _rows(worksheet: Any, reading: Reading) -> Iterator[tuple[int, Any]]:
    if worksheet.sheet_state == "visible":
        worksheet.reset_dimensions()  # a wrong one would cut rows off
        for number, row in enumerate(worksheet.iter_rows(), 1):
            reading.spend(0.1 + len(row) / 8)
            if row:
                yield number, row


def _values(worksheet: Any, reading: Reading) -> Iterator[Fields]:
    for number, row in _rows(worksheet, reading):
        cells = [_text(cell, reading.blanks) for cell in row]
        while cells and not cells[-1]:
            cells.pop()
        if cells:
            yield number, cells


def _text(cell: Any, blanks: bool) -> str:
    value = cell.value
    if value is None:
        if cell.data_type == "str":  # a formula that shows nothing
            return " "
        border = blanks and cell.border  # which shows where a puzzle's blanks are
        sides = (border.top, border.bottom, border.left, border.right) if border else ()
        return "_" if any(side and side.style for side in sides) else ""
    if isinstance(value, bool):
        return str(value).upper()
    if isinstance(value, int | float):
        return sheets.float_text(value)
    return value if isinstance(value, str) else marks.DATE


def _mark_uncalculated(sheet: sheets.Sheet, formulas: Any, stale: bool, reading: Reading) -> None:
    rows = dict(sheet.rows)
    for number, row in _rows(formulas, reading):
        for col in (col for col, cell in enumerate(row) if cell.data_type == "f"):
            cells = rows.setdefault(number, [])
            cells += [""] * (col + 1 - len(cells))
            if cells[col] in ("", "_") or (stale and cells[col] == "0"):
                cells[col] = marks.UNCALCULATED
    sheet.rows = sorted(rows.items())
