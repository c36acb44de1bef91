"""A "win in m" puzzle has one winning move, and takes m moves, by backward induction."""

from collections import Counter

import pytest

from queensquare.core import Refusal
from queensquare.core.wythoff.puzzles import winning_puzzle
from tests.naive import wythoff as naive

every_play = pytest.mark.parametrize("misere", [False, True], ids=["normal", "misere"])


def ends(puzzle):
    return (puzzle.position.a, puzzle.position.b), (puzzle.solution.to.a, puzzle.solution.to.b)


@every_play
@pytest.mark.parametrize("tolerance", [0, 1, 3], ids="tolerance {}".format)
def test_only_the_solution_wins_and_it_takes_the_moves_asked_for(misere, tolerance):
    table = naive.tablebase(60, misere, tolerance)
    for moves in range(1, 6):
        for seed in range(40):
            puzzle = winning_puzzle(moves, seed=seed, misere=misere, tolerance=tolerance)
            here, solution = ends(puzzle)
            assert [to for to in naive.moves(*here, tolerance) if not table[to][0]] == [solution]
            assert table[here] == (True, 2 * moves - (not misere)) and puzzle.moves == moves


@every_play
@pytest.mark.parametrize("tolerance", [0, 2], ids="tolerance {}".format)
@pytest.mark.parametrize("moves", [2, 3, 10**30], ids=["in two", "in three", "in very many"])
def test_seeds_give_many_positions_and_every_direction_often(moves, misere, tolerance):
    rule = {"misere": misere, "tolerance": tolerance}
    puzzles = [winning_puzzle(moves, seed=seed, **rule) for seed in range(150)]
    directions = Counter(puzzle.solution.direction for puzzle in puzzles)
    assert len(directions) == 3 and min(directions.values()) >= 30
    assert len({puzzle.position for puzzle in puzzles}) >= 20


@every_play
@pytest.mark.parametrize("tolerance", [1, 10**40], ids=["small tolerance", "huge tolerance"])
@pytest.mark.parametrize("moves", [1, 2, 10**5000], ids=["in one", "in two", "in very many"])
def test_any_size_works(moves, misere, tolerance):
    for seed in (0, 1, 2, 3, -(10**5000)):
        here, to = ends(winning_puzzle(moves, seed=seed, misere=misere, tolerance=tolerance))
        assert naive.is_move(here, to, tolerance)
        assert abs(to[0] - to[1]) == (moves - 1) * (tolerance + 1) + misere
        assert to == (0, 0) or naive.is_fraenkel_pair(*to, misere, tolerance)


def test_a_seed_keeps_its_puzzle():
    assert [ends(winning_puzzle(3, seed=seed))[0] for seed in range(4)] == [
        (12, 5),
        (15, 3),
        (3, 12),
        (11, 9),
    ]


@pytest.mark.parametrize(
    "arguments",
    [
        pytest.param({"moves": 0}, id="no moves"),
        pytest.param({"moves": 2.0}, id="moves as a float"),
        pytest.param({"seed": "1"}, id="seed as text"),
        pytest.param({"tolerance": -1}, id="negative tolerance"),
    ],
)
def test_a_bad_argument_is_refused_by_name(arguments):
    with pytest.raises(Refusal, match=f"^{next(iter(arguments))} must be"):
        winning_puzzle(**arguments)
