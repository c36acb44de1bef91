"""A line of text cut into its cells and words; and how the file writes its numbers."""

import re
from collections.abc import Callable, Iterator
from functools import cache, partial

from queensquare.core.cancellation import checkpoint
from queensquare.formats.reading.finding.decoration import is_prose
from queensquare.formats.reading.numbers import (
    Notation,
    decimal_mark_shown,
    doubtful_mark,
    is_spelled_as_number,
)
from queensquare.formats.reading.tokens import Line, Table, excerpt, pieces

Lines = Callable[[], Iterator[Line]]
Cut = Callable[[str], list[str]]

SPACE = b" "
_QUOTES = "\"'*`"  # and Markdown's bold and code
_TOKEN = re.compile(
    r"""
    ^\ *+(?:\[\ *+)?(?:[\d.]++|[a-z])[\])](?=\ ++[^\[])   # a counter or a clock before the cells
  | ^[^\s:]++(?<=[a-z]):\d++:                       # a file's name and a line's number
  | \(\ ?\) | \[\ ?\]                               # a box to fill in
  | \([\d.]++\)                                     # an accountant's minus, which is not dropped
  | "[^"]{1,999}+"
  | (?: [^\s,;|&=<:\\()\[\]{}]++ | (?<=\d)(?::|,(?=\d)) )++ :*+
  | <[^\s,;|>]*+>? | [=:]++
    """,
    re.VERBOSE,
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


def loosely(line: str, begins_line: bool = True) -> list[str]:
    """At spaces, and at all punctuation that is no part of a number or a word.

    Commas between digits part the cells, unless each of them can be within a number.

    >>> loosely("row: [8, 1,6,3]"), loosely('0,5 1,000 "2 000"')
    (['row:', '8', '1', '6', '3'], ['0,5', '1,000', '2 000'])
    """
    found = _TOKEN.findall(line if begins_line else f";{line}")
    tokens = [token for token in found if token not in ('"', "'", "hline")]
    bare = (_unquoted(token) for token in tokens if "," in token and token[0] != '"')
    at_commas = not all(map(is_spelled_as_number, bare))
    cells: list[str] = []
    for token in tokens:
        cell = token if token.isdecimal() else _unquoted(token)
        if token[0] == '"':
            cells += (
                [cell]
                if not cell or is_spelled_as_number(cell)
                else loosely(cell.replace('"', " "))
            )
        else:
            cells += cell.split(",") if at_commas else [cell]
    return cells


def at_separator(line: str, separator: str, framed: bool, names: int) -> list[str]:
    """Into fields. The first so many are `names`; any other that is no number is cut loosely.

    >>> at_separator('12:00 INFO 8;;"1 000"', ";", framed=False, names=0)
    ['12:00', 'INFO', '8', '', '1 000']
    """
    fields = _fields(line.strip()[1:-1] if framed and "|" in line else line.strip(" "), separator)
    if len(fields) == 1 and is_prose(line):
        names = 1  # a title, whose numbers are no cells
    cells = [_unquoted(field.strip()) for field in fields[:names]]
    for k, field in enumerate(fields[names:], names):
        cell = field if field.isdecimal() else _unquoted(field.strip(" \t;"))
        is_number = cell.isdecimal() or is_spelled_as_number(cell)
        empty = [] if "[" in field else [""]  # R heads a column with [,1]
        cells += [cell] if is_number else loosely(field, begins_line=not k) or empty
    return cells


def _fields(line: str, separator: str) -> list[str]:
    """Unlike the csv module, this knows quotes also after a prefix."""
    fields = [""]
    for k, part in enumerate(line.split('"') if line.count('"') % 2 == 0 else [line]):
        first, *others = [f'"{part}"'] if k % 2 else part.split(separator)
        fields[-1] += first
        fields += others
    return fields if line else []


def _unquoted(cell: str) -> str:
    # Excel keeps a long number whole by writing ="123".
    return cell.removeprefix('="').strip(_QUOTES + " \t") or cell.strip("\"'")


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
