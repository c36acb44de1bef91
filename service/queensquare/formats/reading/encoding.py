"""From bytes in any common encoding to UTF-8."""

import codecs
import re
from io import BytesIO

from queensquare.core.cancellation import checkpoint
from queensquare.core.errors import Unreadable
from queensquare.formats.reading.job import PIECE

# UTF-32 comes first, as its little-endian mark begins with that of UTF-16.
_MARKS = {
    codecs.BOM_UTF32_LE: "utf-32",
    codecs.BOM_UTF32_BE: "utf-32",
    codecs.BOM_UTF16_LE: "utf-16",
    codecs.BOM_UTF16_BE: "utf-16",
    codecs.BOM_UTF8: "utf-8-sig",
}
_OTHER_FILES = {
    b"PK\x03\x04": "a zip file. Send what it holds",
    b"\xd0\xcf\x11\xe0": "an old or encrypted Office file. Save it as xlsx, ods or CSV",
    b"\x1f\x8b": "compressed with gzip. Send it uncompressed",
    b"%PDF": "a PDF. Send the numbers as text",
}
_LOOKALIKES = {
    "\N{MINUS SIGN}\N{EN DASH}－": "-",
    "\N{NO-BREAK SPACE}\N{NARROW NO-BREAK SPACE}\N{THIN SPACE}\N{FIGURE SPACE}\u3000": " ",
    "\N{ZERO WIDTH NO-BREAK SPACE}\N{ZERO WIDTH SPACE}\u200e\u200f": "",
    "\N{LINE SEPARATOR}\N{NEXT LINE}": "\n",
    "，、،": ",",
    "；؛": ";",
    "：": ":",
    "？": "?",
    "│┃║┆｜⎢⎥⎜⎟⎡⎤⎣⎦⎛⎞⎝⎠": "|",
    "─━═╌┌┬┐├┼┤└┴┘╔╦╗╠╬╣╚╩╝╒╤╕╞╪╡╘╧╛╭╮╰╯┏┳┓┡╇┩┣╋┫┗┻┛": "=",
    "‘’": "'",
    "“”": '"',
    "…⋮⋯⋱": "...",
}
_PLAINER = {ord(each): plain for some, plain in _LOOKALIKES.items() for each in some}
# What is printed around a cell: a terminal's colours, and the name of a type.
_WRAPPERS = {
    re.compile(rb"\x1b\[[\d;]*+m"): b"",
    re.compile(rb"(?:np\.(?:u?int|float)\d++|Decimal|Some|BigInt)\('?([-\d.e+]++)'?\)"): rb"\1",
    re.compile(rb"(?:Fraction|Rational)[(\[](-?\d++), ?(\d++)[)\]]"): rb"\1/\2",
    re.compile(rb"(:\d\d:\d\d),(?=\d{3}[ \]])"): rb"\1.",  # a logger's milliseconds
}


def as_utf8(body: bytes) -> bytes:
    for signature, what in _OTHER_FILES.items():
        if body.startswith(signature):
            raise Unreadable(f"The body is {what}.")
    text = body
    if name := _encoding(body):
        try:
            text = _recoded(body, name)
        except UnicodeError:
            raise Unreadable(f"The body is not valid {name}.") from None
    elif not body.isascii():
        try:
            text = _recoded(body, "utf-8")
        except UnicodeError:
            # The Windows code pages agree on digits and separators; only titles may suffer.
            text = _recoded(body, "cp1252", errors="replace")
    if b"\0" in text:
        raise Unreadable("The body is binary. Send JSON, a table as text or a .npy file.")
    if not text or text.isspace() and b"\t" not in text:
        raise Unreadable("The body is empty. Send the data as with curl --data-binary @file.")
    return text


def plainer(text: bytes) -> bytes:
    """With ASCII for the signs that look like it, line feeds for line ends, and bare cells."""
    if not text.isascii():
        text = _recoded(text, "utf-8", table=_PLAINER)
    head = text[:PIECE]
    if b"\r" in head.replace(b"\r\n", b"")[:-1]:
        text = text.replace(b"\r\r\n", b"\n").replace(b"\r\n", b"\n").replace(b"\r", b"\n")
    for pattern, bare in _WRAPPERS.items() if any(sign in head for sign in b"([:") else ():
        if pattern.search(head):
            text = _substituted(text, pattern, bare)
    return text.rstrip(b"\x1a")  # DOS ends a file with Ctrl-Z


def _substituted(text: bytes, pattern: re.Pattern[bytes], new: bytes) -> bytes:
    """A piece at a time, each of which ends where no pattern can be under way."""
    result, start = BytesIO(), 0
    while start < len(text):
        checkpoint()
        stop = max(text.rfind(end, start, start + PIECE) for end in b")]\n") + 1 or start + PIECE
        result.write(pattern.sub(new, text[start:stop]))
        start = stop
    return result.getvalue()


def _recoded(
    body: bytes, name: str, errors: str = "strict", table: dict[int, str] | None = None
) -> bytes:
    """As UTF-8, a piece at a time: as one string, a large body could take four times its size."""
    pieces = (body[start : start + PIECE] for start in range(0, len(body), PIECE))
    text = BytesIO()
    for piece in codecs.iterdecode(pieces, name, errors):
        checkpoint()
        text.write((piece.translate(table) if table and not piece.isascii() else piece).encode())
        if text.tell() > len(body) + 16 * PIECE:
            raise Unreadable("The body is mostly not numbers. Send JSON, a table or a .npy file.")
    return text.getvalue()


def _encoding(body: bytes) -> str | None:
    for mark, name in _MARKS.items():
        if body.startswith(mark):
            return name
    # Without a mark, UTF-16 shows as a zero in every other byte.
    even, odd = body[0:8:2], body[1:8:2]
    if any(even) != any(odd) and odd:
        return "utf-16-le" if any(even) else "utf-16-be"
    return None
