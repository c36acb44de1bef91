"""The rules for a product square: those for sums, with × and ÷ in place of + and −.

At order 3 they settle every cell that the lines force. At other orders only whole lines are used.
"""

from collections.abc import Callable, Iterator, Sequence
from fractions import Fraction
from math import prod

from queensquare.core.squares.completion.working.rules import CENTRE, FACING
from queensquare.core.squares.completion.working.state import SUM, Deduction, Rule, Working
from queensquare.core.squares.factors import whole_root
from queensquare.core.squares.question import Line
from queensquare.core.squares.question.wording import capitalised, listed


def _lines(working: Working, blanks: int) -> Iterator[Line]:
    """The lines that have so many blanks, leaving out the pairs of an associative square."""
    for line, empty in zip(working.question.lines, working.blanks, strict=True):
        if len(empty) == blanks and line.requirement != "associative":
            yield line


def _place(working: Working, cell: int) -> str:
    return "the centre" if cell == CENTRE else working.question.place(cell)


def _multiplied(working: Working, cells: Sequence[int]) -> str:
    """The known cells multiplied, such as 3 × 7 = 21."""
    known = working.known(cells)
    return f"{working.joined('×', known)} = {prod(known)}" if known[1:] else str(known[0])


def _wrong_line(working: Working) -> Deduction | None:
    for line in _lines(working, 0) if working.constant else ():
        if prod(working.known(line.cells)) != working.constant:
            found = _multiplied(working, line.cells)
            text = f"But {line.name} multiplies to {found}, not {working.constant}."
            return Deduction("line", text, [SUM, *line.cells])
    return None


def _magic_product(working: Working) -> Deduction | None:
    question, so = working.question, "so every line multiplies to"
    if working.constant:
        return None
    if product := question.product:
        text = f"Every line is to multiply to {product}."
        if question.fixed_numbers:
            power = " × ".join([str(product)] * question.order)
            text = f"The numbers multiply to {power}, which the rows share, {so} {product}."
        return Deduction("product", text, (), value=product)
    for line in _lines(working, 0):
        text = f"{capitalised(line.name)} is full, {so} {_multiplied(working, line.cells)}."
        return Deduction("product", text, line.cells, value=prod(working.known(line.cells)))
    if question.order == 3 and (middle := working.cells[CENTRE]):
        cube = _multiplied(working, [CENTRE] * 3)
        text = f"In a 3×3 the product is the cube of the centre, {so} {cube}."
        return Deduction("product", text, [CENTRE], value=middle**3)
    return None


def _last_blank(working: Working) -> Deduction | None:
    for line in _lines(working, 1):
        if working.constant and (known := working.known(line.cells)):
            [cell] = (cell for cell in line.cells if working.cells[cell] is None)
            value = Fraction(working.constant, prod(known))
            text = (
                f"{capitalised(line.name)} has {listed([*map(str, known)])}, so its empty cell is "
                f"{working.joined('÷', [working.constant, *known])} = {value}."
            )
            return Deduction("line", text, [SUM, *line.cells], cell, value)
    return None


def _cube(working: Working) -> Deduction | None:
    """A 3×3's centre is the cube root of the product."""
    if working.question.order != 3 or not (product := working.constant):
        return None
    fact = "In a 3×3 the product is the cube of the centre."
    if (middle := working.cells[CENTRE]) is None:
        return _root(working, "centre", fact, CENTRE, 3, product, [SUM])
    text = f"{fact} But {_multiplied(working, [CENTRE] * 3)}, not {product}."
    return None if middle**3 == product else Deduction("centre", text, [SUM, CENTRE])


def _between(working: Working) -> Deduction | None:
    """In a 3×3 the centre, and each corner, times itself equals two other cells multiplied."""
    triples = [*((CENTRE, (k, 8 - k)) for k in range(CENTRE)), *FACING.items()]
    for cell, ends in triples if working.question.order == 3 else ():
        rule: Rule = "centre" if cell == CENTRE else "corner"
        fact = "In a 3×3 opposite cells multiply to the square of the centre."
        if rule == "corner":
            fact = "In a 3×3 the two edge cells that do not touch a corner multiply to its square."
        middle, known, uses = working.cells[cell], working.known(ends), [cell, *ends]
        if middle is None:
            if len(known) == 2:
                fact += f" They make {_multiplied(working, ends)}."
                return _root(working, rule, fact, cell, 2, prod(known), uses)
            continue
        if len(known) == 2 and prod(known) != middle**2:
            text = (
                f"{fact} But {_place(working, cell)} is {middle}, and {_multiplied(working, ends)}"
            )
            return Deduction(rule, f"{text}, not {_multiplied(working, [cell] * 2)}.", uses)
        if len(known) == 1:
            [blank] = (end for end in ends if working.cells[end] is None)
            value = Fraction(middle**2, known[0])
            text = (
                f"{fact} So {_place(working, blank)} is {middle} × {middle} ÷ {known[0]} = {value}."
            )
            return Deduction(rule, text, uses, blank, value)
        if not known and middle == 1:
            text = f"{fact} Only 1 × 1 makes 1, so {_place(working, ends[0])} is 1."
            return Deduction(rule, text, uses, ends[0], 1)
    return None


def _root(
    working: Working,
    rule: Rule,
    fact: str,
    cell: int,
    degree: int,
    power: int | Fraction,
    uses: list[int],
) -> Deduction:
    if (root := whole_root(power, degree)) is None:
        name = "square" if degree == 2 else "cube"
        return Deduction(rule, f"{fact} But {power} is not the {name} of a whole number.", uses)
    check = f"{' × '.join([str(root)] * degree)} = {power}"
    text = f"{fact} Since {check}, {_place(working, cell)} is {root}."
    return Deduction(rule, text, uses, cell, root)


def divisors_to_try(working: Working, blank: int) -> tuple[int, str] | None:
    """For a 3×3 that no rule settles: a cell that must divide a known number, and why."""
    if working.cells[CENTRE]:
        fact = "In a 3×3 every cell divides the square of the centre"
        return blank, f"{fact}, {_multiplied(working, [CENTRE] * 2)}."
    for line in _lines(working, 1):
        if line.requirement is None and CENTRE not in line.cells:
            fact = "In a 3×3 the centre divides the product of any two cells on one side"
            return CENTRE, f"{fact}, such as {_multiplied(working, line.cells)}."
    return None


RULES: list[Callable[[Working], Deduction | None]] = [
    _wrong_line,
    _magic_product,
    _last_blank,
    _cube,
    _between,
]
