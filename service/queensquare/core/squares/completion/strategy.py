"""Which search runs when, for squares of distinct numbers.

Quick searches go first, and CP-SAT is for proofs and for what they miss. Each search is a stream
of progress reports, which the caller may stop reading at any time.
"""

from collections.abc import Iterator
from importlib import import_module
from itertools import count, islice
from threading import Thread
from time import monotonic

import numpy as np

from queensquare.core.squares.completion import beam, lattice, tabu, weighing
from queensquare.core.squares.completion.lattice import Lattice
from queensquare.core.squares.completion.task import Numbers, Progress, Task
from queensquare.core.squares.construction.methods import methods_for
from queensquare.core.squares.construction.square import magic_square
from queensquare.core.squares.grid import Grid, normal_constant, oriented

_FEW_BLANKS = 16  # so few that a narrow beam often sees everything


def search(
    task: Task, numbers: Numbers, solutions: Lattice, limit: int, deadline: float
) -> Iterator[Progress]:
    constant = lattice.fixed_value(solutions.constant)
    quick = _normal(task, deadline) if numbers == "normal" else _distinct(task, constant)
    # A short first round, as most answers and most proofs come at once or not for a long while.
    until = min(_after(0.25, deadline), monotonic() + len(task.blanks) ** 2 / 1500)
    for proof_share in (0.1, 1.0):
        while monotonic() < until:
            yield next(quick)
        if _load_cpsat(deadline):
            yield from _complete(task, numbers, solutions, limit, _after(proof_share, deadline))
        until = _after(0.75, deadline)


def _after(share: float, deadline: float) -> float:
    """When that share of the time now left will have passed."""
    return deadline - (1 - share) * (deadline - monotonic())


def _normal(task: Task, deadline: float) -> Iterator[Progress]:
    counts, needs = task.equations(normal_constant(task.order))
    pool = np.array(task.unused)

    def sweep(width: int) -> Progress:
        width = min(width, beam.MOST_CELLS // len(pool) + width % 97)  # the width seeds the beam
        found, exhaustive = beam.search(counts, needs, pool, width, lambda: monotonic() > deadline)
        return list(map(tuple, found.tolist())), exhaustive

    if len(pool) <= _FEW_BLANKS:
        yield sweep(1000)
    yield _constructed(task)
    walk = tabu.walk(counts, needs, pool, None)
    yield from _strides(walk, 5 * len(pool))
    yield [], weighing.falls_short(counts, needs, pool)
    for attempt in count():
        # The more blanks, the more the walk deserves against the beam.
        yield from _strides(walk, len(pool) ** 2 // 8 * min(attempt + 1, 6))
        yield sweep(300 * 3**attempt)


def _distinct(task: Task, constant: int | None) -> Iterator[Progress]:
    n, blanks, clues = task.order, len(task.blanks), np.array(task.clues)
    if constant in (None, normal_constant(n)):
        yield _constructed(task)
    for attempt in count():
        aim = _roomy_constant(task) + n * attempt if constant is None else constant
        mean = (n * aim - sum(task.clues)) // blanks
        spread = np.linspace(1, max(2 * mean, n * n), n * n).astype(np.int64)
        start = np.random.default_rng(attempt).choice(np.setdiff1d(spread, clues), blanks, False)
        yield from _strides(tabu.walk(*task.equations(aim), start, clues), 500 + 10 * blanks)


def _strides(walk: Iterator[Grid | None], moves: int) -> Iterator[Progress]:
    for filling in islice(walk, moves):
        yield ([] if filling is None else [tuple(filling.tolist())]), False


def _constructed(task: Task) -> Progress:
    """The textbook squares that fit, since people blank those, and an empty grid takes any."""
    given = [cell for cell, value in enumerate(task.cells) if value is not None]
    found = []
    for method in methods_for(task.order):
        if task.require <= set(method.promises):
            square = magic_square(task.order, method.name).cells()
            for cells in (oriented(square, symmetry).ravel() for symmetry in range(8)):
                if cells[given].tolist() == task.clues:
                    found.append(tuple(cells[task.blanks].tolist()))
    return found, False


def _roomy_constant(task: Task) -> int:
    """A multiple of the order that leaves every line's blanks some choice."""
    n = task.order
    typical = max(sum(task.clues) // max(len(task.clues), 1), n * n)
    lines = map(task.split, task.lines[: 2 * n + 2])
    return n * max((given + len(blanks) * typical) // n + 1 for blanks, given in lines)


def _load_cpsat(deadline: float) -> bool:
    """The first import takes most of a second, which may be more than is left."""
    loader = Thread(target=import_module, args=[f"{__package__}.cpsat"])
    if monotonic() < deadline:
        loader.start()
        loader.join(deadline - monotonic())
    return monotonic() < deadline


def _complete(
    task: Task, numbers: Numbers, solutions: Lattice, limit: int, until: float
) -> Iterator[Progress]:
    from queensquare.core.squares.completion import cpsat

    def within(low: int, high: int) -> Progress:
        largest = len(task.cells) if numbers == "normal" else high
        return cpsat.search(task, range(low, high + 1), largest, limit, until - monotonic())

    if (constant := lattice.fixed_value(solutions.constant)) is not None:
        yield within(constant, constant)
        return
    # The constant is free, but the solver needs bounds: look in ever wider bands.
    ceiling = 2**61 // (len(task.cells) + 1)  # its domains must add up within 64 bits
    low = 1
    for high in (min(_roomy_constant(task) * times, ceiling - 1) for times in (2, 16)):
        found, ended = within(low, high)
        yield found, False
        if not ended:
            return
        low = high + 1
    # Only a band that is wide enough, and empty, proves that nothing lies beyond.
    high = lattice.sufficient_constant(solutions, low)
    found, ended = within(low, min(high, ceiling))
    yield found, ended and not found and high <= ceiling
