"""The first step: cut a table's lines into numbers, blanks and other marks."""

import re
import sys
from collections.abc import Callable, Iterator
from dataclasses import dataclass

from queensquare.core.cancellation import checkpoint
from queensquare.core.errors import NotASquare, OverLimit, Unreadable, quoted
from queensquare.core.squares.grid import Grid
from queensquare.formats.reading import digits
from queensquare.formats.reading.job import PIECE, Job
from queensquare.formats.reading.numbers import Notation, Ratio, is_spelled_as_number, read_ratio
from queensquare.formats.reading.rows import (
    BLANK,
    EMPTY,
    FLAW,
    FRACTION,
    MARKS,
    NO_ROW,
    NUMBER,
    WORD,
    Row,
    as_array,
    common_denominator,
    joined,
)

Text = bytes | memoryview
Line = tuple[int, Text]  # its number, and its text

_WORTH_ARRAYS = 512  # bytes; on less, NumPy's overhead outweighs its speed
_MOST_LINES = 1 << 21  # empty ones too: twice what a spreadsheet can have
_WIDEST_GAP = 4  # empty lines that are kept in a row
_LONGEST_MARK = 41  # what a message can show, and one more to show that it was cut
_MISSING = (
    r"\( *\)|\[ *\]|[_?□☐▢◻⬜]+"
    r"|(?i:(?:np\.)?nan|na|n/a|<na>|null|nil|none|missing|nothing|undefined)"
)
# Where blanks are not allowed, letters, dashes and stars are labels, bullets and rules.
_BLANK = re.compile(rf"|{_MISSING}|[-*—·•■★☆○]+|\.|<>|[^\W\d_]|[xX]+")
_MEANT_AS_A_CELL = re.compile(
    rf"{_MISSING}|(?i:[+-]?inf(inity)?|#n/a|#[a-z/0]+[!?]|#{{3,}})"
    r"""|-?\d[\d./]*+(?:[\s,;|"'+]++-?\d[\d./]*+)++[\s,;|-]*+"""  # numbers that ran together
)


@dataclass(frozen=True)
class Table:
    """One way to see the body as lines of cells. An empty line stands between two grids."""

    lines: Callable[[], Iterator[Line]]
    separator: bytes
    cut: Callable[[str], list[str]]
    notation: Notation
    notes: list[str]  # complete once the lines have been read


def read_rows(table: Table, job: Job) -> list[Row]:
    """Stops as soon as the rows outgrow the limits."""
    rows: list[Row] = []
    count = cells = big = marks = gap = 0
    for lines in _batches(table.lines(), job):
        for row in _rows(lines, table, job):
            cells += len(row)
            if kept := row.trimmed():
                rows.append(kept)
                count, marks = count + 1, marks + len(row.marks)
                big += len(row) if row.values.dtype == object else 0
                gap = 0
            elif (gap := gap + 1) <= _WIDEST_GAP:
                rows.append(row)
            elif row:
                rows[-1] = row
        job.check_growth(count, cells, big)
        _check_marks(marks, rows, job)
    return rows


def excerpt(text: bytes, start: int, stop: int, padding: bytes = b"") -> Text:
    """Part of the text without padding at its ends. A long part is not copied."""
    if stop - start <= 2 * PIECE:
        return text[start:stop].strip(padding)
    start += PIECE - len(text[start : start + PIECE].lstrip(padding))
    stop -= PIECE - len(text[stop - PIECE : stop].rstrip(padding))
    return memoryview(text)[start:stop]


def pieces(text: Text, separator: bytes) -> Iterator[bytes]:
    """A line in parts of whole cells."""
    start = 0
    while len(window := bytes(text[start : start + 2 * PIECE])) == 2 * PIECE:
        end = window.find(separator, PIECE)
        if end > 0 and window.count(b'"', 0, end) % 2:  # inside quotes
            end = window.find(separator, max(window.find(b'"', end), end))
        if end < 0:
            raise Unreadable(f"A line goes on for {PIECE} bytes with no {separator.decode()!r}.")
        yield window[:end]
        start += end + 1
    yield window


def _batches(lines: Iterator[Line], job: Job) -> Iterator[list[Line]]:
    """About a piece's worth at a time. A line that is longer comes alone."""
    batch: list[Line] = []
    size = 0
    for count, line in enumerate(lines):
        if count > _MOST_LINES:
            raise job.too_many_lines()
        if batch and size + len(line[1]) > 2 * PIECE:
            yield batch
            batch, size = [], 0
        batch.append(line)
        size += len(line[1]) + 32
    yield batch


