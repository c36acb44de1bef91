"""The second step: tell the rows of cells from titles and rules, and the cells from the words
beside them, without taking a mistyped cell for decoration."""

import re
from collections import Counter
from enum import Enum, auto
from itertools import groupby
from math import isqrt

from queensquare.core.errors import NotASquare, quoted
from queensquare.formats.reading.rows import BLANK, EMPTY, FLAW, WORD, Row

_RUN = re.compile(f"(?<![^{WORD}])[^{WORD}]*[^{WORD}{EMPTY}]")
_LONG_RUN = 3  # this many numbers in a row are seldom part of a sentence
_MOST_RUNS = 1 << 14  # in one row, which bounds the memory
_RULE = re.compile(r"[-=+:~*—\s]*")
_PROSE = re.compile(r"[^\W\d_]{2}|^#")

MARKDOWN_RULE = "-+-"  # what the line under a header is cut into, so that it is no row of blanks
END_MARKS = (0, -1)  # what ends the input of a contest


class Role(Enum):
    CELLS = auto()
    NUMBER = auto()  # one alone, such as the order or the count
    TEXT = auto()
    GAP = auto()  # an empty row or a ruled line


Tagged = list[tuple[Role, Row]]


def runs(row: Row) -> list[tuple[int, int]]:
    """Where a row's cells are: in its longest runs without a word.

    Shorter runs belong to a prefix or a suffix, as the numbers in a logger's do.
    """
    if WORD not in row.kinds:
        return [(0, len(row))]
    spans: list[tuple[int, int]] = []
    longest = 0
    for run in _RUN.finditer(row.kinds):
        length = len(run[0]) - run[0].count(EMPTY)
        if (min(length, longest) >= _LONG_RUN and length != longest) or len(spans) > _MOST_RUNS:
            return [(0, len(row))]  # a word amid the cells, which is refused with them
        if length > longest:
            spans, longest = [], length
        if length == longest:
            spans.append(run.span())
    return spans


def cells_of(row: Row) -> Row:
    if WORD not in row.kinds:
        return row
    if len(spans := runs(row)) == 1:
        return row.cut(*spans[0])
    return row.only([col for span in spans for col in range(*span)])


def width(row: Row) -> int:
    if WORD not in row.kinds:
        return row.filled
    return sum(stop - start - row.kinds.count(EMPTY, start, stop) for start, stop in runs(row))


def beside_cells(rows: list[Row]) -> list[str] | None:
    """Notes on the words beside the cells; None unless all rows have them in the same places.

    A comment may follow any row, and a name with = or : may stand before the first.
    """
    if not any(WORD in row.kinds for row in rows):
        return []
    if len(rows) == 1 == width(rows[0]):  # a sentence with a number in it
        return None
    before, between, after = [], set(), []
    for row in rows:
        spans = runs(row)
        before.append(row.cut(0, spans[0][0]))
        between.add(row.cut(spans[0][1], spans[-1][0]).marks if len(spans) > 1 else ())
        after.append(row.cut(spans[-1][1]))
    if all(wording(row).strip(" :=").lower() in ("col", "column") for row in rows):
        raise NotASquare(f"The lines from {rows[0].line} give the square by column. Send its rows.")
    named = before[0].marks and before[0].marks[-1].endswith(("=", ":", "<-", "<<", ">"))
    if len(between) > 1 or not (all(before) or not any(before[bool(named) :])):
        return None
    if not all(after) and any(end.marks[0][0].isalnum() for end in after if end):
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


def tagged(rows: list[Row], widest: int, titles_have_numbers: bool) -> Tagged:
    """Each row with its role. `widest` is the most cells in any row of the table."""
    roles = [_role(row, widest) for row in rows]
    filled = [k for k, role in enumerate(roles) if role is not Role.GAP]
    for k, below in zip(filled, filled[1:], strict=False):
        if _gives_size(rows[k], rows[below], widest):
            roles[k] = Role.TEXT if rows[k].marks else Role.NUMBER
    if filled and _marks_the_end(rows[filled[-1]], widest):
        roles[filled[-1]] = Role.NUMBER
    if titles_have_numbers:
        for k in _titles_with_numbers(rows, roles):
            roles[k] = Role.TEXT
        for k in _empty_padding(rows, roles):
            roles[k] = Role.GAP
    for k in _never_trimmed(rows, widest, _LONG_RUN if titles_have_numbers else 2):
        roles[k] = Role.CELLS
    return list(zip(roles, rows, strict=True))


