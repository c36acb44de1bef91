"""Wythoff's losing pairs (⌊nφ⌋, ⌊nφ⌋ + n), in integer arithmetic alone."""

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
    floor = (pile + isqrt(5 * pile * pile)) // 2  # lower(pile), inlined to speed up a batch
    x, y = pile + 1, floor + 2
    return floor + 1 if y * (y - x) < x * x else floor - pile


def with_difference(difference: int) -> list[tuple[int, int]]:
    """The one losing position where b - a is this.

    >>> with_difference(2), with_difference(-2)
    ([(3, 5)], [(5, 3)])
    """
    n = abs(difference)
    a = (n + isqrt(5 * n * n)) // 2
    return [(a, a + n) if difference >= 0 else (a + n, a)]


def children(n: int) -> list[int]:
    """For pair n = (a, b), the numbers of (b - 1, a + b - 1) and (b + 1, a + b + 2), if later."""
    a = lower(n)
    return [child for child in (a, a + 1) if child > n]


def parents(n: int) -> list[int]:
    """The numbers of the pairs that have pair n among their children."""
    numbers = [partner(a) - a for a in (n - 1, n) if a >= 0]
    return [parent for parent in numbers if 0 <= parent < n]
