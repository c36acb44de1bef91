"""Every integer solution of the line equations, by exact elimination.

Each cell and the magic constant come out as a *form*: a fixed part plus whole multiples of free
parameters. Any integers for the parameters give a magic square, and no magic square is missed.
"""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import product
from math import isqrt, prod

from queensquare.core.squares.completion.task import Filling, Task

Form = dict[int, int]  # from a parameter, or FIXED, to its coefficient, which is never 0
FIXED = -1


@dataclass(frozen=True)
class Lattice:
    cells: list[Form]
    constant: Form

    @property
    def parameters(self) -> list[int]:
        return sorted({key for form in self.cells for key in form} - {FIXED})


def fixed_value(form: Form) -> int | None:
    """The form's value, if it has only one."""
    return form.get(FIXED, 0) if form.keys() <= {FIXED} else None


def _add(form: Form, other: Form, times: int) -> None:
    for key, coefficient in other.items():
        if total := form.get(key, 0) + times * coefficient:
            form[key] = total
        else:
            form.pop(key, None)


def solve(task: Task, constant: int | None) -> Lattice | None:
    """None if no integers satisfy the equations."""
    n, size = task.order, len(task.cells)
    # Measured from a typical cell, the parameters are best near 0.
    typical = sum(task.clues) // len(task.clues) if task.clues else 1
    typical = typical if constant is None else constant // n
    forms: list[Form] = [{} for _ in range(size + 1)]
    for key, value in enumerate([*task.cells, constant]):
        guess = typical if key < size else n * typical
        _add(forms[key], {key: 1, FIXED: guess} if value is None else {FIXED: value}, 1)

    for line in sorted(task.lines, key=lambda line: len(line.cells)):
        equation: Form = {}
        _add(equation, forms[size], -len(line.cells))
        for cell in line.cells:
            _add(equation, forms[cell], n)
        if not _impose(equation, forms):
            return None
    return Lattice(forms[:size], forms[size])


def _impose(equation: Form, forms: list[Form]) -> bool:
    """Change parameters as in Euclid's algorithm until one is left in the equation; then fix it."""
    while keys := equation.keys() - {FIXED}:
        pivot = min(keys, key=lambda key: (abs(equation[key]), key))
        lead = equation[pivot]
        if len(keys) == 1 and equation.get(FIXED, 0) % lead:
            return False
        shift = {key: value // lead for key, value in equation.items() if key != pivot}
        if len(keys) == 1:
            shift[pivot] = 1
        for form in (*forms, equation):
            if pivot in form:
                _add(form, shift, -form[pivot])
    return not equation


def fillings(task: Task, lattice: Lattice) -> Iterator[Filling]:
    """The solutions, from the smallest parameters outwards. There is one, or there is no end."""
    parameters = lattice.parameters
    blanks = [lattice.cells[cell] for cell in task.blanks]
    base = [form.get(FIXED, 0) for form in blanks]
    moves = [[(i, form[key]) for i, form in enumerate(blanks) if key in form] for key in parameters]
    yield tuple(base)
    reach = 0
    while parameters:
        reach += 1
        steps = sorted(range(-reach, reach + 1), key=abs)
        for chosen in product(steps, repeat=len(parameters)):
            if reach in map(abs, chosen):
                values = base[:]
                for times, move in zip(chosen, moves, strict=True):
                    for i, coefficient in move if times else ():
                        values[i] += times * coefficient
                yield tuple(values)


def equal_cells(lattice: Lattice) -> tuple[int, int] | None:
    """Two cells that are equal in every solution."""
    seen: dict[frozenset[tuple[int, int]], int] = {}
    for cell, form in enumerate(lattice.cells):
        if (first := seen.setdefault(frozenset(form.items()), cell)) != cell:
            return first, cell
    return None


def sufficient_constant(lattice: Lattice, least: int) -> int:
    """If any square of distinct positive cells has a constant of `least` or more, one has a
    constant from `least` to this.

    Once the order of the cells is chosen, the conditions are inequalities Ax ≥ b in the k
    parameters. If they have an integer solution, they have one with every |x| ≤ (k + 1)Δ, where
    Δ bounds the minors of (A b) (Schrijver, Theory of Linear and Integer Programming, 17.1).
    """
    # A row is a form, or the difference of two. Hadamard bounds a minor by its columns' lengths.
    widest: Counter[int] = Counter()
    for form in (*lattice.cells, lattice.constant):
        widest |= Counter({key: 2 * abs(value) for key, value in form.items()})
    widest[FIXED] += least + 1
    size = len(widest)
    minor = prod(entry * (isqrt(size) + 1) for entry in widest.values())
    return size * minor * sum(map(abs, lattice.constant.values()))
