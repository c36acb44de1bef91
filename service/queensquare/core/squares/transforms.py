"""Operations that turn one square into another."""

import re
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from itertools import permutations
from math import prod

import numpy as np

from queensquare.core.arguments import bad_argument
from queensquare.core.cancellation import checkpoint
from queensquare.core.errors import NotApplicable, quoted
from queensquare.core.squares.census import take_census
from queensquare.core.squares.construction.square import magic_square
from queensquare.core.squares.conversion import Square, as_scaled, true_cells
from queensquare.core.squares.grid import Grid, bounds_of, dtype_for, mapped, oriented, sum_type
from queensquare.core.squares.properties import line_sums
from queensquare.core.squares.rational import ScaledGrid

LARGEST_TO_MAKE_MAGIC = 8  # the search looks at n! diagonals
_NOT_NORMAL = "compose needs a normal square, which holds each of 1..n² once."


def _reordered(grid: Grid, order: Iterable[int]) -> Grid:
    lines = list(order)
    return grid[np.ix_(lines, lines)]


def _complement(grid: Grid) -> Grid:
    # The difference may wrap, but then the sum wraps back: the result lies among the cells.
    low, high = bounds_of(grid)
    return mapped(lambda block: (high - block) + low, grid)


def _swap(grid: Grid, i: int, j: int) -> Grid:
    n = len(grid)
    for index in (i, j):
        if not 0 <= index < n:
            raise NotApplicable(f"swap takes indexes from 0 to {n - 1}, not {index}.")
        if 2 * index == n - 1:
            raise NotApplicable(f"swap cannot move {index}, the middle line: it has no mirror.")
    order = list(range(n))
    order[i], order[j], order[~i], order[~j] = j, i, n - 1 - j, n - 1 - i
    return _reordered(grid, order)


def _quadrants(grid: Grid) -> Grid:
    n, half = len(grid), len(grid) // 2
    return _reordered(grid, [*range(n - half, n), *range(half, n - half), *range(half)])


def _shift(grid: Grid, down: int, right: int) -> Grid:
    return np.roll(grid, (down % len(grid), right % len(grid)), axis=(0, 1))


def _rows(grid: Grid, *order: int) -> Grid:
    if sorted(order) != list(range(len(grid))):
        raise NotApplicable(f"rows and cols must list each of 0 to {len(grid) - 1} exactly once.")
    return grid[list(order)]


def _frenicle(grid: Grid) -> Grid:
    least = grid
    for symmetry in range(1, 8):
        checkpoint()
        other = oriented(grid, symmetry)
        for ours, theirs in zip(least, other, strict=True):
            if (differences := np.flatnonzero(ours != theirs)).size:
                least = other if theirs[differences[0]] < ours[differences[0]] else least
                break
    return least


def _compose(grid: Grid, m: int) -> Grid:
    if take_census(grid).missing != []:
        raise NotApplicable(_NOT_NORMAL)
    n, block = len(grid), magic_square(m).cells()
    offsets = (grid.astype(dtype_for((n * m) ** 2)) - 1) * (m * m)
    result: Grid = (offsets[:, None, :, None] + block[None, :, None, :]).reshape(n * m, n * m)
    return result


def _mirror_pairings(rows: list[int]) -> Iterator[list[int]]:
    """One order of the rows for each way to pair them off as mirror rows."""
    if len(rows) <= 1:
        yield rows
        return
    for first in rows[: 1 + len(rows) % 2]:  # of an odd number, the first may be the middle one
        for last in rows[rows.index(first) + 1 :]:
            for inner in _mirror_pairings([row for row in rows if row not in (first, last)]):
                yield [first, *inner, last]


