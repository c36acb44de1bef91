"""Tables as text: the ways in which their lines may be cut into cells, the likeliest first."""

import re
from functools import partial

from queensquare.formats.reading.forms import separators
from queensquare.formats.reading.forms.cutting import (
    SPACE,
    Lines,
    at_separator,
    loosely,
    split_lines,
    table,
)
from queensquare.formats.reading.job import PIECE, Job
from queensquare.formats.reading.tokens import Table, excerpt

Ways = dict[str, Table]  # by a few words on how

_ROW_END = re.compile(rb"\s/\s|[;|]|\\n")
_SPACED_THOUSANDS = re.compile(rb"(-?\b\d{1,3}) (\d{3})\b")


def tables(text: bytes, job: Job) -> Ways:
    sample = separators.sample(text)
    if len(sample) >= separators.FEW_LINES and _is_one_column(text):
        # Taken as one line, since a row for each cell would take much memory.
        column = [(1, excerpt(text, 0, len(text), b"\r\n"))]
        return {"one to a line": table(partial(iter, column), b"\n", str.split)}
    if len(sample) == 1 and len(text) < PIECE and has_rows(line := text.strip(b" \r\n;|")):
        return _by_spaces(partial(iter, [(1, row) for row in _ROW_END.split(line)]))

    separator, rows = separators.separator(sample, job.blanks), separators.rows_among(sample)
    by_spaces = _by_spaces(partial(split_lines, text))
    if separator == SPACE:
        return _with_spaced_thousands(text, rows) | by_spaces
    by_fields = _by_fields(text, separator, sample)

    # Spaces may part the cells after all: commas may be in the numbers, and tabs may only align.
    if separator == b",":
        commas, is_list = separators.commas_in_cells(rows), any(b", " in row for row in rows)
        if commas > 1:
            return by_spaces | (by_fields if is_list or len(rows) == 1 else {})
        return (
            (by_fields | by_spaces if is_list else by_spaces | by_fields) if commas else by_fields
        )
    has_empty_fields = any(2 * separator in row.strip() for row in rows)
    is_square = all(line.count(separator) + 1 == len(sample) for line in sample)
    is_aligned = separator == b"\t" and has_empty_fields and not is_square
    if job.blanks:  # an empty field is a blank, unless another mark is
        return by_spaces | by_fields if is_aligned and (b"_" in text or b"?" in text) else by_fields
    is_mixed = not has_empty_fields and separators.has_spaces_between_cells(sample)
    return by_fields | by_spaces if is_aligned or is_mixed else by_fields


def has_rows(line: bytes) -> bool:
    """As "8 1 6 / 3 5 7 / 4 9 2" has, and "8;1;6;3" has not."""
    first, *others = _ROW_END.split(line, maxsplit=1)
    return bool(others) and len(loosely(first.decode(errors="ignore").rpartition("=")[2])) > 1


def _by_spaces(lines: Lines) -> Ways:
    return {"parted by spaces": table(lines, SPACE, loosely)}


def _by_fields(text: bytes, separator: bytes, sample: list[bytes]) -> Ways:
    framed = separator == b"|" and separators.has_outer_bars(sample)
    cut = partial(at_separator, separator=separator.decode(), framed=framed)
    names = {f"parted by {separator.decode()!r}": 0}
    names |= {"after a name": 1} if separators.has_names(sample, separator) else {}
    lines = partial(split_lines, text)
    return {how: table(lines, separator, partial(cut, names=n)) for how, n in names.items()}


def _with_spaced_thousands(text: bytes, rows: list[bytes]) -> Ways:
    """Rows such as "8 000 1 000 6 000" would otherwise be half of each of two squares."""
    cells = b"\n".join(rows) if len(text) < PIECE else b""
    heads = [len(head) for head, _ in _SPACED_THOUSANDS.findall(cells)]
    if len(heads) <= len(rows) or min(heads) > 2 or _SPACED_THOUSANDS.sub(b"", cells).strip():
        return {}
    closed_up = partial(split_lines, _SPACED_THOUSANDS.sub(rb"\1\2", text))
    note = "Took spaces for the marks of thousands."
    return {"with spaces for thousands": table(closed_up, SPACE, loosely, [note])}


def _is_one_column(text: bytes) -> bool:
    end = len(text) - 8  # before any empty lines at the end
    parts = (text[start : min(start + PIECE + 1, end)] for start in range(0, end, PIECE))
    return not any(sign in part for part in parts for sign in (b"\n\n", b"\n\r", *b" \t,;|"))
