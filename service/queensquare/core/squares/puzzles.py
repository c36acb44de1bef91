"""Puzzles with one solution each. No clock is read here, so a seed always gives the same."""

from collections.abc import Callable
from dataclasses import dataclass
from itertools import count
from typing import Literal

from queensquare.core import arguments, randomness
from queensquare.core.cancellation import checkpoint
from queensquare.core.errors import NotApplicable
from queensquare.core.squares.completion.uniqueness import is_unique
from queensquare.core.squares.construction.methods import choose_method, methods_for
from queensquare.core.squares.construction.square import magic_square
from queensquare.core.squares.grid import Grid, normal_constant
from queensquare.core.squares.question import Task

Difficulty = Literal["easy", "hard"]
ORDERS: dict[Difficulty, range] = {"easy": range(3, 13), "hard": range(3, 6)}
# Named, so that a new method changes no puzzle.
_SOURCES = (
    *("siamese", "terrace", "lozenge", "knight", "diagonal", "lux", "strachey"),
    *("pandiagonal", "most_perfect", "bordered", "matlab"),
)


@dataclass(frozen=True)
class Puzzle:
    order: int
    difficulty: Difficulty
    magic_constant: int
    square: list[list[int | None]]
    solution: list[list[int]]


def puzzle(order: int, difficulty: Difficulty = "easy", *, seed: int = 0) -> Puzzle:
    """An easy puzzle falls to filling one line's last blank at a time. A hard one does not, and
    has no clue that could be dropped."""
    order, difficulty = checked(order, difficulty)
    seed = arguments.integer(seed, "seed")
    methods = [method for method in methods_for(order) if method.name in _SOURCES]
    method = methods[randomness.choice(seed, "puzzle method", len(methods))]
    solution = magic_square(order, method.name, seed=seed).cells()
    if randomness.choice(seed, "puzzle complement", 2):
        solution = order * order + 1 - solution
    square = with_blanks(solution, difficulty, seed)
    return Puzzle(order, difficulty, normal_constant(order), square, solution.tolist())


def checked(order: object, difficulty: object) -> tuple[int, Difficulty]:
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
    full = Task(n, tuple(solution.ravel().tolist()))
    lines = [set(line.cells) for line in full.lines]

    def is_easy(task: Task) -> bool:
        return _falls_line_by_line(set(task.blanks), lines)

    def has_one_completion(task: Task) -> bool:
        return is_easy(task) or is_unique(task)  # the first spares most of the searches

    for attempt in count():
        cells = randomness.shuffled(seed, f"puzzle {attempt}", n * n).tolist()
        task = _thinned(full, cells, is_easy if difficulty == "easy" else has_one_completion)
        if difficulty == "easy" or not is_easy(task):
            break
    return [list(task.cells[start : start + n]) for start in range(0, n * n, n)]


def _thinned(task: Task, cells: list[int], acceptable: Callable[[Task], bool]) -> Task:
    """Blank each cell in turn, if that is acceptable. One pass is enough: a clue that is needed
    now is still needed when there are fewer."""
    for cell in cells:
        checkpoint()
        thinner = task.with_cell(cell, None)
        task = thinner if acceptable(thinner) else task
    return task


def _falls_line_by_line(blanks: set[int], lines: list[set[int]]) -> bool:
    while last := [left for line in lines if len(left := blanks & line) == 1]:
        blanks = blanks.difference(*last)
    return not blanks
