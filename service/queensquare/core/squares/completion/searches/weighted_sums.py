"""A proof that lines which can each be finished cannot all be finished together.

Give each line a weight and add them up. If even the best placing of the unused numbers, the
largest on the heaviest blanks, falls short of the weighted needs, no placing meets them. Such
weights are a separating hyperplane, which CP-SAT does not find.
"""

import numpy as np

from queensquare.core.cancellation import checkpoint
from queensquare.core.squares.grid import Grid

_STEPS = 400  # weights that exist are nearly always found in fewer, and a failure costs 10 ms
_NEGLIGIBLE = 1e-3  # a mix of placings then meets the needs, so no weights exist
_LARGEST_WEIGHT = 2**20  # weights are rounded to whole numbers up to this


def prove_impossible(counts: Grid, needs: Grid, pool: Grid) -> bool:
    """Whether weights are found which show that no placing of the sorted pool meets the needs.

    Gilbert's algorithm looks for them in floats, and the proof itself is checked in integers.
    """
    lines, blanks = np.nonzero(counts)
    times = counts[lines, blanks]
    shortfall = needs - counts.sum(axis=1) * pool.mean()
    for _ in range(_STEPS):
        checkpoint()
        if (largest := abs(shortfall).max()) < _NEGLIGIBLE:
            break
        weights = np.round(shortfall * (_LARGEST_WEIGHT / largest))
        best = np.empty_like(pool)
        best[np.bincount(blanks, weights[lines] * times).argsort()] = pool
        left = needs - np.bincount(lines, best[blanks] * times, len(needs)).astype(int)
        if np.dot(weights.astype(int).astype(object), left.astype(object)) > 0:
            return True
        towards = left - shortfall
        share = -(shortfall * towards).sum() / (1e-9 + (towards * towards).sum())
        shortfall += min(max(share, 0), 1) * towards
    return False
