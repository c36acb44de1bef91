"""A strict teacher, who follows the working step by step. Nothing here imports the package."""

import re
from collections import Counter
from fractions import Fraction
from itertools import combinations

from tests.naive import completion, squares

NUMBER = r"\(?-?\d+(?:[./]\d+)?\)?"
CALCULATION = re.compile(
    rf"(\(?{NUMBER}(?: [−+×÷] {NUMBER}\)?)+) = ({NUMBER}(?: × {NUMBER})?)(?=(.{{0,16}}))"
)
CORNERS = [(0, 5, 7), (2, 3, 7), (6, 1, 5), (8, 1, 3)]


def value_of(arithmetic):
    exact = re.sub(r"[\d./]+", lambda number: f"Fraction('{number[0]}')", arithmetic)
    return eval(exact.translate(str.maketrans("−×÷", "-*/")), {"Fraction": Fraction})


def check_arithmetic(text):
    if algebra := re.search(r"leaving (.*\bx\b.*) = (.*)\. So x is (\S+)\.", text):
        left, right, x = algebra.groups()
        assert value_of(left.replace("x", f"({x})")) == value_of(right), text
    elif "× the sum" not in text:
        for left, right, after in CALCULATION.findall(text):
            assert (value_of(left) == value_of(right)) != ("false" in after), text


def simple_fills(n, cells, constant, require):
    """For each rule that looks at one line or three cells, what it could fill."""
    found = {"line": {}, "centre": {}, "corner": {}}
    for line in completion.lines(n, require) if constant is not None else ():
        if len(blanks := {i for i in line if cells[i] is None}) == 1:
            [blank] = blanks
            need = constant * len(line) / n - sum(cells[i] or 0 for i in line)
            found["line"].setdefault(blank, set()).add(need / line.count(blank))
    if n == 3 and cells[4] is None:
        ends = [(cells[i], cells[8 - i]) for i in range(4)]
        values = {sum(pair) / 2 for pair in ends if None not in pair}
        if values := values | ({constant / 3} if constant is not None else set()):
            found["centre"][4] = values
    for trio in CORNERS if n == 3 else ():
        corner, a, b = known = [cells[i] for i in trio]
        if known.count(None) == 1:
            value = (a + b) / 2 if corner is None else 2 * corner - (a or 0) - (b or 0)
            found["corner"].setdefault(trio[known.index(None)], set()).add(value)
    return found


def numbers_that_fit(n, cells, constant, require, numbers, cell):
    """At order 3 by trying everything, and elsewhere by the cell's short lines."""
    if n == 3:
        partial = [cells[0:3], cells[3:6], cells[6:9]]
        if numbers:
            return {
                squares.cells(s)[cell] for s in completion.arrangements(partial, numbers, require)
            }
        options = set()
        for value in range(1, 100):
            tried = [*cells[:cell], Fraction(value), *cells[cell + 1 :]]
            if (rest := completion.forced(n, tried, constant, require)) is not None:
                full = [rest.get(i) if held is None else held for i, held in enumerate(tried)]
                if None in full or len({v for v in full if v > 0 and v.denominator == 1}) == 9:
                    options.add(value)
        return options
    unused = list((Counter(numbers or range(1, int(constant))) - Counter(cells)).elements())
    options = set(unused)
    for line in completion.lines(n, require):
        if cell in line and (blanks := [cells[i] for i in line].count(None)) <= 3:
            need = constant * len(line) / n - sum(cells[i] or 0 for i in line)
            options &= {
                v for some in combinations(unused, blanks) if sum(some) == need for v in some
            }
    return options


def replay(partial, steps, numbers=None, constant=None, require=()):
    """The grid after the steps, each of which must be right and the simplest there is.

    `numbers` are all n², if they are laid down, and `constant` is the sum that was asked for.
    """
    n, cells = len(partial), squares.cells(completion.exact(partial))
    numbers = numbers and list(map(Fraction, numbers))
    stated = sum(numbers) / n if numbers else None if constant is None else Fraction(constant)
    constant = None
    if steps[0].text.startswith("The question does not say"):
        opening, *steps = steps
        assert opening.fill is None
        check_arithmetic(opening.text)
    for step in steps:
        assert not re.search(r"(row|column) \d", step.text, re.IGNORECASE)
        check_arithmetic(step.text)
        if step.rule == "sum":
            assert constant is None and step.fill is None
            constant = Fraction(re.search(r"(\S+)\.$", step.text)[1])
            settled = completion.forced(n, cells, stated, require)
            assert settled is None or constant == settled.get("sum", stated), step
            continue
        if step.fill is None:
            assert step is steps[-1]
            break
        cell, value = step.fill.row * n + step.fill.col, Fraction(step.fill.value)
        assert cells[cell] is None and (constant is not None or stated is None)
        simple = simple_fills(n, cells, constant, require)
        if rule := next((name for name, fills in simple.items() if fills), None):
            assert step.rule == rule and value in simple[rule][cell], step
        elif settled := completion.forced(n, cells, constant, require):
            assert step.rule == "equations" and value == settled[cell], step
        elif step.rule == "numbers":
            assert numbers_that_fit(n, cells, constant, require, numbers, cell) <= {value}, step
        else:
            assert step.rule == "search", step
        cells[cell] = value
    return [cells[top : top + n] for top in range(0, n * n, n)]
