import random
from decimal import Decimal
from fractions import Fraction
from itertools import product

import pytest

from queensquare.core import complete, magic_square
from tests.completing import PATIENT, checked, question, solved
from tests.known_squares import DURER, LO_SHU, SAGRADA_FAMILIA, rows
from tests.naive import squares as naive
from tests.naive.completion import empty

PRIMES = [5, 17, 29, 47, 59, 71, 89, 101, 113]
HALF = Fraction(1, 2)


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


@pytest.mark.parametrize("clue", [2**31 - 1, 10**12])
def test_a_single_large_clue(clue):
    assert solved(naive.changed(empty(4), [(1, 2, clue)])).numbers == "distinct"


def test_zero_is_a_blank_only_among_normal_numbers():
    partial = rows("0 9 2/3 5 7/8 1 6")
    assert complete(partial, numbers="normal").square == LO_SHU
    assert complete(partial).status == "impossible"


@pytest.mark.parametrize(
    ("partial", "options", "reason"),
    [
        pytest.param(
            rows("5 _ _/_ 5 _/_ _ _"),
            {"numbers": "distinct"},
            "both in the first cell of the first row",
            id="repeated clue",
        ),
        pytest.param(
            rows("1 2 3/_ _ _/_ _ _"),
            {"numbers": "normal"},
            "The first row sums to 6, but every",
            id="row misses the sum",
        ),
        pytest.param(
            rows("1 2 3/4 5 6/_ _ _"),
            {},
            "second row sums to 15, but the first row sums to 6",
            id="two rows differ",
        ),
        pytest.param(
            rows("10 _ _/_ _ _/_ _ _"),
            {"numbers": "normal"},
            "not one of the numbers 1 to 9",
            id="clue too large",
        ),
        pytest.param(
            rows("-1 _ _/_ _ _/_ _ _"), {"numbers": "distinct"}, "not positive", id="negative clue"
        ),
        pytest.param(
            empty(6),
            {"numbers": "normal", "require": ["pandiagonal"]},
            "4k+2 is pandiagonal",
            id="pandiagonal of order 6",
        ),
        pytest.param(
            empty(3),
            {"numbers": "normal", "magic_constant": 18},
            "sums to 15, not 18",
            id="sum is not the normal one",
        ),
        pytest.param(
            [[22, 12, 18, 87], *empty(4)[1:]],
            {"require": ["pandiagonal"]},
            "57.5 is not a whole number",
            id="pandiagonal birthday",
        ),
        pytest.param(
            empty(3), {"magic_constant": 20}, "20/3 is not a whole", id="sum not a multiple of 3"
        ),
        pytest.param(
            empty(2), {"numbers": "distinct"}, "force the same number", id="distinct of order 2"
        ),
        pytest.param(
            empty(4),
            {"numbers": "normal", "require": ["pandiagonal", "associative"]},
            "the same",
            id="pandiagonal and associative of order 4",
        ),
        pytest.param(
            naive.changed(empty(4), [(0, 0, 1), (0, 1, 2)]),
            {"numbers": "distinct", "magic_constant": 9},
            "at least 7",
            id="sum too small",
        ),
        pytest.param(
            empty(3), {"magic_constant": 20}, "Only fractions would do", id="fractions would do"
        ),
        pytest.param(
            rows("1 _ _/_ _ 2/_ 3 _"),
            {"numbers": "fractions"},
            "add up to 2 + 3 = 5, not 2",
            id="not even fractions",
        ),
        pytest.param(
            rows("_ _ _ _/_ _ _ _/_ _ _ _/_ _ _ 5"),
            {"start": 2, "step": 2},
            "not among the given",
            id="clue not given",
        ),
        pytest.param(
            rows("5 5 _/_ _ _/_ _ _"),
            {"values": PRIMES},
            "more often than among the given",
            id="clue given only once",
        ),
        pytest.param(
            empty(3),
            {"values": PRIMES, "magic_constant": 15},
            "sums to 177, not 15",
            id="values have another sum",
        ),
        pytest.param(
            empty(3),
            {"values": [1] * 8 + [2]},
            "add up to 10, which 3 rows cannot share",
            id="values cannot be shared",
        ),
        pytest.param(
            empty(6),
            {"start": 2, "step": 2, "require": ["pandiagonal"]},
            "A complete search",
            id="even pandiagonal of order 6",
        ),
        pytest.param(
            [[HALF, None], [None, None]],
            {"numbers": "any"},
            "1/2 in the first cell of the first",
            id="clue not whole",
        ),
        pytest.param(
            empty(3),
            {"numbers": "distinct", "magic_constant": Decimal("1.5")},
            "add up to 1.5",
            id="sum not whole",
        ),
        pytest.param(
            rows("_ 3 _ 14/_ 10 _ 11/_ _ _ _/_ _ 4 12"),
            {"numbers": "distinct"},
            "A complete search",
            id="search at order 4",
        ),
        # The two cells that face a corner add up to twice that corner, whatever the constant.
        pytest.param(
            rows("1 _ _/_ _ _/_ _ _"),
            {"numbers": "distinct"},
            "A complete search",
            id="search at order 3",
        ),
    ],
)
def test_impossible_comes_with_its_reason(partial, options, reason):
    result = complete(partial, timeout=PATIENT, **options)
    assert (result.status, result.square, result.solutions) == ("impossible", None, [])
    assert reason in result.reason


