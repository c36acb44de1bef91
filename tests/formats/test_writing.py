import io
import json
from xml.etree import ElementTree

import numpy as np
import pytest

from queensquare.core.squares import order4
from queensquare.core.squares.construction.square import magic_square
from queensquare.core.wythoff import board, pairs
from queensquare.formats.reading import read_square
from queensquare.formats.writing import board_picture, grids, square_pictures
from queensquare.formats.writing.grids import Sheet
from queensquare.settings import Settings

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
    body = b"".join(write(Sheet.of(grid)))
    assert parse(body) == grid.tolist()
    assert read_square(body, Settings(), Settings().max_body_order)[0].tolist() == grid.tolist()


@pytest.mark.parametrize(("n", "start"), SQUARES)
def test_cells_as_strings(n, start):
    grid = magic_square(n, start=start).cells()
    body = b"".join(grids.as_json(Sheet.of(grid), b'{"a":1}', strings=True))
    assert json.loads(body) == {"a": 1, "square": [list(map(str, row)) for row in grid.tolist()]}
    assert read_square(body, Settings(), Settings().max_body_order)[0].tolist() == grid.tolist()


def test_text_is_aligned():
    sheet = Sheet.of(np.array([[-100, 2], [30, 4]]))
    assert b"".join(grids.as_text(sheet)) == b"-100    2\n  30    4\n"


def found(picture, path):
    return ElementTree.fromstring(picture).findall(".//{*}" + path)


def test_a_picture_shades_cells_by_value():
    picture = square_pictures.square(Sheet.of(magic_square(3).cells()))
    labels = [int(text.text) for text in found(picture, "text")]
    assert labels == [8, 1, 6, 3, 5, 7, 4, 9, 2]
    fills = dict(zip(labels, (box.get("fill") for box in found(picture, "g/{*}rect")), strict=True))
    assert sorted(fills, key=fills.get, reverse=True) == list(range(1, 10))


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
