"""Squares with blanks."""

from decimal import Decimal
from fractions import Fraction

import pytest

from queensquare.core.errors import NotASquare, Refusal
from tests.formats.reading.bodies import entries, read_blanks
from tests.known_squares import rows


@pytest.mark.parametrize(
    "body",
    [
        "[[null, 1, null], [null, null, null], [null, null, null]]",
        '[null, "1", "_", "", "?", ".", null, null, null]',
        ",1,\n,,\n,,\n",
        "\t1\t\r\n\t\t\r\n\t\t\r\n",
        "_ 1 ?\n. . .\n_ _ _",
        "A puzzle\n\n;1;\n;;\n;;",
        "| a | b | c |\n|---|---|---|\n|   | 1 |   |\n|   |   |   |\n|   |   |   |",
        "0,1,2\n,1,\n,,\n,,",
        ",a,b,c\nx,,1,\ny,,,\nz,,,",
        "[_ 1 _; _ _ _; _ _ _]",
        *(
            f"{mark} 1 {mark}" + f"\n{mark} {mark} {mark}" * 2
            for mark in ["__", "-", "--", "*", "□", "[]", "X", "NA", "é"]
        ),
        "_ 1 _ # top\n_ _ _ # middle\n_ _ _ # bottom",
        "\t,1,\n\t,,\n\t,,",
        "a 1 b\nc d e\nf g h",
        "0 1 0\n0 0 0\n0 0 0",
        "3 x 3\nx 1 x\nx x x\nx x x",
        "_ 1 _ / _ _ _ / _ _ _",
        "[[None, 1, None], [None, None, None], [None, None, None]]",
        "[[nan  1. nan]\n [nan nan nan]\n [nan nan nan]]",
        "matrix(c(NA, 1, NA, NA, NA, NA, NA, NA, NA), 3, byrow=TRUE)",
        "[| _, 1, _ | _, _, _ | _, _, _ |]",
        "  A B C\nA _ 1 _\nB _ _ _\nC _ _ _",
        ",A,B,C\n1,,1,\n2,,,\n3,,,",
        ",A,B,C\nA,0,1,0\nB,0,0,0\nC,0,0,0",
        "+-+-+-+\n| |1| |\n+-+-+-+\n| | | |\n+-+-+-+\n| | | |\n+-+-+-+",
        "|a|b|c|\n|-|-|-|\n|?|1|?|\n|?|?|?|\n|?|?|?|",
        "INFO - _ 1 _\nINFO - _ _ _\nINFO - _ _ _",
        "<table><tr><td><td>1<td>&nbsp;" + "<tr><td><td><td>" * 2 + "</table>",
        r"\begin{array}{ccc} & 1 & \square \\ & & \\ ? & x & \end{array}",
        "| | | |\n|---|---|---|\n| | 1 | |\n| | | |\n| | | |",
        "Title,,,\n1,_,1,_\n2,_,_,_\n3,_,_,_",
        "Row 1,_,1,_\nRow 2,_,_,_\nRow 3,_,_,_",
        "     [,1] [,2] [,3]\n[1,] NA 1 NA\n[2,] NA NA NA\n[3,] NA NA NA",
        "  | 1 |  \n--+---+--\n  |   |  \n--+---+--\n  |   |  ",
        "[[np.nan, 1, np.nan], [np.nan, np.nan, np.nan], [np.nan, np.nan, np.nan]]",
        "？ 1 ？\n？ ？ ？\n？ ？ ？",
        "r,A,B,C\n1,,1,\n2,,,\n3,,,",
        "x,A,B,C\nA,,1,\nB,,,\nC,,,",
        "3 1\n1 2 1",
        ",1,\n,,\n,,\n,,",
        ";_;1;_ # ok\n;_;_;_ # ok\n;_;_;_ # ok",
        ",1,,15\n,,,15\n,,,15\n15,15,15,",
        "3 3\n1 2 1\n1 2 1\n1 2 1",
    ],
)
def test_blanks(body):
    assert read_blanks(body)[0] == rows("_ 1 _/_ _ _/_ _ _")


@pytest.mark.parametrize(
    "body", ["1,,,\n,,,\n,,,", ",,\n,1,\n,,\n,,", "1,no,\n,,\n,,", ",no,\n1,,\n,,"]
)
def test_empty_fields_are_cells_unless_only_one_square_holds_the_clues(body):
    with pytest.raises(Refusal):
        read_blanks(body)


