from decimal import Decimal
from fractions import Fraction

import numpy as np
import pytest

from queensquare.core import complete, magic_square, puzzle, verify
from queensquare.core.errors import NotApplicable, NotASquare, OverLimit
from tests.known_squares import LO_SHU, rows
from tests.naive.completion import empty

PARTIAL = rows("4 9 _/_ _ _/_ _ _")


@pytest.mark.parametrize(
    ("square", "options"),
    [
        pytest.param(
            np.array(PARTIAL),
            {"limit": np.int8(2), "timeout": np.float32(9), "explain": np.True_},
            id="NumPy options",
        ),
        pytest.param(
            np.array(rows("4 9 0/0 0 0/0 0 0"), dtype=np.uint8),
            {"numbers": np.str_("normal")},
            id="zeros in an array",
        ),
        pytest.param(
            np.ma.masked_less(LO_SHU, 4),
            {"magic_constant": np.int8(15), "timeout": Decimal(9)},
            id="masked array",
        ),
        pytest.param(
            [[np.int8(4), np.uint64(9), None], *empty(3)[1:]],
            {"require": "associative"},
            id="NumPy cells",
        ),
        pytest.param(
            tuple(map(tuple, PARTIAL)),
            {"require": iter(["associative"])},
            id="tuples and an iterator",
        ),
        pytest.param(PARTIAL, {"values": np.arange(1, 10, dtype=np.int8)}, id="values in an array"),
        pytest.param(PARTIAL, {"values": range(1, 10), "require": ""}, id="values in a range"),
        pytest.param(
            PARTIAL, {"start": np.int8(9), "step": np.int8(-1)}, id="NumPy start and step"
        ),
    ],
)
def test_arguments_in_other_types(square, options):
    result = complete(square, **options)
    assert result.square == LO_SHU
    assert {type(cell) for row in result.square for cell in row} == {int}


def test_numpy_integers_do_not_wrap():
    result = complete(empty(3), start=np.int8(100), step=np.int8(100))
    assert sum(result.square[0]) == 1500


def test_a_built_square():
    assert complete(magic_square(4)).square == magic_square(4).cells().tolist()


@pytest.mark.parametrize(
    "square",
    [
        *(None, 3, "1", [], [[]], [1], ["1"], [[1, 2]], [[1, 2], [3]], [{1}], {(1,): 1}, [[[1]]]),
        *([[0.5]], [[1.0]], [["1"]], [[True]], [[Decimal("NaN")]], np.ones((2, 2)), np.array(1)),
    ],
    ids=repr,
)
def test_what_is_no_square(square):
    with pytest.raises(NotASquare):
        complete(square)


BAD = {
    "numbers": ["given", "Normal", "", 1, ["any"]],
    "magic_constant": [15.0, "15", True],
    "require": ["bordered", ["magic"], 5, None, [None], "gnomon"],
    "limit": [0, -1, 1.5, "2", None, True],
    "timeout": [-1, float("nan"), float("inf"), 10**400, Decimal("NaN"), "5", None, True, 1j],
    "start": [0.5, "1"],
    "step": [0, Fraction(0), 0.5],
    "values": ["123456789", 9, [1, 2], [], [0.5] * 9, [None] * 9],
    "explain": ["false", None],
}


@pytest.mark.parametrize(
    ("name", "value"),
    [(name, value) for name in BAD for value in BAD[name]],
    ids=lambda v: f"{v!r:.20}",
)
def test_a_bad_argument_is_named(name, value):
    with pytest.raises(NotApplicable) as refusal:
        complete(PARTIAL, **{name: value})
    assert refusal.value.facts == {"parameter": name}


@pytest.mark.parametrize(
    "options",
    [
        pytest.param({"numbers": "any", "start": 0}, id="numbers and start"),
        pytest.param({"values": range(9), "step": 1}, id="values and step"),
        pytest.param({"values": range(9), "numbers": "any"}, id="values and numbers"),
    ],
)
def test_the_numbers_are_said_in_one_way(options):
    with pytest.raises(NotApplicable, match="both say which numbers"):
        complete(PARTIAL, **options)


@pytest.mark.parametrize(
    ("clue", "options"),
    [
        pytest.param(10**12 + 1, {}, id="clue"),
        pytest.param(1, {"magic_constant": -(10**12) - 1}, id="sum"),
        pytest.param(1, {"step": 10**12}, id="step"),
        pytest.param(10**12, {"magic_constant": Fraction(1, 2)}, id="clue times the denominator"),
    ],
)
def test_numbers_too_large_are_refused(clue, options):
    with pytest.raises(OverLimit):
        complete([[clue, None], [None, None]], **options)


def test_a_result_that_has_a_square_is_a_grid_and_a_set_of_clues():
    made = puzzle(3)
    assert complete(made).square == made.solution and verify(complete(made), clues=made)
    assert verify(made.solution[::-1], clues=made).faults[0].kind == "clue"


def test_what_is_no_square_is_refused_by_its_type():
    with pytest.raises(NotASquare, match="not Verdict"):
        complete(verify([[1]]))
