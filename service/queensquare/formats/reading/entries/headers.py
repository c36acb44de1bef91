"""A roster whose header shows which columns hold the cells. Every line below it is an entry."""

import re
from collections.abc import Sequence
from dataclasses import replace
from itertools import accumulate, groupby, pairwise, starmap
from math import isqrt

from queensquare.core.errors import NotASquare, Unreadable, quoted
from queensquare.formats.reading import arithmetic, marks
from queensquare.formats.reading.entries import rosters
from queensquare.formats.reading.entries.found import Found
from queensquare.formats.reading.parts.part import NoCells
from queensquare.formats.reading.reading import Reading
from queensquare.formats.reading.rows.cutting import fields_of
from queensquare.formats.reading.rows.row import BRACKETS, SPACES, Kind, Row
from queensquare.formats.reading.shapes import LEAST_ORDER, Cells, folded, is_square_count

_NAME = re.compile(r"(?:names?|\bpupil|\bstudent)\W*$", re.IGNORECASE)
_MARK = re.compile(r"\b(?:total|sum|mark|score|grade|id|class|year|age)\b", re.IGNORECASE)
_CELL_HEADING = re.compile(r"^[^\W\d](?=\d*$)|\d+")  # what differs in `a`, `b` or `R1C1`, `R1C2`
_BETWEEN_CELLS = re.compile(r"\s/\s|[\s,;]")
_GLANCE = 40  # lines
_WIDEST = 1000  # cells. Wider rows are those of one large square, and slow to look at


def entries(rows: list[Row], reading: Reading) -> list[Found]:
    """One for each line, or none if the rows do not begin with such a header, or titles and one."""
    if any(row.width > _WIDEST for row in rows[:_GLANCE]):
        return []
    for k, row in enumerate(rows[:_GLANCE]):
        if (header := _with_fields(row)) and (found := _below(header, rows, k, reading)):
            above = [quoted(each.text) for each in rows[:k] if each.kind is Kind.TEXT]
            skipped = [f"Skipped the text above the header: {text}." for text in above[-8:]]
            found[0].notes[:0] = [*skipped, "Skipped the header."]
            return rosters.without_totals(found)
        if row.width >= LEAST_ORDER:
            break
    return []


def _with_fields(row: Row) -> Row | None:
    """The row, if it has fields. `Name,Square` has, though it was cut at spaces."""
    if row.separator != SPACES:
        return row if row.source else None
    return next((replace(row, separator=each) for each in "\t;," if each in row.source), None)


def _below(header: Row, rows: list[Row], k: int, reading: Reading) -> list[Found]:
    headings = fields_of(header, header.separator, reading)
    if not arithmetic.is_header(headings):
        return []
    reading.spend(len(rows) / 32)
    lines = {row.line: row for row in rows[k + 1 :] if row.kind in (Kind.TEXT, Kind.CELLS)}
    first = [fields_of(row, header.separator, reading) for row in list(lines.values())[:_GLANCE]]
    names = [col for col, heading in enumerate(headings) if _NAME.search(heading)]
    runs = _like_headings(headings) + _columns_of_numbers(headings, first) * bool(names)
    columns, size = _cell_columns(runs, first, reading)
    others = [col for col in range(len(headings)) if not columns.start <= col < columns.stop]
    if not size or not others or reading.order == size:
        return []
    if not names:  # then it may be a pupil's line, or the header of one large square
        is_doubtful = len(headings[columns]) == 1 or arithmetic.values(headings) and headings[0]
        if is_doubtful or 0 <= len(lines) - size <= 2 and reading.order != isqrt(size):
            return []
    if any(row.separator == BRACKETS or row.source == header.source for row in lines.values()):
        return []  # the file holds more than this one table
    _check_order(headings[columns])
    reading.check_count(len(lines) - 1)
    names = names or [col for col in others if col < columns.start] or others

    found = []
    for row in lines.values():
        fields = fields_of(row, header.separator, reading)
        if any(fields[len(headings) :]):  # a cell too many, or a comma in a name
            name, cells = row.label, list(rosters.trimmed(row.cells))
        else:
            name = " ".join([fields[col] for col in names if col < len(fields)])
            cells = _cells(fields[columns], size)
        found.append(Found(_square(cells, size, reading), name=name.strip(), rows=[row]))
    return _without_footers(found)


def _like_headings(headings: list[str]) -> list[slice]:
    """The runs of headings that differ only in a letter or in numbers."""
    runs = _runs([_CELL_HEADING.sub("#", heading) for heading in headings])
    return [run for run in runs if len(set(headings[run]) - {""}) == run.stop - run.start]


def _columns_of_numbers(headings: list[str], lines: list[list[str]]) -> list[slice]:
    """The runs of columns that hold a number, under headings such as `Top left`, or none."""
    numeric = {
        c for line in lines for c, cell in enumerate(line) if marks.kind(cell) == marks.NUMBER
    }
    return _runs([c in numeric and not _MARK.search(each) for c, each in enumerate(headings)])


def _runs(keys: Sequence[object]) -> list[slice]:
    ends = accumulate((len(list(run)) for _, run in groupby(keys)), initial=0)
    return list(starmap(slice, pairwise(ends)))


def _cell_columns(runs: list[slice], lines: list[list[str]], reading: Reading) -> tuple[slice, int]:
    """The longest run of columns in which some line has n² numbers, and that n²."""
    for columns in sorted(runs, key=lambda run: run.start - run.stop):
        reading.spend(len(lines))
        width = columns.stop - columns.start
        for fields in lines:
            cells = _cells(fields[columns], width if is_square_count(width) else 0)
            kinds = set(map(marks.kind, cells))
            is_full = is_square_count(len(cells)) and len(cells) % width == 0
            if is_full and marks.NUMBER in kinds and marks.WORD not in kinds:
                return columns, len(cells)
    return slice(0, 0), 0


def _cells(fields: list[str], size: int) -> list[str]:
    """A field holds one cell if there are as many as cells. Else it may hold a row, or them all."""
    if len(fields) == size:
        return fields
    return [cell for field in fields for cell in _BETWEEN_CELLS.split(field) if cell]


def _check_order(headings: list[str]) -> None:
    """Refuse `c1, c10, c11` and `r1c1, r2c1, r3c1`. In `A1, B1` either part may be the row."""
    if len({re.sub(r"\d", "", heading) for heading in headings}) == 1:
        places = [list(map(int, re.findall(r"\d{1,9}", heading))) for heading in headings]
        if places != sorted(places):
            raise Unreadable("It has a header that is out of order. Put the cells row by row.")


def _square(cells: list[str], size: int, reading: Reading) -> list[Cells] | NotASquare:
    has_numbers = marks.NUMBER in map(marks.kind, cells)
    if (square := folded(cells)) and (has_numbers or reading.blanks and any(cells)):
        return square
    if not has_numbers:
        return NoCells("has no numbers." if any(cells) else "has no cells.")
    return rosters.wrong_count(cells, size)


def _without_footers(found: list[Found]) -> list[Found]:
    """Totals under their label, and a sentence below the only gap in a roster."""
    while len(found) > 1:
        first, before, last = (found[k].rows[0] for k in (0, -2, -1))
        has_one_gap = len(found) > 2 and before.line - first.line == len(found) - 2
        is_sentence = last.kind is Kind.TEXT and found[-1].name.count(" ") > 1
        is_apart = has_one_gap and last.line > before.line + 1 and is_sentence
        if not (is_apart or rosters.SUMMARY.fullmatch(found[-1].name)):
            break
        found.pop()
        found[0].notes.append(f"Skipped the line below the roster: {quoted(last.text)}.")
    return found
