"""OpenDocument's ods, which saves equal cells or rows once, with a count that may be a million."""

from collections.abc import Iterator

from queensquare.formats.reading.forms.archives import (
    LONGEST_TEXT,
    Archive,
    Event,
    SheetRow,
    check_column,
    float_text,
    whole,
)
from queensquare.formats.reading.job import Job

CONTENT = "content.xml"
_TABLE = "urn:oasis:names:tc:opendocument:xmlns:table:1.0}"
_OFFICE = "urn:oasis:names:tc:opendocument:xmlns:office:1.0}"
_CELLS = ("table-cell", "covered-table-cell")
_NO_NUMBERS = {"date": "#DATE!", "time": "#DATE!", "boolean": "#BOOLEAN!"}


def sheets(archive: Archive, job: Job) -> Iterator[Iterator[SheetRow]]:
    events = archive.events(CONTENT)
    for name, attributes, _ in events:
        if name == "table" and attributes is not None:
            yield _rows(events, job)


def _rows(events: Iterator[Event], job: Job) -> Iterator[SheetRow]:
    cells: dict[int, str] = {}
    row, col, repeats = 1, 0, 1
    for name, attributes, _ in events:
        if name == "table-row" and attributes is not None:
            cells, col, repeats = {}, 0, whole(attributes.get(_TABLE + "number-rows-repeated", "1"))
        elif name in _CELLS and attributes is not None:
            value = _value(attributes, _text(events), row, col)
            stop = col + whole(attributes.get(_TABLE + "number-columns-repeated", "1"))
            if value:
                check_column(stop - 1, row, job)
            if value or (
                _TABLE + "style-name" in attributes and stop <= job.settings.max_complete_order
            ):
                cells |= dict.fromkeys(range(col, stop), value)
            col = stop
        elif name == "table-row":
            if filled := any(cells.values()):
                job.check_order(repeats)
            if filled or repeats <= job.settings.max_complete_order:
                yield from ((number, cells) for number in range(row, row + repeats))
            row += repeats
        elif name == "table":
            return


def _text(events: Iterator[Event]) -> str:
    """What a cell shows, without any comment on it."""
    shown, in_comment = "", False
    for name, attributes, text in events:
        if not in_comment:
            shown = (shown + text + " " * (name in ("p", "s", "tab")))[:LONGEST_TEXT]
        if name == "annotation":
            in_comment = attributes is not None
        elif name in _CELLS:
            break
    return " ".join(shown.split())


def _value(cell: dict[str, str], shown: str, row: int, col: int) -> str:
    kind = cell.get(_OFFICE + "value-type", "")
    if _OFFICE + "value" in cell and kind != "string":
        return float_text(cell[_OFFICE + "value"], row, col)
    if _TABLE + "formula" in cell and not kind and not shown:
        return "#UNCALCULATED!"
    return _NO_NUMBERS.get(kind, shown)
