"""Whether a puzzle has just one normal completion. No clock is read, so the answer never varies."""

import numpy as np

from queensquare.core.squares.completion import beam
from queensquare.core.squares.completion.task import Task
from queensquare.core.squares.grid import normal_constant


def is_unique(task: Task) -> bool:
    return _completions(task) == 1


def _completions(task: Task) -> int:
    """How many there are; but past one, any larger number."""
    counts, needs = task.equations(normal_constant(task.order))
    pool = task.unused
    for width in (4000, beam.MOST_CELLS // len(pool)):
        found, exhaustive = beam.search(counts, needs, np.array(pool), width, late=lambda: False)
        if len(found) > 1 or exhaustive:
            return len(found)
    return sum(_completions(task.with_cell(task.blanks[0], value)) for value in pool)
