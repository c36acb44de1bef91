import pytest

from queensquare.core.wythoff import board, pairs
from tests.naive import wythoff as naive

WINDOWS = [(range(60), range(60)), (range(7, 31), range(40, 55)), (range(50, 51), range(3))]


@pytest.mark.parametrize("misere", [False, True])
@pytest.mark.parametrize(("a", "b"), WINDOWS)
def test_windows_equal_backward_induction(a, b, misere):
    table = naive.tablebase(150, misere)
    losing = [(cell.a, cell.b) for cell in board.losing_cells(a, b, misere=misere)]
    assert losing == [(x, y) for x in a for y in b if not table[x, y][0]]
    assert board.remoteness_values(a, b, misere=misere) == [[table[x, y][1] for y in b] for x in a]


@pytest.mark.parametrize(("a", "b"), WINDOWS)
def test_grundy_values_equal_the_naive_mex(a, b):
    table = naive.grundy(60)
    assert board.grundy_values(a, b) == [[table[x, y] for y in b] for x in a]


def test_a_window_far_from_the_corner():
    far = pairs.pair(10**150)
    a, b = range(far.a - 10, far.a + 10), range(far.b - 10, far.b + 10)
    expected = [(x, y) for x in a for y in b if naive.is_losing_pair(x, y)]
    assert [(cell.a, cell.b) for cell in board.losing_cells(a, b)] == expected
    assert (far.a, far.b) in expected
