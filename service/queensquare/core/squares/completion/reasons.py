"""Reasons why a partial square has no completion, which a person can check by hand."""

from collections.abc import Iterator

from queensquare.core.squares.completion import lattice
from queensquare.core.squares.completion.lattice import Lattice
from queensquare.core.squares.completion.task import Line, Numbers, Task
from queensquare.core.squares.grid import normal_constant


def in_the_clues(task: Task, numbers: Numbers, constant: int | None) -> Iterator[str]:
    """Reasons that need no algebra."""
    n = task.order
    if numbers == "normal":
        if constant not in (None, normal_constant(n)):
            yield f"A normal square of order {n} sums to {normal_constant(n)}, not {constant}."
        if n == 2:
            yield "No normal square of order 2 is magic."
        if n % 4 == 2 and task.require:
            yield f"No normal square of order 4k+2 is {max(task.require)}."
        constant = normal_constant(n)
    if numbers != "any":
        seen: dict[int, int] = {}
        for cell, value in enumerate(task.cells):
            if value is not None and not _allowed(task, numbers, value):
                yield f"The clue {value} at {task.place(cell)} is {_outside(task, numbers)}."
            if value is not None and (first := seen.setdefault(value, cell)) != cell:
                yield f"The clue {value} is both at {task.place(first)} and at {task.place(cell)}."

    source = "every line must sum to"
    for line in task.lines:
        blanks, given = task.split(line)
        if not blanks and len(line.cells) == n:
            if constant is None:
                constant, source = given, f"{line.name} sums to"
            elif given != constant:
                yield f"{_sentence(line)} sums to {given}, but {source} {constant}."


def in_the_equations(task: Task, numbers: Numbers, solutions: Lattice) -> Iterator[str]:
    """Reasons why none of the integer solutions has distinct cells in range."""
    if (constant := lattice.fixed_value(solutions.constant)) is not None:
        unused = task.unused
        for line in task.lines:
            blanks, given = task.split(line)
            if not blanks or len(line.cells) != task.order:
                continue
            need, count = constant - given, len(blanks)
            start = f"{_sentence(line)} needs {need} more to reach {constant}, but"
            if count == 1 and need in task.clues:
                yield f"{start} {need} is already a clue."
            if need < (least := sum(unused[:count])):
                yield f"{start} unused numbers would add at least {least}."
            if numbers == "normal" and need > (most := sum(unused[-count:])):
                yield f"{start} unused numbers would add at most {most}."
    for cell in task.blanks:
        value = lattice.fixed_value(solutions.cells[cell])
        if value is not None and not _allowed(task, numbers, value):
            where = _outside(task, numbers)
            yield f"The line sums force {task.place(cell)} to be {value}, which is {where}."
    if pair := lattice.equal_cells(solutions):
        first, second = map(task.place, pair)
        yield f"The line sums force the same number at {first} and at {second}."


def without_integers(task: Task, constant: int | None) -> str:
    if task.order == 3 and constant is not None and constant % 3:
        return f"A 3×3 magic square sums to three times its centre, so not to {constant}."
    return f"No whole numbers in the blanks make the square {_wanted(task, constant)}."


def by_search(task: Task, numbers: Numbers, constant: int | None) -> str:
    kind = "unused numbers" if numbers == "normal" else "distinct positive numbers"
    return f"A complete search found no {kind} that make the square {_wanted(task, constant)}."


def _wanted(task: Task, constant: int | None) -> str:
    kinds = " and ".join(sorted(task.require)) or "magic"
    return kinds if constant is None else f"{kinds}, with the sum {constant}"


def _allowed(task: Task, numbers: Numbers, value: int) -> bool:
    return value >= 1 and (numbers == "distinct" or value <= len(task.cells))


def _outside(task: Task, numbers: Numbers) -> str:
    return f"outside 1..{len(task.cells)}" if numbers == "normal" else "not positive"


def _sentence(line: Line) -> str:
    return line.name[0].upper() + line.name[1:]
