"""Puzzles with one solution each. No clock is read here, so a seed always gives the same."""

from collections.abc import Callable
from dataclasses import dataclass
from itertools import count
from typing import Literal

from queensquare.core import randomness
from queensquare.core.errors import NotApplicable
from queensquare.core.squares.completion.task import Task
from queensquare.core.squares.completion.uniqueness import is_unique
from queensquare.core.squares.construction.methods import choose_method, methods_for
from queensquare.core.squares.construction.square import magic_square
from queensquare.core.squares.grid import normal_constant

Difficulty = Literal["easy", "hard"]
ORDERS = {"easy": range(3, 13), "hard": range(3, 6)}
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
    choose_method(order, None)
    if order not in (orders := ORDERS[difficulty]):
        raise NotApplicable(
            f"{difficulty.title()} puzzles have orders {orders[0]} to {orders[-1]}, not {order}."
        )
    methods = [method for method in methods_for(order) if method.name in _SOURCES]
    method = methods[randomness.choice(seed, "puzzle method", len(methods))]
    solution = magic_square(order, method.name, seed=seed).cells()
    if randomness.choice(seed, "puzzle complement", 2):
        solution = order * order + 1 - solution
    full = Task(order, tuple(solution.ravel().tolist()))
    for attempt in count():
        cells = randomness.shuffled(seed, f"puzzle {attempt}", order * order).tolist()
        task = _thinned(full, cells, _falls_line_by_line if difficulty == "easy" else is_unique)
        if difficulty == "easy" or not _falls_line_by_line(task):
            break
    square = [list(task.cells[start : start + order]) for start in range(0, order * order, order)]
    return Puzzle(order, difficulty, normal_constant(order), square, solution.tolist())


def _thinned(task: Task, cells: list[int], acceptable: Callable[[Task], bool]) -> Task:
    """Blank each cell in turn, if that is acceptable. One pass is enough: a clue that is needed
    now is still needed when there are fewer."""
    for cell in cells:
        thinner = task.with_cell(cell, None)
        task = thinner if acceptable(thinner) else task
    return task


def _falls_line_by_line(task: Task) -> bool:
    blanks = set(task.blanks)
    while last := [left for line in task.lines if len(left := blanks & set(line.cells)) == 1]:
        blanks.difference_update(*last)
    return not blanks
