"""From a view's result to a response."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from threading import Lock
from typing import Any
from wsgiref.types import StartResponse, WSGIEnvironment

import msgspec
from flask import Response
from marshmallow import Schema

from queensquare.api.http.cost import LIGHT_ANSWER_BYTES
from queensquare.api.http.negotiation import MEDIA_TYPES
from queensquare.api.http.state import settings
from queensquare.api.schemas.fields import AS_STRINGS
from queensquare.formats.writing import grids, square_pictures
from queensquare.formats.writing.grids import Sheet

_UNBUFFERED = "X-Accel-Buffering", "no"  # nginx then neither buffers nor caches the answer
# Streams take turns, so that light requests compete with one busy thread and not with dozens.
_STREAMING = Lock()


@dataclass(frozen=True)
class GridResult:
    """A result whose `square` may be too large to dump. In JSON it is streamed after `members`."""

    members: Mapping[str, object]
    sheet: Sheet


class _Whole(Response):
    """Werkzeug revises each response for cases that a plain 200 does not have, which takes a tenth
    of a small request's time."""

    def __call__(self, environ: WSGIEnvironment, start_response: StartResponse) -> Any:
        if self.status_code != 200 or self._on_close or environ["REQUEST_METHOD"] == "HEAD":
            return super().__call__(environ, start_response)
        start_response(self.status, self.headers.to_wsgi_list())
        return self.response


def dumped(schema: Schema, result: object, strings: bool) -> bytes:
    AS_STRINGS.set(strings)
    return msgspec.json.encode(schema.dump(result))


def json_answer(schema: Schema, result: object, strings: bool, bulk: bool) -> Response:
    """A `bulk` result is written as it stands, since dumping it would cost more than solving it.
    The contract tests hold that to the schema's dump."""
    if isinstance(result, GridResult):
        chunks = grids.as_json(result.sheet, dumped(schema, result.members, strings), strings)
        return _sheet_chunks(result.sheet, chunks, "json")
    text = msgspec.json.encode(result) if bulk and not strings else dumped(schema, result, strings)
    return whole_answer(text + b"\n", MEDIA_TYPES["json"])


def sheet_answer(sheet: Sheet, format: str) -> Response:
    """A grid in any format but JSON."""
    if format == "svg":
        side = max(sheet.height, sheet.width)
        settings().max_picture_side.check(side, "The side of a picture", parameter="format")
        return svg_answer(square_pictures.square(sheet))
    write = {"csv": grids.as_csv, "text": grids.as_text, "npy": grids.as_npy}
    return _sheet_chunks(sheet, write[format](sheet), format)


def svg_answer(picture: bytes) -> Response:
    return whole_answer(picture, MEDIA_TYPES["svg"])


def whole_answer(body: bytes, media_type: str) -> Response:
    response = _Whole(body, mimetype=media_type)
    if len(body) > LIGHT_ANSWER_BYTES:
        response.headers.add(*_UNBUFFERED)
    return response


def _sheet_chunks(sheet: Sheet, chunks: Iterator[bytes], format: str) -> Response:
    if sheet.height * sheet.width * (sheet.cell_width + 1) <= LIGHT_ANSWER_BYTES:
        return whole_answer(b"".join(chunks), MEDIA_TYPES[format])
    return Response(_in_turn(chunks), headers=[_UNBUFFERED], mimetype=MEDIA_TYPES[format])


def _in_turn(chunks: Iterator[bytes]) -> Iterator[bytes]:
    while True:
        with _STREAMING:
            chunk = next(chunks, None)
        if chunk is None:
            return
        yield chunk
