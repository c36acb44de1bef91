"""A rule of play is a value that knows its legal moves and its losing pairs.

Analysis, levels, reviews and boards are written once. They take a rule, and never ask which.
"""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import lru_cache, partial
from math import isqrt
from operator import mul
from typing import Literal

from queensquare.core.arguments import flag, integer
from queensquare.core.errors import NotApplicable
from queensquare.core.wythoff import pairs
from queensquare.core.wythoff.fraenkel import FraenkelPairs
from queensquare.core.wythoff.moves import Piles
from queensquare.core.wythoff.pairs import Pair

Outcome = Literal["win", "loss"]  # for the player to move


@dataclass(frozen=True, slots=True)
class Rule:
    """One way to play. Under every rule, each pile is in exactly one losing pair, and no two
    losing pairs have the same difference.
    """

    misere: bool  # taking the last stone loses
    tolerance: int  # how much the amounts taken from both piles may differ
    pair: Callable[[int], Pair]  # from a number, counted from 0, to that losing pair
    partner: Callable[[int], int]  # from a pile to the other pile of its pair
    remoteness: Callable[[int], int]  # from a losing pair's difference to the turns left in it
    # From b - a to the losing positions whose own b - a is within the tolerance of it.
    nearby: Callable[[int], list[tuple[int, int]]]
    # The loser holds out longest by taking one stone from the larger pile. In these positions it
    # must be from the smaller pile.
    stalls_on_smaller: tuple[tuple[int, int], ...] = ()
    remark: str = ""  # what an explanation adds, where the pairs are not quite Wythoff's

    @property
    def final_outcome(self) -> Outcome:
        """The outcome for the player whose turn it is when no stone is left."""
        return "win" if self.misere else "loss"

    def pair_with_difference(self, difference: int) -> Pair:
        """With no tolerance, exactly one losing pair has each difference."""
        return self.pair(self.remoteness(difference) // 2)  # pair n is 2n or 2n + 1 from the end

    def ray(self, pile: int) -> int:
        """The pile times the slope that the losing pairs follow, which is φ with no tolerance."""
        t = self.tolerance + 1
        return (t * pile + isqrt((t * t + 4) * pile * pile)) // 2

    def why_illegal(self, here: Piles, to: Piles) -> str | None:
        """Why no move leads from one position to the other, or None if one does."""
        from_a, from_b = here.a - to.a, here.b - to.b
        if not here.a and not here.b:
            return "the game was over"
        if from_a < 0 or from_b < 0:
            return "a pile grew"
        if not from_a and not from_b:
            return "nothing was taken"
        if from_a and from_b and abs(from_a - from_b) > self.tolerance:
            by = f" by more than {self.tolerance}" if self.tolerance else ""
            return f"the amounts differ{by}"
        return None

    def random_moves(self, here: Piles, below: Callable[[int], int]) -> Iterator[Piles]:
        """Endless random legal moves, all equally likely if `below(n)` draws fairly from range(n).

        The moves are numbered, never listed. With a tolerance some numbers, at most two in three,
        stand for a diagonal move that takes too much or too little, and are drawn again.
        """
        a, b = here.a, here.b
        slack = min(self.tolerance, max(a, b))
        while True:
            number = below(a + b + min(a, b) * (2 * slack + 1))
            if number < a + b:
                yield Piles(number, b) if number < a else Piles(a, number - a)
                continue
            left_in_smaller, uneven = divmod(number - a - b, 2 * slack + 1)
            left_in_larger = left_in_smaller + abs(a - b) + uneven - slack
            if 0 <= left_in_larger < max(a, b):
                left = left_in_smaller, left_in_larger
                yield Piles(*left) if a <= b else Piles(*reversed(left))

    def require_explanation(self) -> None:
        if self.tolerance:
            message = "An explanation is of Wythoff's pairs, so it needs a tolerance of 0."
            raise NotApplicable(message, parameter="explain")

    def require_grundy_values(self) -> None:
        if self.misere:
            raise NotApplicable("Grundy values belong to normal play only.", parameter="show")
        if self.tolerance:
            raise NotApplicable("Grundy values need a tolerance of 0.", parameter="show")


NORMAL = Rule(
    misere=False,
    tolerance=0,
    pair=pairs.pair,
    partner=pairs.partner,
    remoteness=partial(mul, 2),  # quicker than a lambda, and a batch calls it for each move
    nearby=pairs.with_difference,
)

_MISERE_CORNER = {-1: [(1, 0)], 0: [(2, 2)], 1: [(0, 1)]}  # by b - a
MISERE = Rule(
    misere=True,
    tolerance=0,
    pair=lambda n: pairs.pair(n) if n > 1 else (Pair(0, 0, 1), Pair(1, 2, 2))[n],
    partner=lambda pile: pairs.partner(pile) if pile > 2 else (1, 0, 2)[pile],
    remoteness=lambda difference: 2 * difference + 1 if difference > 1 else (3, 1)[difference],
    nearby=lambda difference: _MISERE_CORNER.get(difference) or pairs.with_difference(difference),
    stalls_on_smaller=((3, 5), (5, 3)),  # (3, 4) would let the winner skip (2, 2) and reach (0, 1)
    remark="In misère play (0, 1) and (2, 2) lose in place of (0, 0) and (1, 2).",
)


def rule_of_play(misere: bool, tolerance: int) -> Rule:
    """The rule that a caller's options name."""
    if type(misere) is not bool:
        misere = flag(misere, "misere")
    if tolerance := integer(tolerance, "tolerance", 0):
        return _fraenkel(misere, tolerance)
    return MISERE if misere else NORMAL


@lru_cache(maxsize=64)
def _fraenkel(misere: bool, tolerance: int) -> Rule:
    t = tolerance + 1
    of = FraenkelPairs(t, first=1, shift=t - 2) if misere else FraenkelPairs(t, first=0, shift=0)
    return Rule(misere, tolerance, of.pair, of.partner, of.remoteness, of.nearby)
