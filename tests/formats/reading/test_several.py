"""Several squares in one body."""

import json
from contextlib import suppress
from itertools import zip_longest

import numpy as np
import pytest

from queensquare.core import magic_square
from queensquare.core.errors import NotASquare, OverLimit
from queensquare.formats.reading import File, read_squares
from queensquare.settings import Settings
from tests.formats.reading.bodies import DEFAULTS, SQUARE, entries, named, npy, read_all, table
from tests.known_squares import DURER, LO_SHU, rows

PLAIN = rows("1 2 3/4 5 6/7 8 9")
MIXED, SAME = [LO_SHU, SQUARE, PLAIN], [LO_SHU, PLAIN, LO_SHU[::-1], PLAIN[::-1]]


def text(square, separator=" ", **options):
    return table(separator, square=square, **options)


def flat(square):
    return text(square, end=" ") + "\n"


def beside(squares, separator, gap):
    lines = zip_longest(*squares, fillvalue=[""] * 3)
    return "".join(gap.join(separator.join(map(str, row)) for row in line) + "\n" for line in lines)


TURNED = [rows("8 1 6/3 5 7/4 9 2"), rows("2 7 6/9 5 1/4 3 8"), LO_SHU]
# Each line holds 1 to 9, and so does each block of three columns.
LATIN = "1 2 3 4 5 6 7 8 9\n4 5 6 7 8 9 2 1 3\n7 8 9 1 2 3 5 4 6\n"
BODIES = [
    *((gap.join(map(text, MIXED)), MIXED) for gap in ("\n", "\n\n", "----------\n", "Next:\n", "")),
    ("".join(f"Square {k}, sum 15\n\n{text(each)}\n" for k, each in enumerate(MIXED)), MIXED),
    ("".join(f"{k}\n{text(each)}" for k, each in enumerate(MIXED, 1)), MIXED),
    *(
        (before + "".join(f"{len(each)}\n{write(each)}" for each in MIXED) + after, MIXED)
        for before, after in (("", ""), ("3\n", ""), ("", "0"), ("", "-1\n"))
        for write in (text, flat)
    ),
    (text(LO_SHU, ",") + "\n" + text(PLAIN), [LO_SHU, PLAIN]),
    ("".join(f"{len(each)} {len(each)}\n{text(each)}" for each in MIXED) + "0 0", MIXED),
    ("4\n\n" + "\n".join(map(text, SAME)), SAME),
    ("".join(map(flat, MIXED)), MIXED),
    ("".join(map(flat, SAME[:3])), SAME[:3]),
    ("".join(map(flat, [DURER, SQUARE] * 16)), [DURER, SQUARE] * 16),
    ("".join(f"Solution {k}: {flat(each)}" for k, each in enumerate(SAME)), SAME),
    ("".join(f"{k} {flat(each)}" for k, each in enumerate(SAME)), SAME),
    ("".join(f"12:00 INFO found\n{text(each, line='12:00 INFO {}')}" for each in MIXED), MIXED),
    (
        "\n".join(text(each, ",", line="at {}") for each in [[[*range(10)]] * 10] * 2),
        [[[*range(10)]] * 10] * 2,
    ),
    *((beside(SAME[:2], " ", gap), SAME[:2]) for gap in ("    ", " | ", "\t")),
    (beside(SAME[:3], " ", "   "), SAME[:3]),
    (beside(MIXED, ",", ",,"), MIXED),
    (beside(SAME[:2], " ", "   ") + "\n" + beside(SAME[2:], " ", "   "), SAME),
    *(
        (
            f"One{s * 4}Two\n"
            + beside(SAME[:2], s, s * 2)
            + s * 6
            + "\n"
            + beside(SAME[2:], s, s * 2),
            SAME,
        )
        for s in ",;\t"
    ),
    ("".join(f"Sums: 15 15 15\n{text(each, line='{number}) {}')}" for each in SAME[:3]), SAME[:3]),
    (
        "".join(f"{name}: {text(each)}" for name, each in zip(["Red", "Blue"], SAME, strict=False)),
        SAME[:2],
    ),
    ("".join(f"{a} {b}\n" for a, b in zip(LO_SHU, PLAIN, strict=True)), [LO_SHU, PLAIN]),
    (f"a = {LO_SHU}; b = " + str(LO_SHU[::-1]).replace("[", "{").replace("]", "}"), SAME[::2]),
    (f"Red: {text(LO_SHU)}Blue: {text(PLAIN)}Sums: 15 15 15", SAME[:2]),
    (beside(TURNED, " ", "   "), TURNED),
    ("5\n3\n" + text(LO_SHU) + "4\n" + text(PLAIN), SAME[:2]),
    (json.dumps(MIXED), MIXED),
    (json.dumps([sum(each, []) for each in MIXED]), MIXED),
    (json.dumps({"total": 3, "squares": [{"id": 1, "square": each} for each in MIXED]}), MIXED),
    ("\n".join(map(json.dumps, MIXED)), MIXED),
    ("\n".join(json.dumps({"square": each}) for each in MIXED), MIXED),
    (f"found = {MIXED}", MIXED),
    (str(np.array(SAME)), SAME),
    (npy(np.array(SAME)), SAME),
    (npy(np.asfortranarray(SAME)), SAME),
    ("".join(f"m = [{text(each, end='; ')}];\n" for each in MIXED), MIXED),
    ("".join(f"<table>{text(each, '<td>', line='<tr><td>{}')}</table>" for each in MIXED), MIXED),
]


