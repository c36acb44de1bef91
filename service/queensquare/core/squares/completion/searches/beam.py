"""Beam search: fill the blanks one at a time, in thousands of partial squares at once.

Each turn tries every unused number in one blank of every partial square, and drops those that
leave a line out of reach. If more than `width` remain, the ones likeliest to be finished go on.
Time and memory grow with the width, and so does the chance of a solution. Nothing else is ever
dropped, so a beam that always has room for all its partial squares has tried everything.
"""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from queensquare.core.squares.completion.searches.beam_plan import ROUNDING, Turn, plan
from queensquare.core.squares.completion.searches.progress import (
    EXHAUSTED,
    STILL_SEARCHING,
    Progress,
)
from queensquare.core.squares.grid import Grid, dtype_for
from queensquare.core.squares.question import Filling

# The most for width × blanks left. A turn may make that many candidates, at about 80 bytes each.
_MOST_CELLS = 800_000
# Nearly all partial squares die in the last turns, and an early turn costs the most. So the beam
# has its full width only for so many blanks; before that it is narrower by the ratio of blanks to
# this power, down to the least share.
_FULL_WIDTH_BLANKS, _TAPER, _LEAST_SHARE = 22, 4, 0.01
# Added at random to each cost, so that near-copies of one partial square do not fill the beam.
_NOISE = 1.2
_LOOKUP_SIZE = 256  # bytes for each partial square; exact up to order 15


@dataclass(frozen=True)
class _Beam:
    """The partial squares that are being filled. Each is one row of every array."""

    needed: Grid  # what each line still needs
    unused: Grid  # sorted
    squares: Grid  # the least sum of squares that its blanks could have, were any numbers allowed
    history: tuple[tuple[Grid, Grid], ...]  # for each turn, the parent's row and the value placed


@dataclass(frozen=True)
class _Candidates:
    """Ways to take the next turn: a partial square of the beam, and one of its unused numbers."""

    beam: _Beam
    parent: Grid
    pick: Grid  # where the number is in the beam's `unused`, read row by row
    squares: Grid

    def only(self, chosen: Grid) -> "_Candidates":
        return _Candidates(self.beam, self.parent[chosen], self.pick[chosen], self.squares[chosen])


def search(
    counts: Grid, needs: Grid, pool: Grid, width: int, *, seed: int = 0, backtrack: bool = False
) -> Iterator[Progress]:
    """Place a sorted pool of positive numbers so that `counts @ filling == needs`.

    With `backtrack`, the partial squares that do not fit in the beam wait on a stack. The search is
    then exhaustive, and its memory grows with the number of blanks as well.
    """
    random, has_blanks = np.random.default_rng(seed), counts.any(axis=1)
    if needs[~has_blanks].any():
        yield EXHAUSTED
        return
    counts, needs = counts[has_blanks], needs[has_blanks]
    turns, inverse = plan(counts, random)
    kind = dtype_for(int(abs(needs).max()) + int(pool.sum()))
    squares = np.einsum("i,ij,j", needs, inverse, needs)
    beam = _Beam(needs[None].astype(kind), pool[None].astype(kind), squares[None], ())
    stack, exhaustive = [_candidates(beam, counts, turns)], True
    while stack:
        candidates = stack.pop()
        turn = turns[len(candidates.beam.history)]
        room = _room(width, len(turns) - len(candidates.beam.history))
        if len(candidates.parent) > room:
            cost = _cost(candidates, turn) + _NOISE * random.random(len(candidates.parent))
            ranked = np.argpartition(cost, room)
            if backtrack:
                stack.append(candidates.only(ranked[room:]))
            candidates, exhaustive = candidates.only(ranked[:room]), backtrack
        if len(candidates.parent):
            beam = _advanced(candidates, counts[:, turn.blank])
            if turn is turns[-1]:
                yield _fillings(beam, turns), exhaustive and not stack
            else:
                stack.append(_candidates(beam, counts, turns))
                yield STILL_SEARCHING
    yield [], exhaustive


