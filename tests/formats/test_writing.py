import io
import json
from decimal import Decimal
from fractions import Fraction
from xml.etree import ElementTree

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from queensquare.core.errors import NotApplicable
from queensquare.core.squares import order4
from queensquare.core.squares.construction.square import magic_square
from queensquare.core.squares.rational import Scale, ScaledGrid
from queensquare.core.wythoff import board, pairs
from queensquare.formats.writing import board_picture, grids, square_pictures
from queensquare.formats.writing.grids import OutputGrid
from tests.formats.reading.bodies import read_all
from tests.naive.notation import spelled

# Order 300 takes several blocks. The starts reach every type of cell, with both signs.
SQUARES = [(n, start) for n in (1, 4, 300) for start in (1, -5, 2**31, -(2**63), 10**99)]


def parsed(text, separator):
    return [[int(cell) for cell in line.split(separator)] for line in text.splitlines()]


WRITERS = {
    "json": (lambda s: grids.as_json(s, b'{"a":1}', False), lambda b: json.loads(b)["square"]),
    "csv": (grids.as_csv, lambda body: parsed(body, b",")),
    "text": (grids.as_text, lambda body: parsed(body, None)),
    "npy": (grids.as_npy, lambda body: np.load(io.BytesIO(body)).tolist()),
}


@pytest.mark.parametrize(
    ("name", "n", "start"),
    [
        (name, *square)
        for name in WRITERS
        for square in SQUARES
        if (name, square[1]) != ("npy", 10**99)
    ],
)
def test_what_is_written_is_read_back_by_others_and_by_us(name, n, start):
    write, parse = WRITERS[name]
    grid = magic_square(n, start=start).cells()
    body = b"".join(write(OutputGrid.of(grid)))
    assert parse(body) == grid.tolist()
    assert read_all(body)[0] == grid.tolist()


@pytest.mark.parametrize(("n", "start"), SQUARES)
def test_cells_as_strings(n, start):
    grid = magic_square(n, start=start).cells()
    body = b"".join(grids.as_json(OutputGrid.of(grid), b'{"a":1}', strings=True))
    assert json.loads(body) == {"a": 1, "square": [list(map(str, row)) for row in grid.tolist()]}
    assert read_all(body)[0] == grid.tolist()


def test_text_is_aligned():
    output = OutputGrid.of(np.array([[-100, 2], [30, 4]]))
    assert b"".join(grids.as_text(output)) == b"-100    2\n  30    4\n"


def written(sheet_of):
    """As JSON with and without strings, as CSV and as text. A output can be written only once."""
    as_json = (b"".join(grids.as_json(sheet_of(), b'{"a":1}', each)) for each in (False, True))
    as_text = (b"".join(write(sheet_of())).decode() for write in (grids.as_csv, grids.as_text))
    return *(json.loads(body)["square"] for body in as_json), *as_text


# Digits are looked up in groups, so the trouble is near powers of ten and the ends of each type.
EDGES = [10**k for k in range(20)] + [2**31, 2**32, 2**63]
NUMERATORS = st.integers(-20, 20) | st.integers(-(2**63), 2**63 - 1)
NUMERATORS |= st.builds(
    lambda edge, sign, offset: edge * sign + offset,
    *map(st.sampled_from, (EDGES, [1, 1, -1], [-1, 0, 1])),
)
DENOMINATORS = [1, 1, 1, 2, 3, 12, 40, 10**4, 2**18, 10**18, 2**19, 2**63 - 1, 2**63, 10**30]


@settings(max_examples=800)
@given(
    st.lists(st.tuples(NUMERATORS, NUMERATORS), min_size=1, max_size=2),
    st.sampled_from(DENOMINATORS),
    st.booleans(),
)
def test_each_format_spells_cells_as_long_division_does(cells, denominator, fractions):
    square = ScaledGrid(np.array(cells, dtype=object), Scale(denominator, fractions))
    texts = [[spelled(cell, denominator, fractions) for cell in row] for row in cells]
    plain, strings, csv, text = written(lambda: OutputGrid.of(square))
    assert strings == texts
    assert plain == (texts if denominator > 1 else list(map(list, cells)))
    assert csv == "".join(",".join(row) + "\n" for row in texts)
    width = OutputGrid.of(square).cell_width
    assert text == "".join(" ".join(cell.rjust(width) for cell in row) + "\n" for row in texts)
    longest = max(len(cell) for row in texts for cell in row)
    assert width == longest if denominator == 1 else width >= longest


