import random
from functools import reduce
from itertools import product
from operator import xor

import numpy as np
import pytest

from queensquare.core.cancellation import Cancelled, cancelled_when
from queensquare.core.wythoff import grundy
from queensquare.core.wythoff.sums import analyse_sum
from tests.naive import wythoff as naive


def targets(moves):
    return [(move.index, (move.to.a, move.to.b)) for move in moves]


@pytest.mark.parametrize(("count", "side"), [(0, 1), (1, 9), (2, 8), (3, 4)])
def test_small_sums_equal_brute_force(count, side):
    for games in product(product(range(side), repeat=2), repeat=count):
        analysis, expected = analyse_sum(games), naive.winning_moves_of_sum(games)
        assert targets(analysis.winning_moves) == expected
        assert analysis.values == [naive.grundy(60)[game] for game in games]
        assert analysis.grundy == reduce(xor, analysis.values, 0)
        assert analysis.outcome == ("win" if expected else "loss")
        assert analysis.game_over == (analysis.best_move is None) == (not any(map(any, games)))
        assert not expected or analysis.best_move == analysis.winning_moves[0]


def test_every_winning_move_of_a_long_sum_is_found():
    choices, values = random.Random(0), naive.grundy(60)
    games = [(choices.randrange(60), choices.randrange(60)) for _ in range(150)]
    analysis = analyse_sum(games)
    assert analysis.grundy and targets(analysis.winning_moves) == [
        (index, to)
        for index, game in enumerate(games)
        for to in sorted(naive.moves(*game))
        if values[to] == values[game] ^ analysis.grundy
    ]
    for move in analysis.winning_moves:
        assert (move.to.a + move.take.a, move.to.b + move.take.b) == games[move.index]


@pytest.mark.parametrize(
    ("games", "index", "to", "direction"),
    [
        ([(1, 2), (3, 5)], 1, (3, 4), "down"),
        ([(0, 0), (7, 4), (4, 7)], 1, (6, 4), "left"),
        ([(4, 4), (4, 4)], 0, (3, 4), "left"),
    ],
)
def test_a_lost_sum_gives_up_one_stone_of_its_first_largest_pile(games, index, to, direction):
    move = analyse_sum(games).best_move
    assert (targets([move]), move.direction) == ([(index, to)], direction)


@pytest.fixture
def no_table(monkeypatch):
    monkeypatch.setattr(grundy, "_table", np.zeros((0, 0), np.uint16))


def test_the_table_grows_as_far_as_needed_and_is_kept(no_table):
    assert [len(grundy.grundy_table(pile)) for pile in (0, 31, 32, 5)] == [1, 32, 64, 64]
    table = grundy.grundy_table(1023)
    assert table is grundy.grundy_table(1000) and table.nbytes == 2 * 2**20
    assert analyse_sum([(1023, 0), (610, 987), (987, 610)]).values[0] == 1023
    zeros = {tuple(at) for at in np.argwhere(table == 0).tolist()}
    assert len(zeros) > 700 and all(naive.is_losing_pair(*at) for at in zeros)


def test_a_cancelled_table_leaves_nothing_behind(no_table):
    rows = iter(range(20))
    with pytest.raises(Cancelled), cancelled_when(lambda: next(rows, None) is None):
        analyse_sum([(50, 59)])
    assert analyse_sum([(50, 59)]).values == [naive.grundy(60)[50, 59]]


def test_waiting_for_anothers_table_can_be_cancelled(no_table):
    answers = iter([False, True])
    with grundy._growing, pytest.raises(Cancelled), cancelled_when(lambda: next(answers)):
        grundy.grundy_table(5)
