"""Every error as problem+json (RFC 9457). One table gives each its status and type."""

import traceback

import msgspec
from flask import Response, request
from werkzeug.exceptions import HTTPException, MethodNotAllowed, NotFound, SecurityError

from queensquare.core.cancellation import Cancelled
from queensquare.core.errors import (
    IllegalMove,
    NoSuchSquare,
    NotApplicable,
    NotASquare,
    OverLimit,
    Refusal,
    Unreadable,
    quoted,
)

MEDIA_TYPE = "application/problem+json"
CLIENT_LEFT = "The client left, or stopped reading."
OUR_BUG = "This is our bug. Please report it, with the request id."


class InvalidParameter(Refusal):
    pass


class BodyTooLarge(OverLimit):
    pass


class EncodedBody(Refusal):
    pass


class Busy(Refusal):
    pass


_REFUSALS: dict[type[Exception], tuple[int, str]] = {
    InvalidParameter: (400, "invalid-parameter"),
    Unreadable: (400, "unreadable-body"),
    BodyTooLarge: (413, "over-limit"),
    EncodedBody: (415, "unreadable-body"),
    OverLimit: (422, "over-limit"),
    NoSuchSquare: (422, "no-such-square"),
    NotASquare: (422, "not-a-square"),
    NotApplicable: (422, "not-applicable"),
    IllegalMove: (422, "illegal-move"),
    Busy: (503, "busy"),
}


def document(status: int, kind: str, detail: str, **facts: object) -> bytes:
    title = kind.replace("-", " ").capitalize()
    members = {"type": f"/problems/{kind}", "title": title, "status": status, "detail": detail}
    return msgspec.json.encode(members | facts) + b"\n"


def handle(error: Exception) -> Response:
    headers = {"Cache-Control": "no-store"}
    facts: dict[str, object] = {}
    if isinstance(error, Refusal):
        known = next(each for each in type(error).__mro__ if each in _REFUSALS)
        (status, kind), detail, facts = _REFUSALS[known], str(error), error.facts
        if isinstance(error, Busy):
            headers["Retry-After"] = "1"
        if isinstance(error, EncodedBody):
            headers["Accept-Encoding"] = "identity"
    elif isinstance(error, NotFound):
        status, kind = 404, "not-found"
        detail = f"There is nothing at {quoted(request.path)}. See /docs for the routes."
    elif isinstance(error, MethodNotAllowed):
        status, kind = 405, "method-not-allowed"
        headers["Allow"] = ", ".join(sorted(error.valid_methods or []))
        detail = f"This route takes {headers['Allow']}."
    elif isinstance(error, SecurityError):
        status, kind, detail = 400, "bad-request", "The Host header is not in TRUSTED_HOSTS."
    elif isinstance(error, Cancelled):  # only the log will see this; 499 is nginx's number for it
        status, kind, detail = 499, "bad-request", CLIENT_LEFT
        request.environ["queensquare.error"] = CLIENT_LEFT
    elif isinstance(error, HTTPException) and error.code and error.code < 500:
        status, kind, detail = error.code, "bad-request", f"{error.name}."
    else:
        status, kind, detail = 500, "internal-error", OUR_BUG
        facts = {"request_id": request.environ["queensquare.request_id"]}
        request.environ["queensquare.error"] = traceback.format_exc()
    return Response(document(status, kind, detail, **facts), status, headers, MEDIA_TYPE)
