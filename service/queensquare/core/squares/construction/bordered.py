"""The formula for bordered squares, whose inner squares are magic too.

The ring of side m takes the 2m - 2 smallest numbers that the rings outside it left, and their
complements. A cell's *rank* is t for the t-th of those numbers, and -t for its complement. Cells
that face each other across a ring have opposite ranks, so every line through it stays magic;
the ranks along the top and the right are chosen to make the sides magic as well.
"""

import numpy as np

from queensquare.core.squares.construction.even import diagonal, inner
from queensquare.core.squares.grid import Grid

# The first ranks on a side of an even ring, by [m is 4k][side is upright]. They cancel the
# corners; each run of four ranks after them has the signs + - - + and cancels itself.
_OPENINGS = np.array(
    [
        [[9, -3, -4, -5, 0, 0], [-6, 7, 8, -10, 0, 0]],
        [[7, 8, -3, -4, -5, -6], [-9, 10, 11, -12, 13, -14]],
    ]
)


def _odd_side(m: Grid, along: Grid, upright: Grid) -> Grid:
    """Ranks between the corners; `along` counts half cells from the middle of the side."""
    ranks: Grid = along + upright + (along >= 0) * (m + 1 - 2 * upright)
    middle = (along == 0) & (upright == 0)
    ranks[middle] = 2 - m[middle]
    return ranks


def _even_side(m: Grid, along: Grid, upright: Grid) -> Grid:
    place = (along + m - 3) >> 1
    opening = 6 - (m & 2)
    ranks: Grid = place + opening + 3 + upright * (m - opening - 2)
    ranks -= 2 * ranks * inner(place - opening)
    early = (place >= 0) & (place < opening)
    keys = (opening[early] == 6, upright[early], place[early])
    ranks[early] = _OPENINGS[tuple(key.astype(int) for key in keys)].astype(ranks.dtype)
    return ranks


def bordered(n: int, row: Grid, col: Grid) -> Grid:
    """Rings of complementary pairs around a single cell or a 4×4 square."""
    y, x = 2 * row - (n - 1), 2 * col - (n - 1)
    m = np.maximum(abs(y) + 1, abs(x) + 1)
    upright = (abs(x) > abs(y)).astype(m.dtype)
    along = x + upright * (y - x)
    ranks = (_odd_side if n % 2 else _even_side)(m, along, upright)

    y, x = np.broadcast_arrays(y, x)
    corner = abs(along) == m - 1
    rising = (x[corner] * y[corner] < 0).astype(m.dtype)
    ranks[corner] = m[corner] - 1 + 2 * rising if n % 2 else 1 + rising

    # The bottom and the left take the opposite ranks, and a negative rank is a complement.
    far = x + y - along
    large = (ranks < 0) ^ ((far > 0) ^ (upright != 0))
    large[corner] = y[corner] > 0
    small = (n * n - m * m) // 2 + abs(ranks)
    cells: Grid = abs(large.astype(m.dtype) * (n * n + 1) - small)

    core = m <= (1 if n % 2 else 4)
    if n % 2:
        cells[core] = (n * n + 1) // 2
    else:
        cells[core] = (n * n - 16) // 2 + diagonal(4, (y[core] + 3) // 2, (x[core] + 3) // 2)
    return cells
