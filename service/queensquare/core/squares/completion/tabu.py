"""Local search: exchange the two numbers that most reduce the squared errors of the lines.

It wins where blanks are many, and solutions with them. It proves nothing.
"""

from collections.abc import Iterator

import numpy as np

from queensquare.core.squares.grid import Grid

_TRIED = 48  # blanks whose exchanges are scored at each move


def walk(counts: Grid, needs: Grid, start: Grid, clues: Grid | None) -> Iterator[Grid | None]:
    """After each move, the filling if it is a solution. The walk has no end.

    With `clues`, a blank may also take any positive number that is not yet in the square.
    """
    random, size = np.random.default_rng(len(start)), len(start)
    by_blank = counts.T.astype(float)
    lines_of = (by_blank * by_blank).sum(axis=1)
    # For two blanks, the number of lines that an exchange alters.
    altered = lines_of[:, None] + lines_of
    for line in counts:
        on = np.flatnonzero(line)
        altered[np.ix_(on, on)] -= 2 * np.outer(line[on], line[on])

    # Floats hold these integers exactly, and their squares closely enough to choose a move.
    values, frozen_until = random.permutation(start).astype(float), np.zeros(size)
    errors = np.einsum("ij,i->j", by_blank, values) - needs
    for move in range(1, 2**62):
        slope = np.einsum("ij,j->i", by_blank, errors)
        ice = np.where(frozen_until > move, 1e100, 0)
        tried = np.argsort(ice - np.minimum(abs(slope), 1) - random.random(size))[:_TRIED]
        gain = values - values[tried, None]
        cost = gain * (gain * altered[tried] + 2 * (slope[tried, None] - slope))
        cost += ice + ice[tried, None]
        cost[range(len(tried)), tried] = np.inf
        row, other = divmod(int(cost.argmin()), size)
        changes = {int(tried[row]): values[other], other: values[tried[row]]}
        if clues is not None:
            fresh = values - np.round(slope / lines_of) + random.integers(-2, 3, size) // 2
            fresh = np.where(fresh < 1, random.integers(1, 2 * size, size), fresh)
            gain = fresh - values
            fresh_cost = gain * (gain * lines_of + 2 * slope) + ice
            fresh_cost[np.isin(fresh, np.concatenate([values, clues]), kind="sort")] = np.inf
            if fresh_cost[blank := int(fresh_cost.argmin())] < cost[row, other]:
                changes = {blank: fresh[blank]}
        for blank, value in changes.items():
            errors += (value - values[blank]) * by_blank[blank]
            values[blank] = value
            frozen_until[blank] = move + 1 + random.integers(1, 3 + min(size // 8, 8))
        yield None if errors.any() else values.astype(np.int64)
