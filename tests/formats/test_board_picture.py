from math import dist
from xml.etree import ElementTree

import pytest

from queensquare.core.wythoff.board import queen_board
from queensquare.core.wythoff.losing_pairs import losing_pairs
from queensquare.core.wythoff.moves import Piles
from queensquare.core.wythoff.rules import rule_of_play
from queensquare.formats.writing import board_picture

HUGE = 10**400  # more than a float holds


def drawn(kind, a, b, path=(), misere=False, tolerance=0):
    """The shapes of one kind, and a function from their points to cells from the corner."""
    losing = queen_board(a, b, misere=misere, tolerance=tolerance).losing
    path, rule = [Piles(*at) for at in path], rule_of_play(misere, tolerance)
    picture = ElementTree.fromstring(board_picture.board(a, b, losing, None, path, rule))
    height = float(picture.find("{*}svg").get("height"))

    def cell(x, y):
        return float(x) * len(b) / height - 0.5, (height - float(y)) * len(b) / height - 0.5

    return picture.findall(f".//*[@class='{kind}']"), cell


def arrows(a, b, path):
    """Each arrow's tail, tip and colour."""
    shapes, cell = drawn("move", a, b, path)
    outlines = [[cell(*at.split(",")) for at in shape.get("points").split()] for shape in shapes]
    return [
        (outline[0], outline[len(outline) // 2], shape.get("fill"))
        for outline, shape in zip(outlines, shapes, strict=True)
    ]


@pytest.mark.parametrize("side", [16, 100])
@pytest.mark.parametrize("corner", [0, HUGE], ids=["near", "far"])
def test_each_move_is_an_arrow_in_its_players_colour(side, corner):
    game, window = [(12, 14), (3, 5), (3, 4), (1, 4), (0, 0)], range(corner, corner + side)
    found = arrows(window, window, [(corner + a, corner + b) for a, b in game])
    for (tail, tip, _), here, to in zip(found, game[:-1], game[1:], strict=True):
        assert dist(tail, here) < 0.3 and dist(tip, to) < 0.3
    first, second, *rest = [colour for *_, colour in found]
    assert first != second and rest == [first, second]


def test_a_move_from_far_away_crosses_the_right_cells():
    window = range(20, 30)
    ((tail, tip, _),) = arrows(window, window, [(HUGE + 2, HUGE), (2, 0)])
    assert tail[0] - tail[1] == pytest.approx(2, abs=0.1) and 10 < tail[0] < 14
    assert tip[0] - tip[1] == pytest.approx(2, abs=0.1) and -4 < tip[1] < -1


@pytest.mark.parametrize(
    "path", [[(HUGE, 25), (50, 25)], [(25, 9), (25, 0)], [(99, 31), (0, 31)], [(90, 40), (50, 0)]]
)
def test_a_move_that_misses_the_window_is_not_drawn(path):
    assert arrows(range(20, 30), range(20, 30), path) == []


@pytest.mark.parametrize("misere", [False, True])
@pytest.mark.parametrize("tolerance", [0, 1, 5])
def test_the_ray_passes_through_the_rules_losing_cells(misere, tolerance):
    (pair,) = losing_pairs(10**50, 1, misere=misere, tolerance=tolerance)
    a, b = range(pair.a - 10, pair.a + 10), range(pair.b - 10, pair.b + 10)
    (ray,), cell = drawn("ray", a, b, (), misere, tolerance)
    (x, y), (u, v) = (cell(*end.split()) for end in ray.get("d")[1:].split("L"))
    assert x + (u - x) * (10 - y) / (v - y) == pytest.approx(10, abs=1)
