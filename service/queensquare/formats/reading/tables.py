"""A body may be cut into cells in several ways. Each is read, and one is chosen."""

import re

from queensquare.core.errors import OverLimit, Refusal
from queensquare.formats.reading import blanks, blocks, layouts, tokens, wrapped
from queensquare.formats.reading.decoration import width
from queensquare.formats.reading.job import PIECE, Job
from queensquare.formats.reading.margins import counts
from queensquare.formats.reading.numbers import doubtful_mark
from queensquare.formats.reading.rows import WORD, Row
from queensquare.formats.reading.squares import Square, is_single_cell
from queensquare.formats.reading.tokens import Table

_NUMBERED = re.compile(r"[^\W\d]++ (\d{1,9})")  # the 1 of "Row 1" is no cell, if "Row 2" follows


def read(ways: dict[str, Table], job: Job, prefer_larger: bool = True) -> list[Square]:
    """The squares under the one way that gives any, or else the fewest and largest."""
    readings: layouts.Readings = {}
    refusals: list[tuple[float, Refusal]] = []
    for how, table in ways.items():
        rows: list[Row] = []
        try:
            rows = tokens.read_rows(table, job)
            readings[how] = _squares(rows, table.notes, job)
        except Refusal as refusal:
            if not readings and (_is_too_large(refusal) or _has_doubtful_comma(rows)):
                raise
            # A traceback would keep the rows in memory.
            refusals.append((_share_of_marks(rows), refusal.with_traceback(None)))
        else:
            if prefer_larger and _cannot_be_bettered(readings[how], rows):
                break
    if not readings:  # the way that met the fewest marks is likely the one that was meant
        raise min(refusals, key=lambda each: each[0])[1]

    def rank(squares: list[Square]) -> tuple[bool, int, int]:
        return is_single_cell(squares), len(squares), -len(squares[0]) if prefer_larger else 0

    best = min(map(rank, readings.values()))
    return layouts.choose({how: each for how, each in readings.items() if rank(each) == best}, job)


def _squares(rows: list[Row], notes: list[str], job: Job) -> list[Square]:
    if clues := blanks.from_clue_list(rows, job):
        return [clues]
    squares = blocks.find_squares(wrapped.unwrapped(rows, job, notes), job)
    squares[0].notes[:0] = dict.fromkeys(notes)
    return squares


def _is_too_large(refusal: Refusal) -> bool:
    """Another way may make a cell shorter, but not the body."""
    return isinstance(refusal, OverLimit) and refusal.facts["limit_name"] != "max_cell_digits"


def _has_doubtful_comma(rows: list[Row]) -> bool:
    """Another way would cut 1,234 in two, which is a guess."""
    marks = (mark for row in rows if WORD not in row.kinds for mark in row.marks)
    return "," in map(doubtful_mark, marks)


def _cannot_be_bettered(squares: list[Square], rows: list[Row]) -> bool:
    """Another way can do better only if cells hide in the marks, and it may cost much memory."""
    cells = sum(len(square) ** 2 for square in squares)
    if cells > PIECE and len(squares) == 1:
        return True
    lines = {row.line for square in squares for row in square.rows}
    marked = [row for row in rows if row.marks and (width(row) > 2 or row.line in lines)]
    if not marked:
        return cells > 4
    labels = (_NUMBERED.fullmatch(row.marks[0]) for row in marked if row.line in lines)
    return len(squares) == 1 < cells and counts([int(m[1]) for m in labels if m], len(squares[0]))


def _share_of_marks(rows: list[Row]) -> float:
    return sum(len(row.marks) for row in rows) / sum(map(len, rows)) if rows else 1
