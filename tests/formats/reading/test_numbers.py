"""Every spelling of a number is read exactly."""

import random
from decimal import Decimal
from fractions import Fraction

import numpy as np
import pytest

from queensquare.core.errors import OverLimit, Unreadable
from queensquare.core.squares.rational import Scale
from queensquare.formats.reading import File, parse_number, read_squares
from queensquare.formats.reading.reading import Reading
from queensquare.formats.reading.rows import bulk
from queensquare.settings import Settings
from tests.formats.reading.bodies import DEFAULTS, npy, read, table
from tests.known_squares import rows
from tests.naive.reading import plain_numbers


@pytest.mark.parametrize(
    ("body", "expected"),
    [
        ("\N{MINUS SIGN}1 2\n3 -4", "-1 2/3 -4"),
        ('"1,001",2\n3,"4,000,000"', "1001 2/3 4000000"),
        ("1,001\t2,000,000\n3\t4", "1001 2000000/3 4"),
        (npy(np.array([[2.0**53 - 1]])), str(2**53 - 1)),
        ("1.001;2.000.000\n3;4", "1001 2000000/3 4"),
        ("1.001,00;2\n3;4", "1001 2/3 4"),
        ("1\N{NARROW NO-BREAK SPACE}001;2\n3;4'000", "1001 2/3 4000"),
        (f"{2**63},{-(2**63) - 1}\n{2**31},1e30", f"{2**63} {-(2**63) - 1}/{2**31} {10**30}"),
        (f"[[{2**53 + 1}.0, 1e22], [0e999, 12.5e1]]", f"{2**53 + 1} {10**22}/0 125"),
        (npy(np.array([[2**64 - 1]], np.uint64)), str(2**64 - 1)),
        ('["1,000,000", 2, 3, 4]', "1000000 2/3 4"),
        ("8.000 1.000\n3.000 15.000", "8 1/3 15"),
        ("7", "7"),
    ],
)
def test_numbers_are_read_exactly(body, expected):
    assert read(body)[0] == rows(expected)


@pytest.mark.parametrize(
    ("body", "expected", "scale"),
    [
        ("0.1 0.25\n-.5 2", "1/10 1/4 -1/2 2", Scale(20)),
        ("[[0.1, 2.5e-1], [-5E-1, 1.125]]", "1/10 1/4 -1/2 9/8", Scale(40)),
        ("[[9007199254740993.5]]", "18014398509481987/2", Scale(2)),
        ("0,1 0,25\n-0,5 2", "1/10 1/4 -1/2 2", Scale(20)),
        ('"0,1","0,25"\n"1,125",2', "1/10 1/4 9/8 2", Scale(40)),
        ("1,125;0,5\n1.000;2", "9/8 1/2 1000 2", Scale(8)),
        ("1.125\t0.5\n1,000\t2", "9/8 1/2 1000 2", Scale(8)),
        ("1.125,2\n3,4", "9/8 2 3 4", Scale(8)),
        ("1.125     2\n    3     4", "9/8 2 3 4", Scale(8)),
        ("2/3 1½\n-¾ 0.5", "2/3 3/2 -3/4 1/2", Scale(12, True)),
        ("1 1/2,-2 1/4\n1 ½,3⁄4", "3/2 -9/4 3/2 3/4", Scale(4, True)),
        ('[["1 1/2", "4/2"], ["٣/٤", 1]]', "3/2 2 3/4 1", Scale(4, True)),
        ("[1//2 3//4; 1//1 2//1]", "1/2 3/4 1 2", Scale(4, True)),
        ("[[Fraction(1, 2), Fraction(3, 4)], [1, 2]]", "1/2 3/4 1 2", Scale(4, True)),
        (
            r"\begin{matrix}1\frac12 & -\dfrac{3}{4}\\1 & 0{,}5\end{matrix}",
            "3/2 -3/4 1 1/2",
            Scale(4, True),
        ),
        ("0.125 s: 1 2 3\n0.250 s: 4 5 6\n0.375 s: 7 8 9", "1 2 3 4 5 6 7 8 9", Scale()),
        (f"1/{10**60} 1\n2 {10**90}", f"1/{10**60} 1 2 {10**90}", Scale(10**60, True)),
    ],
)
def test_numbers_that_are_not_whole(body, expected, scale):
    assert sum(read(body)[0], []) == list(map(Fraction, expected.split()))
    assert read_squares([File(body.encode())], DEFAULTS)[0].square.scale == scale


def test_scaling_past_64_bits_counts_as_big():
    body = f"1/{10**30} 1 1\n1 1 1\n1 1 1"
    with pytest.raises(OverLimit) as refusal:
        read(body, Settings(max_big_body_order=2))
    assert refusal.value.facts["limit_name"] == "max_big_body_order"


@pytest.mark.parametrize(
    ("text", "number"),
    [("-12", -12), ("8.0", 8), ("0.250", Decimal("0.25")), ("1.125", Decimal("1.125")),
     ("4/2", Fraction(2)), ("-1 1/2", Fraction(-3, 2)), ("1½", Fraction(3, 2))],
)  # fmt: skip
def test_one_number_keeps_its_notation(text, number):
    parsed = parse_number(text, DEFAULTS.max_cell_digits)
    assert (parsed, type(parsed)) == (number, type(number))


@pytest.mark.parametrize("text", ["", "x", "1/0", "1 3/2", "1,234", "nan", "1/2/3", "2²", "四"])
def test_what_is_no_number(text):
    with pytest.raises(Unreadable):
        parse_number(text, DEFAULTS.max_cell_digits)


@pytest.mark.parametrize("quick_way", [bulk.short_numbers, bulk.long_numbers])
def test_the_quick_ways_agree_with_fractions_or_decline(quick_way):
    chance, taken = random.Random(1), 0
    for _ in range(6000):
        separator = chance.choice(",; \t")
        cells = [str(chance.randint(-9, 10 ** chance.randint(0, 18))) for _ in range(4)]
        text = separator.join(cells[:3]) + "\n" + cells[3]
        for _ in range(chance.randint(0, 3)):
            at = chance.randint(0, len(text))
            text = text[:at] + chance.choice('..// --,;"0e') + text[at + chance.randint(0, 1) :]
        lines = text.split("\n")
        reading = Reading(DEFAULTS, DEFAULTS.max_body_order)
        quick = quick_way([line.encode() for line in lines], separator.encode(), reading)
        if quick:
            got = [list(map(Fraction, row)) for row in quick]
            assert got == [plain_numbers(line, separator) for line in lines], text
            taken += 1
    assert 1500 < taken < 5000


@pytest.mark.parametrize(
    "cell",
    [
        "{}",
        '"{}"',
        "{}.5",
        " {}",
        "-{}",
        "{}00000000001",
        "{}" + "0" * 90,
        "{}/7",
        '"-{}/12"',
        "{}" + "0" * 30 + "/7",
        "{}." + "5" * 20,
    ],
)
def test_a_large_square_by_the_quick_way(cell):
    square = np.arange(1, 40 * 40 + 1).reshape(40, 40).tolist()
    expected = [[Fraction(cell.format(k).strip('"')) for k in row] for row in square]
    assert read(table(cell=cell, square=square))[0] == expected
    assert (
        read("[" + table(cell=cell, line="[{}]", end=",", square=square)[:-1] + "]")[0] == expected
    )
