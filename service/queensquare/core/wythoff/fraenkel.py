"""The losing pairs of Fraenkel's game, where a diagonal move may be uneven by a tolerance.

With t = tolerance + 1, let α = (2 - t + √(t² + 4)) / 2 and β = α + t. Pair n has the difference
d = tn + first, and the piles ⌊(αd + shift) / t⌋ and ⌊(βd + shift) / t⌋. In normal play `first` and
`shift` are 0. In misère play, for t ≥ 2, they are 1 and t - 2.
"""

from math import isqrt

from queensquare.core.wythoff.pairs import Pair


class FraenkelPairs:
    """
    >>> pairs = FraenkelPairs(t=2, first=0, shift=0)
    >>> pairs.pair(3), pairs.partner(4), pairs.partner(10)
    (Pair(n=3, a=4, b=10), 10, 4)
    """

    def __init__(self, t: int, first: int, shift: int) -> None:
        self.t, self.first, self.shift, self.radicand = t, first, shift, t * t + 4

    def pair(self, n: int) -> Pair:
        a = self._smaller(difference := self.t * n + self.first)
        return Pair(n, a, a + difference)

    def remoteness(self, difference: int) -> int:
        return 2 * (difference // self.t) + self.first

    def _smaller(self, difference: int) -> int:
        t, root = self.t, isqrt(self.radicand * difference * difference)
        return ((2 - t) * difference + 2 * self.shift + root) // (2 * t)

    def partner(self, pile: int) -> int:
        t, first = self.t, self.first
        # The last pair whose larger pile is at most this one has βd < bound.
        bound = t * (pile + 1) - self.shift
        below = ((2 + t) * bound - isqrt(self.radicand * bound * bound) - 1) // (2 * t)
        n = (below - first) // t
        d = t * n + first
        # That pile is this one if βd ≥ bound - t. Squaring saves a second square root.
        rest = 2 * (bound - t) - (2 + t) * d
        if n >= 0 and self.radicand * d * d >= rest * rest:
            return pile - d
        # The numbers below this one that are no pair's larger pile are earlier pairs' smaller ones.
        return pile + t * (pile - n - first) + first

    def nearby(self, difference: int) -> list[tuple[int, int]]:
        """The losing positions where b - a is within t - 1 of this, with (0, 1) before (1, 0)."""
        t, size, found = self.t, abs(difference), []
        d = size - (size - self.first) % t
        if d >= 0:
            found.append((a := self._smaller(d), a + d))
        if d < size:
            found.append((a := self._smaller(d + t), a + d + t))
        if self.first and size < t - 1:
            found.append((1, 0))
        return found if difference >= 0 else [(b, a) for a, b in reversed(found)]
