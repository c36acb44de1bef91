"""Perfect play: the winner hurries and the loser stalls."""

from collections.abc import Iterator
from operator import attrgetter

from msgspec import Struct

from queensquare.core.arguments import integer
from queensquare.core.cancellation import checkpointed
from queensquare.core.wythoff.moves import Move, Piles, Positions, checked_positions
from queensquare.core.wythoff.rules import Outcome, Rule, rule_of_play

_REMOTENESS = attrgetter("remoteness")


class Analysis(Struct, frozen=True, gc=False):
    position: Piles
    misere: bool
    outcome: Outcome
    remoteness: int
    game_over: bool
    best_move: Move | None
    winning_moves: list[Move]


def analyse(a: int, b: int, *, misere: bool = False, tolerance: int = 0) -> Analysis:
    """What backward induction says of a position, found without any search.

    With `misere`, taking the last stone loses. With a `tolerance`, a move from both piles may take
    amounts that differ by up to that much.

    >>> analyse(12, 14).best_move
    Move(take=Piles(a=9, b=9), to=Piles(a=3, b=5), direction='diagonal', remoteness=4)
    """
    return analyse_under(rule_of_play(misere, tolerance), integer(a, "a", 0), integer(b, "b", 0))


def analyse_batch(
    positions: Positions, *, misere: bool = False, tolerance: int = 0
) -> list[Analysis]:
    """`analyse` for each position.

    >>> [analysis.outcome for analysis in analyse_batch([(1, 2), (1, 3)], tolerance=1)]
    ['win', 'loss']
    """
    rule = rule_of_play(misere, tolerance)
    return [analyse_under(rule, a, b) for a, b in checkpointed(checked_positions(positions))]


def perfect_line(a: int, b: int, *, misere: bool = False, tolerance: int = 0) -> Iterator[Move]:
    """Best move after best move, to the end of the game.

    >>> [(move.to.a, move.to.b) for move in perfect_line(12, 14)]
    [(3, 5), (3, 4), (1, 2), (1, 1), (0, 0)]
    """
    # Not a generator itself, or a bad argument would be refused only at the first move.
    return _line(rule_of_play(misere, tolerance), integer(a, "a", 0), integer(b, "b", 0))


def _line(rule: Rule, a: int, b: int) -> Iterator[Move]:
    while move := analyse_under(rule, a, b).best_move:
        yield move
        a, b = move.to.a, move.to.b


def analyse_under(rule: Rule, a: int, b: int) -> Analysis:
    here = Piles(a, b)
    if not a and not b:
        return Analysis(here, rule.misere, rule.final_outcome, 0, True, None, [])
    if moves := _winning_moves(rule, a, b):
        return Analysis(here, rule.misere, "win", moves[0].remoteness + 1, False, moves[0], moves)
    stall = _stalling_move(rule, a, b)
    return Analysis(here, rule.misere, "loss", stall.remoteness + 1, False, stall, [])


def _winning_moves(rule: Rule, a: int, b: int) -> list[Move]:
    """Lower either pile to the other's partner, or both to a pair with a difference near theirs."""
    moves, partner, remoteness = [], rule.partner, rule.remoteness
    if (x := partner(b)) < a:
        moves.append(Move(Piles(a - x, 0), Piles(x, b), "left", remoteness(abs(x - b))))
    for x, y in rule.nearby(b - a):
        if x < a and y < b:
            moves.append(Move(Piles(a - x, b - y), Piles(x, y), "diagonal", remoteness(abs(x - y))))
    if (y := partner(a)) < b:
        moves.append(Move(Piles(0, b - y), Piles(a, y), "down", remoteness(abs(a - y))))
    if len(moves) > 1:
        moves.sort(key=_REMOTENESS)  # only mirrors tie, and they are in the order of to.a already
    return moves


def _stalling_move(rule: Rule, a: int, b: int) -> Move:
    """One stone from the larger pile leaves the winner just the next pair down."""
    remoteness = rule.remoteness(abs(a - b)) - 1
    if (a >= b) != ((a, b) in rule.stalls_on_smaller):
        return Move(Piles(1, 0), Piles(a - 1, b), "left", remoteness)
    return Move(Piles(0, 1), Piles(a, b - 1), "down", remoteness)
