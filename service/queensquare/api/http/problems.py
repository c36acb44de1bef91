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
    """A parameter in the path or the query is unknown or malformed."""


class BodyTooLarge(OverLimit):
    """The body has more bytes than the route takes."""


class EncodedBody(Refusal):
    """The body cannot be read, probably because it is compressed."""


class PreconditionFailed(Refusal):
    """`If-Match` does not name the answer's ETag."""


class Busy(Refusal):
    """There is no room for the request just now."""


# What `GET /problems/{name}` says of each type. The proxy has two types of its own.
DESCRIPTIONS = {
    "invalid-parameter": "A parameter is unknown, repeated, malformed or below its minimum. "
    "`parameter` names it, and `parameters` may list those that the route takes.",
    "unreadable-body": "The body is empty, cut short, compressed or in no form that can be read.",
    "bad-request": "The request is not valid HTTP, uses a part of HTTP that is not supported, or "
    "has an If-Match that does not hold.",
    "not-found": "There is no such route. /docs lists the routes.",
    "method-not-allowed": "The route does not take this method. The Allow header lists its own.",
    "over-limit": "The request or its answer is larger than allowed. `limit_name` names the "
    "limit, and `limit` is the most that it allows.",
    "no-such-square": "The order has no magic square, or none by this method. `methods` lists "
    "those that fit the order, and `nearest_orders` the orders that fit the method.",
    "not-a-square": "The cells do not make one square grid of numbers. `row` and `col`, which "
    "count from 0, may say where.",
    "not-applicable": "An option or an operation makes no sense for this input.",
    "illegal-move": "No move leads to a position of the game from the one before it. `index` "
    "says which position, and `reason` says why.",
    "rate-limited": "The proxy has had too many requests from your address. Send this one again "
    "after the seconds in Retry-After.",
    "busy": "The service has no room for this work just now. Send it again after the seconds in "
    "Retry-After.",
    "unavailable": "The proxy reached no replica of the service. Send the request again after "
    "the seconds in Retry-After.",
    "internal-error": "The service has a bug. Please report it, with the `request_id`.",
}

_REFUSALS: dict[type[Exception], tuple[int, str]] = {
    InvalidParameter: (400, "invalid-parameter"),
    Unreadable: (400, "unreadable-body"),
    PreconditionFailed: (412, "bad-request"),
    BodyTooLarge: (413, "over-limit"),
    EncodedBody: (415, "unreadable-body"),
    OverLimit: (422, "over-limit"),
    NoSuchSquare: (422, "no-such-square"),
    NotASquare: (422, "not-a-square"),
    NotApplicable: (422, "not-applicable"),
    IllegalMove: (422, "illegal-move"),
    Busy: (503, "busy"),
}


def type_and_title(kind: str) -> dict[str, object]:
    return {"type": f"/problems/{kind}", "title": kind.replace("-", " ").capitalize()}


def of_entry(refusal: Refusal) -> dict[str, object]:
    """The problem of one entry, in an answer that has others."""
    return type_and_title(_status_and_kind(refusal)[1]) | {"detail": str(refusal)} | refusal.facts


def _status_and_kind(refusal: Refusal) -> tuple[int, str]:
    return next(_REFUSALS[each] for each in type(refusal).__mro__ if each in _REFUSALS)


def document(status: int, kind: str, detail: str, **facts: object) -> bytes:
    """The body of an error's response."""
    members = type_and_title(kind) | {"status": status, "detail": detail}
    return msgspec.json.encode(members | facts) + b"\n"


def handle(error: Exception) -> Response:
    """The response to any exception that a request raises."""
    headers = {"Cache-Control": "no-store"}
    facts: dict[str, object] = {}
    if isinstance(error, Refusal):
        (status, kind), detail, facts = _status_and_kind(error), str(error), error.facts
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
    # A frame that names its own exception makes a cycle, which would keep the body in memory.
    traceback.clear_frames(error.__traceback__)
    return Response(document(status, kind, detail, **facts), status, headers, MEDIA_TYPE)
