"""Excel's xlsx. It is read as a stream: openpyxl's own reader builds a whole row, and all the
styles, before anything can be bounded, and shows a formula that has no saved value as empty."""

import re
from collections.abc import Iterator
from itertools import islice

from queensquare.core.errors import Unreadable
from queensquare.formats.reading.forms.archives import (
    LONGEST_TEXT,
    Archive,
    SheetRow,
    check_column,
    float_text,
    whole,
)
from queensquare.formats.reading.job import Job

WORKBOOK = "xl/workbook.xml"
_PARTS = "xl/_rels/workbook.xml.rels"
_STRINGS = "xl/sharedStrings.xml"
_STYLES = "xl/styles.xml"
_MOST_ENTRIES = 1 << 16  # sheets or styles, which is Excel's own limit for styles


def sheets(archive: Archive, job: Job) -> Iterator[Iterator[SheetRow]]:
    strings, dates = _strings(archive, job), _date_styles(archive)
    paths = {
        each.get("Id"): each.get("Target", "") for each in _all(archive, _PARTS, "Relationship")
    }
    ids = [
        next((value for name, value in sheet.items() if name.endswith("}id")), None)
        for sheet in _all(archive, WORKBOOK, "sheet")
    ]
    targets = (paths.get(each, "") for each in ids)
    for path in dict.fromkeys(each[1:] if each[:1] == "/" else f"xl/{each}" for each in targets):
        yield _rows(archive, path, strings, dates, job)


def _all(archive: Archive, path: str, element: str) -> Iterator[dict[str, str]]:
    found = (attributes for name, attributes, _ in archive.events(path) if name == element)
    return islice(filter(None, found), _MOST_ENTRIES)


def _strings(archive: Archive, job: Job) -> list[str]:
    strings, parts, phonetic = [], "", False
    for name, attributes, text in archive.events(_STRINGS) if archive.has(_STRINGS) else ():
        if name == "rPh":
            phonetic = attributes is not None
        elif attributes is None and name == "t" and not phonetic:
            parts = (parts + text)[: 2 * job.settings.max_cell_digits + 64]
        elif attributes is None and name == "si":
            strings.append(" ".join(parts.split()))
            job.check_growth(0, 0, big=2 * len(strings))
            parts = ""
    return strings


def _date_styles(archive: Archive) -> set[str]:
    """A spreadsheet turns 1/2 into a date, which it saves as a number of days."""
    from openpyxl.styles.numbers import BUILTIN_FORMATS, is_date_format  # slow to import

    formats = {str(number): code for number, code in BUILTIN_FORMATS.items()}
    styles: list[str] = []
    inside = False
    for name, attributes, _ in archive.events(_STYLES) if archive.has(_STYLES) else ():
        if name == "cellXfs":
            inside = attributes is not None
        elif attributes is None or len(formats) + len(styles) > _MOST_ENTRIES:
            continue
        elif name == "numFmt":
            formats[attributes.get("numFmtId", "")] = attributes.get("formatCode", "")[:255]
        elif name == "xf" and inside:
            styles.append(attributes.get("numFmtId", ""))
    dated = {number for number in set(styles) if is_date_format(formats.get(number, ""))}
    dated |= {str(number) for number in (*range(27, 37), *range(50, 59))}  # East Asian dates
    return {str(index) for index, number in enumerate(styles) if number in dated}


def _rows(
    archive: Archive, path: str, strings: list[str], dates: set[str], job: Job
) -> Iterator[SheetRow]:
    cells: dict[int, str] = {}
    cell: dict[str, str] = {}
    row, col, saved, has_formula = 0, -1, "", False
    for name, attributes, text in archive.events(path):
        if attributes is not None:
            if name == "c":
                cell, saved, has_formula = attributes, "", False
                col = _column(cell["r"]) if "r" in cell else col + 1
            elif name == "row":
                row, col, cells = whole(attributes.get("r", str(row + 1))), -1, {}
            has_formula |= name == "f"
        elif name in ("v", "t"):
            saved = (saved + text)[:LONGEST_TEXT]
        elif name == "c":
            kind = cell.get("t", "n")
            if not saved:
                value = "#UNCALCULATED!" if has_formula and kind != "str" else ""
            elif kind == "n":
                value = "#DATE!" if cell.get("s") in dates else float_text(saved, row, col)
            elif kind == "s":
                value = _string(strings, saved)
            else:
                value = {"b": "#BOOLEAN!", "d": "#DATE!"}.get(kind) or " ".join(saved.split())
            if value:
                check_column(col, row, job)
            if value or col < job.order_limit:
                cells[col] = value
        elif name == "row":
            yield row, cells


def _string(strings: list[str], saved: str) -> str:
    if (index := whole(saved)) >= len(strings):
        raise Unreadable("The workbook is damaged: a cell's text is missing.")
    return strings[index]


def _column(reference: str) -> int:
    """
    >>> _column("A1"), _column("AB12")
    (0, 27)
    """
    number = 0
    for letter in re.sub("[^A-Z]", "", reference[:4]):
        number = 26 * number + ord(letter) - ord("A") + 1
    return max(number - 1, 0)
