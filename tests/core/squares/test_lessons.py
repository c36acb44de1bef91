import re
from decimal import Decimal
from fractions import Fraction
from itertools import cycle

import numpy as np
import pytest

from queensquare.core.squares.construction.methods import METHODS
from queensquare.core.squares.construction.square import magic_square
from queensquare.core.squares.rational import as_text
from tests.known_squares import rows
from tests.naive import building
from tests.naive import squares as naive


def figures(order, method, **options):
    """Each figure by its title, as rows joined by slashes."""
    return {
        grid.title: "/".join(" ".join(cell or "_" for cell in row) for row in grid.cells)
        for step in magic_square(order, method, **options).explain()
        for grid in step.grids
    }


@pytest.mark.parametrize(
    ("largest", "options", "more_steps"),
    [
        (21, {"seed": 3}, 0),
        (4, {"start": -4, "step": 10**30, "seed": 5}, 2),
        (4, {"start": Fraction(1, 3), "step": Decimal("1E-7"), "seed": 0}, 2),
        (4, {"start": Decimal("1E-7"), "seed": 0}, 1),
    ],
)
def test_every_lesson_ends_at_the_square(largest, options, more_steps):
    for n in range(1, largest + 1):
        for name in [name for name, method in METHODS.items() if n in method.orders]:
            if name == "random" and n > 6:
                continue  # its lesson is the same at every order from 5, and its search is slow
            plain = magic_square(n, name)
            square = magic_square(n, name, **options)
            for each in (plain, square):
                cells = [[as_text(cell) for cell in row] for row in each.cells().tolist()]
                assert each.explain()[-1].grids[-1].cells == cells
            seeding = name != "random"
            more = more_steps - (n == 1 and "step" in options)  # one cell takes no step
            assert len(square.explain()) == len(plain.explain()) + seeding + more


def test_lux():
    shown = figures(10, "lux")
    assert shown["Representative square"].startswith("17 24 1 8 15/")
    assert shown["Four numbers each"].startswith("65–68 93–96 1–4 ")
    assert shown["Letters"].endswith("L L L L L/U U U U U/X X X X X")
    assert shown["After the centre exchange"].endswith("L L U L L/U U L U U/X X X X X")
    assert [shown[letter] for letter in "LUX"] == ["4 1/2 3", "1 4/2 3", "1 4/3 2"]


def test_a_walk_shows_its_start_its_move_and_the_first_block():
    shown = figures(3, "siamese")
    assert shown["Start"] == "_ 1 _/_ _ _/_ _ _"
    assert shown["The move"] == "_ 1 _/3 _ _/_ _ 2"
    assert shown["First blocked move"] == "_ 1 _/3 _ _/4 _ 2"


def test_the_terrace_shows_its_diamond():
    shown = figures(3, "terrace")
    assert shown["Diamond"] == "_ _ 3 _ _/_ 2 _ 6 _/1 _ 5 _ 9/_ 4 _ 8 _/_ _ 7 _ _"
    assert shown["Terraces"] == "_ 7 _/9 _ 1/_ 3 _"


def test_the_diagonal_method_shows_two_halves():
    shown = figures(4, "diagonal")
    assert shown["Counting forwards"] == "1 _ _ 4/_ 6 7 _/_ 10 11 _/13 _ _ 16"
    assert shown["Counting backwards"] == "_ 15 14 _/12 _ _ 9/8 _ _ 5/_ 3 2 _"


def test_strachey_shows_the_quadrants_before_the_exchange():
    shown = figures(6, "strachey")
    assert shown["Quadrants"].startswith("8 1 6 26 19 24/")
    assert shown["Square"].startswith("35 1 6 26 19 24/")


def inside(figure, region):
    cells = np.array(figure.cells)[region.row :, region.col :][: region.height, : region.width]
    assert cells.shape == (region.height, region.width)
    return cells


@pytest.mark.parametrize("n", [6, 10, 14])
def test_each_block_of_lux_is_written_as_its_letter_says(n):
    (figure,) = magic_square(n, "lux").explain()[-1].grids
    shapes = {"L": [[4, 1], [2, 3]], "U": [[1, 4], [2, 3]], "X": [[1, 4], [3, 2]]}
    assert len({(region.row, region.col) for region in figure.regions}) == n * n // 4
    for region in figure.regions:
        block = inside(figure, region).astype(int)
        assert (block - block.min() + 1).tolist() == shapes[region.label]


@pytest.mark.parametrize(("n", "expected"), [(6, [114, 108]), (10, [508, 502])])
def test_without_the_exchange_the_diagonals_of_lux_miss_by_three(n, expected):
    square, centre = magic_square(n, "lux").cells().tolist(), n // 2 - 1
    for row in (square[centre], square[centre + 2]):
        row[centre], row[centre + 1] = row[centre + 1], row[centre]
    assert naive.semi_magic(square)
    assert [sum(line) for line in naive.diagonals(square)] == expected


