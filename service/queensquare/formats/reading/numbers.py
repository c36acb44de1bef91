"""One number from its text, exactly."""

import re
import unicodedata
from collections.abc import Iterable
from dataclasses import dataclass
from fractions import Fraction
from functools import lru_cache
from math import gcd, lcm

import numpy as np

from queensquare.core.errors import OverLimit, Unreadable, quoted
from queensquare.core.squares.grid import Grid, dtype_for
from queensquare.core.squares.rational import Number, Scale
from queensquare.settings import Limit

_GROUPED = re.compile(r"([+-]?[1-9]\d{0,2}([,.' _])\d{3}(?:\2\d{3})*+)((?!\2)[.,]\d*)?")
_DECIMAL = re.compile(r"([+-]?)(?=[.,]?\d)(?!0\d+,)(\d*)(?:([.,])(\d*))?(?:[eE]([+-]?\d{1,9}))?")
_FRACTION = re.compile(r"([+-]?)(?:(\d++) ++)?(\d++) ?//? ?(\d++)")
_LOOKALIKES = {"−–－": "-", "＋": "+", "．٫": ".", "’": "'", "⁄∕／": "/", "\xa0\u202f\u2009٬": " "}
_SIGNS = {each: plain for some, plain in _LOOKALIKES.items() for each in some}
_PYTHON_DIGITS = 4300  # int() reads no more

Ratio = tuple[int, int, bool]  # numerator, least denominator, and whether written as a fraction


@dataclass(frozen=True)
class Notation:
    """How a square's numbers are written."""

    decimal_mark: str = "."  # or ",", or "" if nothing shows it; it settles a cell such as 1,234
    displayed: bool = False  # whether a program may have rounded long numbers to fit a column


def parse_number(text: str, max_digits: Limit) -> Number:
    """An int, a Decimal or a Fraction, according to how the number is written.

    >>> [parse_number(text, Limit(9)) for text in ("8.0", "0.25", "-3/4", "1½")]
    [8, Decimal('0.25'), Fraction(-3, 4), Fraction(3, 2)]
    """
    ratio = read_ratio(text.strip(), Notation("" if "," in text else "."), max_digits)
    if not isinstance(ratio, tuple):
        raise Unreadable(f"{quoted(text)} {ratio or 'is not a number'}.")
    return as_written(*ratio)


