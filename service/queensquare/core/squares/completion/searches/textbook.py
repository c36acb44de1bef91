"""Completions that need no search, since puzzles are often textbook squares with cells blanked."""

from collections.abc import Iterator

import numpy as np

from queensquare.core.cancellation import checkpoint
from queensquare.core.squares.construction.methods import methods_for
from queensquare.core.squares.construction.square import magic_square
from queensquare.core.squares.grid import Grid, normal_constant, oriented
from queensquare.core.squares.question import Filling, Question


def fillings(question: Question, start: int = 1, seed: int | None = None) -> list[Filling]:
    """The fillings from constructed squares of start, start + 1, … that fit the clues."""
    clues = np.array(question.clues, dtype=int) - start + 1
    if ((clues < 1) | (clues > len(question.cells))).any():
        return []
    at = [cell for cell, value in enumerate(question.cells) if value is not None]
    lines = question.lines[2 * question.order + 2 :]  # the required ones, beyond magic
    constant = normal_constant(question.order)
    return [
        tuple((cells[question.blanks] + start - 1).tolist())
        for cells in _squares(question.order, at[:1], clues[:1], seed)
        if (cells[at] == clues).all()
        and all(
            cells[each.cells].sum() * question.order == constant * len(each.cells) for each in lines
        )
    ]


def _squares(n: int, at: list[int], clue: Grid, seed: int | None) -> Iterator[Grid]:
    """Each method's square in its eight orientations, as a flat array.

    A pandiagonal square stays magic when it is shifted, so it is shifted to fit the first clue.
    """
    for method in methods_for(n):
        checkpoint()
        square = magic_square(n, method.name, seed=seed).cells().astype(int)
        for turned in (oriented(square, symmetry) for symmetry in range(8)):
            cells = turned.ravel()
            if at and "pandiagonal" in method.promises:
                row, col = divmod(int((cells == clue).argmax()), n)
                down, across = np.arange(n) + row - at[0] // n, np.arange(n) + col - at[0] % n
                cells = turned[down[:, None] % n, across % n].ravel()
            yield cells
