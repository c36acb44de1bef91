"""Reading a request's body completely, or refusing it.

Werkzeug's own readers silently shorten a chunked body that is too long, and accept one that broke
off. Either would give a verdict on part of a square.
"""

import re
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from io import BytesIO

from flask import Request
from werkzeug.exceptions import RequestEntityTooLarge
from werkzeug.formparser import MultiPartParser

from queensquare.api.http.problems import BodyTooLarge, EncodedBody
from queensquare.api.http.sizes import LARGE_BODY_BYTES, SMALL_BODY_BYTES
from queensquare.core.errors import NotASquare, Unreadable, quoted
from queensquare.settings import Limit

_STEP = 1 << 18
_FORM = re.compile(rb"(?:\r\n)?--([ -~]{1,200})\r\ncontent-", re.IGNORECASE)
_ZIPPED_SIZE = re.compile(rb"PK\x01\x02.{20}(.{4})", re.DOTALL)


@dataclass(frozen=True)
class Body:
    """What a view is given: the bytes, and notes on any form that they came in."""

    data: bytes
    notes: list[str]


def check_length(request: Request, limit: Limit) -> None:
    """Raise `BodyTooLarge` if the declared length is over the limit."""
    if (request.content_length or 0) > limit:
        raise _too_large(limit)


def must_wait_for(request: Request) -> bool:
    """Whether the body may be still on its way. The server collects a small one beforehand."""
    announced = "Transfer-Encoding" in request.headers or "Expect" in request.headers
    return announced or (request.content_length or 0) > SMALL_BODY_BYTES


def receive(request: Request, limit: Limit, charge: Callable[[int], None]) -> bytes:
    """The bytes as they were sent. `charge` is told how many have come so far, and may wait.

    Raises `BodyTooLarge`, or `Unreadable` if the body breaks off.
    """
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


def unpacked_size(data: bytes) -> int:
    """How much there is to read. A spreadsheet is a zip, whose directory gives its files' sizes."""
    if len(data) > LARGE_BODY_BYTES:
        return len(data)
    return len(data) + sum(int.from_bytes(size, "little") for size in _ZIPPED_SIZE.findall(data))


@contextmanager
def blaming_encoding(request: Request) -> Iterator[None]:
    """If the body cannot be read and names a Content-Encoding, give that as the cause.

    It is not refused beforehand, because some clients name an encoding that they did not apply.
    """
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
