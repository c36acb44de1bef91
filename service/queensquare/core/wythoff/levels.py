"""An opponent of any strength. The higher its level, the more often it plays the best move."""

from itertools import islice

from msgspec import Struct

from queensquare.core import randomness
from queensquare.core.arguments import bad_argument, integer
from queensquare.core.results import also_a_dataclass
from queensquare.core.wythoff.moves import Move
from queensquare.core.wythoff.play import Analysis, analyse_under
from queensquare.core.wythoff.review import Grade, graded_move
from queensquare.core.wythoff.rules import Rule, rule_of_play

# How many moves in 100 each level plays perfectly. The steps are widest from level 3 to level 6,
# where even steps would leave the two too alike: both see a win in one, which ends most games.
_PERCENT_BEST = (0, 7, 14, 20, 36, 52, 68, 76, 84, 92, 100)
TOP_LEVEL = len(_PERCENT_BEST) - 1
# From this level on, the opponent takes a win in one and gives none away.
_CAREFUL_LEVEL = 3
# How many random moves it tries, to find one that gives no win in one away. If all do, as they may
# near the end of the game, it plays the best move.
_CAREFUL_TRIES = 12


@also_a_dataclass
class ChosenMove(Struct, frozen=True, gc=False):
    move: Move | None
    grade: Grade | None


def choose_move(
    a: int,
    b: int,
    *,
    level: int = TOP_LEVEL,
    seed: int = 0,
    misere: bool = False,
    tolerance: int = 0,
) -> ChosenMove:
    """Choose the move of an opponent of a given strength.

    Args:
        a, b: the piles.
        level: from 0, which plays at random, to 10, which is perfect.
        seed: any integer. The same arguments give the same move. The position is mixed into the
            seed, so one seed will do for a whole game.
        misere, tolerance: the rule of play, as for `analyse`.

    Returns:
        A `ChosenMove`: the `move` and its `grade`. Both are None if the game is over.

    Raises:
        Refusal: where `analyse` does, and if the level or the seed is invalid.

    >>> chosen = choose_move(12, 14)
    >>> chosen.move.to, chosen.grade
    (Piles(a=3, b=5), 'best')
    """
    rule, a, b = rule_of_play(misere, tolerance), integer(a, "a", 0), integer(b, "b", 0)
    level, seed = integer(level, "level", 0), integer(seed, "seed")
    if level > TOP_LEVEL:
        raise bad_argument("level", f"at most {TOP_LEVEL}", level)
    here = analyse_under(rule, a, b)
    if here.game_over:
        return ChosenMove(None, None)
    if level < TOP_LEVEL and (after := _after_random_move(rule, here, level, seed)):
        return ChosenMove(*graded_move(here, after))
    return ChosenMove(here.best_move, "best")


def _after_random_move(rule: Rule, here: Analysis, level: int, seed: int) -> Analysis | None:
    """The position after this level's random move, or None if it plays the best move."""
    # The draws do not depend on the level. So wherever a level chooses the best move, all the
    # levels above it do too.
    below = randomness.fair_chooser(f"move:{seed:x}:{here.position.a:x}:{here.position.b:x}")
    careful = level >= _CAREFUL_LEVEL
    if below(100) < _PERCENT_BEST[level] or (careful and _is_won_in_one(here)):
        return None
    for to in islice(rule.random_moves(here.position, below), _CAREFUL_TRIES):
        after = analyse_under(rule, to.a, to.b)
        if not (careful and _is_won_in_one(after)):
            return after
    return None


def _is_won_in_one(analysis: Analysis) -> bool:
    """Whether the player to move can take the last stone.

    In misère play: whether they can leave only the last stone, or have won already.
    """
    return analysis.outcome == "win" and analysis.remoteness <= 2
