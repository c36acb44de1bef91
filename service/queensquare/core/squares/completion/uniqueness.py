"""Whether a puzzle has just one normal completion. No clock is read, so the answer never varies."""

import numpy as np

from queensquare.core.cancellation import checkpoint
from queensquare.core.squares.completion.searches import beam
from queensquare.core.squares.grid import normal_constant
from queensquare.core.squares.question import Task

_WIDTH = 2000  # wide enough to meet a second solution, if there is one, on the first way down


def is_unique(task: Task) -> bool:
    """For a task with at least one blank."""
    counts, needs = task.equations(normal_constant(task.order))
    total = 0
    for found, _ in beam.search(counts, needs, np.array(task.unused), _WIDTH, backtrack=True):
        checkpoint()
        if (total := total + len(found)) > 1:
            return False
    return total == 1
