"""One cell's text as a whole number, exactly."""

import re
from dataclasses import dataclass

from queensquare.core.errors import quoted

_GROUPED = re.compile(r"([+-]?[1-9]\d{0,2}([,.' _])\d{3}(?:\2\d{3})*)((?!\2)[.,]\d*)?", re.ASCII)
_DECIMAL = re.compile(r"([+-]?)(?=[.,]?\d)(\d*)(?:([.,])(\d*))?(?:[eE]([+-]?\d{1,9}))?", re.ASCII)
# What programs write for a missing value, and digits that ran together or are not ASCII.
_MEANT_AS_A_CELL = re.compile(
    r"(?i)[+-]?inf(inity)?|nan?|null|none|true|false|#n/a|#[a-z/0]+[!?]|#{3,}|\d[\d ,;]*+"
)


@dataclass(frozen=True)
class Flaw:
    """A cell that is no whole number."""

    text: str
    why: str = "is not a number"
    numeric: bool = False  # if so it was meant as a cell, and is never skipped as a label

    def __str__(self) -> str:
        return f"{quoted(self.text)} {self.why}" if self.text else "the cell is empty"


@dataclass(frozen=True)
class Notation:
    """What the rest of the file shows about how its numbers are written."""

    thousands: str = ""  # "," or ".", where that is known to group digits
    decimal_point: bool = True  # whether 8.000 is known to mean 8
    displayed: bool = False  # whether a program may have rounded long numbers to fit a column


class TooLong(Exception):
    pass


def whole_number(text: str, notation: Notation, most_digits: int) -> int | Flaw:
    """
    >>> [whole_number(text, Notation(","), 9) for text in ("+8", "8.0", "0.8e1", "1,008")]
    [8, 8, 8, 1008]
    """
    plain = text
    if grouped := _GROUPED.fullmatch(text):
        groups, mark, rest = grouped.groups("")
        if mark not in ",." or mark == notation.thousands or rest or groups.count(mark) > 1:
            plain = groups.replace(mark, "") + rest
        elif mark == "," or not notation.decimal_point:
            why = f"is ambiguous: {mark!r} may mark thousands or decimals. Write plain digits"
            return Flaw(text, why, numeric=True)
    if not (decimal := _DECIMAL.fullmatch(plain)):
        return Flaw(text, numeric=bool(_MEANT_AS_A_CELL.fullmatch(text)))
    sign, whole, point, fraction, exponent = decimal.groups("")
    digits = (whole + fraction).lstrip("0")
    if not (significant := digits.rstrip("0")):
        return 0
    padding = int(exponent or 0) - len(fraction)
    zeros = padding + len(digits) - len(significant)
    if zeros < 0:
        return Flaw(text, "is not a whole number", numeric=True)
    if len(significant) + zeros > most_digits:
        raise TooLong
    if notation.displayed and point and padding > 0 and len(digits) + padding > 5:
        return Flaw(text, "looks rounded for display. Write all of its digits", numeric=True)
    return int(sign + significant + "0" * zeros)
