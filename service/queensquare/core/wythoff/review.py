"""A referee and a coach: whether each move of a game was legal, and how good it was."""

from typing import Literal

from msgspec import Struct

from queensquare.core.cancellation import checkpointed
from queensquare.core.errors import IllegalMove, NotApplicable
from queensquare.core.results import also_a_dataclass
from queensquare.core.wythoff.moves import Move, Piles, Positions, checked_positions, direction_of
from queensquare.core.wythoff.play import Analysis, analyse_under
from queensquare.core.wythoff.rules import Rule, rule_of_play

Grade = Literal["best", "inaccuracy", "blunder"]
Player = Literal["first", "second"]
_PLAYERS: tuple[Player, Player] = "first", "second"


@also_a_dataclass
class ReviewedMove(Struct, frozen=True, gc=False):
    player: Player
    move: Move
    grade: Grade
    best_move: Move


@also_a_dataclass
class Review(Struct, frozen=True):
    moves: list[ReviewedMove]
    game_over: bool
    winner: Player | None


def review_game(positions: Positions, *, misere: bool = False, tolerance: int = 0) -> Review:
    """Check that each move of a game was legal, and grade it.

    Args:
        positions: the game's positions in the order played, the start first, written as for
            `analyse_batch`.
        misere, tolerance: the rule of play, as for `analyse`.

    Returns:
        A `Review`: each move with its grade and the best move, and the `winner` if there is one.

    Raises:
        Refusal: if there is no position, or an argument is invalid. For an illegal move it is an
            `IllegalMove`, whose `facts` give the `index` and the `reason`.

    >>> review = review_game([(3, 4), (3, 3), (0, 0)])
    >>> [move.grade for move in review.moves], review.winner
    (['blunder', 'best'], 'second')
    """
    rule = rule_of_play(misere, tolerance)
    game = legal_game(rule, positions)
    moves, before = [], analyse_under(rule, game[0].a, game[0].b)
    for turn, to in enumerate(checkpointed(game[1:])):
        after = analyse_under(rule, to.a, to.b)
        assert before.best_move  # the game was not over, since the move was legal
        move, grade = graded_move(before, after)
        moves.append(ReviewedMove(_PLAYERS[turn % 2], move, grade, before.best_move))
        before = after
    winner = _PLAYERS[(len(moves) + (before.outcome == "loss")) % 2]
    return Review(moves, before.game_over, winner if before.game_over else None)


def legal_game(rule: Rule, positions: Positions, name: str = "positions") -> list[Piles]:
    """Check that there is at least one position, and that a move leads from each to the next."""
    game = [Piles(a, b) for a, b in checked_positions(positions, name)]
    if not game:
        raise NotApplicable(f"{name} must hold at least the start of the game.")
    for index in range(1, len(game)):
        if reason := rule.why_illegal(game[index - 1], game[index]):
            message = f"No move leads from {name}[{index - 1}] to {name}[{index}]: {reason}."
            raise IllegalMove(message, index=index, reason=reason)
    return game


def graded_move(before: Analysis, after: Analysis) -> tuple[Move, Grade]:
    """The move from one position to the other, and how it compares with perfect play."""
    here, to = before.position, after.position
    take = Piles(here.a - to.a, here.b - to.b)
    move = Move(take, to, direction_of(take), after.remoteness)
    if before.outcome == after.outcome == "win":
        return move, "blunder"
    return move, "best" if after.remoteness == before.remoteness - 1 else "inaccuracy"
