"""Tables as text: the ways in which their lines can be cut into cells."""

import csv
import re
from collections.abc import Callable, Iterator
from functools import cache, partial
from itertools import islice

from queensquare.core.cancellation import checkpoint
from queensquare.core.errors import NotASquare, Unreadable
from queensquare.formats.reading.job import PIECE, Job
from queensquare.formats.reading.numbers import Notation, decimal_mark_shown, doubtful_mark
from queensquare.formats.reading.roles import MARKDOWN_RULE
from queensquare.formats.reading.tokens import Line, Table, excerpt, pieces

Lines = Callable[[], Iterator[Line]]
Cut = Callable[[str], list[str]]

SPACE = b" "
_QUOTES = "\"'*`"  # and Markdown's bold and code
_VOTERS, _FEW_VOTERS = 1024, 64  # the lines that choose the separator, in a small or a large body
_WORDS = re.compile(rb"[A-DF-Za-df-z\x80-\xff]")  # e may be an exponent
_TOKEN = r"""
    \d\d:\d\d:\d\d,\d{3}(?![\d,])                   # a logger's time, with its milliseconds
  | \[,\d+\] | \[\d+,\]                             # R's labels
  | ^\ *+\[\ *+[\d.]++\](?=\ ++[^\[])               # a counter or a clock before the cells
  | \(\ ?\) | \[\ ?\]                               # a box to fill in
  | \([\d.]++\)                                     # an accountant's minus, which is not dropped
  | (?: [^\s,;|&=<:\\()\[\]{}]++ | (?<=\d): %s )++ :*+
  | <[^\s,;|>]*+>? | [=:]++
"""
_AT_PUNCTUATION = re.compile(_TOKEN % "", re.VERBOSE)
_AT_SPACES = re.compile(_TOKEN % r"| (?<=\d),(?=\d)", re.VERBOSE)
_CELLS = re.compile(rb"[\d_?][\s\"',;|&]++[-+]?[\d_?]|[,;\t]{2}")  # a line that is likely a row
_RULE = re.compile(rb"[|+: ]*+[-=][-=|+: ]*+")
_COMMA_IN_A_CELL = re.compile(rb"\d,\d")
_COMMA_BETWEEN_CELLS = re.compile(rb"\d,\d\d?,\d|, *+,|\d ++,\d")
_TWO_CELLS_WITH_COMMAS = re.compile(rb"\d,\d++[ \t;|]++[-+]?[\d.]++,\d")
_SPACED_THOUSANDS = re.compile(rb"(-?\b\d{1,3}) (\d{3})\b")
_ROW_END = re.compile(rb"\s/\s|[;|]|\\n")
_SCALE = re.compile(rb"^ *+1(\.0)?e[+-]\d+ *+\*", re.MULTILINE)


def tables(text: bytes, job: Job) -> dict[str, Table]:
    """Each way to cut the lines that may be the one meant, by a few words on how."""
    if b"*" in text[:PIECE] and _SCALE.search(text, 0, PIECE):
        raise NotASquare("The cells are printed with a common scale factor. Print them in full.")
    sample = _sample(text)
    if len(sample) >= _FEW_VOTERS and _is_one_column(text):
        # Taken as one line, since a row for each cell would take much memory.
        column = [(1, excerpt(text, 0, len(text), b"\r\n"))]
        return {"one to a line": table(partial(iter, column), b"\n", str.split)}
    lines: Lines = partial(split_lines, text)
    separator = _separator(sample, job)
    framed = separator == b"|" and _has_outer_bars(sample)
    fields = partial(_fields, separator=separator.decode(), framed=framed)
    rows = b"\n".join([line for line in sample if _CELLS.search(line)] or sample)

    # First, by the separator alone.
    ways = {}
    if separator != SPACE:
        ways[f"parted by {separator.decode()!r}"] = table(lines, separator, fields)
    elif len(text) < PIECE and _has_spaced_thousands(rows):
        closed_up = partial(split_lines, _SPACED_THOUSANDS.sub(rb"\1\2", text))
        note = "Took spaces for the marks of thousands."
        ways["with spaces for thousands"] = table(closed_up, SPACE, loosely, [note])

    # The other ways cut each field again, unless it turns out that there are no fields.
    if len(sample) == 1 and len(text) < PIECE and _ROW_END.search(text.strip(b" \r\n;|")):
        lines, separator = partial(iter, [(1, row) for row in _ROW_END.split(text.strip())]), SPACE
    elif separator == b"\t" and b"\t\t" in rows and (not job.blanks or re.search(b"[_?]", rows)):
        separator = SPACE  # the tabs may only align the cells

    def within(separator: bytes, cut: Cut) -> Table:
        return table(lines, separator, cut if separator == SPACE else partial(_each, cut, fields))

    if _may_have_commas_in_cells(rows, separator):
        at_spaces = partial(loosely, pattern=_AT_SPACES)
        ways["parted by spaces"] = within(SPACE if separator == b"," else separator, at_spaces)
        if _TWO_CELLS_WITH_COMMAS.search(rows):
            return ways
    return ways | {"parted by spaces and punctuation": within(separator, loosely)}


def _sample(text: bytes) -> list[bytes]:
    """The first lines that are not empty: the beginning of each, and its last byte."""
    voters = islice(split_lines(text), _FEW_VOTERS if len(text) > 16 * PIECE else _VOTERS)
    sample = (b"".join((line[:255], line[max(255, len(line) - 1) :])) for _, line in voters)
    return [line for line in sample if line.strip(SPACE)]


def _has_spaced_thousands(rows: bytes) -> bool:
    """As "8 000 1 000 6 000" has, which would otherwise be half of each of two squares."""
    cells = _SPACED_THOUSANDS.findall(rows)
    if len(cells) <= len(rows.splitlines()) or _SPACED_THOUSANDS.sub(b"", rows).strip():
        return False
    return any(len(head) < 3 for head, _ in cells)