def _make_magic(grid: Grid) -> Grid:
    n, sums = len(grid), line_sums(grid)
    if n > LARGEST_TO_MAKE_MAGIC:
        raise NotApplicable(f"make_magic takes orders up to {LARGEST_TO_MAKE_MAGIC}, not {n}.")
    if sums.constant is None:
        raise NotApplicable("make_magic needs a square whose rows and columns have one sum.")
    if sums.magic:
        return grid
    # A diagonal gives each row a column. The other diagonal gives it its mirror row's column.
    wide = grid.astype(sum_type(grid))
    diagonals = np.array(list(permutations(range(n))))
    diagonals = diagonals[wide[range(n), diagonals].sum(axis=1) == sums.constant]
    for rows in _mirror_pairings(list(range(n))):
        columns = diagonals[:, rows]
        found = np.flatnonzero(wide[rows[::-1], columns].sum(axis=1) == sums.constant)
        if found.size:
            return grid[np.ix_(rows, columns[found[0]])]
        checkpoint()
    raise NotApplicable("No order of this square's rows and columns makes it magic.")


# Each operation as it is written, and what it does. "…" stands for any number of arguments.
_OPERATIONS: dict[str, Callable[..., Grid]] = {
    "rotate90": lambda grid: np.rot90(grid, -1),
    "rotate180": lambda grid: np.rot90(grid, 2),
    "rotate270": np.rot90,
    "flip_horizontal": np.fliplr,
    "flip_vertical": np.flipud,
    "transpose": np.transpose,
    "anti_transpose": lambda grid: np.rot90(grid, 2).T,
    "complement": _complement,
    "swap:i:j": _swap,
    "quadrants": _quadrants,
    "shift:r:c": _shift,
    "rows:…": _rows,
    "cols:…": lambda grid, *order: _rows(grid.T, *order).T,
    "make_magic": _make_magic,
    "frenicle": _frenicle,
    "compose:m": _compose,
}
FORMS = {form.partition(":")[0]: form for form in _OPERATIONS}


@dataclass(frozen=True)
class Operation:
    name: str
    arguments: tuple[int, ...]


def parse_operation(text: object) -> Operation:
    """Read an operation: its name and arguments, joined by colons. Raises `Refusal` if malformed.

    >>> parse_operation("Shift:1:-2")
    Operation(name='shift', arguments=(1, -2))
    """
    if not isinstance(text, str):
        raise bad_argument("ops", 'names such as "rotate90", each an argument of its own', text)
    name, *arguments = text.strip().split(":")
    name = name.lower().replace("-", "_")
    if name not in FORMS:
        known = ", ".join(FORMS.values())
        raise NotApplicable(f"There is no operation {quoted(name)}. Use any of {known}.")
    form = FORMS[name]
    counted = bool(arguments) if form.endswith("…") else len(arguments) == form.count(":")
    if not counted or not all(re.fullmatch("-?[0-9]{1,100}", each) for each in arguments):
        hint = ", with integers" if ":" in form else ""
        raise NotApplicable(f"Write {form}{hint}, not {quoted(text)}.")
    if name == "compose" and int(arguments[0]) < 1:
        raise NotApplicable("compose:m needs an order m of at least 1.")
    return Operation(name, tuple(map(int, arguments)))


def order_after(order: int, operations: Iterable[Operation]) -> int:
    """The order of the result, known before it is built."""
    return order * prod(each.arguments[0] for each in operations if each.name == "compose")


def transform(square: Square, *operations: str) -> Grid:
    """Apply operations such as "rotate90" or "swap:0:2" to a square, one after another.

    Returns a new array, of integers, Fractions or Decimals as the square was. Raises `Refusal` if
    the square is not a square of exact numbers, or an operation is unknown or does not apply.

    >>> transform([[8, 1, 6], [3, 5, 7], [4, 9, 2]], "rotate90", "swap:0:2").tolist()
    [[6, 7, 2], [1, 5, 9], [8, 3, 4]]
    """
    return true_cells(apply_operations(as_scaled(square), list(map(parse_operation, operations))))


def apply_operations(square: ScaledGrid, operations: Iterable[Operation]) -> ScaledGrid:
    """The square after each operation in turn. Raises `Refusal` if one does not apply to it.

    The work is done on the numerators, since no operation changes the common denominator.
    """
    grid = square.numerators
    for operation in operations:
        if operation.name == "compose" and square.scale.denominator > 1:
            raise NotApplicable(_NOT_NORMAL)
        grid = _OPERATIONS[FORMS[operation.name]](grid, *operation.arguments)
        checkpoint()
    return ScaledGrid(grid, square.scale)
