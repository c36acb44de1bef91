import random
from fractions import Fraction
from math import prod

import pytest

from queensquare.core import Refusal, verify
from queensquare.core.squares.factors import factorised, whole_root
from tests.known_squares import DURER, LO_SHU, NELSON_PRIMES, rows
from tests.naive import choosing
from tests.naive import squares as naive

TIMES = rows("18 1 12/4 6 9/3 36 2")
PRIMES = rows("17 89 71/113 59 5/47 29 101")
POWERS = [[2**cell for cell in row] for row in DURER]
PRODUCT = {"operation": "product"}
SENTENCES = {
    "a product square": (TIMES, {"product": 216}, []),
    "products past 64 bits": ([[c * 2**40 for c in row] for row in TIMES], PRODUCT, []),
    "associative in products": (POWERS, PRODUCT | {"require": "associative,gnomon"}, []),
    "repeats that are allowed": ([[5] * 3] * 3, PRODUCT | {"numbers": "any"}, []),
    "primes": (NELSON_PRIMES, {"numbers": "primes"}, []),
    "a pool": (LO_SHU, {"pool": range(20)}, []),
    "sums in place of products": (
        LO_SHU,
        {"product": 72},
        ["The second row multiplies to 105, but the first row multiplies to 72."],
    ),
    "no line is right": (
        LO_SHU,
        {"product": 216},
        ["The first row multiplies to 72, but every line must multiply to 216."],
    ),
    "one slip": (
        rows("18 1 11/4 6 9/3 36 2"),
        PRODUCT,
        ["The first row multiplies to 198, but the second row multiplies to 216."],
    ),
    "another product": (
        TIMES,
        {"product": 1000},
        ["Every line multiplies to 216, but the product must be 1000."],
    ),
    "halves": (
        [[Fraction(cell, 2) for cell in row] for row in TIMES],
        {"product": 27},
        ["The second cell of the first row is 1/2, which is not a positive whole number."],
    ),
    "not pandiagonal in products": (
        TIMES,
        PRODUCT | {"require": "pandiagonal"},
        [
            "Every line multiplies to 216, but the square must also be pandiagonal: the broken "
            "diagonal down to the right from the second cell of the first row multiplies to 27, "
            "not 216."
        ],
    ),
    "1 is no prime": (
        rows("31 73 7/13 37 61/67 1 43"),
        {"numbers": "primes"},
        ["The second cell of the third row is 1, which is not a prime."],
    ),
    "a prime twice": (
        [[5] * 3] * 3,
        {"numbers": "primes"},
        ["The number 5 is used more than once."],
    ),
    "outside the pool": (
        LO_SHU,
        {"pool": range(2, 20)},
        ["The second cell of the third row is 1, which is not in the pool."],
    ),
}


@pytest.mark.parametrize(("square", "question", "texts"), SENTENCES.values(), ids=SENTENCES)
def test_sentences(square, question, texts):
    assert [fault.text for fault in verify(square, **question).faults] == texts


def test_the_other_members_stay_about_sums():
    verdict = verify(TIMES, product=216)
    assert (verdict.correct, verdict.magic, verdict.magic_constant) == (True, False, None)


def miscopied(chance, square):
    slips = [(*chance.choices(range(3), k=2), chance.randint(-1, 120))] * chance.randint(0, 1)
    return naive.changed(square, slips)


def test_products_are_marked_as_the_definitions_say():
    for chance in map(random.Random, range(200)):
        times = chance.choice([1, 1, 2, -1, 0, Fraction(1, 2)])
        base = chance.choice([TIMES, POWERS, LO_SHU, [[6] * 4] * 4])
        square = miscopied(chance, [[times * cell for cell in row] for row in base])
        product = chance.choice([None, 216, 2**34])
        require = chance.sample(["pandiagonal", "associative"], chance.randint(0, 1))
        magic, cells = choosing.has_one_product(square), naive.cells(square)
        expected = {
            "numbers": not naive.distinct(square) or any(c <= 0 or c % 1 for c in cells),
            "magic": not magic,
            "constant": magic and product not in (None, prod(square[0])),
            "require": magic and not choosing.has_one_product(square, require),
        }
        faults = verify(square, **PRODUCT, product=product, require=require).faults
        assert [fault.kind for fault in faults] == [kind for kind, has in expected.items() if has]


