"""Reasons why a partial square has no completion, which a person can check by hand."""

from collections.abc import Iterator

from queensquare.core.squares.completion import lattice
from queensquare.core.squares.completion.lattice import Lattice
from queensquare.core.squares.construction.numbering import notes_on_sum
from queensquare.core.squares.question import Question
from queensquare.core.squares.question.contradictions import NO_THREE, contradictions
from queensquare.core.squares.question.wording import capitalised, listed


def in_the_numbers(question: Question) -> Iterator[str]:
    """Why the clues, the sum or the order do not go with the kind of numbers."""
    yield from (why for _, why in contradictions(question))
    n = question.order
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
                found, wanted = question.written(given), question.written(constant)
                yield f"{capitalised(line.name)} sums to {found}, but {source} {wanted}."


def in_the_equations(question: Question, solutions: Lattice) -> Iterator[str]:
    """Why the line sums, though whole numbers can meet them, rule out the numbers asked for."""
    if question.kind.may_repeat:
        return
    for cell in question.blanks:
        value = lattice.fixed_value(solutions.cells[cell])
        if value is not None and (why := question.why_not_allowed(value)):
            forced = f"{question.place(cell)} to be {question.written(value)}"
            yield f"The line sums force {forced}, which is {why}."
        if value == 3 and question.numbers == "primes" and question.order == 3:
            yield f"The line sums force {question.place(cell)} to be 3. {NO_THREE}"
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


def out_of_reach(question: Question, solutions: Lattice) -> Iterator[str]:
    """Why the unused numbers are too large or too small to bring the lines to the constant."""
    if question.kind.may_repeat or (constant := lattice.fixed_value(solutions.constant)) is None:
        return
    unused, goal = question.unused, question.written(constant)
    for line in question.lines:
        blanks, given = question.blanks_and_sum(line)
        if not blanks or len(line.cells) != question.order:
            continue
        need, count = constant - given, len(blanks)
        start = f"{capitalised(line.name)} needs {question.written(need)} more to reach {goal}, but"
        if need < 0:
            start = (
                f"{capitalised(line.name)} has {question.written(given)}, already over {goal}, and"
            )
        elif count == question.order:
            start = f"{capitalised(line.name)} must add up to {goal}, but"
        if count == 1 and need in question.clues and need not in unused:
            yield f"{start} {question.written(need)} is already a clue."
        if need < (least := sum(unused[:count])):
            yield f"{start} unused numbers would add at least {question.written(least)}."
        if question.listed and need > (most := sum(unused[-count:])):
            yield f"{start} unused numbers would add at most {question.written(most)}."
    if not question.clues and question.numbers == "distinct":
        yield from notes_on_sum(question.order, constant)
    count = len(question.blanks)
    if (total := question.order * constant) < (least := sum(question.clues) + sum(unused[:count])):
        yield (
            f"With the sum {goal} all the cells add up to {question.written(total)}, but "
            f"{'the clues and ' if question.clues else ''}{count} {_name(question)} add up to at "
            f"least {question.written(least)}."
        )


def without_solutions(question: Question) -> str:
    """The reason when the line sums contradict each other."""
    return f"No numbers in the blanks, not even fractions, make the square {_wanted(question)}."


def without_whole_solutions(question: Question, clash: str | None) -> str:
    """The reason when only fractions meet the line sums, with the working's clash if it has one."""
    wanted = _wanted(question)
    if question.numbers in ("given", "pool"):
        why = f"The line sums force numbers that are not given, if the square is {wanted}."
        return clash or why
    why = clash or f"No whole numbers in the blanks make the square {wanted}."
    return f"{why} Only fractions would do: ask for numbers=fractions."


def by_search(question: Question) -> str:
    """The reason when there is no simpler one than that every possibility was tried."""
    kind = f"choice of {_name(question)}"
    kind = "arrangement of the unused numbers" if question.fixed_numbers else kind
    return f"A complete search found no {kind} that makes the square {_wanted(question)}."


def _name(question: Question) -> str:
    return question.kind.name.removeprefix("any ")


def _wanted(question: Question) -> str:
    kinds = listed(sorted(question.require) or ["magic"])
    if question.multiplies:
        product = f"the product {question.product}" if question.product else "one product"
        return f"{kinds}, with {product} on every line"
    if question.constant is None:
        return kinds
    return f"{kinds}, with the sum {question.written(question.constant)}"
