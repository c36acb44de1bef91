"""Which numbers a square holds: from a start and a step, or from the sum that it should have."""

from fractions import Fraction

from queensquare.core.squares.grid import normal_constant
from queensquare.core.squares.rational import Number, Scale, as_text


def in_one_notation(start: Number, step: Number, given: Number) -> tuple[Number, Number]:
    """Start and step as the square writes its cells. `given` is the start or the sum as written.

    >>> in_one_notation(Fraction(21, 4), 1, given=51), in_one_notation(Fraction(5), 1, given=50)
    ((Decimal('5.25'), Decimal('1')), (5, 1))
    """
    if type(start) is type(step) is int:
        return start, step
    scale = Scale(Scale.of([start, step]).denominator, Scale.of([given, step]).wrote_fractions)
    return scale.number(scale.numerator(start)), scale.number(scale.numerator(step))


def start_for(order: int, magic_constant: Number, step: Number) -> Fraction:
    """The start that gives this sum.

    >>> start_for(3, 16, step=1)
    Fraction(4, 3)
    """
    return (Fraction(magic_constant) - Fraction(step) * (normal_constant(order) - order)) / order


def notes_on_sum(order: int, magic_constant: Number | None) -> list[str]:
    """What to tell someone who asked for a sum that is too small for the usual numbers.

    >>> notes_on_sum(4, 16)[0][:69]
    'At order 4, the least sum for different positive whole numbers is 34,'
    >>> notes_on_sum(4, 34)
    []
    """
    least = normal_constant(order)
    if magic_constant is None or magic_constant >= least or order < 3:
        return []
    return [
        f"At order {order}, the least sum for different positive whole numbers is {least}, which "
        f"the numbers 1 to {order**2} give. So a sum of {as_text(magic_constant)} needs other "
        "numbers, such as 0, negative numbers or fractions."
    ]
