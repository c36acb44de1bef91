import random
from collections import Counter
from itertools import cycle, islice, pairwise, product
from types import SimpleNamespace

import pytest

from queensquare.core import randomness
from queensquare.core.wythoff.levels import choose_move
from queensquare.core.wythoff.moves import Piles
from queensquare.core.wythoff.play import analyse
from queensquare.core.wythoff.rules import rule_of_play
from tests.naive import wythoff as naive

every_rule = pytest.mark.parametrize(("misere", "tolerance"), list(product([False, True], [0, 2])))
SMALL = list(product(range(13), repeat=2))[1:]


def target(a, b, **options):
    to = choose_move(a, b, **options).move.to
    return to.a, to.b


def assert_even(counts, kinds):
    """Pearson's statistic is within five standard deviations of what a fair draw gives."""
    assert set(counts) == set(kinds)
    mean, freedom = counts.total() / len(counts), len(counts) - 1
    statistic = sum((count - mean) ** 2 / mean for count in counts.values())
    assert statistic < freedom + 5 * (2 * freedom) ** 0.5


@pytest.mark.parametrize("tolerance", [0, 1, 3, 1000])
def test_each_legal_move_has_exactly_one_number(tolerance):
    for a, b in SMALL:
        legal, numbers = naive.moves(a, b, tolerance), {}

        def in_turn(n, numbers=numbers):
            return next(numbers.setdefault(n, cycle(range(n))))

        drawn = rule_of_play(False, tolerance).random_moves(Piles(a, b), in_turn)
        counts = Counter((to.a, to.b) for to in islice(drawn, 2 * len(legal)))
        assert counts == dict.fromkeys(legal, 2)
        assert max(numbers) <= 3 * len(legal)


@pytest.mark.parametrize(("a", "b", "tolerance"), [(3, 5, 0), (7, 2, 2), (2, 2, 1000), (0, 3, 1)])
def test_level_0_draws_evenly(a, b, tolerance):
    counts = Counter(target(a, b, level=0, seed=seed, tolerance=tolerance) for seed in range(4000))
    assert_even(counts, naive.moves(a, b, tolerance))


def test_level_0_draws_evenly_at_200_digits():
    """Each pile alone, and each of three diagonals, holds a fifth of the moves."""
    pile, counts = 3 * 10**199, Counter()
    for seed in range(6000):
        take = choose_move(pile, pile, level=0, seed=seed, tolerance=1).move.take
        line = take.a - take.b if take.a and take.b else "a" if take.a else "b"
        stones = max(take.a, take.b)
        counts[line, 4 * stones // pile, stones % 2] += 1
    assert_even(counts, product(["a", "b", -1, 0, 1], range(4), range(2)))


def test_a_draw_that_would_favour_small_numbers_is_repeated(monkeypatch):
    """65,536 is 3 × 21,845 + 1, so of all two-byte draws just the last has to go."""
    digests = iter([b"\xff\xff", b"\xff\xfe"])
    stream = SimpleNamespace(digest=lambda size: next(digests))
    monkeypatch.setattr(randomness.hashlib, "shake_256", lambda key: stream)
    assert randomness.fair_chooser("any")(3) == 0xFFFE % 3


def test_one_seed_gives_unrelated_moves_in_neighbouring_positions():
    for positions in ([(1000 + k, 50) for k in range(900)], [(50, 1000 + k) for k in range(900)]):
        assert_even(Counter(sum(target(*at, level=0)) % 5 for at in positions), range(5))
        grades = Counter(choose_move(*at, level=5).grade == "best" for at in positions)
        assert_even(grades, [False, True])


@every_rule
def test_every_move_is_legal_and_rightly_graded(misere, tolerance):
    table = naive.tablebase(12, misere, tolerance)
    for (a, b), level in product(SMALL, range(11)):
        chosen = choose_move(a, b, level=level, seed=level, misere=misere, tolerance=tolerance)
        move, to = chosen.move, (chosen.move.to.a, chosen.move.to.b)
        assert to in naive.moves(a, b, tolerance)
        assert (move.take, move.remoteness) == (Piles(a - to[0], b - to[1]), table[to][1])
        assert chosen.grade == naive.grade(table, (a, b), to, tolerance)
    assert move == analyse(a, b, misere=misere, tolerance=tolerance).best_move


@every_rule
def test_from_level_3_a_win_in_one_is_taken_and_never_given_needlessly(misere, tolerance):
    goals = {(0, 1), (1, 0)} if misere else {(0, 0)}

    def gives_the_win(to):
        return (misere and to == (0, 0)) or not goals.isdisjoint(naive.moves(*to, tolerance))

    for (a, b), seed in product(SMALL, range(12)):
        to = target(a, b, level=3, seed=seed, misere=misere, tolerance=tolerance)
        moves = naive.moves(a, b, tolerance)
        if goals.intersection(moves):
            assert to in goals
        elif gives_the_win(to):
            assert all(map(gives_the_win, moves))


def test_the_one_safe_move_in_thousands_is_found():
    assert {target(1, 1003, level=3, seed=seed, tolerance=1000) for seed in range(50)} == {
        (1, 1002)
    }


@every_rule
def test_each_level_keeps_a_win_more_often_than_the_one_below(misere, tolerance):
    rule = {"misere": misere, "tolerance": tolerance}
    won = [at for at in product(range(5, 31), repeat=2) if analyse(*at, **rule).outcome == "win"]
    kept = [
        sum(choose_move(*at, level=level, **rule).grade != "blunder" for at in won)
        for level in range(11)
    ]
    assert all(weaker < stronger for weaker, stronger in pairwise(kept))
    assert kept[10] == len(won)


@pytest.mark.parametrize("misere", [False, True])
@pytest.mark.parametrize("players", [(3, 0), (6, 3), (10, 6)])
def test_the_stronger_level_wins_most_games(players, misere):
    piles, wins = random.Random(0), 0
    for seed in range(500):
        a, b, turn = piles.randint(5, 30), piles.randint(5, 30), seed % 2
        while a or b:
            a, b = target(a, b, level=players[turn], seed=seed, misere=misere)
            turn = 1 - turn
        wins += turn == (0 if misere else 1)
    assert wins >= 0.7 * 500


def test_piles_too_long_to_print_have_moves():
    assert naive.is_move((10**5000, 7), target(10**5000, 7, level=0, seed=10**5000))


def test_a_game_that_is_over_has_no_move():
    chosen = choose_move(0, 0, level=0)
    assert (chosen.move, chosen.grade) == (None, None)
