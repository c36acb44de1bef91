"""The solvers. They know nothing of HTTP or settings, and put no limit on sizes.

The names here are public and stay. The modules below them may change.
"""

from queensquare.core.errors import Refusal
from queensquare.core.squares.completion.complete import complete
from queensquare.core.squares.construction.methods import list_methods
from queensquare.core.squares.construction.square import magic_square
from queensquare.core.squares.nearest import nearest
from queensquare.core.squares.order4 import order4_catalog, order4_patterns
from queensquare.core.squares.puzzles import puzzle
from queensquare.core.squares.transforms import transform
from queensquare.core.squares.verdict import verify
from queensquare.core.squares.worksheets import worksheet
from queensquare.core.wythoff.board import queen_board
from queensquare.core.wythoff.explanation import explain_position
from queensquare.core.wythoff.hints import hints
from queensquare.core.wythoff.levels import choose_move
from queensquare.core.wythoff.losing_pairs import losing_pairs
from queensquare.core.wythoff.play import analyse, analyse_batch, perfect_line
from queensquare.core.wythoff.puzzles import winning_puzzle
from queensquare.core.wythoff.review import review_game
from queensquare.core.wythoff.sums import analyse_sum

__all__ = [
    "Refusal",
    "analyse",
    "analyse_batch",
    "analyse_sum",
    "choose_move",
    "complete",
    "explain_position",
    "hints",
    "list_methods",
    "losing_pairs",
    "magic_square",
    "nearest",
    "order4_catalog",
    "order4_patterns",
    "perfect_line",
    "puzzle",
    "queen_board",
    "review_game",
    "transform",
    "verify",
    "winning_puzzle",
    "worksheet",
]
