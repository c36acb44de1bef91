"""OpenDocument's ods, which saves equal cells or rows once, with a count that may be a million."""

from xml.etree.ElementTree import Element

from defusedxml.ElementTree import iterparse

from queensquare.core.cancellation import Cancelled
from queensquare.core.errors import OverLimit, Unreadable
from queensquare.formats.reading import marks
from queensquare.formats.reading.parts import sheets
from queensquare.formats.reading.parts.archive import DAMAGED, Archive
from queensquare.formats.reading.parts.part import Part
from queensquare.formats.reading.reading import Reading

CONTENT = "content.xml"
_TABLE, _OFFICE, _STYLE = (
    f"{{urn:oasis:names:tc:opendocument:xmlns:{name}:1.0}}" for name in ("table", "office", "style")
)


def parts(archive: Archive, reading: Reading) -> list[Part]:
    try:
        found = _sheets(archive, reading)
    except (Cancelled, OverLimit):
        raise
    except Exception:  # zipfile and the XML parser have many errors for a damaged file
        raise Unreadable(DAMAGED) from None
    return sheets.parts(found, reading)


def _sheets(archive: Archive, reading: Reading) -> list[sheets.Sheet]:
    found: list[sheets.Sheet] = []
    rows: list[tuple[int, list[str]]] = []
    hiding: set[str | None] = set()  # the styles that hide a sheet
    bordered: set[str | None] = set()  # those that show where a puzzle's blanks are
    number = 1
    for _, element in iterparse(archive.open(CONTENT), forbid_dtd=True):
        if element.tag == _STYLE + "style":
            facts = [fact for child in element for fact in child.items()]
            if (_TABLE + "display", "false") in facts:
                hiding.add(element.get(_STYLE + "name"))
            if reading.blanks and any("}border" in key and "none" not in is_ for key, is_ in facts):
                bordered.add(element.get(_STYLE + "name"))
        elif element.tag == _TABLE + "table-row":
            repeats = _repeats(element, "rows")
            if cells := _cells(element, bordered, reading):
                reading.spend(repeats * (1 + len(cells) / 8))
                rows += ((number + k, cells) for k in range(repeats))
            number += repeats
            element.clear()
        elif element.tag == _TABLE + "table":
            name = element.get(_TABLE + "name", str(len(found) + 1))
            found.append(sheets.Sheet(name, element.get(_TABLE + "style-name") in hiding, rows))
            rows, number = [], 1
    return found


def _repeats(element: Element, of: str) -> int:
    return max(int(element.get(f"{_TABLE}number-{of}-repeated", "1")[:12]), 1)


def _cells(row: Element, bordered: set[str | None], reading: Reading) -> list[str]:
    cells: list[str] = []
    empty = 0
    for cell in row:
        repeats = _repeats(cell, "columns")
        is_blank = cell.get(_TABLE + "style-name") in bordered and repeats <= reading.order_limit
        if text := _text(cell) or "_" * is_blank:
            reading.spend((empty + repeats) / 8)
            cells += [""] * empty + [text] * repeats
            empty = 0
        else:
            empty += repeats
    return cells


def _text(cell: Element) -> str:
    kind, value = cell.get(_OFFICE + "value-type"), cell.get(_OFFICE + "value")
    if value is not None and kind != "string":
        return sheets.float_text(float(value))
    if kind in ("date", "time"):
        return marks.DATE
    paragraphs = [child for child in cell if child.tag != _OFFICE + "annotation"]
    if _TABLE + "formula" in cell.attrib and not kind and not paragraphs:
        return marks.UNCALCULATED
    return " ".join(" ".join(paragraph.itertext()) for paragraph in paragraphs)
