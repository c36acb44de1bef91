"""Where the lines of an answer fall short of a question that asks for one product."""

from collections import Counter
from collections.abc import Iterator
from fractions import Fraction
from math import prod
from typing import Literal

from queensquare.core.squares.question import Question
from queensquare.core.squares.question.wording import capitalised, requirement_name
from queensquare.core.squares.rational import Scale, as_text


def product_faults(
    question: Question, cells: list[int], scale: Scale
) -> Iterator[tuple[Literal["magic", "constant", "require"], str]]:
    """The kind and the sentence of each fault. The cells are numerators over the scale."""

    def written(numerator: int, factors: int) -> str:
        return as_text(Fraction(numerator, scale.denominator**factors))

    n, asked = question.order, question.asked_product or question.product
    lines = question.lines[: 2 * n + 2]
    products = [prod([cells[cell] for cell in line.cells]) for line in lines]
    goal = asked * scale.denominator**n if asked else Counter(products).most_common(1)[0][0]
    if len(set(products)) > 1:
        line, found = next((a, b) for a, b in zip(lines, products, strict=True) if b != goal)
        others = "every line must multiply"
        if goal in products:
            others = f"{lines[products.index(goal)].name} multiplies"
        text = f"{capitalised(line.name)} multiplies to {written(found, n)}"
        yield "magic", f"{text}, but {others} to {written(goal, n)}."
        return
    every = written(products[0], n)
    if question.asked_product and products[0] != goal:
        wanted = written(goal, n)
        yield "constant", f"Every line multiplies to {every}, but the product must be {wanted}."

    must = f"Every line multiplies to {every}, but the square must also be"
    if "gnomon" in question.require and n != 4:
        yield "require", f"{must} {requirement_name('gnomon')}: that needs a 4×4 square."
        return
    for line in question.lines[2 * n + 2 :]:
        found, size = prod([cells[cell] for cell in line.cells]), len(line.cells)
        is_pair = line.requirement == "associative"
        if found != (right := cells[0] * cells[-1] if is_pair else products[0]):
            why = f"{line.name} multiplies to {written(found, size)}, not {written(right, size)}"
            yield "require", f"{must} {requirement_name(str(line.requirement))}: {why}."
            return