def _room(width: int, blanks: int) -> int:
    share = max(min(_FULL_WIDTH_BLANKS / blanks, 1) ** _TAPER, _LEAST_SHARE)
    return max(min(int(width * share), _MOST_CELLS // blanks), 1)


def _candidates(beam: _Beam, counts: Grid, turns: list[Turn]) -> _Candidates:
    """The numbers for the next blank that leave its lines within reach of the unused numbers."""
    needed, unused = beam.needed, beam.unused
    turn, *later = turns[len(beam.history) :]
    lines = np.flatnonzero(column := counts[:, turn.blank])
    left = counts[lines][:, [each.blank for each in later]].sum(axis=1)
    expected = np.einsum("ij,j->i", needed, turn.weights)
    low, high = unused[:, 0], unused[:, -1]
    if not turn.variance:
        error = 0.25 + 2 * ROUNDING * int(high.max())
        low, high = np.ceil(expected - error).astype(int), np.floor(expected + error).astype(int)
    for line, others in zip(lines, left, strict=True):
        most, least = unused[:, ::-1][:, :others].sum(axis=1), unused[:, :others].sum(axis=1)
        low = np.maximum(low, -((most - needed[:, line]) // column[line]))
        high = np.minimum(high, (needed[:, line] - least) // column[line])
    fits = (unused >= low[:, None]) & (unused <= high[:, None])
    fits[:, 1:] &= unused[:, 1:] != unused[:, :-1]  # of equal numbers, one stands for all
    at = np.flatnonzero(fits)
    parent, value = at // unused.shape[1], unused.take(at)
    if len(pairs := lines[left == 1]):
        # Such a line's other blank is then known. Look it up among the parent's unused numbers,
        # by its last bits alone: a false match is found out at that blank's own turn.
        size = min(2 ** int(unused[:, -1].max()).bit_length(), _LOOKUP_SIZE)
        is_unused = np.zeros(len(unused) * size, dtype=bool)
        is_unused[(unused & size - 1) + np.arange(0, len(is_unused), size)[:, None]] = True
        for line in pairs:
            other = needed[:, line].take(parent) - value
            kept = is_unused.take(parent * size + (other & size - 1))
            kept = np.flatnonzero(
                kept & ((other != value) | (unused.take(at + 1, mode="clip") == value))
            )
            at, parent, value = at[kept], parent[kept], value[kept]
    added = (value - expected[parent]) ** 2 / (turn.variance or 1) - np.square(value, dtype=float)
    return _Candidates(beam, parent, at, beam.squares[parent] + added)


def _cost(candidates: _Candidates, turn: Turn) -> Grid:
    """How unlikely each candidate is to be finished.

    It is -log of the chance that the other numbers, placed at random, give every line its sum,
    as estimated by a normal distribution.
    """
    unused, parent = candidates.beam.unused.astype(float), candidates.parent
    value, count = unused.take(candidates.pick), max(unused.shape[1] - 1, 1)
    mean = (unused.sum(axis=1)[parent] - value) / count
    mean_square = (np.einsum("ij,ij->i", unused, unused)[parent] - value * value) / count
    variance = abs(mean_square - mean * mean) + 1
    misfit = (candidates.squares - count * mean * mean) / variance
    cost: Grid = (misfit + (turn.forced_later - 1) * np.log(variance)) / 2
    return cost


def _advanced(candidates: _Candidates, column: Grid) -> _Beam:
    beam, parent, pick = candidates.beam, candidates.parent, candidates.pick
    value, needed = beam.unused.take(pick), beam.needed.take(parent, axis=0)
    for line in np.flatnonzero(column):
        needed[:, line] -= column[line] * value
    unused, count = beam.unused.take(parent, axis=0), beam.unused.shape[1]
    before = np.arange(count - 1) < (pick % count)[:, None]
    unused = np.where(before, unused[:, :-1], unused[:, 1:])
    return _Beam(needed, unused, candidates.squares, (*beam.history, (parent, value)))


def _fillings(beam: _Beam, turns: list[Turn]) -> list[Filling]:
    found = np.empty((len(beam.needed), len(turns)), dtype=int)
    rows: Grid = np.arange(len(found))
    for turn, (parents, values) in zip(turns[::-1], beam.history[::-1], strict=True):
        found[:, turn.blank], rows = values[rows], parents[rows]
    return list(map(tuple, found.tolist()))
