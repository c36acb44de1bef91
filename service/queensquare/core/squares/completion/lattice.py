"""Every integer solution of the line equations, by exact elimination.

Each cell and the magic constant come out as a linear form: a fixed part plus whole multiples of
free parameters. Any integers for the parameters give a magic square, and none is missed.
"""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property
from itertools import product
from math import gcd

from queensquare.core.cancellation import checkpoint
from queensquare.core.squares.question import Filling, Question

LinearForm = dict[int, int]  # from a parameter, or FIXED, to its coefficient, which is never 0
FIXED = -1


@dataclass(frozen=True)
class Lattice:
    """All the solutions. If only fractions solve the equations, `denominator` is above 1, and
    the forms give numerators over it."""

    cells: list[LinearForm]
    constant: LinearForm
    denominator: int

    @cached_property
    def parameters(self) -> list[int]:
        return sorted({key for form in self.cells for key in form} - {FIXED})


def fixed_value(form: LinearForm) -> int | None:
    """The form's value, if it has only one."""
    return form.get(FIXED, 0) if len(form) == (FIXED in form) else None


def stride(form: LinearForm) -> int:
    """The gap between one of the form's values and the next."""
    return gcd(*(coefficient for key, coefficient in form.items() if key != FIXED))


def add(form: LinearForm, other: LinearForm, times: int) -> None:
    """Add `times` × `other` to `form`, in place."""
    for key, coefficient in other.items():
        if total := form.get(key, 0) + times * coefficient:
            form[key] = total
        else:
            form.pop(key, None)


def solve(question: Question) -> Lattice | None:
    """Solve the line sums over the least denominator, or return None if they have no solution."""
    n, size, constant = question.order, len(question.cells), question.constant
    # Each blank starts as a typical cell plus a parameter, so small parameters give tidy squares.
    typical = sum(question.clues) // len(question.clues) if question.clues else 1
    typical = typical if constant is None else constant // n
    forms: list[LinearForm] = [{} for _ in range(size + 1)]
    for key, value in enumerate([*question.cells, constant]):
        guess = typical if key < size else n * typical
        add(forms[key], {key: 1, FIXED: guess} if value is None else {FIXED: value}, 1)

    denominator = 1
    for line in sorted(question.lines, key=lambda line: len(line.cells)):
        equation: LinearForm = {}
        add(equation, forms[size], -len(line.cells))
        for cell in line.cells:
            add(equation, forms[cell], n)
        rest, gap = equation.get(FIXED, 0), stride(equation)
        if rest and not gap:
            return None
        if rest and (factor := gap // gcd(gap, rest)) > 1:
            denominator *= factor
            for form in (*forms, equation):
                add(form, {FIXED: form.get(FIXED, 0)}, factor - 1)
        impose(equation, forms)
    return Lattice(forms[:size], forms[size], denominator)


def impose(equation: LinearForm, forms: list[LinearForm]) -> None:
    """Rewrite the forms in place so that `equation` is always 0. It must have a whole solution.

    Parameters are changed as in Euclid's algorithm until one is left in it, and that one is fixed.
    """
    while keys := equation.keys() - {FIXED}:
        checkpoint()
        pivot = min(keys, key=lambda key: (abs(equation[key]), key))
        lead = equation[pivot]
        shift = {key: value // lead for key, value in equation.items() if key != pivot}
        if len(keys) == 1:
            shift[pivot] = 1
        for form in (*forms, equation):
            if pivot in form:
                add(form, shift, -form[pivot])


def fillings_around(question: Question, lattice: Lattice, centre: Filling) -> Iterator[Filling]:
    """The other solutions, nearest to `centre` first. If there is one, they never end."""
    parameters = lattice.parameters
    blanks = [lattice.cells[cell] for cell in question.blanks]
    moves = [[(i, form[key]) for i, form in enumerate(blanks) if key in form] for key in parameters]
    reach = 0
    while parameters:
        reach += 1
        steps = sorted(range(-reach, reach + 1), key=abs)
        for chosen in product(steps, repeat=len(parameters)):
            if reach in map(abs, chosen):
                values = list(centre)
                for times, move in zip(chosen, moves, strict=True):
                    for i, coefficient in move if times else ():
                        values[i] += times * coefficient
                yield tuple(values)


def equal_cells(*grids: Iterable[LinearForm]) -> Iterator[tuple[int, int]]:
    """The pairs of cells (earlier, later) that are equal in every solution of every grid."""
    seen: dict[object, int] = {}
    for cell, forms in enumerate(zip(*grids, strict=True)):
        if (first := seen.setdefault(tuple(frozenset(f.items()) for f in forms), cell)) != cell:
            yield first, cell
