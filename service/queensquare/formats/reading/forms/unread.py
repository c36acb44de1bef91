"""Text that would read as a square, but not as the one that it means."""

import re

from queensquare.core.errors import NotASquare, quoted
from queensquare.formats.reading.job import PIECE
from queensquare.formats.reading.squares import Square

# These stand at the literal itself: code nearby may transpose anything.
_BY_COLUMN = re.compile(
    rb"""
    (?: \b(?:cbind|hcat|column_stack|[tT]ranspose|from_column_slice|data\.frame|tibble)[(\[]
      | \bDataFrame\(\{ | \bt\(rbind | \b(?:array|structure)\((?=c\()
    ) (?=[^)\]]{0,60}?[\[({<]\s*+[-\d])
  | ^(?i:col(?:umn)?)\ ?\w\s*+[:=]\s*+[\[({] | scan\s*+=\s*+columns
  | [,\s]-?[\d.]++\s*+[\])]{2,4}+\.(?:T\b(?!\.T)|transpose\() | matrix\}\^\{?(?:T|\\top)
  | (?<!['\[])\[[^\[\]']++\]\.?'(?=\s*+(?:[;%]|$))          # MATLAB's transpose
  | >\s*+\|\s*+< | \[\[[-\d. ]++,[-\d., ]{0,999}+\]\ ++\[   # vectors set side by side
    """,
    re.VERBOSE | re.MULTILINE,
)
# These may stand anywhere, and decide how a flat list is folded.
_FOLDING = re.compile(
    rb"""
    (?P<by_column> (?<![.\w])(?:(?i:reshape)\(|matrix\(\s*+(?!np\.)[a-z]) | \bdim\(\w++\)\s*+<-
                 | order\s*+=\s*+['"]F | \)\.(?:T\b|transpose\() )
  | (?:byrow\s*+=|\d\s*+,)\s*+T(?:RUE)?\b | \w\)'(?=\s*+(?:;|$))    # which undo that
    """,
    re.VERBOSE | re.MULTILINE,
)
_FACTOR = re.compile(
    rb"""
    (?P<printed>^\ *+1(?:\.0)?e[+-]\d++\ *+\*)
  | \d\)?\ *+\.?\*\ *+(?:[\w.]{1,20}+\()?\[++\s*+-?[\d.]++[,\s]
  | [,\s]-?[\d.]++\]++\)?\ *+\.?[*/]\ *+\d | \d\}\s*+\\begin\{\w?matrix
    """,
    re.VERBOSE | re.MULTILINE,
)
_SIDE = re.compile(
    rb"(?:\bn(?:row|col)\s*+=\s*+|2d\(1\.\.|(?:reshape|[Mm]atrix)\(++)(\d{1,9})(?=\s*[,)])"
)


def check(text: bytes, is_code: bool) -> None:
    """Prose may speak of a transpose or a product, so those count only if the square `is_code`."""
    if (factor := _FACTOR.search(code := _ends(text))) and (is_code or factor["printed"]):
        raise NotASquare("The cells are written with a common scale factor. Write them in full.")
    if code.startswith(b"%%MatrixMarket matrix array"):
        raise NotASquare("A MatrixMarket array fills the square by column. Write it row by row.")
    if is_code and (found := _BY_COLUMN.search(code)):
        raise _by_column(found[0][-20:])


def check_folding(text: bytes) -> None:
    signs = _FOLDING.findall(_ends(text))
    if 2 * len(by_column := list(filter(None, signs))) > len(signs):
        raise _by_column(by_column[0])


def check_sides(squares: list[Square], text: bytes) -> None:
    """A flat literal comes with its height or width, which must be those of the square read."""
    order = len(squares[0])
    for side in map(int, _SIDE.findall(_ends(text))):
        if len(squares) == 1 and side != order:
            raise NotASquare(f"The literal gives a side of {side} to {order**2} cells.")


def _by_column(sign: bytes) -> NotASquare:
    shown = quoted(sign.decode(errors="ignore").strip())
    shown = "R's matrix() without byrow=TRUE" if sign.startswith(b"matrix(") else shown
    return NotASquare(f"The literal fills the square by column ({shown}). Write it row by row.")


def _ends(text: bytes) -> bytes:
    """Where the code around a large literal is."""
    return text if len(text) <= 2 * PIECE else text[:PIECE] + text[-PIECE:]
