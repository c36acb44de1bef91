from decimal import Context

from hypothesis import given
from hypothesis import strategies as st

from queensquare.core.wythoff import pairs
from queensquare.core.wythoff.explanation import explain_position
from queensquare.core.wythoff.fibonacci import Place, array_place, zeckendorf
from queensquare.core.wythoff.play import analyse
from tests.naive import wythoff as naive

COUNT = 2000
PAIRS = [(pair.a, pair.b) for pair in map(pairs.pair, range(COUNT))]
NUMBERS = st.integers(1, 1000) | st.integers(1, 10**300)


def test_each_pair_starts_at_the_least_unused_number():
    assert naive.least_unused_pairs(COUNT) == PAIRS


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


def test_parents_and_children():
    for n, position in enumerate(PAIRS[:200]):
        pair = pairs.pair(n)
        assert [(each.a, each.b) for each in pairs.children(pair)] == naive_children(*position)
        expected = [other for other in PAIRS[:n] if position in naive_children(*other)]
        assert [(each.a, each.b) for each in pairs.parents(pair)] == expected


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


def test_an_explanation():
    explanation = explain_position(analyse(0, 13))
    assert explanation.summary.startswith("(0, 13) is won: lowering b to the partner of a")
    assert explanation.pair == pairs.Pair(13, 21, 34)
    assert (explanation.a.kind, explanation.a.array) == (None, None)
    assert (explanation.b.kind, explanation.b.partner) == ("upper", 8)
    assert (explanation.b.zeckendorf, explanation.b.array) == ("100000", Place(1, 6))
