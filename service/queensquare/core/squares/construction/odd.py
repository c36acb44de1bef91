"""Formulas for odd orders.

A formula takes the order and arrays of row and column indexes that broadcast against each other.
No value on the way exceeds n² + 1, so a type that holds the cells cannot overflow. Arithmetic on
the rows alone or the columns alone is cheap, so each formula combines the two as late as it can.

Here a cell is n·p + q + 1, and its two digits p and q are linear in row and column, modulo n.
"""

import numpy as np

from queensquare.core.squares.grid import Grid


def mod(a: Grid, n: int) -> Grid:
    """a % n. NumPy divides many numbers at once, but takes remainders one by one."""
    remainders: Grid = a - a // n * n
    return remainders


def add_mod(a: Grid, b: Grid, n: int, scale: int = 1) -> Grid:
    """scale · ((a + b) % n), without a division or a product for each cell."""
    total: Grid = mod(a, n) * scale + mod(b, n) * scale
    if total.dtype == object:
        return total % (n * scale)
    # Unsigned, the sum cannot wrap, and the difference wraps to something huge if it is negative.
    unsigned = total.view(f"u{total.itemsize}")
    np.minimum(unsigned, unsigned - n * scale, out=unsigned)
    return total


def _number(n: int, p: Grid, q: Grid) -> Grid:
    """n·p + q + 1. It overwrites p, to save memory."""
    p *= n
    p += q
    p += 1
    return p


def siamese_from_zero(n: int, row: Grid, col: Grid, step: int = 1) -> Grid:
    cells = add_mod(row + n // 2 + 1, col, n, n * step)
    cells += add_mod(row + 1, 2 * col, n, step)
    return cells


def siamese(n: int, row: Grid, col: Grid) -> Grid:
    """1 in the middle of the top row; up and right, wrapping; down one when blocked."""
    cells = siamese_from_zero(n, row, col)
    cells += 1
    return cells


def terrace(n: int, row: Grid, col: Grid) -> Grid:
    """The numbers along the diagonals of a diamond, with the overhangs folded in."""
    half = (n + 1) // 2  # the inverse of 2, modulo n
    across = col * half
    return _number(n, add_mod(row * half, across, n), add_mod(-(row + 1) * half, across, n))


def lozenge(n: int, row: Grid, col: Grid) -> Grid:
    """The odd numbers in a central diamond, the even numbers in the corners."""
    return _number(n, add_mod(row + n // 2 + 1, col, n), add_mod(n // 2 - row, col, n))


def knight_digits(n: int, row: Grid, col: Grid) -> tuple[Grid, Grid]:
    return add_mod(row + 1, 2 * col, n), add_mod(row - 3 * (n // 2), 3 * col, n)


def knight(n: int, row: Grid, col: Grid) -> Grid:
    """1 in the middle of the top row; two up and one right; down one when blocked."""
    return _number(n, *knight_digits(n, row, col))


def balanced(digits: Grid) -> Grid:
    """Relabel 0..n-1, for n = 9, 15, 21, …, so that the three classes mod 3 have equal sums.

    The first three triples are rotated by 0, 1 and 2 places. Of the rest, every other one is
    reversed, which cancels its neighbour.

    >>> balanced(np.arange(15)).tolist()
    [0, 1, 2, 4, 5, 3, 8, 6, 7, 11, 10, 9, 12, 13, 14]
    """
    triple = digits // 3
    labels: Grid = digits + (triple & 1) * 2 * (3 * triple + 1 - digits)
    first = triple < 3
    labels[first] = 3 * triple[first] + (digits[first] + triple[first]) % 3
    return labels


def balanced_knight(n: int, row: Grid, col: Grid) -> Grid:
    """The knight's square where 3 divides n, and some lines meet only one class of digits."""
    p, q = knight_digits(n, row, col)
    return _number(n, balanced(p), balanced(q))
