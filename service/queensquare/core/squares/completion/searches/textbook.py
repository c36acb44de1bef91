"""Completions that need no search: people blank textbook squares, and an empty grid takes any."""

from collections.abc import Iterator

import numpy as np

from queensquare.core.squares.construction.methods import methods_for
from queensquare.core.squares.construction.square import magic_square
from queensquare.core.squares.grid import Grid, normal_constant, oriented
from queensquare.core.squares.question import Filling, Task


def fillings(task: Task, start: int = 1, seed: int | None = None) -> list[Filling]:
    """From the constructed squares of start, start + 1, … that fit the clues, once turned."""
    clues = np.array(task.clues, dtype=int) - start + 1
    if ((clues < 1) | (clues > len(task.cells))).any():
        return []
    at = [cell for cell, value in enumerate(task.cells) if value is not None]
    lines = task.lines[2 * task.order + 2 :]  # the required ones, beyond magic
    constant = normal_constant(task.order)
    return [
        tuple((cells[task.blanks] + start - 1).tolist())
        for cells in _squares(task.order, at[:1], clues[:1], seed)
        if (cells[at] == clues).all()
        and all(
            cells[each.cells].sum() * task.order == constant * len(each.cells) for each in lines
        )
    ]


def _squares(n: int, at: list[int], clue: Grid, seed: int | None) -> Iterator[Grid]:
    """A pandiagonal square stays so when it is shifted, so the first clue can be put in place."""
    for method in methods_for(n):
        square = magic_square(n, method.name, seed=seed).cells().astype(int)
        for turned in (oriented(square, symmetry) for symmetry in range(8)):
            cells = turned.ravel()
            if at and "pandiagonal" in method.promises:
                row, col = divmod(int((cells == clue).argmax()), n)
                down, across = np.arange(n) + row - at[0] // n, np.arange(n) + col - at[0] % n
                cells = turned[down[:, None] % n, across % n].ravel()
            yield cells
