"""Each thing that a hint says is checked against backward induction."""

import re
from itertools import product

import pytest

from queensquare.core import Refusal
from queensquare.core.wythoff.hints import hints
from queensquare.core.wythoff.play import analyse
from tests.naive import wythoff as naive

SIZE = 24
every_rule = pytest.mark.parametrize(
    ("misere", "tolerance"),
    [
        pytest.param(misere, tolerance, id=f"{name} play, tolerance {tolerance}")
        for misere, name in [(False, "normal"), (True, "misere")]
        for tolerance in (0, 1, 3)
    ],
)


def positions(misere, tolerance, *, won):
    table = naive.tablebase(SIZE, misere, tolerance)
    for here, (wins, turns) in table.items():
        if wins == won and turns:
            yield here, hints(*here, misere=misere, tolerance=tolerance).hints, table


def followed(text, a, b):
    """The position that a player reaches by taking what the text says."""
    for amount, pile in re.findall(r"(\d+) from (each|the first|the second)", text):
        a -= int(amount) * (pile != "the second")
        b -= int(amount) * (pile != "the first")
    return a, b


@every_rule
def test_each_hint_tells_more_and_only_the_third_names_the_cell(misere, tolerance):
    for here, (first, second, third), table in positions(misere, tolerance, won=True):
        best = analyse(*here, misere=misere, tolerance=tolerance).best_move
        to = best.to.a, best.to.b
        assert (first.direction, first.move) == (None, None)
        assert (second.direction, second.move) == (best.direction, None)
        assert (third.direction, third.move) == (best.direction, best)
        assert str(tuple(sorted(to))) not in first.text and "(" not in second.text
        assert str(to) in third.text
        assert followed(third.text, *here) == to
        assert naive.grade(table, here, to, tolerance) == "best"
        assert ("and won" in third.text) == (to == (0, 0))
        assert ("must then take the last" in third.text) == (sum(to) == 1)


@every_rule
def test_the_first_hint_counts_the_players_own_moves(misere, tolerance):
    for here, (first, _, _), table in positions(misere, tolerance, won=True):
        own = len(range(0, table[here][1], 2))
        assert first.text.startswith(f"You can win in {'one move' if own == 1 else own}")


@every_rule
def test_the_first_hint_begins_the_list_of_losing_pairs_and_says_how_it_goes_on(misere, tolerance):
    table = naive.tablebase(30, misere, tolerance)
    pairs = sorted((a, b) for (a, b), (wins, _) in table.items() if not wins and a <= b)
    for here, (first, _, third), _ in positions(misere, tolerance, won=True):
        if table[here][1] <= 2:
            assert "pair" not in first.text and ("your opponent" in first.text) == misere
            continue
        before = pairs.index(tuple(sorted([third.move.to.a, third.move.to.b])))
        assert f"begins {str(pairs[: min(before, 5)])[1:-1]}. " in first.text
        made = []
        for difference in re.search(r"differences go (.*), and so on", first.text)[1].split(","):
            smallest = min(set(range(30)).difference(*made))
            made.append((smallest, smallest + int(difference)))
        assert made == pairs[:5]


def test_an_amount_too_long_to_say_is_put_in_words():
    assert hints(10**30, 10**30).hints[2].text.startswith("Take the same number from each pile, to")
    assert hints(10**30, 7).hints[2].text.startswith("Take enough from the first pile, to leave (4")


@every_rule
def test_the_second_hint_is_enough_to_find_the_move(misere, tolerance):
    for (a, b), (_, second, third), table in positions(misere, tolerance, won=True):
        winning = {to for to in naive.moves(a, b, tolerance) if not table[to][0]}
        assert ("No other move wins" in second.text) == (len(winning) == 1)
        if kept := re.match(r"Keep the (\w+) pile", second.text):
            side = kept[1] == "second"
            fitting = [to for to in winning if to[side] == (a, b)[side]]
            assert (f"has {(a, b)[side]} in it" in second.text) == (table[a, b][1] > 2)
        else:
            more = re.search(r"(\d+) more from the (\w+)", second.text)
            uneven = int(more[1]) * (1 if more[2] == "first" else -1) if more else 0
            left = int(re.search(r"difference of (\d+)", second.text)[1])
            fitting = [(x, y) for x, y in winning if (a - x) - (b - y) == uneven]
            assert all(abs(x - y) == left and x < a and y < b for x, y in fitting)
        assert fitting == [(third.move.to.a, third.move.to.b)]


@every_rule
def test_a_lost_position_has_one_hint_with_the_longest_defence(misere, tolerance):
    for here, (hint,), table in positions(misere, tolerance, won=False):
        to = hint.move.to.a, hint.move.to.b
        assert hint.text.startswith("You cannot win") and hint.direction == hint.move.direction
        assert naive.grade(table, here, to, tolerance) == "best"
        if sum(here) == 1:
            assert "your only move takes the last stone" in hint.text
        else:
            assert followed(hint.text, *here) == to


@every_rule
def test_what_the_hints_teach_about_losing_pairs_is_true(misere, tolerance):
    table = naive.tablebase(60, misere, tolerance)
    pairs = [(a, b) for (a, b), (wins, _) in table.items() if not wins and a <= b]
    assert all(sum(number in pair for pair in pairs) == 1 for number in range(12))
    differences = sorted(b - a for a, b in pairs)
    assert all(y - x > tolerance for x, y in zip(differences, differences[1:], strict=False))


@every_rule
def test_a_finished_game_has_no_hints(misere, tolerance):
    assert hints(0, 0, misere=misere, tolerance=tolerance).hints == []


@every_rule
def test_huge_piles_get_the_best_move_in_short_sentences(misere, tolerance):
    rule, huge = {"misere": misere, "tolerance": tolerance}, 10**5000
    lost = analyse(huge, 9 * huge, **rule).best_move.to
    for here in [(lost.a, lost.b), *product([7, huge, huge + 5, 9 * huge], repeat=2)]:
        found = hints(*here, **rule).hints
        assert found[-1].move == analyse(*here, **rule).best_move
        assert all(len(hint.text) < 400 and "  " not in hint.text for hint in found)


def test_the_wording():
    assert [hint.text for hint in hints(4, 6).hints[1:]] == [
        "Take the same number from both piles, which keeps their difference of 2. One losing pair "
        "has that difference, and its piles are smaller than yours, so you can reach it. "
        "No other move wins.",
        "Take 1 from each pile, to leave (3, 5). That is a losing pair. "
        "Whatever your opponent does, you can reach another one.",
    ]


def test_a_negative_pile_is_refused():
    with pytest.raises(Refusal, match="^b must be at least 0"):
        hints(3, -1)
