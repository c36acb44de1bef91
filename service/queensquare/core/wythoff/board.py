"""Windows of the queen's board. In a table of values, a picks the list and b the item."""

from dataclasses import replace
from functools import cache

from queensquare.core.wythoff.play import Piles, analyse_under
from queensquare.core.wythoff.rules import MISERE, NORMAL


def losing_cells(a: range, b: range, *, misere: bool = False) -> list[Piles]:
    partner = (MISERE if misere else NORMAL).partner
    return [Piles(x, y) for x in a if (y := partner(x)) in b]


def remoteness_values(a: range, b: range, *, misere: bool = False) -> list[list[int]]:
    rule = MISERE if misere else NORMAL
    # Cells in a line share a pile or a difference, and so the costly square root.
    rule = replace(rule, partner=cache(rule.partner), smaller=cache(rule.smaller))
    return [[analyse_under(rule, x, y).remoteness for y in b] for x in a]


def grundy_values(a: range, b: range) -> list[list[int]]:
    """For each cell, the least value that no move from it reaches.

    No formula is known, so this fills the board from the corner, with integers as sets.

    >>> grundy_values(range(3), range(3))
    [[0, 1, 2], [1, 2, 0], [2, 0, 1]]
    """
    seen_left, seen_diagonally = [0] * b.stop, [0] * (a.stop + b.stop)
    table = []
    for x in range(a.stop):
        values, seen_below = [], 0
        for y in range(b.stop):
            seen = seen_below | seen_left[y] | seen_diagonally[x - y]
            least = ~seen & (seen + 1)
            seen_below |= least
            seen_left[y] |= least
            seen_diagonally[x - y] |= least
            values.append(least.bit_length() - 1)
        if x in a:
            table.append(values[b.start :])
    return table
