from collections import Counter
from dataclasses import asdict, astuple
from decimal import Decimal
from fractions import Fraction

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from queensquare.core.cancellation import Cancelled, cancelled_when
from queensquare.core.errors import NotApplicable
from queensquare.core.squares.construction.methods import methods_for
from queensquare.core.squares.construction.square import magic_square
from queensquare.core.squares.verdict import Progression, verify
from tests import known_squares as known
from tests.known_squares import rows
from tests.naive import squares as naive
from tests.naive import traits as naive_traits

KNOWN = [
    (known.LUX_6, "magic", 111, "normal distinct"),
    (known.LUX_10, "magic", 505, "normal distinct"),
    (known.MISPRINTED_LUX_6, "semi_magic", 111, "normal distinct"),
    (known.KNIGHT_5, "pandiagonal", 65, "normal distinct associative"),
    (known.LO_SHU, "magic", 15, "normal distinct associative"),
    (known.DURER, "magic", 34, "normal distinct associative"),
    (known.SAGRADA_FAMILIA, "magic", 33, ""),
    (known.FRANKLIN, "semi_magic", 260, "normal distinct"),
    (known.PFEFFERMANN, "magic", 260, "normal distinct"),
    (known.NELSON_PRIMES, "magic", 4440084513, "distinct associative"),
    (rows("1 6 8/9 2 4/5 7 3"), "semi_magic", 15, "normal distinct"),
    (rows("2 4 9/6 8 1/7 3 5"), "semi_magic", 15, "normal distinct"),
    (rows("2 7 6/1 5 9/4 3 8"), "not_magic", None, "normal distinct"),
    (rows("4 3 8/9 5 3/2 7 6"), "not_magic", None, ""),
    ([[5] * 3] * 3, "pandiagonal", 15, "associative"),
    ([[2**62] * 4] * 4, "pandiagonal", 2**64, "associative"),
    ([[10**7 + cell for cell in row] for row in rows("5 9 2/3 5 7/8 1 6")], "not_magic", None, ""),
    ([[-7]], "pandiagonal", -7, "distinct associative"),
]


@pytest.mark.parametrize(("square", "classification", "constant", "flags"), KNOWN)
def test_known_squares(square, classification, constant, flags):
    verdict = verify(square)
    assert (verdict.classification, verdict.magic_constant) == (classification, constant)
    held = [flag for flag in ("normal", "distinct", "associative") if getattr(verdict, flag)]
    assert held == flags.split()


def test_pfeffermanns_square_is_bimagic():
    assert verify(known.PFEFFERMANN).multimagic_degree == 2
    assert verify(known.PFEFFERMANN, multimagic=False).multimagic_degree is None


def test_a_misprint_is_off_on_its_diagonals_alone():
    found = [(each.line, each.sum) for each in verify(known.MISPRINTED_LUX_6).violations]
    assert found == [("diagonal", 114), ("anti_diagonal", 108)]


def test_a_wrong_centre_spoils_the_four_lines_through_it():
    verdict = asdict(verify(rows("8 1 6/3 4 7/4 9 2")))
    assert verdict["violations"] == [
        {"line": line, "index": index, "sum": 14, "expected": 15}
        for line, index in [("row", 1), ("column", 1), ("diagonal", None), ("anti_diagonal", None)]
    ]
    assert verdict["fix"] == [{"row": 1, "col": 1, "old": 4, "new": 5}]


@st.composite
def squares(draw):
    """Magic, semi-magic, nearly magic and arbitrary squares, with cells of every size."""
    n = draw(st.integers(1, 8))
    index = st.integers(0, n - 1)
    sources = [magic_square(n, method.name).cells().tolist() for method in methods_for(n)]
    sources += [square for square, *_ in KNOWN if len(square) == n]
    sources += [[[(2 * r + c) % n for c in range(n)] for r in range(n)], [[1] * n] * n]
    line = st.lists(st.integers(0, 3), min_size=n, max_size=n)
    square = draw(st.sampled_from(sources) | st.lists(line, min_size=n, max_size=n))
    for damage in draw(st.lists(st.sampled_from(["retype", "exchange", "rows"]), max_size=2)):
        r, c, y, x = (draw(index) for _ in range(4))
        if damage == "retype":
            square = naive.changed(square, [(r, c, draw(st.integers(0, n * n)))])
        elif damage == "exchange":
            square = naive.changed(square, [(r, c, square[y][x]), (y, x, square[r][c])])
        else:
            square = draw(st.permutations(square))
    scale = draw(st.sampled_from([1, 1, 1, -1, 2**25, -(2**57), 10**40, Fraction(1, 6)]))
    shift = draw(st.sampled_from([0, 0, 0, 2**31 - 65, 2**63 - 65, -(2**63), Fraction(1, 2)]))
    return [[cell * scale + shift for cell in row] for row in square]


@settings(max_examples=400)
@given(squares())
def test_properties_equal_their_definitions(square):
    verdict = verify(square)
    for name, holds in naive.PROPERTIES.items():
        assert getattr(verdict, name) is holds(square), name
    assert verdict.multimagic_degree == naive.multimagic_degree(square)
    assert verdict.traits == naive_traits.traits(square)
    assert (verdict.progression and astuple(verdict.progression)) == naive.progression(square)


