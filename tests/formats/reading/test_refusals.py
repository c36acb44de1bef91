"""What cannot be read is refused with its cause and its place."""

import numpy as np
import pytest

from queensquare.core.errors import NotASquare, OverLimit, Unreadable
from tests.formats.reading.bodies import npy, read, table

REFUSED = [
    (table().replace("6,7,9", "6,7"), NotASquare, "Row 1 has 3 cells, 4 expected", {"row": 1}),
    ("[[1,2],[3]]", NotASquare, "Row 1 has 1 cell, 2 expected", {"row": 1}),
    (
        "1 2 3\n4 5 6\n7 8 9\n1 2 3 4",
        NotASquare,
        "3 rows of 3, then a row of 4 on line 4",
        {"row": 3},
    ),
    ("Mine\n\n1 2 3 4\n5 6 7 8\n9 1 2 3", NotASquare, "3 rows of 4 cells on lines 3 to 5", {}),
    (table().replace("7", "7/0"), NotASquare, "divides by zero", {"row": 1, "col": 2}),
    ("八 一 六\n三 五 七\n四 九 二", NotASquare, "decimal digits", {"row": 0, "col": 0}),
    ("VIII I VI\nIII V VII\nIV IX II", Unreadable, "decimal digits", {}),
    ("a b c d\n5 10 11 8\ne 6 7 12\nf 15 14 g", NotASquare, "'a'", {"row": 0, "col": 0}),
    ("- - - -\n- 10 11 8\n- 6 7 12\n- 15 14 1", NotASquare, "'-'", {"row": 0, "col": 0}),
    ("x x x\nx 5 7\nx 9 2", NotASquare, "'x'", {"row": 0, "col": 0}),
    ("8 1 6\n3 5 7\nfour 9 2", NotASquare, "'four'", {"row": 2, "col": 0}),
    ("8 (1) 6\n3 5 7\n4 9 2", NotASquare, "'(1)'", {"row": 0, "col": 1}),
    ("- 8 1 6\n3 5 7\n4 9 2", NotASquare, "'-'", {"row": 0, "col": 0}),
    ("8,,1,6\n3,5,,7\n4,9,2", NotASquare, "empty", {"row": 0, "col": 1}),
    ("5\n" + table(), NotASquare, "The 5 on line 1 is no order", {}),
    ("3 3\n1 3 6\n2 2 5\n3 2 9", NotASquare, "list of 3 clues for order 3, or a grid", {}),
    ("Column 1: 8 3 4\nColumn 2: 1 5 9\nColumn 3: 6 7 2", NotASquare, "by column", {}),
    ("8.6\n.5.\n4.2", NotASquare, "'.5.'", {"row": 1, "col": 0}),
    ("8 6 # ok\n5 # ok\n4 2 # ok", NotASquare, "then a row of 1 on line 2", {"row": 1}),
    ("1 100\n2 200\n3 300\n4 400", NotASquare, "4 rows of 2", {}),
    ("1 7", NotASquare, "2 cells on one line", {}),
    ("1 1,600\n2 1,700", NotASquare, "two readings", {}),
    ("0,8 0,1\n0,3 0,5\n0,4 0,9\n0,1 0,2", NotASquare, "4 rows of 2", {}),
    ("1.234 2\n3 4", NotASquare, "ambiguous", {"row": 0, "col": 0}),
    ("m <- matrix(c(8, 3, 4, 1, 5, 9, 6, 7, 2), 3)", NotASquare, "by column", {}),
    ("x <- c(8, 3, 4, 1)\nmatrix(x, 2, byrow=FALSE)", NotASquare, "by column", {}),
    ("cbind(c(8, 3), c(1, 5))", NotASquare, "by column ('cbind(')", {}),
    ("reshape([8, 3, 1, 5], 2, 2)", NotASquare, "by column", {}),
    ("<<8, 3> | <1, 5>>", NotASquare, "by column", {}),
    ("[8 3; 1 5]'", NotASquare, "by column", {}),
    ("np.array([[8, 3], [1, 5]]).T", NotASquare, "by column", {}),
    ('{"columns": [[8, 3], [1, 5]]}', NotASquare, "by column", {}),
    (f"array2d(1..2, 1..8, {list(range(16))})", NotASquare, "a side of 2 to 16 cells", {}),
    ("m = [[1, 2, 3, 4], [5, 6, 7, 8], [9]]", NotASquare, "2 rows of 4", {}),
    ("8 1 6 3; 5 7; 4 9 2", NotASquare, "then a row of 2", {"row": 0}),
    (
        "<table><tr><td>2<sup>3</sup><td>1<tr><td>3<td>4</table>",
        NotASquare,
        "2^3",
        {"row": 0, "col": 0},
    ),
    (r"\begin{matrix}1 & \sqrt{2} \\ 3 & 4\end{matrix}", NotASquare, "sqrt", {"row": 0, "col": 1}),
    ("<table><tr><td>1<td>2<tr><td>3<td>4", Unreadable, "cut short", {}),
    (r"\begin{matrix}1 & 2 \\ 3 & 4", Unreadable, "cut short", {}),
    ("{|\n| 1 || 2\n|-\n| 3 || 4", Unreadable, "cut short", {}),
    ("[[8, 3] [1, 5]]", NotASquare, "by column", {}),
    ("8 gap 6\ngap 5 gap\n4 gap 2", NotASquare, "'gap'", {"row": 0, "col": 1}),
    ("1 1 8\n1 2 1\n1 3 6\n2 1 3\n2 2 5\n2 3 7", NotASquare, "6 rows of 3", {}),
    ("The server said 404", Unreadable, "begins 'The server said 404'", {}),
    ("<table><![x]><tr><td>1", Unreadable, "The HTML", {}),
    ("[8 1; 3 5", Unreadable, "cut short", {}),
    (table().replace("7", ""), NotASquare, "the cell is empty", {"row": 1, "col": 2}),
    (table().replace("1,", "l,", 1), NotASquare, "'l' is not a number", {"row": 0, "col": 0}),
    (",0,1\n0,5,x\n1,6,7", NotASquare, "'x'", {"row": 1, "col": 2}),
    (",0,1\nNaN,5,8\n1,6,7", NotASquare, "'NaN'", {"row": 1, "col": 0}),
    ("1,2\n3,4x", NotASquare, "'4x'", {"row": 1, "col": 1}),
    ("Mine\n1 5 4 4\n2 6 7 9\n3 1 1 5\nl3 3 2 l6", NotASquare, "'l3'", {"row": 3, "col": 0}),
    ("1.234;2\n3;4", NotASquare, "ambiguous", {"row": 0, "col": 0}),
    ("1;2\n3;4,567", NotASquare, "ambiguous", {"row": 1, "col": 1}),
    ("1\t8,000\n3\t4", NotASquare, "ambiguous", {"row": 0, "col": 1}),
    ("1,2\n1.48E+09,4", NotASquare, "rounded for display", {"row": 1, "col": 0}),
    ("[[1,true],[3,4]]", NotASquare, "'true'", {"row": 0, "col": 1}),
    ("[[1,2],[null,4]]", NotASquare, "'null'", {"row": 1, "col": 0}),
    ("[[1,2],[NaN,4]]", NotASquare, "'NaN'", {"row": 1, "col": 0}),
    ("[[1,2],3]", NotASquare, "not an array", {"row": 1}),
    ("[[1],[[1]]]", NotASquare, "not nested as row 0", {"row": 1}),
    ("[1,2,3]", NotASquare, "square number", {}),
    ("[]", NotASquare, "no cells", {}),
    ("[[]]", NotASquare, "no cells", {}),
    (table() * 2, NotASquare, "/squares/verify/batch", {"count": 2}),
    (table() + "1,2,3,5", NotASquare, "5 rows of 4", {}),
    ("1,2,3,4\n,,,\n,,,\n,,,", NotASquare, "or of order 4 with blanks", {}),
    ("NA NA NA\nNA 1 2\nNA 3 4", NotASquare, "'NA'", {"row": 0, "col": 0}),
    (table(end=""), NotASquare, "--data-binary", {}),
    (str(np.arange(1600).reshape(40, 40)), NotASquare, "hides cells", {}),
    ("1.0e+03 *\n1.0000 2.0000\n3.0000 4.0000", NotASquare, "scale factor", {}),
    (
        "Columns 3 and 4:\n" + "9 2\n" * 4 + "Columns 1 and 2:\n" + "3 4\n" * 4,
        NotASquare,
        "4 rows of 2",
        {},
    ),
    ("Row 1: 2, 9, 4\nRow 2: 7, 5, 3", NotASquare, "2 rows of 3", {}),
    ("12:00 INFO 2;9;4\n12:01 INFO 6;1;8", NotASquare, "2 rows of 3", {}),
    ("6, 10, 14 = 30\n11, 12, 7 = 30", NotASquare, "2 rows of 3", {}),
    ("[8\t1\t6] = 15\n[3\t5\t7] = 15", NotASquare, "2 rows of 3", {}),
    ("1) 11 13\n2) 12 8\n3) 7 9", NotASquare, "3 rows of 2", {}),
    ("> 2\t4\n> 7\t5\t3\n> 6\t1\t8", NotASquare, "Row 0 has 2 cells", {"row": 0}),
    ("8\t\t6\n\t\t\n4\t\t2", NotASquare, "or of order 3 with blanks", {}),
    ("24\t2\t\t4\n\t9\t2\t46\n\t\t\t\n30\t2\t9\t", NotASquare, "empty", {"row": 0, "col": 2}),
    ("3\nVIII I VI\nIII V VII\nIV IX II", Unreadable, "decimal digits", {}),
    ("1,2\nthree,4", NotASquare, "'three'", {"row": 1, "col": 0}),
    ("[[1 2]\n [3 4]]\n5 6", NotASquare, "2 cells on one line (line 3)", {"index": 1}),
    (npy(np.array([[1, np.nan], [3, 4]])), NotASquare, "nan", {"row": 0, "col": 1}),
    (npy(np.zeros((2, 8))), NotASquare, "not square", {}),
    (npy(np.array([[1]], object), allow_pickle=True), Unreadable, "not object", {}),
    (npy(np.eye(2))[:-1], Unreadable, "31 bytes", {}),
    (b"\x93NUMPY\x01\x00\x02\x00{(", Unreadable, "damaged", {}),
    ("", Unreadable, "empty", {}),
    ("just words", Unreadable, "no table", {}),
    ("[[1,2],[3,4]", Unreadable, "no array of rows", {}),
    ('{"square": [[1]]', Unreadable, "not valid JSON", {}),
    ('{"rows": 1}', Unreadable, 'member "square"', {}),
    ('{"a": [[1]], "b": [[2]]}', Unreadable, "'a' and 'b'", {}),
    ('{"square": [[1 2]]}', Unreadable, "not valid JSON", {}),
    ('{"square": [[1]], "square": [[2]]}', Unreadable, "two members", {}),
    ("[" * 10_000, Unreadable, "nested too deeply", {}),
    (b"PK\x03\x04", Unreadable, "workbook", {}),
    ("<svg/>", Unreadable, "markup", {}),
    (b"1,2\n\0\0\0", Unreadable, "binary", {}),
    (b"\xff\xfe1", Unreadable, "utf-16", {}),
]


@pytest.mark.parametrize(("body", "kind", "words", "facts"), REFUSED, ids=range(len(REFUSED)))
def test_refusals_name_the_cause(body, kind, words, facts):
    with pytest.raises(kind) as refusal:
        read(body)
    assert words in str(refusal.value)
    assert refusal.value.facts == facts


@pytest.mark.parametrize(
    ("body", "name"),
    [
        (f"[[{10**100}]]", "max_cell_digits"),
        ("9" * 4500, "max_cell_digits"),
        ("1e999999999", "max_cell_digits"),
        (npy(np.array([[1e200]])), "max_cell_digits"),
        ("1 2\n" * 200_000, "max_body_order"),
        ("1," * 4200**2, "max_body_order"),
        ("1e-500", "max_cell_digits"),
        (" ".join(f"1/{k}" for k in range(1, 401)), "max_cell_digits"),
        (
            "\n".join(" ".join(f"1/{20 * r + c + 1}" for c in range(20)) for r in range(20)),
            "max_cell_digits",
        ),
    ],
    ids=range(9),
)
def test_oversized_input_stops_at_a_limit(body, name):
    with pytest.raises(OverLimit) as refusal:
        read(body)
    assert refusal.value.facts["limit_name"] == name
