"""Within a row, tell the cells from the words beside them: labels, prefixes and comments."""

import re

from queensquare.core.errors import NotASquare, quoted
from queensquare.formats.reading.rows import EMPTY, WORD, Row

LONG_RUN = 3  # this many numbers in a row are seldom part of a sentence

_RUN = re.compile(f"(?<![^{WORD}])[^{WORD}]*[^{WORD}{EMPTY}]")
_MOST_RUNS = 1 << 14  # in one row, which bounds the memory
_ASSIGNMENTS = ("=", ":", "<-", "<<", ">")


def _runs(row: Row) -> list[tuple[int, int]]:
    """Where a row's cells are: in its longest runs without a word.

    Shorter runs belong to a prefix or a suffix, as the numbers in a logger's do.
    """
    if WORD not in row.kinds:
        return [(0, len(row))]
    spans: list[tuple[int, int]] = []
    longest = 0
    for run in _RUN.finditer(row.kinds):
        length = len(run[0]) - run[0].count(EMPTY)
        if (min(length, longest) >= LONG_RUN and length != longest) or len(spans) > _MOST_RUNS:
            return [(0, len(row))]  # a word amid the cells, which is refused with them
        if length > longest:
            spans, longest = [], length
        if length == longest:
            spans.append(run.span())
    return spans


def cells_of(row: Row) -> Row:
    if WORD not in row.kinds:
        return row
    if len(spans := _runs(row)) == 1:
        return row.cut(*spans[0])
    return row.only([col for span in spans for col in range(*span)])


def width(row: Row) -> int:
    """How many cells the row has."""
    if WORD not in row.kinds:
        return len(row) - (row.kinds.count(EMPTY) if EMPTY in row.kinds else 0)
    return sum(stop - start - row.kinds.count(EMPTY, start, stop) for start, stop in _runs(row))


def wording(row: Row) -> str:
    """The row's prefix, without the digits that change from row to row."""
    return re.sub(r"\d", "", " ".join(row.cut(0, _runs(row)[0][0]).marks))


def beside_cells(rows: list[Row]) -> list[str] | None:
    """Notes on the words beside the cells. None if a word may be a mistyped cell."""
    if not any(WORD in row.kinds for row in rows):
        return []
    if len(rows) == 1 == width(rows[0]):  # a sentence with a number in it
        return None
    if all(wording(row).strip(" :=").lower() in ("col", "column") for row in rows):
        raise NotASquare(f"The lines from {rows[0].line} give the square by column. Send its rows.")
    before, between, after = [], set(), []
    for row in rows:
        spans = _runs(row)
        before.append(row.cut(0, spans[0][0]))
        between.add(row.cut(spans[0][1], spans[-1][0]).marks if len(spans) > 1 else ())
        after.append(row.cut(spans[-1][1]))
    if len(between) > 1 or not _are_prefixes(before) or not _are_suffixes(after):
        return None
    found = {
        "before": next(filter(None, before), ""),
        "between": " ".join(dict.fromkeys(between.pop())),
        "after": next(filter(None, after), ""),
    }
    return [
        f"Skipped what stands {where} each row's cells, such as {quoted(str(text))}."
        for where, text in found.items()
        if text
    ]


def _are_prefixes(starts: list[Row]) -> bool:
    """All rows have one or none has, but a name such as "A =" may stand before the first."""
    first, *others = starts
    is_named = any(mark.endswith(_ASSIGNMENTS) for mark in first.marks[-1:])
    return all(starts) or not any(others if is_named else starts)


def _are_suffixes(ends: list[Row]) -> bool:
    """All rows have one or none has, but a comment may follow any row."""
    return all(ends) or not any(end.marks[0][0].isalnum() for end in ends if end)
