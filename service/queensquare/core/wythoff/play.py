"""Perfect play: the winner ends the game as soon as possible, and the loser as late."""

from collections.abc import Iterator
from operator import attrgetter

from msgspec import Struct

from queensquare.core.arguments import integer
from queensquare.core.cancellation import checkpointed
from queensquare.core.results import also_a_dataclass
from queensquare.core.wythoff.moves import Move, Piles, Positions, checked_positions
from queensquare.core.wythoff.rules import Outcome, Rule, rule_of_play

_REMOTENESS = attrgetter("remoteness")


@also_a_dataclass
class Analysis(Struct, frozen=True, gc=False):
    """Who wins a position, and how."""

    position: Piles
    misere: bool
    outcome: Outcome  # for the player to move
    remoteness: int  # the number of turns left, if both play perfectly
    game_over: bool
    best_move: Move | None
    winning_moves: list[Move]


def analyse(a: int, b: int, *, misere: bool = False, tolerance: int = 0) -> Analysis:
    """Say who wins a position and how. It is what backward induction gives, without the search.

    Args:
        a, b: the piles, of any size.
        misere: if true, taking the last stone loses.
        tolerance: a move from both piles may take amounts that differ by up to this much.

    Returns:
        An `Analysis`. Its `winning_moves` come quickest first. `best_move` is the first of them,
        or in a lost position a move that holds out longest, or None if the game is over.

    Raises:
        Refusal: if a pile or the tolerance is not an integer from 0, or `misere` is not a bool.

    >>> analyse(12, 14).best_move
    Move(take=Piles(a=9, b=9), to=Piles(a=3, b=5), direction='diagonal', remoteness=4)
    """
    return analyse_under(rule_of_play(misere, tolerance), integer(a, "a", 0), integer(b, "b", 0))


def analyse_batch(
    positions: Positions, *, misere: bool = False, tolerance: int = 0
) -> list[Analysis]:
    """Analyse many positions under one rule.

    Args:
        positions: pairs of piles, each a tuple, a list, `Piles` or a mapping of "a" and "b".
        misere, tolerance: the rule of play, as for `analyse`.

    Returns:
        An `Analysis` for each position, in order.

    Raises:
        Refusal: where `analyse` does. For a bad position, `facts["index"]` says which.

    >>> [analysis.outcome for analysis in analyse_batch([(1, 2), (1, 3)], tolerance=1)]
    ['win', 'loss']
    """
    rule = rule_of_play(misere, tolerance)
    return [analyse_under(rule, a, b) for a, b in checkpointed(checked_positions(positions))]


def perfect_line(a: int, b: int, *, misere: bool = False, tolerance: int = 0) -> Iterator[Move]:
    """Play the best move for both players, to the end of the game.

    Args:
        a, b: the piles at the start.
        misere, tolerance: the rule of play, as for `analyse`.

    Returns:
        An iterator of moves. Each is worked out when it is asked for, since there may be very many.

    Raises:
        Refusal: where `analyse` does, at the call and not at the first move.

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
    """`analyse` for callers inside the core, whose arguments are checked already."""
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
        moves.sort(key=_REMOTENESS)  # only mirror images tie, and they are already sorted by to.a
    return moves


def _stalling_move(rule: Rule, a: int, b: int) -> Move:
    """The loser's longest defence: take one stone, so that only the next pair down is in reach."""
    remoteness = rule.remoteness(abs(a - b)) - 1
    if (a >= b) != ((a, b) in rule.stalls_on_smaller):
        return Move(Piles(1, 0), Piles(a - 1, b), "left", remoteness)
    return Move(Piles(0, 1), Piles(a, b - 1), "down", remoteness)
