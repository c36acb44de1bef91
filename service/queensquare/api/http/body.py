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
from queensquare.api.http.sizes import LARGE_BODY_BYTES, QUICK_BODY_BYTES, SMALL_BODY_BYTES
from queensquare.core.errors import NotASquare, Unreadable, quoted
from queensquare.formats.reading import File
from queensquare.settings import Limit

_MOST_FIELDS = 100
_STEP = 1 << 18
_FORM = re.compile(rb"(?:\r\n)?--([ -~]{1,200})\r\ncontent-", re.IGNORECASE)
_ZIPPED_SIZE = re.compile(rb"PK\x01\x02.{20}(.{4})", re.DOTALL)


@dataclass(frozen=True)
class Body:
    """What a view is given: the body itself or the files of a form, and notes on the form."""

    files: list[File]
    notes: list[str]

    @property
    def data(self) -> bytes:
        """The bytes, for a route that takes one file. Raises `Unreadable` if there are more."""
        if len(self.files) > 1:
            raise Unreadable(f"This route takes a form with one file, not {len(self.files)}.")
        return self.files[0].data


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
    """How much there is to read. A spreadsheet is a zip, whose directory gives its files' sizes.

    It is never quick to read, since a few bytes of it can repeat a cell a million times.
    """
    if len(data) > LARGE_BODY_BYTES:
        return len(data)
    sizes = [int.from_bytes(size, "little") for size in _ZIPPED_SIZE.findall(data)]
    return len(data) + sum(sizes) + QUICK_BODY_BYTES * bool(sizes)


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


def unwrapped(data: bytes, most_files: Limit) -> Body:
    """The data itself, or the files in it if it is a multipart form."""
    if not (form := _FORM.match(data)):
        return Body([File(data)], [])
    streams: list[tuple[str | None, BytesIO]] = []  # in order: the parser groups them by field

    def in_memory(filename: str | None, **_: object) -> BytesIO:  # the disk may be read-only
        streams.append((filename, BytesIO()))
        return streams[-1][1]

    parser = MultiPartParser(in_memory, max_form_parts=most_files + _MOST_FIELDS)  # type: ignore[arg-type]
    try:
        fields, uploads = parser.parse(BytesIO(data), form[1], len(data))
    except RequestEntityTooLarge:
        raise most_files.refusal("The files in a form") from None
    except ValueError:
        raise Unreadable("The multipart form is malformed or cut short.") from None
    texts = [text for _, text in fields.items(multi=True)]
    if not uploads and len(texts) == 1:
        return Body([File(texts[0].encode())], [])
    if not uploads:
        raise Unreadable(f"A form must hold files, or one field, not {len(texts)} fields.")
    files = [File(stream.getvalue(), name or "") for name, stream in streams]
    names = ", ".join(quoted(name or "") for name in list(fields)[:8])
    return Body(files, [f"Ignored the form fields {names}. Options go in the query."] * bool(texts))