def _role(row: Row, widest: int) -> Role:
    if is_rule(row):
        # Dashes are blanks, if they are allowed and there are enough for a row.
        is_row = WORD not in row.kinds and row.kinds.count(BLANK) >= min(widest, _LONG_RUN) > 0
        return Role.CELLS if is_row else Role.GAP
    if WORD in row.kinds or not row.has_numbers:
        if row.kinds == FLAW and len(re.findall(r"[\s,;|]+", row.marks[0])) > 1:
            return Role.CELLS  # a row that was not cut, as it has another separator
        if WORD in row.kinds and FLAW not in row.kinds and _is_header(row):
            return Role.TEXT
        return Role.TEXT if width(row) < max(1, min(widest, _LONG_RUN)) else Role.CELLS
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


def _empty_padding(rows: list[Row], roles: list[Role]) -> list[int]:
    """Rows that could be blanks: a sheet's empty row under a title, or Markdown's empty header."""
    if not rows:
        return []
    under_titles = [k + 1 for k, role in enumerate(roles[:-1]) if role is Role.TEXT]
    header = [0] if rows[1:] and rows[1].marks == (MARKDOWN_RULE,) else []
    return [k for k in header + under_titles * (not _is_empty(rows[-1])) if _is_empty(rows[k])]


def _titles_with_numbers(rows: list[Row], roles: list[Role]) -> list[int]:
    """Rows such as "Sums: 15 15 15", too few together to be a square; and lines of dashes,
    though dashes can be blanks."""
    widths = {k: width(rows[k]) for k, role in enumerate(roles) if role is Role.CELLS}
    titles = [k for k in widths if _is_dashes(rows[k])]
    # Several rows of n² cells are squares, one to a line.
    flat = {
        n for n, count in Counter(widths.values()).items() if count > 1 and isqrt(n) ** 2 == n >= 9
    }
    prose = {
        k: n
        for k, n in widths.items()
        if begins_with_prose(rows[k]) and not (n in flat and rows[k].has_numbers)
    }
    streaks = [list(group) for n, group in groupby(range(len(rows)), prose.get) if n]
    # A row that is worded like those of a square is what is left of another.
    uses = Counter(wording(rows[k]) for each in streaks if len(each) >= _LONG_RUN for k in each)
    is_varied = max(uses.values(), default=0) < _LONG_RUN  # as Top, Middle and Bottom are
    labelled = {text for text in uses if uses[text] > 1 or is_varied}
    return titles + [k for streak in streaks for k in streak if wording(rows[k]) not in labelled]


def wording(row: Row) -> str:
    """Its prefix, without the digits that change from row to row."""
    return re.sub(r"\d", "", " ".join(row.cut(0, runs(row)[0][0]).marks))


def _never_trimmed(rows: list[Row], widest: int, least: int) -> list[int]:
    """The rows of any grid with n rows of n cells as it stands, but for a header of names."""
    kept: list[int] = []
    for length, group in groupby(range(len(rows)), lambda k: len(rows[k])):
        streak = list(group)
        if len(streak) != length or length < max(least, min(widest, _LONG_RUN)):
            continue
        if not any(rows[k].has_numbers for k in streak):
            continue
        top = rows[streak[0]]
        if WORD in top.kinds and (_is_header(top) or _is_empty(top.cut(1))):
            streak = streak[1:]
        if any(WORD not in rows[k].kinds for k in streak):
            kept += streak
        elif length > 2:
            kept += [k for k in streak if widest < _LONG_RUN or not _is_sentence(rows[k])]
    return kept


def is_rule(row: Row) -> bool:
    return not row.has_numbers and all(map(_RULE.fullmatch, row.marks))


def _is_header(row: Row) -> bool:
    """No number, and no mark twice."""
    return not row.has_numbers and len(set(row.marks)) == len(row.marks)


def _is_sentence(row: Row) -> bool:
    return len(set(row.marks)) == len(row.marks) and any(map(_PROSE.search, row.marks))


def _is_empty(row: Row) -> bool:
    return not row.has_numbers and not any(row.marks)


def _is_dashes(row: Row) -> bool:
    return not row.has_numbers and all(mark.startswith("-") for mark in row.marks)


def begins_with_prose(row: Row) -> bool:
    if row.marks[1:2] == ("=",) and row.kinds[1] == WORD:  # as "n = 3" does
        return True
    return row.kinds.lstrip(EMPTY).startswith(WORD) and any(map(_PROSE.search, row.marks))
