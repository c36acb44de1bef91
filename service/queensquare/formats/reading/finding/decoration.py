"""Within a row, tell the cells from the words beside them: labels, prefixes and comments."""

import re
from dataclasses import dataclass

from queensquare.core.errors import NotASquare, quoted
from queensquare.formats.reading.rows import EMPTY, WORD, Row

_LONG_RUN = 3  # this many numbers in a row are seldom part of a sentence
_MOST_WORDS = 1 << 14  # that are looked for in a row, which bounds the memory
_PROSE = re.compile(r"[^\W\d_]{2}|^#")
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
    def is_list(self) -> bool:
        """As "Sums: 15 15 15" and "Use 1 2 3" are."""
        is_listed = bool(self.name) and self.before[-1] not in "=<->"
        return is_listed and (numbers := self.cells.numbers()) == sorted(numbers)

    @property
    def wording(self) -> object:
        return self.label, self.between, self.after.translate(_NO_DIGITS)


def is_prose(text: str) -> bool:
    return bool(_PROSE.search(text))


def has_prose(row: Row) -> bool:
    is_equation = row.marks[1:2] == ("=",) and row.kinds[1] == WORD  # as "n = 3" is
    return is_equation or any(map(is_prose, row.marks))


def decorated(row: Row, gap: int) -> DecoratedRow:
    """The cells are the longest runs without a word, so a logger's numbers are not among them."""
    if WORD not in row.kinds and EMPTY not in row.kinds:
        return DecoratedRow(row, gap, row, len(row))
    runs = _longest_runs(row.kinds) or [range(len(row), len(row))]
    start, stop = runs[0].start, runs[-1].stop
    cells = row.cut(start, stop) if len(runs) == 1 else row.only([c for run in runs for c in run])
    empty = [col for col, kind in enumerate(cells.kinds) if kind == EMPTY] * (EMPTY in cells.kinds)
    return DecoratedRow(
        row,
        gap,
        cells.without_empty_fields() if empty else cells,
        f"{len(cells)} but {empty}" if empty else len(cells),
        before=str(row.cut(0, start)) if start else "",
        between=row.cut(runs[0].stop, runs[-1].start).marks if len(runs) > 1 else (),
        after=str(row.cut(stop)) if stop < len(row) else "",
    )


def _longest_runs(kinds: str) -> list[range]:
    runs, start = [], 0
    for run in kinds.split(WORD, _MOST_WORDS):
        runs.append((len(run) - run.count(EMPTY), range(start, start + len(run.rstrip(EMPTY)))))
        start += len(run) + 1
    longest = max(cells for cells, _ in runs)
    if any(_LONG_RUN <= cells < longest for cells, _ in runs):
        return [range(len(kinds))]  # a word amid the cells, which is refused with them
    return [run for cells, run in runs if cells == longest > 0]


def notes_on(rows: tuple[DecoratedRow, ...]) -> list[str] | None:
    """What is skipped beside the cells. None unless the rows have it alike, as it may be a typo."""
    first, *others = rows
    if not (_are_prefixes(rows) and _are_suffixes(rows)) or len({r.between for r in rows}) > 1:
        return None
    if others and all(row.label.strip(" :=").lower() in ("col", "column") for row in rows):
        line = first.row.line
        raise NotASquare(f"The lines from {line} give the square by column. Send its rows.")
    found = {
        "before": first.before,
        "between": " ".join(dict.fromkeys(first.between)),
        "after": next((row.after for row in rows if row.after), ""),
    }
    notes = [
        f"Skipped what stands {where} each row's cells, such as {quoted(text)}."
        for where, text in found.items()
        if text
    ]
    return notes + ["Skipped empty columns."] * (first.shape != len(first.cells))


def _are_prefixes(rows: tuple[DecoratedRow, ...]) -> bool:
    """All rows have one or none has, but a name such as "A =" may stand before the first."""
    first, *others = rows
    if any(row.before for row in others):
        return all(row.before for row in rows) and len({r.before[-1] == ":" for r in rows}) == 1
    is_name = first.before.endswith(("=", "<-", "<<", ">", ":")) and not first.is_list
    return is_name or not first.before or not others


def _are_suffixes(rows: tuple[DecoratedRow, ...]) -> bool:
    """All rows have one or none has, but a comment may follow any row."""
    ends = [row.after for row in rows if row.after]
    return len(ends) == len(rows) or not any(end[0].isalnum() or end[0] == "=" for end in ends)
