"""Primes and pools, and counts, against brute force and the catalog."""

import random
import re
import tracemalloc
from decimal import Decimal
from functools import cache
from itertools import product

import pytest

from queensquare.core import complete, order4_catalog
from queensquare.core.errors import NotApplicable, OverLimit
from queensquare.core.squares.completion.searches import chosen_numbers
from tests.completing import PATIENT, checked, solved
from tests.known_squares import NELSON_PRIMES, SAGRADA_FAMILIA, rows
from tests.naive import choosing
from tests.naive import completion as twin
from tests.naive import squares as naive

pytest.importorskip("ortools")

PRIMES = list(filter(choosing.is_prime, range(260)))


@pytest.fixture(params=["beam first", "CP-SAT alone"])
def either_search(request, monkeypatch):
    if request.param == "CP-SAT alone":
        monkeypatch.setattr(chosen_numbers, "FEW_BLANKS", 0)
        monkeypatch.setattr(chosen_numbers, "_has_few", lambda *_: False)


@cache
def prime_squares():
    """Every 3×3 of different primes whose sum is at most 390."""
    return sorted(choosing.order_three(PRIMES))


@cache
def order_four():
    entries = order4_catalog(limit=880).squares
    return [square for entry in entries for square in naive.symmetries(entry.square)]


def counted(partial, **options):
    result = checked(partial, count=True, **options)
    assert result.exhaustive and len(result.solutions) == min(result.count, options.get("limit", 1))
    return result.count


@pytest.mark.parametrize("constant", [15, 111, 177, 183, 213, 219, 267, 309, 381])
def test_primes_with_a_sum_equal_brute_force(either_search, constant):
    expected = [square for square in prime_squares() if sum(square[0]) == constant]
    result = checked(twin.empty(3), numbers="primes", magic_constant=constant, limit=100)
    assert (sorted(result.solutions), result.exhaustive) == (expected, True)
    assert counted(twin.empty(3), numbers="primes", magic_constant=constant) == len(expected)


@pytest.mark.parametrize("pair", [(17, 89), (47, 113), (71, 5), (3, 5), (37, 79), (43, 61)])
def test_two_neighbours_bound_the_primes(either_search, pair):
    """The centre is at most the first clue and half of the second."""
    partial = [[*pair, None], [None] * 3, [None] * 3]
    expected = [square for square in prime_squares() if twin.fits(partial, square)]
    result = checked(partial, numbers="primes", limit=100)
    assert (sorted(result.solutions), result.exhaustive) == (expected, True)


@pytest.mark.parametrize(("order", "least"), [(3, 177), (4, 120)])
def test_an_empty_grid_gets_the_least_sum_of_primes(order, least):
    result = solved(twin.empty(order), numbers="primes")
    assert sum(result.square[0]) == least and not result.exhaustive


@pytest.mark.parametrize(
    ("partial", "options"),
    [
        (twin.empty(5), {}),
        (twin.empty(4), {"magic_constant": 20_026}),
        (twin.empty(4), {"require": ["associative"]}),
        (rows("_ _ _/_ 1669 _/_ _ _"), {}),
        (rows("1669 _ _/_ _ _/_ _ _"), {}),
    ],
    ids=["order 5", "a large sum", "associative", "a large centre", "a large corner"],
)
def test_prime_squares_hold_different_primes(partial, options):
    square = solved(partial, numbers="primes", **options).square
    assert naive.distinct(square) and all(map(choosing.is_prime, naive.cells(square)))


def test_the_primes_nearest_to_a_huge_centre_are_tried_first():
    square = solved(rows("_ _ _/_ 1480028171 _/_ _ _"), numbers="primes").square
    assert square in naive.symmetries(NELSON_PRIMES)


def test_primes_that_were_not_tried_prove_nothing(either_search):
    result = solved(twin.empty(3), numbers="primes", limit=40)
    assert (len(result.solutions), result.exhaustive) == (40, False)


