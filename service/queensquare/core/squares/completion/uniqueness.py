"""Whether a puzzle has exactly one normal completion. There is no timeout, so it never varies."""

import numpy as np

from queensquare.core.cancellation import checkpoint
from queensquare.core.squares.completion.searches import beam
from queensquare.core.squares.grid import normal_constant
from queensquare.core.squares.question import Question

_WIDTH = 2000  # wide enough to meet a second solution, if there is one, on the first way down


def is_unique(question: Question) -> bool:
    """The question must have at least one blank."""
    counts, needs = question.equations(normal_constant(question.order))
    total = 0
    for found, _ in beam.search(counts, needs, np.array(question.unused), _WIDTH, backtrack=True):
        checkpoint()
        if (total := total + len(found)) > 1:
            return False
    return total == 1
