import random
from itertools import pairwise, product

import pytest

from queensquare.core.errors import IllegalMove
from queensquare.core.wythoff.play import analyse
from queensquare.core.wythoff.review import review_game
from tests.naive import wythoff as naive


@pytest.mark.parametrize("misere", [False, True])
@pytest.mark.parametrize("tolerance", [0, 1, 3])
def test_random_games_are_graded_as_by_backward_induction(misere, tolerance):
    rule, table = {"misere": misere, "tolerance": tolerance}, naive.tablebase(25, misere, tolerance)
    choices, players = random.Random(0), ["first", "second"]
    for start in table:
        game = [start]
        while moves := naive.moves(*game[-1], tolerance):
            game.append(choices.choice(moves))
        review = review_game(game, **rule)
        for turn, ((here, to), seen) in enumerate(zip(pairwise(game), review.moves, strict=True)):
            assert (seen.move.to.a, seen.move.to.b, seen.move.remoteness) == (*to, table[to][1])
            assert seen.player == players[turn % 2]
            assert seen.grade == naive.grade(table, here, to, tolerance)
            assert seen.best_move == analyse(*here, **rule).best_move
        took_the_last_stone = len(game) % 2
        assert (review.game_over, review.winner) == (True, players[took_the_last_stone ^ misere])


def test_a_game_in_progress_has_no_winner():
    review = review_game([(9, 9), (3, 9), (3, 5), (1, 3)])
    assert [each.move.direction for each in review.moves] == ["left", "down", "diagonal"]
    assert (review.game_over, review.winner) == (False, None)


@pytest.mark.parametrize("tolerance", [0, 2])
def test_just_the_legal_moves_are_accepted(tolerance):
    for here, to in product(product(range(7), repeat=2), repeat=2):
        try:
            accepted = bool(review_game([here, to], tolerance=tolerance))
        except IllegalMove:
            accepted = False
        assert accepted == (to in naive.moves(*here, tolerance))


@pytest.mark.parametrize(
    ("game", "tolerance", "reason"),
    [
        pytest.param([(5, 5), (4, 4), (1, 5)], 0, "a pile grew", id="pile grew"),
        pytest.param([(5, 5), (5, 5)], 0, "nothing was taken", id="pass"),
        pytest.param([(5, 5), (4, 3)], 0, "the amounts differ", id="uneven"),
        pytest.param(
            [(5, 5), (4, 3), (3, 0)],
            1,
            "the amounts differ by more than 1",
            id="beyond the tolerance",
        ),
        pytest.param([(5, 5), (0, 0), (0, 0)], 0, "the game was over", id="after the end"),
        pytest.param([(0, 0), (1, 0)], 0, "the game was over", id="over from the start"),
    ],
)
def test_an_illegal_move_is_told_plainly(game, tolerance, reason):
    with pytest.raises(IllegalMove, match=f": {reason}.$") as refusal:
        review_game([*game, (9, 9)], tolerance=tolerance)
    assert refusal.value.facts == {"index": len(game) - 1, "reason": reason}
