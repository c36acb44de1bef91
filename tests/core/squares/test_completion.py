import random
from itertools import product

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from queensquare.core.errors import OverLimit
from queensquare.core.squares import order4
from queensquare.core.squares.completion import beam, cpsat, lattice, strategy, weighing
from queensquare.core.squares.completion.search import complete
from queensquare.core.squares.completion.task import Task
from queensquare.core.squares.construction.square import magic_square
from tests.known_squares import DURER, LO_SHU, SAGRADA_FAMILIA, rows
from tests.naive import squares as naive

PATIENT = 60  # seconds: these tests are about answers, not about speed


def empty(n):
    return [[None] * n for _ in range(n)]


def fits(partial, square):
    pairs = zip(naive.cells(partial), naive.cells(square), strict=True)
    return all(clue in (None, cell) for clue, cell in pairs)


def solved(partial, **options):
    result = complete(partial, timeout=PATIENT, **options)
    assert (result.status, result.square) == ("solved", result.solutions[0])
    assert len(set(map(str, result.solutions))) == len(result.solutions)
    for square in result.solutions:
        assert naive.magic(square) and fits(partial, square)
        assert result.numbers != "normal" or naive.normal(square)
        assert result.numbers == "any" or (naive.distinct(square) and min(naive.cells(square)) > 0)
    return result


def test_a_school_square_with_other_numbers():
    result = solved(rows("_ _ 12/_ 10 _/_ 18 _"))
    assert (result.numbers, result.exhaustive) == ("distinct", True)
    assert result.square == rows("16 2 12/6 10 14/8 18 4")


@pytest.mark.parametrize("top", [[25, 12, 19, 87], [4, 7, 12, 15], [1, 20, 30, 10**12]])
def test_a_birthday_square(top):
    assert solved([top, *empty(4)[1:]]).numbers == "distinct"


def test_a_birthday_with_a_repeated_number():
    assert solved([[12, 12, 19, 87], *empty(4)[1:]], limit=5).numbers == "any"


# With 1..9 in the centre, 48 blanks must add up to 2,832, and 34..81 give only 2,760.
@pytest.mark.parametrize(("step", "numbers"), [(9, "normal"), (1, "distinct")])
def test_order_nine_with_a_block_fixed(step, numbers):
    partial = empty(9)
    for r, c in product(range(3), repeat=2):
        partial[3 + r][3 + c] = step * LO_SHU[r][c]
    assert solved(partial).numbers == numbers


@pytest.mark.parametrize(
    ("n", "numbers"), [(1, "normal"), (2, "any"), (6, "normal"), (30, "normal")]
)
def test_empty_grids(n, numbers):
    assert solved(empty(n), limit=1 + (n > 1)).numbers == numbers


@pytest.mark.parametrize(("square", "numbers"), [(DURER, "normal"), (SAGRADA_FAMILIA, "any")])
def test_full_grids(square, numbers):
    result = solved(square)
    assert (result.numbers, result.exhaustive) == (numbers, True)


@pytest.mark.parametrize(("limit", "count", "exhaustive"), [(100, 8, True), (7, 7, False)])
def test_the_eight_squares_of_order_three(limit, count, exhaustive):
    result = solved(empty(3), limit=limit)
    assert (len(result.solutions), result.exhaustive) == (count, exhaustive)


@pytest.mark.parametrize(("n", "kept"), [(9, 0.1), (9, 0.45), (14, 0.2), (20, 0.85)])
@pytest.mark.parametrize("step", [1, 1001])
def test_blanked_squares(n, kept, step):
    chance = random.Random(n)
    square = magic_square(n, seed=9, step=step).cells().tolist()
    solved([[cell if chance.random() < kept else None for cell in row] for row in square])


@pytest.mark.parametrize(
    ("n", "require"),
    [(4, ["pandiagonal"]), (7, ["associative"]), (5, ["pandiagonal", "associative"])],
)
def test_requirements(n, require):
    partial = naive.changed(empty(n), [(0, 2, 2)])
    for square in solved(partial, require=require, limit=3).solutions:
        assert all(naive.PROPERTIES[name](square) for name in require)


def test_a_given_sum():
    result = solved(empty(4), magic_constant=101)
    assert (result.numbers, sum(result.square[0])) == ("distinct", 101)


def test_zero_is_a_blank_only_among_normal_numbers():
    partial = rows("0 9 2/3 5 7/8 1 6")
    assert complete(partial, numbers="normal").square == LO_SHU
    assert complete(partial).status == "impossible"


