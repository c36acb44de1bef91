"""Reasons why a partial square has no completion, which a person can check by hand."""

from collections import Counter
from collections.abc import Iterator
from fractions import Fraction

from queensquare.core.squares.completion import lattice
from queensquare.core.squares.completion.lattice import Lattice
from queensquare.core.squares.question import Question
from queensquare.core.squares.question.wording import capitalised, listed
from queensquare.core.squares.rational import as_text


def in_the_numbers(question: Question) -> Iterator[str]:
    """Why the clues, the sum or the order do not go with the kind of numbers."""
    n, seen = question.order, dict[int, int]()
    spare = Counter(question.fixed_numbers)
    for cell, value in enumerate(question.cells):
        if value is None:
            continue
        clue, first = f"The clue {_shown(question, value)}", seen.setdefault(value, cell)
        if why := why_not_allowed(question, value):
            yield f"{clue} in {question.place(cell)} is {why}."
        spare[value] -= 1
        if question.numbers == "given" and spare[value] < 0:
            yield f"{clue} is in the square more often than among the given numbers."
        if question.numbers in ("normal", "distinct") and first != cell:
            yield f"{clue} is both in {question.place(first)} and in {question.place(cell)}."

    asked, total = question.asked_sum, sum(question.fixed_numbers)
    if (
        asked
        and asked % question.scale.denominator
        and question.numbers not in ("fractions", "given")
    ):
        yield f"Whole numbers cannot add up to {_shown(question, asked)}."
    if total % n:
        shown = _shown(question, total)
        yield f"The given numbers add up to {shown}, which {n} rows cannot share."
    if question.fixed_numbers and asked not in (None, question.constant):
        square = "A square of these numbers" if question.given else f"A normal square of order {n}"
        has, wanted = _shown(question, total // n), _shown(question, asked or 0)
        yield f"{square} sums to {has}, not {wanted}."
    if question.numbers == "normal" and n == 2:
        yield "No normal square of order 2 is magic."
    if question.numbers == "normal" and n % 4 == 2 and question.require:
        yield f"No normal square of order 4k+2 is {max(question.require)}."


def in_the_full_lines(question: Question) -> Iterator[str]:
    """Each line that has no blank, and the wrong sum."""
    constant, source = question.constant, "every line must sum to"
    for line in question.lines:
        blanks, given = question.blanks_and_sum(line)
        if not blanks and len(line.cells) == question.order:
            if constant is None:
                constant, source = given, f"{line.name} sums to"
            elif given != constant:
                found, wanted = _shown(question, given), _shown(question, constant)
                yield f"{capitalised(line.name)} sums to {found}, but {source} {wanted}."


def in_the_equations(question: Question, solutions: Lattice) -> Iterator[str]:
    """Why the line sums, though whole numbers can meet them, rule out the numbers asked for."""
    if question.numbers in ("any", "fractions"):
        return
    if (constant := lattice.fixed_value(solutions.constant)) is not None:
        yield from _out_of_reach(question, constant)
    for cell in question.blanks:
        value = lattice.fixed_value(solutions.cells[cell])
        if value is not None and (why := why_not_allowed(question, value)):
            forced = f"{question.place(cell)} to be {_shown(question, value)}"
            yield f"The line sums force {forced}, which is {why}."
    if len(set(question.fixed_numbers)) == len(question.fixed_numbers):
        for pair in lattice.equal_cells(solutions.cells):
            first, second = map(question.place, pair)
            yield f"The line sums force the same number in {first} and in {second}."
    if not solutions.parameters and question.fixed_numbers:
        forced_values = sorted(
            solutions.cells[cell].get(lattice.FIXED, 0) for cell in question.blanks
        )
        if forced_values != question.unused:
            yield "The line sums force a number more often than it is given."


def _out_of_reach(question: Question, constant: int) -> Iterator[str]:
    """Why the unused numbers are too large or too small to bring the lines to the constant."""
    unused, goal = question.unused, _shown(question, constant)
    for line in question.lines:
        blanks, given = question.blanks_and_sum(line)
        if not blanks or len(line.cells) != question.order:
            continue
        need, count = constant - given, len(blanks)
        start = f"{capitalised(line.name)} needs {_shown(question, need)} more to reach {goal}, but"
        if need < 0:
            start = (
                f"{capitalised(line.name)} has {_shown(question, given)}, already over {goal}, and"
            )
        elif count == question.order:
            start = f"{capitalised(line.name)} must add up to {goal}, but"
        if count == 1 and need in question.clues and need not in unused:
            yield f"{start} {_shown(question, need)} is already a clue."
        if need < (least := sum(unused[:count])):
            yield f"{start} unused numbers would add at least {_shown(question, least)}."
        if question.fixed_numbers and need > (most := sum(unused[-count:])):
            yield f"{start} unused numbers would add at most {_shown(question, most)}."
    if (total := question.order * constant) < (least := sum(question.clues) + sum(unused)):
        yield (
            f"With the sum {goal} all the cells add up to {total}, but "
            f"{'the clues and ' if question.clues else ''}{len(unused)} distinct positive numbers "
            f"add up to at least {least}."
        )


def without_solutions(question: Question) -> str:
    """The reason when the line sums contradict each other."""
    return f"No numbers in the blanks, not even fractions, make the square {_wanted(question)}."


def without_whole_solutions(question: Question) -> str:
    """The reason when only fractions meet the line sums."""
    if question.numbers == "given":
        return (
            f"The line sums force numbers that are not given, if the square is {_wanted(question)}."
        )
    why = f"No whole numbers in the blanks make the square {_wanted(question)}."
    if question.order == 3 and question.constant is not None and question.constant % 3:
        why = (
            f"A 3×3 of whole numbers sums to three times its centre, so not to {question.constant}."
        )
    return f"{why} Only fractions would do: ask for numbers=fractions."


def by_search(question: Question) -> str:
    """The reason when there is no simpler one than that every possibility was tried."""
    kind = "arrangement of the unused" if question.fixed_numbers else "choice of distinct positive"
    return f"A complete search found no {kind} numbers that makes the square {_wanted(question)}."


def _wanted(question: Question) -> str:
    kinds = listed(sorted(question.require) or ["magic"])
    if question.constant is None:
        return kinds
    return f"{kinds}, with the sum {_shown(question, question.constant)}"


def why_not_allowed(question: Question, value: int | Fraction) -> str | None:
    """Why no cell may hold this value, whatever the others hold."""
    if question.numbers == "given":
        return None if value in question.fixed_numbers else "not among the given numbers"
    whole, rest = divmod(value, question.scale.denominator)
    if rest and question.numbers != "fractions":
        return "not a whole number"
    if question.numbers == "normal" and not 1 <= whole <= len(question.cells):
        return f"outside 1..{len(question.cells)}"
    return "not positive" if question.numbers == "distinct" and whole < 1 else None


def _shown(question: Question, value: int) -> str:
    return as_text(question.scale.number(value))