def test_running_out_of_time_is_unknown():
    result = complete(naive.changed(empty(20), [(0, 0, 7), (0, 1, 8)]), timeout=0)
    assert (result.status, result.numbers, result.exhaustive) == ("unknown", "normal", False)


@pytest.mark.parametrize("n", [3, 4, 5, 9, 30])
def test_a_sum_too_small_for_distinct_positive_numbers(n):
    result = solved(empty(n), magic_constant=n * (n * n + 1) // 2 - (3 if n == 3 else 1), timeout=2)
    assert result.numbers == "any"
    assert [each.numbers for each in result.fallbacks] == ["normal", "distinct"]
    assert f"whole numbers is {n * (n * n + 1) // 2}," in result.fallbacks[1].reason


def test_only_the_default_falls_back():
    assert solved(empty(3)).fallbacks is None
    assert solved(rows("_ _ 12/_ 10 _/_ 18 _"), numbers="any").fallbacks is None


@pytest.mark.parametrize(("n", "count"), [(3, 200), (4, 120), (5, 8)])
def test_small_grids_are_always_decided(n, count):
    answers = [
        checked(partial, **options) for partial, options in map(question, [n] * count, range(count))
    ]
    assert {answer.status for answer in answers} == {"solved", "impossible"}


@pytest.mark.parametrize("n", [5, 7, 8, 9, 12])
def test_one_clue_in_a_pandiagonal_square(n):
    for value in (1, 17, n * n - 1):
        partial = naive.changed(empty(n), [(value % n, 2, value)])
        assert solved(partial, require=["pandiagonal"]).numbers == "normal"


@pytest.mark.parametrize("top", [[22, 12, 18, 87], [1, 2, 3, 4], [9, 9, 20, 0]])
def test_a_birthday_square_with_its_quadrants(top):
    solved([top, *empty(4)[1:]], require=["gnomon"], limit=3)


@pytest.mark.parametrize(
    ("partial", "options", "square"),
    [
        pytest.param(
            "16 2 _/_ _ _/_ _ _",
            {"start": 2, "step": 2},
            "16 2 12/6 10 14/8 18 4",
            id="even numbers",
        ),
        pytest.param(
            "16 2 _/_ _ _/_ _ _",
            {"start": 18, "step": -2},
            "16 2 12/6 10 14/8 18 4",
            id="counting down",
        ),
        pytest.param(
            "3 -4 _/_ 0 _/_ _ _", {"start": -4}, "3 -4 1/-2 0 2/-1 4 -3", id="negative start"
        ),
        pytest.param(
            "17 89 _/_ _ _/_ _ _", {"values": PRIMES}, "17 89 71/113 59 5/47 29 101", id="primes"
        ),
        pytest.param(
            "8 _ _/_ 5 7/_ 9 _",
            {"values": [1, 2, 3, 4, 6]},
            "8 1 6/3 5 7/4 9 2",
            id="values for the blanks",
        ),
        pytest.param(
            "1 _ _/_ _ _/_ _ _",
            {"values": [1, 2, 3] * 3},
            "1 3 2/3 2 1/2 1 3",
            id="repeated values",
        ),
    ],
)
def test_given_numbers(partial, options, square):
    result = complete(rows(partial), limit=2, timeout=PATIENT, **options)
    assert (result.numbers, result.solutions, result.exhaustive) == ("given", [rows(square)], True)


@pytest.mark.parametrize("n", [4, 6])
def test_given_numbers_that_are_large_and_uneven(n):
    first, second = (magic_square(n, seed=seed).cells().tolist() for seed in (1, 2))
    square = [
        [a * 10**10 + b - 77 for a, b in zip(*pair, strict=True)]
        for pair in zip(first, second, strict=True)
    ]
    partial = [[None if (r + 2 * c) % 5 < 2 else square[r][c] for c in range(n)] for r in range(n)]
    assert square in solved(partial, values=naive.cells(square), limit=1000).solutions


def in_text(square):
    return "/".join(" ".join(str(cell).replace("/", ":") for cell in row) for row in square)


@pytest.mark.parametrize(
    ("top", "options", "numbers", "square"),
    [
        pytest.param(
            [Decimal("0.8"), Decimal("0.1"), Decimal("0.6")],
            {},
            "fractions",
            "0.8 0.1 0.6/0.3 0.5 0.7/0.4 0.9 0.2",
            id="decimal clues",
        ),
        pytest.param(
            [4, HALF, 3],
            {},
            "fractions",
            "4 1:2 3/3:2 5:2 7:2/2 9:2 1",
            id="a fraction among the clues",
        ),
        pytest.param(
            [4, None, 3],
            {"start": Decimal("0.5"), "step": Decimal("0.5")},
            "given",
            "4 0.5 3/1.5 2.5 3.5/2 4.5 1",
            id="decimal step",
        ),
        pytest.param(
            [8, 1, 7],
            {"numbers": "fractions"},
            "fractions",
            "8 1 7/13:3 16:3 19:3/11:3 29:3 8:3",
            id="fractions asked for",
        ),
        pytest.param(
            [8, 1, None],
            {"magic_constant": Decimal("16.5")},
            "fractions",
            "8 1 7.5/5 5.5 6/3.5 10 3",
            id="decimal sum",
        ),
        pytest.param(
            [Decimal("8.0"), Fraction(2, 2), 6],
            {},
            "normal",
            "8 1 6/3 5 7/4 9 2",
            id="whole numbers in other types",
        ),
    ],
)
def test_numbers_that_are_not_whole(top, options, numbers, square):
    result = solved([top, *empty(3)[1:]], **options)
    assert (result.numbers, in_text(result.square)) == (numbers, square)
    assert len(set(map(type, naive.cells(result.square)))) == 1


@pytest.mark.parametrize(
    ("partial", "options", "positive", "widest"),
    [
        # The least possible ranges are 19, 75, 15, 15, 25 and 49.
        pytest.param("1 2 3 4/_ _ _ _/_ _ _ _/_ _ _ _", {}, False, 21, id="small top row"),
        pytest.param("25 12 19 87/_ _ _ _/_ _ _ _/_ _ _ _", {}, True, 90, id="birthday"),
        pytest.param(
            "37 _ _ _/_ _ _ _/_ _ _ _/_ 24 _ _", {"numbers": "any"}, True, 20, id="any numbers"
        ),
        pytest.param(
            "37 _ _ _/_ _ _ _/_ _ _ _/_ 24 _ _",
            {"numbers": "distinct"},
            True,
            20,
            id="distinct numbers",
        ),
        pytest.param(
            "/".join(["_ _ _ _ _"] * 5), {"magic_constant": 501}, True, 36, id="large sum"
        ),
        pytest.param("/".join(["_ " * 7] * 7), {"magic_constant": 3}, False, 70, id="small sum"),
    ],
)
def test_answers_are_tidy(partial, options, positive, widest):
    cells = naive.cells(solved(rows(partial), **options).square)
    assert (len(set(cells)), min(cells) > 0) == (len(cells), positive)
    assert max(cells) - min(cells) <= widest


def test_a_repeated_clue_is_the_only_repeat():
    cells = naive.cells(solved([[12, 12, 19, 87], *empty(4)[1:]]).square)
    assert (len(set(cells)), min(cells) > 0) == (15, True)


def test_finer_fractions_are_used_to_keep_an_answer_positive():
    square = complete([[None] * 3] * 3, magic_constant=Decimal("1.5")).square
    assert sorted(sum(square, [])) == [Decimal(k) / 10 for k in range(1, 10)]


def test_a_line_that_is_over_the_sum_is_told_so():
    result = complete(
        [[20, 17, None, None], *[[None] * 4] * 3], numbers="distinct", magic_constant=34
    )
    assert result.reason.startswith("The first row has 37, already over 34")


@pytest.mark.parametrize("numbers", [None, "normal", "distinct", "any", "fractions"])
@pytest.mark.parametrize("require", [[], ["pandiagonal"], ["associative"]], ids=str)
@pytest.mark.parametrize("limit", [1, 2, 5])
def test_orders_one_and_two(numbers, require, limit):
    options = {"numbers": numbers, "require": require, "limit": limit, "explain": True}
    one, two = checked(empty(1), **options), checked(empty(2), **options)
    assert len(one.solutions) == (1 if numbers in (None, "normal") else limit)
    # The four cells of a magic 2×2 are equal.
    assert len(two.solutions) == (0 if numbers in ("normal", "distinct") else limit)
