"""A table as CSV that a spreadsheet opens as it was written."""

import csv
import re
from collections.abc import Iterable, Sequence
from io import StringIO

_PLAIN_NUMBER = re.compile(r"-?(?=.{1,15}$)(0|[1-9][0-9]*)(\.[0-9]*[1-9])?")
# A spreadsheet would run the first, and make a date or another number of the second.
_FORMULA_OR_DATE = re.compile(r"[\t\r]|\s*[-=+@]|[0-9][-+0-9 .,/:%eE]*$")


def as_csv(header: Sequence[str], rows: Iterable[Sequence[str]]) -> bytes:
    """UTF-8 with a byte order mark, without which Excel garbles all but English names."""
    text = StringIO()
    csv.writer(text).writerow(header)
    # Quoted, because a spreadsheet may also split at a semicolon, and so start a formula.
    csv.writer(text, quoting=csv.QUOTE_ALL).writerows(map(_kept_as_text, row) for row in rows)
    return text.getvalue().encode("utf-8-sig", errors="replace")


def _kept_as_text(field: str) -> str:
    """
    >>> print(*map(_kept_as_text, ["Ada", "=1+1", "-15", "5/4", "007"]))
    Ada '=1+1 -15 '5/4 '007
    """
    is_changed = _FORMULA_OR_DATE.match(field) and not _PLAIN_NUMBER.fullmatch(field)
    return f"'{field}" if is_changed else field