IMPOSSIBLE = {
    "1 is no prime": (rows("_ 1 _/_ _ _/_ _ _"), {}, "The clue 1 in the second cell"),
    "the even prime": (rows("_ 2 _/_ _ _/_ _ _"), {}, "2 is the only even prime"),
    "3 on an edge": (rows("_ _ _/3 _ _/_ _ _"), {}, "No 3×3 of different primes holds a 3"),
    "3 in a corner": (rows("3 _ _/_ _ _/_ _ _"), {}, "No 3×3 of different primes holds a 3"),
    "5 in a corner": (rows("_ _ 5/_ _ _/_ _ _"), {}, "add up to 2 × 5 are 3 and 7"),
    "7 in a corner": (rows("_ _ _/_ _ _/7 _ _"), {}, "add up to 2 × 7 are 3 and 11"),
    "a forced 3": (rows("11 _ _/_ _ 19/_ _ _"), {}, "third row to be 3. No 3×3"),
    "an odd sum": (twin.empty(4), {"magic_constant": 121}, "add up to an even number, not 121"),
    "a small sum": (twin.empty(4), {"magic_constant": 100}, "16 different primes add up to at"),
    "the centre": (twin.empty(3), {"magic_constant": 2025}, "675 is not a prime"),
    "a search": (twin.empty(4), {"magic_constant": 114}, "no choice of different primes"),
}


@pytest.mark.parametrize(("partial", "options", "words"), IMPOSSIBLE.values(), ids=IMPOSSIBLE)
def test_why_there_is_no_prime_square(partial, options, words):
    assert words in checked(partial, numbers="primes", explain=True, **options).reason


def test_no_square_modulo_three_has_just_one_multiple_of_three():
    """So the proof about 3 holds for all primes, and not only for those that brute force tries."""
    for cells in product(range(3), repeat=9):
        if all(sum(cells[k] for k in line) % 3 == 0 for line in twin.lines(3, ())):
            assert cells.count(0) != 1
    assert all(3 not in naive.cells(each) and each[0][0] > 7 for each in prime_squares())


@pytest.mark.parametrize(
    "grid", ["_ 5 _/_ _ _/_ _ _", "_ 7 _/_ _ _/_ _ _", "3 _ _ _/_ _ _ _/_ _ _ _/_ _ _ _"]
)
def test_the_small_primes_fit_elsewhere(grid):
    solved(rows(grid), numbers="primes")


def test_a_search_that_gives_up_says_how_far_it_looked(monkeypatch):
    monkeypatch.setattr(chosen_numbers, "FEW_BLANKS", 0)
    monkeypatch.setattr(chosen_numbers, "_MOST_NUMBERS", 10)
    result = complete(rows("11 _ _/_ _ _/_ _ _"), numbers="primes", timeout=PATIENT)
    assert result.status == "unknown"
    last = int(re.search(r"gave up after looking at the numbers from 3 to (\d+)", result.reason)[1])
    assert last in PRIMES[11:20]


