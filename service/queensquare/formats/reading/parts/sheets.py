"""What xlsx and ods share: a sheet's cells as the text that the spreadsheet shows."""

from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from decimal import Decimal
from fractions import Fraction

from queensquare.core.errors import Unreadable, quoted
from queensquare.formats.reading import marks
from queensquare.formats.reading.parts.part import Fields, Part, Table
from queensquare.formats.reading.reading import Reading

_FLOAT_DIGITS = 15  # what a spreadsheet shows
_LARGEST_DENOMINATOR = 1000


@dataclass
class Sheet:
    name: str
    is_hidden: bool
    rows: list[Fields] = field(default_factory=list)  # those that hold anything


def parts(sheets: list[Sheet], reading: Reading) -> list[Part]:
    found = [
        Part(Table(_lines(sheet, reading), is_sheet=True), sheet.name, f"Sheet {sheet.name}")
        for sheet in sheets
        if not sheet.is_hidden
    ]
    if not found:
        raise Unreadable("The workbook has no sheet that is not hidden.")
    if hidden := [quoted(sheet.name) for sheet in sheets if sheet.is_hidden]:
        note = f"Skipped the hidden sheet{'s' * (len(hidden) > 1)} {', '.join(hidden[:8])}."
        found[0] = replace(found[0], notes=(note,))
    return found


def _lines(sheet: Sheet, reading: Reading) -> Iterator[Fields]:
    """All of one width. Of many empty rows, no more are kept than a puzzle can have."""
    width, last = max((len(cells) for _, cells in sheet.rows), default=0), 0
    most_empty = reading.order_limit if reading.blanks else 1
    for number, cells in sheet.rows:
        for empty in range(max(last + 1, number - most_empty), number):
            yield empty, [""] * width
        yield number, cells + [""] * (width - len(cells))
        last = number


def float_text(number: float) -> str:
    """To 15 digits. A float that fills them all is the simple fraction that it rounds, if any.

    A decimal gets an exponent, so that its point cannot be taken for a thousands mark.

    >>> [float_text(number) for number in (8.0, 1.3**2, 1 / 3, 2**0.5)]
    ['8', '1.69e0', '1/3', '#ROUNDED!']
    """
    if not abs(number) < 10**_FLOAT_DIGITS:
        return marks.ROUNDED
    if isinstance(number, int):
        return str(number)
    shown = Decimal(f"{number:.{_FLOAT_DIGITS}g}")
    if shown == int(shown):
        return str(int(shown))
    digits = len(shown.as_tuple().digits)
    if digits < _FLOAT_DIGITS - 2:  # the last of the 15 may be zeros, which are not shown
        return f"{shown:f}e0"
    fraction = Fraction(number).limit_denominator(_LARGEST_DENOMINATOR)
    if Decimal(f"{float(fraction):.{_FLOAT_DIGITS}g}") == shown != fraction:
        return str(fraction)
    return f"{shown:f}e0" if digits < _FLOAT_DIGITS and float(shown) == number else marks.ROUNDED
