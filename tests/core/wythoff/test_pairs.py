from decimal import Context

import pytest
from hypothesis import given
from hypothesis import strategies as st

from queensquare.core.wythoff import pairs
from queensquare.core.wythoff.fibonacci import Place, array_place, zeckendorf
from queensquare.core.wythoff.losing_pairs import losing_pairs
from queensquare.core.wythoff.rules import rule_of_play
from tests.naive import wythoff as naive

COUNT = 2000
PAIRS = [(pair.a, pair.b) for pair in map(pairs.pair, range(COUNT))]
NUMBERS = st.integers(1, 1000) | st.integers(1, 10**300)


def test_each_pair_starts_at_the_least_unused_number():
    assert naive.least_unused_pairs(range(COUNT)) == PAIRS


@given(NUMBERS)
def test_each_pair_starts_at_n_phi(n):
    exact = Context(prec=700)
    assert pairs.lower(n) == int(exact.multiply(n, exact.divide(exact.add(1, exact.sqrt(5)), 2)))


def naive_children(a, b):
    return [child for child in [(b - 1, a + b - 1), (b + 1, a + b + 2)] if child > (a, b)]


def test_the_pairs_are_the_descendants_of_the_corner():
    found, newest = set(), {(0, 0)}
    while newest:
        found |= newest
        newest = {(a, b) for pair in newest for a, b in naive_children(*pair) if b - a < COUNT}
    assert sorted(found) == PAIRS


def test_the_pairs_are_fibonacci_digit_shifts():
    for n in range(1, COUNT):
        a = naive.fibonacci_value(zeckendorf(n - 1) + "0") + 1
        assert (a, naive.fibonacci_value(zeckendorf(a) + "0")) == PAIRS[n]


def piles(listed):
    return [(pair.a, pair.b) for pair in listed]


def test_parents_and_children():
    for pair in losing_pairs(0, 200, explain=True):
        position = PAIRS[pair.n]
        assert piles(pair.children) == naive_children(*position)
        expected = [other for other in PAIRS[: pair.n] if position in naive_children(*other)]
        assert piles(pair.parents) == expected


def test_misere_pairs_keep_the_relatives_of_their_numbers():
    pair = losing_pairs(1, 1, explain=True, misere=True)[0]
    assert (pair.a, pair.b, pair.zeckendorf) == (2, 2, {"a": "10", "b": "10"})
    assert (piles(pair.parents), piles(pair.children)) == ([(0, 1)], [(3, 5)])


@pytest.mark.parametrize("misere", [False, True])
@pytest.mark.parametrize("tolerance", [0, 1, 2, 4])
def test_pairs_are_the_losses_in_order_of_remoteness(misere, tolerance):
    table = naive.tablebase(45, misere, tolerance)
    lost = sorted((turns, at) for at, (wins, turns) in table.items() if not wins and at[0] <= at[1])
    listed = losing_pairs(0, len(lost), misere=misere, tolerance=tolerance)
    assert [(2 * pair.n + misere, (pair.a, pair.b)) for pair in listed] == lost


@pytest.mark.parametrize("misere", [False, True])
@pytest.mark.parametrize("tolerance", [1, 2, 3, 8, 99, 1000])
def test_fraenkel_pairs_start_at_the_least_unused_number(misere, tolerance):
    expected = naive.least_unused_pairs((tolerance + 1) * n + misere for n in range(3000))
    assert piles(losing_pairs(0, 3000, misere=misere, tolerance=tolerance)) == expected
    partner = rule_of_play(misere, tolerance).partner
    assert [(partner(b), partner(a)) for a, b in expected] == expected


def test_partners():
    for a, b in PAIRS:
        assert (pairs.partner(a), pairs.partner(b)) == (b, a)


@given(NUMBERS)
def test_zeckendorf_digits_add_up_and_never_touch(number):
    digits = zeckendorf(number)
    assert naive.fibonacci_value(digits) == number
    assert digits.startswith("1") and "11" not in digits


@given(NUMBERS, st.integers(1, 60))
def test_places_in_the_wythoff_array(row, col):
    entries = [row - 1, pairs.lower(row)]
    for _ in range(col):
        entries.append(entries[-2] + entries[-1])
    assert array_place(entries[-1], zeckendorf(entries[-1])) == Place(row, col)
