"""Answers to requests that never reach the app, as problem+json like every other error."""

import traceback
from http import HTTPStatus
from typing import Any

from gunicorn.http import errors

from queensquare.api.http import middleware, problems
from queensquare.core.errors import quoted
from queensquare.settings import Settings

LARGEST_HEAD = 32 * 1024


def answer(error: Exception, address: Any, config: Any, settings: Settings) -> tuple[bytes, bytes]:
    """The head and the body of the response, which is logged and counted too."""
    environ = {"REMOTE_ADDR": address[0] if address else None}
    middleware.assign_request_id(environ)
    status, body = _problem(error, config, environ["queensquare.request_id"])
    if status == 500:
        environ["queensquare.error"] = "".join(traceback.format_exception(error))
    middleware.record(environ, middleware.UNMATCHED, status, len(body), 0)
    headers = [("Content-Type", problems.MEDIA_TYPE), ("Content-Length", str(len(body)))]
    headers = middleware.with_common_headers(headers, environ, settings.cors_origins)
    lines = [f"HTTP/1.1 {status} {HTTPStatus(status).phrase}", "Connection: close"]
    lines += [f"{name}: {value}" for name, value in headers]
    return "\r\n".join([*lines, "", ""]).encode(), body


def _problem(error: Exception, config: Any, request_id: object) -> tuple[int, bytes]:
    if isinstance(error, errors.LimitRequestLine):
        status, name, limit = 414, "request_line_bytes", config.limit_request_line
        detail = f"The URL is too long: the request line must be at most {limit} bytes."
    elif isinstance(error, errors.LimitRequestHeaders):
        status, name, limit = 431, "header_bytes", LARGEST_HEAD
        detail = (
            f"Send at most {config.limit_request_fields} headers, of at most "
            f"{config.limit_request_field_size} bytes each and {limit} in all."
        )
    elif isinstance(error, errors.ExpectationFailed):
        return 417, problems.document(417, "bad-request", "Expect may only be 100-continue.")
    elif isinstance(error, errors.UnsupportedTransferCoding):
        return 501, problems.document(501, "bad-request", "Transfer-Encoding may only be chunked.")
    elif isinstance(error, errors.ParseException):
        detail = f"The request is not valid HTTP: {quoted(str(error), 100)}."
        return 400, problems.document(400, "bad-request", detail)
    else:
        return 500, problems.document(
            500, "internal-error", problems.OUR_BUG, request_id=request_id
        )
    return status, problems.document(status, "over-limit", detail, limit_name=name, limit=limit)