@pytest.mark.parametrize("seed", range(24))
def test_a_pool_equals_brute_force(either_search, seed):
    chance = random.Random(seed)
    unit, shift = chance.choice([(1, 0), (1, -12), (3, 1), (10**9, 7), (Decimal("0.5"), 0)])
    pool = [unit * k + shift for k in chance.sample(range(22), chance.choice([9, 14, 17, 20]))]
    clues = dict(zip(chance.sample(range(9), seed % 3), pool, strict=False))
    partial = [[clues.get(3 * r + c) for c in range(3)] for r in range(3)]
    constant = 3 * sorted(pool)[len(pool) // 2] if seed % 4 == 0 else None
    every = (each for each in choosing.order_three(pool) if constant in (None, sum(each[0])))
    expected = sorted(each for each in every if twin.fits(partial, each))
    result = checked(partial, pool=pool, magic_constant=constant, limit=1000, explain=True)
    assert (result.numbers, sorted(result.solutions), result.exhaustive) == ("pool", expected, True)
    assert counted(partial, pool=pool, magic_constant=constant) == len(expected)


def test_a_clue_must_be_in_the_pool():
    assert "is not in the pool" in checked(rows("30 _ _/_ _ _/_ _ _"), pool=range(20)).reason


def test_the_working_tries_the_numbers_of_the_pool():
    pool = [5, 17, 29, 47, 59, 71, 89, 101, 113, 127, 131]
    steps = solved(rows("_ 5 _/_ 59 _/_ _ 47"), pool=pool, explain=True).explanation
    assert "search" not in {step.rule for step in steps}


COUNTS = {
    "order 3": (3, {}, 8),
    "order 4": (4, {}, 7040),
    "pandiagonal": (4, {"require": ["pandiagonal"]}, 384),
    "associative": (4, {"require": ["associative"]}, 384),
    "more than the limit": (4, {"limit": 50}, 7040),
    "fewer than the limit": (3, {"limit": 50}, 8),
    "other numbers": (4, {"start": Decimal("-2.5"), "step": 3}, 7040),
    "a sum that only 1 to 16 give": (4, {"numbers": "distinct", "magic_constant": 34}, 7040),
    "a pool with one far number": (4, {"pool": [*range(16), 500], "require": ["pandiagonal"]}, 384),
    "none": (2, {"numbers": "normal"}, 0),
}


@pytest.mark.parametrize(("order", "options", "count"), COUNTS.values(), ids=COUNTS)
def test_known_counts(order, options, count):
    assert counted(twin.empty(order), **options) == count


@pytest.mark.parametrize("seed", range(20))
def test_counts_equal_the_catalog(seed):
    chance = random.Random(seed)
    places, values = chance.sample(range(16), 1 + seed % 3), chance.sample(range(1, 17), 3)
    clues = dict(zip(places, values, strict=False))
    partial = [[clues.get(4 * r + c) for c in range(4)] for r in range(4)]
    require = [["gnomon"], [], ["associative"], []][seed % 4]
    fitting = (square for square in order_four() if twin.fits(partial, square))
    expected = sum(twin.meets(square, require) for square in fitting)
    assert counted(partial, numbers="normal", require=require) == expected


def test_equal_values_are_not_counted_twice():
    partial, values = rows("1 14 _ 4/11 _ _ _/8 _ _ _/_ _ _ _"), naive.cells(SAGRADA_FAMILIA)
    assert counted(partial, values=values) == len(twin.arrangements(partial, values))


@pytest.mark.parametrize(
    ("partial", "constant"), [(twin.empty(3), 36), (rows("7 9 _/_ _ _/_ _ _"), None)]
)
def test_distinct_numbers_are_counted_when_the_sum_has_a_bound(partial, constant):
    every = (each for each in choosing.order_three(range(1, 25)) if twin.fits(partial, each))
    expected = sum(constant in (None, sum(each[0])) for each in every)
    assert counted(partial, numbers="distinct", magic_constant=constant) == expected


def test_any_numbers_are_counted_when_the_lines_force_them():
    assert counted(rows("1 -4 _/_ 7 _/_ _ _")) == 1


def test_a_count_that_is_cut_short_is_not_exhaustive():
    result = complete(twin.empty(5), count=True, timeout=0.5)
    assert (result.status, result.exhaustive) == ("solved", False) and result.count >= 1


def test_a_counts_memory_does_not_grow_with_the_count():
    """Were the squares kept, each would take over 100 bytes."""

    def count_and_peak(constant):
        tracemalloc.start()
        count = counted(twin.empty(3), pool=range(51), magic_constant=constant)
        peak = tracemalloc.get_traced_memory()[1]
        tracemalloc.stop()
        return count, peak

    (few, less), (many, more) = count_and_peak(75), count_and_peak(None)
    assert many > 4 * few and more - less < 16 * (many - few)


REFUSED = {
    "a short pool": ({"pool": range(8)}, "pool"),
    "an empty pool": ({"pool": []}, "pool"),
    "a pool with repeats": ({"pool": [*range(9), Decimal("2.0")]}, "pool"),
    "a pool as text": ({"pool": "123456789"}, "pool"),
    "a pool and values": ({"pool": range(9), "values": range(9)}, "values"),
    "a pool and primes": ({"pool": range(9), "numbers": "primes"}, "numbers"),
    "the kind pool with no list": ({"numbers": "pool"}, "numbers"),
    "count as text": ({"count": "false"}, "count"),
    "a count of distinct numbers": ({"count": True, "numbers": "distinct"}, "count"),
    "a count of primes": ({"count": True, "numbers": "primes"}, "count"),
    "a count of any numbers": ({"count": True, "numbers": "any", "magic_constant": 15}, "count"),
    "a count that falls back on any": ({"count": True, "magic_constant": 12}, "count"),
}


@pytest.mark.parametrize(("options", "parameter"), REFUSED.values(), ids=REFUSED)
def test_refusals(options, parameter):
    with pytest.raises(NotApplicable) as refusal:
        complete(twin.empty(3), **options)
    assert refusal.value.facts["parameter"] == parameter


def test_a_count_that_falls_back_says_why_it_left_the_usual_numbers():
    with pytest.raises(NotApplicable, match="no solution with the numbers 1 to 9. With different"):
        complete(rows("50 _ _/_ _ _/_ _ _"), count=True)


LIMITS = {
    "largest_clue": (3, {"pool": [*range(9), 10**13]}),
    "largest_counted_sum": (3, {"magic_constant": 300_000, "count": True}),
    "most_blanks": (9, {"numbers": "primes"}),
}


@pytest.mark.parametrize("name", LIMITS)
def test_limits(name):
    with pytest.raises(OverLimit) as refusal:
        complete(twin.empty(LIMITS[name][0]), **LIMITS[name][1], timeout=PATIENT)
    assert refusal.value.facts["limit_name"] == name
