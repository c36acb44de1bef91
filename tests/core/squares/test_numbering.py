"""Start, step and sum: near the edges of machine words, not whole, and of the wrong kind."""

import inspect
from decimal import Decimal
from fractions import Fraction

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from queensquare.core.errors import NotApplicable
from queensquare.core.squares.construction.methods import METHODS, list_methods
from queensquare.core.squares.construction.square import magic_square
from queensquare.core.squares.order4 import order4_catalog, order4_patterns
from queensquare.core.squares.puzzles import puzzle
from queensquare.core.squares.rational import as_text
from queensquare.core.squares.verdict import verify
from queensquare.core.squares.worksheets import worksheet
from tests.naive import building
from tests.naive import squares as naive

EDGES = st.builds(
    lambda edge, sign, offset: sign * edge + offset,
    st.sampled_from([0, 2**31, 2**32, 2**63, 2**64, 10**90]),
    st.sampled_from([1, -1]),
    st.integers(-3, 3),
)


@pytest.mark.parametrize("method", METHODS)
@given(data=st.data())
def test_arithmetic_is_exact_near_the_edges_of_words(method, data):
    # At these orders n² passes 2³¹, 2³², 2⁶³ and 2⁶⁴.
    around = data.draw(st.sampled_from([8, 46_341, 65_536, 3_037_000_500, 2**32, 10**20]))
    n = data.draw(st.sampled_from(METHODS[method].orders.nearest(around)))
    n = min(n, 9) if METHODS[method].orders.largest else n
    top, left = (data.draw(st.sampled_from([0, n // 2 - 1, n - 2])) for _ in range(2))
    window = range(top, top + 2), range(left, left + 2)
    # The first cell is near an edge, and so is the last cell or the step.
    start, other = data.draw(EDGES), data.draw(EDGES)
    step = data.draw(st.sampled_from([1, -1, other, (other - start) // (n * n - 1)])) or 2

    if recipe := METHODS[method].recipe:
        row, col = (np.array(span, dtype=object) for span in window)
        normal = recipe.formula(n, row[:, None], col[None, :]).tolist()
    else:
        normal = magic_square(n, method).cells(*window).tolist()
    square = magic_square(n, method, start=start, step=step)
    expected = [[start + (cell - 1) * step for cell in row] for row in normal]
    assert square.cells(*window).tolist() == expected
    assert 2 * square.magic_constant == n * (2 * start + (n * n - 1) * step)


def test_values_that_fit_a_word_when_their_count_does_not():
    square = magic_square(4 * 10**9, start=-9 * 10**18)
    assert square.cells(range(1), range(2)).tolist() == [[-9 * 10**18, 7 * 10**18 - 2]]


NUMBERS = (
    st.integers(-99, 99)
    | EDGES
    | st.fractions(max_denominator=60)
    | st.decimals(-(10**35), 10**35, places=3)
)


def exact(grid):
    return [[Fraction(cell) for cell in row] for row in grid.tolist()]


@given(st.sampled_from([1, 3, 4, 6]), NUMBERS, NUMBERS.filter(bool))
def test_fractions_and_decimals_are_exact(n, start, step):
    square = magic_square(n, start=start, step=step)
    normal = magic_square(n).cells().tolist()
    expected = [[Fraction(start) + (cell - 1) * Fraction(step) for cell in row] for row in normal]
    assert exact(square.cells()) == expected
    assert square.magic_constant == sum(expected[0])
    assert square.bounds == (min(naive.cells(expected)), max(naive.cells(expected)))
    scaled = square.scaled()
    assert (
        exact(scaled.numerators.astype(object) * Fraction(1, scaled.scale.denominator)) == expected
    )


@given(st.sampled_from([1, 3, 4, 6, 21]), NUMBERS, st.none() | NUMBERS.filter(bool))
def test_any_sum(n, constant, step):
    square = magic_square(n, magic_constant=constant, step=step)
    cells = exact(square.cells())
    assert naive.magic(cells) and sum(cells[0]) == constant == square.magic_constant
    assert square.bounds == (min(naive.cells(cells)), max(naive.cells(cells)))
    uneven = [gap for gap in building.gaps(cells) if gap != abs(Fraction(step or 1))]
    assert uneven == ([2] if square.method == "random" else [])


@pytest.mark.parametrize(
    ("n", "options", "method", "first_row", "constant"),
    [
        pytest.param(4, {"magic_constant": 50}, "diagonal", "5 19 18 8", "50", id="whole start"),
        pytest.param(
            4,
            {"magic_constant": Decimal("50.0")},
            "diagonal",
            "5 19 18 8",
            "50",
            id="whole sum written as a decimal",
        ),
        pytest.param(
            4,
            {"magic_constant": 51, "step": 1},
            "diagonal",
            "5.25 19.25 18.25 8.25",
            "51",
            id="a step rules out a gap",
        ),
        pytest.param(
            4,
            {"magic_constant": 51, "method": "matlab"},
            "matlab",
            "20.25 6.25 7.25 17.25",
            "51",
            id="a method rules out a gap",
        ),
        pytest.param(
            4,
            {"magic_constant": Fraction(69, 2)},
            "diagonal",
            "9/8 121/8 113/8 33/8",
            "69/2",
            id="sum written as a fraction",
        ),
        pytest.param(3, {"magic_constant": 16}, "siamese", "25/3 4/3 19/3", "16", id="thirds"),
        pytest.param(
            3, {"magic_constant": 0, "step": -2}, "siamese", "-6 8 -2", "0", id="negative step"
        ),
        pytest.param(
            3,
            {"magic_constant": Fraction(21, 5), "step": Decimal("0.1")},
            "siamese",
            "17/10 1 3/2",
            "21/5",
            id="fraction and decimal",
        ),
        pytest.param(
            3,
            {"start": Decimal("0.1"), "step": Decimal("0.10")},
            "siamese",
            "0.8 0.1 0.6",
            "1.5",
            id="decimals",
        ),
        pytest.param(
            3,
            {"start": Decimal("0.5"), "step": Fraction(1)},
            "siamese",
            "15/2 1/2 11/2",
            "27/2",
            id="whole step written as a fraction",
        ),
        pytest.param(
            1, {"start": 2, "step": Fraction(1, 2)}, "siamese", "2", "2", id="order 1 takes no step"
        ),
    ],
)
def test_the_numbers_and_their_notation(n, options, method, first_row, constant):
    square = magic_square(n, **options)
    assert " ".join(map(as_text, square.cells().tolist()[0])) == first_row
    assert (square.method, as_text(square.magic_constant)) == (method, constant)


def test_whole_cells_are_machine_words_however_they_were_written():
    square = magic_square(3, start=Fraction(4, 2), step=Decimal("3.0"))
    assert square.cells().dtype == np.int32
    assert {type(square.start), type(square.step), type(square.magic_constant)} == {int}


def test_numpy_integers_are_exact():
    assert magic_square(np.int64(3_000_001)).magic_constant == 13500013500006000001
    square = magic_square(np.int8(5), start=np.int64(2**63 - 1), step=np.uint8(9), seed=np.int16(3))
    expected = magic_square(5, start=2**63 - 1, step=9, seed=3)
    assert square.cells().tolist() == expected.cells().tolist()
    assert puzzle(np.int8(12), seed=np.uint64(7)) == puzzle(12, seed=7)
    assert worksheet(np.int8(4), count=np.int8(2), step=np.int8(99)) == worksheet(
        4, count=2, step=99
    )
    assert order4_catalog(offset=np.int8(100), limit=np.int8(100)) == order4_catalog(offset=100)


GOOD = {
    magic_square: {"order": 4},
    magic_square(4).cells: {},
    list_methods: {},
    order4_catalog: {},
    order4_patterns: {},
    puzzle: {"order": 4},
    worksheet: {"order": 4},
}
OUT_OF_RANGE = [
    (magic_square, "step", Decimal("0.0")),
    (list_methods, "order", 0),
    (order4_catalog, "offset", -1),
    (order4_catalog, "limit", 0),
    (order4_catalog, "dudeney_type", "XIII"),
    (order4_patterns, "kind", "all"),
    (puzzle, "difficulty", "medium"),
    (worksheet, "count", 0),
    (worksheet, "start", range(3, 3)),
    (worksheet, "step", range(1)),
    (worksheet, "step", 0),
]


@pytest.mark.parametrize("function", GOOD, ids=lambda function: function.__name__)
@pytest.mark.parametrize("bad", [0.5, 4.0, True, [4], b"4", slice(2), Decimal("NaN")], ids=repr)
def test_an_argument_of_the_wrong_kind_is_refused_by_name(function, bad):
    for name in inspect.signature(function).parameters:
        with pytest.raises(NotApplicable, match=f"^{name} must be"):
            function(**GOOD[function] | {name: bad})


@pytest.mark.parametrize(("function", "name", "bad"), OUT_OF_RANGE)
def test_an_argument_out_of_range_is_refused_by_name(function, name, bad):
    with pytest.raises(NotApplicable) as refusal:
        function(**GOOD[function] | {name: bad})
    assert refusal.value.facts == {"parameter": name}


def test_a_start_and_a_sum_exclude_each_other():
    with pytest.raises(NotApplicable, match="not both"):
        magic_square(3, start=1, magic_constant=15)


def test_a_built_square_can_be_verified_as_it_is():
    verdict = verify(magic_square(3, magic_constant=Fraction(1, 2)))
    assert (verdict.magic, verdict.normal, verdict.magic_constant) == (True, False, Fraction(1, 2))
