"""Fractions and decimals, held as whole numbers over one common denominator.

Multiplying every cell by the same number keeps equal sums equal, so the solvers never see a
fraction. In a result, all the cells of a square have one type: int, Decimal or Fraction.
"""

from collections.abc import Iterable
from dataclasses import dataclass
from decimal import Decimal
from fractions import Fraction
from functools import cached_property
from math import gcd, lcm

from queensquare.core.squares.grid import Grid

Number = int | Fraction | Decimal


@dataclass(frozen=True)
class Scale:
    """A square's least common denominator, and whether its author wrote any fraction."""

    denominator: int = 1
    wrote_fractions: bool = False

    @classmethod
    def of(cls, numbers: Iterable[Number]) -> "Scale":
        others = [number for number in numbers if not isinstance(number, int)]
        denominators = {number.as_integer_ratio()[1] for number in others}
        return cls(lcm(*denominators), any(isinstance(number, Fraction) for number in others))

    def reduced(self, numerators: Iterable[int]) -> tuple["Scale", int]:
        """The least scale for these cells, and what to divide them by to be on it."""
        common = gcd(self.denominator, *numerators)
        return Scale(self.denominator // common, self.wrote_fractions), common

    def numerator(self, number: Number) -> int:
        top, bottom = number.as_integer_ratio()
        return top * (self.denominator // bottom)

    def number(self, numerator: int) -> Number:
        """The true value, in the square's notation.

        >>> Scale().number(6), Scale(4).number(6), Scale(4, True).number(6), Scale(3).number(6)
        (6, Decimal('1.5'), Fraction(3, 2), Fraction(2, 1))
        """
        if self.denominator == 1:
            return numerator
        if (places := self.decimal_places) is None:
            return Fraction(numerator, self.denominator)
        digits = numerator * (10**places // self.denominator)
        while places and digits % 10 == 0:
            digits, places = digits // 10, places - 1
        # From its parts, since Decimal's arithmetic rounds to 28 digits.
        sign, figures, _ = Decimal(digits).as_tuple()
        return Decimal((sign, figures, -places))

    @cached_property
    def decimal_places(self) -> int | None:
        """The most decimal places that a cell needs, or None if cells are written as fractions."""
        if self.wrote_fractions:
            return None
        enough = range(self.denominator.bit_length())
        return next((k for k in enough if pow(10, k, self.denominator) == 0), None)


WHOLE = Scale()


@dataclass(frozen=True)
class ScaledGrid:
    """A square whose true cells are `numerators` over the scale's denominator."""

    numerators: Grid
    scale: Scale = WHOLE


def as_text(number: Number) -> str:
    """A number as it is written in an answer, never with an exponent.

    >>> as_text(Fraction(-7, 2)), as_text(Fraction(2)), as_text(Decimal("1E-7"))
    ('-7/2', '2', '0.0000001')
    """
    try:
        return f"{number:f}" if isinstance(number, Decimal) else str(number)
    except ValueError:  # `str` stops at 4,300 digits
        top, bottom = map(Decimal, number.as_integer_ratio())
        return f"{top:f}" if bottom == 1 else f"{top:f}/{bottom:f}"
