"""Local search for a tidy solution: distinct numbers, then positive ones, then a narrow range.

A move adds a short vector of the lattice, so every square that it visits is magic. Each step
scores a random batch of moves and takes the best. The number of steps is fixed, so the answer
depends on the clock only if time runs out.
"""

from collections.abc import Iterator
from contextlib import suppress

import numpy as np

from queensquare.core.cancellation import OutOfTime, checkpoint
from queensquare.core.squares.completion import lattice
from queensquare.core.squares.completion.lattice import FIXED, Lattice
from queensquare.core.squares.grid import Grid
from queensquare.core.squares.question import Filling, Question

_MOST_PARAMETERS = 64  # preparing the moves takes cubic time, so with more nothing is tidied
_BATCH = 512  # moves scored in a step: about where NumPy's overhead stops mattering
_SURVIVORS = 32  # squares that go on from a step. With 8, some end twice as wide as they need be.
_STEPS_PER_PARAMETER = 3  # a 4×4 then takes about 10 ms, and ends within 2% of the least range
_SHORT_VECTORS_PER_PARAMETER = 8  # the longer ones are seldom the best move
# A square's score is its range, plus these:
_NEGATIVE_PENALTY = 8  # for each unit by which a cell is below 1; it must outweigh the range
_INNER_SHARE = 1 / 8  # of the range without its ends, which must shrink before they can
# For each repeat. The way to a better square often leads through repeats, so the penalty rises only
# while the best square has some, and falls otherwise.
_REPEAT_PENALTY, _STRICTER, _LAXER = 2.0, 1.5, 0.9
_LARGEST_STRIDE = 2**20  # with larger entries in the basis, products could overflow
_LARGEST_CELL = 2**52  # beyond this, moves could overflow


def untidiness(question: Question, filling: Filling) -> tuple[int, bool, int]:
    """A key that sorts the tidiest first: the repeats, whether a blank is below 1, the range."""
    cells = [*question.clues, *filling]
    return len(cells) - len(set(cells)), min(filling, default=1) < 1, max(cells) - min(cells)


def scattered(question: Question, solutions: Lattice) -> Filling:
    """The tidiest of a few solutions with random parameters, ever further apart."""
    random, forms = np.random.default_rng(0), [solutions.cells[cell] for cell in question.blanks]
    found = []
    # Spread over more than the square of their number, cells seldom collide.
    with suppress(OutOfTime):
        for bits in range(0, 2 * len(question.cells).bit_length() + 4, 2):
            drawn = random.integers(0, 2**bits, len(solutions.parameters)).tolist()
            chosen = dict(zip(solutions.parameters, drawn, strict=True)) | {FIXED: 1}
            found.append(tuple(sum(chosen[key] * form[key] for key in form) for form in forms))
            checkpoint()
    return min(found, key=lambda filling: untidiness(question, filling))


def tidied(question: Question, solutions: Lattice, start: Filling | None = None) -> list[Filling]:
    """Solutions of the equations, the tidiest first.

    They may have repeats or cells below 1, but the first is at least as tidy as `start`.
    """
    found = [] if start is None else [start]
    keys, forms = (
        [FIXED, *solutions.parameters],
        [solutions.cells[cell] for cell in question.blanks],
    )
    if question.order == 1 or len(keys) > _MOST_PARAMETERS:  # one cell has no range to narrow
        return found
    table = [[form.get(key, 0) for form in solutions.cells] for key in keys]
    table[0] = table[0] if start is None else sum(question.filled(start), [])
    if (
        max(map(abs, table[0])) > _LARGEST_CELL
        or max(map(abs, sum(table[1:], []))) > _LARGEST_STRIDE
    ):
        return found
    forced_repeats = len(list(lattice.equal_cells(solutions.cells)))
    fixed = [value for value in map(lattice.fixed_value, forms) if value is not None]
    # First strive for positive cells, unless the sums force one that is not. Then do without.
    penalties = (_NEGATIVE_PENALTY, 0) if min(fixed, default=1) > 0 else (0,)
    with suppress(OutOfTime):  # what has been found by then is kept
        basis = _reduced(np.array(table[1:]))
        origins = np.array([table[0], _most_even(np.array(table[0]), basis)])
        moves, steps = _short_vectors(basis), _STEPS_PER_PARAMETER * len(keys)
        for penalty in penalties:
            origins = _descend(question, origins, moves, forced_repeats, penalty, steps)
            found += map(tuple, origins[:, question.blanks].tolist())
            found.sort(key=lambda filling: untidiness(question, filling))
            best = untidiness(question, found[0])
            if question.numbers == "distinct" or best[:2] == (forced_repeats, False):
                break
            checkpoint()
    return found