def _may_have_commas_in_cells(rows: bytes, separator: bytes) -> bool:
    """As "0,5 1,5" and "1,000 2,000" have, and "8,1,6" has not."""
    has_gaps = separator != b"," or SPACE in rows
    return (
        has_gaps and bool(_COMMA_IN_A_CELL.search(rows)) and not _COMMA_BETWEEN_CELLS.search(rows)
    )


def table(lines: Lines, separator: bytes, cut: Cut, notes: list[str] | None = None) -> Table:
    notes = [] if notes is None else notes
    decimal_mark = cache(partial(_decimal_mark, lines, separator, cut, notes))
    return Table(lines, separator, cut, Notation(decimal_mark, displayed=True), notes)


def split_lines(text: bytes, first: int = 1) -> Iterator[Line]:
    start = 0
    while start < len(text):
        end = text.find(b"\n", start)
        end = len(text) if end < 0 else end
        yield first, excerpt(text, start, end, b"\r")
        start, first = end + 1, first + 1


def loosely(line: str, pattern: re.Pattern[str] = _AT_PUNCTUATION) -> list[str]:
    """At spaces, and at all punctuation that is no part of a number or a word."""
    return [_unquoted(token) for token in pattern.findall(line) if token not in ('"', "'", "hline")]


def _fields(line: str, separator: str, framed: bool) -> list[str]:
    if not line.strip(" "):
        return []
    if separator == "|" and "---" in line and not line.strip("|-:+ "):
        return [MARKDOWN_RULE]
    if framed and "|" in line:
        line = line.strip()[1:-1]
    try:
        fields = next(csv.reader([line], delimiter=separator, skipinitialspace=True))
    except csv.Error as error:
        raise Unreadable(f"A line of the table cannot be read: {error}.") from None
    if fields:
        fields[-1] = fields[-1].rstrip(" \t,;")
    return [field if field.isdecimal() else _unquoted(field.strip()) for field in fields]


def _each(cut: Cut, fields: Cut, line: str) -> list[str]:
    """Each field is cut again. An empty one stays, so that its neighbours do not close up."""
    line = re.sub(r"(\d\d:\d\d:\d\d),(?=\d{3}[ \]])", r"\1.", line)
    return [token for field in fields(line) for token in (cut(field) if field else [""])]


def _unquoted(cell: str) -> str:
    # Excel keeps a long number whole by writing ="123".
    return cell.removeprefix('="').strip(_QUOTES + " \t") or cell.strip("\"'")


def _is_one_column(text: bytes) -> bool:
    end = len(text) - 8  # before any empty lines at the end
    parts = (text[start : min(start + PIECE + 1, end)] for start in range(0, end, PIECE))
    return not any(sign in part for part in parts for sign in (b"\n\n", b"\n\r", *b" \t,;|"))


def _separator(sample: list[bytes], job: Job) -> bytes:
    """The first of the usual ones that half of the lines have. Titles and rules get no vote."""

    def parts(separator: bytes, line: bytes) -> bool:
        inner, bare = line.strip(b" \t,;|"), line.strip(SPACE + separator)
        # What only indents or trails a line says nothing, unless empty fields are cells.
        is_alone = 2 * separator in line or not re.search(rb"[\s,;|]", bare)
        return separator in inner or (job.blanks and separator in line and is_alone)

    lines = [line for line in sample if not _RULE.fullmatch(line)]
    lines = lines if job.blanks else [line for line in lines if line.strip(b" \t,;")]
    rows = [line for line in lines if _CELLS.search(line)]
    plain = [line for line in rows if not _WORDS.search(line)]
    for voters in (plain if len(plain) > 1 else [], rows if len(rows) > 1 else [], lines):
        for separator in (b"\t", b";", b"|", b",", SPACE):
            if 2 * sum(parts(separator, line) for line in voters) >= max(len(voters), 1):
                return separator
    return SPACE


def _has_outer_bars(sample: list[bytes]) -> bool:
    """As in Markdown. Where the bars already make a square, the outer cells are its blanks."""
    barred = [line.strip() for line in sample if b"|" in line]
    framed = all(line[:1] == b"|" and line[-1:] == b"|" for line in barred)
    is_square = barred[0].count(b"|") + 1 == len(barred) and not any(map(_RULE.fullmatch, barred))
    return framed and (b"| " in barred[0] or not is_square)


def _decimal_mark(lines: Lines, separator: bytes, cut: Cut, notes: list[str]) -> str:
    """What the rest of the file shows, for a cell such as 1,234; else what its layout suggests."""
    doubtful, lengths = set(), set()
    for _, line in lines():
        for piece in pieces(line, separator):
            checkpoint()
            cells = cut(piece.decode(errors="replace"))
            is_title = 2 * sum(cell[:1].isalpha() for cell in cells) >= sum(map(bool, cells))
            if not is_title:
                if mark := decimal_mark_shown(cells):
                    return mark
                lengths.add(0 if b"\t" in piece else len(line))
            doubtful |= {(doubtful_mark(c), c.endswith("000")) for c in cells if doubtful_mark(c)}
    # Semicolons are the sign of a decimal comma, so there a lone 1,234 proves nothing.
    if separator == b"," or ((",", False) in doubtful and separator != b";"):
        return "."
    if separator != SPACE or any(mark == "," for mark, _ in doubtful):
        return ""
    # Programs print 8.000, and columns of one width.
    if doubtful == {(".", True)} or (len(lengths) == 1 and 0 not in lengths):
        notes.append("Took the points for decimal points, though they could mark thousands.")
        return "."
    return ""
