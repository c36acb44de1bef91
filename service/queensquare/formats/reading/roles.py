"""The second step: tell the rows of cells from titles, lone numbers and ruled lines."""

import re
from collections import Counter
from enum import Enum, auto
from itertools import groupby, pairwise
from math import isqrt

from queensquare.formats.reading.decoration import LONG_RUN, width, wording
from queensquare.formats.reading.rows import BLANK, EMPTY, FLAW, WORD, Row

MARKDOWN_RULE = "-+-"  # what the line under a header is cut into, so that it is no row of blanks
END_MARKS = (0, -1)  # what ends the input of a contest

_RULE = re.compile(r"[-=+:~*—\s]*")
_PROSE = re.compile(r"[^\W\d_]{2}|^#")


class Role(Enum):
    CELLS = auto()
    NUMBER = auto()  # one alone, such as the order or the count
    TEXT = auto()
    GAP = auto()  # an empty row or a ruled line


Tagged = list[tuple[Role, Row]]


def tagged(rows: list[Row], widest: int, lenient: bool) -> Tagged:
    """Each row with its role. `widest` is the most cells in any row of the table.

    Some rows could be cells, but seldom are, such as "Sums: 15 15 15". If `lenient`, they are not.
    """
    roles = [_role(row, widest) for row in rows]
    filled = [k for k, role in enumerate(roles) if role is not Role.GAP]
    for k, below in pairwise(filled):
        if _gives_size(rows[k], rows[below], widest):
            roles[k] = Role.TEXT if rows[k].marks else Role.NUMBER
    if filled and _marks_the_end(rows[filled[-1]], widest):
        roles[filled[-1]] = Role.NUMBER
    if lenient:
        for k in _titles_with_numbers(rows, roles):
            roles[k] = Role.TEXT
        for k in _empty_padding(rows, roles):
            roles[k] = Role.GAP
    for k in _never_trimmed(rows, widest, lenient):
        roles[k] = Role.CELLS
    return list(zip(roles, rows, strict=True))


def is_rule(row: Row) -> bool:
    return not row.has_numbers and all(map(_RULE.fullmatch, row.marks))


def begins_with_prose(row: Row) -> bool:
    if row.marks[1:2] == ("=",) and row.kinds[1] == WORD:  # as "n = 3" does
        return True
    return row.kinds.lstrip(EMPTY).startswith(WORD) and _has_prose(row)


def _role(row: Row, widest: int) -> Role:
    """What the row is, taken alone."""
    enough = max(1, min(widest, LONG_RUN))  # cells to make a row
    if is_rule(row):  # dashes are blanks, where those are allowed
        is_row = WORD not in row.kinds and row.kinds.count(BLANK) >= enough
        return Role.CELLS if is_row else Role.GAP
    if row.kinds == FLAW and len(re.findall(r"[\s,;|]+", row.marks[0])) > 1:
        return Role.CELLS  # a row that was not cut, as it has another separator
    if WORD in row.kinds or not row.has_numbers:
        return Role.CELLS if width(row) >= enough else Role.TEXT
    return Role.NUMBER if width(row) == 1 < widest and not row.marks else Role.CELLS


def _gives_size(row: Row, below: Row, widest: int) -> bool:
    """As "4 4" and "4 x 4" do."""
    if len(row) > 3 or len(numbers := row.numbers()) != 2 or numbers[0] != numbers[1]:
        return False
    if row.marks:
        return row.marks in (("x",), ("X",), ("×",)) and widest - 2 <= numbers[0] <= widest + 2
    return 2 < numbers[0] <= widest and len(below) != 2


def _marks_the_end(row: Row, widest: int) -> bool:
    """As "0 0" does, after squares that each have their height and width above them."""
    return len(row) == 2 < widest and any(row.numbers() == [mark, mark] for mark in END_MARKS)


def _titles_with_numbers(rows: list[Row], roles: list[Role]) -> list[int]:
    """Lines of dashes, and rows that begin with words and are too few together to be a square."""
    widths = {k: width(rows[k]) for k, role in enumerate(roles) if role is Role.CELLS}
    dashes = [k for k in widths if _is_dashes(rows[k])]
    # Several rows of n² cells are squares, one to a line.
    flat = {n for n, times in Counter(widths.values()).items() if times > 1 and _is_flat(n)}
    widths = {k: n for k, n in widths.items() if not (n in flat and rows[k].has_numbers)}
    worded = {k: n for k, n in widths.items() if begins_with_prose(rows[k])}
    streaks = [list(group) for n, group in groupby(range(len(rows)), worded.get) if n]
    # A row with the label of a square's rows is one of them, or what is left of another square.
    uses = Counter(wording(rows[k]) for each in streaks if len(each) >= LONG_RUN for k in each)
    all_differ = max(uses.values(), default=0) < LONG_RUN  # as Top, Middle and Bottom do
    labels = {text for text in uses if uses[text] > 1 or all_differ}
    return dashes + [k for k in worded if wording(rows[k]) not in labels]


def _empty_padding(rows: list[Row], roles: list[Role]) -> list[int]:
    """Rows that could be blanks: Markdown's empty header, or a sheet's empty row under a title."""
    places = [0] if len(rows) > 1 and rows[1].marks == (MARKDOWN_RULE,) else []
    if rows and not _is_empty(rows[-1]):
        places += [k + 1 for k, role in enumerate(roles[:-1]) if role is Role.TEXT]
    return [k for k in places if _is_empty(rows[k])]


def _never_trimmed(rows: list[Row], widest: int, lenient: bool) -> list[int]:
    """The rows of any grid with n rows of n cells as it stands, but for a header or a title."""
    least = LONG_RUN if lenient or widest > 2 else 2
    kept: list[int] = []
    for length, group in groupby(range(len(rows)), lambda k: len(rows[k])):
        streak = list(group)
        if not least <= length == len(streak) or not any(rows[k].has_numbers for k in streak):
            continue
        if _is_heading(rows[streak[0]]):
            streak = streak[1:]
        if any(WORD not in rows[k].kinds for k in streak):
            kept += [k for k in streak if not (lenient and _is_sentence(rows[k]))]
        elif length > 2:  # words on every row, as in "8 gap 6" or in a log
            kept += [k for k in streak if widest < LONG_RUN or not _has_prose(rows[k])]
    return kept


def _is_flat(cells: int) -> bool:
    return cells >= 9 and isqrt(cells) ** 2 == cells


def _is_heading(row: Row) -> bool:
    """Names that all differ, or a title in the first field."""
    are_names = not row.has_numbers and len(set(row.marks)) == len(row.marks)
    return WORD in row.kinds and (are_names or _is_empty(row.cut(1)))


def _is_sentence(row: Row) -> bool:
    return len(set(filter(_PROSE.search, row.marks))) > 1 and row.kinds.count(WORD) > 1


def _has_prose(row: Row) -> bool:
    return any(map(_PROSE.search, row.marks))


def _is_empty(row: Row) -> bool:
    return not row.has_numbers and not any(row.marks)


def _is_dashes(row: Row) -> bool:
    return not row.has_numbers and all(mark.startswith("-") for mark in row.marks)
