"""From bytes in any common encoding to UTF-8."""

import codecs
from io import BytesIO

from queensquare.core.errors import Unreadable

_PIECE = 1 << 16
# UTF-32 comes first, as its little-endian mark begins with that of UTF-16.
_MARKS = {
    codecs.BOM_UTF32_LE: "utf-32",
    codecs.BOM_UTF32_BE: "utf-32",
    codecs.BOM_UTF16_LE: "utf-16",
    codecs.BOM_UTF16_BE: "utf-16",
    codecs.BOM_UTF8: "utf-8-sig",
}
_OTHER_FILES = {
    b"PK\x03\x04": "a zip file, such as a workbook. Save the sheet as CSV",
    b"\xd0\xcf\x11\xe0": "an Office file. Save the sheet as CSV",
    b"\x1f\x8b": "compressed with gzip. Send it uncompressed",
    b"%PDF": "a PDF. Send the numbers as text",
    b"<": "markup, such as SVG or HTML. Send JSON, a table as text or a .npy file",
}


def as_utf8(body: bytes) -> bytes:
    for signature, what in _OTHER_FILES.items():
        if body.startswith(signature):
            raise Unreadable(f"The body is {what}.")
    text = body
    if name := _encoding(body):
        try:
            text = recoded(body, name)
        except UnicodeError:
            raise Unreadable(f"The body is not valid {name}.") from None
    elif not body.isascii():
        try:
            text = recoded(body, "utf-8")
        except UnicodeError:
            # The Windows code pages agree on digits and separators; only titles may suffer.
            text = recoded(body, "cp1252", errors="replace")
    if b"\0" in text:
        raise Unreadable("The body is binary. Send JSON, a table as text or a .npy file.")
    if not text or text.isspace() and b"\t" not in text:
        raise Unreadable("The body is empty. Send the data as with curl --data-binary @file.")
    return text


def recoded(
    body: bytes, name: str, errors: str = "strict", table: dict[int, str] | None = None
) -> bytes:
    """As UTF-8, a piece at a time: as one string, a large body could take four times its size."""
    pieces = (body[start : start + _PIECE] for start in range(0, len(body), _PIECE))
    text = BytesIO()
    for piece in codecs.iterdecode(pieces, name, errors):
        text.write((piece.translate(table) if table and not piece.isascii() else piece).encode())
        if text.tell() > len(body) + 16 * _PIECE:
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
