"""What is measured once for a stack of squares, and then used by every test of them."""

import numpy as np

from queensquare.core.squares.census import take_censuses
from queensquare.core.squares.grid import Grid, normal_constant
from queensquare.core.squares.properties import line_totals
from queensquare.core.squares.rational import Scale
from queensquare.core.squares.stack import Flags


class Survey:
    """The line sums and the values of each square. All numbers are numerators over the scale.

    Scaling all the cells keeps equal sums equal, so most tests never look at the scale.
    """

    def __init__(self, cells: Grid, scale: Scale) -> None:
        self.cells, self.scale, self.order = cells, scale, len(cells)
        self.whole = scale.denominator == 1
        self.censuses = take_censuses(cells)
        self.normal: Flags = np.array([self.whole and each.missing == [] for each in self.censuses])

        totals = line_totals(cells)
        self.totals: list[list[int]] = totals.T.tolist()
        agree = totals == totals[0]
        self.semi_magic: Flags = np.logical_and.reduce(agree[:-2])
        self.magic: Flags = np.logical_and.reduce(agree)

        # The sum that each square's lines should have, to judge by the square alone.
        expected = totals[0]
        if np.count_nonzero(self.semi_magic) < len(expected):
            expected = np.where(self.normal, normal_constant(self.order), _commonest(totals[:-2]))
        self.expected: list[int] = expected.tolist()


def _commonest(totals: Grid) -> Grid:
    """The value that occurs most often in each column. In a tie, the smallest."""
    ranked, rank = np.sort(totals, axis=0), np.arange(len(totals))[:, None]
    run_starts = np.zeros(totals.shape, dtype=int)
    run_starts[1:] = (ranked[1:] != ranked[:-1]) * rank[1:]
    longest = (rank - np.maximum.accumulate(run_starts)).argmax(axis=0)
    commonest: Grid = ranked[longest, np.arange(len(longest))]
    return commonest
