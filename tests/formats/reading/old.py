import io
import json
import random
from contextlib import suppress

import numpy as np
import pytest

from queensquare.core.errors import NotASquare, OverLimit, Refusal, Unreadable
from queensquare.core.squares.construction.square import magic_square
from queensquare.formats.reading import read_partial, read_square
from queensquare.settings import Settings
from tests.known_squares import rows

SQUARE = rows("1 15 14 4/12 6 7 9/8 10 11 5/13 3 2 16")


def read(body, **limits):
    body = body.encode() if isinstance(body, str) else body
    settings = Settings(**limits)
    grid, notes = read_square(body, settings, settings.max_body_order)
    return grid.numerators.tolist(), notes


def table(separator=",", cell="{}", line="{}", end="\n", square=SQUARE):
    """`line` may use the row's {index} from 0, its {number} from 1, and its {total}."""
    return "".join(
        line.format(separator.join(map(cell.format, row)), index=r, number=r + 1, total=sum(row))
        + end
        for r, row in enumerate(square)
    )


def npy(array, **options):
    np.save(file := io.BytesIO(), array, **options)
    return file.getvalue()


PLAIN = [
    json.dumps(SQUARE),
    json.dumps({"order": "x", "square": SQUARE, "more": {"square": 1}}, indent=2),
    json.dumps(sum(SQUARE, [])),
    json.dumps([[str(cell) for cell in row] for row in SQUARE]),
    json.dumps(np.array(SQUARE, float).tolist()).encode("utf-16"),
    *(table(separator) for separator in (",", ";", "\t", " ", "|", ", ", " ; ", "   ")),
    *(table(end=end) for end in ("\r\n", "\r", "\r\r\n", "\n\n", ",\n", ",,, \n", ";\n")),
    *(table().encode(name) for name in ("utf-8-sig", "utf-16", "utf-16-be", "utf-32")),
    *(table(cell=cell) for cell in ('"{}"', "+{}", "{}.0", "{}.", "{:.3f}", "{}e0", "{:03}")),
    *(table(" ", cell) for cell in ("{:.18e}", "{:5}", "{:.4f}", "{}\N{NO-BREAK SPACE}")),
    table(";", "{},00"),
    table(cell='="{}"'),
    table(" ", line="\t{}"),
    table("\t").replace("\t7", "  7"),
    table(" | ", line="| {} |"),
    table() + "\x1a",
    str(np.array(SQUARE)),
    str(np.array(SQUARE, float)),
    str([list(row) for row in np.array(SQUARE)]),
    str(list(np.array(SQUARE))),
    str(tuple(map(tuple, SQUARE))),
    table(", ", line="[{}]"),
    "[" + table(" ", end="; ") + "]",
    "[" + table(", ", end=";\n").replace("6, ", "6, ...\n", 1) + "];",
    str(SQUARE).replace("[", "{").replace("]", "}"),
    *(npy(np.array(SQUARE, kind)) for kind in ("u1", ">i2", "i8", "u8", "f2", "f8", "g")),
    npy(np.asfortranarray(SQUARE)),
    npy(np.ravel(SQUARE)),
]
WITH_SKIPS = [
    ("Order 4, by the diagonal method\n\n" + table(), "above the square: 'Order 4 by the"),
    (("Carré magique;;;\n;;;\n" + table(";")).encode("cp1252"), "Carré"),
    ("Table [1] (4, 34)\n" + table(" "), "Table"),
    ("sep=;\n" + table(";"), "sep="),
    ("# saved by a script\n" + table(" ") + "Magic sum: 34\n", "below the square"),
    ("Numbers 1, 2, ..., 16\n" + table(" ") + "Column 1 sums to 34", "Column 1"),
    ("4 x 4\n" + table(" ") + "Diagonals: 34 34", "'4 x 4'"),
    ("Magic square order 4\n" + table(" "), "above"),
    (table(" ", line="{} | {total}"), "column of totals"),
    (table(" ", line="{} = {total}"), "column of totals"),
    (table(line="{},,{total}"), "column of totals"),
    (table(" ", end="; "), "one line as 4 rows"),
    ("   0 1 2 3\n" + table(" ", line="r{index} {}"), "row names"),
    ("name,0,1,2,3\n" + table(line="r{index},{}"), "row names"),
    (table("\t\t"), "3 columns"),
    ("4\n" + table(" "), "gives the order"),
    ("4 4\n" + table(" "), "gives the order"),
    ("w,x,y,z\n" + table(), "above"),
    ("0,1,2,3\n" + table(), "header"),
    (",0,1,2,3\n" + table(line="{index},{}"), "row numbers"),
    ("    0   1   2   3\n" + table("  ", line="{index}  {}") + "\n[4 rows x 4 columns]", "header"),
    ('"","V1","V2","V3","V4"\n' + table(line='"{number}",{}'), "row numbers"),
    (table(line="row {number},{}"), "1 column without numbers"),
    (",,,,,\n" + table(line=",,{}"), "2 columns"),
    (table(line="{},{total}"), "column of totals"),
    (table() + "34,34,34,34\n", "row of totals"),
    (table(line="{number},{},{total}") + "Total,34,34,34,34,136\n", "row of totals"),
    ("| a | b | c | d |\n|:-:|:-:|--:|---|\n" + table(" | ", "**{}**", "| {} |"), "ruled"),
    ("┌──┬──┐\n" + table("│", line="│{}│") + "└──┴──┘\n", "ruled"),
    ("   [,1] [,2] [,3] [,4]\n" + table(" ", line="[{number},] {}"), "labels"),
    ("A =\n\n" + table(" ", "{:5}"), "'A ='"),
    (repr(np.array(SQUARE, np.int16)), "dtype=int16"),
    ("Out[3]= " + str(SQUARE).replace("[", "{").replace("]", "}"), "Out[3]="),
    (table(end=","), "one line as 4 rows"),
    (json.dumps({"window": {"row": 0}, "square": SQUARE}), "only a window"),
]


