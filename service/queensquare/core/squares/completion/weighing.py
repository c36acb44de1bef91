"""A proof that lines which can each be finished cannot all be finished together.

Weigh the lines and add them up. If even the best placing of the unused numbers, the largest on
the heaviest blanks, falls short of the weighted needs, no placing meets them. CP-SAT misses this.
"""

import numpy as np

from queensquare.core.squares.grid import Grid

_STEPS = 400


def falls_short(counts: Grid, needs: Grid, pool: Grid) -> bool:
    """Gilbert's algorithm looks for the weights in floats; the proof itself is in integers."""
    lines, blanks = np.nonzero(counts)
    times = counts[lines, blanks]
    shortfall = needs - counts.sum(axis=1) * pool.mean()
    for _ in range(_STEPS):
        weights = np.round(shortfall * 1024)
        best = np.empty_like(pool)
        best[np.bincount(blanks, weights[lines] * times).argsort()] = pool
        left = needs - np.bincount(lines, best[blanks] * times, len(needs)).astype(int)
        if (weights.astype(int) * left).sum() > 0:
            return True
        towards = left - shortfall
        share = -(shortfall * towards).sum() / (1e-9 + (towards * towards).sum())
        shortfall += min(max(share, 0), 1) * towards
    return False
