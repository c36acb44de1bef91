import pytest

from queensquare.core.squares.construction.methods import methods_for
from queensquare.core.squares.construction.square import explain, magic_square


def figures(order, method):
    """Each figure by its title, as rows joined by slashes."""
    return {
        grid.title: "/".join(" ".join(cell or "_" for cell in row) for row in grid.cells)
        for step in explain(magic_square(order, method))
        for grid in step.grids
    }


@pytest.mark.parametrize("options", [{}, {"seed": 3}, {"start": -4, "step": 10**30, "seed": 5}])
def test_every_lesson_ends_at_the_square(options):
    for n in range(1, 22):
        for method in methods_for(n):
            square = magic_square(n, method.name, **options)
            steps = explain(square)
            assert steps[-1].grids[-1].cells == square.cells().astype(str).tolist()
            assert len(steps) == len(explain(magic_square(n, method.name))) + len(options)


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
