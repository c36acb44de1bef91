"""Squares whose lines have one product: the answers, the proofs and the working."""

import random
import re
from fractions import Fraction
from functools import cache
from math import prod

import pytest

from queensquare.core import complete
from queensquare.core.errors import NotApplicable, OverLimit
from queensquare.core.squares.completion import products
from queensquare.core.squares.completion.searches import chosen_numbers
from tests.completing import PATIENT
from tests.known_squares import DURER, rows
from tests.naive import choosing
from tests.naive import completion as twin
from tests.naive import squares as naive

pytest.importorskip("ortools")

LEAST_3 = rows("18 1 12/4 6 9/3 36 2")
LEAST_4 = rows("1 21 10 24/30 8 3 7/12 5 42 2/14 6 4 15")


@pytest.fixture(params=["beam first", "CP-SAT alone"])
def either_search(request, monkeypatch):
    if request.param == "CP-SAT alone":
        monkeypatch.setattr(chosen_numbers, "FEW_BLANKS", 0)


def checked(partial, **options):
    result = complete(partial, operation="product", timeout=PATIENT, **options)
    assert len(set(map(str, result.solutions))) == len(result.solutions)
    assert (result.status != "solved") == bool(result.reason)
    for square in result.solutions:
        assert choosing.has_one_product(square, options.get("require", ()))
        assert twin.fits(partial, square) and min(naive.cells(square)) > 0
        assert options.get("product") in (None, prod(square[0]))
        assert naive.distinct(square) or result.numbers in ("any", "given")
    return result


@cache
def with_centre(centre):
    """Every 3×3 with this centre, repeats and all. Opposite cells multiply to its square."""
    found = choosing.order_three(choosing.divisors(centre**2), multiplies=True, repeats=True)
    return [square for square in found if square[1][1] == centre]


def blanked(square, kept):
    n = len(square)
    return [[square[r][c] if r * n + c in kept else None for c in range(n)] for r in range(n)]


@pytest.mark.parametrize("numbers", ["distinct", "any"])
@pytest.mark.parametrize("centre", [1, 2, 5, 6, 8, 10, 12, 16, 30])
def test_every_square_with_a_product_equals_brute_force(either_search, centre, numbers):
    expected = [each for each in with_centre(centre) if numbers == "any" or naive.distinct(each)]
    result = checked(twin.empty(3), product=centre**3, numbers=numbers, limit=1000)
    assert (sorted(result.solutions), result.exhaustive) == (sorted(expected), True)
    counted = checked(twin.empty(3), product=centre**3, numbers=numbers, count=True)
    assert (counted.count, counted.exhaustive) == (len(expected), True)


@pytest.mark.parametrize("pair", [(1, 1), (2, 3), (2, 9), (3, 1), (4, 2), (6, 1), (6, 4), (2, 8)])
def test_two_neighbours_bound_the_product(pair):
    """The square of the centre divides the first clue squared, times the second."""
    partial = [[*pair, None], [None] * 3, [None] * 3]
    every = (each for k in choosing.divisors(pair[0] ** 2 * pair[1]) for each in with_centre(k))
    expected = sorted(each for each in every if twin.fits(partial, each))
    result = checked(partial, numbers="any", limit=1000, count=True)
    assert (sorted(result.solutions), result.count) == (expected, len(expected))
    assert result.exhaustive


@pytest.mark.parametrize("seed", range(12))
def test_a_pool_equals_brute_force(either_search, seed):
    chance = random.Random(seed)
    pool = chance.sample([*choosing.divisors(144), 5, 7, 10, 27, 54], 17)
    partial = blanked([chance.sample(pool, 3)] * 3, range(seed % 2))
    partial[1][1] = 12 if seed % 3 == 0 and 12 in pool else None
    every = choosing.order_three(pool, multiplies=True)
    expected = sorted(each for each in every if twin.fits(partial, each))
    result = checked(partial, pool=pool, limit=1000)
    assert (sorted(result.solutions), result.exhaustive) == (expected, True)
    assert checked(partial, pool=pool, count=True).count == len(expected)


def test_powers_of_two_are_counted_as_their_exponents_are(either_search):
    options = {"values": [2**k for k in range(16)], "require": ["pandiagonal"], "count": True}
    result = checked(twin.empty(4), **options)
    assert (result.count, result.exhaustive) == (384, True)


def test_the_beam_and_cpsat_agree_at_order_four(monkeypatch):
    by_beam = checked(blanked(LEAST_4, [0, 5]), product=5040, limit=1000)
    monkeypatch.setattr(chosen_numbers, "FEW_BLANKS", 0)
    by_cpsat = checked(blanked(LEAST_4, [0, 5]), product=5040, limit=1000)
    assert by_beam.exhaustive and by_cpsat.exhaustive and LEAST_4 in by_beam.solutions
    assert sorted(by_beam.solutions) == sorted(by_cpsat.solutions)


