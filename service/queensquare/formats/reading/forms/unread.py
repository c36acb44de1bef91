"""Text that would read as a square, but not as the one that it means."""

import re

from queensquare.core.errors import NotASquare, quoted
from queensquare.formats.reading.job import PIECE
from queensquare.formats.reading.squares import Square

_BY_COLUMN = re.compile(
    rb"""
    \b(?:cbind|hcat|column_stack|[tT]ranspose|from_column_slice|data\.frame|tibble)[(\[]
  | \b(?:array|structure)\(c\( | \bt\(rbind | \bdim\(\w++\)\s*+<- | DataFrame\(\{
  | (?<![.\w])(?i:reshape)\( | order\s*+=\s*+['"]F | scan\s*+=\s*+columns
  | ^(?i:col(?:umn)?)\ ?\w\s*+[:=]\s*+[\[({]
  | [\])]\.T\b | [\d\s]\]\.?'(?=\s*+(?:[;%]|$)) | matrix\}\^\{?(?:T|\\top)    # a transpose
  | >\s*+\|\s*+< | \[\[[-\d. ]++,[-\d., ]{0,999}+\]\ ++\[   # vectors set side by side
    """,
    re.VERBOSE | re.MULTILINE,
)
_R_MATRIX = re.compile(rb"(?<![.\w])(matrix\(\s*+[a-z])|(?:byrow\s*+=|\d\s*+,)\s*+T(?:RUE)?\b")
_FACTOR = re.compile(
    rb"""
    (?P<printed>^\ *+1(?:\.0)?e[+-]\d++\ *+\*)
  | \d\)?\ *+\.?\*\ *+(?:[\w.]{1,20}+\()?\[ | \]\)?\ *+\.?[*/]\ *+\d
  | \d\}\s*+\\begin\{\w?matrix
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
    if not is_code:
        return
    in_r = [bool(call) for call in _R_MATRIX.findall(code)] if b"c(" in code else []
    if (found := _BY_COLUMN.search(code)) or in_r.count(True) > in_r.count(False):
        sign = quoted(found[0].decode().strip()) if found else "R's matrix() without byrow=TRUE"
        raise NotASquare(f"The literal fills the square by column ({sign}). Write it row by row.")


def check_sides(squares: list[Square], text: bytes) -> None:
    """A flat literal comes with its height or width, which must be those of the square read."""
    order = len(squares[0])
    for side in map(int, _SIDE.findall(_ends(text))):
        if len(squares) == 1 and side != order:
            raise NotASquare(f"The literal gives a side of {side} to {order**2} cells.")


def _ends(text: bytes) -> bytes:
    """Where the code around a large literal is."""
    return text if len(text) <= 2 * PIECE else text[:PIECE] + text[-PIECE:]
