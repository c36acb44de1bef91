"""What surrounds every request: its id, CORS, its log line and its metrics.

This is WSGI middleware, not Flask hooks, because those have all run before a stream is sent.
"""

import random
import re
import traceback
from collections.abc import Callable, Iterator
from functools import cache
from time import perf_counter
from typing import Any
from wsgiref.types import StartResponse, WSGIApplication, WSGIEnvironment

from queensquare.api.http import log, metrics
from queensquare.api.http.admission import PERMIT
from queensquare.api.http.problems import CLIENT_LEFT
from queensquare.settings import Settings

Headers = list[tuple[str, str]]

UNMATCHED = "unmatched"  # in place of a route

_METHODS = {"GET", "HEAD", "POST", "OPTIONS"}  # a client must not be able to invent labels
_SANE_ID = re.compile(r"[A-Za-z0-9._:=+/-]{1,128}")
_EXPOSED = "Access-Control-Expose-Headers", "ETag, Queensquare-Note, Retry-After, X-Request-ID"
_PREFLIGHT = [
    ("Access-Control-Allow-Methods", "GET, HEAD, POST"),
    ("Access-Control-Allow-Headers", "Content-Type, If-Match, If-None-Match, X-Request-ID, *"),
    ("Access-Control-Max-Age", "86400"),
]


class Middleware:
    def __init__(self, app: WSGIApplication, settings: Settings) -> None:
        self._app, self._origins = app, settings.cors_origins

    def __call__(self, environ: WSGIEnvironment, start_response: StartResponse) -> Iterator[bytes]:
        began, route, status, size = perf_counter(), UNMATCHED, 500, 0
        assign_request_id(environ)

        def start(line: str, headers: Headers, error: Any = None) -> Callable[[bytes], object]:
            nonlocal route, status
            status = int(line[:3])
            if rule := environ["werkzeug.request"].url_rule:
                route = template(rule.rule)
            # No page on another site may read the metrics of a service that its visitor can reach.
            origins = "" if route == "/metrics" else self._origins
            return start_response(line, with_common_headers(headers, environ, origins), error)

        chunks: Any = ()
        try:
            chunks = self._app(environ, start)
            for chunk in chunks:
                yield chunk
                size += len(chunk)
        except GeneratorExit:
            environ["queensquare.error"] = CLIENT_LEFT
            raise
        except Exception:
            environ["queensquare.error"], status = traceback.format_exc(), 500
            raise
        finally:
            if permit := environ.pop(PERMIT, None):
                permit.close()
            if hasattr(chunks, "close"):
                chunks.close()
            record(environ, route, status, size, perf_counter() - began)


def record(environ: WSGIEnvironment, route: str, status: int, size: int, seconds: float) -> None:
    method = environ.get("REQUEST_METHOD")
    method = method if method in _METHODS else "other"
    metrics.count_request(method, route, status, seconds)
    log.request(environ, method, route, status, size, seconds)


def assign_request_id(environ: WSGIEnvironment) -> None:
    given = environ.get("HTTP_X_REQUEST_ID")
    sane = given and _SANE_ID.fullmatch(given)
    environ["queensquare.request_id"] = given if sane else f"{random.getrandbits(96):024x}"


def with_common_headers(headers: Headers, environ: WSGIEnvironment, origins: str) -> Headers:
    headers.append(("X-Request-ID", environ["queensquare.request_id"]))
    headers.append(("X-Content-Type-Options", "nosniff"))
    origin = "*"
    if origins != "*":
        # As one header, since some caches heed only one.
        varies = [value for name, value in headers if name == "Vary"]
        headers = [header for header in headers if header[0] != "Vary"]
        headers.append(("Vary", ", ".join([*varies, "Origin"])))
        origin = environ.get("HTTP_ORIGIN", "")
    if origin and origin in origins.split(","):
        headers += ("Access-Control-Allow-Origin", origin), _EXPOSED
        if environ.get("REQUEST_METHOD") == "OPTIONS":
            headers += _PREFLIGHT
    return headers


@cache
def template(rule: str) -> str:
    """A Flask rule as the contract writes it.

    >>> template("/squares/<order:n>/puzzle")
    '/squares/{n}/puzzle'
    """
    return re.sub(r"<(?:\w+:)?(\w+)>", r"{\1}", rule)