@pytest.mark.parametrize(("most", "status"), [(20, "unknown"), (40, "solved")])
def test_a_pool_that_is_cut_short_proves_nothing(monkeypatch, most, status):
    monkeypatch.setattr(products, "_LARGEST_TABLES", 9 * most)
    result = checked(twin.empty(3), pool=range(1, 101), count=True)
    assert (result.status, result.exhaustive) == (status, False)
    assert result.solutions or f"gave up after looking at the {most} smallest" in result.reason


def test_what_several_lines_force_together_is_the_only_solution():
    partial = rows("_ _ 10 24/_ _ 3 7/12 5 42 2/14 6 4 _")
    result = checked(partial)
    assert (result.solutions, result.exhaustive) == ([LEAST_4], True)
    assert checked(partial, pool=range(2, 50)).status == "impossible"
    # Each line's clues divide the product here, but no whole numbers fit.
    halved = rows("_ _ 10 24/_ _ 3 7/12 5 84 1/14 6 2 _")
    assert checked(halved, numbers="any").status == "impossible"


SOLVED = {
    "an empty 3×3 gets the least product": (twin.empty(3), {}, "distinct", 216),
    "5,040": (twin.empty(4), {"product": 5040}, "distinct", 5040),
    "2,520 needs repeats": (twin.empty(4), {"product": 2520}, "any", 2520),
    "125 needs repeats": (twin.empty(3), {"product": 125}, "any", 125),
    "a corner of 1 needs repeats": (rows("1 _ _/_ _ _/_ _ _"), {}, "any", 1),
    "past the largest clue": (twin.empty(3), {"product": 10**15}, "distinct", 10**15),
    "past 64 bits": (rows("_ _ _/_ 1000000000 _/_ _ _"), {}, "distinct", 10**27),
    "values": (twin.empty(3), {"values": naive.cells(LEAST_3)}, "given", 216),
    "values with repeats": (twin.empty(3), {"values": [1, 5, 25] * 3}, "given", 125),
    "a long pool": (twin.empty(3), {"pool": range(1, 1001)}, "pool", 216),
    "a full grid": (LEAST_4, {}, "distinct", 5040),
    "one cell": ([[None]], {"product": 7}, "distinct", 7),
}


@pytest.mark.parametrize(("partial", "options", "numbers", "product"), SOLVED.values(), ids=SOLVED)
def test_known_answers(either_search, partial, options, numbers, product):
    result = checked(partial, **options)
    assert (result.numbers, prod(result.square[0])) == (numbers, product)


@pytest.mark.parametrize("require", ["pandiagonal", "associative", "gnomon"])
def test_requirements_are_about_products_too(require):
    assert checked(blanked([[6] * 4] * 4, [0]), require=[require]).numbers == "distinct"


def test_an_open_product_gives_as_many_solutions_as_are_wanted():
    result = checked(rows("_ 4 _/9 _ _/_ _ _"), limit=30)
    assert (len(result.solutions), result.exhaustive) == (30, False)


IMPOSSIBLE = {
    "no cube": (twin.empty(3), {"product": 100}, "100 is not the cube of a whole number"),
    "no square": (rows("2 _ _/_ _ _/_ _ 3"), {}, "6 is not the square of a whole number"),
    "few divisors": (twin.empty(3), {"product": 125, "numbers": "distinct"}, "only 4 divisors"),
    "by search": (twin.empty(4), {"product": 360, "numbers": "distinct"}, "A complete search"),
    "1 to 9": (twin.empty(3), {"numbers": "normal"}, "product of 1 to 9 cannot be split into 3"),
    "a clue that is no factor": (blanked(DURER, [3]), {"product": 5040}, "13, which does not"),
    "a prime that is not shared": (blanked(DURER, [0, 1, 2, 3, 4]), {}, "5, which does not divide"),
    "one way to write a fraction": (rows("8 _ _/_ _ _/_ _ _"), {"product": 216}, "9/2. But 9/2 is"),
    "a factor and a requirement": (
        twin.empty(4),
        {"product": 5040, "require": ["pandiagonal"]},
        "factor 5 as often as 5040 does. No way of placing it in the blanks does that and makes "
        "the square pandiagonal.",
    ),
    "a fraction": ([[Fraction(1, 2)]], {}, "is not a positive whole number"),
    "a negative clue": (rows("-2 _ _/_ _ _/_ _ _"), {}, "is not a positive whole number"),
    "another product": (twin.empty(3), {"values": [2] * 9, "product": 9}, "product 8, not 9"),
    "a pool of primes": (twin.empty(3), {"pool": [2, 3, 5, 7, 11, 13, 17, 19, 23, 29]}, "search"),
    "pandiagonal": (twin.empty(3), {"require": ["pandiagonal"], "numbers": "distinct"}, "same"),
}


@pytest.mark.parametrize(("partial", "options", "words"), IMPOSSIBLE.values(), ids=IMPOSSIBLE)
def test_reasons(partial, options, words):
    result = checked(partial, **options, explain=True)
    assert words in result.reason and result.explanation[-1].fill is None


