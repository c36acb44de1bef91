from decimal import Decimal
from fractions import Fraction

import numpy as np
import pytest
from hypothesis import assume, given
from hypothesis import strategies as st

from queensquare.core.errors import NoSuchSquare, NotApplicable
from queensquare.core.squares import order4
from queensquare.core.squares.construction.methods import methods_for
from queensquare.core.squares.construction.square import magic_square
from queensquare.core.squares.transforms import transform
from tests.known_squares import LO_SHU, SAGRADA_FAMILIA, rows
from tests.naive import squares as naive

COUNTING = rows("1 2 3/4 5 6/7 8 9")
SYMMETRIES = {
    "rotate90": "7 4 1/8 5 2/9 6 3",
    "rotate180": "9 8 7/6 5 4/3 2 1",
    "rotate270": "3 6 9/2 5 8/1 4 7",
    "flip_horizontal": "3 2 1/6 5 4/9 8 7",
    "flip_vertical": "7 8 9/4 5 6/1 2 3",
    "transpose": "1 4 7/2 5 8/3 6 9",
    "anti_transpose": "9 6 3/8 5 2/7 4 1",
    "complement": "9 8 7/6 5 4/3 2 1",
}
OTHERS = {
    "swap:0:2": "9 8 7/6 5 4/3 2 1",
    "swap:0:0": "1 2 3/4 5 6/7 8 9",
    "quadrants": "9 8 7/6 5 4/3 2 1",
    "shift:1:-1": "8 9 7/2 3 1/5 6 4",
    "rows:2:0:1": "7 8 9/1 2 3/4 5 6",
    "cols:2:0:1": "3 1 2/6 4 5/9 7 8",
}


def after(square, *operations):
    return transform(square, *operations).tolist()


@st.composite
def magic_squares(draw, largest=12):
    n = draw(st.integers(3, largest))
    method = draw(st.sampled_from(methods_for(n)))
    start = draw(st.sampled_from([1, 1, -(2**31), 2**63 - 145, 10**30]))
    return magic_square(n, method.name, start=start, seed=draw(st.integers(0, 99))).cells().tolist()


@pytest.mark.parametrize(("operation", "expected"), (SYMMETRIES | OTHERS).items())
def test_what_each_operation_does(operation, expected):
    assert after(COUNTING, operation) == rows(expected)


def test_swap_and_quadrants_at_order_five():
    counting = [[10 * r + c for c in range(5)] for r in range(5)]
    assert after(counting, "swap:0:1")[0] == [11, 10, 12, 14, 13]
    assert after(counting, "quadrants")[0] == [33, 34, 32, 30, 31]


@given(magic_squares(), st.sampled_from([*SYMMETRIES, "frenicle"]))
def test_symmetries_keep_every_property(square, operation):
    result = after(square, operation)
    for name, holds in naive.PROPERTIES.items():
        assert holds(result) == holds(square), name


@pytest.mark.parametrize("edge", [2**31, 2**63])
def test_complement_does_not_wrap(edge):
    assert after([[-edge, 0], [5, edge - 1]], "complement") == [[edge - 1, -1], [-6, -edge]]


@given(magic_squares(), st.integers(0, 11), st.integers(0, 11))
def test_swap_and_quadrants_stay_magic(square, i, j):
    n = len(square)
    assume(n - 1 not in (2 * (i % n), 2 * (j % n)))
    for result in (after(square, f"swap:{i % n}:{j % n}"), after(square, "quadrants")):
        assert naive.magic(result)
        assert sorted(naive.cells(result)) == sorted(naive.cells(square))


@given(st.sampled_from([4, 5, 8, 9]), st.integers(), st.integers())
def test_shift_stays_pandiagonal(n, down, right):
    result = after(magic_square(n, "pandiagonal").cells(), f"shift:{down}:{right}")
    assert naive.pandiagonal(result)


@given(magic_squares(largest=8), st.data())
def test_make_magic_undoes_any_reordering(square, data):
    orders = st.permutations(range(len(square))).map(lambda order: ":".join(map(str, order)))
    shuffled = after(square, f"rows:{data.draw(orders)}", f"cols:{data.draw(orders)}")
    assert naive.semi_magic(shuffled)
    mended = after(shuffled, "make_magic")
    assert naive.magic(mended)
    assert sorted(map(sorted, mended)) == sorted(map(sorted, square))


def test_make_magic_refuses_only_when_no_order_works():
    outcomes = set()
    for entry in order4.catalog(False, None, None, 0, 4000).squares[::50]:
        outcomes.add(possible := naive.can_be_made_magic(entry.square))
        if possible:
            assert naive.magic(after(entry.square, "make_magic"))
        else:
            with pytest.raises(NotApplicable, match="No order"):
                transform(entry.square, "make_magic")
    assert outcomes == {True, False}


@given(st.lists(st.lists(st.integers(0, 2), min_size=3, max_size=3), min_size=3, max_size=3))
def test_frenicle_is_the_least_symmetry(square):
    assert after(square, "frenicle") == min(naive.symmetries(square))


@given(st.sampled_from([1, 3, 4, 5, 6]), st.sampled_from([1, 3, 4, 6]))
def test_compose_stays_normal_and_magic(n, m):
    result = after(magic_square(n).cells(), f"compose:{m}")
    assert len(result) == n * m and naive.normal(result) and naive.magic(result)


@pytest.mark.parametrize("operation", [*SYMMETRIES, *OTHERS, "frenicle", "make_magic"])
@pytest.mark.parametrize("unit", [Fraction(1, 12), Decimal("0.1"), Fraction(10**30, 7)])
def test_operations_commute_with_scaling(operation, unit):
    square = rows("9 4 2/5 3 7/1 8 6")
    result = after([[cell * unit for cell in row] for row in square], operation)
    assert result == [[cell * unit for cell in row] for row in after(square, operation)]
    assert {type(cell) for cell in naive.cells(result)} == {type(unit)}


def test_a_whole_square_gives_a_new_array_of_machine_words():
    grid = np.array(LO_SHU, dtype=np.int32)
    assert not np.shares_memory(transform(grid, "transpose"), grid)
    assert transform(magic_square(3)).dtype == transform([[Fraction(2)]]).dtype == np.int32


@pytest.mark.parametrize(
    ("square", "operation", "words"),
    [
        (LO_SHU, "spin", "no operation 'spin'"),
        (LO_SHU, "swap:1", "Write swap:i:j"),
        (LO_SHU, "shift:a:b", "with integers"),
        (LO_SHU, "transpose:1", "Write transpose,"),
        (LO_SHU, "swap:0:1", "middle line"),
        (LO_SHU, "swap:0:3", "from 0 to 2"),
        (LO_SHU, "rows:0:1:1", "exactly once"),
        (LO_SHU, "compose:0", "at least 1"),
        (LO_SHU, "compose:2", "order 2"),
        (SAGRADA_FAMILIA, "compose:3", "normal square"),
        ([[Fraction(cell, 10) for cell in row] for row in LO_SHU], "compose:3", "normal square"),
        (LO_SHU, 90, "ops must be"),
        (LO_SHU, None, "ops must be"),
        (LO_SHU, b"transpose", "ops must be"),
        (LO_SHU, ["transpose"], "an argument of its own"),
        (COUNTING, "make_magic", "one sum"),
        ([[1] * 9] * 9, "make_magic", "up to 8"),
    ],
)
def test_refusals(square, operation, words):
    with pytest.raises((NotApplicable, NoSuchSquare), match=words):
        transform(square, operation)
