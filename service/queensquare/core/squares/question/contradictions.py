"""Where one part of a question rules out another, so that no square can answer it."""

from collections.abc import Iterator

from queensquare.core.squares.question import Question

NO_THREE = (
    "No 3×3 of different primes holds a 3. The centre and the corners each lie halfway between two "
    "other cells, so 3 would be on an edge. Every line adds up to a multiple of 3, so the corners "
    "beside it leave the remainders 1 and 2 when divided by 3. Whichever of those the centre "
    "leaves, one diagonal then ends in a second multiple of 3."
)


def contradictions(question: Question) -> Iterator[tuple[str, str]]:
    """Each clash of the clues or the constant with the numbers: the parameter to blame, and why."""
    firsts: dict[int, int] = {}
    times: dict[int, int] = {}
    for cell, value in enumerate(question.cells):
        if value is None:
            continue
        clue, first = f"The clue {question.written(value)}", firsts.setdefault(value, cell)
        times[value] = times.get(value, 0) + 1
        if why := question.why_not_allowed(value):
            yield "clues", f"{clue} in {question.place(cell)} is {why}."
        elif question.is_too_often(value, times[value]):
            where = f"both in {question.place(first)} and in {question.place(cell)}"
            if question.numbers == "given":
                where = "in the square more often than among the given numbers"
            elif question.numbers is None:
                where += ", and no number may repeat unless you ask for numbers=any"
            yield "clues", f"{clue} is {where}."

    yield from _of_products(question) if question.multiplies else _of_sums(question)
    if question.numbers == "primes" and question.order > 1:
        yield from _of_odd_and_even(question)
        yield from _of_three(question)


def _of_sums(question: Question) -> Iterator[tuple[str, str]]:
    n, asked, total = question.order, question.asked_sum, question.total
    if asked and asked % question.scale.denominator and question.kind.is_whole:
        yield "magic_constant", f"Whole numbers cannot add up to {question.written(asked)}."
    if total is not None and total % n:
        added = question.written(total)
        yield (
            question.numbers_parameter,
            f"The given numbers add up to {added}, which {n} rows cannot share.",
        )
    elif total is not None and asked is not None and asked * n != total:
        square = f"A normal square of order {n}"
        square = square if question.numbers == "normal" else "A square of these numbers"
        has, wanted = question.written(total // n), question.written(asked)
        yield "magic_constant", f"{square} sums to {has}, not {wanted}."


def _of_products(question: Question) -> Iterator[tuple[str, str]]:
    n, asked = question.order, question.asked_product
    if question.fixed_numbers and question.product is None:
        name = f"1 to {n * n}" if question.numbers == "normal" else "the given numbers"
        why = f"The product of {name} cannot be split into {n} equal factors"
        yield question.numbers_parameter, f"{why}, one for each row."
    elif asked not in (None, question.product):
        has = f"has the product {question.product}, not {asked}"
        yield "product", f"A square of these numbers {has}."


def _of_odd_and_even(question: Question) -> Iterator[tuple[str, str]]:
    why = "2 is the only even prime, so a row with it and a row without it cannot have the same sum"
    n, asked, one = question.order, question.asked_sum, question.scale.denominator
    if 2 * one in question.clues:
        yield "clues", f"The clue 2 fits no square of different primes: {why}."
    if asked is not None and (asked // one - n) % 2:
        total = f"{'an odd' if n % 2 else 'an even'} number, not {question.written(asked)}"
        yield "magic_constant", f"A row without a 2 has {n} odd primes, which add up to {total}."


def _of_three(question: Question) -> Iterator[tuple[str, str]]:
    for cell, clue in enumerate(question.cells if question.order == 3 else ()):
        if clue == 3:
            yield "clues", NO_THREE
        elif clue in (5, 7) and cell in (0, 2, 6, 8):
            why = (
                "In a 3×3 a corner is half the sum of the two edge cells that do not touch it, and "
                f"the only different primes that add up to 2 × {clue} are 3 and {2 * clue - 3}."
            )
            yield "clues", f"{why} {NO_THREE}"
