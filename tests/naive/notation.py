"""How a number is written, by long division. Nothing here imports the package."""

from fractions import Fraction


def spelled(numerator, denominator, wrote_fractions):
    """A cell of a square with this common denominator."""
    if wrote_fractions or 10**200 % denominator:
        return str(Fraction(numerator, denominator))
    whole, rest = divmod(abs(numerator), denominator)
    text = "-" * (numerator < 0) + str(whole) + "." * (rest > 0)
    while rest:
        digit, rest = divmod(10 * rest, denominator)
        text += str(digit)
    return text
