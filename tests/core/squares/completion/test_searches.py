"""Each search that may say "there are no others", against a twin that tries everything."""

import random
from fractions import Fraction
from itertools import islice, product

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from queensquare.core import complete
from queensquare.core.squares import order4
from queensquare.core.squares.completion import lattice
from queensquare.core.squares.completion.lattice import FIXED
from queensquare.core.squares.completion.searches import (
    backtracking,
    beam,
    fixed_numbers,
    free_numbers,
    weighted_sums,
)
from queensquare.core.squares.completion.searches.simplex import Tableau
from queensquare.core.squares.completion.uniqueness import is_unique
from queensquare.core.squares.question import Question
from tests.completing import checked, solved
from tests.known_squares import DURER, LO_SHU, SAGRADA_FAMILIA, rows
from tests.naive import completion as twin
from tests.naive import squares as naive

ORDER_THREE = list(twin.order_three(20))


def outcome(question, reports):
    """All that a search finds, and whether it says that that is all."""
    reports = list(reports)
    return sorted(question.filled(each) for found, _ in reports for each in found), reports[-1][1]


def question_of(partial, **options):
    return Question(len(partial), tuple(naive.cells(partial)), **options)


@pytest.fixture
def cpsat():
    return pytest.importorskip("queensquare.core.squares.completion.searches.cpsat")


@pytest.fixture(scope="module")
def all_of_order_four():
    entries = order4.catalog(True, None, None, 0, 880).squares
    return [square for entry in entries for square in naive.symmetries(entry.square)]


