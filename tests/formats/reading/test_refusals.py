"""What cannot be read is refused with its cause and its place."""

import numpy as np
import pytest

from queensquare.core import magic_square
from queensquare.core.errors import NotASquare, OverLimit, Unreadable
from tests.formats.reading.bodies import named, npy, read, table

NINE = magic_square(9).cells().tolist()


def html(middle):
    return f"<table><tr><td>8<td>1<td>6<tr><td>3<td>{middle}<td>7<tr><td>4<td>9<td>2</table>"


# Each of these could be read in some way, but only by a guess.
GUESSES = [
    ("Order 2\n60 66\n84 54", NotASquare, "at least 3 rows of 3", {}),
    ("ans =\n\n7", Unreadable, "at least 3 rows of 3", {}),
    (table(" ", line="0.0{number} {}"), NotASquare, "a column too many", {}),
    (table(line="Pupil {number}7,{}"), NotASquare, "a column too many", {}),
    (table(" ", "{} 250"), NotASquare, "4 rows of 8", {}),
    (table("\t", "{},125"), NotASquare, "thousands or decimals", {"row": 0, "col": 0}),
    (table("\t", "{}.000"), NotASquare, "thousands or decimals", {"row": 0, "col": 0}),
    (table(" ", "{} cm"), Unreadable, "in digits alone", {}),
    (table(" ", "{}x"), Unreadable, "in digits alone", {}),
    (table(" + ", line="{} = {total}"), Unreadable, "in digits alone", {}),
    (table().encode("utf-16-be"), Unreadable, "UTF-8", {}),
    (html("5<br>1"), NotASquare, "'5¦1'", {"row": 1, "col": 1}),
    (html("<span hidden>7</span>5"), NotASquare, "<hidden>", {"row": 1, "col": 1}),
    (html("<mfrac><mn>10</mn><mn>2</mn></mfrac>"), NotASquare, "<mfrac>", {"row": 1, "col": 1}),
    (npy(np.array([[2.0**53]])), NotASquare, "may not be exact", {"row": 0, "col": 0}),
    (npy(np.array([[2**24]], "f4")), NotASquare, "may not be exact", {"row": 0, "col": 0}),
    ("reshape([8, 3, 4, 1, 5, 9, 6, 7, 2], 3, 3)", NotASquare, "by column", {}),
]
REFUSED = [
    *GUESSES,
    (table().replace("6,7,9", "6,7"), NotASquare, "3 cells in row 2, but 4", {"row": 1}),
    ("[[1,2],[3]]", NotASquare, "1 cell in row 2, but 2", {"row": 1}),
    (
        "1 2 3\n4 5 6\n7 8 9\n1 2 3 4",
        NotASquare,
        "line 4 has 4 cells",
        {"count": 2},
    ),
    ("Mine\n\n1 2 3 4\n5 6 7 8\n9 1 2 3", NotASquare, "3 rows of 4 cells; a row is missing", {}),
    (table().replace("7", "7/0"), NotASquare, "divides by zero", {"row": 1, "col": 2}),
    ("八 一 六\n三 五 七\n四 九 二", NotASquare, "decimal digits", {"row": 0, "col": 0}),
    ("VIII I VI\nIII V VII\nIV IX II", Unreadable, "in digits alone", {}),
    ("a b c d\n5 10 11 8\ne 6 7 12\nf 15 14 g", NotASquare, "'a'", {"row": 0, "col": 0}),
    ("- - - -\n- 10 11 8\n- 6 7 12\n- 15 14 1", NotASquare, "'-'", {"row": 0, "col": 0}),
    ("x x x\nx 5 7\nx 9 2", NotASquare, "'x'", {"row": 0, "col": 0}),
    ("8 1 6\n3 5 7\nfour 9 2", NotASquare, "'four'", {"row": 2, "col": 0}),
    ("8 (1) 6\n3 5 7\n4 9 2", NotASquare, "'(1)'", {"row": 0, "col": 1}),
    ("- 8 1 6\n3 5 7\n4 9 2", NotASquare, "4 cells in row 1", {"row": 0}),
    ("8,,1,6\n3,5,,7\n4,9,2", NotASquare, "4 cells in row 1", {"row": 0}),
    ("3 3\n1 3 6\n2 2 5\n3 2 9", NotASquare, "list of 3 clues for order 3", {}),
    ("Column 1: 8 3 4\nColumn 2: 1 5 9\nColumn 3: 6 7 2", NotASquare, "by column", {}),
    ("8.6\n.5.\n4.2", Unreadable, "begins '8.6'", {}),
    ("8 6 # ok\n5 # ok\n4 2 # ok", Unreadable, "3 rows of 3", {}),
    ("1 100\n2 200\n3 300\n4 400", NotASquare, "4 rows of 2", {}),
    ("1 7", NotASquare, "2 cells on one line", {}),
    ("1 1,600\n2 1,700", NotASquare, "ambiguous", {"row": 0, "col": 1}),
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
    ("m = [[1, 2, 3, 4], [5, 6, 7, 8], [9]]", NotASquare, "1 cell in row 3", {"row": 2}),
    ("8 1 6 3; 5 7; 4 9 2", NotASquare, "4 cells in row 1", {"row": 0}),
    (
        html("2<sup>3</sup>"),
        NotASquare,
        "2<sup>",
        {"row": 1, "col": 1},
    ),
    (
        r"\begin{matrix}8&1&6 \\ 3&\sqrt{2}&7 \\ 4&9&2\end{matrix}",
        NotASquare,
        "sqrt",
        {"row": 1, "col": 1},
    ),
    ("<table><tr><td>1<td>2<tr><td>3<td>4", Unreadable, "cut short", {}),
    (r"\begin{matrix}1 & 2 \\ 3 & 4", Unreadable, "cut short", {}),
    ("{|\n| 1 || 2\n|-\n| 3 || 4", Unreadable, "cut short", {}),
    ("[[8, 3] [1, 5]]", NotASquare, "by column", {}),
    ("8 gap 6\ngap 5 gap\n4 gap 2", Unreadable, "'8 gap 6'", {}),
    ("1 1 8\n1 2 1\n1 3 6\n2 1 3\n2 2 5\n2 3 7", NotASquare, "6 rows of 3", {}),
    ("The server said 404", Unreadable, "begins 'The server said 404'", {}),
    ("<table><![x]><tr><td>1", Unreadable, "The HTML", {}),
    ("[8 1 6; 3 5 7; 4 9", NotASquare, "'[8'", {"row": 0, "col": 0}),
    (
        table().replace("7", ""),
        NotASquare,
        "an empty cell in row 2, column 3",
        {"row": 1, "col": 2},
    ),
    (table().replace("1,", "l,", 1), NotASquare, "'l' in row 1, column 1", {"row": 0, "col": 0}),
    (",0,1,2\n0,8,1,6\n1,3,5,x\n2,4,9,2", NotASquare, "'x'", {"row": 1, "col": 2}),
    (",0,1\nNaN,5,8\n1,6,7", NotASquare, "empty", {"row": 0, "col": 0}),
    ("1,2\n3,4x", NotASquare, "'4x'", {"row": 1, "col": 1}),
    ("Mine\n1 5 4 4\n2 6 7 9\n3 1 1 5\nl3 3 2 l6", NotASquare, "'l3'", {"row": 3, "col": 0}),
    ("1.234;2\n3;4", NotASquare, "ambiguous", {"row": 0, "col": 0}),
    ("1;2\n3;4,567", NotASquare, "ambiguous", {"row": 1, "col": 1}),
    ("1\t8,000\n3\t4", NotASquare, "ambiguous", {"row": 0, "col": 1}),
    ("1,2\n1.48E+09,4", NotASquare, "rounded for display", {"row": 1, "col": 0}),
    ("[[1,true],[3,4]]", NotASquare, "'true'", {"row": 0, "col": 1}),
    ("[[1,2],[null,4]]", NotASquare, "an empty cell", {"row": 1, "col": 0}),
    ("[[1,2],[NaN,4]]", NotASquare, "'NaN'", {"row": 1, "col": 0}),
    ("[[1,2],3]", NotASquare, "no array of cells as row 2", {"row": 1}),
    ("[[1],[[1]]]", NotASquare, "short list", {"count": 2}),
    ("[1,2,3]", NotASquare, "does not fill a square", {}),
    ("[]", NotASquare, "no cells", {}),
    ("[[]]", NotASquare, "no cells", {}),
    (table() * 2, NotASquare, "/squares/verify/batch", {"count": 2}),
    (table() + "1,2,3,5", NotASquare, "5 rows of 4", {}),
    ("1,2,3,4\n,,,\n,,,\n,,,", NotASquare, "4 cells on one line", {}),
    ("NA NA NA\nNA 1 2\nNA 3 4", NotASquare, "'NA'", {"row": 0, "col": 0}),
    (table(end=""), NotASquare, "--data-binary", {}),
    (str(np.arange(1600).reshape(40, 40)), NotASquare, "hides cells", {"row": 0, "col": 3}),
    ("1.0e+03 *\n1.0000 2.0000\n3.0000 4.0000", NotASquare, "scale factor", {}),
    (
        "Columns 3 and 4:\n" + "9 2\n" * 4 + "Columns 1 and 2:\n" + "3 4\n" * 4,
        NotASquare,
        "4 rows of 2",
        {"count": 2},
    ),
    ("Row 1: 2, 9, 4\nRow 2: 7, 5, 3", NotASquare, "2 rows of 3", {}),
    ("12:00 INFO 2;9;4\n12:01 INFO 6;1;8", NotASquare, "2 rows of 3", {}),
    ("6, 10, 14 = 30\n11, 12, 7 = 30", NotASquare, "2 rows of 3", {}),
    ("[8\t1\t6] = 15\n[3\t5\t7] = 15", NotASquare, "2 rows of 3", {}),
    (
        "8 1/2  1 1/2  6 1/2\n3 1/2  5 1/2  7 1/2\n4 1/2  9 1/2  2 1/2",
        NotASquare,
        "3 rows of 6",
        {},
    ),
    (table(" ", square=NINE[:8]), NotASquare, "8 rows of 9", {}),
    (table(" ", line="Row {number}: {}", square=NINE[:8]), NotASquare, "8 squares", {"count": 8}),
    (str(NINE[:8]), NotASquare, "8 rows of 9", {}),
    (table("  ", "{} / 34"), NotASquare, "4 rows of 12", {}),
    (table("  ", "- {}"), NotASquare, "4 rows of 8", {}),
    ("3 neg4 1\nneg2 0 2\nneg1 4 neg3", Unreadable, "neg4", {}),
    ("8+1+6=15\n3+5+7=15\n4+9+2=15", Unreadable, "8+1+6", {}),
    ("x4 = 5\nx1 = 8\nx2 = 1\nx3 = 6", NotASquare, "4 rows of 1", {}),
    ("A = [8 3; 1 5]';\ndisp(A)", NotASquare, "by column", {}),
    ("v = [8 3 1 5];\nA = reshape(v, 2, 2)", NotASquare, "by column", {}),
    ("x <- c(8, 3, 1, 5)\ndim(x) <- c(2, 2)", NotASquare, "by column", {}),
    ("pd.DataFrame({'a': [8, 3], 'b': [1, 5]})", NotASquare, "by column", {}),
    (r"\begin{pmatrix}8 & 3 \\ 1 & 5\end{pmatrix}^T", NotASquare, "by column", {}),
    ("0.5 * [16 2; 6 10]", NotASquare, "scale factor", {}),
    (r"\frac{1}{15}\begin{pmatrix}8 & 3 \\ 1 & 5\end{pmatrix}", NotASquare, "scale factor", {}),
    ("a,b,c\n8,1,6\n3,5,7", NotASquare, "'a'", {"row": 0, "col": 0}),
    (table(line="INFO {}") + "INFO 1,2,3", NotASquare, "(line 5) has 3 cells", {"count": 2}),
    ("np.array([8, 3, 1, 5]).reshape(2, 2).T", NotASquare, "by column", {}),
    ("np.array([[8, 3], [1, 5]]).transpose()", NotASquare, "by column", {}),
    ("matrix(c(8, 3, 4, 1, 5, 9, 6, 7, 2), ncol = n)\n" + table(), NotASquare, "by column", {}),
    ("1) 11 13\n2) 12 8\n3) 7 9", NotASquare, "'1)'", {"row": 0, "col": 0}),
    ("> 2\t4\n> 7\t5\t3\n> 6\t1\t8", NotASquare, "2 cells in row 1", {"row": 0}),
    ("8\t\t6\n\t\t\n4\t\t2", NotASquare, "with blanks", {}),
    ("24\t2\t\t4\n\t9\t2\t46\n\t\t\t\n30\t2\t9\t", NotASquare, "a row is missing", {}),
    ("3\nVIII I VI\nIII V VII\nIV IX II", Unreadable, "in digits alone", {}),
    ("1,2\nthree,4", NotASquare, "2 cells on one line", {}),
    ("[[1 2]\n [3 4]]\n5 6", NotASquare, "3 rows of 3", {"count": 2}),
    (npy(np.array([[1, np.nan], [3, 4]])), NotASquare, "nan", {"row": 0, "col": 1}),
    (npy(np.zeros((2, 8))), NotASquare, "not square", {}),
    (npy(np.array([[1]], object), allow_pickle=True), Unreadable, "not object", {}),
    (npy(np.eye(2))[:-1], Unreadable, "31 bytes", {}),
    (b"\x93NUMPY\x01\x00\x02\x00{(", Unreadable, "damaged", {}),
    ("", Unreadable, "empty", {}),
    ("just words", Unreadable, "no table", {}),
    ("[[1,2],[3,4]", Unreadable, "not closed", {}),
    ('{"square": [[1]]', Unreadable, "not valid JSON", {}),
    ('{"rows": 1}', Unreadable, 'member "square"', {}),
    ('{"a": [[1]], "b": [[2]]}', NotASquare, "2 squares", {"count": 2}),
    ('{"square": [[1 2]]}', Unreadable, "not valid JSON", {}),
    ('{"square": [[1]], "square": [[2]]}', NotASquare, "2 squares", {"count": 2}),
    ("[" * 10_000, Unreadable, "nested too deeply", {}),
    (b"PK\x03\x04", Unreadable, "workbook", {}),
    ("<svg/>", Unreadable, "markup", {}),
    (b"1,2\n\0\0\0", Unreadable, "binary", {}),
    (b"\xff\xfe1", Unreadable, "no table", {}),
]


@pytest.mark.parametrize(("body", "kind", "words", "facts"), REFUSED, ids=named)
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
        ("1 2 3 4 5 6 7 8 9\n\n" * 10_001, "max_batch_squares"),
        (("1/2," * 4199 + "1/2\n") * 4200, "max_body_order"),
        ("words " * 2**22, "max_body_words"),
        ("<table>" + "<b>" * 3_000_000, "max_body_words"),
        ("{" + '"key": 1, ' * 1_000_000 + '"square": [[1]]}', "max_body_words"),
        ("1," * 4200**2, "max_body_order"),
        ("1e-500", "max_cell_digits"),
        (" ".join(f"1/{k}" for k in range(1, 401)), "max_cell_digits"),
        (
            "\n".join(" ".join(f"1/{20 * r + c + 1}" for c in range(20)) for r in range(20)),
            "max_cell_digits",
        ),
    ],
    ids=named,
)
def test_oversized_input_stops_at_a_limit(body, name):
    with pytest.raises(OverLimit) as refusal:
        read(body)
    assert refusal.value.facts["limit_name"] == name
