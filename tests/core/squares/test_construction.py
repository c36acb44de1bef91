import hashlib
import json
import subprocess

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from queensquare.core.errors import NoSuchSquare, NotApplicable
from queensquare.core.squares.construction.methods import METHODS, methods_for
from queensquare.core.squares.construction.square import magic_square
from tests.known_squares import KNIGHT_5, LUX_6, LUX_10, rows
from tests.naive import squares as naive
from tests.tools import program

CLASSIC = [method.name for method in METHODS.values() if method.textbook]


def build(order, method=None, **options):
    return magic_square(order, method, **options).cells().tolist()


def orders_of(method, candidates):
    return [n for n in candidates if n in METHODS[method].orders]


@pytest.mark.parametrize(
    ("order", "method", "expected"),
    [
        (1, None, [[1]]),
        (3, None, rows("8 1 6/3 5 7/4 9 2")),
        (4, None, rows("1 15 14 4/12 6 7 9/8 10 11 5/13 3 2 16")),
        (6, None, LUX_6),
        (10, None, LUX_10),
        (3, "terrace", rows("2 7 6/9 5 1/4 3 8")),
        (5, "knight", KNIGHT_5),
    ],
)
def test_reference_squares(order, method, expected):
    assert build(order, method) == expected


@pytest.mark.parametrize("seeded", [False, True])
@pytest.mark.parametrize("method", CLASSIC)
def test_promises_hold_at_every_order_up_to_100(method, seeded):
    for n in orders_of(method, range(1, 101)):
        square = build(n, method, seed=n * 7919 // 3 if seeded else None)
        for promise in ("normal", "magic", *METHODS[method].promises):
            assert naive.PROPERTIES[promise](square), (n, promise)


@pytest.mark.parametrize(
    ("method", "by_hand"),
    [
        ("siamese", lambda n: naive.walk(n, up=1, right=1)),
        ("knight", lambda n: naive.walk(n, up=2, right=1)),
        ("terrace", naive.terrace),
    ],
)
def test_formulas_equal_their_walks(method, by_hand):
    for n in orders_of(method, range(1, 101)):
        assert build(n, method) == by_hand(n), n


def test_lozenge_has_its_odd_numbers_in_a_diamond():
    for n in range(1, 40, 2):
        for r, row in enumerate(build(n, "lozenge")):
            inside = [abs(r - n // 2) + abs(c - n // 2) <= n // 2 for c in range(n)]
            assert [cell % 2 == 1 for cell in row] == inside


def test_bordered_keeps_the_middle_numbers_inside():
    for n in range(3, 40):
        for inner in naive.inner_squares(build(n, "bordered")):
            below = (n * n - len(inner) ** 2) // 2
            assert naive.normal([[cell - below for cell in row] for row in inner])


def test_matlab_equals_octave():
    orders = [1, *range(3, 101)]
    script = f"for n = {orders} disp(jsonencode(magic(n)(:)')); end"
    printed = subprocess.check_output(
        [program("octave-cli"), "--norc", "--eval", script], text=True, stderr=subprocess.DEVNULL
    )
    for n, line in zip(orders, printed.splitlines(), strict=True):
        by_columns = naive.cells(naive.columns(build(n, "matlab")))
        assert json.loads(line) == (by_columns if n > 1 else 1), n


@pytest.mark.parametrize("method", [*CLASSIC, "franklin", "bimagic"])
@given(data=st.data())
def test_a_window_is_a_slice_of_the_whole(method, data):
    n = data.draw(st.sampled_from(orders_of(method, range(1, 40))))
    spans = st.lists(st.integers(0, n), min_size=2, max_size=2, unique=True).map(sorted)
    (top, bottom), (left, right) = data.draw(spans), data.draw(spans)
    square = magic_square(n, method, seed=data.draw(st.none() | st.integers(0, 99)))
    window = square.cells(range(top, bottom), range(left, right))
    assert window.tolist() == square.cells()[top:bottom, left:right].tolist()


# Around each of these orders the cells outgrow a machine type.
@pytest.mark.parametrize("around", [300, 46_341, 65_536, 3_037_000_500, 10**15 - 12])
@pytest.mark.parametrize("method", [*CLASSIC, "franklin"])
def test_machine_words_agree_with_unbounded_integers(method, around):
    for n in orders_of(method, range(around - 12, around + 12)):
        starts = [0, n // 4 - 2, n // 2 - 3, n - 5]
        index = np.array([start + k for start in starts for k in range(5)], dtype=object)
        exact = METHODS[method].recipe.formula(n, index[:, None], index[None, :])
        assert all(type(cell) is int and 1 <= cell <= n * n for cell in exact.flat)
        assert len(set(exact.flat)) == exact.size
        for i, top in enumerate(starts):
            for j, left in enumerate(starts):
                window = magic_square(n, method).cells(range(top, top + 5), range(left, left + 5))
                assert window.tolist() == exact[5 * i : 5 * i + 5, 5 * j : 5 * j + 5].tolist()


@pytest.mark.parametrize("method", [*CLASSIC, "franklin"])
def test_lines_of_a_square_too_large_to_hold(method):
    for n in orders_of(method, range(99_995, 100_001)):
        square = magic_square(n, method)
        for line in (0, n // 4, n // 2, n - 1):
            one = range(line, line + 1)
            assert sum(square.cells(rows=one).ravel().tolist()) == n * (n * n + 1) // 2
            assert sum(square.cells(cols=one).ravel().tolist()) == n * (n * n + 1) // 2


def test_a_window_at_order_ten_to_the_fifteen():
    n = 10**15 - 1  # 1 is in the middle of the top row, and n² faces it
    top = magic_square(n).cells(range(1), range(n // 2 - 1, n // 2 + 2))
    bottom = magic_square(n).cells(range(n - 1, n), range(n // 2, n // 2 + 2))
    assert (top.tolist(), bottom.tolist()) == ([[n * n - 1, 1, n + 3]], [[n * n, 2]])


NEAR_THE_EDGES = st.builds(
    lambda edge, sign, offset: sign * edge + offset,
    st.sampled_from([0, 2**27, 2**31, 2**32, 2**59, 2**63, 2**64, 10**90]),
    st.sampled_from([1, -1]),
    st.integers(-30, 30),
)


@given(st.sampled_from([1, 3, 4, 6]), NEAR_THE_EDGES, NEAR_THE_EDGES.filter(bool))
def test_start_and_step(n, start, step):
    square = magic_square(n, start=start, step=step)
    expected = [[start + (cell - 1) * step for cell in row] for row in build(n)]
    assert square.cells().tolist() == expected
    assert square.magic_constant == sum(expected[0])


def variety(order, method=None):
    return len({str(build(order, method, seed=seed)) for seed in range(100)})


@pytest.mark.parametrize("order", [12, 13, 14])
def test_seeds_give_variety(order):
    assert variety(order) >= 90
    assert min(variety(order, method.name) for method in methods_for(order)) >= 8


# Callers keep these URLs, so these squares may never change.
@pytest.mark.parametrize(
    ("order", "method", "seed", "expected"),
    [
        (3, "siamese", 5, "4 3 8/9 5 1/2 7 6"),
        (4, "diagonal", 1, "10 8 5 11/3 13 16 2/15 1 4 14/6 12 9 7"),
        (4, "most_perfect", 42, "2 7 14 11/13 12 1 8/3 6 15 10/16 9 4 5"),
        (5, "knight", 7, "16 15 9 3 22/8 2 21 20 14/25 19 13 7 1/12 6 5 24 18/4 23 17 11 10"),
    ],
)
def test_seeded_squares_are_pinned(order, method, seed, expected):
    assert build(order, method, seed=seed) == rows(expected)


def test_seeded_squares_of_every_method_are_pinned():
    squares = [
        build(n, method.name, seed=seed)
        for n in range(3, 24)
        for method in methods_for(n)
        for seed in (0, 1, 6, 2**53 - 1)
    ]
    digest = hashlib.sha256(str(squares).encode()).hexdigest()
    assert digest == "db3bb5e346dee4e6b411fb8a0591157ae73402c1c055f786f47acf264da31964"


@pytest.mark.parametrize(
    ("order", "method", "words", "fitting"),
    [
        (2, None, "order 2", []),
        (0, None, "at least 1", []),
        (6, "siamese", "its orders are odd", ["lux", "strachey", "bordered", "matlab", "random"]),
        (6, "guess", "no method 'guess'", ["lux", "strachey", "bordered", "matlab", "random"]),
    ],
)
def test_refusals_list_the_methods_that_fit(order, method, words, fitting):
    with pytest.raises(NoSuchSquare, match=words) as refusal:
        magic_square(order, method)
    assert refusal.value.facts["methods"] == fitting


@pytest.mark.parametrize("span", [range(0, 4), range(2, 2), range(-1, 2), range(0, 3, 2)])
def test_a_bad_window_is_refused_before_the_first_block(span):
    with pytest.raises(NotApplicable, match="within 0:3"):
        magic_square(3).blocks(cols=span)
