import hashlib
from collections import Counter

import numpy as np
import pytest

from queensquare.core.cancellation import Cancelled, cancelled_when
from queensquare.core.errors import NoSuchSquare
from queensquare.core.squares.construction import random_squares
from queensquare.core.squares.construction.methods import list_methods
from queensquare.core.squares.construction.square import magic_square
from tests.known_squares import rows
from tests.naive import building
from tests.naive import squares as naive

BIMAGIC_ORDERS = building.prime_powers(8, 1024)


def build(order, method=None, **options):
    return magic_square(order, method, **options).cells().tolist()


def digest(squares):
    return hashlib.sha256(str(squares).encode()).hexdigest()[:16]


@pytest.mark.parametrize("n", [8, 16, 24, 40])
def test_franklin(n):
    assert build(n, "franklin") == building.franklin(n)
    for seed in (None, *range(n, n + 8)):
        square = build(n, "franklin", seed=seed)
        assert naive.normal(square) and naive.pandiagonal(square)
        assert building.is_franklins_kind(square)
    assert not building.is_franklins_kind(build(n, "diagonal"))


@pytest.mark.parametrize("n", BIMAGIC_ORDERS)
def test_bimagic(n):
    for seed in (None, n + 5):
        cells = magic_square(n, "bimagic", seed=seed).cells().astype(np.int64)
        assert np.array_equal(np.sort(cells, axis=None), np.arange(1, n * n + 1))
        for grid in (cells, cells * cells):
            sums = {*grid.sum(axis=0), *grid.sum(axis=1), grid.trace(), grid[::-1].trace()}
            assert len(sums) == 1


def test_bimagic_fits_just_the_prime_powers():
    names = {n: [method.name for method in list_methods(n).methods] for n in range(1, 1400)}
    assert [n for n in names if "bimagic" in names[n]] == BIMAGIC_ORDERS


@pytest.mark.parametrize("n", [3, 4, 5, 6, 11, 20])
def test_random_squares_are_normal_and_magic(n):
    for seed in (1, 2**53 - 1):
        square = build(n, "random", seed=seed)
        assert naive.normal(square) and naive.magic(square)


@pytest.mark.parametrize("n", range(4, 21))
def test_seed_0_succeeds_for_every_remainder(n):
    """Other seeds fall back on it, so this shows that no request can fail."""
    for remainder in range(n):
        constant = n * (n * n + 1) // 2 + remainder
        square = build(n, "random", magic_constant=constant)
        assert naive.magic(square) and sum(square[0]) == constant
        expected = [2 if k == n * (n - remainder) else 1 for k in range(1, n * n)]
        assert building.gaps(square) == expected


def test_a_seed_that_runs_out_of_attempts_falls_back(monkeypatch):
    first = build(6, "random")
    monkeypatch.setattr(random_squares, "_ATTEMPTS", 3)
    squares = [build(6, "random", seed=seed) for seed in range(1, 20)]
    assert first in squares and all(map(naive.magic, squares))


def test_a_search_can_be_cancelled():
    with cancelled_when(lambda: True), pytest.raises(Cancelled):
        build(5, "random")


def test_small_orders_reach_every_square_evenly():
    threes = Counter(str(build(3, "random", seed=seed)) for seed in range(800))
    assert len(threes) == 8 and 70 < min(threes.values()) < max(threes.values()) < 130
    # As many even draws as there are squares meet 1 - 1/e of them: 4,450, give or take 26.
    assert 4350 < len({str(build(4, "random", seed=seed)) for seed in range(7040)}) < 4550


def test_random_squares_have_no_pattern():
    squares = [build(5, "random", seed=seed) for seed in range(30)]
    assert len(set(map(str, squares))) == 30
    assert len({square[2][2] for square in squares}) > 10
    assert not any(map(naive.associative, squares)) and not any(map(naive.pandiagonal, squares))


@pytest.mark.parametrize("method", ["franklin", "bimagic"])
def test_seeds_give_variety(method):
    assert len({str(build(8, method, seed=seed)) for seed in range(100)}) >= 85


# Callers keep these URLs, so these squares may never change.
def test_samples_are_pinned():
    assert build(8, "franklin")[0] == [1, 16, 57, 56, 17, 32, 41, 40]
    assert (
        build(5, "random")
        == build(5, "random", seed=0)
        == rows("9 24 1 25 6/19 10 7 21 8/5 16 20 13 11/17 3 23 4 18/15 12 14 2 22")
    )
    assert build(4, magic_constant=51) == rows("18 16 5 12/15 6 11 19/10 20 14 7/8 9 21 13")


def test_every_order_is_pinned():
    random = [build(n, "random", seed=2**53 - n) for n in range(3, 21)]
    assert digest(random) == "6a0033616bbd01e8"
    gapped = [build(n, magic_constant=n * 1000 - 1, seed=n) for n in (4, 5, 6, 13)]
    assert digest(gapped) == "598a8873a973d481"
    franklin = [build(n, "franklin", seed=seed) for n in (8, 16, 24) for seed in range(8)]
    assert digest(franklin) == "df08dc29854f7f8f"
    corners = [
        magic_square(n, "bimagic", seed=seed).cells(range(8)).tolist()
        for n in BIMAGIC_ORDERS
        for seed in (None, 7)
    ]
    assert digest(corners) == "c61c2706768e18a8"


def test_one_list_has_every_method_and_a_refusal_suggests_all_that_fit():
    assert len(list_methods().methods) == 14
    fitting = [method.name for method in list_methods(np.int64(8)).methods]
    assert fitting[-3:] == ["random", "franklin", "bimagic"]
    with pytest.raises(NoSuchSquare, match="random, franklin, bimagic") as refusal:
        magic_square(8, "lux")
    assert refusal.value.facts["methods"] == fitting


@pytest.mark.parametrize(
    ("order", "method", "nearest"),
    [
        (12, "franklin", [8, 16]),
        (3, "franklin", [8]),
        (10**15 + 1, "franklin", [10**15, 10**15 + 8]),
        (11, "bimagic", [9, 16]),
        (7, "bimagic", [8]),
        (2048, "bimagic", [1024]),
        (10**15, "random", [20]),
        (2, "random", [3]),
        (-4, "lux", [6]),
        (9, "knight", [7, 11]),
    ],
)
def test_a_refusal_names_the_nearest_orders(order, method, nearest):
    with pytest.raises(NoSuchSquare, match=" or ".join(map(str, nearest)) + r"\.$") as refusal:
        magic_square(order, method)
    assert refusal.value.facts["nearest_orders"] == nearest
