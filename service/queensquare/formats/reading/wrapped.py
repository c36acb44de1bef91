"""A wide matrix that was printed a block of columns at a time, put together again."""

import re

from queensquare.core.errors import NotASquare
from queensquare.formats.reading.decoration import cells_of
from queensquare.formats.reading.job import Job
from queensquare.formats.reading.margins import counts
from queensquare.formats.reading.rows import Row, joined

# MATLAB, Octave and R head each block with the number of its first column.
_HEADING = re.compile(r"Columns? (\d{1,9})(?: (?:through|to|and) \d+)?:?$|\[,(\d{1,9})\]")


def unwrapped(rows: list[Row], job: Job, notes: list[str]) -> list[Row]:
    """The rows as they are, unless they are such blocks."""
    filled = [row for row in rows if row]
    headings = {k: first for k, row in enumerate(filled) if (first := _first_column(row))}
    if set(headings.values()) == {1}:
        return rows
    starts = list(headings) or _headers(filled)
    if not starts:
        return rows
    blocks = [filled[a + 1 : b] for a, b in zip(starts, [*starts[1:], len(filled)], strict=True)]
    height = min(map(len, blocks))
    if not height or any(len(block) != height for block in blocks[:-1]):
        raise NotASquare("The blocks of columns differ in height. Is the printout cut short?")
    columns = [[cells_of(row) if headings else row.cut(1) for row in b[:height]] for b in blocks]
    width = 0
    for start, block in zip(starts, columns, strict=True):
        if headings.get(start, width + 1) != width + 1:
            raise NotASquare("The blocks of columns do not follow on. Send one whole square.")
        width += len(block[0])
    notes.append("Skipped the labels of the printed matrix.")
    whole = [joined(parts, job) for parts in zip(*columns, strict=True)]
    return filled[: starts[0]] + whole + blocks[-1][height:]


def _first_column(row: Row) -> int:
    if row.marks and row.marks[0].startswith(("Column", "[,")):
        heading = _HEADING.match(str(row.cut(0, 5)))
        return int(heading[1] or heading[2]) if heading else 0
    return 0


def _headers(rows: list[Row]) -> list[int]:
    """Where the blocks of a data frame start: each has a header of its own, and the same labels."""
    # The first block follows a header that is one cell shorter, within the first few rows.
    top = next((k for k in range(min(len(rows) - 1, 16)) if _is_header(*rows[k : k + 2])), None)
    if top is None:
        return []
    labels = [row.cut(0, 1) for row in rows[top:]]
    names = [label.marks or label.numbers() for label in labels]
    if names[1] not in names[3:]:
        return []
    step = names.index(names[1], 3) - 1
    starts = range(0, len(names) - step + 1, step)
    numbers = [number for label in labels[1:step] for number in label.numbers()]
    is_one_matrix = (
        len(starts) > 1
        and (not numbers or counts(numbers, step - 1))
        and all(names[k + 1 : k + step] == names[1:step] for k in starts)
        and all(_is_header(*rows[top + k : top + k + 2]) for k in starts)
        and sum(len(rows[top + k + 1]) - 1 for k in starts) == step - 1
    )
    return [top + k for k in starts] if is_one_matrix else []


def _is_header(row: Row, below: Row) -> bool:
    return len(row) == len(below) - 1