@pytest.mark.parametrize("body", PLAIN, ids=range(len(PLAIN)))
def test_forms_with_nothing_to_skip(body):
    assert read(body) == (SQUARE, [])


@pytest.mark.parametrize(("body", "noted"), WITH_SKIPS, ids=range(len(WITH_SKIPS)))
def test_what_is_skipped_is_noted(body, noted):
    square, notes = read(body)
    assert square == SQUARE
    assert noted in " ".join(notes)


WIDE = magic_square(30).cells()


def in_blocks(heading, label="", between="\n"):
    return between.join(
        heading(range(start, min(start + 13, 30)))
        + table(" ", "{:4}", label + "{}", square=WIDE[:, start : start + 13].tolist())
        for start in (0, 13, 26)
    )


@pytest.mark.parametrize(
    "printed",
    [
        str(WIDE),
        repr(WIDE),
        "ans =\n\n" + in_blocks(lambda c: f" Columns {c[0] + 1} through {c[-1] + 1}:\n\n"),
        in_blocks(lambda c: "".join(f" [,{k + 1}]" for k in c) + "\n", "[{number},] ", ""),
        in_blocks(
            lambda c: "  " + " ".join(map(str, c)) + "  \\" * (c[-1] < 29) + "\n", "{index} "
        ),
        in_blocks(lambda c: "".join(f"  V{k}" for k in c) + "\n", "{number} ", ""),
    ],
    ids=["numpy print", "numpy repr", "octave", "r", "pandas", "r data frame"],
)
def test_wide_printouts(printed):
    assert read(printed)[0] == WIDE.tolist()


@pytest.mark.parametrize(
    ("body", "expected"),
    [
        ("\N{MINUS SIGN}1 2\n3 -4", "-1 2/3 -4"),
        ('"1,001",2\n3,"4,000,000"', "1001 2/3 4000000"),
        ("1,001\t2,000\n3\t4", "1001 2000/3 4"),
        ("1,001 22,002\n3,003 4,004", "1001 22002/3003 4004"),
        ("1 1,600\n3 1,700", "1 1600/3 1700"),
        ("1.001;2.000.000\n3;4", "1001 2000000/3 4"),
        ("1.001,00;2\n3;4", "1001 2/3 4"),
        ("1\N{NARROW NO-BREAK SPACE}001;2\n3;4'000", "1001 2/3 4000"),
        (f"{2**63},{-(2**63) - 1}\n{2**31},1e30", f"{2**63} {-(2**63) - 1}/{2**31} {10**30}"),
        (f"[[{2**53 + 1}.0, 1e22], [0e999, 12.5e1]]", f"{2**53 + 1} {10**22}/0 125"),
        (npy(np.array([[2**64 - 1]], np.uint64)), str(2**64 - 1)),
        (npy(np.array([[2.0**70]])), str(2**70)),
        ("7", "7"),
    ],
)
def test_numbers_are_read_exactly(body, expected):
    assert read(body)[0] == rows(expected)


