"""The solvers. They know nothing of HTTP or settings, so sizes are the caller's business.

The names here are public and stay. The modules below them may change.
"""

from queensquare.core.errors import Refusal
from queensquare.core.squares.completion.search import complete
from queensquare.core.squares.construction.square import magic_square
from queensquare.core.squares.puzzles import puzzle
from queensquare.core.squares.transforms import transform
from queensquare.core.squares.verdict import verify
from queensquare.core.wythoff.play import analyse, perfect_line

__all__ = [
    "Refusal",
    "analyse",
    "complete",
    "magic_square",
    "perfect_line",
    "puzzle",
    "transform",
    "verify",
]
