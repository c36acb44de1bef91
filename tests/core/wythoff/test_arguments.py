"""Each public function checks what it is given, and can be stopped."""

from fractions import Fraction

import numpy as np
import pytest

from queensquare.core import Refusal
from queensquare.core.cancellation import Cancelled, cancelled_when
from queensquare.core.wythoff.board import queen_board
from queensquare.core.wythoff.explanation import explain_position
from queensquare.core.wythoff.levels import choose_move
from queensquare.core.wythoff.losing_pairs import losing_pairs
from queensquare.core.wythoff.moves import Piles
from queensquare.core.wythoff.play import analyse, analyse_batch, perfect_line
from queensquare.core.wythoff.review import review_game
from queensquare.core.wythoff.sums import analyse_sum

A, B = 3390611497, 5486124645  # a losing pair, whose squares wrap in 64 bits
RULE = {"misere": False, "tolerance": 0}
CALLS = {
    analyse: {"a": A, "b": B, **RULE},
    perfect_line: {"a": A, "b": B, **RULE},
    explain_position: {"a": A, "b": B, **RULE},
    choose_move: {"a": A, "b": B, "level": 2, "seed": 2**62, "misere": True, "tolerance": 1000},
    losing_pairs: {"start": 2**63 - 2, "count": 3, "explain": True, **RULE},
    analyse_batch: {"positions": [[A, B], [B, 0]], "misere": True, "tolerance": 7},
    review_game: {"positions": [[A + 1, B + 1], [A, B]], **RULE},
    analyse_sum: {"positions": [[3, 40], [7, 7]]},
    queen_board: {"a": range(A, A + 2), "b": range(B, B + 2), "show": "remoteness", **RULE},
}
BAD = {
    int: [-1, np.int8(-1), 2.0, 0.5, "3", None, True, Fraction(3), [1], np.array([1, 2])],
    bool: ["false", None, 2, [], np.array([True, False])],
    str: ["Grundy", 1, ["grundy"]],
    range: [range(0), range(-1, 3), range(0, 6, 2), (0, 3), 5, None],
    list: [
        None,
        5,
        "",
        "12",
        [1, 2],
        [(1,)],
        [(1, 2, 3)],
        ["12"],
        [b"12"],
        [{1, 2}],
        [{1: 1, 2: 2}],
    ]
    + [[(1, -2)], [(1.0, 2)], [(True, 2)], [Piles(-1, 0)], np.ones((2, 2)), np.array(3)],
}
every_call = pytest.mark.parametrize("function", CALLS, ids=lambda function: function.__name__)


def result(function, arguments):
    found = function(**arguments)
    return [next(found), next(found)] if function is perfect_line else found


@every_call
def test_numpy_values_work_as_pythons_do(function):
    convert = {
        int: np.int64,
        bool: np.bool_,
        list: np.array,
        str: np.str_,
        range: lambda same: same,
    }
    converted = {name: convert[type(value)](value) for name, value in CALLS[function].items()}
    assert repr(result(function, converted)) == repr(result(function, CALLS[function]))


@every_call
def test_a_bad_argument_is_refused_by_name_at_the_call(function):
    for name, good in CALLS[function].items():
        for bad in BAD[type(good)]:
            if name == "seed" and type(bad) in (int, np.int8):
                continue  # a seed may be negative
            with pytest.raises(Refusal, match=f"^{name}") as refusal:
                function(**CALLS[function] | {name: bad})
            assert refusal.value.facts["parameter"] == name


def test_positions_take_the_forms_that_answers_and_bodies_have():
    forms = [(3, 5), [3, 5], Piles(3, 5), {"a": 3, "b": 5}, (np.uint8(3), np.uint64(5))]
    assert analyse_batch(forms) == [analyse(3, 5)] * 5
    with pytest.raises(Refusal, match=r"positions\[5\].b must be at least 0") as refusal:
        analyse_batch([*forms, (3, -5)])
    assert refusal.value.facts["index"] == 5


@pytest.mark.parametrize(
    ("function", "changes", "message"),
    [
        pytest.param(choose_move, {"level": 11}, "at most 10", id="level too high"),
        pytest.param(
            explain_position, {"tolerance": 1}, "tolerance of 0", id="explanation with a tolerance"
        ),
        pytest.param(
            losing_pairs, {"tolerance": 1}, "tolerance of 0", id="explained pairs with a tolerance"
        ),
        pytest.param(
            queen_board,
            {"show": "grundy", "tolerance": 1},
            "tolerance of 0",
            id="Grundy with a tolerance",
        ),
        pytest.param(
            queen_board,
            {"show": "grundy", "misere": True},
            "normal play only",
            id="Grundy in misere play",
        ),
        pytest.param(queen_board, {"show": "grundy"}, "too far", id="Grundy far from the corner"),
        pytest.param(review_game, {"positions": []}, "at least the start", id="empty game"),
        pytest.param(
            analyse_sum, {"positions": [(1, 4096)]}, "at most 4095", id="pile too large for a sum"
        ),
    ],
)
def test_what_makes_no_sense_is_refused(function, changes, message):
    with pytest.raises(Refusal, match=message):
        function(**CALLS[function] | changes)


@pytest.mark.parametrize(
    "work",
    [
        pytest.param(lambda: analyse_batch([(1, 2)] * 1000), id="batch"),
        pytest.param(lambda: losing_pairs(0, 1000), id="pairs"),
        pytest.param(lambda: review_game([(k, 0) for k in range(1000, 0, -1)]), id="review"),
        pytest.param(lambda: queen_board(range(1000), range(1)), id="losing cells"),
        pytest.param(lambda: queen_board(range(9), range(9), show="remoteness"), id="remoteness"),
        pytest.param(lambda: queen_board(range(9), range(9), show="grundy"), id="Grundy values"),
    ],
)
def test_long_work_stops_midway_when_cancelled(work):
    checkpoints = iter(range(3))
    with pytest.raises(Cancelled), cancelled_when(lambda: next(checkpoints, None) is None):
        work()