def test_a_grid_that_is_square_is_never_trimmed():
    square, notes = read(table(line="{},{total}") + "34,34,34,34,34")
    assert len(square) == 5
    assert "order 4 with totals" in notes[0]
    square, notes = read_partial(b"_,0,1,2\n0,,1,\n1,,,\n2,,,", Settings())
    assert len(square) == 4
    assert "order 3 with numbered lines" in notes[0]


REFUSED = [
    (table().replace("6,7,9", "6,7"), NotASquare, "Row 1 has 3 cells, 4 expected", {"row": 1}),
    ("[[1,2],[3]]", NotASquare, "Row 1 has 1 cell, 2 expected", {"row": 1}),
    (table().replace("7", "7.5"), NotASquare, "'7.5' is not a whole", {"row": 1, "col": 2}),
    (table().replace("7", ""), NotASquare, "the cell is empty", {"row": 1, "col": 2}),
    (table().replace("1,", "l,", 1), NotASquare, "'l' is not a number", {"row": 0, "col": 0}),
    (table().replace("7", "٧"), NotASquare, "not a number", {"row": 1, "col": 2}),
    (",0,1\n0,5,x\n1,6,7", NotASquare, "'x'", {"row": 0, "col": 1}),
    (",0,1\nNaN,5,8\n1,6,7", NotASquare, "'NaN'", {"row": 1, "col": 0}),
    ("1,2\n3,4x", NotASquare, "'4x'", {"row": 1, "col": 1}),
    ("Mine\n1 5 4 4\n2 6 7 9\n3 1 1 5\nl3 3 2 l6", NotASquare, "'l3'", {"row": 3, "col": 0}),
    ("8 1 6\n3 5 7\n4,9,2", NotASquare, "'4,9,2'", {"row": 2, "col": 0}),
    ("1.234;2\n3;4", NotASquare, "ambiguous", {"row": 0, "col": 0}),
    ("1;2\n3;4,567", NotASquare, "ambiguous", {"row": 1, "col": 1}),
    ("1\t8,000\n3\t4", NotASquare, "ambiguous", {"row": 0, "col": 1}),
    ("1,2\n1.48E+09,4", NotASquare, "rounded for display", {"row": 1, "col": 0}),
    ("[[1,true],[3,4]]", NotASquare, "'true'", {"row": 0, "col": 1}),
    ("[[1,2],[null,4]]", NotASquare, "'null'", {"row": 1, "col": 0}),
    ("[[1,2],[NaN,4]]", NotASquare, "'NaN'", {"row": 1, "col": 0}),
    ("[[9007199254740993.5]]", NotASquare, "not a whole", {"row": 0, "col": 0}),
    ("[[1,2],3]", NotASquare, "not an array", {"row": 1}),
    ("[[[1]]]", NotASquare, "holds an array", {"row": 0}),
    ("[1,2,3]", NotASquare, "square number", {}),
    ("[]", NotASquare, "no cells", {}),
    ("[[]]", NotASquare, "no cells", {}),
    (table() * 2, NotASquare, "8 rows of 4 cells. Send one square", {}),
    (table() + "1,2,3,5", NotASquare, "5 rows of 4", {}),
    ("1,2,3,4\n,,,\n,,,\n,,,", NotASquare, "1 row of 4 cells", {}),
    ("NA NA NA\nNA 1 2\nNA 3 4", NotASquare, "'NA'", {"row": 0, "col": 0}),
    (table(end=""), NotASquare, "--data-binary", {}),
    (str(np.arange(1600).reshape(40, 40)), NotASquare, "hides cells", {}),
    ("1.0e+03 *\n1.0000 2.0000\n3.0000 4.0000", NotASquare, "scale factor", {}),
    (" Columns 3 and 4:\n1 2\n3 4", NotASquare, "do not follow on", {}),
    ("[[1 2]\n [3 4]]\n5 6", NotASquare, "outside the brackets", {}),
    (npy(np.array([[1, np.nan], [3, 4]])), NotASquare, "nan", {"row": 0, "col": 1}),
    (npy(np.zeros((2, 8))), NotASquare, "not square", {}),
    (npy(np.array([[1]], object), allow_pickle=True), Unreadable, "not object", {}),
    (npy(np.eye(2))[:-1], Unreadable, "31 bytes", {}),
    (b"\x93NUMPY\x01\x00\x02\x00{(", Unreadable, "damaged", {}),
    ("", Unreadable, "empty", {}),
    ("just words", Unreadable, "no table", {}),
    ("[[1,2],[3,4]", Unreadable, "no array of rows", {}),
    ('{"square": [[1]]', Unreadable, "not valid JSON", {}),
    ('{"rows": [[1]]}', Unreadable, 'member "square"', {}),
    ('{"square": [[1]], "square": [[2]]}', Unreadable, "two members", {}),
    ("[" * 100_000, Unreadable, "nested too deeply", {}),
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
        ("[" + "[1]," * 5000 + "[1]]", "max_body_order"),
        ("[[" + "1," * 50_000 + "1]]", "max_body_order"),
        ("1\n" * 10**6, "max_body_order"),
        ("1," * 10**6, "max_body_order"),
    ],
    ids=range(8),
)
def test_oversized_input_stops_at_a_limit(body, name):
    with pytest.raises(OverLimit) as refusal:
        read(body)
    assert refusal.value.facts["limit_name"] == name


