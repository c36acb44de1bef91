"""An opponent of any strength. It plays the best move with a level's chance, and else at random."""

import hashlib
from collections.abc import Callable
from itertools import count, islice

from msgspec import Struct

from queensquare.core.arguments import bad_argument, integer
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
# Random moves to try for one that gives nothing away. Next to the end, only the best may do.
_CAREFUL_TRIES = 12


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
    """The move of an opponent from level 0, which plays at random, to 10, which is perfect.

    The same arguments give the same move. The position is mixed into the seed, so one seed will do
    for a whole game.

    >>> chosen = choose_move(12, 14)
    >>> chosen.move.to, chosen.grade
    (Piles(a=3, b=5), 'best')
    """
    rule, a, b = rule_of_play(misere, tolerance), integer(a, "a", 0), integer(b, "b", 0)
    level, seed = integer(level, "level", 0), integer(seed, "seed", 0)
    if level > TOP_LEVEL:
        raise bad_argument("level", f"at most {TOP_LEVEL}", level)
    here = analyse_under(rule, a, b)
    if here.game_over:
        return ChosenMove(None, None)
    if level < TOP_LEVEL and (after := _after_random_move(rule, here, level, seed)):
        return ChosenMove(*graded_move(here, after))
    return ChosenMove(here.best_move, "best")


def _after_random_move(rule: Rule, here: Analysis, level: int, seed: int) -> Analysis | None:
    """The position that this level leaves, or None where it plays the best move."""
    # The level is no part of the key, so a level plays best wherever a lower one chooses to.
    below = _draws(f"move:{seed:x}:{here.position.a:x}:{here.position.b:x}")
    careful = level >= _CAREFUL_LEVEL
    if below(100) < _PERCENT_BEST[level] or (careful and _is_won_in_one(here)):
        return None
    for to in islice(rule.random_moves(here.position, below), _CAREFUL_TRIES):
        after = analyse_under(rule, to.a, to.b)
        if not (careful and _is_won_in_one(after)):
            return after
    return None


def _is_won_in_one(analysis: Analysis) -> bool:
    """The player to move takes the last stone, or in misère play leaves it or has won already."""
    return analysis.outcome == "win" and analysis.remoteness <= 2


def _draws(key: str) -> Callable[[int], int]:
    """A function that draws from range(n), exactly fairly however large n is.

    A draw is some bytes of SHAKE-256, modulo n. It is repeated in the rare case that it falls above
    the last whole multiple of n, where it would favour small numbers.
    """
    counter = count()

    def below(n: int) -> int:
        size = n.bit_length() // 8 + 2
        while True:
            draw = int.from_bytes(hashlib.shake_256(f"{key}:{next(counter)}".encode()).digest(size))
            if draw - draw % n + n <= 1 << 8 * size:
                return draw % n

    return below
