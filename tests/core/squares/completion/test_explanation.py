import random
from decimal import Decimal
from fractions import Fraction
from itertools import combinations

import pytest

from queensquare.core import complete, magic_square, puzzle
from queensquare.core.squares.completion.complete import assumption
from tests.completing import checked, miscopied, numbers_of, question, shows_a_clash
from tests.known_squares import LO_SHU, rows
from tests.naive import completion as twin
from tests.naive import squares as naive
from tests.naive.working import check_arithmetic, replay


def explained(partial, **options):
    result = checked(partial, explain=True, **options)
    numbers = numbers_of(len(partial), result, options)
    wanted = options.get("magic_constant"), options.get("require", ())
    end = replay(partial, result.explanation, numbers, *wanted)
    if result.square:
        assert end == result.square
        for fill in filter(None, (step.fill for step in result.explanation)):
            assert repr(fill.value) == repr(result.square[fill.row][fill.col])
    else:
        check_arithmetic(result.reason)
        assert result.explanation[-1].fill is None and result.explanation[-1].rule != "sum"
    return result


def rules(result):
    return {step.rule for step in result.explanation if step.text != assumption(result)}


def test_the_words_of_a_step():
    step = explained(rows("8 1 6/3 5 7/_ 9 2")).explanation[-1]
    assert step.text == "The third row has 9 and 2, so its empty cell is 15 − 9 − 2 = 4."
    assert (step.rule, step.fill.row, step.fill.col, step.fill.value) == ("line", 2, 0, 4)


@pytest.mark.parametrize(("n", "count"), [(3, 120), (4, 30), (5, 5)])
def test_seeded_questions(n, count):
    used = set()
    for seed in range(1000, 1000 + count):
        partial, options = question(n, seed)
        used |= rules(explained(partial, **options))
    assert used >= {"sum", "line", "search"}


@pytest.mark.parametrize("n", [3, 4, 7, 12])
def test_an_easy_puzzle_falls_line_by_line(n):
    assert rules(explained(puzzle(n, seed=n).square)) == {"sum", "line"}


def test_hard_puzzles_use_the_harder_rules():
    used = set().union(*(rules(explained(puzzle(4, "hard", seed=k).square)) for k in range(8)))
    assert used >= {"equations", "numbers"}


@pytest.mark.parametrize("options", [{}, {"numbers": "distinct"}, {"numbers": "any"}])
def test_a_settled_three_by_three_needs_no_search(options):
    cells, used = naive.cells(LO_SHU), set()
    for kept in (*combinations(range(9), 2), *combinations(range(9), 3)):
        partial = [[cells[i] if i in kept else None for i in range(r, r + 3)] for r in (0, 3, 6)]
        result = explained(partial, limit=2, **options)
        assert ("search" in rules(result)) == (len(result.solutions) == 2)
        used |= rules(result)
    assert "centre" in used and ("corner" in used or not options)


@pytest.mark.parametrize("unit", [Fraction(1, 12), Decimal("0.25"), -3])
@pytest.mark.parametrize("n", [3, 4, 5])
def test_other_notations(n, unit):
    chance, square = random.Random(n), magic_square(n, seed=1).cells().tolist()
    for _ in range(4):
        partial = [
            [cell * unit if chance.random() < 0.5 else None for cell in row] for row in square
        ]
        assert explained(partial).status == "solved"


