import pytest

from queensquare.core.cancellation import Cancelled, cancelled_when
from queensquare.core.errors import NoSuchSquare, NotApplicable
from queensquare.core.squares import order4
from queensquare.core.squares.completion.complete import complete
from queensquare.core.squares.completion.searches import beam
from queensquare.core.squares.puzzles import puzzle
from tests.known_squares import rows
from tests.naive import squares as naive


def by_backtracking(partial):
    n = len(partial)
    return naive.completions(partial, range(1, n * n + 1), n * (n * n + 1) // 2)


def by_last_blanks(partial, constant):
    """The grid after filling, for as long as there is one, the last blank of a line."""
    n = len(partial)
    places = [[(r, c) for c in range(n)] for r in range(n)]
    for line in (places + naive.columns(places) + naive.diagonals(places)) * (2 * n + 2):
        blanks = [(r, c) for r, c in line if partial[r][c] is None]
        if len(blanks) == 1:
            rest = constant - sum(partial[r][c] or 0 for r, c in line)
            partial = naive.changed(partial, [(*blanks[0], rest)])
    return partial


def without_each_clue(partial):
    for r, row in enumerate(partial):
        yield from (naive.changed(partial, [(r, c, None)]) for c, clue in enumerate(row) if clue)


@pytest.mark.parametrize("difficulty", ["easy", "hard"])
@pytest.mark.parametrize("n", [3, 4])
def test_an_independent_search_finds_just_the_solution(n, difficulty):
    for seed in range(4):
        made = puzzle(n, difficulty, seed=seed)
        assert by_backtracking(made.square) == [made.solution]


@pytest.mark.parametrize("n", range(3, 13))
def test_easy_puzzles_fall_line_by_line(n):
    made = puzzle(n, seed=n)
    assert naive.cells(made.square).count(None) >= 2 * n - 1
    assert by_last_blanks(made.square, made.magic_constant) == made.solution
    assert naive.magic(made.solution) and naive.normal(made.solution)


@pytest.mark.parametrize("n", [3, 4, 5])
def test_hard_puzzles_do_not_and_need_every_clue(n):
    for seed in range(3):
        made = puzzle(n, "hard", seed=seed)
        assert None in naive.cells(by_last_blanks(made.square, made.magic_constant))
        result = complete(made.square, limit=2, timeout=60)
        assert (result.solutions, result.exhaustive) == ([made.solution], True)
        for thinner in without_each_clue(made.square):
            assert len(complete(thinner, limit=2, timeout=60).solutions) == 2


def test_hard_puzzles_of_order_four_against_the_catalog():
    entries = order4.catalog(True, None, None, 0, 880).squares
    every = [naive.cells(each) for entry in entries for each in naive.symmetries(entry.square)]

    def count(partial):
        clues = [(k, clue) for k, clue in enumerate(naive.cells(partial)) if clue]
        return sum(all(cells[k] == clue for k, clue in clues) for cells in every)

    for seed in range(20):
        partial = puzzle(4, "hard", seed=seed).square
        assert count(partial) == 1 < min(map(count, without_each_clue(partial)))


def test_the_memory_allowed_does_not_change_a_puzzle(monkeypatch):
    roomy = puzzle(5, "hard", seed=1)
    monkeypatch.setattr(beam, "_MOST_CELLS", 2000)
    assert puzzle(5, "hard", seed=1) == roomy


@pytest.mark.parametrize("difficulty", ["easy", "hard"])
def test_puzzles_vary_with_the_seed(difficulty):
    assert len({str(puzzle(4, difficulty, seed=seed).square) for seed in range(20)}) == 20


@pytest.mark.parametrize(
    ("n", "difficulty", "expected"),
    [
        (4, "easy", "_ 5 4 9/3 10 _ 6/_ 8 _ _/_ _ 14 _"),
        (4, "hard", "_ 5 4 _/3 10 _ _/_ _ _ _/_ _ 14 _"),
        (5, "hard", "_ 2 _ _ _/22 _ _ _ _/_ _ _ _ 25/_ _ 17 11 _/_ _ _ 24 12"),
    ],
)
def test_puzzles_are_the_same_on_every_machine(n, difficulty, expected):
    assert puzzle(n, difficulty, seed=1).square == rows(expected)


@pytest.mark.parametrize(("n", "difficulty"), [(1, "easy"), (2, "easy"), (13, "easy"), (6, "hard")])
def test_orders_without_puzzles(n, difficulty):
    with pytest.raises((NotApplicable, NoSuchSquare)):
        puzzle(n, difficulty)


def test_a_puzzle_can_be_cancelled():
    with cancelled_when(lambda: True), pytest.raises(Cancelled):
        puzzle(12)
