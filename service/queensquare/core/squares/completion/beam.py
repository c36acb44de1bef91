"""Fill the blanks one at a time, in thousands of partial squares at once.

Where there are too many, those are kept whose lines look easiest to finish. Nothing else that could
be finished is ever cut, so a beam that never overflows is exhaustive.
"""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from queensquare.core.squares.grid import Grid

MOST_CELLS = 1_000_000  # keep width times blanks below this: about 100 MiB of working arrays


@dataclass(frozen=True)
class _Turn:
    """One blank's turn. `weights` give its likely value from what the lines need."""

    blank: int
    weights: Grid
    slack: float  # how far it may stray from that; 0 where the lines force it
    forced_later: int


def search(
    counts: Grid, needs: Grid, pool: Grid, width: int, late: Callable[[], bool]
) -> tuple[Grid, bool]:
    """Arrangements of the sorted pool that meet the needs, and whether there are no others."""
    random = np.random.default_rng(width)
    left, exhaustive = counts.sum(axis=1), True
    nothing = np.empty((0, len(pool)), dtype=int)
    if needs[left == 0].any():
        return nothing, True
    turns, inverse = _plan(counts, _blank_order(counts, random), late)
    if late():
        return nothing, False
    # A partial square is a row in each of these: what its lines need, its unused numbers, and
    # the sum of squares of the most even way to finish it, were fractions and repeats allowed.
    needed, unused = needs[None, :].astype(np.int32), pool[None, :].astype(np.int32)
    strain = np.einsum("i,ij,j", needs, inverse, needs)[None]
    trail = []
    for turn in turns:
        column = counts[:, turn.blank]
        left -= column
        parent, pick = _candidates(column, left, needed, unused)
        likely = np.einsum("ij,j->i", needed, turn.weights)
        if not turn.slack:
            hit = unused[parent, pick] == likely.round()[parent]
            parent, pick = parent[hit], pick[hit]
        if not len(parent) or late():
            return nothing, exhaustive and not len(parent)
        value = unused[parent, pick]
        strain = strain[parent] + (value - likely[parent]) ** 2 / (turn.slack or 1) - value * value
        if len(parent) > width:
            exhaustive = False
            cost = _cost(strain, value, unused, parent, turn.forced_later)
            kept = np.argpartition(cost + 0.3 * random.random(len(cost)), width)[:width]
            parent, pick, value, strain = parent[kept], pick[kept], value[kept], strain[kept]
        needed = needed[parent]
        for line in np.flatnonzero(column):
            needed[:, line] -= column[line] * value
        others = np.arange(unused.shape[1]) != pick[:, None]
        unused = unused[parent][others].reshape(len(parent), -1)
        trail.append((turn.blank, parent.astype(np.int32), value))

    found = np.empty((len(needed), len(pool)), dtype=int)
    rows: Grid = np.arange(len(needed))
    for blank, parents, values in reversed(trail):
        found[:, blank], rows = values[rows], parents[rows]
    return found, exhaustive


def _candidates(column: Grid, left: Grid, needed: Grid, unused: Grid) -> tuple[Grid, Grid]:
    """Each partial square with each unused number that leaves the blank's lines within reach."""
    lines = np.flatnonzero(column)
    low, high = np.zeros(len(unused), dtype=int), unused[:, -1]
    for line in lines:
        most, least = unused[:, ::-1][:, : left[line]], unused[:, : left[line]]
        low = np.maximum(low, -((most.sum(axis=1) - needed[:, line]) // column[line]))
        high = np.minimum(high, (needed[:, line] - least.sum(axis=1)) // column[line])
    parent, pick = np.nonzero((unused >= low[:, None]) & (unused <= high[:, None]))
    if len(last := lines[left[lines] == 1]):
        is_unused = np.zeros((len(unused), unused.max() + 1), dtype=bool)
        np.put_along_axis(is_unused, unused, True, axis=1)
        for line in last:
            value = unused[parent, pick]
            rest = needed[parent, line] - value
            possible = is_unused[parent, rest] & (rest != value)
            parent, pick = parent[possible], pick[possible]
    return parent, pick


def _cost(strain: Grid, value: Grid, unused: Grid, parent: Grid, forced: int) -> Grid:
    """-log of the chance that the other numbers, shuffled, finish every line (a normal curve)."""
    count = max(unused.shape[1] - 1, 1)
    mean = (unused.sum(axis=1)[parent] - value) / count
    variance = ((unused * unused).sum(axis=1)[parent] - value * value) / count - mean * mean + 1
    cost: Grid = (strain - count * mean * mean) / variance + (forced - 1) * np.log(variance)
    return cost / 2


def _blank_order(counts: Grid, random: np.random.Generator) -> list[int]:
    """Finish short lines first, so that the blanks left to the end share few lines."""
    left, order = counts.sum(axis=1), []
    favour = random.uniform(1, 1.05, int(counts.shape[1]))
    lines, blanks = np.nonzero(counts)
    for _ in range(len(favour)):
        urgency = np.bincount(blanks, (np.maximum(left, 1) ** -3.0)[lines], len(favour))
        order.append(blank := int((urgency * favour).argmax()))
        favour[blank] = 0
        left -= counts[:, blank]
    return order


def _plan(counts: Grid, order: list[int], late: Callable[[], bool]) -> tuple[list[_Turn], Grid]:
    """Greville's recursion for the pseudo-inverse of counts·countsᵀ, from the last blank back.

    It uses no matrix product, which BLAS would spread over every core.
    """
    inverse, unreached = np.zeros((len(counts), len(counts))), np.eye(len(counts))
    turns, forced = [], 0
    lines, blanks = np.nonzero(counts)
    for place, blank in reversed(list(enumerate(order))):
        if late():
            break
        on = np.repeat(np.arange(len(counts)), counts[:, blank])
        pull, new = inverse[on].sum(axis=0), unreached[on].sum(axis=0)
        spread = 1 + pull[on].sum()
        if (length := new[on].sum()) > 1e-7:
            weights = new / length
            # Trust no float: so weighted, the lines must hold this blank once and no later one.
            held = np.bincount(blanks, weights[lines] * counts[lines, blanks])[order[place:]]
            certain = abs(held[0] - 1) + abs(held[1:]).sum() < 1e-6
            turns.append(_Turn(blank, weights, 0 if certain else 1e-6, forced))
            unreached -= np.outer(new, weights)
            inverse += np.outer(weights, spread * weights - pull) - np.outer(pull, weights)
            forced += 1
        else:
            turns.append(_Turn(blank, pull / spread, 1 / spread, forced))
            inverse -= np.outer(pull, pull / spread)
    return turns[::-1], inverse