@pytest.mark.parametrize(
    ("partial", "options", "reason"),
    [
        (rows("5 _ _/_ 5 _/_ _ _"), {"numbers": "distinct"}, "5 is both at row 0, column 0 and"),
        (rows("1 2 3/_ _ _/_ _ _"), {"numbers": "normal"}, "Row 0 sums to 6, but every line"),
        (rows("1 2 3/4 5 6/_ _ _"), {}, "Row 1 sums to 15, but row 0 sums to 6"),
        (rows("10 _ _/_ _ _/_ _ _"), {"numbers": "normal"}, "outside 1..9"),
        (rows("-1 _ _/_ _ _/_ _ _"), {"numbers": "distinct"}, "not positive"),
        (empty(6), {"numbers": "normal", "require": ["pandiagonal"]}, "4k+2 is pandiagonal"),
        (empty(3), {"numbers": "normal", "magic_constant": 18}, "sums to 15, not 18"),
        ([[22, 12, 18, 87], *empty(4)[1:]], {"require": ["pandiagonal"]}, "square pandiagonal"),
        (empty(3), {"magic_constant": 20}, "three times its centre"),
        (empty(2), {"numbers": "distinct"}, "force the same number"),
        (empty(4), {"numbers": "normal", "require": ["pandiagonal", "associative"]}, "the same"),
        (
            naive.changed(empty(4), [(0, 0, 1), (0, 1, 2)]),
            {"numbers": "distinct", "magic_constant": 9},
            "at least 7",
        ),
        # The two cells that face a corner add up to twice that corner, whatever the constant.
        (rows("1 _ _/_ _ _/_ _ _"), {"numbers": "distinct"}, "A complete search"),
    ],
)
def test_impossible_comes_with_its_reason(partial, options, reason):
    result = complete(partial, timeout=PATIENT, **options)
    assert (result.status, result.square, result.solutions) == ("impossible", None, [])
    assert reason in result.reason


def test_running_out_of_time_is_unknown():
    result = complete(naive.changed(empty(20), [(0, 0, 7), (0, 1, 8)]), timeout=0)
    assert (result.status, result.numbers, result.exhaustive) == ("unknown", "normal", False)


def test_a_bound_on_the_cells_never_makes_a_search_exhaustive():
    result = solved(rows("3 _ _/_ _ _/_ _ _"), numbers="distinct", limit=1000)
    assert not result.exhaustive and len(result.solutions) > 100


def test_clues_too_large_are_refused():
    with pytest.raises(OverLimit):
        complete(rows(f"{10**12 + 1} _ _/_ _ _/_ _ _"))


def order_three(reach):
    """Every magic 3×3 with a centre and steps up to `reach`, by Lucas's formula."""
    steps = range(-reach, reach + 1)
    for c, a, b in product(steps, repeat=3):
        yield [[c + a, c - a - b, c + b], [c - a + b, c, c + a - b], [c - b, c + a + b, c - a]]


ORDER_THREE = list(order_three(20))


@given(st.dictionaries(st.integers(0, 8), st.integers(1, 10), min_size=1, max_size=3))
def test_order_three_equals_lucas(clues):
    partial = [[clues.get(3 * r + c) for c in range(3)] for r in range(3)]
    fitting = [s for s in ORDER_THREE if all(s[k // 3][k % 3] == v for k, v in clues.items())]
    positive = [s for s in fitting if naive.distinct(s) and min(naive.cells(s)) > 0]
    for numbers, known in [("any", fitting), ("distinct", positive)]:
        result = complete(partial, numbers=numbers, limit=12, timeout=PATIENT)
        assert result.status == "solved" or (result.status == "impossible" and not known)
        if result.exhaustive:
            assert all(square in result.solutions for square in known)
        else:
            assert len(result.solutions) == 12


@pytest.fixture(scope="module")
def all_of_order_four():
    entries = order4.catalog(True, None, None, 0, 880).squares
    return [square for entry in entries for square in naive.symmetries(entry.square)]


@given(st.dictionaries(st.integers(0, 15), st.integers(1, 16), min_size=3, max_size=4))
def test_each_complete_search_equals_the_catalog(all_of_order_four, clues):
    task = Task(4, tuple(map(clues.get, range(16))))
    partial = task.filled([None] * 16)
    expected = sorted(square for square in all_of_order_four if fits(partial, square))
    result = complete(partial, numbers="normal", limit=1000, timeout=PATIENT)
    assert (sorted(result.solutions), result.exhaustive) == (expected, True)

    found, exhaustive = cpsat.search(task, range(34, 35), 16, 1000, PATIENT)
    assert (sorted(map(task.filled, found)), exhaustive) == (expected, True)
    if len(set(task.clues)) == len(task.clues):
        pool = np.array(task.unused)
        assert not (expected and weighing.falls_short(*task.equations(34), pool))
        found, exhaustive = beam.search(*task.equations(34), pool, 10**5, lambda: False)
        assert (sorted(map(task.filled, found.tolist())), exhaustive) == (expected, True)


@pytest.mark.parametrize(
    ("n", "require", "free"), [(3, [], 3), (4, [], 8), (5, ["pandiagonal"], 9)]
)
def test_the_lattice_has_the_known_dimension(n, require, free):
    assert len(lattice.solve(Task(n, (None,) * n * n, frozenset(require)), None).parameters) == free


def test_a_wrong_filling_is_never_sent(monkeypatch):
    monkeypatch.setattr(strategy, "search", lambda *_: iter([([tuple(range(1, 10))], True)]))
    with pytest.raises(AssertionError, match="wrongly"):
        complete(empty(3))
