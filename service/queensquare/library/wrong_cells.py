"""The cells to point at in a wrong answer."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from fractions import Fraction
from math import prod

from queensquare.core.squares.diagnosis import Change
from queensquare.core.squares.question import Question
from queensquare.core.squares.rational import Number


def wrong_cells(
    question: Question, rows: Sequence[Sequence[Number]], fix: Sequence[Change]
) -> set[tuple[int, int]]:
    """The row and column of each number that is not allowed. With them come the changed clues, or
    else the cells that would mend the lines, or else the numbers that are used too often.

    `fix` is the verdict's, if the question is about sums. A square of the wrong order has no cell
    to blame.
    """
    if question.order not in (0, n := len(rows)):
        return set()
    question = replace(question, order=n)
    cells = [Fraction(cell) * question.scale.denominator for row in rows for cell in row]
    times = Counter(cells)
    banned = [k for k, cell in enumerate(cells) if question.why_not_allowed(cell)]
    changed = [k for k, clue in enumerate(question.cells) if clue not in (None, cells[k])]
    mending = [change.row * n + change.col for change in fix] or _product_slip(question, cells)
    repeated = [k for k, cell in enumerate(cells) if question.is_too_often(cell, times[cell])]
    return {divmod(k, n) for k in banned + (changed or mending or repeated)}


def _product_slip(question: Question, cells: list[Fraction]) -> list[int]:
    """The cell whose lines all have one product, while all other lines have another."""
    if not question.multiplies:
        return []
    lines = question.lines[: 2 * question.order + 2]
    products = [(line.cells, prod(cells[k] for k in line.cells)) for line in lines]
    if len({product for _, product in products}) != 2:
        return []
    return [
        k for k in range(len(cells)) if len({(k in line, each) for line, each in products}) == 2
    ]