@pytest.mark.parametrize("denominator", [8, 12])
def test_fractions_in_several_blocks(denominator):
    grid = magic_square(300, start=-40_000).cells()
    texts = [[spelled(cell, denominator, False) for cell in row] for row in grid.tolist()]
    plain, _, csv, text = written(lambda: OutputGrid.of(ScaledGrid(grid, Scale(denominator))))
    assert plain == texts == [line.split(",") for line in csv.splitlines()]
    assert [line.split() for line in text.splitlines()] == texts


def test_blanks():
    assert written(lambda: OutputGrid.of_rows([[None, -12], [3, None]])) == (
        [[None, -12], [3, None]],
        [[None, "-12"], ["3", None]],
        ",-12\n3,\n",
        "  _ -12\n  3   _\n",
    )
    assert written(lambda: OutputGrid.of_rows([[None] * 2] * 2))[2:] == (",\n,\n", "_ _\n_ _\n")


@pytest.mark.parametrize(
    ("row", "csv"),
    [
        ([Decimal("0.250"), None, 2], b"0.25,,2\n"),
        ([Decimal("0.25"), Fraction(1, 2), 2], b"1/4,1/2,2\n"),
        ([Decimal("1.0"), Fraction(4, 2), 10**30], b"1,2,%d\n" % 10**30),
    ],
)
def test_rows_of_numbers_get_one_notation(row, csv):
    assert b"".join(grids.as_csv(OutputGrid.of_rows([row]))) == csv


@pytest.mark.parametrize(
    ("cell", "words"), [(Fraction(1, 2), "not whole"), (None, "blanks"), (2**63, "64 bits")]
)
def test_npy_refuses_before_its_first_byte(cell, words):
    with pytest.raises(NotApplicable, match=words):
        grids.as_npy(OutputGrid.of_rows([[1, cell]]))


def found(picture, path):
    return ElementTree.fromstring(picture).findall(".//{*}" + path)


def test_a_picture_shades_cells_by_value():
    picture = square_pictures.square(OutputGrid.of(magic_square(3).cells()))
    labels = [int(text.text) for text in found(picture, "text")]
    assert labels == [8, 1, 6, 3, 5, 7, 4, 9, 2]
    fills = dict(zip(labels, (box.get("fill") for box in found(picture, "g/{*}rect")), strict=True))
    assert sorted(fills, key=fills.get, reverse=True) == list(range(1, 10))


def test_a_picture_has_the_squares_notation_and_nothing_in_a_blank():
    picture = square_pictures.square(OutputGrid.of_rows([[None, Fraction(1, 2)], [2, None]]))
    assert [text.text for text in found(picture, "text")] == ["1/2", "2"]
    assert len(found(picture, "g/{*}rect")) == 2
    assert not found(square_pictures.square(OutputGrid.of_rows([[None]])), "text")


def test_each_pattern_has_eight_lines():
    picture = square_pictures.patterns(order4.pattern_counts(True))
    tiles = found(picture, "g")
    assert [sum("Q" in part.get("d", "") for part in tile) for tile in tiles] == [8] * 12


FAR = pairs.pair(10**150)


@pytest.mark.parametrize(("a", "b", "rays"), [(0, 0, 2), (FAR.a, FAR.b, 1), (10**150, 0, 0)])
def test_the_board_shows_losing_cells_and_golden_rays(a, b, rays):
    window = range(a, a + 20), range(b, b + 30)
    losing = board.losing_cells(*window)
    picture = board_picture.board(*window, losing, board.remoteness_values(*window))
    assert len(found(picture, "path[@class='ray']")) == rays
    corners = [
        (int(box.get("x")), int(box.get("y"))) for box in found(picture, "rect[@class='losing']")
    ]
    assert corners == [(24 * (cell.a - a), 24 * (29 - cell.b + b)) for cell in losing]