@pytest.mark.parametrize(
    ("body", "expected"),
    [
        ("A B C\nD 5 7\nE 9 2", "_ _ _/_ 5 7/_ 9 2"),
        ("1,2,3,-\n4,5,6,-\n7,8,9,-\n-,-,-,-", "1 2 3 _/4 5 6 _/7 8 9 _/_ _ _ _"),
        ("- - -\n- 5 7\n- 9 2", "_ _ _/_ 5 7/_ 9 2"),
        ("Mine,,\n,,\n8,,6\n,5,\n4,,2", "8 _ 6/_ 5 _/4 _ 2"),
        ("Mine,,\n,,\n,5,\n4,,2", "_ _ _/_ 5 _/4 _ 2"),
        (",A,B,C\n1,8,1,6\n2,3,5,7\n3,4,9,2", "8 1 6/3 5 7/4 9 2"),
        (",A,B,C\nD,8,1,6\nE,3,5,7\nF,4,9,2", "8 1 6/3 5 7/4 9 2"),
        ("3\n, -4, ;\n, , 2;\n, , -3;", "_ -4 _/_ _ 2/_ _ -3"),
        ("8,,6\n,,\n4,,2", "8 _ 6/_ _ _/4 _ 2"),
        ("3 3\n8 _ 6\n3 5 7\n4 9 2", "8 _ 6/3 5 7/4 9 2"),
        ("3 3\n2 1 8\n3 3 4\n1 1 6", "6 _ _/8 _ _/_ _ 4"),
    ],
)
def test_blanks_are_not_taken_for_labels_nor_clues_for_a_grid(body, expected):
    assert read_blanks(body)[0] == rows(expected)


@pytest.mark.parametrize(
    ("body", "zero", "expected", "noted"),
    [
        ("0 1/2 3", "guess", "_ 1/2 3", True),
        ("0 _/2 3", "guess", "0 _/2 3", False),
        ("7 0 5/2 4 6/3 8 1", "guess", "7 0 5/2 4 6/3 8 1", False),
        ("0 0 0/0 0 0/0 0 0", "guess", "_ _ _/_ _ _/_ _ _", True),
        ("9 -4 1/-2 0 2/-1 4 -3", "guess", "9 -4 1/-2 0 2/-1 4 -3", False),
        ("0 _/2 3", "blank", "_ _/2 3", False),
        ("0 1/2 3", "number", "0 1/2 3", False),
    ],
)
def test_zero(body, zero, expected, noted):
    cells, notes = read_blanks(body.replace("/", "\n"), zero)
    assert (cells, bool(notes)) == (rows(expected), noted)


@pytest.mark.parametrize("title", ["Title,", "Week 3"])
def test_a_padded_title_is_no_square_on_one_line(title):
    assert len(read_blanks(title + "," * 15 + ("\n7" + ",_" * 15) * 16)[0]) == 16


def test_a_header_may_run_out_of_letters():
    header = ",".join(chr(ord("A") + k % 26) for k in range(28))
    assert read_blanks(header + ("\n7" + ",_" * 27) * 28)[0] == [[7] + [None] * 27] * 28


def test_cells_keep_their_notation():
    (first, second), _ = read_blanks("0.50 2/4\n2.0 _")
    assert list(map(repr, first + second)) == list(
        map(repr, [Decimal("0.5"), Fraction(1, 2), 2, None])
    )


@pytest.mark.parametrize(
    ("body", "words"),
    [
        (",0,1,2\n0,,1,\n1,,5,\n2,,,", "clues, or a header and an index"),
        ("4 2\n1 1 5\n1 5 6", "row 1, column 5, which is not within 1 to 4"),
        ("4 3\n1 1 5\n1 2 6", "a count of 3 clues, but 2 follow"),
        ("Puzzle 1,,,\n16,,2,13\n5,10,,8\n9,,7,12", "Puzzle|3 rows of 4"),
        ("8 _6\n_ 5 _\n4 _ 2", "1 cell in row 1"),
        ("16     13\n  10 11\n   6  7\n4      1", "Spaces alone do not"),
        ("8 _ 6\n_ 5 _\n4 _ 2\n\na b 6\nc 5 d", "2 rows of 3"),
        ("0 3 2 13\n0 10 0 8\n0 6 7 0", "3 rows of 4"),
        ("4 2\n1 1 5\n1 1 6", "has another value"),
        ("x 1 x\n_ 5 7\n4 9 2", "the letter x 2 times"),
        ("a b 6\nb 5 c\nd 9 e", "the letter b 2 times"),
        ("A,B,C,\n8,,6,\n,5,,\n4,,2,", "a header, and an empty column"),
        (",1,2,3\n,8,,6\n,,5,\n,4,,2", "a header, and an empty column"),
        ("8 _ 6\n3 5 7x\n_ _ 2", "'7x' in row 2, column 3"),
    ],
)
def test_refusals(body, words):
    with pytest.raises(NotASquare, match=words):
        read_blanks(body)


def test_the_order_settles_a_header_and_an_index():
    assert read_blanks(",0,1,2\n0,,1,\n1,,5,\n2,,,", order=3)[0] == rows("_ 1 _/_ 5 _/_ _ _")


@pytest.mark.parametrize(
    "body",
    ["8,,6\n,,\n4,,2\n,,\n,1,\n3,5,7\n,9,", "8,,6,,,1,\n,,,,3,5,7\n4,,2,,,9,"],
    ids=["one below another", "side by side"],
)
def test_empty_fields_part_puzzles_where_only_that_makes_squares(body):
    squares = [square for _, square in entries(body, blanks=True)]
    assert squares == [rows("8 _ 6/_ _ _/4 _ 2"), rows("_ 1 _/3 5 7/_ 9 _")]
