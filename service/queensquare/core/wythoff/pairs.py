"""The losing pairs (⌊nφ⌋, ⌊nφ⌋ + n), in integer arithmetic alone."""

from dataclasses import dataclass
from math import isqrt


@dataclass(frozen=True)
class Pair:
    n: int
    a: int
    b: int


def lower(n: int) -> int:
    """⌊nφ⌋: the least number that is in none of the first n pairs.

    >>> [lower(n) for n in range(6)]
    [0, 1, 3, 4, 6, 8]
    """
    return (n + isqrt(5 * n * n)) // 2


def pair(n: int) -> Pair:
    a = lower(n)
    return Pair(n, a, a + n)


def partner(pile: int) -> int:
    """The other pile of the one losing pair that holds this one.

    >>> [partner(pile) for pile in range(8)]
    [0, 2, 1, 5, 7, 3, 10, 4]
    """
    # A pile is the lower of its pair when ⌊xφ⌋ jumps by 2 after it. As y < xφ exactly when
    # y(y - x) < x², finding that out takes no second square root.
    floor = lower(pile)
    x, y = pile + 1, floor + 2
    return floor + 1 if y * (y - x) < x * x else floor - pile


def children(parent: Pair) -> list[Pair]:
    """(b - 1, a + b - 1) and (b + 1, a + b + 2), where they are later pairs."""
    return [pair(n) for n in (parent.a, parent.a + 1) if n > parent.n]


def parents(child: Pair) -> list[Pair]:
    """The pairs that have this one among their children."""
    numbers = [partner(a) - a for a in (child.n - 1, child.n) if a >= 0]
    return [pair(n) for n in numbers if 0 <= n < child.n]
