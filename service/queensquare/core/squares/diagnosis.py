"""Where a square is wrong, and the smallest change that mends it."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import chain, groupby
from typing import Literal

from queensquare.core.squares.grid import Grid
from queensquare.core.squares.properties import Sums
from queensquare.core.squares.rational import Number, Scale

LineKind = Literal["row", "column", "diagonal", "anti_diagonal"]
_Edit = tuple[int, int, int]  # a row, a column, and what to add to that cell


@dataclass(frozen=True)
class Violation:
    line: LineKind
    index: int | None
    sum: Number
    expected: Number


@dataclass(frozen=True)
class Change:
    row: int
    col: int
    old: Number
    new: Number


def commonest_sum(sums: Sums[int]) -> int:
    """The sum that the most rows and columns have. In a tie, the smallest."""
    runs = [list(run) for _, run in groupby(sorted(sums.rows + sums.columns))]
    return max(runs, key=len)[0]


def violations(sums: Sums[int], expected: int, scale: Scale) -> Iterator[Violation]:
    kinds: dict[LineKind, Iterable[tuple[int | None, int]]] = {
        "row": enumerate(sums.rows),
        "column": enumerate(sums.columns),
        "diagonal": [(None, sums.diagonal)],
        "anti_diagonal": [(None, sums.anti_diagonal)],
    }
    return (
        Violation(kind, index, scale.number(total), scale.number(expected))
        for kind, lines in kinds.items()
        for index, total in lines
        if total != expected
    )


def find_fix(grid: Grid, sums: Sums[int], scale: Scale) -> list[Change] | None:
    """One changed cell, or else two exchanged cells, that would make the square magic."""
    n = len(grid)
    for constant, edits in chain(_single_changes(sums), _exchanges(grid, sums)):
        diagonal = sum(added for row, col, added in edits if row == col)
        anti_diagonal = sum(added for row, col, added in edits if row + col == n - 1)
        if sums.diagonal + diagonal == sums.anti_diagonal + anti_diagonal == constant:
            return [_change(grid, *edit, scale) for edit in sorted(edits)]
    return None


def _change(grid: Grid, row: int, col: int, added: int, scale: Scale) -> Change:
    old = grid.item(row, col)
    return Change(row, col, scale.number(old), scale.number(old + added))


def _excesses(totals: list[int], constant: int) -> list[tuple[int, int]]:
    """How far each line that is off lies above the constant, and its index."""
    return [(total - constant, index) for index, total in enumerate(totals) if total != constant]


def _single_changes(sums: Sums[int]) -> Iterator[tuple[int, list[_Edit]]]:
    """Single changes that mend the rows and columns, each with the constant that results."""
    for constant in sums.rows[:2]:  # one of any two rows is untouched
        rows, columns = _excesses(sums.rows, constant), _excesses(sums.columns, constant)
        if len(rows) == len(columns) == 1:
            (excess, row), (_, col) = rows[0], columns[0]
            yield constant, [(row, col, -excess)]


def _exchanges(grid: Grid, sums: Sums[int]) -> Iterator[tuple[int, list[_Edit]]]:
    """Exchanges of two cells that mend the rows and columns, each with the constant.

    An exchange keeps the total of all the cells, so only one constant is possible.
    """
    n = len(grid)
    constant, remainder = divmod(sum(sums.rows), n)
    rows, columns = (sorted(_excesses(totals, constant)) for totals in (sums.rows, sums.columns))
    if remainder or {len(rows), len(columns)} not in ({2}, {0, 2}):
        return
    excess = (rows or columns)[1][0]
    if rows and columns and columns[1][0] != excess:
        return
    # The cell that is too small lies in the short row and column. Where no row is off, the two
    # cells share a row, which may be any; and likewise for columns.
    anywhere = [(index, index) for index in range(n)]
    for low_row, high_row in [(rows[0][1], rows[1][1])] if rows else anywhere:
        for low_col, high_col in [(columns[0][1], columns[1][1])] if columns else anywhere:
            if grid.item(high_row, high_col) - grid.item(low_row, low_col) == excess:
                yield constant, [(low_row, low_col, excess), (high_row, high_col, -excess)]
