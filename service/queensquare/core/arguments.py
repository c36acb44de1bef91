"""Checks that each public function makes once, so that the code below it can trust its input."""

import operator
from collections.abc import Collection
from decimal import Decimal
from fractions import Fraction
from typing import Any, SupportsIndex, TypeGuard, TypeVar

import numpy as np

from queensquare.core.errors import NotApplicable

Name = TypeVar("Name", bound=str)

# A Decimal holds 1E+999999999 in a few bytes, but its exact value would fill the memory.
_LARGEST_EXPONENT = 4_000


def bad_argument(name: str, wanted: str, value: object) -> NotApplicable:
    """The refusal to raise: it names the argument, what it must be, and what it is."""
    printable = isinstance(value, str | float | None) or type(value) is int and abs(value) < 10**40
    shown = f"{value!r:.40}" if printable else f"this {type(value).__name__}"
    return NotApplicable(f"{name} must be {wanted}, not {shown}.", parameter=name)


def _is_integer(value: object) -> TypeGuard[SupportsIndex]:
    """A bool and a NumPy span of time are refused, though both count as integer types."""
    return isinstance(value, int | np.integer) and not isinstance(value, bool | np.timedelta64)


def integer(value: Any, name: str, minimum: int | None = None) -> int:
    """Check an integer, and return it as a Python int, since NumPy's integers can overflow.

    >>> integer(np.int64(2**62), "start") * 4 == 2**64
    True
    """
    if type(value) is not int:
        if not _is_integer(value):
            raise bad_argument(name, "an integer", value)
        value = operator.index(value)
    if minimum is not None and value < minimum:
        raise bad_argument(name, f"at least {minimum}", value)
    number: int = value
    return number


def number(value: object, name: str) -> int | Fraction | Decimal:
    """An exact number. A float is refused, because 0.1 as a float is not a tenth."""
    if isinstance(value, Fraction):
        return Fraction(int(value.numerator), int(value.denominator))  # its parts may be NumPy's
    if isinstance(value, Decimal):
        if not value.is_finite() or abs(value.adjusted()) > _LARGEST_EXPONENT:
            raise bad_argument(name, f"finite, with an exponent within ±{_LARGEST_EXPONENT}", value)
        return value
    if _is_integer(value):
        return operator.index(value)
    raise bad_argument(name, "an integer, a Fraction or a Decimal", value)


def step(value: object) -> int | Fraction | Decimal:
    """The gap between one of a square's numbers and the next: any exact number but 0."""
    if (gap := number(value, "step")) == 0:
        raise NotApplicable("step must not be 0.", parameter="step")
    return gap


def flag(value: object, name: str) -> bool:
    """True or False. Text is refused, because "false" would count as true."""
    if isinstance(value, int | np.integer | np.bool_) and value in (0, 1):
        return bool(value)
    raise bad_argument(name, "True or False", value)


def one_of(value: object, name: str, names: Collection[Name]) -> Name:
    """Check that the value is one of the names."""
    for known in names:
        if isinstance(value, str) and value == known:
            return known
    raise bad_argument(name, f"one of {', '.join(names)}", value)


def span(value: object, name: str) -> range:
    """A range that starts at 0 or above, steps by 1 and is not empty."""
    if isinstance(value, range) and value.step == 1 and 0 <= value.start < value.stop:
        return value
    raise bad_argument(name, "a range that is not empty and counts up by 1 from 0 or more", value)
