"""Puzzles with one solution each. No clock is read here, so a seed always gives the same."""

from collections.abc import Callable
from dataclasses import dataclass
from itertools import count
from typing import Literal

from queensquare.core import arguments, randomness
from queensquare.core.cancellation import checkpoint
from queensquare.core.errors import NotApplicable
from queensquare.core.results import HoldsSquare
from queensquare.core.squares.completion.uniqueness import is_unique
from queensquare.core.squares.construction.methods import choose_method, methods_for
from queensquare.core.squares.construction.square import magic_square
from queensquare.core.squares.grid import Grid, normal_constant
from queensquare.core.squares.question import Question

Difficulty = Literal["easy", "hard"]
ORDERS: dict[Difficulty, range] = {"easy": range(3, 13), "hard": range(3, 6)}
# The methods that build a puzzle's solution. They are listed so that a new one changes no puzzle.
_METHODS = (
    *("siamese", "terrace", "lozenge", "knight", "diagonal", "lux", "strachey"),
    *("pandiagonal", "most_perfect", "bordered", "matlab"),
)


@dataclass(frozen=True)
class Puzzle(HoldsSquare):
    order: int
    difficulty: Difficulty
    magic_constant: int
    square: list[list[int | None]]
    solution: list[list[int]]


def puzzle(order: int, difficulty: Difficulty = "easy", *, seed: int = 0) -> Puzzle:
    """Make a puzzle that has exactly one completion with the numbers 1 to n².

    Args:
        order: 3 to 12, or 3 to 5 for a hard puzzle.
        difficulty: "easy" can be solved by filling the one blank of a line, again and again.
            "hard" cannot, and needs every one of its clues.
        seed: any integer. The same seed gives the same puzzle in every release.

    Returns:
        A `Puzzle`: its `square`, with None for each blank, and its `solution`.

    Raises:
        Refusal: if there is no puzzle of this order and difficulty, or an argument is invalid.
    """
    order, difficulty = checked_order_and_difficulty(order, difficulty)
    seed = arguments.integer(seed, "seed")
    methods = [method for method in methods_for(order) if method.name in _METHODS]
    method = methods[randomness.choice(seed, "puzzle method", len(methods))]
    solution = magic_square(order, method.name, seed=seed).cells()
    if randomness.choice(seed, "puzzle complement", 2):
        solution = order * order + 1 - solution
    square = with_blanks(solution, difficulty, seed)
    return Puzzle(order, difficulty, normal_constant(order), square, solution.tolist())


def checked_order_and_difficulty(order: object, difficulty: object) -> tuple[int, Difficulty]:
    """The order and the difficulty, if there are such puzzles."""
    n, level = arguments.integer(order, "order"), arguments.one_of(difficulty, "difficulty", ORDERS)
    choose_method(n, None)
    if n not in (orders := ORDERS[level]):
        raise NotApplicable(
            f"{level.title()} puzzles have orders {orders[0]} to {orders[-1]}, not {n}."
        )
    return n, level


def with_blanks(solution: Grid, difficulty: Difficulty, seed: int) -> list[list[int | None]]:
    """A puzzle whose only completion is this normal square."""
    n = len(solution)
    full = Question(n, tuple(solution.ravel().tolist()))
    lines = [set(line.cells) for line in full.lines]

    def is_easy(question: Question) -> bool:
        return _is_solved_line_by_line(set(question.blanks), lines)

    def has_one_completion(question: Question) -> bool:
        return is_easy(question) or is_unique(question)  # the first spares most of the searches

    for attempt in count():
        cells = randomness.shuffled(seed, f"puzzle {attempt}", n * n).tolist()
        question = _without_spare_clues(
            full, cells, is_easy if difficulty == "easy" else has_one_completion
        )
        if difficulty == "easy" or not is_easy(question):
            break
    return [list(question.cells[start : start + n]) for start in range(0, n * n, n)]


def _without_spare_clues(
    question: Question, cells: list[int], acceptable: Callable[[Question], bool]
) -> Question:
    """Blank each cell in turn, if the puzzle is still acceptable without it.

    One pass is enough: a clue that is needed now is still needed when there are fewer.
    """
    for cell in cells:
        checkpoint()
        fewer_clues = question.with_cell(cell, None)
        question = fewer_clues if acceptable(fewer_clues) else question
    return question


def _is_solved_line_by_line(blanks: set[int], lines: list[set[int]]) -> bool:
    while last := [left for line in lines if len(left := blanks & line) == 1]:
        blanks = blanks.difference(*last)
    return not blanks