@pytest.mark.parametrize("n", [3, 5, 9])
def test_sliding_the_terraces_as_labelled_fills_the_frame(n):
    square = magic_square(n, "terrace")
    (diamond,) = square.explain()[0].grids
    frame, *terraces = diamond.regions
    cells = inside(diamond, frame)
    for terrace in terraces:
        down, right = {"↓": (n, 0), "↑": (-n, 0), "→": (0, n), "←": (0, -n)}[terrace.label]
        for (r, c), cell in np.ndenumerate(inside(diamond, terrace)):
            if cell:
                cells[terrace.row + r + down - frame.row, terrace.col + c + right - frame.col] = (
                    cell
                )
    assert cells.astype(int).tolist() == square.cells().tolist()


def test_stracheys_quadrants_are_labelled_with_what_was_added():
    (figure,) = magic_square(10, "strachey").explain()[1].grids
    added = [inside(figure, region).astype(int).min() - 1 for region in figure.regions]
    assert [int(region.label) for region in figure.regions] == added == [0, 50, 75, 25]


def test_the_random_lesson_shows_true_stages():
    shown = {title: rows(text) for title, text in figures(6, "random", magic_constant=113).items()}
    assert all(building.gaps(grid).count(2) == 1 for grid in shown.values())
    assert list(map(sorted, shown["Shuffled"])) == list(map(sorted, shown["Magic columns"]))
    assert set(map(sum, naive.columns(shown["Magic columns"]))) == {113}
    assert naive.semi_magic(shown["Magic rows and columns"])
    assert sum(naive.diagonals(shown["One magic diagonal"])[0]) == 113
    text = magic_square(6, magic_constant=113).explain()[0].text
    assert "the 12 largest. That leaves out 25" in text and "from 111 to 113" in text


@pytest.mark.parametrize(("n", "base"), [(8, 2), (9, 3), (25, 5)])
def test_following_the_bimagic_lesson_gives_the_square(n, base):
    square = magic_square(n, "bimagic")
    numbers, rules = (step.grids[0].cells for step in square.explain()[:2])
    digits = [text for _, text in numbers]

    def times(one, other):
        return sum(int(x) * int(y) for x, y in zip(one.split(), other.split(), strict=True))

    def cell(row, col):
        found = [(times(a, row) + times(b, col) + int(c)) % base for a, b, c in rules]
        return int("".join(map(str, found)), base) + 1

    assert [[cell(row, col) for col in digits] for row in digits] == square.cells().tolist()


@pytest.mark.parametrize("method", ["lux", "strachey"])
@pytest.mark.parametrize("n", [6, 10, 14])
def test_a_lesson_never_counts_none_or_one_of_something(method, n):
    text = " ".join(step.text for step in magic_square(n, method).explain())
    assert not re.search(r"\b[01] (with|columns?|and)\b", text)


def half_of_a_ring(m):
    """From each place in a ring of side m to its number, by the words of the bordered lesson."""
    last, middle = m - 1, m // 2
    if m % 2:
        ring = {(last, middle): m - 2, (0, 0): m - 1, (middle, last): m, (0, last): m + 1}
        for away in range(1, middle):
            ring[middle - away, 0], ring[last, middle - away] = 2 * away - 1, 2 * away
            ring[middle + away, last], ring[0, middle + away] = m + 2 * away, m + 1 + 2 * away
        return ring
    top, bottom, left, right = 0, last, 0, last
    columns = [(top, 9), (bottom, 3), (bottom, 4), (bottom, 5)]
    rows = [(left, 6), (right, 7), (right, 8), (left, 10)]
    if m % 4 == 0:
        columns = [(top, 7), (top, 8), *((bottom, number) for number in (3, 4, 5, 6))]
        rows = [(left, 9), (right, 10), (right, 11), (left, 12), (right, 13), (left, 14)]
    others, more = range(2 * len(rows) + 3, 2 * m - 1), m - 2 - len(rows)
    columns += zip(cycle([top, bottom, bottom, top]), others[:more])
    rows += zip(cycle([right, left, left, right]), others[more:])
    ring = {(0, 0): 1, (0, last): 2} | {(r, c): k for c, (r, k) in enumerate(columns, 1)}
    return ring | {(r, c): k for r, (c, k) in enumerate(rows, 1)}


@pytest.mark.parametrize("n", [3, 5, 6, 8, 11, 16])
def test_following_the_bordered_lesson_gives_the_square(n):
    built = magic_square(n, "bordered")
    centre, _, *adding, _ = built.explain()
    square = [[cell and int(cell) for cell in row] for row in centre.grids[0].cells]
    amounts = [int(k) for step in adding for k in re.findall(r"\d+", step.text)] + [0]
    for m, amount in zip(range(3 if n % 2 else 6, n + 1, 2), amounts, strict=True):
        edge, ends = (n - m) // 2, (0, m - 1)
        for (r, c), number in half_of_a_ring(m).items():
            y, x = (m - 1 - k if k in ends else k for k in (r, c))
            square[edge + r][edge + c] = number + amount
            square[edge + y][edge + x] = n * n + 1 - number - amount
    assert square == built.cells().tolist()
