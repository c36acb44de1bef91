"""What `import queensquare` gives: the core's functions, their result types, and `read`."""

from queensquare.core import (
    Refusal,
    analyse,
    analyse_batch,
    analyse_sum,
    choose_move,
    complete,
    explain_position,
    hints,
    list_methods,
    losing_pairs,
    magic_square,
    nearest,
    order4_catalog,
    order4_patterns,
    perfect_line,
    puzzle,
    queen_board,
    review_game,
    transform,
    verify,
    winning_puzzle,
    worksheet,
)
from queensquare.core.squares.completion.complete import Completion, Fallback
from queensquare.core.squares.construction.methods import MethodDescription, MethodList
from queensquare.core.squares.construction.square import MagicSquare
from queensquare.core.squares.diagnosis import Change, Violation
from queensquare.core.squares.nearest import Nearest
from queensquare.core.squares.order4 import CatalogEntry, Page, PatternList
from queensquare.core.squares.puzzles import Puzzle
from queensquare.core.squares.question.faults import Fault
from queensquare.core.squares.verdict import Verdict
from queensquare.core.squares.worksheets import Worksheet, WorksheetPuzzle
from queensquare.core.wythoff.board import Board
from queensquare.core.wythoff.explanation import ExplainedAnalysis
from queensquare.core.wythoff.hints import Hint, Hints
from queensquare.core.wythoff.levels import ChosenMove
from queensquare.core.wythoff.losing_pairs import ExplainedPair
from queensquare.core.wythoff.moves import Move, Piles
from queensquare.core.wythoff.pairs import Pair
from queensquare.core.wythoff.play import Analysis
from queensquare.core.wythoff.puzzles import WinningPuzzle
from queensquare.core.wythoff.review import Review, ReviewedMove
from queensquare.core.wythoff.sums import SumAnalysis, SumMove
from queensquare.library.reading import Entry, read

__all__ = [
    "Analysis",
    "Board",
    "CatalogEntry",
    "Change",
    "ChosenMove",
    "Completion",
    "Entry",
    "ExplainedAnalysis",
    "ExplainedPair",
    "Fallback",
    "Fault",
    "Hint",
    "Hints",
    "MagicSquare",
    "MethodDescription",
    "MethodList",
    "Move",
    "Nearest",
    "Page",
    "Pair",
    "PatternList",
    "Piles",
    "Puzzle",
    "Refusal",
    "Review",
    "ReviewedMove",
    "SumAnalysis",
    "SumMove",
    "Verdict",
    "Violation",
    "WinningPuzzle",
    "Worksheet",
    "WorksheetPuzzle",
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
    "read",
    "review_game",
    "transform",
    "verify",
    "winning_puzzle",
    "worksheet",
]