def assert_true_arithmetic(text):
    for left, right in re.findall(r"(\d+(?: [×÷] \d+)+) = ([\d/]+)", text):
        value, *rest = left.split()
        for sign, number in zip(rest[::2], rest[1::2], strict=True):
            value = Fraction(value) * Fraction(number) ** (1 if sign == "×" else -1)
        assert value == Fraction(right), text
    assert not re.search(r"[+−]|\badd|\bsum\b", text)


def test_the_working_settles_just_what_the_lines_force():
    square = rows("75 4 90/36 30 25/10 225 12")
    for mask in range(1, 512, 5):
        partial = blanked(square, [cell for cell in range(9) if mask >> cell & 1])
        result = checked(partial, numbers="distinct", explain=True)
        filled = [list(row) for row in partial]
        for step in result.explanation:
            assert_true_arithmetic(step.text)
            if step.fill:
                filled[step.fill.row][step.fill.col] = step.fill.value
        assert filled == result.square
        forced = twin.forced(3, [cell and 1 for cell in naive.cells(partial)], None)
        is_settled = len(forced) == 1 + naive.cells(partial).count(None)
        assert is_settled == {"search", "numbers"}.isdisjoint(s.rule for s in result.explanation)


@pytest.mark.parametrize("seed", range(40))
def test_a_miscopied_clue_is_impossible_just_when_brute_force_says_so(seed):
    chance = random.Random(seed)
    square = [list(row) for row in chance.choice(with_centre(12))]
    kept = chance.sample([0, 1, 2, 3, 5, 6, 7, 8], chance.randint(1, 3))
    square[kept[0] // 3][kept[0] % 3] *= chance.choice([2, 3])
    partial = blanked(square, [4, *kept])
    result = checked(partial, numbers="any", limit=100, explain=True)
    assert sorted(result.solutions) == sorted(s for s in with_centre(12) if twin.fits(partial, s))
    for step in result.explanation:
        assert_true_arithmetic(step.text)


def test_the_working_as_a_pupil_reads_it():
    steps = checked(rows("18 _ _/_ _ _/3 _ 2"), explain=True).explanation
    assert [step.text for step in steps[:4]] == [
        "The question does not say which numbers to use, so take different positive whole numbers.",
        "In a 3×3 opposite cells multiply to the square of the centre. They make 18 × 2 = 36. "
        "Since 6 × 6 = 36, the centre is 6.",
        "The diagonal from the top left is full, so every line multiplies to 18 × 6 × 2 = 216.",
        "The third row has 3 and 2, so its empty cell is 216 ÷ 3 ÷ 2 = 36.",
    ]


@pytest.mark.parametrize(
    "grid", ["12 1 _/_ _ _/_ _ _", "2 _ _/_ _ _/3 _ _", "_ _ _/_ _ 9/_ _ 2", "_ 4 _/_ 10 _/_ _ _"]
)
def test_the_working_tries_divisors_and_not_all_numbers(grid):
    result = checked(rows(grid), numbers="distinct", limit=2, explain=True)
    [step] = (step for step in result.explanation if step.rule in ("numbers", "search"))
    assert_true_arithmetic(step.text)
    if len(result.solutions) == 1:
        assert int(re.search(r"= (\d+)\. Try each divisor", step.text)[1]) % step.fill.value == 0
    else:
        assert step.rule == "search"


REFUSED = {
    "zero": ({"product": 0}, "product"),
    "a fraction": ({"product": Fraction(1, 8)}, "product"),
    "with a sum": ({"product": 216, "magic_constant": 15}, "product"),
    "with the operation sum": ({"product": 216, "operation": "sum"}, "product"),
    "the operation with a sum": ({"operation": "product", "magic_constant": 15}, "operation"),
    "an unknown operation": ({"operation": "power"}, "operation"),
    "fractions": ({"product": 216, "numbers": "fractions"}, "numbers"),
    "primes": ({"operation": "product", "numbers": "primes"}, "numbers"),
    "a pool with 0": ({"operation": "product", "pool": range(40)}, "pool"),
    "a step down past 0": ({"operation": "product", "start": 3, "step": -1}, "start"),
    "a count with no product": ({"operation": "product", "count": True}, "count"),
}


@pytest.mark.parametrize(("options", "parameter"), REFUSED.values(), ids=REFUSED)
def test_refusals(options, parameter):
    with pytest.raises(NotApplicable) as refusal:
        complete(twin.empty(3), **options)
    assert refusal.value.facts["parameter"] == parameter


@pytest.mark.parametrize(
    ("order", "product", "name"),
    [
        (4, (2**31 - 1) * (2**61 - 1), "largest_factor"),
        (4, prod(filter(choosing.is_prime, range(240))), "most_divisors"),
        (9, 10**40, "most_blanks"),
    ],
    ids=["largest_factor", "most_divisors", "most_blanks"],
)
def test_limits(order, product, name):
    with pytest.raises(OverLimit) as refusal:
        complete(twin.empty(order), product=product, timeout=PATIENT)
    assert refusal.value.facts["limit_name"] == name