@pytest.mark.parametrize(
    "body",
    [
        "[[null, 1, null], [null, null, null], [null, null, null]]",
        '[null, "1", "_", "", "?", ".", null, null, null]',
        ",1,\n,,\n,,\n",
        "\t1\t\r\n\t\t\r\n\t\t\r\n",
        "_ 1 ?\n. . .\n_ _ _",
        "|1|\n||\n||",
        "A puzzle\n\n;1;\n;;\n;;",
        "| a | b | c |\n|---|---|---|\n|   | 1 |   |\n|   |   |   |\n|   |   |   |",
        "0,1,2\n,1,\n,,\n,,",
        ",a,b,c\nx,,1,\ny,,,\nz,,,",
        "[_ 1 _; _ _ _; _ _ _]",
    ],
)
def test_blanks(body):
    assert read_partial(body.encode(), Settings())[0] == rows("_ 1 _/_ _ _/_ _ _")


@pytest.mark.parametrize("body", ["1,,,\n,,,\n,,,", ",1,\n,,\n,,\n,,", "1,x,\n,,\n,,"])
def test_empty_fields_are_cells_and_never_trimmed(body):
    with pytest.raises(NotASquare):
        read_partial(body.encode(), Settings())


@pytest.mark.parametrize(
    ("body", "words"),
    [
        ("x x x\nx 5 7\nx 9 2", "Row 0, column 0: 'x' is not a number. A blank is"),
        ("1,2,3,-\n4,5,6,-\n7,8,9,-\n-,-,-,-", "Row 0, column 3: '-'"),
        ("8 __ __\n__ 5 __\n__ __ 2", "Row 0, column 1: '__'"),
        (",0,1,2\n0,,1,\n1,,5,\n2,,,", "clues, or a header and an index"),
    ],
)
def test_other_marks_for_blanks_are_not_taken_for_labels(body, words):
    with pytest.raises(NotASquare, match=words):
        read_partial(body.encode(), Settings())


def test_damaged_files_are_read_or_refused():
    chance = random.Random(1)
    bodies = [*PLAIN, *(each[0] for each in WITH_SKIPS + REFUSED)]
    bodies = [
        body.encode() if isinstance(body, str) else body for body in bodies if len(body) < 999
    ]
    squares = 0
    for _ in range(6000):
        body = chance.choice(bodies)
        for _ in range(chance.randint(1, 3)):
            donor, at = chance.choice(bodies), chance.randint(0, len(body))
            piece = donor[chance.randint(0, len(donor)) :][: chance.choice([0, 1, 1, 2, 9])]
            body = body[:at] + piece + body[at + chance.choice([0, 1, 1, 5, 999]) :]
        with suppress(Refusal):
            cells, _ = read(body)
            assert all(len(row) == len(cells) for row in cells), body
            squares += 1
        with suppress(Refusal):
            read_partial(body, Settings())
    assert 100 < squares < 5000