@pytest.mark.parametrize(
    ("partial", "options", "fills", "rule", "clash"),
    [
        pytest.param(
            "8 1 _/_ _ _/_ _ 3", {"numbers": "normal"}, 1, "line", "But", id="normal numbers"
        ),
        pytest.param(
            "1 2 3/_ _ _/_ _ _",
            {"numbers": "distinct"},
            0,
            "centre",
            "But 2 is already used.",
            id="centre already used",
        ),
        pytest.param(
            "8 1 7/_ _ _/_ _ _",
            {},
            0,
            "centre",
            "But 16/3 is not a whole number.",
            id="centre not whole",
        ),
        pytest.param(
            "1 2 3/4 5 6/_ _ _", {}, 0, "line", "4 + 5 + 6 = 15, not 6.", id="two full rows differ"
        ),
        pytest.param(
            "3 _ _/_ _ _/_ _ _",
            {"start": 2, "step": 2},
            0,
            "numbers",
            "not among the given",
            id="clue not given",
        ),
        pytest.param(
            "1 _ _/_ _ _/_ _ _",
            {"numbers": "distinct"},
            0,
            "search",
            "A complete search",
            id="only a search shows it",
        ),
        pytest.param(
            "1 _ _ 2/_ _ _ _/_ _ _ _/3 _ _ 4",
            {"magic_constant": 9},
            0,
            "equations",
            "2 × 4 should equal 2 × 9. But they come to 20 and 18.",
            id="corners miss the sum",
        ),
    ],
)
def test_the_steps_up_to_a_clash(partial, options, fills, rule, clash):
    *before, last = explained(rows(partial), **options).explanation
    assert (sum(step.fill is not None for step in before), last.rule) == (fills, rule)
    assert clash in last.text


def test_a_large_square():
    result = complete(twin.empty(16), require="pandiagonal", explain=True)
    fills = [(s.fill.row, s.fill.col, s.fill.value) for s in result.explanation if s.fill]
    assert (len(fills), naive.changed(twin.empty(16), fills)) == (256, result.square)


@pytest.mark.parametrize(
    ("partial", "ending"),
    [
        ("8 _ 6/_ 5 _/_ 7 _", "But the second column adds up to 1 + 5 + 7 = 13, not 15."),
        ("1 _ _/_ 5 _/_ _ 8", "three times the centre: 3 × 5 = 15, not 14."),
        ("_ 1 _/3 _ 7/_ 8 _", "But they add up to 3 + 7 = 10 and to 1 + 8 = 9."),
        ("1 _ _/_ _ 2/_ 3 _", "is 1, and those cells add up to 2 + 3 = 5, not 2."),
    ],
)
def test_the_reason_and_the_working_end_at_the_simplest_clash(partial, ending):
    result = explained(rows(partial))
    assert result.reason.endswith(ending) and result.explanation[-1].text.endswith(ending)
    assert "not even fractions" in result.explanation[0].text


def test_a_reason_leaves_out_the_steps_that_the_clash_does_not_need():
    result = explained(rows("16 3 2 13/_ 10 11 8/9 6 _ 12/_ _ 15 1"), numbers="any")
    assert sum(step.fill is not None for step in result.explanation) > result.reason.count(" has ")


@pytest.mark.parametrize("n", [3, 4, 5, 6])
def test_one_miscopied_clue_is_answered_with_a_clash(n):
    reasons = [checked(miscopied(n, seed), timeout=2).reason for seed in range(25)]
    reasons = list(filter(None, reasons))
    assert len(reasons) >= 10
    for reason in reasons:
        assert shows_a_clash(reason), reason
        check_arithmetic(reason)


@pytest.mark.parametrize(
    ("partial", "words"),
    [
        ("8 _ _/_ 5 _/_ _ _", ["so take the numbers 1 to 9."]),
        ("_ _ 12/_ 10 _/_ _ _", ["1 to 9 do not work. The clue 12", "So take different positive"]),
        ("1 _ _/_ 5 _/_ _ _", ["1 to 9 do not work", "no number fits", "So take any whole"]),
    ],
)
def test_the_working_begins_with_the_numbers_that_it_assumed(partial, words):
    result = explained(rows(partial))
    assert result.explanation[0].text == assumption(complete(rows(partial)))
    assert all(each in result.explanation[0].text for each in words)


def test_nothing_is_assumed_if_the_numbers_are_named():
    result = explained(rows("8 _ _/_ 5 _/_ _ _"), numbers="normal")
    assert result.explanation[0].rule == "sum"
