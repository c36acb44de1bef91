from fractions import Fraction
from itertools import permutations, product

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from queensquare.core.squares import traits
from queensquare.core.squares.construction.square import magic_square
from queensquare.core.squares.primes import is_prime
from queensquare.core.squares.verdict import verify
from tests import known_squares as known
from tests.known_squares import rows
from tests.naive import squares as naive
from tests.naive import traits as naive_traits

PRODUCTS = rows("2 9 12/36 6 1/3 4 18")
EXAMPLES = [
    (known.FRANKLIN, "franklin"),
    ([row * 2 for row in known.FRANKLIN] * 2, "franklin"),
    (known.DURER, "gnomon"),
    (PRODUCTS, "multiplicative"),
    (rows("6 8 9 7/3 12 5 11/10 1 14 13/16 15 4 2"), "antimagic heterosquare"),
    (rows("1 2 3/8 9 4/7 6 5"), "heterosquare"),
    (rows("1 2 3 4/3 4 1 2/4 3 2 1/2 1 4 3"), "gnomon multiplicative latin"),
    (rows("2 3/3 2"), "latin prime"),
    (known.NELSON_PRIMES, "prime"),
    ([[2] * 8] * 8, "franklin multiplicative prime"),
    ([[0] * 4] * 4, "gnomon"),
    ([[2**64 - 59]], "prime"),
    ([[2**64 + 13]], ""),  # a prime, but past the limit
    ([[1]], ""),
    (rows("-2 -3/-3 -2"), "latin"),
    (known.LO_SHU, ""),
    (known.PFEFFERMANN, ""),
]


@pytest.mark.parametrize(("square", "names"), EXAMPLES)
def test_examples(square, names):
    assert verify(square).traits == naive_traits.traits(square) == names.split()
    assert verify(square, traits=False).traits is None


def test_every_trait_has_an_example():
    assert {name for _, names in EXAMPLES for name in names.split()} == set(traits.TRAITS)


@settings(max_examples=500)
@given(st.sampled_from(EXAMPLES), st.data())
def test_traits_equal_their_definitions_near_the_examples(example, data):
    square = data.draw(st.sampled_from(list(naive.symmetries(example[0]))))
    index = st.integers(0, len(square) - 1)
    r, c, y, x = (data.draw(index) for _ in range(4))
    exchanged = naive.changed(square, [(r, c, square[y][x]), (y, x, square[r][c])])
    shifted = [row[c:] + row[:c] for row in square[r:] + square[:r]]
    rows_exchanged = [square[{r: y, y: r}.get(k, k)] for k in range(len(square))]
    square = data.draw(st.sampled_from([square, exchanged, shifted, rows_exchanged]))
    unit = data.draw(st.sampled_from([1, 1, -1, 2**55, 10**30, Fraction(1, 11)]))
    square = [[cell * unit for cell in row] for row in square]
    assert verify(square).traits == naive_traits.traits(square)


def test_franklin_needs_each_of_its_conditions():
    """Where 2×2 blocks agree, a cell is ±f(row) ± g(column). These meet the rest in every mix."""
    outcomes = set()
    for f in product((0, 1, -1), repeat=6):
        f = [*f, -sum(f[:6:2]), -sum(f[1::2])]
        square = [[f[r] * (-1) ** c for c in range(8)] for r in range(8)]
        for turned in (square, naive.columns(square)):
            outcomes.add(holds := naive_traits.franklin(turned))
            assert ("franklin" in verify(turned, multimagic=False).traits) == holds
    assert outcomes == {True, False}


def test_all_normal_squares_of_order_two():
    for a, b, c, d in permutations(range(1, 5)):
        assert verify([[a, b], [c, d]]).traits == naive_traits.traits([[a, b], [c, d]])


def test_an_ordinary_square_is_given_up_after_a_few_lines(monkeypatch):
    seen, rows_of = [], traits.rows_of
    monkeypatch.setattr(traits, "rows_of", lambda g: (seen.append(0) or row for row in rows_of(g)))
    assert verify(magic_square(64)).traits == []
    assert len(seen) < 10


def test_each_prime_is_tested_once(monkeypatch):
    tested = []
    monkeypatch.setattr(traits, "is_prime", lambda cell: tested.append(cell) or True)
    assert "prime" in verify(np.full((64, 64), 2**61 - 1)).traits
    assert tested == [2**61 - 1]


def test_small_primes():
    assert all(is_prime(number) == naive_traits.is_prime(number) for number in range(2, 30_000))


@pytest.mark.parametrize("near", [3_215_031_751, 2**32, 2**63, 2**64 - 1000])
def test_large_primes(near):
    numbers = range(near - 1000, near + 1000)
    assert list(filter(is_prime, numbers)) == list(filter(naive_traits.is_prime, numbers)) != []


# Each passes for the first few primes as bases.
@pytest.mark.parametrize(
    "composite",
    [
        829 * 1657,
        2251 * 11251,
        151 * 751 * 28351,
        6763 * 10627 * 29947,
        1303 * 16927 * 157543,
        10670053 * 32010157,
        149491 * 747451 * 34233211,
    ],
)
def test_strong_pseudoprimes(composite):
    assert not is_prime(composite)
