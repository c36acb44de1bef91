"""Source code whose array would read as a square, but not as the one that it means."""

import re
from math import isqrt

from queensquare.core.errors import NotASquare, quoted
from queensquare.formats.reading.reading import CHUNK_BYTES

# These stand at the literal itself: code nearby may transpose anything.
_BY_COLUMN = re.compile(
    rb"""
    (?: \b(?:cbind|hcat|column_stack|[tT]ranspose|from_column_slice|data\.frame|tibble)[(\[]
      | \bDataFrame\(\{ | \bt\(rbind | \b(?:array|structure)\((?=c\()
    ) (?=[^)\]]{0,60}?[\[({<]\s*+[-\d])
  | ^(?i:col(?:umn)?)\ ?\w\s*+[:=]\s*+[\[({] | scan\s*+=\s*+columns | ^%%MatrixMarket
  | [,\s]-?[\d.]++\s*+[\])]{2,4}+\.(?:T\b(?!\.T)|transpose\() | matrix\}\^\{?(?:T|\\top)
  | (?<!['\[])\[[^\[\]']++\]\.?'(?=\s*+(?:[;%]|$))          # MATLAB's transpose
  | >\s*+\|\s*+< | \[\[[-\d. ]++,[-\d., ]{0,999}+\]\ ++\[   # vectors set side by side
    """,
    re.VERBOSE | re.MULTILINE,
)
_ROWS = re.compile(rb"([\[({])\s*+\1\s*+[-\d]")
# These fold a flat list by column, unless R is told otherwise.
_FOLDING = re.compile(
    rb"""
    (?<![.\w])(?:(?i:reshape)\(|matrix\(\s*+(?!np\.)[a-z]) | \bdim\(\w++\)\s*+<-
  | order\s*+=\s*+['"]F | \)\.(?:T\b|transpose\()
    """,
    re.VERBOSE,
)
_BY_ROW = re.compile(rb"(?:byrow\s*+=|\d\s*+,)\s*+T(?:RUE)?\b")
_FLAT_LIST = re.compile(rb"[\[(]((?:\s*+[-\w./]++,?){4,}+)\s*+[\])]")
_SIDE = re.compile(
    rb"(?:\bn(?:row|col)\s*+=\s*+|2d\(1\.\.|(?:reshape|[Mm]atrix)\(++)(\d{1,9})(?=\s*[,)])"
)
_FACTOR = re.compile(
    rb"""
    ^\ *+1(?:\.0)?e[+-]\d++\ *+\*
  | \d\)?\ *+\.?\*\ *+(?:[\w.]{1,20}+\()?\[++\s*+-?[\d.]++[,\s]
  | [,\s]-?[\d.]++\]++\)?\ *+\.?[*/]\ *+\d | \d\}\s*+\\begin\{\w?matrix
    """,
    re.VERBOSE | re.MULTILINE,
)
_AROUND = CHUNK_BYTES // 16  # at each end of a large literal, where its code is


def misleading(text: bytes) -> NotASquare | None:
    """Why the cells as they are written are not the square's rows, if they are not."""
    code = text if len(text) <= 2 * _AROUND else text[:_AROUND] + text[-_AROUND:]
    if not re.search(rb"[\[({<*%]", code):
        return None
    if _FACTOR.search(code):
        return NotASquare("has cells with a common scale factor. Write them in full.")
    if found := _BY_COLUMN.search(code):
        return _by_column(found[0][-20:])
    if _ROWS.search(code):
        return None
    if len(signs := _FOLDING.findall(code)) > len(_BY_ROW.findall(code)):
        return _by_column(signs[0])
    if (side := _SIDE.search(code)) and (flat := _FLAT_LIST.search(code)):
        cells = len(flat[1].replace(b",", b" ").split())
        if int(side[1]) != isqrt(cells) and int(side[1]) != cells:
            return NotASquare(f"gives a side of {int(side[1])} to {cells} cells.")
    return None


def _by_column(sign: bytes) -> NotASquare:
    shown = quoted(sign.decode(errors="ignore").strip())
    shown = "R's matrix() without byrow=TRUE" if sign.startswith(b"matrix(") else shown
    return NotASquare(f"fills the square by column ({shown}). Write it row by row.")
