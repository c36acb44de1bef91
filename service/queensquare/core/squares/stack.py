"""Squares of one order, stacked into one array so that each NumPy call serves them all.

`cells[row, col]` holds that cell of every square. So a stack is cut into rows, turned and summed
just as one grid is, and a single square is a stack of one.
"""

from collections import defaultdict
from collections.abc import Iterable, Iterator

import numpy as np
from numpy.typing import NDArray

from queensquare.core.cancellation import checkpoint
from queensquare.core.squares.grid import Grid, row_blocks
from queensquare.core.squares.rational import Scale, ScaledGrid

Flags = NDArray[np.bool_]  # the last axis has one flag for each square of a stack

_STACK_CELLS = 1 << 14  # about 10 ms of work between checkpoints


def stacked(squares: Iterable[ScaledGrid]) -> Iterator[tuple[list[int], Grid, Scale]]:
    """Stack the squares that are alike. Each stack comes with their places in the input."""
    alike: defaultdict[object, dict[int, ScaledGrid]] = defaultdict(dict)
    for place, square in enumerate(squares):
        grid, scale = square.numerators, square.scale
        alike[len(grid), grid.dtype, scale.denominator, scale.wrote_fractions][place] = square
    for group in alike.values():
        places, grids = list(group), [square.numerators for square in group.values()]
        for part in row_blocks(len(grids), grids[0].size, _STACK_CELLS):
            checkpoint()
            first, *others = grids[part]
            cells = np.array(grids[part]).transpose(1, 2, 0).copy() if others else first[..., None]
            yield places[part], cells, group[places[0]].scale


def flagged(flags: Flags) -> list[int]:
    """The indexes of the squares whose flag is set."""
    indexes: list[int] = flags.nonzero()[0].tolist()
    return indexes


def chosen(cells: Grid, flags: Flags) -> Grid:
    """The stack of the flagged squares. A single large square is not copied."""
    return cells if np.count_nonzero(flags) == len(flags) else cells[..., flags]


def passing(among: Flags, checks: Iterable[Flags]) -> Flags:
    """Which of the squares `among` pass every check. It asks for no check once none is left."""
    for check in checks if np.count_nonzero(among) else ():
        if np.count_nonzero(check) < check.size:
            among = among & np.logical_and.reduce(check.reshape(-1, len(among)))
            if not np.count_nonzero(among):
                break
    return among


def first_flagged(blocks: Iterable[Flags]) -> dict[int, int]:
    """From each square with a flag in these blocks to its first, counted in reading order."""
    found: dict[int, int] = {}
    before = 0
    for block in blocks:
        flags = block.reshape(-1, block.shape[-1])
        if np.count_nonzero(flags):
            firsts = (before + flags.argmax(axis=0)).tolist()
            found = {
                square: firsts[square] for square in flagged(np.logical_or.reduce(flags))
            } | found
            if len(found) == len(firsts):
                break
        before += len(flags)
    return found
