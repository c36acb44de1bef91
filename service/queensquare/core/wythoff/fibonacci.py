"""Piles as sums of Fibonacci numbers, and their places in the Wythoff array."""

from dataclasses import dataclass

from queensquare.core.wythoff.pairs import lower


@dataclass(frozen=True)
class Place:
    row: int
    col: int


def _fibonacci(k: int) -> tuple[int, int]:
    """F(k) and F(k + 1), by doubling."""
    if k == 0:
        return 0, 1
    this, after = _fibonacci(k // 2)
    even, odd = this * (2 * after - this), this * this + after * after
    return (odd, even + odd) if k % 2 else (even, odd)


def zeckendorf(number: int) -> str:
    """The digits of a sum of non-adjacent Fibonacci numbers; the last digit counts 1.

    >>> zeckendorf(12), zeckendorf(0)
    ('10101', '0')
    """
    # A bit is worth less than 1.45 Fibonacci digits, so this starts above the number.
    places = number.bit_length() * 145 // 100 + 2
    value, above = _fibonacci(places + 1)
    digits = []
    for _ in range(places):
        if value <= number:
            number -= value
            digits.append("1")
        else:
            digits.append("0")
        value, above = above - value, value
    return "".join(digits).lstrip("0") or "0"


def array_place(number: int, digits: str) -> Place:
    """Where a positive number, with these Zeckendorf digits, stands in the Wythoff array.

    >>> array_place(18, zeckendorf(18))
    Place(row=2, col=4)
    """
    col = len(digits) - len(digits.rstrip("0")) + 1
    # A row is a Fibonacci sequence. Run backwards to column -1, it gives its own number less 1.
    this, after = number, lower(number + 1) - 1
    for _ in range(col + 1):
        this, after = after - this, this
    return Place(this + 1, col)
