"""Step 1: bytes to parts. The form is chosen once, from the first bytes."""

import logging
import re
from collections.abc import Iterable

from queensquare.core.errors import Unreadable
from queensquare.formats.reading.parts import code, html, json, latex, npy, ods, wikitext, xlsx
from queensquare.formats.reading.parts.archive import ZIP, Archive
from queensquare.formats.reading.parts.part import Part, Table
from queensquare.formats.reading.reading import CHUNK_BYTES, Reading

_OTHER_FILES = {
    b"\xd0\xcf\x11\xe0": "an old or encrypted Office file. Save it as xlsx, ods or CSV",
    b"\x1f\x8b": "compressed with gzip. Send it uncompressed",
    b"%PDF": "a PDF. Send the numbers as text",
    b"{\\rtf": "rich text. Save it as plain text",
}


logging.getLogger("bs4.dammit").disabled = True  # it would write beside the request log


def parts(body: bytes, reading: Reading) -> Iterable[Part]:
    """Raises `Unreadable` if the bytes are in no known form."""
    if body.startswith(npy.SIGNATURE):
        return npy.parts(body, reading)
    if body.startswith(ZIP):
        archive = Archive(body, reading)
        return (ods.parts if ods.CONTENT in archive.NameToInfo else xlsx.parts)(archive, reading)
    text = as_utf8(body)
    if items := json.parts(text, reading):
        return items
    head = text[: 16 * CHUNK_BYTES]
    for markup in (html, latex, wikitext):
        if markup.SIGN in head and markup.TABLE.search(head):
            return markup.parts(text, reading) or [Part(Table([]))]
    if re.match(rb"\s*+<(?:[?!]|svg|html)", head):
        raise Unreadable("It is markup with no table. Send JSON, a table or a spreadsheet.")
    return [Part(code.misleading(text) or text)]


def as_utf8(body: bytes) -> bytes:
    """Text in UTF-8, whose lines end in line feeds."""
    for signature, what in _OTHER_FILES.items():
        if body.startswith(signature):
            raise Unreadable(f"It is {what}.")
    text = body if body.isascii() else _recoded(body)
    if b"\0" in text:
        raise Unreadable("It is binary. Send text in UTF-8, a spreadsheet or a .npy file.")
    if not text or text.isspace() and b"\t" not in text:
        raise Unreadable("It is empty.")
    if re.search(rb"\r[^\r\n]", text[:CHUNK_BYTES]):
        text = text.replace(b"\r\n", b"\n").replace(b"\r", b"\n")
    return text.rstrip(b"\x1a")  # DOS ends a file with Ctrl-Z


def _recoded(body: bytes) -> bytes:
    from bs4.dammit import UnicodeDammit  # slow to import

    text = UnicodeDammit(body, user_encodings=["utf-8", "windows-1252"]).unicode_markup
    return (text or "").encode()
