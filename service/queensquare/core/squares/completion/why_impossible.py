"""Reasons why a partial square has no completion, which a person can check by hand."""

from collections import Counter
from collections.abc import Iterator
from fractions import Fraction

from queensquare.core.squares.completion import lattice
from queensquare.core.squares.completion.lattice import Lattice
from queensquare.core.squares.question import Task
from queensquare.core.squares.question.wording import capitalised, listed
from queensquare.core.squares.rational import as_text


def in_the_numbers(task: Task) -> Iterator[str]:
    """Why the clues, the sum or the order do not go with the kind of numbers."""
    n, seen = task.order, dict[int, int]()
    spare = Counter(task.pool)
    for cell, value in enumerate(task.cells):
        if value is None:
            continue
        clue, first = f"The clue {_shown(task, value)}", seen.setdefault(value, cell)
        if why := fault(task, value):
            yield f"{clue} in {task.place(cell)} is {why}."
        spare[value] -= 1
        if task.numbers == "given" and spare[value] < 0:
            yield f"{clue} is in the square more often than among the given numbers."
        if task.numbers in ("normal", "distinct") and first != cell:
            yield f"{clue} is both in {task.place(first)} and in {task.place(cell)}."

    asked, total = task.asked_sum, sum(task.pool)
    if asked and asked % task.scale.denominator and task.numbers not in ("fractions", "given"):
        yield f"Whole numbers cannot add up to {_shown(task, asked)}."
    if total % n:
        yield f"The given numbers add up to {_shown(task, total)}, which {n} rows cannot share."
    if task.pool and asked not in (None, task.constant):
        square = f"A normal square of order {n}" if not task.given else "A square of these numbers"
        yield f"{square} sums to {_shown(task, total // n)}, not {_shown(task, asked or 0)}."
    if task.numbers == "normal" and n == 2:
        yield "No normal square of order 2 is magic."
    if task.numbers == "normal" and n % 4 == 2 and task.require:
        yield f"No normal square of order 4k+2 is {max(task.require)}."


def in_the_full_lines(task: Task) -> Iterator[str]:
    constant, source = task.constant, "every line must sum to"
    for line in task.lines:
        blanks, given = task.split(line)
        if not blanks and len(line.cells) == task.order:
            if constant is None:
                constant, source = given, f"{line.name} sums to"
            elif given != constant:
                found, wanted = _shown(task, given), _shown(task, constant)
                yield f"{capitalised(line.name)} sums to {found}, but {source} {wanted}."


def in_the_equations(task: Task, solutions: Lattice) -> Iterator[str]:
    """Why none of the whole solutions has the right numbers, unless any will do."""
    if task.numbers in ("any", "fractions"):
        return
    if (constant := lattice.fixed_value(solutions.constant)) is not None:
        yield from _out_of_reach(task, constant)
    for cell in task.blanks:
        value = lattice.fixed_value(solutions.cells[cell])
        if value is not None and (why := fault(task, value)):
            forced = f"{task.place(cell)} to be {_shown(task, value)}"
            yield f"The line sums force {forced}, which is {why}."
    if len(set(task.pool)) == len(task.pool):
        for pair in lattice.equal_cells(solutions.cells):
            first, second = map(task.place, pair)
            yield f"The line sums force the same number in {first} and in {second}."
    if not solutions.parameters and task.pool:
        forced_values = sorted(solutions.cells[cell].get(lattice.FIXED, 0) for cell in task.blanks)
        if forced_values != task.unused:
            yield "The line sums force a number more often than it is given."


def _out_of_reach(task: Task, constant: int) -> Iterator[str]:
    unused, goal = task.unused, _shown(task, constant)
    for line in task.lines:
        blanks, given = task.split(line)
        if not blanks or len(line.cells) != task.order:
            continue
        need, count = constant - given, len(blanks)
        start = f"{capitalised(line.name)} needs {_shown(task, need)} more to reach {goal}, but"
        if need < 0:
            start = f"{capitalised(line.name)} has {_shown(task, given)}, already over {goal}, and"
        elif count == task.order:
            start = f"{capitalised(line.name)} must add up to {goal}, but"
        if count == 1 and need in task.clues and need not in unused:
            yield f"{start} {_shown(task, need)} is already a clue."
        if need < (least := sum(unused[:count])):
            yield f"{start} unused numbers would add at least {_shown(task, least)}."
        if task.pool and need > (most := sum(unused[-count:])):
            yield f"{start} unused numbers would add at most {_shown(task, most)}."
    if (total := task.order * constant) < (least := sum(task.clues) + sum(unused)):
        yield (
            f"With the sum {goal} all the cells add up to {total}, but "
            f"{'the clues and ' if task.clues else ''}{len(unused)} distinct positive numbers "
            f"add up to at least {least}."
        )


def without_solutions(task: Task) -> str:
    return f"No numbers in the blanks, not even fractions, make the square {_wanted(task)}."


def without_whole_solutions(task: Task) -> str:
    if task.numbers == "given":
        return f"The line sums force numbers that are not given, if the square is {_wanted(task)}."
    why = f"No whole numbers in the blanks make the square {_wanted(task)}."
    if task.order == 3 and task.constant is not None and task.constant % 3:
        why = f"A 3×3 of whole numbers sums to three times its centre, so not to {task.constant}."
    return f"{why} Only fractions would do: ask for numbers=fractions."


def by_search(task: Task) -> str:
    kind = "arrangement of the unused" if task.pool else "choice of distinct positive"
    return f"A complete search found no {kind} numbers that makes the square {_wanted(task)}."


def _wanted(task: Task) -> str:
    kinds = listed(sorted(task.require) or ["magic"])
    if task.constant is None:
        return kinds
    return f"{kinds}, with the sum {_shown(task, task.constant)}"


def fault(task: Task, value: int | Fraction) -> str | None:
    """Why no cell may hold this value, whatever the others hold."""
    if task.numbers == "given":
        return None if value in task.pool else "not among the given numbers"
    whole, rest = divmod(value, task.scale.denominator)
    if rest and task.numbers != "fractions":
        return "not a whole number"
    if task.numbers == "normal" and not 1 <= whole <= len(task.cells):
        return f"outside 1..{len(task.cells)}"
    return "not positive" if task.numbers == "distinct" and whole < 1 else None


def _shown(task: Task, value: int) -> str:
    return as_text(task.scale.number(value))