def _descend(
    question: Question, squares: Grid, moves: Grid, forced: int, penalty: int, steps: int
) -> Grid:
    """The tidiest square of each step, the last step first. If time runs out there are fewer."""
    walk = _walk(question, squares, moves, forced, penalty)
    best = [next(walk)]
    with suppress(OutOfTime):
        while len(best) < steps:
            checkpoint()
            best.append(next(walk))
    return np.array(best[::-1])


def _walk(
    question: Question, squares: Grid, moves: Grid, forced: int, penalty: int
) -> Iterator[Grid]:
    """Take steps without end, and yield the tidiest square of each."""
    random = np.random.default_rng(0)
    blanks, repeat_penalty = np.array(question.blanks), _REPEAT_PENALTY
    while True:
        # Most moves are single steps. The rest are longer, up to the size of the cells' range.
        reach = max(np.ptp(squares[0]) / abs(moves).max() / 2, 2)
        lengths = (reach ** (random.random((_BATCH, 1)) ** 2)).astype(int)
        first, second = moves[random.integers(len(moves), size=(2, _BATCH))]
        batch = squares[np.arange(_BATCH) % len(squares)] + first * lengths + second
        batch = np.concatenate([squares, batch])
        ordered = np.sort(batch, axis=1)
        repeats = (ordered[:, 1:] == ordered[:, :-1]).sum(axis=1) - forced
        spread = ordered[:, -1] - ordered[:, 0]
        below = np.maximum(1 - batch[:, blanks], 0).sum(axis=1)
        yield batch[np.lexsort((spread, below > 0, repeats))[0]]
        inner = ordered[:, -2] - ordered[:, 1]
        score = spread + _INNER_SHARE * inner + penalty * below + repeat_penalty * repeats
        score += random.random(len(score))  # to break ties
        # A square never survives unmoved, so that the walk crosses level ground.
        chosen = len(squares) + np.argsort(score[len(squares) :])[:_SURVIVORS]
        squares = batch[chosen]
        repeat_penalty *= _STRICTER if repeats[chosen[0]] else _LAXER


def _reduced(basis: Grid) -> Grid:
    """A basis of the same lattice in which no vector can shorten another."""
    changed = True
    while changed:
        checkpoint()
        changed = False
        for i, vector in enumerate(basis):
            products = basis @ vector
            times = np.round(products / products[i]).astype(int)
            times[i] = 0
            basis -= np.outer(times, vector)
            changed |= bool(times.any())
    return basis


def _short_vectors(basis: Grid) -> Grid:
    """The moves: zero, the basis vectors, and their shortest sums and differences, either way."""
    i, j = np.triu_indices(len(basis), 1)
    pairs = np.concatenate([basis[i] + basis[j], basis[i] - basis[j]])
    lengths = (pairs * pairs).sum(axis=1)
    shortest = pairs[
        np.argsort(lengths, kind="stable")[: _SHORT_VECTORS_PER_PARAMETER * len(basis)]
    ]
    return np.concatenate([0 * basis, basis, -basis, shortest, -shortest])


def _most_even(square: Grid, basis: Grid) -> Grid:
    """The solution whose cells have about the least variance."""
    centred = basis - basis.mean(axis=1, keepdims=True)
    times = np.linalg.lstsq(centred.T, square.mean() - square, rcond=1e-9)[0]
    even: Grid = square + np.round(times).astype(int) @ basis
    return even
