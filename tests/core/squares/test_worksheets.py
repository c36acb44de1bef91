import hashlib
from decimal import Decimal
from fractions import Fraction

import pytest

from queensquare.core.errors import NotApplicable
from queensquare.core.squares import worksheets
from queensquare.core.squares.verdict import verify
from queensquare.core.squares.worksheets import worksheet
from tests.core.squares.test_puzzles import by_backtracking, by_last_blanks
from tests.known_squares import rows
from tests.naive import squares as naive


def normal(puzzle, grid):
    """Each cell's place among the puzzle's numbers, from 1."""
    start, step = Fraction(puzzle.start), Fraction(puzzle.step)
    return [
        [None if cell is None else (Fraction(cell) - start) / step + 1 for cell in row]
        for row in grid
    ]


@pytest.mark.parametrize(("n", "difficulty"), [(3, "easy"), (3, "hard"), (4, "easy")])
def test_each_puzzle_has_one_completion_from_its_own_numbers(n, difficulty):
    for each in worksheet(n, difficulty, count=4, start=range(-9, 9), step=range(-3, 3)).puzzles:
        clues = [[cell and int(cell) for cell in row] for row in normal(each, each.square)]
        assert by_backtracking(clues) == [normal(each, each.solution)]
        assert sum(each.solution[0]) == each.magic_constant


@pytest.mark.parametrize(("n", "difficulty"), [(4, "hard"), (5, "hard"), (5, "easy"), (12, "easy")])
def test_only_easy_puzzles_fall_line_by_line(n, difficulty):
    made = worksheet(n, difficulty, count=2, start=Fraction(-1, 2), step=Fraction(1, 3))
    for each in made.puzzles:
        assert naive.magic(each.solution) and naive.normal(normal(each, each.solution))
        solved = by_last_blanks(each.square, each.magic_constant) == each.solution
        assert solved is (difficulty == "easy")


def test_no_two_puzzles_have_the_same_clues():
    assert len({str(each.square) for each in worksheet(3, count=60).puzzles}) == 60


def test_running_out_of_puzzles_is_refused(monkeypatch):
    monkeypatch.setattr(worksheets, "_MOST_REPEATS", 2)
    with pytest.raises(NotApplicable, match=r"Only \d+ different hard puzzles of order 3"):
        worksheet(3, "hard", count=500)


def test_order_four_draws_on_the_whole_catalog():
    found = [verify(each.solution).order4 for each in worksheet(4, count=600).puzzles]
    assert len({each.dudeney_type for each in found}) == 12
    assert len({each.frenicle_index for each in found}) > 400  # 435 are expected


def test_ranges_leave_out_their_end_and_a_step_of_zero():
    made = worksheet(4, count=60, start=range(-2, 2), step=range(-2, 3)).puzzles
    assert {each.start for each in made} == {-2, -1, 0, 1}
    assert {each.step for each in made} == {-2, -1, 1, 2}
    assert {each.step for each in worksheet(4, step=range(0, 15, 5)).puzzles} == {5, 10}
    assert max(each.start for each in worksheet(4, start=range(10**40)).puzzles) > 10**39


def test_a_puzzle_has_one_notation():
    (each,) = worksheet(3, count=1, step=Decimal("0.5")).puzzles
    numbers = [each.start, each.magic_constant, *naive.cells(each.solution)]
    assert set(map(type, numbers)) == {Decimal}


def test_a_longer_worksheet_begins_with_the_shorter_and_another_seed_does_not():
    assert worksheet(4, count=9).puzzles[:3] == worksheet(4, count=3).puzzles
    assert not [each for each in worksheet(4, seed=1).puzzles if each in worksheet(4).puzzles]


def test_worksheets_are_pinned():
    assert worksheet(4, count=1).puzzles[0].square == rows("_ _ 1 _/3 _ 12 6/10 4 _ _/7 _ 16 _")
    made = [
        (each.square, each.solution)
        for n, difficulty in [(3, "hard"), (4, "hard"), (4, "easy"), (7, "easy")]
        for each in worksheet(
            n, difficulty, count=3, start=range(-5, 20), step=range(-2, 6)
        ).puzzles
    ]
    assert hashlib.sha256(str(made).encode()).hexdigest()[:16] == "b53cf8411a015198"
