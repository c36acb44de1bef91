"""Tabu search: start from any filling, and keep exchanging the two numbers that most reduce the
squared errors of the lines.

The best move is made even if it is for the worse, and the blanks that it changed are then tabu
(left alone) for a few moves, so that the walk climbs out of a dead end. It does best with many
blanks, which allow many solutions. It never ends, so it cannot prove that there is none.
"""

from collections.abc import Iterator

import numpy as np

from queensquare.core.cancellation import checkpoint
from queensquare.core.squares.completion.searches.progress import STILL_SEARCHING, Progress
from queensquare.core.squares.grid import Grid

# Blanks whose exchanges are scored at each move. More make better moves, but slower ones.
_TRIED = 48
# A changed blank is tabu for a random number of moves: up to one for every _BLANKS_PER_TENURE
# blanks, within _LONGEST_TENURE. Too short and the walk circles; too long and it has no good move.
_BLANKS_PER_TENURE = 8
_LONGEST_TENURE = 10
_FORBIDDEN = 1e100  # a cost above any real one, but finite, so that there is always a move


def search(
    counts: Grid, needs: Grid, start: Grid, clues: Grid | None = None, floor: float = 1
) -> Iterator[Progress]:
    """Seek `counts @ filling == needs` from the numbers in `start`. It reports after every move.

    With `clues`, a blank may also take any number from `floor` up that is not yet in the square.
    """
    random, size = np.random.default_rng(len(start)), len(start)
    tenure = min(2 + size // _BLANKS_PER_TENURE, _LONGEST_TENURE)
    by_blank = counts.T.astype(float)
    lines_of = (by_blank * by_blank).sum(axis=1)
    # For two blanks, the number of lines that an exchange alters.
    altered = lines_of[:, None] + lines_of
    for line in counts:
        checkpoint()
        on = np.flatnonzero(line)
        altered[np.ix_(on, on)] -= 2 * np.outer(line[on], line[on])

    # Floats hold these integers exactly, and their squares closely enough to choose a move.
    values, tabu_until = random.permutation(start).astype(float), np.zeros(size)
    errors = np.einsum("ij,i->j", by_blank, values) - needs
    for move in range(1, 2**62):
        gradient = np.einsum("ij,j->i", by_blank, errors)
        penalty = np.where(tabu_until > move, _FORBIDDEN, 0)
        # At random, but first those that are free to move and lie on a line that is wrong.
        tried = np.argsort(penalty - np.minimum(abs(gradient), 1) - random.random(size))[:_TRIED]
        gain = values - values[tried, None]
        cost = gain * (gain * altered[tried] + 2 * (gradient[tried, None] - gradient))
        cost += penalty + penalty[tried, None]
        cost[gain == 0] = np.inf
        row, other = divmod(int(cost.argmin()), size)
        changes = {int(tried[row]): values[other], other: values[tried[row]]}
        if clues is not None:
            # The number that would best mend each blank's lines, now and then off by one.
            fresh = values - np.round(gradient / lines_of) + random.integers(-2, 3, size) // 2
            fresh = np.where(fresh < floor, floor + random.integers(0, 2 * size, size), fresh)
            gain = fresh - values
            fresh_cost = gain * (gain * lines_of + 2 * gradient) + penalty
            taken = np.sort(np.concatenate([values, clues, [np.inf]]))
            fresh_cost[taken[np.searchsorted(taken, fresh)] == fresh] = np.inf
            if fresh_cost[blank := int(fresh_cost.argmin())] < cost[row, other]:
                changes = {blank: fresh[blank]}
        for blank, value in changes.items():
            errors += (value - values[blank]) * by_blank[blank]
            values[blank] = value
            tabu_until[blank] = move + 1 + random.integers(1, tenure + 1)
        yield STILL_SEARCHING if errors.any() else ([tuple(values.astype(int).tolist())], False)
