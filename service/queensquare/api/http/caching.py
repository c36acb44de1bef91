"""ETags that are known before the work, so that a 304 spares it."""

import hashlib
from collections.abc import Callable
from pathlib import Path
from wsgiref.types import WSGIEnvironment

from flask import Response
from werkzeug.http import parse_etags

import queensquare
from queensquare.api.http.problems import PreconditionFailed
from queensquare.settings import Limit, Settings

_PACKAGE = Path(queensquare.__file__).parent


def etag_key(settings: Settings) -> bytes:
    """A digest of the code and the limits, which with the URL decide an answer on any replica."""
    limits = {name: value for name, value in vars(settings).items() if isinstance(value, Limit)}
    digest = hashlib.blake2b(repr(limits).encode(), digest_size=16)
    for path in sorted([*_PACKAGE.rglob("*.py"), *_PACKAGE.rglob("*.html")]):
        digest.update(path.read_bytes())
    return digest.digest()


def etag(source: bytes, key: bytes = b"") -> str:
    return f'"{hashlib.blake2b(source, key=key, digest_size=12).hexdigest()}"'


def conditional(
    environ: WSGIEnvironment, tag: str, cache_control: str, answer: Callable[[], Response]
) -> Response:
    """The answer that has this ETag, or a 304 if the client has it.

    Raises `PreconditionFailed` if the client wants the answer only with another ETag.
    """
    wanted = environ.get("HTTP_IF_MATCH")
    if wanted and not parse_etags(wanted).contains(tag.strip('"')):
        raise PreconditionFailed("If-Match does not name this answer's ETag.")
    # A search within the header also matches the weak form, which a compressing proxy sends.
    held = environ.get("HTTP_IF_NONE_MATCH", "")
    response = Response(status=304) if tag in held else answer()
    if held == "*":  # it matches any answer, but only now is it known that there is one
        response = Response(status=304)
    response.headers.add("ETag", tag)
    response.headers.add("Cache-Control", cache_control)
    return response
