"""Account for every row outside the squares: each gets a note, or is left unexplained."""

from dataclasses import dataclass, replace

from queensquare.core.cancellation import checkpoint
from queensquare.core.errors import quoted
from queensquare.formats.reading.finding import margins, titles
from queensquare.formats.reading.finding.blocks import Found
from queensquare.formats.reading.finding.decoration import DecoratedRow
from queensquare.formats.reading.job import MARGIN
from queensquare.formats.reading.squares import Square
from queensquare.formats.reading.tokens import looks_like_cell

Item = Square | DecoratedRow  # a square, or a row that is in none

_END_MARKS = ([0], [-1], [0, 0], [-1, -1])  # of a contest's input
_MOST_NOTES = 20  # to a square


@dataclass(frozen=True)
class Account:
    squares: list[Square]  # with notes on what stood above each, and below the last
    unexplained: list[DecoratedRow]
    found: Found

    @property
    def is_whole(self) -> bool:
        return bool(self.squares) and not self.unexplained


def account(found: Found, words: titles.Titles) -> Account:
    checkpoint()
    items = _with_order_one([item for block, squares in found for item in squares or block])
    squares = [item for item in items if isinstance(item, Square)]
    text = titles.beside(found, words) if words else words

    skipped: list[dict[str, None]] = [{} for _ in range(max(len(squares), 1))]
    unexplained, passed, margin = [], 0, 0
    for item in items:
        if isinstance(item, Square):
            passed, margin = passed + 1, 0
            continue
        where = "above" if passed < len(squares) else "below"
        if item in text:
            what = f"the text {where} the square: {quoted(str(item.row))}"
        else:
            margin += 1
            what = _meaning(item, squares, passed) if margin <= MARGIN else ""
            unexplained += [] if what else [item]
        notes = skipped[min(passed, len(skipped) - 1)]
        notes[f"Skipped {what if len(notes) < _MOST_NOTES else 'more lines'}."] = None
    pairs = zip(squares, skipped, strict=False)
    return Account(
        [replace(one, notes=[*notes, *one.notes]) for one, notes in pairs], unexplained, found
    )


def _meaning(row: DecoratedRow, squares: list[Square], passed: int) -> str:
    """What a row of numbers is, with `passed` squares before it; or "" if nothing explains it."""
    if len(row.cells) == 1 < len(row.row) and any(map(looks_like_cell, row.row.marks)):
        return ""  # a puzzle's row with one clue
    previous, following = squares[max(passed - 1, 0) : passed], squares[passed : passed + 1]
    meanings = [margins.above(row.cells, square.rows) for square in following]
    meanings += [margins.below(row.cells, square.rows) for square in previous]
    # Beside one lone cell, a lone number may as well be the square.
    if len(row.cells) <= 2 and not row.cells.marks and sum(map(len, squares[:2])) > 1:
        numbers = row.cells.numbers()
        sums = [[sum(square.rows[0].numbers())] for square in previous + following]
        meanings += [
            "the line that marks the end" * (not following and numbers in _END_MARKS),
            "the line that gives the count" * (not passed and numbers == [len(squares)]),
            "the line that numbers the square" * (bool(following) and numbers == [passed + 1]),
            "the line that gives the sum" * (numbers in sums),
        ]
    return next(filter(None, meanings), "")


def _with_order_one(items: list[Item]) -> list[Item]:
    """Among squares with their order above them, the number under a 1 is a square of order 1."""
    numbers = [
        item.row.cut(0, 4).numbers() if isinstance(item, DecoratedRow) else [] for item in items
    ]
    squares = ((k, item) for k, item in enumerate(items) if k and isinstance(item, Square))
    orders = {k - 1 for k, square in squares if numbers[k - 1] == [len(square)]}
    for k, item in enumerate(items) if orders else ():
        is_lone = isinstance(item, DecoratedRow) and len(item.row) == len(numbers[k]) == 1
        if k and numbers[k - 1] == [1] and is_lone and k not in orders:
            assert isinstance(item, DecoratedRow)
            items[k], numbers[k] = Square([item.cells]), []
    return items
