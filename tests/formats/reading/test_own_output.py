"""Whatever the service writes, it reads back as itself."""

from fractions import Fraction

import pytest

from tests.formats.reading.bodies import read, read_blanks

NUMBERS = [
    "",
    "start=0",
    "start=-40&step=3",
    "start=1001&step=1000",
    f"start={10**30}",
    "start=1/3&step=1/7",
    "start=-2.5&step=0.5",
    "start=1.125",
    "start=1.001&step=0.002",
    "start=-100.125&step=-0.25",
]
FORMATS = ["json", "json&ints=string", "csv", "text"]


def exact(rows):
    return [[None if cell is None else Fraction(cell) for cell in row] for row in rows]


@pytest.mark.parametrize("numbers", NUMBERS)
def test_squares(client, numbers):
    for order in (1, *range(3, 13)):
        url = f"/squares/{order}?{numbers}&format="
        square = exact(client.get(url + "json").json["square"])
        fits_npy = all(c.denominator == 1 and abs(c) < 2**63 for row in square for c in row)
        for form in FORMATS + ["npy"] * fits_npy:
            body = client.get(url + form).data
            assert read(body)[0] == square, body


@pytest.mark.parametrize("difficulty", ["easy", "hard"])
@pytest.mark.parametrize("order", [3, 4, 5])
def test_puzzles(client, order, difficulty):
    for seed in range(6):
        url = f"/squares/{order}/puzzle?difficulty={difficulty}&seed={seed}&format="
        puzzle = client.get(url + "json").json["square"]
        for form in FORMATS:
            body = client.get(url + form).data
            assert read_blanks(body) == (puzzle, []), body
