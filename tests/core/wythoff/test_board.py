import pytest

from queensquare.core.wythoff import pairs
from queensquare.core.wythoff.board import queen_board
from tests.naive import wythoff as naive

WINDOWS = [(range(60), range(60)), (range(7, 31), range(40, 55)), (range(50, 51), range(3))]


def losing(board):
    return [(cell.a, cell.b) for cell in board.losing]


@pytest.mark.parametrize("misere", [False, True])
@pytest.mark.parametrize("tolerance", [0, 2])
@pytest.mark.parametrize(("a", "b"), WINDOWS)
def test_windows_equal_backward_induction(a, b, misere, tolerance):
    table = naive.tablebase(60, misere, tolerance)
    board = queen_board(a, b, show="remoteness", misere=misere, tolerance=tolerance)
    assert losing(board) == [(x, y) for x in a for y in b if not table[x, y][0]]
    assert board.values == [[table[x, y][1] for y in b] for x in a]


@pytest.mark.parametrize(("a", "b"), WINDOWS)
def test_grundy_values_equal_the_naive_mex(a, b):
    table = naive.grundy(60)
    assert queen_board(a, b, show="grundy").values == [[table[x, y] for y in b] for x in a]


def test_a_window_far_from_the_corner():
    far = pairs.pair(10**150)
    a, b = range(far.a - 10, far.a + 10), range(far.b - 10, far.b + 10)
    expected = [(x, y) for x in a for y in b if naive.is_losing_pair(x, y)]
    assert losing(queen_board(a, b)) == expected
    assert (far.a, far.b) in expected
