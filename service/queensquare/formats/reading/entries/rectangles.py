"""Several squares that only their shape parts."""

from itertools import islice
from math import isqrt
from statistics import mode

from queensquare.core.errors import NotASquare
from queensquare.formats.reading import arithmetic
from queensquare.formats.reading.entries import problems
from queensquare.formats.reading.entries.found import Found
from queensquare.formats.reading.reading import Reading
from queensquare.formats.reading.shapes import (
    LEAST_ORDER,
    Cells,
    folded,
    is_square,
    is_square_count,
)

_GLANCE = 8  # columns

Tables = list[list[Cells]]


def cut(table: list[Cells], reading: Reading) -> list[Found]:
    """By `order`, or in the one way that gives a semi-magic square. Otherwise not at all."""
    if is_square_count(len(table)) and len(table[0]) not in (1, len(table)):
        columns = islice(arithmetic.columns(table), _GLANCE)
        if any(arithmetic.is_semi_magic(folded(column), reading) for column in columns):
            why = "has a square down each column. Give each a row of its own, or its own grid."
            return [Found(NotASquare(why))]
    ways = _ways(table, reading)
    if len(ways) > 1 or not reading.order:
        ways = {
            how: tables
            for how, tables in ways.items()
            if any(arithmetic.is_semi_magic(each, reading) for each in tables)
        }
    if len(ways) != 1:
        return []
    ((how, tables),) = ways.items()
    found = [
        Found(each if is_square(each) else problems.why_no_square(each, [], reading))
        for each in tables
    ]
    found[0].notes.append(f"Read {len(found)} squares {how}.")
    return found


def _ways(table: list[Cells], reading: Reading) -> dict[str, Tables]:
    height, width = len(table), mode(map(len, table))
    ways: dict[str, Tables] = {}

    def fits(n: int, count: int) -> bool:
        if n < LEAST_ORDER or count < 2 or reading.order not in (None, n):
            return False
        if reading.order or height > 1:
            reading.check_count(count)
        if is_allowed := count <= reading.settings.max_batch_squares:
            reading.spend(count * n)
        return is_allowed

    if is_square_count(width) and fits(isqrt(width), height):
        ways["one to a line"] = [folded(row) or [row] for row in table]
    if width and height % width == 0 and fits(width, height // width):
        ways["one below another"] = [table[r : r + width] for r in range(0, height, width)]
    if (
        width % height == 0
        and all(len(row) == width for row in table)
        and fits(height, width // height)
    ):
        ways["side by side"] = [
            [row[c : c + height] for row in table] for c in range(0, width, height)
        ]
    for n in range(LEAST_ORDER, isqrt(width) + 1) if height == 1 else ():
        if width % n**2 == 0 and fits(n, width // n**2):
            starts = range(0, width, n**2)
            ways[f"of order {n} from one line"] = [folded(table[0][c : c + n**2]) for c in starts]
    return ways