def test_primes_and_pools_are_marked_as_the_definitions_say():
    pool = [*naive.cells(PRIMES), *range(60, 70)]
    for chance in map(random.Random, range(200)):
        square = miscopied(chance, PRIMES)
        for question, allows in (
            ({"numbers": "primes"}, choosing.is_prime),
            ({"pool": pool}, pool.count),
        ):
            is_right = naive.distinct(square) and all(map(allows, naive.cells(square)))
            kinds = [fault.kind for fault in verify(square, **question).faults]
            assert ("numbers" not in kinds) == is_right


def test_a_prime_too_large_to_prove_is_refused_but_a_composite_is_marked():
    assert not verify([[2**89 + 1]], order=1, numbers="primes")
    with pytest.raises(Refusal, match=r"below 2\^64"):
        verify([[2**89 - 1]], order=1, numbers="primes")


def test_factors_and_roots_equal_their_definitions():
    for number in range(1, 1100):
        factors = list(factorised(number).elements())
        assert prod(factors) == number and all(map(choosing.is_prime, factors))
        for degree in 1, 2, 3, 5:
            roots = (k for k in range(number + 1) if k**degree == number)
            assert whole_root(number, degree) == next(roots, None)
    assert factorised(999_983**2 * 2**70) == {2: 70, 999_983: 2}
    assert [whole_root(10**300 + k, 30) for k in (-1, 0, 1)] == [None, 10**10, None]


def test_a_prime_too_large_to_prove_does_not_matter_in_a_square_that_is_wrong():
    square = naive.changed(PRIMES, [(0, 0, 2**64 + 13)])
    assert [fault.kind for fault in verify(square, numbers="primes").faults] == ["magic"]


UNANSWERABLE = {
    "a miscopied clue": ({"product": 216, "clues": rows("18 1 13/_ _ _/_ _ _")}, "clues"),
    "no cube": ({"product": 100, "order": 3}, "product"),
    "no cube, and too large to factorise": ({"product": 2**89 - 1, "order": 3}, "product"),
    "an open product": (PRODUCT | {"clues": rows("2 _ _/_ _ _/_ _ 3")}, "clues"),
    "too few divisors": ({"product": 125, "order": 3}, "product"),
    "a clue that is no factor": ({"product": 5040, "clues": [11] + [None] * 15}, "clues"),
    "a requirement": ({"product": 5040, "order": 4, "require": "pandiagonal"}, "require"),
    "a 3 among primes": ({"numbers": "primes", "clues": rows("_ 3 _/_ _ _/_ _ _")}, "clues"),
    "a pool too short for any order": ({"pool": range(8)}, "pool"),
}


@pytest.mark.parametrize(("question", "parameter"), UNANSWERABLE.values(), ids=UNANSWERABLE)
def test_a_question_with_no_answer_is_refused(question, parameter):
    with pytest.raises(Refusal) as refusal:
        verify(TIMES, **question)
    assert refusal.value.facts["parameter"] == parameter


def test_a_product_puzzle_that_has_an_answer_is_never_refused():
    for chance in map(random.Random, range(60)):
        base, times = chance.choice([TIMES, POWERS]), chance.choice([1, 35, 2**89 - 1])
        square = [[times * cell for cell in row] for row in base]
        clues = [chance.choice([cell, None]) for cell in naive.cells(square)]
        product = chance.choice([None, prod(square[0])])
        assert verify(square, **PRODUCT, clues=clues, product=product)