def _rows(lines: list[Line], table: Table, job: Job) -> Iterator[Row]:
    checkpoint()
    if len(lines) == 1 and len(lines[0][1]) > 2 * PIECE:
        yield joined(_parts_of_long_line(*lines[0], table, job), job)
    elif plain := _plain_rows(lines, table, job):
        yield from plain
    else:
        for line in lines:
            yield _row(line, table, job)


def _row(line: Line, table: Table, job: Job) -> Row:
    number, text = line[0], bytes(line[1])
    if not text:
        return NO_ROW
    cells = text.split(None if table.separator == b" " else table.separator)
    if all(map(bytes.isdigit, cells)):  # short lines and long numbers, where arrays do not help
        if 0 < max(map(len, cells), default=0) <= job.settings.max_cell_digits:
            return _of_numbers(number, as_array(list(map(int, cells))))
    elif plain := _plain_rows([line], table, job):
        return plain[0]
    return _careful_row(number, table.cut(text.decode(errors="replace")), table.notation, job)


def _plain_rows(lines: list[Line], table: Table, job: Job) -> list[Row]:
    texts = [bytes(text) for _, text in lines if text]
    if sum(map(len, texts)) < _WORTH_ARRAYS:
        return []
    plain = digits.plain_rows(texts, table.separator, table.notation, job.settings.max_cell_digits)
    if not plain:
        return []
    arrays, denominator = iter(plain[0]), plain[1]
    return [_of_numbers(at, next(arrays), denominator) if text else NO_ROW for at, text in lines]


def _of_numbers(line: int, values: Grid, denominator: int = 1) -> Row:
    return Row(line, sys.intern(NUMBER * len(values)), values, denominator)


def _parts_of_long_line(number: int, text: Text, table: Table, job: Job) -> Iterator[Row]:
    cells = big = marks = 0
    for piece in pieces(text, table.separator):
        checkpoint()
        line = number, piece or b" "
        (part,) = _plain_rows([line], table, job) or [_row(line, table, job)]
        cells, marks = cells + len(part), marks + len(part.marks)
        big += len(part) if part.values.dtype == object else 0
        job.check_growth(1, cells, big)
        _check_marks(marks, [part], job)
        yield part


def _careful_row(number: int, texts: list[str], notation: Notation, job: Job) -> Row:
    max_digits = job.settings.max_cell_digits
    try:
        cells = {text: _cell(text, notation, job) for text in dict.fromkeys(texts)}
    except OverLimit as refusal:
        raise OverLimit(f"{refusal} See line {number}.", **refusal.facts) from None
    common = common_denominator((ratio[1] for _, ratio in cells.values()), max_digits)
    values = {text: top * (common // bottom) for text, (_, (top, bottom, _)) in cells.items()}
    kept = {text: text[:_LONGEST_MARK] for text, (kind, _) in cells.items() if kind in MARKS}
    if _hides_cells(list(kept)):
        raise NotASquare(
            f'The "..." on line {number} hides cells. Print the square in full, or save it.'
        )
    kinds = sys.intern("".join([cells[text][0] for text in texts]))
    marks = tuple([kept[text] for text in texts if text in kept])
    return Row(number, kinds, as_array([values[text] for text in texts]), common, marks)


def _cell(text: str, notation: Notation, job: Job) -> tuple[str, Ratio]:
    if len(text) <= job.settings.max_cell_digits and text.isdecimal():
        return NUMBER, (int(text), 1, False)
    ratio = read_ratio(text, notation, job.settings.max_cell_digits)
    if isinstance(ratio, tuple):
        return FRACTION if ratio[2] else NUMBER, ratio
    if not ratio and job.blanks and _BLANK.fullmatch(text):
        kind = BLANK
    elif ratio or _MEANT_AS_A_CELL.fullmatch(text):
        kind = FLAW
    else:
        kind = WORD if text else EMPTY
    return kind, (0, 1, False)


def looks_like_cell(text: str) -> bool:
    return is_spelled_as_number(text) or bool(_BLANK.fullmatch(text))


def _hides_cells(marks: list[str]) -> bool:
    """An ellipsis among numbers. In a sentence it is only punctuation."""
    dots = (mark[1:] and not mark.strip(".") for mark in marks)
    return any(dots) and not any(mark[:2].isalpha() for mark in marks)


def _check_marks(marks: int, rows: list[Row], job: Job) -> None:
    """Marks are Python objects, so there may be about as many of them as of big cells."""
    if marks > job.settings.max_big_body_order**2 + 2 * PIECE:
        row = next(row for row in reversed(rows) if row.marks)
        raise NotASquare(
            f"Too many cells are not numbers, such as {quoted(row.marks[-1])} on line {row.line}."
        )
