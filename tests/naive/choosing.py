"""Squares of chosen numbers, product squares and nearest squares, by trying everything.

Nothing here imports the package.
"""

from fractions import Fraction
from itertools import product
from math import prod

from tests.naive import completion, squares


def is_prime(number):
    return number > 1 and number % 1 == 0 and all(number % k for k in range(2, int(number)))


def divisors(number):
    return [k for k in range(1, number + 1) if number % k == 0]


def has_one_product(square, require=()):
    """Every line has one product, and so has every opposite pair of an associative square."""
    cells, n = squares.cells(square), len(square)
    straight, pairs = completion.lines(n, set(require) - {"associative"}), []
    if "associative" in require:
        pairs = [cells[k] * cells[-1 - k] for k in range(n * n)]
    return len({prod(cells[k] for k in line) for line in straight}) == 1 >= len(set(pairs))


def order_three(numbers, multiplies=False, repeats=False):
    """Every magic 3×3 of these numbers. Try each top row and centre: the lines give the rest."""
    allowed, join = set(numbers), prod if multiplies else sum
    for a, b, c in product(numbers, repeat=3):
        constant = join([a, b, c])

        def third(x, y, constant=constant):
            return Fraction(constant, x * y) if multiplies else constant - x - y

        for e in (e for e in numbers if join([e, e, e]) == constant):
            g, h, i = third(c, e), third(b, e), third(a, e)
            if not {g, h, i} <= allowed:
                continue
            square = [[a, b, c], [third(a, g), e, third(c, i)], [g, h, i]]
            is_magic = has_one_product(square) if multiplies else squares.magic(square)
            is_allowed = set(squares.cells(square)) <= allowed
            if is_magic and is_allowed and (repeats or squares.distinct(square)):
                yield square


def distance(square, other, by):
    pairs = zip(squares.cells(square), squares.cells(other), strict=True)
    gaps = [abs(Fraction(a) - Fraction(b)) for a, b in pairs]
    return sum(gaps) if by == "total" else sum(gap > 0 for gap in gaps)
