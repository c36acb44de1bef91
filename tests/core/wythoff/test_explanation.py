"""Everything that an explanation says is true of the rule in play."""

import re
from itertools import product

import pytest

from queensquare.core import analyse, explain_position
from queensquare.core.wythoff.explanation import PileFacts
from queensquare.core.wythoff.fibonacci import Place
from queensquare.core.wythoff.pairs import Pair
from tests.naive import wythoff as naive

PILES = range(30)
TABLE_SIZE = 80  # enough to hold the pair of every pile and every difference in PILES
each_rule = pytest.mark.parametrize("misere", [False, True], ids=["normal", "misere"])


def losing_positions(misere):
    """By backward induction, nearest the end of the game first."""
    table = naive.tablebase(TABLE_SIZE, misere)
    return sorted((at for at, (wins, _) in table.items() if not wins), key=table.get)


@each_rule
def test_the_pair_and_the_partners_are_those_of_backward_induction(misere):
    partner = dict(losing := losing_positions(misere))
    pairs = [Pair(n, a, b) for n, (a, b) in enumerate(at for at in losing if at[0] <= at[1])]
    for a, b in product(PILES, PILES):
        explanation = explain_position(a, b, misere=misere).explanation
        assert [explanation.pair] == [pair for pair in pairs if pair.b - pair.a == abs(a - b)]
        for pile, facts in (a, explanation.a), (b, explanation.b):
            other = partner[pile]
            assert facts.partner == other
            assert facts.kind == (None if pile == other else "lower" if pile < other else "upper")
            assert naive.fibonacci_value(facts.zeckendorf) == pile


@each_rule
def test_partners_stand_side_by_side_in_the_array(misere):
    for a, b in losing_positions(misere):
        explanation = explain_position(a, b, misere=misere).explanation
        lower, upper = explanation.a.array, explanation.b.array
        if max(a, b) <= (2 if misere else 0):
            assert (lower, upper) == (None, None)
        elif a < b:
            assert (lower.col % 2, upper) == (1, Place(lower.row, lower.col + 1))


@each_rule
def test_the_summary_is_true(misere):
    partner = dict(losing_positions(misere))
    for a, b in list(product(PILES, PILES))[1:]:
        explained = explain_position(a, b, misere=misere)
        assert explained.best_move == analyse(a, b, misere=misere).best_move
        summary = explained.explanation.summary
        if partner[a] == b:
            assert summary.startswith(f"({a}, {b}) is a losing pair")
            continue
        how, *to = re.match(rf"\({a}, {b}\) is won: (.*) leaves \((\d+), (\d+)\)", summary).groups()
        x, y = map(int, to)
        assert partner[x] == y and naive.is_move((a, b), (x, y))
        assert {
            "lowering a to the partner of b": y == b,
            "lowering b to the partner of a": x == a,
            "taking the same from both piles": a - x == b - y,
        }[how]


def test_two_and_two_in_misere_play():
    explanation = explain_position(2, 2, misere=True).explanation
    assert explanation.pair == Pair(1, 2, 2)
    assert explanation.a == explanation.b == PileFacts("10", kind=None, partner=2, array=None)


def test_the_facts_of_a_pile():
    explanation = explain_position(0, 13).explanation
    assert explanation.a == PileFacts("0", kind=None, partner=0, array=None)
    assert explanation.b == PileFacts("100000", kind="upper", partner=8, array=Place(1, 6))


@pytest.mark.parametrize(
    ("position", "misere", "ending"),
    [
        pytest.param((0, 0), False, "has won.", id="game over"),
        pytest.param((0, 0), True, "has lost.", id="misere game over"),
        pytest.param((3, 5), False, "to another one.", id="losing pair"),
        pytest.param((3, 5), True, "in place of (0, 0) and (1, 2).", id="misere losing pair"),
    ],
)
def test_the_summary_follows_the_rule(position, misere, ending):
    assert explain_position(*position, misere=misere).explanation.summary.endswith(ending)