@pytest.mark.parametrize(("body", "squares"), BODIES, ids=named)
def test_every_square_in_reading_order(body, squares):
    assert read_all(body) == squares


@pytest.mark.parametrize("end", ["\n", "\n\n"])
def test_nine_lines_of_nine_numbers_are_one_square(end):
    lines = [sum(LO_SHU, [])] * 9
    assert read_all(text(lines, end=end)) == [lines]


def test_a_rule_under_the_first_of_nine_lines_parts_nothing():
    lines = [sum(LO_SHU, [])] * 9
    assert read_all(text(lines).replace("\n", "\n---\n", 1)) == [lines]


def test_nine_lines_with_a_title_each_are_nine_squares():
    assert read_all("".join(f"Square {k}\n{flat(LO_SHU)}" for k in range(9))) == [LO_SHU] * 9


@pytest.mark.parametrize("word", ["about ", "x ", "~ "])
def test_tiles_with_a_word_before_a_cell_are_never_one_square(word):
    body = word + beside(SAME[:2], ",", ",,") + ",,,,,,\n" + beside(SAME[2:], ",", ",,")
    with suppress(NotASquare):
        assert read_all(body) == SAME


def test_a_square_with_ruled_blocks_is_one_square():
    square = magic_square(9).cells().tolist()
    bands = (
        beside([[row[c : c + 3] for row in square[r : r + 3]] for c in (0, 3, 6)], " ", " | ")
        for r in (0, 3, 6)
    )
    assert read_all("---+---+---\n".join(bands)) == [square]


def test_each_square_has_its_own_notes():
    body = f"First\n{text(LO_SHU)}Second\n{text(PLAIN)}End of the list."
    first, second = (" ".join(each.notes) for each in read_squares([File(body.encode())], DEFAULTS))
    assert "First" in first and "Second" not in first
    assert "Second" in second and "End" in second


@pytest.mark.parametrize(
    ("body", "words", "index"),
    [
        (
            f"{text(LO_SHU)}\n{text(PLAIN)}\n1 2 3\n4 5\n7 8 9",
            "lines 9 to 11 has 2 cells in row 2",
            2,
        ),
        (f"{text(LO_SHU)}\n16 3 2 13", "line 5 has 4 cells", 1),
        (f"{text(LO_SHU)}\na b 6\nc 5 d\ne 9 f", "'a'", 1),
        (text(LO_SHU, line="INFO {}") + "\n" + text(PLAIN[:2], line="INFO {}"), "2 rows of 3", 1),
        (json.dumps([LO_SHU, PLAIN[:2]]), "2 rows of 3", 1),
        (flat(SQUARE) + flat(DURER).replace("10", "1O") + flat(SQUARE), "'1O'", 1),
        (f"{LATIN}\n" + text(LO_SHU), "3 rows of 9", 0),
        (f"Red {flat(LO_SHU)}Blue 2 7 6 9 5 1 4 3\nGreen {flat(PLAIN)}", "8 cells", 1),
        (f"Red {flat(LO_SHU)}Blue 2 7 6 9 S 1 4 3 8", "'S' in row 2, column 2", 1),
        (f"{text(LO_SHU)}\ntop: 2 7 6\nmiddle: 9 5\nbottom: 4 3 8", "2 cells in row 2", 1),
        (LATIN, "3 rows of 9", 0),
    ],
)
def test_one_that_cannot_be_read_is_a_problem_in_its_place(body, words, index):
    problems = [(k, each) for k, (_, each) in enumerate(entries(body)) if isinstance(each, str)]
    assert [k for k, _ in problems] == [index]
    assert words in problems[0][1]


@pytest.mark.parametrize(
    "body", ["\n".join(map(text, SAME)), json.dumps(SAME), npy(np.array(SAME))]
)
@pytest.mark.parametrize(("name", "enough"), [("max_batch_squares", 4), ("max_body_order", 6)])
def test_limits(body, name, enough):
    assert read_all(body, Settings(**{name: enough})) == SAME
    with pytest.raises(OverLimit) as refusal:
        read_all(body, Settings(**{name: enough - 1}))
    assert refusal.value.facts["limit_name"] == name
