"""The order in which a beam search fills the blanks, and what to expect of each.

The expectation is least squares: were fractions and repeats allowed, the most even way to finish
a partial square would give each blank a weighted sum of what the lines still need. The weights
depend only on which blanks are left, so one plan serves every partial square.
"""

from dataclasses import dataclass

import numpy as np

from queensquare.core.cancellation import checkpoint
from queensquare.core.squares.grid import Grid

# A forced blank's expected value is off by at most this share of the largest number.
ROUNDING = 1e-6
# A line with k blanks left adds k to this power to their urgency, so short lines are filled first.
_URGENCY = -3.0
_FEW_BLANKS = 64  # up to here it pays to look for blanks that several lines force together
_JITTER = 1.05  # enough to break ties, so that each attempt takes another order


@dataclass(frozen=True)
class Turn:
    """The step of the search that fills one blank."""

    blank: int
    weights: Grid  # of the lines' needs, to give its expected value
    variance: float  # how freely it may stray from that, from 0 where the lines force it up to 1
    forced_later: int  # how many of the blanks after it are forced


def plan(counts: Grid, random: np.random.Generator) -> tuple[list[Turn], Grid]:
    """The turns, and the pseudo-inverse of counts·countsᵀ.

    Greville's recursion builds that from the last blank back. It uses no matrix product, which
    BLAS would spread over every core.
    """
    order = _blank_order(counts, random)
    inverse, unreached = np.zeros((len(counts), len(counts))), np.eye(len(counts))
    turns, forced = [], 0
    lines, blanks = np.nonzero(counts)
    for place, blank in reversed(list(enumerate(order))):
        checkpoint()
        on = np.repeat(np.arange(len(counts)), counts[:, blank])
        known, new = inverse[on].sum(axis=0), unreached[on].sum(axis=0)
        precision = 1 + known[on].sum()
        if (length := new[on].sum()) > ROUNDING / 10:
            weights = new / length
            # Floats may mislead, so check: the weighted lines must hold this blank exactly once,
            # and no later blank.
            held = np.bincount(blanks, weights[lines] * counts[lines, blanks])[order[place:]]
            certain = abs(held[0] - 1) + abs(held[1:]).sum() < ROUNDING
            turns.append(Turn(blank, weights, 0 if certain else ROUNDING, forced))
            unreached -= np.outer(new, weights)
            inverse += np.outer(weights, precision * weights - known) - np.outer(known, weights)
            forced += 1
        else:
            turns.append(Turn(blank, known / precision, 1 / precision, forced))
            inverse -= np.outer(known, known / precision)
    return turns[::-1], inverse


def _blank_order(counts: Grid, random: np.random.Generator) -> list[int]:
    """The blanks in the order in which to fill them.

    First come those that the lines force, then those that would force the most others. After
    that short lines are finished first, so that the blanks left to the end share few lines.
    """
    left, order, size = counts.sum(axis=1), [], int(counts.shape[1])
    favour = random.uniform(1, _JITTER, size)
    lines, blanks = np.nonzero(counts)
    # How the blanks can still vary together: the projection onto the equations' null space.
    freedom = np.eye(size) - np.linalg.pinv(counts, 1e-9) @ counts if size <= _FEW_BLANKS else None
    for _ in range(size):
        urgency = np.bincount(blanks, (np.maximum(left, 1) ** _URGENCY)[lines], size) * favour
        if freedom is not None:
            own = freedom.diagonal()
            forced = own < ROUNDING
            tied = (freedom * freedom > (1 - ROUNDING) * np.outer(own, own))[:, ~forced]
            urgency += len(counts) * np.where(forced, size, tied.sum(axis=1))
        order.append(blank := int(np.where(favour > 0, urgency, -1).argmax()))
        favour[blank] = 0
        left -= counts[:, blank]
        if freedom is not None and not forced[blank]:
            freedom = freedom - np.outer(freedom[blank], freedom[blank] / own[blank])
    return order
