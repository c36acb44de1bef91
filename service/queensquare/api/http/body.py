"""A request's body, whole or not at all.

Werkzeug's own readers cut an oversized chunked body short, and pass a truncated one.
"""

import re
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from io import BytesIO

from flask import Request
from werkzeug.exceptions import RequestEntityTooLarge
from werkzeug.formparser import MultiPartParser

from queensquare.api.http.cost import LIGHT_BODY_BYTES
from queensquare.api.http.problems import BodyTooLarge, EncodedBody
from queensquare.core.errors import NotASquare, Unreadable, quoted
from queensquare.settings import Limit

_STEP = 1 << 18
_FORM = re.compile(rb"(?:\r\n)?--([ -~]{1,200})\r\ncontent-", re.IGNORECASE)
_ZIP = b"PK\x03\x04"


@dataclass(frozen=True)
class Body:
    """What a view is given: the bytes, and notes on any form that they came in."""

    data: bytes
    notes: list[str]


def check_length(request: Request, limit: Limit) -> None:
    if (request.content_length or 0) > limit:
        raise _too_large(limit)


def must_wait_for(request: Request) -> bool:
    """The server gathers a light body before it gives the request a thread. Others come later."""
    announced = "Transfer-Encoding" in request.headers or "Expect" in request.headers
    return announced or (request.content_length or 0) > LIGHT_BODY_BYTES


def receive(request: Request, limit: Limit, charge: Callable[[int], None]) -> bytes:
    """The bytes as they were sent. `charge` is told how many have come, and may wait."""
    declared, received = request.content_length, BytesIO()
    while piece := _next_piece(request):
        if received.tell() + len(piece) > limit:
            raise _too_large(limit)
        charge(received.tell() + len(piece))
        received.write(piece)
    if declared is not None and received.tell() != declared:
        raise Unreadable(f"The body ended after {received.tell()} of its {declared} bytes.")
    return received.getvalue()


def _next_piece(request: Request) -> bytes:
    try:
        return request.stream.read(_STEP)
    except Exception:  # servers have errors of their own for a broken or stalled body
        raise Unreadable("The body broke off, came too slowly or is badly chunked.") from None


def _too_large(limit: Limit) -> BodyTooLarge:
    refusal = limit.refusal("The body's size in bytes")
    return BodyTooLarge(str(refusal), **refusal.facts)


def unpacked_size(data: bytes, limit: Limit) -> int:
    """The most that there may be to read. A spreadsheet is a zip, and may unpack to the limit."""
    packed = data.startswith(_ZIP) or (_FORM.match(data) and _ZIP in data)
    return limit if packed else len(data)


@contextmanager
def blaming_encoding(request: Request) -> Iterator[None]:
    """Some clients name an encoding that they did not apply, so the body is tried first."""
    try:
        yield
    except (NotASquare, Unreadable) as refusal:
        encoding = request.headers.get("Content-Encoding", "").strip()
        if encoding.lower() in ("", "identity"):
            raise
        raise EncodedBody(
            f"The body cannot be read, and its Content-Encoding, {quoted(encoding)}, is not "
            f"supported. Send it uncompressed. Read as it came: {refusal}"
        ) from None


def unwrapped(data: bytes) -> Body:
    """The data itself, or the one file in it if it is a multipart form."""
    if not (form := _FORM.match(data)):
        return Body(data, [])
    # Uploads stay in memory: the body is there already, and the disk may be read-only.
    parser = MultiPartParser(lambda **_: BytesIO(), max_form_parts=100)  # type: ignore[arg-type]
    try:
        texts, files = parser.parse(BytesIO(data), form[1], len(data))
    except (ValueError, RequestEntityTooLarge):
        raise Unreadable(
            "The multipart form is malformed, cut short or has over 100 parts."
        ) from None
    parts = [file.read() for _, file in files.items(multi=True)]
    parts = parts or [text.encode() for _, text in texts.items(multi=True)]
    if len(parts) != 1:
        raise Unreadable(f"A multipart form must hold one file, not {len(parts)}.")
    if not (files and texts):
        return Body(parts[0], [])
    names = ", ".join(quoted(name or "") for name in texts)
    return Body(parts[0], [f"Ignored the form fields {names}. Options go in the query."])
