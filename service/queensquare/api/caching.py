"""ETags that are known before the work, so that a 304 spares it."""

import hashlib
from collections.abc import Callable
from functools import cache
from pathlib import Path

from flask import Response, request

import queensquare


def conditional(source: bytes, cache_control: str, answer: Callable[[], Response]) -> Response:
    """The answer, which `source` and the release decide; or a 304 if the client has it."""
    etag = f'"{hashlib.blake2b(source, key=_release(), digest_size=12).hexdigest()}"'
    # A search within the header also matches the weak form, which a compressing proxy sends.
    held = request.environ.get("HTTP_IF_NONE_MATCH", "")
    response = Response(status=304) if etag in held else answer()
    if held == "*":  # it matches any answer, but only now is it known that there is one
        response = Response(status=304)
    response.headers.add("ETag", etag)
    response.headers.add("Cache-Control", cache_control)
    return response


@cache
def _release() -> bytes:
    """A digest of the code, so that an ETag changes with it and agrees across replicas."""
    digest = hashlib.blake2b(digest_size=16)
    for path in sorted(Path(queensquare.__file__).parent.rglob("*.py")):
        digest.update(path.read_bytes())
    return digest.digest()
