"""A request's body, whole or not at all.

Werkzeug's own readers cut an oversized chunked body short, and pass a truncated one.
"""

import re
from io import BytesIO

from flask import request
from werkzeug.exceptions import RequestEntityTooLarge
from werkzeug.formparser import MultiPartParser

from queensquare.api.limits import LIGHT_BODY_BYTES, heavy, settings
from queensquare.api.problems import BodyTooLarge
from queensquare.core.errors import Unreadable

_STEP = 1 << 18
_FORM = re.compile(rb"(?:\r\n)?--([ -~]{1,200})\r\ncontent-", re.IGNORECASE)


def read_body(limit_name: str) -> bytes:
    """The body, or the one file in it if it is a multipart form. The named setting bounds it."""
    declared, limit = request.content_length, getattr(settings(), limit_name)
    if (declared or 0) > limit:
        raise _too_large(limit_name)
    # The server gathers a light body before it gives the request a thread. Others hold one.
    waits = "Transfer-Encoding" in request.headers or "Expect" in request.headers
    heavy(waits or (declared or 0) > LIGHT_BODY_BYTES)

    body = BytesIO()
    try:
        while body.tell() <= limit and (piece := request.stream.read(_STEP)):
            body.write(piece)
    except Exception:  # servers have errors of their own for a broken or stalled body
        raise Unreadable("The body broke off, came too slowly or is badly chunked.") from None
    if body.tell() > limit:
        raise _too_large(limit_name)
    if declared is not None and body.tell() != declared:
        raise Unreadable(f"The body ended after {body.tell()} of its {declared} bytes.")
    return _unwrapped(body.getvalue())


def _too_large(limit_name: str) -> BodyTooLarge:
    refusal = getattr(settings(), limit_name).refusal("The body's size in bytes")
    return BodyTooLarge(str(refusal), **refusal.facts)


def _unwrapped(body: bytes) -> bytes:
    if not (form := _FORM.match(body)):
        return body
    # Uploads stay in memory: the body is there already, and the disk may be read-only.
    parser = MultiPartParser(lambda **_: BytesIO(), max_form_parts=100)  # type: ignore[arg-type]
    try:
        texts, files = parser.parse(BytesIO(body), form[1], len(body))
    except (ValueError, RequestEntityTooLarge):
        raise Unreadable(
            "The multipart form is malformed, cut short or has over 100 parts."
        ) from None
    parts = [file.read() for _, file in files.items(multi=True)]
    parts = parts or [text.encode() for _, text in texts.items(multi=True)]
    if len(parts) != 1:
        raise Unreadable(f"A multipart form must hold one file, not {len(parts)}.")
    return bytes(parts[0])
