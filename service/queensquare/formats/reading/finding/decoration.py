"""Within a row, tell the cells from the words beside them: labels, prefixes and comments."""

import re
import sys
from dataclasses import dataclass

from queensquare.core.errors import quoted
from queensquare.formats.reading.rows import EMPTY, WORD, Row

_LONG_RUN = 3  # this many numbers in a row are seldom part of a sentence
_MOST_WORDS = 1 << 14  # that are looked for in a row, which bounds the memory
_PROSE = re.compile(r"[^\W\d_]{2}|^#")
_REMARK_SIGNS = "#/%<>=-*.!?'←→✓✗"
_NO_DIGITS = str.maketrans("", "", "0123456789")


@dataclass(frozen=True, slots=True, eq=False)
class DecoratedRow:
    row: Row
    gap: int  # the empty and ruled lines above it
    cells: Row  # without empty fields
    shape: int | str  # equal for rows whose cells line up
    before: str = ""
    between: tuple[str, ...] = ()
    after: str = ""

    @property
    def label(self) -> str:
        """What stands before the cells, without the digits that change from row to row."""
        return self.before.translate(_NO_DIGITS)

    @property
    def name(self) -> str:
        """The label, if it is a word."""
        return self.label if self.before and is_prose(self.before) else ""

    @property
    def indent(self) -> int:
        """The empty fields before the row."""
        return len(self.row) - len(self.row.kinds.lstrip(EMPTY))

    @property
    def is_column(self) -> bool:
        words = self.name.lower().replace(":", " ").split()
        return words[:1] in (["col"], ["column"]) and all(len(word) == 1 for word in words[1:])

    @property
    def wording(self) -> object:
        return self.label, self.between, self.after.translate(_NO_DIGITS)


def is_prose(text: str) -> bool:
    return bool(_PROSE.search(text))


def has_prose(row: Row) -> bool:
    return "=" in row.marks or any(map(is_prose, row.marks))


def decorated(row: Row, gap: int) -> DecoratedRow:
    """The cells are the longest runs without a word, so a logger's numbers are not among them."""
    if WORD not in row.kinds and EMPTY not in row.kinds:
        return DecoratedRow(row, gap, row, len(row))
    runs = _longest_runs(row) or [range(len(row), len(row))]
    start, stop = runs[0].start, runs[-1].stop
    cells = row.cut(start, stop) if len(runs) == 1 else row.only([c for run in runs for c in run])
    empty = [col for col, kind in enumerate(cells.kinds) if kind == EMPTY] * (EMPTY in cells.kinds)
    return DecoratedRow(
        row,
        gap,
        cells.without_empty_fields() if empty else cells,
        sys.intern(f"{len(cells)} but {empty}") if empty else len(cells),
        before=str(row.cut(0, start)) if start else "",
        between=row.cut(runs[0].stop, runs[-1].start).marks if len(runs) > 1 else (),
        after=str(row.cut(stop)) if stop < len(row) else "",
    )


def _longest_runs(row: Row) -> list[range]:
    runs, start = [], 0
    for run in row.kinds.split(WORD, _MOST_WORDS):
        cols = range(start + len(run) - len(run.lstrip(EMPTY)), start + len(run.rstrip(EMPTY)))
        runs.append((len(run) - run.count(EMPTY), cols))
        start += len(run) + 1
    lengths = [cells for cells, _ in runs if cells]
    longest = max(lengths, default=0)
    # A word amid the cells is refused with them: as in "8 1 6 x 3 5 7 4", and "8 / 5 1 / 5 6 / 5".
    is_operator = len(set(row.marks)) == 1 and 1 < lengths.count(longest) < len(lengths)
    if is_operator or any(_LONG_RUN <= cells < longest for cells in lengths):
        return [range(len(row))]
    return [run for cells, run in runs if cells == longest > 0]


def notes_on(rows: tuple[DecoratedRow, ...]) -> list[str] | None:
    """What is skipped beside the cells. None if it may be a mistyped cell, a sign or a title."""
    first = rows[0]
    if not _are_alike(rows) or (len(rows) > 1 and all(row.is_column for row in rows)):
        return None
    found = {
        "before": next((row.before for row in rows if row.before), ""),
        "between": " ".join(dict.fromkeys(first.between)),
        "after": next((row.after for row in rows if row.after), ""),
    }
    notes = [
        f"Skipped what stands {where} each row's cells, such as {quoted(text)}."
        for where, text in found.items()
        if text
    ]
    return notes + ["Skipped empty columns."] * (EMPTY in first.row.kinds)


def _are_alike(rows: tuple[DecoratedRow, ...]) -> bool:
    """All rows have words on a side, or none has; or some have a name or a remark there."""
    named, ends = [row for row in rows if row.before], [row.after for row in rows if row.after]
    if len({row.between for row in rows}) > 1 or len({r.indent for r in rows if not r.before}) > 1:
        return False
    if len(named) == len(rows):
        has_signs = "-" in rows[0].between and rows[0].before.endswith("-")
        if has_signs or len({row.before[-1] == ":" for row in rows}) > 1:
            return False
    elif len(named) > 1 or not all(_has_name(row, rows) for row in named):
        return False
    if len(ends) in (0, len(rows)):
        return True
    fill_a_grid = len({len(row.row) for row in rows}) == 1
    return not fill_a_grid and all(is_prose(end) or end[0] in _REMARK_SIGNS for end in ends)


def _has_name(row: DecoratedRow, rows: tuple[DecoratedRow, ...]) -> bool:
    """As "A = 8 1 6" and "Mine: 8 1 6" have, and "- 8 1 6" and "Sums: 15 15 15" have not."""
    is_word = bool(row.name) and "" not in row.cells.marks  # "Puzzle 1,,," is a title
    is_label = is_word or row.before.endswith(("<-", "<<", ">", ":", ")"))
    is_first = row is rows[0] and rows[1].gap <= rows[-1].gap
    is_name = row.before.endswith("=") or (is_first and is_label)
    return is_name and (bool(row.cells.marks) or len(set(row.cells.numbers())) > 1)