@settings(max_examples=400)
@given(squares())
def test_diagnosis_equals_brute_force(square):
    verdict, n, counts = verify(square), len(square), Counter(naive.cells(square))
    assert verdict.duplicates == sorted(value for value in counts if counts[value] > 1)
    wanted = set(range(1, n * n + 1))
    assert verdict.missing == (sorted(wanted - set(counts)) if set(counts) <= wanted else None)

    totals = [sum(line) for line in square + naive.columns(square)]
    expected = sum(wanted) // n if naive.normal(square) else max(sorted(totals), key=totals.count)
    totals += map(sum, naive.diagonals(square))
    found = [(each.sum, each.expected) for each in verdict.violations]
    assert found == [(total, expected) for total in totals if total != expected]
    assert verdict.violation_count == len(found)
    assert verdict.sums.of_lines == totals

    sixths = [[int(6 * cell) for cell in row] for row in square]  # Fractions are slow to try
    if verdict.fix is None:
        assert naive.magic(square) or naive.fewest_changes(sixths) is None
    else:
        assert len(verdict.fix) == naive.fewest_changes(sixths)
        assert all(square[each.row][each.col] == each.old for each in verdict.fix)
        assert naive.magic(naive.changed(square, [(c.row, c.col, c.new) for c in verdict.fix]))


@pytest.mark.parametrize("other", [(700, 3), (5, 900), (300, 200)])
def test_an_exchange_is_found_in_a_large_square(other):
    grid = magic_square(1001, seed=1).cells()
    grid[5, 3], grid[other] = grid[other], grid[5, 3]
    fix = verify(grid).fix
    assert len(fix) == 2
    assert naive.magic(naive.changed(grid.tolist(), [(c.row, c.col, c.new) for c in fix]))


def test_lists_stop_at_a_hundred():
    verdict = verify(np.arange(400 * 400).reshape(400, 400) // 2 + 1)
    assert verdict.duplicates == list(range(1, 101))
    assert verdict.missing == list(range(80_001, 80_101))
    assert len(verdict.violations) == 100 < verdict.violation_count


@pytest.mark.parametrize("start", [1, 2**63 - 10**6, 10**30])
def test_a_flaw_in_any_block_of_a_large_square_is_seen(start):
    grid = magic_square(400, "most_perfect", start=start).cells()
    verdict = verify(grid)
    assert verdict.most_perfect and verdict.pandiagonal
    assert verdict.progression == Progression(start, 1)
    assert verdict.magic_constant == sum(grid[7].tolist())
    associative = magic_square(400, start=start).cells()
    assert verify(associative).associative
    for square in (grid, associative):  # four changes that leave it magic
        square[190:192, 50:52] += np.array([[1, -1], [-1, 1]], dtype=np.int8)
        verdict = verify(square)
        assert verdict.classification == "magic"
        assert not (verdict.most_perfect or verdict.associative)
        counts = Counter(square.ravel().tolist())
        assert verdict.duplicates == sorted(value for value in counts if counts[value] > 1)


@given(st.lists(st.integers(-3, 3), min_size=9, max_size=9), st.integers(60, 90))
def test_duplicates_of_big_values_that_end_in_zero_bytes(cells, bits):
    square = np.array([cell << bits for cell in cells], dtype=object).reshape(3, 3)
    repeated = sorted({cell << bits for cell in cells if cells.count(cell) > 1})
    assert verify(square).duplicates == repeated


@pytest.mark.parametrize(
    ("cells", "progression"),
    [
        pytest.param([7, -2, 4, 1], Progression(-2, 3), id="shuffled"),
        pytest.param([0, 1, 4, 6], None, id="uneven gaps"),  # the ends allow a step of 2
        pytest.param([0, 2, 2, 6], None, id="a repeat"),
        pytest.param([5, 5, 5, 5], None, id="all equal"),
        pytest.param(
            [-(2**31), -715827883, 715827882, 2**31 - 1],
            Progression(-(2**31), 1431655765),
            id="the whole range of 32 bits",
        ),
        pytest.param(
            [Decimal(k) / 4 for k in (1, 3, 5, 7)],
            Progression(Decimal("0.25"), Decimal("0.5")),
            id="decimals",
        ),
    ],
)
def test_progression(cells, progression):
    assert verify([cells[:2], cells[2:]]).progression == progression


def test_decimals_are_exact_and_stay_decimals():
    tenths = [[Decimal(cell) / 10 for cell in row] for row in known.LO_SHU]
    verdict = verify(tenths)
    assert repr(verdict.magic_constant) == "Decimal('1.5')"
    assert verdict.magic and not verdict.normal and verdict.missing is None
    tenths[0][0] = Decimal("0." + "4" * 50)  # more digits than Decimal's own sums keep
    assert repr(verify(tenths).fix[0].new) == "Decimal('0.4')"
    assert str(verify(tenths).sums.rows[0]) == "1.5" + "4" * 49


def test_one_fraction_makes_every_number_a_fraction():
    verdict = verify([[Fraction(1, 2), Decimal("1.5")], [1, 1]])
    numbers = [*verdict.sums.of_lines, *verdict.duplicates, verdict.violations[0].expected]
    assert set(map(type, numbers)) == {Fraction}


def test_whole_numbers_in_any_type_give_the_verdict_of_integers():
    for kind in (Fraction, Decimal, np.int8, np.uint64):
        square = [[kind(cell) for cell in row] for row in known.DURER]
        assert repr(verify(square)) == repr(verify(known.DURER))


def test_a_tenth_of_a_square_of_order_four_is_not_in_the_catalog():
    assert verify([[Fraction(cell, 10) for cell in row] for row in known.DURER]).order4 is None


@pytest.mark.parametrize("option", ["multimagic", "traits"])
def test_options_are_checked(option):
    with pytest.raises(NotApplicable, match=option):
        verify(known.LO_SHU, **{option: "false"})


def test_a_large_square_can_be_stopped_often():
    grid, calls = magic_square(1001).cells(), []
    with cancelled_when(lambda: calls.append(None)):
        verify(grid)
    assert len(calls) > 30
    with cancelled_when(lambda: True), pytest.raises(Cancelled):
        verify(grid)