@settings(max_examples=25)
@given(st.dictionaries(st.integers(0, 8), st.integers(1, 10), min_size=1, max_size=3))
def test_order_three_equals_lucas(clues):
    partial = [[clues.get(3 * r + c) for c in range(3)] for r in range(3)]
    fitting = [s for s in ORDER_THREE if all(s[k // 3][k % 3] == v for k, v in clues.items())]
    positive = [s for s in fitting if naive.distinct(s) and min(naive.cells(s)) > 0]
    for numbers, known in [("any", fitting), ("distinct", positive)]:
        result = checked(partial, numbers=numbers, limit=12)
        assert result.status == "solved" or (result.status == "impossible" and not known)
        if result.exhaustive:
            assert all(square in result.solutions for square in known)
        else:
            assert len(result.solutions) == 12


@pytest.mark.parametrize("seed", range(25))
def test_each_complete_search_equals_the_catalog(all_of_order_four, cpsat, seed):
    chance = random.Random(seed)
    clues = dict(
        zip(chance.sample(range(16), 3 + seed % 2), chance.sample(range(1, 17), 4), strict=False)
    )
    question = Question(4, tuple(map(clues.get, range(16))))
    partial = question.filled([None] * 16)
    expected = sorted(square for square in all_of_order_four if twin.fits(partial, square)), True
    result = checked(partial, numbers="normal", limit=1000)
    assert (sorted(result.solutions), result.exhaustive) == expected

    equations = *question.equations(34), np.array(question.unused)
    assert outcome(question, cpsat.search(question, range(34, 35), 1000)) == expected
    assert outcome(question, beam.search(*equations, 10**5)) == expected
    assert outcome(question, beam.search(*equations, 20, backtrack=True)) == expected
    assert not outcome(question, beam.search(*equations, 1))[1] or len(expected[0]) < 2
    assert is_unique(question) == (len(expected[0]) == 1)
    assert not (expected[0] and weighted_sums.prove_impossible(*equations))
    # Only 1..16 are small enough for this sum, which the search is not told.
    free = question_of(partial, numbers="distinct", asked_sum=34)
    if seed % 2 and (solutions := lattice.solve(free)) and solutions.denominator == 1:
        assert outcome(free, backtracking.search(free, solutions)) == expected


@pytest.mark.parametrize("seed", range(12))
def test_numbers_with_repeats_and_gaps_equal_backtracking(cpsat, seed):
    chance = random.Random(seed)
    times = chance.choice([0, 1, 256, 10**9])
    cells = [
        a + times * b for a, b in zip(naive.cells(SAGRADA_FAMILIA), naive.cells(DURER), strict=True)
    ]
    given = chance.sample(range(16), 5)
    question = Question(
        4,
        tuple(v if i in given else None for i, v in enumerate(cells)),
        numbers="given",
        given=tuple(sorted(cells)),
    )
    partial = question.filled([None] * 16)
    expected = twin.arrangements(partial, cells), True
    result = solved(partial, values=cells, limit=1000)
    assert (sorted(result.solutions), result.exhaustive) == expected
    constants = range(question.constant, question.constant + 1)
    assert outcome(question, cpsat.search(question, constants, 1000)) == expected


# Every completion of these has a cell, or a sum, far above all the clues.
@pytest.mark.parametrize(
    ("partial", "constant", "largest"),
    [("_ _ _/_ _ _/_ 1 _", 300, 199), ("_ 1 _/3 _ _/_ _ _", 3 * 10**11, 2 * 10**11 - 1)],
)
def test_no_bound_on_the_cells_hides_a_solution(cpsat, partial, constant, largest):
    question = question_of(rows(partial), numbers="distinct", asked_sum=constant)
    by_cpsat = outcome(question, cpsat.search(question, range(constant, constant + 1), 1000))
    assert by_cpsat == outcome(question, backtracking.search(question, lattice.solve(question)))
    assert by_cpsat[1] and max(naive.cells(by_cpsat[0][0])) == largest


ONE_LARGE_CELL = rows("_ 11 22 33 44" + "/_ _ _ _ _" * 4)


def test_a_cell_may_take_nearly_the_whole_sum(cpsat):
    question = question_of(ONE_LARGE_CELL, numbers="distinct", asked_sum=2000)
    [square], _ = outcome(question, cpsat.search(question, range(2000, 2001), 1))
    assert square[0][0] == 1890


def test_cpsat_proves_nothing_of_constants_that_it_did_not_try(cpsat):
    question = question_of(twin.empty(3), numbers="distinct")
    assert outcome(question, cpsat.search(question, range(1, 15), 1)) == ([], False)


def test_a_bound_on_the_cells_never_makes_a_search_exhaustive():
    result = solved(rows("3 _ _/_ _ _/_ _ _"), numbers="distinct", limit=300)
    assert (len(result.solutions), result.exhaustive) == (300, False)


def test_backtracking_goes_on_where_cells_have_no_bound():
    question = question_of(rows("2 _ _/_ _ _/_ _ _"), numbers="distinct")
    reports = list(islice(backtracking.search(question, lattice.solve(question)), 300))
    assert not any(exhaustive for _, exhaustive in reports)
    assert max(max(each) for found, _ in reports for each in found) > 200


def test_weighted_sums_allow_for_one_large_number():
    assert solved(ONE_LARGE_CELL, numbers="distinct", magic_constant=2000).square[0][0] == 1890


@settings(max_examples=200)
@given(st.lists(st.tuples(*[st.integers(-4, 4)] * 3), max_size=4))
def test_linear_programming_equals_trying_every_corner(extra):
    rows = [(1, 0, 5), (-1, 0, 5), (0, 1, 5), (0, -1, 5), *extra]
    corners = [
        (Fraction(b * f - c * e, a * e - b * d), Fraction(c * d - a * f, a * e - b * d))
        for (a, b, c), (d, e, f) in product(rows, repeat=2)
        if a * e != b * d
    ]
    inside = [v for x, y in corners if min(v := [a * x + b * y + c for a, b, c in rows]) >= 0]
    tableau = Tableau(
        [{k: v for k, v in zip((0, 1, FIXED), row, strict=True) if v} for row in rows]
    )
    assert tableau.make_feasible() == bool(inside)
    for i, values in enumerate(zip(*inside, strict=True)):
        assert (tableau.least(i), tableau.most(i)) == (-(-min(values) // 1), max(values) // 1)


@pytest.mark.parametrize(
    ("n", "require", "free"), [(3, [], 3), (4, [], 8), (4, ["gnomon"], 7), (5, ["pandiagonal"], 9)]
)
def test_the_lattice_has_the_known_dimension(n, require, free):
    question = question_of(twin.empty(n), require=frozenset(require), numbers="any")
    assert len(lattice.solve(question).parameters) == free


def mapped(square, change):
    return [[change(cell) for cell in row] for row in square]


NO_GNOMON = rows("1 2 16 15/13 14 4 3/12 7 9 6/8 11 5 10")


# Each of these fails one part of the check, and no other.
@pytest.mark.parametrize(
    ("wrong", "options"),
    [
        pytest.param(rows("4 9 2/8 1 6/3 5 7"), {}, id="not magic"),
        pytest.param(LO_SHU, {"numbers": "any", "magic_constant": 18}, id="wrong sum"),
        pytest.param(
            mapped(LO_SHU, lambda cell: 2 * cell - 5), {"numbers": "normal"}, id="not normal"
        ),
        pytest.param(LO_SHU, {"values": [4, 5, 6] * 3}, id="not the values"),
        pytest.param(
            mapped(LO_SHU, lambda cell: cell - 1), {"numbers": "distinct"}, id="not positive"
        ),
        pytest.param(SAGRADA_FAMILIA, {"numbers": "distinct"}, id="not distinct"),
        pytest.param(DURER, {"require": "pandiagonal"}, id="not pandiagonal"),
        pytest.param(NO_GNOMON, {"require": "associative"}, id="not associative"),
        pytest.param(NO_GNOMON, {"require": "gnomon"}, id="not gnomon"),
    ],
)
def test_a_wrong_filling_is_never_sent(monkeypatch, wrong, options):
    for module, name in (
        (fixed_numbers, "search"),
        (free_numbers, "distinct"),
        (free_numbers, "any_numbers"),
    ):
        monkeypatch.setattr(module, name, lambda *_: iter([([tuple(naive.cells(wrong))], True)]))
    with pytest.raises(AssertionError, match="wrongly"):
        complete(twin.empty(len(wrong)), **options)
