"""A rule of play says which positions lose. Everything else is written once, for both rules."""

from collections.abc import Callable
from dataclasses import dataclass

from queensquare.core.wythoff import pairs


@dataclass(frozen=True, slots=True)
class Rule:
    """Each pile, and each difference between the piles, belongs to just one losing pair."""

    misere: bool
    partner: Callable[[int], int]  # from a pile to the other pile of its pair
    smaller: Callable[[int], int]  # from a difference to the smaller pile of its pair
    remoteness: Callable[[int], int]  # from a difference to the remoteness of its pair


NORMAL = Rule(False, pairs.partner, pairs.lower, lambda difference: 2 * difference)

# In misère play (2, 2) and (0, 1) lose in place of (0, 0) and (1, 2).
MISERE = Rule(
    True,
    lambda pile: pairs.partner(pile) if pile > 2 else (1, 0, 2)[pile],
    lambda difference: pairs.lower(difference) if difference > 1 else (2, 0)[difference],
    lambda difference: 2 * difference + 1 if difference > 1 else (3, 1)[difference],
)
