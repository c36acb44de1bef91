from itertools import islice

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from queensquare.core.wythoff import pairs
from queensquare.core.wythoff.losing_pairs import losing_pairs
from queensquare.core.wythoff.play import analyse, analyse_batch, perfect_line
from tests.naive import wythoff as naive

both_rules = pytest.mark.parametrize("misere", [False, True])


def targets(analysis):
    return [(move.to.a, move.to.b) for move in analysis.winning_moves]


def assert_legal(a, b, move, tolerance=0):
    assert (a - move.take.a, b - move.take.b) == (move.to.a, move.to.b)
    assert naive.is_move((a, b), (move.to.a, move.to.b), tolerance)
    changed = {"left": (True, False), "down": (False, True), "diagonal": (True, True)}
    assert (move.take.a > 0, move.take.b > 0) == changed[move.direction]


@both_rules
@pytest.mark.parametrize(
    ("tolerance", "size"), [(0, 150), (1, 70), (2, 60), (3, 60), (4, 60), (9, 40), (1000, 12)]
)
def test_equals_backward_induction(misere, tolerance, size):
    table = naive.tablebase(size, misere, tolerance)
    for (a, b), (wins, remoteness) in table.items():
        analysis = analyse(a, b, misere=misere, tolerance=tolerance)
        assert (analysis.outcome == "win", analysis.remoteness) == (wins, remoteness)
        moves = naive.moves(a, b, tolerance)
        winning = sorted((table[to][1], to) for to in moves if not table[to][0])
        assert targets(analysis) == [to for _, to in winning]
        assert analysis.game_over == (analysis.best_move is None) == (a == b == 0)
        if best := analysis.best_move:
            assert best.remoteness == remoteness - 1
            assert analysis.winning_moves[:1] == ([best] if wins else [])
            for move in [best, *analysis.winning_moves]:
                assert_legal(a, b, move, tolerance)
                assert table[move.to.a, move.to.b] == (not wins, move.remoteness)


@pytest.mark.parametrize(
    ("a", "b", "misere", "remoteness", "expected"),
    [
        # Doubles get these two the wrong way round.
        (165580140, 267914295, False, 204668310, []),
        (165580141, 267914296, False, 126491973, [(165580141, 102334155), (165580140, 267914295)]),
        (377, 610, False, 466, []),  # 1.618 is not close enough
        (5566755282872656, 2**53 + 1, False, 6880887943736674, []),
        (2, 1, False, 2, []),
        (3, 5, False, 4, []),
        (1, 3, False, 3, [(1, 2)]),
        (0, 5, False, 1, [(0, 0)]),
        (3, 3, False, 1, [(0, 0)]),
        (2, 3, False, 3, [(1, 2), (2, 1)]),
        (5, 7, False, 5, [(3, 5), (5, 3), (4, 7)]),
        (2, 2, False, 1, [(0, 0), (1, 2), (2, 1)]),
        (0, 0, False, 0, []),
        (0, 1, True, 1, []),
        (2, 2, True, 3, []),
        (1, 2, True, 2, [(0, 1), (1, 0)]),
        (3, 5, True, 5, []),
    ],
)
def test_positions_that_solvers_get_wrong(a, b, misere, remoteness, expected):
    analysis = analyse(a, b, misere=misere)
    assert (analysis.remoteness, targets(analysis)) == (remoteness, expected)
    assert analysis.outcome == ("win" if expected else "loss")


@pytest.mark.parametrize(
    ("a", "b", "misere", "to"),
    [(3, 5, False, (3, 4)), (2, 2, True, (1, 2)), (3, 5, True, (2, 5)), (5, 3, True, (5, 2))],
)
def test_which_pile_the_loser_stalls_on(a, b, misere, to):
    move = analyse(a, b, misere=misere).best_move
    assert (move.to.a, move.to.b) == to


HUGE = st.integers(10**100, 10**400)
LOSING = HUGE.map(pairs.pair).map(lambda pair: (pair.a, pair.b))
NEARLY_LOSING = st.builds(lambda at, k: (at[0] + k, at[1]), LOSING, st.integers(-3, 3))
POSITIONS = st.tuples(HUGE, HUGE) | NEARLY_LOSING


@both_rules
@given(POSITIONS)
def test_huge_winning_moves_are_legal_and_land_on_a_loss(misere, position):
    analysis = analyse(*position, misere=misere)
    assert (analysis.outcome == "loss") == naive.is_losing_pair(*position)
    for move in analysis.winning_moves:
        assert_legal(*position, move)
        reply = analyse(move.to.a, move.to.b, misere=misere)
        assert (reply.outcome, reply.remoteness) == ("loss", move.remoteness)
        assert naive.is_losing_pair(move.to.a, move.to.b) or max(move.to.a, move.to.b) <= 2


@both_rules
@given(LOSING)
def test_stalling_lowers_remoteness_by_one(misere, position):
    analysis = analyse(*position, misere=misere)
    move = analysis.best_move
    assert_legal(*position, move)
    assert analyse(move.to.a, move.to.b, misere=misere).remoteness == analysis.remoteness - 1


@both_rules
@given(POSITIONS)
def test_exchanging_the_piles_mirrors_the_moves(misere, position):
    mirrored = targets(analyse(*position[::-1], misere=misere))
    assert set(targets(analyse(*position, misere=misere))) == {(b, a) for a, b in mirrored}


@both_rules
@settings(max_examples=25)
@given(st.integers(1, 1000), st.integers(0, 10**6), st.integers(-3, 3), st.integers(-3, 3))
def test_a_tolerance_is_exact_at_four_thousand_digits(misere, tolerance, n, more_a, more_b):
    rule = {"misere": misere, "tolerance": tolerance}
    (pair,) = losing_pairs(7**4728 + n, 1, **rule)
    lost = analyse(pair.b, pair.a, **rule)
    assert (lost.outcome, lost.remoteness) == ("loss", 2 * pair.n + misere)
    assert analyse(pair.b - 1, pair.a, **rule).remoteness == lost.best_move.remoteness

    a, b = pair.a + more_a, pair.b + more_b
    analysis = analyse(a, b, **rule)
    assert (analysis.outcome == "loss") == naive.is_fraenkel_pair(a, b, **rule)
    assert ((pair.a, pair.b) in targets(analysis)) == naive.is_move(
        (a, b), (pair.a, pair.b), tolerance
    )
    for move in analysis.winning_moves:
        assert_legal(a, b, move, tolerance)
        assert naive.is_fraenkel_pair(move.to.a, move.to.b, **rule)


@both_rules
@given(st.integers(0, 300), st.integers(0, 300), st.integers(0, 3))
def test_a_line_is_best_moves_and_as_long_as_the_remoteness(misere, a, b, tolerance):
    rule = {"misere": misere, "tolerance": tolerance}
    line = list(islice(perfect_line(a, b, **rule), 1000))
    assert len(line) == analyse(a, b, **rule).remoteness
    for move in line:
        assert move == analyse(a, b, **rule).best_move
        a, b = move.to.a, move.to.b
    assert (a, b) == (0, 0)


def test_a_batch_is_each_position_in_order():
    positions = [(a, b) for a in range(19) for b in range(13)]
    expected = [analyse(a, b, misere=True, tolerance=2) for a, b in positions]
    assert analyse_batch(iter(positions), misere=True, tolerance=2) == expected