def as_written(numerator: int, denominator: int, is_fraction: bool) -> Number:
    if is_fraction:
        return Fraction(numerator, denominator)
    common = gcd(numerator, denominator)
    return Scale(denominator // common).number(numerator // common)


def read_ratio(text: str, notation: Notation, max_digits: Limit) -> Ratio | str | None:
    """The number; or what is wrong with something meant as one; or None for any other text."""
    return (_remembered if len(text) < 32 else _read_ratio)(text, notation, max_digits)


def _read_ratio(text: str, notation: Notation, max_digits: Limit) -> Ratio | str | None:
    if not (text := _in_ascii(text)).isascii():
        return "is not written in decimal digits" if text.isnumeric() else None
    if "/" in text:
        fraction = _FRACTION.fullmatch(text)
        return _fraction(fraction, max_digits) if fraction else None
    if grouped := _GROUPED.fullmatch(text):
        groups, mark, rest = grouped.groups("")
        doubtful = doubtful_mark(text)
        if doubtful and not notation.decimal_mark:
            return f"is ambiguous: {mark!r} may mark thousands or decimals. Write plain digits"
        if not doubtful or mark != notation.decimal_mark:
            text = groups.replace(mark, "") + rest
    decimal = _DECIMAL.fullmatch(text)
    return _decimal(decimal, notation, max_digits) if decimal else None


_remembered = lru_cache(maxsize=1024)(_read_ratio)  # a class's work has few different cells


def is_spelled_as_number(text: str) -> bool:
    """Whatever its value, and whichever marks the file proves to use."""
    text = _in_ascii(text)
    return any(spelling.fullmatch(text) for spelling in (_DECIMAL, _GROUPED, _FRACTION))


def doubtful_mark(text: str) -> str:
    """The comma or point of a spelling such as 1,234, which may mark thousands or decimals."""
    grouped = _GROUPED.fullmatch(text)
    is_one_group = grouped and not grouped[3] and text.count(grouped[2]) == 1
    return text[-4] if is_one_group and text[-4] in ".," else ""


def decimal_mark_shown(texts: Iterable[str]) -> str:
    """The decimal mark that one of these spellings gives away, if any does.

    >>> [decimal_mark_shown([text]) for text in ("0,125", "1.234.567", "1,234.5", "1.234")]
    [',', ',', '.', '']
    """
    for text in texts:
        if grouped := _GROUPED.fullmatch(text):
            groups, mark, rest = grouped.groups("")
            if rest or (mark in ",." and groups.count(mark) > 1):
                return rest[:1] or ",."[mark == ","]
        elif (decimal := _DECIMAL.fullmatch(text)) and decimal[4]:
            return decimal[3]
    return ""


def _in_ascii(text: str) -> str:
    if text.isascii():
        return text
    return "".join(map(_plain_character, text)).replace("- ", "-").strip()


def _plain_character(character: str) -> str:
    if character.isdecimal():
        return str(unicodedata.decimal(character))
    if unicodedata.decomposition(character).startswith("<fraction>"):
        return " " + unicodedata.normalize("NFKC", character).replace("⁄", "/")
    return _SIGNS.get(character, character)


def _fraction(match: re.Match[str], max_digits: Limit) -> Ratio | str:
    sign, *parts = match.groups("")
    if max(map(len, parts)) > min(2 * max_digits, _PYTHON_DIGITS):
        raise _too_long(max_digits)
    whole, top, bottom = (int(part or 0) for part in parts)
    if not bottom:
        return "divides by zero"
    if parts[0] and top >= bottom:
        return "is no mixed number, as its fraction is not less than 1"
    return _lowest(sign, whole * bottom + top, bottom, True, max_digits)


def _decimal(match: re.Match[str], notation: Notation, max_digits: Limit) -> Ratio | str:
    sign, whole, point, places, exponent = match.groups("")
    digits = (whole + places).lstrip("0")
    if not (significant := digits.rstrip("0")):
        return 0, 1, False
    padding = int(exponent or 0) - len(places)
    zeros = padding + len(digits) - len(significant)
    # k places have a denominator of at least 2**k, which has over k/4 digits.
    if len(significant) + zeros > max_digits or -zeros > 4 * max_digits:
        raise _too_long(max_digits)
    if len(significant) > _PYTHON_DIGITS:
        raise _too_long(max_digits)
    if notation.displayed and point and padding > 0 and len(digits) + padding > 5:
        return "looks rounded for display. Write all of its digits"
    top, bottom = int(significant) * 10 ** max(zeros, 0), 10 ** max(-zeros, 0)
    return _lowest(sign, top, bottom, False, max_digits)


def _lowest(sign: str, top: int, bottom: int, is_fraction: bool, max_digits: Limit) -> Ratio:
    common = gcd(top, bottom)
    top, bottom = top // common, bottom // common
    max_digits.check_digits(max(top // bottom, bottom), "a cell")
    return -top if sign == "-" else top, bottom, is_fraction


def _too_long(max_digits: Limit) -> OverLimit:
    return max_digits.refusal("The digits in a cell")


def common_denominator(denominators: Iterable[int], max_digits: Limit) -> int:
    common = 1
    for denominator in set(denominators):
        common = lcm(common, denominator)
        max_digits.check_digits(common, "the cells' common denominator")
    return common


def rescaled(values: Grid, times: int, over: int = 1) -> Grid:
    """`values * times // over`, which must be exact, in a type that holds it."""
    common = gcd(times, over)
    times, over = times // common, over // common
    if times == over or not len(values):
        return values
    low, high = int(values.min()) * times, int(values.max()) * times
    fits = values.dtype != object and dtype_for(low, high, times, over) is not object
    result: Grid = values.astype(np.int64 if fits else object) * times // over
    return result.astype(dtype_for(low // over, high // over))
