"""Complete search for distinct positive numbers, though they have no upper bound.

Linear programming gives each blank its range. The blank with the lowest ceiling takes each value
in turn, the equations are solved again, and so on down. Bounded blanks run out of values. If no
blank is bounded, all can grow at once, and far enough out any two that are not always equal
differ. So the search goes on for ever only if it keeps finding solutions. With none, it ends.
"""

from collections.abc import Iterator
from itertools import accumulate, count

from queensquare.core.squares.completion import lattice
from queensquare.core.squares.completion.lattice import FIXED, Lattice, LinearForm
from queensquare.core.squares.completion.searches.progress import (
    EXHAUSTED,
    STILL_SEARCHING,
    Progress,
)
from queensquare.core.squares.completion.searches.simplex import Tableau
from queensquare.core.squares.question import Question


def search(question: Question, solutions: Lattice) -> Iterator[Progress]:
    yield from _branch(question, solutions.cells)
    yield EXHAUSTED


def _branch(question: Question, cells: list[LinearForm]) -> Iterator[Progress]:
    yield STILL_SEARCHING
    values = list(map(lattice.fixed_value, cells))
    taken = {value for value in values if value is not None}
    if min(taken, default=1) < 1 or any(lattice.equal_cells(cells)):
        return
    if not (blanks := [cell for cell, value in enumerate(values) if value is None]):
        yield [tuple(cells[cell][FIXED] for cell in question.blanks)], False
        return

    # Any k blanks add up to at least the k least numbers that are not taken.
    free = (number for number in count(1) if number not in taken)
    least = [0, *accumulate(next(free) for _ in blanks)]
    in_lines = ([cell for cell in line.cells if values[cell] is None] for line in question.lines)
    groups = [[cell] for cell in blanks] + [blanks] + [each for each in in_lines if len(each) > 2]
    tableau = Tableau([_surplus(cells, group, least[len(group)]) for group in groups])
    if not tableau.make_feasible():
        return

    ceilings = [(most, i) for i in range(len(blanks)) if (most := tableau.most(i)) is not None]
    ceiling, chosen = min(ceilings, default=(None, 0))
    form, lowest = cells[blanks[chosen]], least[1] + tableau.least(chosen)
    stride = lattice.stride(form)
    for value in count(lowest + (form.get(FIXED, 0) - lowest) % stride, stride):
        if ceiling is not None and value > least[1] + ceiling:
            return
        if value not in taken:
            narrowed = [dict(each) for each in cells]
            lattice.impose(_surplus(cells, [blanks[chosen]], value), narrowed)
            yield from _branch(question, narrowed)


def _surplus(cells: list[LinearForm], group: list[int], amount: int) -> LinearForm:
    """By how much the group's sum exceeds the amount."""
    total = {FIXED: -amount}
    for cell in group:
        lattice.add(total, cells[cell], 1)
    return total
