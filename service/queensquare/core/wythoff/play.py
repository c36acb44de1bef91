"""Perfect play: the winner hurries and the loser stalls.

The results are msgspec's frozen structs, not dataclasses, because a batch makes tens of
thousands of them and they are several times cheaper to build and to write.
"""

from collections.abc import Iterator
from typing import Literal

from msgspec import Struct

from queensquare.core.errors import NotApplicable
from queensquare.core.wythoff.rules import MISERE, NORMAL, Rule

Direction = Literal["left", "down", "diagonal"]


class Piles(Struct, frozen=True, gc=False):
    a: int
    b: int


class Move(Struct, frozen=True, gc=False):
    take: Piles
    to: Piles
    direction: Direction
    remoteness: int  # of `to`


class Analysis(Struct, frozen=True, gc=False):
    position: Piles
    misere: bool
    outcome: Literal["win", "loss"]  # for the player to move
    remoteness: int
    game_over: bool
    best_move: Move | None
    winning_moves: list[Move]


def analyse(a: int, b: int, *, misere: bool = False) -> Analysis:
    """What backward induction says of a position, found without any search.

    >>> analyse(12, 14).best_move
    Move(take=Piles(a=9, b=9), to=Piles(a=3, b=5), direction='diagonal', remoteness=4)
    """
    if a < 0 or b < 0:
        raise NotApplicable("A pile cannot hold fewer than 0 stones.")
    return analyse_under(MISERE if misere else NORMAL, a, b)


def analyse_under(rule: Rule, a: int, b: int) -> Analysis:
    here = Piles(a, b)
    if not a and not b:
        return Analysis(here, rule.misere, "win" if rule.misere else "loss", 0, True, None, [])
    if moves := _winning_moves(rule, a, b):
        return Analysis(here, rule.misere, "win", moves[0].remoteness + 1, False, moves[0], moves)
    stall = _stalling_move(rule, a, b)
    return Analysis(here, rule.misere, "loss", stall.remoteness + 1, False, stall, [])


def _winning_moves(rule: Rule, a: int, b: int) -> list[Move]:
    """Lower either pile to the other's partner, or both to the pair with their difference."""
    moves = []
    if (to := rule.partner(b)) < a:
        moves.append(Move(Piles(a - to, 0), Piles(to, b), "left", rule.remoteness(abs(to - b))))
    difference = abs(a - b)
    if (take := (a if a < b else b) - rule.smaller(difference)) > 0:
        remoteness = rule.remoteness(difference)
        moves.append(Move(Piles(take, take), Piles(a - take, b - take), "diagonal", remoteness))
    if (to := rule.partner(a)) < b:
        moves.append(Move(Piles(0, b - to), Piles(a, to), "down", rule.remoteness(abs(to - a))))
    if len(moves) > 1:
        moves.sort(key=lambda move: (move.remoteness, move.to.a, move.to.b))
    return moves


def _stalling_move(rule: Rule, a: int, b: int) -> Move:
    """One stone from the larger pile leaves the winner just the next pair down."""
    remoteness = rule.remoteness(abs(a - b)) - 1
    from_a = a >= b
    if rule.misere and (a, b) in ((3, 5), (5, 3)):
        from_a = not from_a  # (3, 4) would let the winner skip (2, 2) and reach (0, 1)
    if from_a:
        return Move(Piles(1, 0), Piles(a - 1, b), "left", remoteness)
    return Move(Piles(0, 1), Piles(a, b - 1), "down", remoteness)


def perfect_line(a: int, b: int, *, misere: bool = False) -> Iterator[Move]:
    """Best move after best move, to the end of the game.

    >>> [(move.to.a, move.to.b) for move in perfect_line(12, 14)]
    [(3, 5), (3, 4), (1, 2), (1, 1), (0, 0)]
    """
    while move := analyse(a, b, misere=misere).best_move:
        yield move
        a, b = move.to.a, move.to.b
